"""What a test tells about the variables and paths in it, for each of its outcomes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from submilli.lang.check import messages
from submilli.lang.check.code import absence, writes
from submilli.lang.check.code import flow as flows
from submilli.lang.check.code.flow import Flow
from submilli.lang.check.scopes import Path
from submilli.lang.check.typesystem import construct, discriminants, generics, members, narrowing
from submilli.lang.check.typesystem.model import (
    ANY,
    BOOLEAN,
    FALSE,
    NEVER,
    NULL,
    TRUE,
    UNDEFINED,
    VOID,
    Literal,
    ObjectType,
    Type,
    Union,
)
from submilli.lang.check.typesystem.narrowing import Narrower
from submilli.lang.check.typesystem.work import current, deeper
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.code.checker import Checker

Outcomes = tuple[Type, Flow, Flow]
"""A test's type, the flow if it holds, and the flow if it does not."""

EQUALITIES = frozenset(("===", "!==", "==", "!="))
_ALWAYS_TRUE = frozenset((ast.ObjectLiteral, ast.ArrayLiteral, ast.Function, ast.Regex))
_MAX_ALIASES = 5


def test(c: Checker, node: ast.Expr) -> tuple[Flow, Flow]:
    """Check the condition of an `if`, a loop or a `? :`."""
    found, yes, no = outcomes(c, node, None)
    _check_varies(c, node)
    check_has_value(c, node, found)
    if isinstance(found, ObjectType) and isinstance(node, (ast.Name, ast.Member)):
        _check_called(c, node, found)
    return yes, no


def check_has_value(c: Checker, node: ast.Expr, tested: Type) -> None:
    if tested is VOID:
        c.report(messages.VOID_TESTED, node)


def _check_varies(c: Checker, node: ast.Expr) -> None:
    is_constant = type(node) is ast.Literal and isinstance(node.value, str | None)
    if is_constant or type(node) in _ALWAYS_TRUE:
        c.report(messages.ALWAYS_THE_SAME, node)


def _check_called(c: Checker, node: ast.Name | ast.Member, type: ObjectType) -> None:
    """`if (queue.isEmpty)` forgets the call, unless the code that it guards uses the function."""
    if (
        type.members.calls
        and not absence.is_index_read(c, node)
        and c.realm.source.text.find(node.name, node.end, c.body.node.end) < 0
    ):
        c.report(messages.UNCALLED_FUNCTION, node, c.text(node))


def outcomes(c: Checker, node: ast.Expr, context: Type | None) -> Outcomes:
    if type(node) is ast.Logical and node.operator != "??":
        return deeper(logical, c, node, context)
    if type(node) is ast.Unary and node.operator == "!":
        found, yes, no = deeper(outcomes, c, node.operand, None)
        check_has_value(c, node.operand, found)
        return BOOLEAN, no, yes
    found = c.expression(node, context)
    flow = c.flow
    if type(node) is ast.Literal and type(node.value) is bool:
        dead = flows.killed(flow)
        return (found, flow, dead) if node.value else (found, dead, flow)
    return found, narrow(c, flow, node, True), narrow(c, flow, node, False)


def _operands(node: ast.Logical) -> list[ast.Expr]:
    """Of a chain of one operator, from left to right."""
    found: list[ast.Expr] = []
    link: ast.Expr = node
    while type(link) is ast.Logical and link.operator == node.operator:
        found.append(link.right)
        link = link.left
    return [link, *reversed(found)]


def logical(c: Checker, node: ast.Logical, context: Type | None) -> Outcomes:
    """`a && b && ...` or `a || b || ...`."""
    is_and = node.operator == "&&"
    *leading, last = _operands(node)
    parts: list[Type] = []
    decided = False
    early: list[Flow] = []
    _check_varies(c, leading[0])
    for operand in leading:
        found, yes, no = outcomes(c, operand, None if is_and else context)
        check_has_value(c, operand, found)
        c.flow = yes if is_and else no
        early.append(no if is_and else yes)
        if not decided:
            parts.append(_short_circuited(c, found, is_and))
            decided = not _goes_on(found, is_and)
    found, yes, no = outcomes(c, last, context or (None if is_and else found))
    if not decided:
        parts.append(found)
    if is_and:
        return construct.union(parts), yes, flows.join([*early, no])
    return construct.reduced_union(parts), flows.join([*early, yes]), no


