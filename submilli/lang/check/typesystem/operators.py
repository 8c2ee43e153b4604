"""`keyof T`, `T[K]`, and the intrinsic aliases such as `Uppercase<T>`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce

from submilli.lang.check.typesystem import construct, mapped, members
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import (
    ANY,
    NEVER,
    NUMBER,
    STRING,
    SYMBOL,
    UNKNOWN,
    ArrayType,
    Intersection,
    Literal,
    Property,
    TupleType,
    Type,
    TypeParameter,
    Union,
    options_of,
)
from submilli.lang.numerals import number_text

ANY_KEY = Union((STRING, NUMBER, SYMBOL))

CASE_CHANGES: dict[str, Callable[[str], str]] = {
    "Uppercase": str.upper,
    "Lowercase": str.lower,
    "Capitalize": lambda text: text[:1].upper() + text[1:],
    "Uncapitalize": lambda text: text[:1].lower() + text[1:],
}


class Operation(Type):
    """`keyof T`, `T[K]` (operator `[]`), `Uppercase<T>` or `NoInfer<T>`, waiting for `T`."""

    __slots__ = ("operands", "operator")

    def __init__(self, operator: str, *operands: Type) -> None:
        self.operator = operator
        self.operands = operands
        self._compose(F.VARIABLE, operands, F.PENDING)
        self.key = self.home.intern((operator, *[operand.key for operand in operands]))


def apply(operator: str, operands: Sequence[Type]) -> Type:
    first = operands[0]
    if operator == "[]":
        return indexed(first, operands[1]) or UNKNOWN
    if operator == "keyof":
        return keyof(first)
    if operator == "NoInfer":
        return Operation(operator, first) if first.free else first

    def change(option: Type) -> Type:
        if isinstance(option, Literal) and isinstance(option.value, str):
            return Literal(CASE_CHANGES[operator](option.value), option.home)
        return Operation(operator, option) if option.flags & F.VARIABLE else option

    return construct.map_options(first, change)


def constraint(type: Operation) -> Type:
    first = type.operands[0]
    if (simple := simplified(type)) is not None:
        return simple
    if type.operator == "[]":
        key = type.operands[1]
        if isinstance(key, TypeParameter):
            found = indexed(first, members.next_constraint(key))
            if found is not None and not found.flags & F.UNKNOWN:
                return found
        owner = members.constraint_of(first)
        if owner.key != first.key:
            return indexed(owner, key) or UNKNOWN
        return _indexed_known(owner, members.constraint_of(key)) or UNKNOWN
    if type.operator == "keyof":
        return first.new_keys if isinstance(first, mapped.MappedType) else ANY_KEY
    return first if type.operator == "NoInfer" else STRING


def keyof(type: Type) -> Type:
    if (
        isinstance(type, mapped.MappedType)
        and type.rule.rename is None
        and (type.flags & F.OPEN or type.rule.source is None)
    ):
        return type.keys
    if isinstance(type, Union):
        return reduce(_common_keys, map(keyof, type.options))
    if isinstance(type, Intersection):
        return construct.union(map(keyof, type.parts))
    if type.flags & F.GENERIC:
        return Operation("keyof", type)
    if type.flags & (F.ANY | F.NEVER):
        return ANY_KEY
    own = members.members_of(type)
    keys = [
        key_of_property(prop, type) for prop in own.properties.values() if prop.access == "public"
    ]
    for index in own.indexes:
        if index.access == "public":
            keys += (STRING, NUMBER) if index.key_type is STRING else (index.key_type or NEVER,)
    return construct.union(keys)


def _common_keys(first: Type, second: Type) -> Type:
    """Their intersection. Those that both name are set aside, or the pairs would multiply."""
    shared = {each.key for each in options_of(first)} & {each.key for each in options_of(second)}
    others = (construct.keep(keys, lambda each: each.key not in shared) for keys in (first, second))
    both = construct.keep(first, lambda each: each.key in shared)
    return construct.union((both, construct.intersection(others)))


def key_of_property(prop: Property, owner: Type) -> Type:
    if prop.key_type is not None:
        return prop.key_type
    numeric = members.is_numeric_name(prop.name) and not isinstance(owner, TupleType)
    return Literal(float(prop.name) if numeric else prop.name, owner.home)


def name_of_key(key: Type) -> str | None:
    """The property that a literal type names."""
    if not isinstance(key, Literal):
        return None
    if isinstance(key.value, float):
        return number_text(key.value)
    return key.value if isinstance(key.value, str) else None


def indexed(owner: Type, key: Type) -> Type | None:
    """`owner[key]`, or `None` if some key is not among the owner's."""
    if owner.flags & (F.ANY | F.NEVER):
        return owner
    if isinstance(owner, mapped.MappedType) and owner.rule.rename is None:
        if key.flags & F.VARIABLE and _differs_by_key(owner):
            return Operation("[]", owner, key)
        if owner.flags & F.OPEN or key.flags & F.VARIABLE:
            return construct.map_options(key, owner.value_at)
    if key.flags & F.VARIABLE:
        own = members.members_of(owner) if not owner.flags & F.GENERIC else None
        if own and not own.properties and len(own.indexes) == 1:
            return own.indexes[0].type
        return Operation("[]", owner, key)
    if owner.flags & F.GENERIC and not (isinstance(owner, TupleType) and _is_fixed(owner, key)):
        return construct.map_options(key, lambda option: Operation("[]", owner, option))
    return _indexed_known(owner, key)


def _differs_by_key(owner: mapped.MappedType) -> bool:
    """`{ [K in keyof T]: F<K> }[keyof T]` is the union of each `F<K>`, not `F<keyof T>`."""
    value = owner.rule.value()
    return owner.rule.parameter in value.free and not isinstance(value, Operation)


def simplified(type: Operation) -> Type | None:
    """What a mapping holds under a key that is not known yet."""
    owner = type.operands[0]
    if type.operator == "[]" and isinstance(owner, mapped.MappedType) and not owner.rule.rename:
        return owner.value_at(type.operands[1])
    return None


def _is_fixed(owner: TupleType, key: Type) -> bool:
    name = name_of_key(key)
    return key is NUMBER or (name is not None and name.isdigit() and int(name) < owner.fixed)


def _indexed_known(owner: Type, key: Type) -> Type | None:
    found = []
    for option in options_of(key):
        if (name := name_of_key(option)) is not None:
            found.append(members.property_type(owner, name))
        else:
            found += [_through_index(each, option) for each in options_of(owner)]
    known = [each for each in found if each is not None]
    return construct.union(known) if len(known) == len(found) else None


def _through_index(owner: Type, key: Type) -> Type | None:
    if key.flags & (F.NUMBER | F.ANY) and isinstance(owner, (ArrayType, TupleType)):
        return members.element_of(owner)
    index = members.index_for(members.members_of(owner), key)
    if index is None:
        return ANY if key.flags & F.ANY else None
    return index.type


def written_at(owner: Type, key: Type) -> Type | None:
    """What may be stored under `key`, whichever of its options the key turns out to be."""
    found = [indexed(owner, option) for option in options_of(key)]
    known = [each for each in found if each is not None]
    return construct.intersection(known) if len(known) == len(found) else None
