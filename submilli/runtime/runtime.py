"""A Blueprint bound to its Packages, limits and services."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from os import PathLike
from types import MappingProxyType
from typing import TYPE_CHECKING, TypedDict, Unpack

from submilli.errors import PackageError
from submilli.lang.syntax.diagnostics import CompileError, Diagnostic
from submilli.lang.syntax.source import Source
from submilli.lang.unwind import Fatal
from submilli.lang.values.meter import Meter
from submilli.packages.library import needs_listing
from submilli.packages.linker import Linker
from submilli.packages.package import Package
from submilli.policy import AuditSink, Blueprint, Policy, Secrets, SecretStore
from submilli.runtime.compiler import Compiler, Program
from submilli.runtime.failures import not_compiled
from submilli.runtime.limits import Limits
from submilli.runtime.result import ProgramError, Result
from submilli.runtime.session import PROGRAM_NAME, Session, program_source
from submilli.runtime.shared import Models, Shared
from submilli.runtime.workspace import Approver, Workspace

if TYPE_CHECKING:
    from submilli.net import Network
    from submilli.packages.analysis.reach import Operation
    from submilli.packages.visibility import Importable
    from submilli.policy.capabilities import PackageFacts
    from submilli.runtime.tool import Tool
    from submilli.stdlib.session.state import StateStore
    from submilli.vfs import Volume

_DEFAULT_LIMITS = Limits()


class SessionOptions(TypedDict, total=False):
    """The keywords of `Runtime.session`."""

    variables: Mapping[str, str] | None
    secrets: Mapping[str, str] | None
    root: str | PathLike[str] | None
    deps: object
    approve: Approver | None
    state: StateStore | None


class Runtime:
    """Make one, and share it between threads and sessions: it never changes.

    With no Blueprint, programs may use the session's files and state, and the ungated parts of the
    given Packages. A Blueprint that does not fit the Packages or volumes raises `BlueprintError`.
    """

    __slots__ = ("__weakref__", "_packages", "_policy", "_shared")

    def __init__(
        self,
        blueprint: Blueprint | None = None,
        *,
        packages: Iterable[Package] = (),
        limits: Limits = _DEFAULT_LIMITS,
        volumes: Mapping[str, Volume | str | PathLike[str]] | None = None,
        secret_store: SecretStore | None = None,
        network: Network | None = None,
        audit: AuditSink | None = None,
        models: Models | None = None,
        _tested: str | None = None,
    ) -> None:
        self._packages = _by_name(packages)
        if blueprint is None:
            blueprint = Blueprint.builtin(filter(needs_listing, self._packages))
        _require(blueprint, Blueprint, "pass Blueprint.load(path) or Blueprint.parse(text)")
        _require(limits, Limits, "pass Limits(fuel=..., timeout=...)")
        declared = _declare(volumes)
        self._policy = Policy(
            blueprint,
            find_package=self._facts,
            volumes={name: volume.access for name, volume in declared.items()},
            secret_store=secret_store,
            audit=audit,
        )
        libraries = {name: package.library for name, package in self._packages.items()}
        if blueprint.mcp:
            from submilli.packages.mcp import mcp_libraries

            libraries |= mcp_libraries(blueprint, network, Secrets(blueprint.secrets, secret_store))
        compiler = Compiler(
            Linker(
                blueprint,
                libraries,
                source_limit=limits.source,
                tested=_tested,
                has_own_models=bool(models),
            )
        )
        self._shared = Shared(blueprint, limits, compiler, declared, network, dict(models or {}))

    @property
    def blueprint(self) -> Blueprint:
        return self._shared.blueprint

    @property
    def limits(self) -> Limits:
        return self._shared.limits

    @property
    def packages(self) -> Mapping[str, Package]:
        return MappingProxyType(self._packages)

    @property
    def linker(self) -> Linker:
        return self._shared.compiler.linker

    def session(
        self,
        *,
        variables: Mapping[str, str] | None = None,
        secrets: Mapping[str, str] | None = None,
        root: str | PathLike[str] | None = None,
        deps: object = None,
        approve: Approver | None = None,
        state: StateStore | None = None,
    ) -> Session:
        """Open a session, or raise `SessionError`.

        - `variables` and `secrets` bind what the Blueprint declares.
        - `root` is a host directory that serves as `/` and is left in place.
        - `deps` is handed to Python functions through their `Context`.
        - `approve`, sync or async, answers the Blueprint's ask rules.
        - `state` keeps the entries of `submilli:session`, in place of the session's own memory.
        """
        self._shared.expire_idle_sessions()
        bindings = self._policy.open(variables or {}, secrets or {})
        compiler = self._compiler(secrets)
        return Session(Workspace(self._shared, bindings, compiler, root, deps, approve, state))

    def run(self, source: str, **options: Unpack[SessionOptions]) -> Result:
        """Run one program in a session of its own."""
        with self.session(**options) as session:
            return session.run(source)

    async def arun(self, source: str, **options: Unpack[SessionOptions]) -> Result:
        """Like `run`, by way of `Session.arun`."""
        async with self.session(**options) as session:
            return await session.arun(source)

    def check(
        self, source: str, *, name: str = PROGRAM_NAME, secrets: Mapping[str, str] | None = None
    ) -> list[Diagnostic]:
        """Compile without running. The program is sound if no diagnostic is an `error`.

        `secrets` are for MCP servers that list their tools only to a known user.
        """
        program = program_source(source, name)
        try:
            return list(self._compile(program, secrets).warnings)
        except CompileError as error:
            return error.diagnostics
        except Fatal as fatal:
            return [Diagnostic(fatal.kind, program, 0, 0, f"{fatal.message} while compiling")]

    def capabilities(
        self, source: str, *, secrets: Mapping[str, str] | None = None
    ) -> list[Operation]:
        """The gated operations that a program can reach, and whether each could be allowed.

        Nothing runs. Raises `ProgramError` if the program does not compile.
        """
        from submilli.packages.analysis.reach import operations

        self._require_sound(source, secrets)
        return operations(program_source(source, PROGRAM_NAME), self.linker_with(secrets))

    def schemas(
        self, source: str, *, secrets: Mapping[str, str] | None = None
    ) -> list[tuple[int, str]]:
        """The line and the JSON Schema text of each `llm.call<T>` and `llm.batch<T[]>`, in order.

        Nothing runs. Raises `ProgramError` if the program does not compile.
        """
        self._require_sound(source, secrets)
        program = program_source(source, PROGRAM_NAME)
        typed = self._compile(program, secrets).unit.checked.type_arguments
        calls = sorted(typed, key=lambda call: call.start)
        return [(program.line(call.start), text) for call in calls if (text := typed[call].schema)]

    def search(self, query: str = "") -> list[Importable]:
        """The imports that have `query` in their name, description, keywords or exports."""
        from submilli.packages import discovery

        return discovery.search(self.linker, query)

    def docs(self, name: str) -> str:
        """The declarations of an import or built-in, after a Package's readme.

        Raises `PackageError` for a name that programs may not use.
        """
        from submilli.packages import discovery

        return discovery.docs(self.linker, name)

    def linker_with(self, secrets: Mapping[str, str] | None) -> Linker:
        """The imports of a session that has these secrets."""
        return self._compiler(secrets).linker

    def tool(
        self, *, name: str = "run_typescript", docs_chars: int = 24_000, result_chars: int = 8000
    ) -> Tool:
        """The tool through which a model runs programs, with the instructions that it needs.

        Declarations past `docs_chars` move to a second tool. Answers are cut to `result_chars`.
        """
        from submilli.runtime.tool import Tool

        return Tool(self, name, docs_chars, result_chars)

    def _require_sound(self, source: str, secrets: Mapping[str, str] | None) -> None:
        diagnostics = self.check(source, secrets=secrets)
        if any(each.severity == "error" for each in diagnostics):
            raise ProgramError(not_compiled(CompileError(diagnostics)))

    def _compile(self, program: Source, secrets: Mapping[str, str] | None) -> Program:
        meter = Meter(self.limits.fuel, self.limits.memory, self.limits.timeout)
        return self._compiler(secrets).compile(program, meter)

    def _compiler(self, secrets: Mapping[str, str] | None) -> Compiler:
        """What an MCP server tells the holder of a session's secret is for that session alone."""
        shared, blueprint = self._shared, self.blueprint
        if not secrets or not blueprint.mcp:
            return shared.compiler
        from submilli.packages.mcp import mcp_libraries

        values = Secrets(blueprint.secrets, self._policy.secret_store, dict(secrets))
        own = mcp_libraries(blueprint, shared.network, values, using=secrets)
        return Compiler(self.linker.replacing(own)) if own else shared.compiler

    def _facts(self, name: str) -> PackageFacts | None:
        package = self._packages.get(name)
        return None if package is None else package.library.facts()

    def __repr__(self) -> str:
        return f"<Runtime for the Blueprint {self.blueprint.name}>"


def run(
    source: str,
    blueprint: Blueprint | None = None,
    *,
    packages: Iterable[Package] = (),
    limits: Limits = _DEFAULT_LIMITS,
    **options: Unpack[SessionOptions],
) -> Result:
    """Run one program. For many, make a `Runtime` once."""
    return Runtime(blueprint, packages=packages, limits=limits).run(source, **options)


def _by_name(packages: Iterable[Package]) -> dict[str, Package]:
    named: dict[str, Package] = {}
    for package in packages:
        _require(package, Package, "`packages` is a list of Package objects")
        if named.setdefault(package.name, package) is not package:
            raise PackageError(f"two Packages are called {package.name}")
    return named


def _declare(volumes: Mapping[str, Volume | str | PathLike[str]] | None) -> Mapping[str, Volume]:
    if not volumes:
        return {}
    from submilli.vfs import declare_volumes

    return declare_volumes(volumes)


def _require(given: object, expected: type, advice: str) -> None:
    if not isinstance(given, expected):
        raise TypeError(f"expected a {expected.__name__}, not {type(given).__name__}: {advice}")