def _short_circuited(c: Checker, operand: Type, is_and: bool) -> Type:
    if operand is BOOLEAN:
        return FALSE if is_and else TRUE
    return narrowing.falsy_part(operand, c.home) if is_and else narrowing.by_truth(operand, True)


def _goes_on(operand: Type, is_and: bool) -> bool:
    """As in TypeScript, `rows[0] || null` is a row: by its type, the left side is never falsy."""
    return operand is BOOLEAN or narrowing.by_truth(operand, is_and) is not NEVER


def narrow(c: Checker, flow: Flow, node: ast.Expr, holds: bool, aliases: int = 0) -> Flow:
    """`flow`, given the outcome of a test that has been checked already."""
    c.work.spend(aliases)
    if type(node) is ast.Binary:
        return _binary(c, flow, node, holds, aliases) if node in c.operands else flow
    if type(node) is ast.Unary:
        if node.operator == "!":
            return deeper(narrow, c, flow, node.operand, not holds, aliases)
        return flow
    if type(node) is ast.Logical:
        return deeper(_logical, c, flow, node, holds, aliases)
    if type(node) is ast.Comma:
        return deeper(narrow, c, flow, node.items[-1], holds, aliases)
    if type(node) is ast.Assign and node.operator == "=":
        flow = deeper(narrow, c, flow, node.value, holds, aliases)
    call = node.chain if type(node) is ast.OptionalChain else node
    if type(call) is ast.Call and call in c.guards and (holds or call is node):
        flow = by_guard(c, flow, call, holds, aliases)
    if type(node) is ast.Name and aliases < _MAX_ALIASES:
        symbol = c.scope.value(node.name)
        if symbol is not None and symbol.condition is not None:
            here, (condition, c.scope) = c.scope, symbol.condition
            flow = deeper(narrow, c, flow, condition, holds, aliases + 1)
            c.scope = here
    return apply(c, flow, node, lambda type: narrowing.by_truth(type, holds), aliases)


def _logical(c: Checker, flow: Flow, node: ast.Logical, holds: bool, aliases: int) -> Flow:
    if node.operator == "??":
        fallback = node.right
        if type(fallback) is ast.Literal and bool(fallback.value) != holds:
            return narrow(c, flow, node.left, True, aliases) if holds else flow
        return flow
    goes_on = node.operator == "&&"
    early = []
    for operand in _operands(node):
        if holds != goes_on:
            early.append(narrow(c, flow, operand, holds, aliases))
        flow = narrow(c, flow, operand, goes_on, aliases)
    return flows.join(early) if early else flow


def _binary(c: Checker, flow: Flow, node: ast.Binary, holds: bool, aliases: int) -> Flow:
    left, right = c.operands[node]
    if node.operator == "instanceof":
        kind = instance_type(right)
        return apply(
            c, flow, node.left, lambda t: narrowing.by_candidate(t, kind, holds, True), aliases
        )
    if node.operator == "in":
        if not isinstance(left, Literal) or not isinstance(name := left.value, str):
            return flow
        if type(node.left) is ast.Name and name.startswith("#") and c.scope.classes:
            own = c.scope.classes[-1]
            return apply(
                c, flow, node.right, lambda t: narrowing.by_candidate(t, own, holds, True), aliases
            )
        return apply(
            c, flow, node.right, lambda t: narrowing.by_presence(t, name, holds, c.home), aliases
        )
    equal, strict = holds == (node.operator[0] == "="), len(node.operator) == 3
    flow = by_equality(c, flow, node.left, right, equal, strict, aliases)
    return by_equality(c, flow, node.right, left, equal, strict, aliases)


def by_equality(
    c: Checker, flow: Flow, node: ast.Expr, other: Type, equal: bool, strict: bool, aliases: int = 0
) -> Flow:
    """`flow`, given that `node` is or is not equal to a value of the type `other`."""
    if type(node) is ast.Literal:
        return flow
    owner = node.object if type(node) is ast.Member and node.name == "constructor" else None
    if owner and equal and members.members_of(other).constructs:
        kind = instance_type(other)
        return apply(c, flow, owner, lambda t: narrowing.by_candidate(t, kind, True, True))
    if isinstance(other, Literal):
        value = other.value
        if type(node) is ast.Unary and node.operator == "typeof" and isinstance(value, str):
            return apply(
                c, flow, node.operand, lambda t: narrowing.by_typeof(t, value, equal), aliases
            )
        is_test = type(node) in (ast.Call, ast.Binary, ast.Unary, ast.Logical)
        if isinstance(value, bool) and is_test:
            return narrow(c, flow, node, value == equal, aliases)
    return apply(c, flow, node, lambda t: narrowing.by_equality(t, other, equal, strict), aliases)


