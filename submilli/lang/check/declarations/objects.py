"""The members of object types, interfaces and classes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TypeAlias

from submilli.lang.check import messages
from submilli.lang.check.declarations import annotations as written
from submilli.lang.check.declarations import signatures
from submilli.lang.check.scopes import Scope
from submilli.lang.check.typesystem import construct, members, operators, relations, widening
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import (
    ERROR,
    STRING,
    Members,
    ObjectType,
    Property,
    Type,
    options_of,
)
from submilli.lang.check.typesystem.signature import Signature
from submilli.lang.check.typesystem.work import current
from submilli.lang.syntax import nodes as ast
from submilli.lang.syntax.doc_comments import parse_doc_comment

Declared: TypeAlias = tuple[ast.MemberDeclaration, Scope]

_NAMED = frozenset(("property", "method", "get", "set"))
_HIDDEN = frozenset(("private", "protected"))


def read_members(declared: Iterable[Declared], owner: ObjectType | None) -> Members:
    groups: dict[str, list[Declared]] = {}
    calls: list[Signature] = []
    constructs: list[Signature] = []
    indexes: list[Property] = []
    for member, scope in declared:
        if member.kind in _NAMED:
            if (name := name_of(member, scope)) is not None:
                groups.setdefault(name, []).append((member, scope))
        elif member.kind == "index":
            indexes += _indexes(member, scope)
        elif member.function is not None and member.kind in ("call", "construct"):
            signature = signatures.signature_of(member.function, scope)
            (calls if member.kind == "call" else constructs).append(signature)
    properties = {name: read_property(name, group, owner) for name, group in groups.items()}
    own = Members(properties, calls, constructs, indexes)
    for name, ((member, scope), *_) in groups.items() if indexes else ():
        scope.realm.later(partial(_check_under_index, own, name, member, scope))
    return own


def _check_under_index(own: Members, name: str, node: ast.Node, scope: Scope) -> None:
    prop, index = own.properties[name], members.index_for_name(own, name)
    if index and not name.startswith("#") and not relations.assignable(prop.type, index.type):
        scope.realm.report(messages.OUTSIDE_INDEX, node, name, prop.type, index.type)


def name_of(member: ast.MemberDeclaration, scope: Scope) -> str | None:
    key = member.key
    return key if isinstance(key, str) else operators.name_of_key(written.type_of_value(key, scope))


def _indexes(member: ast.MemberDeclaration, scope: Scope) -> list[Property]:
    heading = member.function
    assert heading is not None
    keys = signatures.annotated_type(heading.parameters[0], scope)
    if keys.flags & (F.LITERAL | F.VARIABLE | F.OBJECT | F.ABSENT):
        scope.realm.report(messages.BAD_INDEX_SIGNATURE, member)
    value = written.lazily(heading.return_type, scope) if heading.return_type else ERROR
    readonly = "readonly" in member.modifiers
    return [Property("", value, readonly=readonly, key_type=key) for key in options_of(keys)]


def access_of(name: str, modifiers: frozenset[str]) -> str:
    if name.startswith("#"):
        return "private"
    return next(iter(modifiers & _HIDDEN), "public")


def read_property(name: str, group: Sequence[Declared], owner: ObjectType | None) -> Property:
    first, scope = group[0]
    kinds = [member.kind for member, _ in group]
    if len(group) > 1 and sorted(kinds) != ["get", "set"]:
        bodies = [each for each, _ in group if each.function and each.function.body]
        again, where = group[-1]
        if where is scope and (set(kinds) != {"method"} or len(bodies) > 1):
            for each in bodies if len(bodies) > 1 else (again,):
                scope.realm.report(messages.DUPLICATE_MEMBER, each, name)

    def resolve() -> Type:
        type = _type_of(name, group, owner)
        return construct.optional(type) if first.optional else type

    is_class = owner is not None and (owner.nominal is None or owner.nominal.is_class)
    prop = Property(
        name,
        resolve,
        first.optional,
        "readonly" in first.modifiers or kinds == ["get"],
        first.kind == "method",
        access_of(name, first.modifiers) if is_class else "public",
        "abstract" in first.modifiers,
        owner,
    )
    if (offset := first.doc) is not None:
        source = scope.realm.source
        prop.doc = lambda: parse_doc_comment(source, offset).summary
    if "set" in kinds and "get" in kinds:
        setter, where = group[kinds.index("set")]
        if setter.function and (taken := setter.function.parameters[0].type):
            prop.written = written.lazily(taken, where)
    return prop


def _type_of(name: str, group: Sequence[Declared], owner: ObjectType | None) -> Type:
    first, scope = group[0]
    if first.kind == "property":
        return _field_type(name, first, scope)
    functions = [(each.function, where) for each, where in group if each.function]
    if first.kind == "method":
        return signatures.function_type(functions, f"{owner.name}.{name}" if owner else name)
    getter = next((pair for pair in functions if pair[0].kind == "get"), None)
    setter = next((pair for pair in functions if pair[0].kind == "set"), None)
    if getter is not None:
        return signatures.signature_of(*getter).returns
    assert setter is not None
    return signatures.signature_of(*setter).parameters[0]


def _field_type(name: str, member: ast.MemberDeclaration, scope: Scope) -> Type:
    if member.type is not None:
        return written.resolve(member.type, scope)
    checker = scope.realm.checker
    if member.value is None or checker is None:
        if not scope.classes:
            scope.realm.report(messages.UNTYPED_MEMBER, member, name)
        return ERROR
    type = widening.widen(checker.out_of_order(member.value, scope))
    return type if "readonly" in member.modifiers else widening.widen_literal(type)


def resolved_base(base: Type, node: ast.Node, scope: Scope) -> Type:
    """What a declaration extends, unless that leads back to it."""
    if isinstance(base, ObjectType) and base.origin in current().resolving:
        scope.realm.report(messages.CIRCULAR_BASE, node, base)
        return ERROR
    return base


def inherit(own: Members, bases: Sequence[Type], lazy: bool = False) -> Members:
    """`own`, and what it does not override of `bases`. If `lazy`, no member is read yet."""
    if not bases:
        return own
    inherited = [members.members_of(members.constraint_of(base)) for base in bases]
    layers = [own.properties, *(each.properties for each in inherited)]
    properties = members.layered(*layers)
    if not lazy:
        properties = {
            name: prop for each in (*layers[1:], layers[0]) for name, prop in each.items()
        }
        current().spend(len(properties) // 8)
        current().store(len(properties))
    calls, constructs, indexes = list(own.calls), list(own.constructs), list(own.indexes)
    for each in inherited:
        calls += each.calls
        constructs += each.constructs
        covered = [index.key_type for index in indexes]
        indexes += [index for index in each.indexes if index.key_type not in covered]
    if any(base.flags & F.ANY for base in bases):
        indexes.append(Property("", ERROR, key_type=STRING))
    return Members(properties, calls, constructs, indexes, bases)


def check_later(type: ObjectType, scope: Scope) -> None:
    """Have every member resolved by the end of the check, so that its errors are found."""

    def resolve_all() -> None:
        for prop in type.members.properties.values():
            if prop.owner in (None, type) and prop.type.flags & F.OBJECT and prop.method:
                members.members_of(construct.without(prop.type, F.UNDEFINED))

    scope.realm.later(resolve_all)
