"""A function's heading, turned into a signature."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from submilli.lang.check import messages
from submilli.lang.check.declarations import annotations as written
from submilli.lang.check.scopes import Scope, Symbol
from submilli.lang.check.typesystem import construct, generics, members, relations
from submilli.lang.check.typesystem.model import (
    ANY,
    BOOLEAN,
    ERROR,
    VOID,
    ArrayType,
    Free,
    Members,
    ObjectType,
    Type,
)
from submilli.lang.check.typesystem.signature import Origin, Outcome, Predicate, Signature
from submilli.lang.syntax import nodes as ast


def signature_of(node: ast.Function, outer: Scope, name: str = "") -> Signature:
    realm = outer.realm
    if node.body is not None and realm.checker is not None:
        signature = realm.checker.definition(node, outer).signature
    else:
        scope = Scope(outer)
        generic = written.declare_type_parameters(node.type_parameters, scope)
        types = []
        for parameter in node.parameters:
            types.append(annotated_type(parameter, scope))
            if isinstance(parameter.target, ast.Name):
                own = parameter.target.name
                scope.values[own] = Symbol(own, "parameter", types[-1])
        signature = build(node, types, lambda: declared_outcome(node, scope), generic)
        realm.later(lambda: signature.outcome)
    signature.origin = Origin(realm.name, name, node)
    signature.method = node.kind in ("method", "constructor")
    return signature


def overloads(nodes: Sequence[tuple[ast.Function, Scope]], name: str) -> list[Signature]:
    """What callers see: the headings with no body, or else the one function."""
    headings = [pair for pair in nodes if pair[0].body is None] or nodes[:1]
    found = [signature_of(node, scope, name) for node, scope in headings]
    last, scope = nodes[-1]
    if len(nodes) > 1 and last.body is not None:
        scope.realm.later(lambda: _check_overloads(found, signature_of(last, scope, name), scope))
    return found


def _check_overloads(headings: Sequence[Signature], body: Signature, scope: Scope) -> None:
    for heading in headings:
        assert heading.origin is not None
        have, want = generics.erased(body), generics.erased(heading)
        pairs = list(zip(have.parameters, want.parameters, strict=False))
        if want.returns is not VOID and heading.origin.node.kind != "constructor":
            pairs.append((have.returns, want.returns))
        needs_more = want.rest is None and have.required > len(want.parameters)
        if needs_more or not all(relations.overlap(*pair) for pair in pairs):
            scope.realm.report(messages.BAD_OVERLOAD, heading.origin.node)
            return


def function_type(nodes: Sequence[tuple[ast.Function, Scope]], name: str) -> ObjectType:
    free: Free = ()
    for node, scope in nodes:
        free += tuple(each for each in written.mentioned([node], scope) if each not in free)
    return ObjectType(lambda: Members({}, overloads(nodes, name)), nodes[0][1].realm.home, free)


def annotated_type(parameter: ast.Parameter, scope: Scope) -> Type:
    """The type of a parameter that has no context to take one from."""
    if parameter.type is None:
        target = parameter.target
        name = scope.realm.source.text[target.start : target.end]
        scope.realm.report(messages.IMPLICIT_ANY, parameter, name)
        return ArrayType(ERROR) if parameter.rest else ERROR
    type = written.resolve(parameter.type, scope)
    if parameter.rest and written.can_be_judged(type, scope):
        scope.realm.later(
            lambda: (
                written.is_array_like(type)
                or scope.realm.report(messages.REST_NOT_ARRAY, parameter)
            )
        )
    return construct.optional(type) if parameter.optional else type


def build(
    node: ast.Function,
    types: Sequence[Type],
    outcome: Callable[[], Outcome | None],
    type_parameters: Free,
) -> Signature:
    names, taken, required, rest = [], [], 0, None
    for position, (parameter, type) in enumerate(zip(node.parameters, types, strict=True)):
        target = parameter.target
        names.append(target.name if isinstance(target, ast.Name) else f"arg{position}")
        if parameter.rest:
            rest = type
        elif parameter.default is not None:
            taken.append(construct.optional(type))
        else:
            taken.append(type)
            if not parameter.optional:
                required = position + 1
    return Signature(names, taken, required, rest, outcome, type_parameters)


def declared_outcome(node: ast.Function, scope: Scope) -> Outcome:
    returns = node.return_type
    if not isinstance(returns, ast.TypePredicate):
        return (ANY if returns is None else written.resolve(returns, scope)), None
    names = [getattr(parameter.target, "name", None) for parameter in node.parameters]
    result = VOID if returns.asserts else BOOLEAN
    if returns.name != "this" and returns.name not in names:
        scope.realm.report(messages.UNKNOWN_PREDICATE_SUBJECT, returns, returns.name)
        return result, None
    position = -1 if returns.name == "this" else names.index(returns.name)
    claimed = written.resolve(returns.type, scope) if returns.type else None
    return result, Predicate(position, claimed, returns.asserts)


def takes_type_arguments(signature: Signature, count: int) -> bool:
    generic = signature.type_parameters
    return count <= len(generic) and all(each.has_default for each in generic[count:])


def specialised(signature: Signature, arguments: Sequence[Type]) -> Signature:
    if not signature.type_parameters:
        return signature
    mapper = generics.fill_defaults(signature.type_parameters, arguments)
    return generics.instantiate_signature(signature, mapper)


def with_type_arguments(type: Type, arguments: Sequence[Type]) -> Type:
    """`f<T>` with no call."""
    own = members.members_of(type)
    calls, constructs = (
        [specialised(s, arguments) for s in each if takes_type_arguments(s, len(arguments))]
        for each in (own.calls, own.constructs)
    )
    if not calls and not constructs:
        return type
    free = tuple(dict.fromkeys(p for each in (type, *arguments) for p in each.free))
    home = max((each.home for each in (type, *arguments)), key=lambda each: each.rank)
    return ObjectType(Members(own.properties, calls, constructs), home, free)