def instance_type(constructor: Type) -> Type:
    """What `instanceof` proves, with `any` for each type argument."""

    def one(option: Type) -> Type:
        if members.is_built_in(option, "ObjectConstructor"):
            return current().globals.interface("Object")
        constructs = members.members_of(members.constraint_of(option)).constructs
        return generics.erased(constructs[0]).returns if constructs else ANY

    return construct.map_options(constructor, one)


def by_guard(c: Checker, flow: Flow, call: ast.Call, holds: bool, aliases: int = 0) -> Flow:
    """After a call of a type guard, or of an assertion function."""
    predicate = c.guards[call].predicate
    if predicate is None:
        return flow
    if predicate.position < 0:
        subject = call.callee.object if isinstance(call.callee, ast.Member) else None
    else:
        subject = next(iter(call.arguments[predicate.position :]), None)
    kind = predicate.type
    if subject is None:
        return flow
    if kind is None:
        is_false = isinstance(subject, ast.Literal) and subject.value is False
        return flows.killed(flow) if is_false else narrow(c, flow, subject, True)
    if predicate.position < 0 and not holds and members.as_array(kind):
        return flow  # A failed `every` says nothing about the array.
    return apply(c, flow, subject, lambda t: narrowing.by_candidate(t, kind, holds), aliases)


def apply(c: Checker, flow: Flow, node: ast.Node, change: Narrower, aliases: int = 0) -> Flow:
    """Narrow what `node` reads, and the objects that it is read from."""
    while isinstance(node, (ast.Assign, ast.Comma)):
        node = node.target if isinstance(node, ast.Assign) else node.items[-1]
    if type(node) is ast.OptionalChain and change(UNDEFINED) is NEVER:
        link: ast.Node = node.chain
        while isinstance(link, (ast.Member, ast.Index, ast.Call, ast.NonNull)):
            inner = _receiver(link)
            if getattr(link, "optional", False):
                flow = _narrow_path(flow, flows.path_of(c, inner), narrowing.present)
            link = inner
    path = flows.path_of(c, node)
    if path is None or (aliases and not writes.is_settled(c, path[0], 0)):
        return flow
    flow = _narrow_path(flow, path, change)
    if len(path) == 1:
        for holder, name in path[0].holders:
            if writes.is_settled(c, holder[0], 0):
                flow = _by_tag(flow, holder, name, change)
    elif isinstance(path[-1], str):
        flow = _by_tag(flow, path[:-1], path[-1], change)
    return flow


def _receiver(link: ast.Member | ast.Index | ast.Call | ast.NonNull) -> ast.Expr:
    if isinstance(link, ast.Call):
        return link.callee
    return link.value if isinstance(link, ast.NonNull) else link.object


def _narrow_path(flow: Flow, path: Path | None, change: Narrower) -> Flow:
    before = path and flows.type_at(flow, path)
    if not path or not before:
        return flow
    after = change(before)
    return flow if after is before else flows.narrowed(flow, path, after)


def _by_tag(flow: Flow, path: Path, name: str, change: Narrower) -> Flow:
    def by_tag(type: Type) -> Type:
        # The last option of a union can be ruled out too. A lone object type cannot.
        has_options = isinstance(members.constraint_of(type), Union) or (
            path in flow and _is_tag(flows.type_at(flows.NOTHING_KNOWN, path), name)
        )
        return narrowing.by_property(type, name, change) if has_options else type

    return _narrow_path(flow, path, by_tag)


def _is_tag(declared: Type | None, name: str) -> bool:
    known = declared and members.constraint_of(declared)
    return known is None or (isinstance(known, Union) and bool(discriminants.tags_of(known, name)))


def by_absence(c: Checker, flow: Flow, node: ast.Node, absent: bool) -> Flow:
    return apply(c, flow, node, lambda type: narrowing.by_equality(type, NULL, absent, False))
