"""Interfaces, type aliases and enums."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from submilli.lang.check import messages
from submilli.lang.check.declarations import annotations as written
from submilli.lang.check.declarations import objects
from submilli.lang.check.scopes import Scope, Symbol, TypeSymbol
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem import members, relations, widening
from submilli.lang.check.typesystem.home import serial
from submilli.lang.check.typesystem.model import (
    EMPTY_OBJECT,
    ERROR,
    NUMBER,
    STRING,
    EnumLiteral,
    Free,
    Intersection,
    Members,
    Nominal,
    ObjectType,
    Property,
    Type,
    TypeParameter,
    Union,
)
from submilli.lang.check.typesystem.work import deeper
from submilli.lang.syntax import nodes as ast

_STRUCTURES = (ast.ObjectType, ast.FunctionType, ast.MappedType)


def nominal_type(
    name: str, load: Callable[[], Members], scope: Scope, parameters: Free, is_class: bool = False
) -> ObjectType:
    """The type that an interface or class declares. `scope` already holds its `parameters`."""
    realm = scope.realm
    this = TypeParameter("this", realm.home)
    made = ObjectType(load, realm.home, scope.free, name)
    made.arity = len(parameters)
    made.nominal = Nominal(this, is_class, realm.built_in)
    this.bound(made)
    return made


def interface(
    parts: Sequence[tuple[ast.InterfaceDeclaration, Scope]],
    read_own: Callable[[Sequence[Scope], ObjectType], Members] | None = None,
) -> TypeSymbol:
    """`parts` may grow until the members are first needed: declarations of one name merge."""
    first, outer = parts[0]

    def load() -> Members:
        scopes = [scope]
        for node, where in parts[1:]:
            scopes.append(Scope(where))
            written.declare_type_parameters(node.type_parameters, scopes[-1], parameters)
        pairs = [(node, inner) for (node, _), inner in zip(parts, scopes, strict=True)]
        bases = [
            (objects.resolved_base(written.resolve(each, s), each, s), each)
            for node, s in pairs
            for each in node.extends
        ]
        assert made.nominal is not None
        for inner in scopes:
            written.name_type_parameter("this", made.nominal.this, inner)
        if read_own is not None:
            own = read_own(scopes, made)
        else:
            own = objects.read_members([(m, s) for node, s in pairs for m in node.members], made)
        for base, reference in bases:
            outer.realm.later(partial(_check_base, made, own, base, reference, outer))
        return objects.inherit(own, [base for base, _ in bases], lazy=read_own is not None)

    scope = Scope(outer)
    parameters = written.declare_type_parameters(first.type_parameters, scope)
    made = nominal_type(first.name.name, load, scope, parameters)
    objects.check_later(made, outer)
    return TypeSymbol(first.name.name, made, parameters, outer.free)


def _check_base(type: ObjectType, own: Members, base: Type, node: ast.Node, scope: Scope) -> None:
    if base.flags & (F.UNION | F.PRIMITIVE):
        scope.realm.report(messages.BAD_BASE_TYPE, node, base)
        return
    inherited = members.members_of(base).properties
    for name, prop in own.properties.items():
        if (old := inherited.get(name)) is not None:
            have, want = members.read(prop, type), members.read(old, type)
            if not relations.assignable(have, want):
                scope.realm.report(messages.BAD_OVERRIDE, node, name, have, want, base)


def alias(node: ast.TypeAliasDeclaration, outer: Scope) -> TypeSymbol:
    name = node.name.name
    scope = Scope(outer) if node.type_parameters else outer
    parameters = written.declare_type_parameters(node.type_parameters, scope)

    def resolve() -> Type:
        type = written.resolve(node.type, scope)
        if isinstance(node.type, _STRUCTURES) and type is not EMPTY_OBJECT:
            assert isinstance(type, ObjectType)
            type.name, type.arity = name, len(parameters)
            type.free = type.arguments = scope.free
        elif not parameters and isinstance(type, Union) and type.alias is None:
            return Union(type.options, name)
        elif not parameters and isinstance(type, Intersection) and type.alias is None:
            return Intersection(type.parts, name)
        return type

    symbol = TypeSymbol(name, resolve, parameters, outer.free)
    symbol.on_cycle = lambda: outer.realm.report(messages.CIRCULAR_ALIAS, node.name, name)
    outer.realm.later(lambda: symbol.type)
    return symbol


def enum(node: ast.EnumDeclaration, scope: Scope) -> tuple[Symbol, TypeSymbol]:
    name, home = node.name.name, scope.realm.home
    values: dict[str, str | float | None] = {}
    following: float | None = 0.0
    properties: dict[str, Property] = {}
    namespace: dict[str, TypeSymbol] = {}
    literals: list[EnumLiteral] = []
    for member in node.members:
        value = following if member.value is None else _constant(member.value, name, values)
        if member.name in values:
            scope.realm.report(messages.DUPLICATE_MEMBER, member, member.name)
        elif member.value is None and value is None:
            scope.realm.report(messages.ENUM_NEEDS_VALUE, member, member.name)
        values[member.name] = value
        following = value + 1 if isinstance(value, float) else None
        held: Type = NUMBER
        if value is not None:
            label, key = f"{name}.{member.name}", serial()
            held = fresh = EnumLiteral(label, value, home, key, F.FRESH)
            fresh.plain = EnumLiteral(label, value, home, key)
            literals.append(fresh)
        elif member.value is not None and scope.realm.checker is not None:
            held = ERROR
        properties[member.name] = Property(member.name, held, readonly=True)
        namespace[member.name] = TypeSymbol(member.name, widening.regular(held))
    whole = _enum_type(name, literals, computed=None in values.values())
    indexes = []
    if whole.flags & F.NUMBER:  # The reverse mapping, which `keyof` does not show.
        indexes.append(Property("", STRING, readonly=True, access="private", key_type=NUMBER))
    holder = ObjectType(Members(properties, indexes=indexes), home, name=f"typeof {name}")
    symbol = TypeSymbol(name, whole)
    symbol.namespace = namespace
    return Symbol(name, "enum", holder), symbol


def _enum_type(name: str, literals: Sequence[EnumLiteral], computed: bool) -> Type:
    options: list[Type] = [each.plain for each in literals]
    if computed or not options:
        options = [*(each for each in options if each.flags & F.STRING), NUMBER]
    whole = Union(options, name) if len(options) > 1 else options[0]
    for each in literals:
        each.enum = each.plain.enum = whole
    return whole


def _on_bits(combine: Callable[[int, int], int]) -> Callable[[float, float], float]:
    return lambda a, b: float((combine(int(a), int(b)) + 2**31) % 2**32 - 2**31)


_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": math.fmod,
    "**": math.pow,
    "|": _on_bits(operator.or_),
    "&": _on_bits(operator.and_),
    "^": _on_bits(operator.xor),
    "<<": _on_bits(lambda a, b: a << (b & 31)),
    ">>": _on_bits(lambda a, b: a >> (b & 31)),
}


def _constant(
    node: ast.Expr, enum: str, known: Mapping[str, str | float | None]
) -> str | float | None:
    """The value of a member's initialiser, or `None` if only running it can tell."""
    if isinstance(node, ast.Literal):
        return node.value if isinstance(node.value, (str, float)) else None
    if isinstance(node, ast.Name):
        return known.get(node.name)
    if isinstance(node, ast.Member) and getattr(node.object, "name", None) == enum:
        return known.get(node.name)
    left: str | float | None
    if isinstance(node, ast.Unary) and node.operator in ("-", "+"):
        left, right = 0.0, deeper(_constant, node.operand, enum, known)
    elif isinstance(node, ast.Binary) and node.operator in _ARITHMETIC:
        left, right = (deeper(_constant, each, enum, known) for each in (node.left, node.right))
    else:
        return None
    if isinstance(left, float) and isinstance(right, float):
        with suppress(ArithmeticError, ValueError):
            return _ARITHMETIC[node.operator](left, right)
    return None
