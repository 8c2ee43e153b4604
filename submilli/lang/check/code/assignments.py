"""Assignments, `++` and `--`, and `delete`."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from submilli.lang.check import messages
from submilli.lang.check.code import (
    absence,
    access,
    conditions,
    contexts,
    functions,
    mismatches,
    operations,
    patterns,
    variables,
)
from submilli.lang.check.code import flow as flows
from submilli.lang.check.declarations import annotations as written
from submilli.lang.check.scopes import Symbol
from submilli.lang.check.typesystem import (
    construct,
    members,
    narrowing,
    operators,
    relations,
    widening,
)
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import (
    ERROR,
    NEVER,
    NUMBER,
    ArrayType,
    Property,
    TupleType,
    Type,
    options_of,
)
from submilli.lang.check.typesystem.work import deeper
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.code.checker import Checker

_MUTABLE = frozenset(("let", "var", "parameter", "catch"))
_LOGICAL = frozenset(("&&=", "||=", "??="))


class Place(NamedTuple):
    """What is assigned to."""

    takes: Type
    holds: Type
    """Its declared type when it is read."""
    symbol: Symbol | None = None
    evolves: Symbol | None = None


_NOWHERE = Place(ERROR, ERROR)


def place_of(c: Checker, node: ast.Node) -> Place:
    if type(node) is ast.Name:
        return _variable(c, node)
    if isinstance(node, (ast.NonNull, ast.Cast)):
        inner = deeper(place_of, c, node.value)
        cast = node.type if isinstance(node, ast.Cast) else None
        seen = written.resolve(cast, c.scope) if cast else narrowing.present(inner.holds)
        return Place(seen if cast else inner.takes, seen)
    assert isinstance(node, (ast.Member, ast.Index))
    if _is_in_global(c, node):
        return _NOWHERE
    owner = access.require_present(c, node.object, c.expression(node.object))
    if isinstance(node, ast.Member):
        if access.is_added_to_function(c, node, owner):
            return _NOWHERE
        holds = access.property_type(c, owner, node.name, node.name_start)
        return Place(_writable(c, node, owner, node.name) or holds, holds)
    key = access.key_of(c, node)
    if (array := variables.evolving(c, node.object)) is not None and key.flags & F.NUMBER:
        return Place(ERROR, members.iterated(owner) or ERROR, evolves=array)
    takes = access.element_type(c, owner, key, node.index, writing=True)
    if takes is ERROR:
        return _NOWHERE
    holds = access.element_type(c, owner, key, node.index) if key.flags & F.UNION else takes
    return Place(_writable(c, node, owner, operators.name_of_key(key), key) or takes, holds)


def _variable(c: Checker, node: ast.Name) -> Place:
    symbol = variables.find(c, node)
    if symbol is None:
        return _NOWHERE
    if symbol.kind not in _MUTABLE or _is_global(c, node):
        is_constant = symbol.kind == "const" and symbol.body is not None
        c.report(messages.CONSTANT if is_constant else messages.NOT_A_VARIABLE, node, node.name)
        return _NOWHERE
    return Place(symbol.type, symbol.type, symbol)


def _is_global(c: Checker, node: ast.Name) -> bool:
    symbol = c.scope.value(node.name)
    if symbol is None or symbol.body is not None:
        return False
    return symbol.kind == "namespace" or symbol is c.globals.values.get(node.name)


def _is_in_global(c: Checker, node: ast.Member | ast.Index) -> bool:
    """Report a write to a member of a global or a module, even through `as any`."""
    owner = ast.bare_target(node.object)
    if isinstance(owner, ast.Name) and _is_global(c, owner):
        c.report(messages.READ_ONLY_GLOBAL, node, owner.name)
        return True
    return False


def _writable(
    c: Checker, node: ast.Member | ast.Index, owner: Type, name: str | None, key: Type = NUMBER
) -> Type | None:
    """Report a read-only target. Give what its setter takes, if that is a type of its own."""
    for option in options_of(members.constraint_of(owner)):
        if isinstance(option, (ArrayType, TupleType)):
            if option.readonly:
                c.report(messages.READ_ONLY_ARRAY, node, owner)
                return ERROR
            continue
        own = members.members_of(option)
        prop: Property | None
        if name is None:
            prop = members.index_for(own, members.constraint_of(key))
        else:
            prop = own.properties.get(name) or members.index_for_name(own, name)
        if prop is not None and prop.readonly and not _is_initialising(c, node, prop):
            start = node.name_start if isinstance(node, ast.Member) else node.start
            c.report_at(messages.READ_ONLY, start, node.end, name or c.text(node), owner)
            return ERROR
        if prop is not None and prop.written is not None:
            return prop.written()
    return None


def _is_initialising(c: Checker, node: ast.Member | ast.Index, prop: Property) -> bool:
    in_constructor = getattr(c.body.node, "kind", None) == "constructor"
    return in_constructor and type(node.object) is ast.This and prop.owner is c.scope.classes[-1]


def store(c: Checker, node: ast.Node, place: Place, type: Type) -> None:
    """Note in the flow that the target now holds a value of `type`."""
    symbol = place.symbol
    if place.evolves is not None:
        variables.evolve(place.evolves, type)
    elif symbol is not None:
        if symbol.elements is not None:
            symbol.elements[:] = filter(None, [*symbol.elements, members.iterated(type)])
        elif symbol.automatic:
            type = _settled(type)
        flows.assign(c, symbol.path, place.holds, type)
    elif (c.flow or place.holds.flags & F.UNION) and (path := flows.path_of(c, node)):
        flows.assign(c, path, place.holds, type if type is not place.holds else None)


def _settled(type: Type) -> Type:
    """What `let x` takes its type to be from a value."""
    if isinstance(type, ArrayType) and type.flags & F.WIDENS and not type.items:
        return ArrayType(ERROR)
    return widening.widen(widening.widen_literal(type))


def assign(c: Checker, node: ast.Assign, context: Type | None) -> Type:
    target, operator = node.target, node.operator
    if isinstance(target, (ast.ArrayPattern, ast.ObjectPattern)):
        found = c.expression(node.value, contexts.of_pattern(c, target))
        patterns.bind(c, target, found, lambda leaf, type, origin: assign_to(c, leaf, type))
        return found
    place = place_of(c, target)
    if operator in _LOGICAL:
        return _logical(c, node, place)
    if operator == "=":
        wanted = None if place.takes is ERROR else place.takes
        if type(node.value) is ast.Function and isinstance(target, (ast.Member, ast.Index)):
            found = functions.assigned_method(c, node.value, wanted)
        else:
            found = c.expression(node.value, wanted)
        symbol = place.symbol
        if symbol is not None and symbol.annotated:
            mismatches.require_checked(c, node.value, found, place.takes, at=target)
        else:
            mismatches.require(c, node.value, found, place.takes, at=target)
        if symbol is not None and absence.is_index_read(c, node.value):
            symbol.from_index = True
    else:
        before, given = _current(c, target, place), c.expression(node.value)
        operands = (target, before), (node.value, given)
        found = operations.arithmetic(c, operator[:-1], node, *operands)
        if found is not place.takes:
            mismatches.require(c, node, found, construct.base_of_literal(place.takes), at=target)
    store(c, target, place, found)
    return found


def assign_to(c: Checker, target: ast.Node, type: Type) -> None:
    place = place_of(c, target)
    if not relations.assignable(type, construct.base_of_literal(place.takes)):
        mismatches.require(c, target, type, place.takes)
    store(c, target, place, type)


def _current(c: Checker, target: ast.Node, place: Place) -> Type:
    """The type of the target before a compound assignment."""
    if place.symbol is not None:
        assert isinstance(target, ast.Name)
        return variables.read(c, target)
    if c.flow and isinstance(target, (ast.Member, ast.Index)) and place is not _NOWHERE:
        return access.narrowed(c, target, place.holds)
    return place.holds


def _logical(c: Checker, node: ast.Assign, place: Place) -> Type:
    target = node.target
    before = _current(c, target, place)
    if node.operator == "??=":
        kept = narrowing.present(before)
        skipped, c.flow = (conditions.by_absence(c, c.flow, target, each) for each in (False, True))
    else:
        assert isinstance(target, ast.Expr)
        skips_if = node.operator == "||="
        kept = narrowing.by_truth(before, skips_if)
        skipped = conditions.narrow(c, c.flow, target, skips_if)
        c.flow = conditions.narrow(c, c.flow, target, not skips_if)
    found = c.expression(node.value, place.takes)
    mismatches.require(c, node.value, found, place.takes, at=target)
    store(c, target, place, found)
    c.flow = flows.join((skipped, c.flow))
    return before if kept is before else construct.reduced_union((kept, found))


def update(c: Checker, node: ast.Update, context: Type | None) -> Type:
    target = node.target
    place = place_of(c, target)
    before = _current(c, target, place)
    found = operations.arithmetic(c, node.operator, node, (target, before), (target, NEVER))
    store(c, target, place, found)
    return found


def delete(c: Checker, node: ast.Expr) -> None:
    target = node.chain if isinstance(node, ast.OptionalChain) else node
    if not isinstance(target, (ast.Member, ast.Index)):
        c.expression(node)
        c.report(messages.BAD_DELETE, node)
        return
    if target is not node:
        c.expression(node)
        return
    place = place_of(c, target)
    if isinstance(target, ast.Member) and not place.holds.flags & (F.UNDEFINED | F.TOP):
        owner = c.out_of_order(target.object, c.scope)
        if not access.is_under_index(owner, target.name) and not owner.flags & F.ANY:
            c.report(messages.DELETE_REQUIRED, node, target.name)
    store(c, target, place, place.holds)
