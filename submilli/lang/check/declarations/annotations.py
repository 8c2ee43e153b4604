"""Types as they are written, turned into types."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from submilli.lang.check import advice, messages
from submilli.lang.check.declarations import computed, objects, signatures
from submilli.lang.check.scopes import Scope, TypeSymbol
from submilli.lang.check.typesystem import (
    construct,
    generics,
    members,
    model,
    operators,
    relations,
    templates,
    widening,
)
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.generics import CircularAlias
from submilli.lang.check.typesystem.model import (
    ERROR,
    ArrayType,
    Free,
    Literal,
    Members,
    ObjectType,
    Slot,
    TupleType,
    Type,
    TypeParameter,
    merge_free,
)
from submilli.lang.check.typesystem.work import current, deeper
from submilli.lang.syntax import nodes as ast

_KEYWORDS: dict[str, Type] = {
    "any": model.ANY,
    "unknown": model.UNKNOWN,
    "never": model.NEVER,
    "void": model.VOID,
    "undefined": model.UNDEFINED,
    "null": model.NULL,
    "string": model.STRING,
    "number": model.NUMBER,
    "bigint": model.BIGINT,
    "boolean": model.BOOLEAN,
    "symbol": model.SYMBOL,
    "object": model.NON_PRIMITIVE,
}
_LONGER_IN_TYPESCRIPT = frozenset(
    ("Iterable", "IterableIterator", "Iterator", "IteratorObject", "Uint8Array")
)
"""Their further type arguments are about generators and buffers, which do not exist here."""


def resolve(node: ast.TypeNode, scope: Scope) -> Type:
    if type(node) is ast.TypeReference and (keyword := _KEYWORDS.get(node.name)) is not None:
        return keyword
    return deeper(_RESOLVERS[type(node)], node, scope)


def lazily(node: ast.TypeNode, scope: Scope) -> Callable[[], Type]:
    """Resolve `node` on first use, or else at the end of the check."""
    resolved: list[Type] = []

    def once() -> Type:
        if not resolved:
            resolved.append(resolve(node, scope))
        return resolved[0]

    scope.realm.later(once)
    return once


def declare_type_parameters(
    nodes: Sequence[ast.TypeParameter], scope: Scope, existing: Free = ()
) -> Free:
    """Add them to `scope`. A second declaration of an interface names the `existing` ones."""
    home = scope.realm.home
    parameters = existing or tuple(TypeParameter(each.name, home, each.const) for each in nodes)
    for node, parameter in zip(nodes, parameters, strict=False):
        name_type_parameter(node.name, parameter, scope)
        if not existing:
            parameter.bound(
                lazily(node.constraint, scope) if node.constraint else None,
                lazily(node.default, scope) if node.default else None,
            )
            if node.constraint and node.default:
                scope.realm.later(partial(_check_default, parameter, node.default, scope))
    return parameters


def _check_default(parameter: TypeParameter, node: ast.TypeNode, scope: Scope) -> None:
    check_constraints({parameter: parameter.default or ERROR}, [node], scope)


def name_type_parameter(name: str, parameter: TypeParameter, scope: Scope) -> None:
    scope.types[name] = TypeSymbol(name, parameter, outer=parameter.free)
    scope.free += parameter.free


def mentioned(nodes: Sequence[ast.Node], scope: Scope) -> Free:
    """The type parameters in scope that a type written as `nodes` may depend on."""
    if not scope.free:
        return ()
    found: Free = ()
    pending = list(nodes)
    for node in pending:
        if type(node) is ast.TypeReference:
            if node.name not in _KEYWORDS and (symbol := scope.type(node.name)) and symbol.outer:
                found = merge_free(found, symbol.outer)
            pending += node.arguments
        elif type(node) is ast.InferType and (symbol := scope.type(node.name)):
            found = merge_free(found, symbol.outer)
        elif type(node) is ast.TypeQuery or (type(node) is ast.Function and node.body):
            return scope.free
        else:
            pending += ast.children(node)
    current().spend(len(pending) // 4)
    return tuple(each for each in scope.free if each in found)


def _reference(node: ast.TypeReference, scope: Scope) -> Type:
    symbol = _find(node.name, scope)
    if symbol is None or symbol.known is None:
        return _undeclared(node, scope)
    parameters = symbol.parameters
    given = len(node.arguments)
    if given > len(parameters) and node.name in _LONGER_IN_TYPESCRIPT:
        given = len(parameters)
    if not parameters and not given:
        return symbol.type
    declared = symbol.known
    if given > len(parameters) or not all(each.has_default for each in parameters[given:]):
        if declared is not ERROR:
            names = ", ".join(each.name for each in parameters)
            written = f"{node.name}<{names}>" if names else node.name
            scope.realm.report(messages.TYPE_ARGUMENT_COUNT, node, written, given)
        return ERROR
    if not (isinstance(declared, ObjectType) and declared.nominal):
        return _instantiate(symbol, node, scope)
    if members.is_built_in(declared, "Array"):
        return _array_of(node.arguments[0], scope)
    return _or_postponed(generics.PostponedObject, lambda: _instantiate(symbol, node, scope), scope)


def _find(name: str, scope: Scope) -> TypeSymbol | None:
    first, *rest = name.split(".")
    symbol = scope.type(first)
    for part in rest:
        if symbol is None or symbol.known is ERROR:
            break
        symbol = symbol.namespace.get(part) if symbol.namespace is not None else None
    return symbol


def _instantiate(symbol: TypeSymbol, node: ast.TypeReference, scope: Scope) -> Type:
    arguments = [resolve(each, scope) for each in node.arguments[: len(symbol.parameters)]]
    mapper = generics.fill_defaults(symbol.parameters, arguments)
    scope.realm.later(lambda: check_constraints(mapper, node.arguments, scope))
    return generics.instantiate(symbol.type, mapper)


def check_constraints(mapper: model.Mapper, nodes: Sequence[ast.TypeNode], scope: Scope) -> None:
    for (parameter, argument), node in zip(mapper.items(), nodes, strict=False):
        if parameter.constraint is not None and can_be_judged(argument, scope):
            bound = generics.instantiate(parameter.constraint, mapper)
            if (argument.free or not bound.free) and not relations.assignable(argument, bound):
                scope.realm.report(messages.CONSTRAINT, node, argument, bound)


def can_be_judged(type: Type, scope: Scope) -> bool:
    """A conditional type's test tells its first branch more than a parameter's constraint does."""
    return not type.free or (isinstance(type, TypeParameter) and not scope.is_conditional)


def _undeclared(node: ast.TypeReference, scope: Scope) -> Type:
    """The types that no declaration can express, or else an error."""
    if len(node.arguments) == 1:
        if node.name == "ReadonlyArray":
            return _array_of(node.arguments[0], scope, readonly=True)
        if node.name in operators.CASE_CHANGES or node.name == "NoInfer":
            return operators.apply(node.name, [resolve(node.arguments[0], scope)])
    advice.unknown_type(node, scope)
    is_promise = node.name == "Promise" and node.arguments
    return resolve(node.arguments[0], scope) if is_promise else ERROR


def _or_postponed(kind: Callable[..., Type], build: Callable[[], Type], scope: Scope) -> Type:
    try:
        return build()
    except CircularAlias:
        scope.realm.later(build)
        return kind(build, scope.realm.home, scope.free)


def _array_of(element: ast.TypeNode, scope: Scope, readonly: bool = False) -> Type:
    return _or_postponed(
        generics.PostponedArray, lambda: ArrayType(resolve(element, scope), readonly), scope
    )


def _tuple(node: ast.TupleType, scope: Scope, readonly: bool = False) -> Type:
    def build() -> Type:
        elements, slots = [], []
        for each in node.elements:
            element = resolve(each.type, scope)
            elements.append(construct.optional(element) if each.optional else element)
            slots.append(
                Slot.SPREAD if each.rest else Slot.OPTIONAL if each.optional else Slot.REQUIRED
            )
        return construct.written_tuple(elements, slots, readonly)

    return _or_postponed(generics.PostponedTuple, build, scope)


def _operator(node: ast.TypeOperator, scope: Scope) -> Type:
    operand = node.operand
    if node.operator == "keyof":
        return operators.keyof(resolve(operand, scope))
    if isinstance(operand, ast.TupleType):
        return _tuple(operand, scope, readonly=True)
    assert isinstance(operand, ast.ArrayType)
    return _array_of(operand.element, scope, readonly=True)


def _indexed(node: ast.IndexedType, scope: Scope) -> Type:
    owner, key = resolve(node.object, scope), resolve(node.index, scope)
    found = operators.indexed(owner, key)

    def check_key() -> None:
        if found is None or not relations.assignable(key, operators.keyof(owner)):
            scope.realm.report(messages.BAD_TYPE_INDEX, node.index, owner, key)

    if found is None:
        check_key()
    elif isinstance(owner, TypeParameter) and can_be_judged(owner, scope):
        scope.realm.later(check_key)
    return found or ERROR


def _object(node: ast.ObjectType, scope: Scope) -> Type:
    if not node.members:
        return model.EMPTY_OBJECT
    made = ObjectType(
        lambda: objects.read_members([(each, scope) for each in node.members], None),
        scope.realm.home,
        mentioned(node.members, scope),
    )
    objects.check_later(made, scope)
    return made


def _function(node: ast.FunctionType, scope: Scope) -> Type:
    def load() -> Members:
        signature = signatures.signature_of(node.function, scope)
        signature.abstract = node.abstract
        return Members({}, (), (signature,)) if node.construct else Members({}, (signature,))

    made = ObjectType(load, scope.realm.home, mentioned([node.function], scope))
    objects.check_later(made, scope)
    return made


def _query(node: ast.TypeQuery, scope: Scope) -> Type:
    checker = scope.realm.checker
    narrowed = checker and checker.narrowed_here(node.value, scope)
    return widening.regular(narrowed) if narrowed else type_of_value(node.value, scope)


def type_of_value(node: ast.Expr, scope: Scope) -> Type:
    """The declared type of `a.b.c`, as `typeof` and `extends` need it."""
    if isinstance(node, (ast.Name, ast.This)):
        name = node.name if isinstance(node, ast.Name) else "this"
        symbol = scope.value(name)
        if symbol is None:
            advice.explain_name(scope.realm.report(messages.UNKNOWN_NAME, node, name), name, scope)
        return ERROR if symbol is None else widening.regular(symbol.type)
    if isinstance(node, ast.Member):
        owner = construct.without(deeper(type_of_value, node.object, scope), F.ABSENT)
        found = members.property_type(owner, node.name)
        if found is None:
            scope.realm.report(messages.UNKNOWN_PROPERTY, node, node.name, owner)
        return found or ERROR
    if isinstance(node, ast.Instantiation):
        arguments = [resolve(each, scope) for each in node.type_arguments]
        return signatures.with_type_arguments(type_of_value(node.value, scope), arguments)
    checker = scope.realm.checker
    return checker.out_of_order(node, scope) if checker else ERROR


def is_array_like(type: Type) -> bool:
    known = members.constraint_of(type)
    return all(
        each.flags & F.ANY or isinstance(each, (ArrayType, TupleType)) or members.as_array(each)
        for each in model.options_of(known)
    )


def _all(nodes: Sequence[ast.TypeNode], scope: Scope) -> list[Type]:
    return [resolve(each, scope) for each in nodes]


_RESOLVERS: dict[type, Callable[[Any, Scope], Type]] = {
    ast.TypeReference: _reference,
    ast.LiteralType: lambda node, scope: Literal(node.value, scope.realm.home),
    ast.TemplateType: lambda node, scope: templates.template(
        node.strings, _all(node.types, scope), scope.realm.home
    ),
    ast.ArrayType: lambda node, scope: _array_of(node.element, scope),
    ast.TupleType: _tuple,
    ast.ObjectType: _object,
    ast.FunctionType: _function,
    ast.UnionType: lambda node, scope: construct.union(_all(node.types, scope)),
    ast.IntersectionType: lambda node, scope: construct.intersection(_all(node.types, scope)),
    ast.TypeOperator: _operator,
    ast.TypeQuery: _query,
    ast.IndexedType: _indexed,
    ast.MappedType: lambda node, scope: computed.mapped_type(node, scope),
    ast.ConditionalType: lambda node, scope: computed.conditional_type(node, scope),
    ast.InferType: lambda node, scope: computed.inferred_type(node, scope),
    ast.TypePredicate: lambda node, scope: model.VOID if node.asserts else model.BOOLEAN,
}
