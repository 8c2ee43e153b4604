"""Decides what an import may reach, and compiles each Package once."""

from __future__ import annotations

import threading
from collections.abc import Callable, Collection, Mapping
from contextvars import ContextVar

from submilli import stdlib
from submilli.lang.check import ImportRefused, ModuleInterface, check_module
from submilli.lang.check.checked import CheckedModule
from submilli.lang.globals import ambient
from submilli.lang.interpret import SourceUnit, Unit
from submilli.lang.syntax import nodes as ast
from submilli.lang.syntax.diagnostics import CompileError, Diagnostic
from submilli.lang.syntax.source import Source
from submilli.packages import refusals
from submilli.packages.library import Library, Linked, needs_listing
from submilli.policy import Blueprint

MAX_SOURCE_BYTES = 1 << 20

Resolve = Callable[[str], Linked]

importing_run: ContextVar[Callable[[], object]] = ContextVar("importing_run", default=lambda: None)
"""Raises once the run whose program is being compiled is cancelled or out of time."""


class Linker:
    """The imports of one Blueprint. Safe to share between threads."""

    def __init__(
        self,
        blueprint: Blueprint,
        libraries: Mapping[str, Library],
        *,
        source_limit: int = MAX_SOURCE_BYTES,
        tested: str | None = None,
        has_own_models: bool = False,
    ) -> None:
        self.blueprint = blueprint
        self.libraries = libraries
        self.has_own_models = has_own_models
        """Whether the embedder supplies models that the Blueprint need not declare."""
        self.tested = tested
        """The Package whose test files are compiled as programs, and which owns their code."""
        self._source_limit = source_limit
        self._linked: dict[str, Linked] = {}
        self._linking: list[str] = []
        self._lock = threading.RLock()

    def replacing(self, libraries: Mapping[str, Library]) -> Linker:
        """A linker with the same settings, and these libraries in place of their namesakes."""
        return Linker(
            self.blueprint,
            {**self.libraries, **libraries},
            source_limit=self._source_limit,
            tested=self.tested,
            has_own_models=self.has_own_models,
        )

    @property
    def compiled(self) -> list[Library]:
        """The libraries that something has imported so far."""
        return [self.libraries[name] for name in list(self._linked)]

    def importable(self, listed: Collection[str]) -> list[str]:
        return sorted(name for name in self.libraries if name in listed or not needs_listing(name))

    def for_program(self, specifier: str) -> Linked:
        return self._import(specifier, self.blueprint.packages, refusals.unlisted)

    def for_package(self, specifier: str, dependencies: Collection[str]) -> Linked:
        return self._import(specifier, dependencies, refusals.not_a_dependency)

    def compile(
        self,
        source: Source,
        tree: ast.Module,
        owner: str,
        resolve: Resolve,
        *,
        program: bool = False,
        record: bool = False,
        tick: Callable[[int], None] | None = None,
    ) -> tuple[CheckedModule, SourceUnit]:
        imports: dict[str, Unit] = {}

        def importer(specifier: str) -> ModuleInterface:
            interface, imports[specifier] = resolve(specifier)
            return interface

        asks_the_gate = not program and any(
            isinstance(each, ast.Import) and each.module.value == "submilli:security"
            for each in tree.body
        )
        checked = check_module(
            tree,
            source,
            ambient(),
            importer,
            program=program,
            tick=tick,
            record=record or asks_the_gate,
        )
        if asks_the_gate:
            from submilli.packages.guards import add_guards

            add_guards(checked)
        return checked, SourceUnit(checked, owner, imports, tick)

    def require_size(self, source: Source) -> None:
        text, limit = source.text, self._source_limit
        if len(text) > limit or len(text.encode(errors="surrogatepass")) > limit:
            message = f"this module is larger than the source limit of {limit:,} bytes"
            advice = "keep data in files and read it with `submilli:fs`"
            raise CompileError([Diagnostic("source-limit", source, 0, 0, message, advice)])

    def _import(
        self,
        specifier: str,
        listed: Collection[str],
        refuse: Callable[[str, list[str]], ImportRefused],
    ) -> Linked:
        if specifier.startswith(stdlib.PREFIX):
            return self._standard(specifier)
        if specifier in self.libraries and (specifier in listed or not needs_listing(specifier)):
            return self._linked.get(specifier) or self._link(self.libraries[specifier])
        raise refuse(specifier, self.importable(listed))

    def _standard(self, name: str) -> Linked:
        if name == "submilli:git" and self.blueprint.git is None:
            raise refusals.no_git()
        if name == "submilli:test" and self.tested is None:
            raise refusals.not_testing()
        module = stdlib.find_module(name)
        if module is None:
            raise refusals.unknown_module(name)
        return Linked(module.interface, module.unit)

    def _link(self, library: Library) -> Linked:
        name = library.name
        library.prepare(importing_run.get())
        with self._lock:
            if name in self._linking:
                raise refusals.cycle([*self._linking[self._linking.index(name) :], name])
            self._linking.append(name)
            try:
                if name not in self._linked:
                    self._linked[name] = library.compile(self)
            except CompileError as error:
                raise refusals.broken(name, error) from None
            finally:
                self._linking.pop()
            return self._linked[name]
