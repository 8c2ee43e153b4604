"""Names, and the scopes that hold them. Values and types are looked up apart."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from attrs import define

from submilli.lang.check import messages
from submilli.lang.check.typesystem.generics import CircularAlias
from submilli.lang.check.typesystem.home import Home
from submilli.lang.check.typesystem.model import ERROR, Free, LazyType, ObjectType, Type
from submilli.lang.check.typesystem.work import unless_circular
from submilli.lang.syntax.diagnostics import CompileError, Diagnostic

if TYPE_CHECKING:
    from submilli.lang.check.code.body import Body
    from submilli.lang.check.code.checker import Checker
    from submilli.lang.syntax import nodes as ast
    from submilli.lang.syntax.problems import Problem
    from submilli.lang.syntax.source import Source

Path: TypeAlias = "tuple[Any, ...]"
"""What can be narrowed: a `Symbol`, then property names or the `Symbol`s that index it."""


@define(eq=False, repr=False)
class Realm:
    """The text that a scope's declarations come from."""

    name: str
    source: Source
    home: Home
    built_in: bool = False
    checker: Checker | None = None
    """`None` for declaration text, which has no code to check and must have no errors."""

    def report(self, problem: Problem, node: ast.Node, *details: object) -> Diagnostic:
        diagnostic = messages.diagnose(problem, self.source, node.start, node.end, details)
        if self.checker is None:
            raise CompileError([diagnostic])
        self.checker.declaration_errors.append(diagnostic)
        return diagnostic

    def later(self, job: Callable[[], object]) -> None:
        """Do `job`, for the errors that it finds, once everything has been declared."""
        if self.checker is not None:
            self.checker.postponed.append(job)


class Symbol:
    """A named value. Only a variable has the attributes that the class gives defaults for."""

    node: ast.Name | None = None
    """Where it is declared."""
    body: Body | None = None
    """The function that declares it."""
    ready = True
    """Whether the walk has passed its declaration."""
    has_paths = False
    """Whether a property of it has been narrowed."""
    annotated = False
    starts_empty = False
    """Declared with no value, and a type that leaves out `undefined`."""
    automatic = False
    """Declared as `let x` or `let x = null`: its type is that of what was last assigned."""
    elements: list[Type] | None = None
    """For `const out = []`, what has been stored in it so far."""
    condition: tuple[ast.Expr, Scope] | None = None
    """For `const ok = test`, the test."""
    holders: Sequence[tuple[Path, str]] = ()
    """For a constant copied from a property: the objects that hold it, and under which name."""
    extended: Type | None = None
    """For a function that statements beside it give properties to, its type with those."""
    from_index = False
    """Whether its value was read by index, so that its type leaves out `undefined`."""

    def __init__(self, name: str, kind: str, type: LazyType) -> None:
        self.name = name
        self.kind = kind
        """The declaring keyword, or `parameter`, `catch`, `import`, `namespace`, `this`."""
        self.known = type
        self.path: Path = (self,)

    @property
    def type(self) -> Type:
        known = self.known
        if isinstance(known, Type):
            return known
        resolved = unless_circular(self, known)
        if resolved is None:
            return ERROR
        self.known = resolved
        return resolved


class TypeSymbol:
    """A named type, or a namespace of them."""

    __slots__ = ("known", "name", "namespace", "node", "on_cycle", "outer", "parameters")

    def __init__(
        self, name: str, type: LazyType | None, parameters: Free = (), outer: Free = ()
    ) -> None:
        self.name = name
        self.known = type
        self.parameters = parameters
        self.outer = outer
        """The type parameters of enclosing declarations that it may mention."""
        self.namespace: Mapping[str, TypeSymbol] | None = None
        self.node: ast.Name | None = None
        self.on_cycle: Callable[[], object] | None = None

    @property
    def type(self) -> Type:
        """Raises `CircularAlias` if it is asked for while it is being resolved."""
        known = self.known or ERROR
        if isinstance(known, Type):
            return known
        try:
            resolved = unless_circular(self, known)
        except CircularAlias as cycle:
            if cycle.args[0] is not self:
                raise
            if self.on_cycle is not None:
                self.on_cycle()
            resolved = ERROR
        if resolved is None:
            raise CircularAlias(self)
        self.known = resolved
        return resolved

    def renamed(self, name: str) -> TypeSymbol:
        """The same type, as another module imports it."""
        copy = TypeSymbol(name, self.known and self.type, self.parameters)
        copy.namespace = self.namespace
        return copy


class Scope:
    __slots__ = ("classes", "free", "is_conditional", "parent", "realm", "types", "values")

    def __init__(self, parent: Scope | None, realm: Realm | None = None) -> None:
        self.values: dict[str, Symbol] = {}
        self.types: dict[str, TypeSymbol] = {}
        self.parent = parent
        self.realm: Realm = realm or parent.realm  # type: ignore[union-attr]
        self.free: Free = parent.free if parent else ()
        """The type parameters in scope."""
        self.classes: tuple[ObjectType, ...] = parent.classes if parent else ()
        """The instance types of the enclosing classes, innermost last."""
        self.is_conditional: bool = parent.is_conditional if parent else False
        """Whether it is in the first branch of a conditional type."""

    def value(self, name: str) -> Symbol | None:
        scope: Scope | None = self
        while scope is not None:
            if (found := scope.values.get(name)) is not None:
                return found
            scope = scope.parent
        return None

    def type(self, name: str) -> TypeSymbol | None:
        scope: Scope | None = self
        while scope is not None:
            if (found := scope.types.get(name)) is not None:
                return found
            scope = scope.parent
        return None

    def visible(self, types: bool = False) -> list[str]:
        """Every name in scope, for suggestions."""
        names: list[str] = []
        scope: Scope | None = self
        while scope is not None:
            names += scope.types if types else scope.values
            scope = scope.parent
        return names
