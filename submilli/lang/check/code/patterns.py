"""Destructuring: the type of each name or target in a pattern."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from submilli.lang.check import messages
from submilli.lang.check.code import access, contexts, literals, mismatches, variables, writes
from submilli.lang.check.code import flow as flows
from submilli.lang.check.scopes import Path, Symbol
from submilli.lang.check.typesystem import construct, members, operators, relations, widening
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import (
    ERROR,
    UNDEFINED,
    ArrayType,
    Literal,
    ObjectType,
    TupleType,
    Type,
    Union,
    options_of,
)
from submilli.lang.check.typesystem.work import deeper
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.code.checker import Checker


class Origin(NamedTuple):
    """Where a destructured value comes from."""

    holders: Sequence[tuple[Path, str]] = ()
    from_index: bool = False


Leaf: TypeAlias = Callable[[ast.Node, Type, Origin], None]

_WHOLE = Origin()


def declaring(c: Checker, kind: str) -> Leaf:
    """Gives each name of a pattern its type. They are in scope already."""

    def declare(name: ast.Node, type: Type, origin: Origin) -> None:
        assert isinstance(name, ast.Name)
        symbol = c.scope.value(name.name)
        assert symbol is not None
        symbol.known, symbol.ready = variables.stored_type(type, kind), True
        symbol.from_index = origin.from_index
        if origin.holders and writes.is_settled(c, symbol, 0):
            symbol.holders = origin.holders

    return declare


def bind(
    c: Checker,
    target: ast.Node,
    type: Type,
    leaf: Leaf,
    source: Path | None = None,
    annotated: bool = False,
    origin: Origin = _WHOLE,
) -> None:
    """`source` is the path that the value was read from; `annotated`, whether `type` is written."""
    if isinstance(target, ast.ObjectPattern):
        deeper(_Pattern(c, type, leaf, source, annotated).take_properties, target)
    elif isinstance(target, ast.ArrayPattern):
        deeper(_Pattern(c, type, leaf, source, annotated).take_elements, target)
    else:
        leaf(target, type, origin)


class _Pattern:
    def __init__(
        self, c: Checker, type: Type, leaf: Leaf, source: Path | None, annotated: bool
    ) -> None:
        self.c = c
        self.type = type
        self.leaf = leaf
        self.source = source
        self.annotated = annotated
        self.holders: list[Path] = []
        """Testing one of the parts narrows these, and through the first, the other parts."""
        if isinstance(known := members.constraint_of(type), Union):
            self.holders.append(Symbol("", "destructured", known).path)
            self.holders += [source] if source else []

    def take_properties(self, pattern: ast.ObjectPattern) -> None:
        c = self.c
        self.type = owner = access.require_present(c, pattern, self.type)
        taken = []
        for element in pattern.elements:
            key = element.key
            if not isinstance(key, str):
                assert key is not None
                key_type = c.expression(key)
                self._take(element, access.element_type(c, owner, key_type, key), None, True)
                taken.append(key_type)
                continue
            taken.append(Literal(key, c.home))
            if element.default is not None and _is_literal_without(owner, key):
                found: Type = UNDEFINED
            else:
                found = access.property_type(c, owner, key, element.start)
            self._take(element, found, key, access.is_under_index(owner, key))
        if pattern.rest is not None:
            bind(c, pattern.rest, _rest_of(c, owner, taken), self.leaf)

    def take_elements(self, pattern: ast.ArrayPattern) -> None:
        c = self.c
        element_type = literals.iterated(c, pattern, self.type)
        known = members.constraint_of(self.type)
        options = [members.as_array(each) or each for each in options_of(known)]
        are_tuples = bool(options) and all(isinstance(each, TupleType) for each in options)
        for position, element in enumerate(pattern.elements):
            if element is None:
                continue
            found = element_type
            if are_tuples:
                parts = [members.property_type(each, str(position)) for each in options]
                if not any(parts) and element.default is None:
                    c.report(messages.PAST_TUPLE_END, element, self.type, position)
                    parts = [ERROR]
                found = construct.union(part or UNDEFINED for part in parts)
            self._take(element, found, str(position), not are_tuples)
        if pattern.rest is not None:
            start = len(pattern.elements)
            tails = (construct.tuple_slice(t, start) for t in options if isinstance(t, TupleType))
            rest = construct.union(tails) if are_tuples else ArrayType(element_type)
            bind(c, pattern.rest, rest, self.leaf)

    def _take(
        self, element: ast.PatternElement, type: Type, name: str | None, from_index: bool
    ) -> None:
        c = self.c
        source = (*self.source, name) if self.source and name is not None else None
        if source and (known := c.flow.get(source)) is not None:
            type = flows.refine(known, type)
        holders = [(each, name) for each in self.holders] if name is not None else []
        if element.default is not None:
            type, holders, source = self._with_default(element, element.default, type), [], None
        bind(
            c, element.target, type, self.leaf, source, self.annotated, Origin(holders, from_index)
        )

    def _with_default(self, element: ast.PatternElement, default: ast.Expr, type: Type) -> Type:
        c = self.c
        present = construct.without(type, F.UNDEFINED)
        found = c.expression(default, contexts.of_pattern(c, element.target) or type)
        if relations.assignable(found, type) and not found.flags & F.ANY:
            return type if found.flags & F.UNDEFINED else present
        if self.annotated:
            mismatches.require(c, default, found, type, at=element)
            return present
        return widening.widen(construct.reduced_union((present, found)))


def _is_literal_without(type: Type, name: str) -> bool:
    """As in `const { limit = 10 } = options ?? {}`."""
    return isinstance(type, ObjectType) and type.is_literal and name not in type.members.properties


def _rest_of(c: Checker, type: Type, taken: Sequence[Type]) -> Type:
    if type.flags & F.ANY:
        return type
    if type.flags & F.GENERIC or any(key.flags & F.VARIABLE for key in taken):
        return c.work.globals.utility("Omit", type, construct.union(taken))
    names = {operators.name_of_key(key) for key in taken}

    def rest(option: Type) -> Type:
        kept = {n: p for n, p in literals.spread_properties(option).items() if n not in names}
        return construct.object_of(kept, c.home, 0, members.members_of(option).indexes)

    return construct.map_options(type, rest)
