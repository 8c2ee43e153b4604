"""A Package written in TypeScript."""

from __future__ import annotations

import posixpath
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING

from submilli.errors import PackageError
from submilli.lang.check.checked import CheckedModule
from submilli.lang.interpret import SourceUnit
from submilli.lang.syntax import nodes as ast
from submilli.lang.syntax.diagnostics import CompileError
from submilli.lang.syntax.parser import parse
from submilli.lang.syntax.source import Source
from submilli.packages import refusals
from submilli.packages.library import Library, Linked, needs_listing
from submilli.packages.linker import Linker
from submilli.policy import Blueprint
from submilli.policy.capabilities import PackageFacts

if TYPE_CHECKING:
    from submilli.packages.outline import Outline

ENTRY = "lib"
"""The module whose exports are the Package's API."""

_SUFFIXES = (".ts", ".subm", ".js")  # Projects set up for Node import `x.ts` as `./x.js`.


class SourceLibrary(Library):
    """`modules` are keyed by path without a suffix."""

    is_program = False

    def __init__(
        self,
        name: str,
        description: str,
        modules: Mapping[str, Source],
        dependencies: Collection[str] | None = None,
        readme: str = "",
        keywords: Sequence[str] = (),
    ) -> None:
        super().__init__(name, description)
        self.modules = modules
        self.readme = readme
        self.keywords = keywords
        self._declared = dependencies
        self._declarations: str | None = None

    @classmethod
    def from_files(cls, name: str, description: str, files: Mapping[str, str]) -> SourceLibrary:
        if not isinstance(files, Mapping) or not all(isinstance(t, str) for t in files.values()):
            raise PackageError(f"{name}: the source must be text, or a mapping of paths to text")
        modules = named_for_traces(name, files)
        if len(modules) < len(files):
            raise PackageError(f"{name}: two of these are the same module: {', '.join(files)}")
        if ENTRY not in modules:
            raise PackageError(f"{name} needs a module called lib.ts, whose exports are its API")
        library = cls(name, description, modules)
        try:
            library.trees  # noqa: B018
        except CompileError as error:
            raise PackageError(f"{name} does not parse\n{error}") from None
        return library

    @cached_property
    def trees(self) -> dict[str, ast.Module]:
        return {path: parse(source) for path, source in self.modules.items()}

    @cached_property
    def dependencies(self) -> tuple[str, ...]:
        """Those that were declared, or else every Package that it imports."""
        if self._declared is not None:
            return tuple(self._declared)
        imported = {name for tree in self.trees.values() for name in _specifiers(tree)}
        return tuple(sorted(name for name in imported if name[:1] == "@" and needs_listing(name)))

    @cached_property
    def outline(self) -> Outline:
        from submilli.packages.outline import Outline

        return Outline(self)

    def files(self) -> dict[str, str]:
        """Each module's text, by its file's path among the others."""
        return {
            path + posixpath.splitext(source.name)[1]: source.text
            for path, source in self.modules.items()
        }

    def facts(self) -> PackageFacts:
        from submilli.packages.tags import scan_capabilities

        provides = scan_capabilities(self.modules.values())
        return PackageFacts(self.name, provides=provides, dependencies=self.dependencies)

    def declarations(self, linker: Linker | None = None) -> str:
        """A type that is not written out is inferred, for which `linker` has the dependencies."""
        from submilli.packages import signatures
        from submilli.packages.analysis.typed import Inspector, TypedModule

        if self._declarations is not None:
            return self._declarations
        unchecked = []

        @cache
        def checked() -> Mapping[str, TypedModule]:
            try:
                return Inspector(linker or Linker(permissive_blueprint(), {})).modules(self)
            except CompileError as error:  # Importing it reports that.
                unchecked.append(error)
                return {}

        def infer(path: str, node: ast.Expr) -> str:
            return checked()[path].type_text(node) if checked() else "unknown"

        text = signatures.declarations(self, infer)
        self._declarations = None if unchecked else text
        return text

    def compile(self, linker: Linker) -> Linked:
        checked, unit = self._compile_modules(linker, record=False)[ENTRY]
        return Linked(checked.interface, unit)

    def check(self, linker: Linker) -> dict[str, CheckedModule]:
        """Each module with the types of its expressions."""
        compiled = self._compile_modules(linker, record=True)
        return {path: checked for path, (checked, _) in compiled.items()}

    def locate(self, importer: str, specifier: str) -> str | None:
        """The module that a relative import in the module `importer` names."""
        if not specifier.startswith("."):
            return None
        path = _module_path(posixpath.join(posixpath.dirname(importer), specifier))
        candidates = path, posixpath.normpath(f"{path}/index")
        return next((path for path in candidates if path in self.modules), None)

    def _compile_modules(
        self, linker: Linker, record: bool
    ) -> dict[str, tuple[CheckedModule, SourceUnit]]:
        done: dict[str, tuple[CheckedModule, SourceUnit]] = {}
        chain: list[str] = []

        def resolve(specifier: str) -> Linked:
            if self.is_program:
                return linker.for_program(specifier)
            if not specifier.startswith("."):
                return linker.for_package(specifier, self.dependencies)
            target = self.locate(chain[-1], specifier)
            if target is None:
                raise refusals.unknown_file(specifier, sorted(self.modules))
            if target in chain:
                raise refusals.cycle([*chain[chain.index(target) :], target])
            checked, unit = done[target]
            return Linked(checked.interface, unit)

        def visit(path: str | None) -> None:
            if path is None or path in done or path in chain:
                return
            source = self.modules[path]
            linker.require_size(source)
            chain.append(path)
            for specifier in _specifiers(self.trees[path]):
                visit(self.locate(path, specifier))
            done[path] = linker.compile(
                source, self.trees[path], self.name, resolve, program=self.is_program, record=record
            )
            chain.pop()

        for path in (ENTRY, *self.modules):
            visit(path)
        return done


def named_for_traces(package: str, files: Mapping[str, str]) -> dict[str, Source]:
    """Modules that a trace calls `@scope/name/file`, whatever their place on the host."""
    return {
        _module_path(path): Source(f"{package}/{posixpath.normpath(path)}", text)
        for path, text in files.items()
    }


def permissive_blueprint() -> Blueprint:
    """For building and testing a Package, which happen under no Blueprint of a user's."""
    from submilli.policy.services import GitIdentity

    git = GitIdentity("Submilli Test", "test@submilli.invalid", None)
    return Blueprint(name="build", default="allow", allow_insecure_http=True, git=git)


def _module_path(path: str) -> str:
    path = posixpath.normpath(path)
    return path.rpartition(".")[0] if path.endswith(_SUFFIXES) else path


def _specifiers(tree: ast.Module) -> Iterator[str]:
    for statement in tree.body:
        if isinstance(statement, (ast.Import, ast.Export)) and statement.module is not None:
            yield str(statement.module.value)
