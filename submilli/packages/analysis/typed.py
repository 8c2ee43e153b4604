"""Checked modules, with the questions that the analyses put to the type checker."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from submilli import stdlib
from submilli.lang.check.checked import CheckedModule
from submilli.lang.check.typesystem import construct, display, members
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import ArrayType, ObjectType, Type, Union, options_of
from submilli.lang.check.typesystem.signature import Origin, Signature
from submilli.lang.check.typesystem.work import Work
from submilli.lang.globals import ambient
from submilli.lang.syntax import nodes as ast
from submilli.lang.syntax.diagnostics import Diagnostic
from submilli.lang.syntax.nodes.base import walk
from submilli.lang.syntax.parser import parse
from submilli.lang.syntax.source import Source
from submilli.packages.analysis.scopes import Scopes
from submilli.packages.outline import Routine, routines
from submilli.packages.source import SourceLibrary
from submilli.packages.tags import Tag, tags_of

if TYPE_CHECKING:
    from submilli.packages.linker import Linker

T = TypeVar("T")

_WHOLE = 100_000  # Room enough for any type that a person would read.


def _ask(question: Callable[[], T]) -> T:
    return Work(ambient()).run(question)


class Span(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class Callee(NamedTuple):
    """A function of the standard module or Package `library`."""

    library: str
    routine: Routine

    @property
    def tags(self) -> list[Tag]:
        return [tag for comment in self.routine.comments for tag in tags_of(comment)]


class Use(NamedTuple):
    """A function where it is named, with the `call` unless it is only passed on."""

    callee: Callee
    node: ast.Expr
    call: ast.Call | ast.New | None

    def is_of(self, library: str, function: str) -> bool:
        return self.callee.library == library and self.callee.routine.name == function

    @property
    def is_check(self) -> bool:
        return self.is_of("submilli:security", "check")


class TypedModule:
    def __init__(
        self, inspector: Inspector, library: SourceLibrary, path: str, checked: CheckedModule
    ) -> None:
        self.library = library
        self.path = path
        self.source = checked.source
        self.tree = checked.tree
        self.warnings = checked.warnings
        self._inspector = inspector
        self._types = checked.interface.recorded

    @cached_property
    def scopes(self) -> Scopes:
        return Scopes(self.tree)

    @cached_property
    def routines(self) -> list[Routine]:
        return routines(self.source, self.tree)

    @cached_property
    def uses(self) -> dict[ast.Node, Use]:
        """Each mention of a function that is declared outside this Package."""
        return _ask(lambda: {use.node: use for use in self._uses()})

    def warning(self, place: Span, code: str, message: str, advice: str | None) -> Diagnostic:
        start, end = place.start, place.end
        return Diagnostic(code, self.source, start, end, message, advice, severity="warning")

    def is_primitive(self, node: ast.Expr) -> bool:
        type = self._types.get(node)
        return type is not None and _ask(
            lambda: not members.constraint_of(type).flags & (F.OBJECT | F.TOP)
        )

    def type_text(self, node: ast.Expr) -> str:
        """The type that a declaration would give `node`. Of a function, its result's."""
        type = self._types.get(node)
        if type is None:
            return "unknown"
        if isinstance(node, ast.Function):
            return _ask(lambda: display.show(self._signature(node).returns, _WHOLE))
        is_constant = isinstance(node, ast.Name)
        return _ask(
            lambda: display.show(type if is_constant else construct.base_of_literal(type), _WHOLE)
        )

    def field_type(
        self, function: ast.Function, position: int, path: tuple[str, ...]
    ) -> tuple[str, bool] | None:
        """The type of a parameter's property, aliases expanded, and whether it may be absent."""

        def find() -> tuple[str, bool] | None:
            signature = self._signature(function)
            type = (
                signature.rest
                if function.parameters[position].rest
                else signature.type_at(position)
            )
            may_be_absent = False
            for name in path:
                if type is not None:
                    may_be_absent |= bool(type.flags & F.NULLISH)
                    type = members.property_type(construct.without(type, F.NULLISH), name)
            if type is None:
                return None
            may_be_absent |= bool(type.flags & F.UNDEFINED)
            return _expanded(construct.without(type, F.UNDEFINED)), may_be_absent

        return _ask(find)

    def _signature(self, function: ast.Function) -> Signature:
        return members.members_of(self._types[function]).calls[0]

    def _uses(self) -> Iterator[Use]:
        parents = self.scopes.parent
        for node in walk(self.tree):
            if not isinstance(node, ast.Name | ast.Member | ast.Index) or node not in self._types:
                continue
            parent = parents[node]
            while isinstance(parent, ast.NonNull | ast.Instantiation):
                parent = parents[parent]
            is_called = isinstance(parent, ast.Call | ast.New) and parent.callee.end >= node.end
            call = parent if is_called and isinstance(parent, ast.Call | ast.New) else None
            for type in options_of(self._types[node]):
                if isinstance(type, ObjectType):
                    own = type.members
                    signatures = own.constructs if isinstance(call, ast.New) else own.calls
                    origin = signatures[0].origin if signatures else None
                    callee = origin and self._inspector.callee(origin)
                    if callee and callee.library != self.library.name:
                        yield Use(callee, node, call)


def _expanded(type: Type, depth: int = 4) -> str:
    if isinstance(type, Union):
        type = Union(type.options)
    elif isinstance(type, ArrayType) and depth:
        element = _expanded(type.element, depth - 1)
        return f"({element})[]" if " | " in element else f"{element}[]"
    elif isinstance(type, ObjectType) and type.nominal is None and type.members.properties:
        return display.show_members(type, _WHOLE)
    return display.show(type, _WHOLE)


class Inspector:
    """Checks Packages with their types recorded, and finds the function behind a signature."""

    def __init__(self, linker: Linker) -> None:
        self.linker = linker
        self._modules: dict[SourceLibrary, dict[str, TypedModule]] = {}
        self._declared: dict[str, dict[str, Routine]] = {}

    def modules(self, library: SourceLibrary) -> dict[str, TypedModule]:
        """Raises `CompileError`."""
        if library not in self._modules:
            self._modules[library] = {
                path: TypedModule(self, library, path, checked)
                for path, checked in library.check(self.linker).items()
            }
        return self._modules[library]

    def callee(self, origin: Origin) -> Callee | None:
        if written := self._written.get(origin.node):
            return written
        if origin.module not in self._declared:
            source = Source(origin.module, self._declarations(origin.module))
            found = routines(source, parse(source, ambient=True))
            self._declared[origin.module] = {routine.name: routine for routine in found}
        routine = self._declared[origin.module].get(origin.name.removeprefix("typeof "))
        return Callee(origin.module, routine) if routine else None

    @cached_property
    def _written(self) -> dict[ast.Function, Callee]:
        return {
            function: Callee(library.name, routine)
            for library in self.linker.compiled
            if isinstance(library, SourceLibrary)
            for path, tree in library.trees.items()
            for routine in routines(library.modules[path], tree)
            for function in routine.functions
        }

    def _declarations(self, name: str) -> str:
        if module := stdlib.find_module(name):
            return module.declarations
        library = self.linker.libraries.get(name)
        return (
            "" if library is None or isinstance(library, SourceLibrary) else library.declarations()
        )
