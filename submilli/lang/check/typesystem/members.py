"""What can be read from, called on or iterated out of a value of some type."""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from submilli.lang.check.typesystem import (
    conditional,
    construct,
    generics,
    mapped,
    operators,
    relations,
    signature,
    templates,
)
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.lazy import LazyTable
from submilli.lang.check.typesystem.model import (
    EMPTY_OBJECT,
    NEVER,
    NO_MEMBERS,
    NUMBER,
    STRING,
    UNKNOWN,
    ArrayType,
    Intersection,
    Literal,
    Members,
    ObjectType,
    Property,
    Slot,
    TupleType,
    Type,
    TypeParameter,
    Union,
    options_of,
)
from submilli.lang.check.typesystem.work import current, deeper, unless_circular

if TYPE_CHECKING:
    from submilli.lang.check.typesystem.signature import Signature

MUTATORS = frozenset(
    ("copyWithin", "fill", "pop", "push", "reverse", "shift", "sort", "splice", "unshift")
)
_WRAPPERS = {F.STRING: "String", F.NUMBER: "Number", F.BIGINT: "BigInt", F.BOOLEAN: "Boolean"}


def constraint_of(type: Type) -> Type:
    """The most that is known of a type that waits for type parameters."""
    if not type.flags & F.VARIABLE:
        return mapped.over_arrays(type) if type.flags & F.OPEN else type
    if isinstance(type, TypeParameter) and isinstance(bound := type.constraint, ObjectType):
        return bound
    if isinstance(type, conditional.ConditionalType):
        return conditional.whole_constraint(type)
    if isinstance(type, Union):
        return construct.map_options(type, constraint_of)
    if isinstance(type, Intersection):
        return construct.intersection(map(constraint_of, type.parts))
    found = unless_circular((type.key, "constraint"), lambda: constraint_of(next_constraint(type)))
    return found or UNKNOWN


def next_constraint(type: Type) -> Type:
    """One step towards `constraint_of`: `U` for `T extends U`."""
    if isinstance(type, TypeParameter):
        return type.constraint or UNKNOWN
    if isinstance(type, operators.Operation):
        return operators.constraint(type)
    if isinstance(type, conditional.ConditionalType):
        return conditional.constraint(type)
    if isinstance(type, templates.TemplateType):
        holes = [constraint_of(hole) for hole in type.holes]
        if any(hole.flags & (F.TOP | F.OBJECT) for hole in holes):
            return STRING
        return templates.template(type.texts, holes, type.home)
    return UNKNOWN


def apparent(type: Type) -> ObjectType:
    """The object type whose members a value has. For a union, ask about each option."""
    if isinstance(type, ObjectType):
        return type
    if isinstance(type, ArrayType):
        return _array_object(type.element, type.readonly)
    if isinstance(type, TupleType):
        return _tuple_object(type)
    if isinstance(type, Intersection):
        if type.merged is None:
            type.merged = ObjectType(lambda: _merge(type.parts), type.home)
        return type.merged
    if wrapper := _WRAPPERS.get(type.flags & F.PRIMITIVE):
        return current().globals.interface(wrapper)
    if type.flags & F.VARIABLE:
        return apparent(constraint_of(type))
    return EMPTY_OBJECT


def _array_object(element: Type, readonly: bool) -> ObjectType:
    origin = current().globals.interface("Array")
    if readonly:
        key = ("readonly", origin.key)
        origin = origin.home.cache.get(key) or origin.home.remember(key, _readonly_array(origin))
    return generics.instance(origin, (element,))


def _readonly_array(array: ObjectType) -> ObjectType:
    def frozen(prop: Property) -> Property:
        copy = prop.with_type(lambda: prop.type)
        copy.readonly = True
        return copy

    whole = array.members
    names = dict.fromkeys(name for name in whole.properties if name not in MUTATORS)
    kept = LazyTable(names, lambda name: frozen(whole.properties[name]))
    indexes = [frozen(index) for index in whole.indexes]
    return ObjectType(Members(kept, indexes=indexes), array.home, array.free, "ReadonlyArray")


def _tuple_object(type: TupleType) -> ObjectType:
    array = current().globals.interface("Array")
    key = ("members", type.key, array.key)
    home = max(type.home, array.home, key=lambda each: each.rank)
    known: ObjectType | None = home.cache.get(key)
    if known is None:
        array = _array_object(element_of(type), type.readonly)
        own = {
            str(i): Property(str(i), element, type.slots[i] is Slot.OPTIONAL, type.readonly)
            for i, element in enumerate(type.elements[: type.fixed])
        }
        if not type.has_rest:
            lengths = (Literal(float(n), home) for n in range(type.required, type.fixed + 1))
            own["length"] = Property("length", construct.union(lengths), readonly=type.readonly)
        whole = Members(layered(own, array.members.properties), indexes=array.members.indexes)
        known = home.remember(key, ObjectType(whole, home))
    return known


def layered(*layers: Mapping[str, Property]) -> Mapping[str, Property]:
    """The first layer that has a name wins. No property is made until it is asked for."""
    return ChainMap(*layers)  # type: ignore[arg-type]


def element_of(type: ArrayType | TupleType) -> Type:
    if isinstance(type, ArrayType):
        return type.element
    current().spend(len(type.elements) // 16)
    return construct.union(
        (operators.indexed(element, NUMBER) or UNKNOWN) if slot is Slot.SPREAD else element
        for element, slot in zip(type.elements, type.slots, strict=True)
    )


def _merge(parts: Sequence[Type]) -> Members:
    properties: dict[str, Property] = {}
    indexes: dict[object, Property] = {}
    calls: list[Signature] = []
    constructs: list[Signature] = []
    for part in parts:
        own = apparent(part).members
        for name, prop in own.properties.items():
            properties[name] = _both(properties.get(name), prop)
        for index in own.indexes:
            key = index.key_type and index.key_type.key
            indexes[key] = _both(indexes.get(key), index)
        calls += own.calls
        constructs += own.constructs
    return Members(properties, calls, constructs, list(indexes.values()), parts)


def _both(first: Property | None, second: Property) -> Property:
    if first is None or first is second:
        return second
    both = first.with_type(lambda: construct.intersection((first.type, second.type)))
    both.optional = first.optional and second.optional
    both.readonly = first.readonly and second.readonly
    return both


def members_of(type: Type) -> Members:
    return NO_MEMBERS if type.flags & F.UNION else apparent(type).members


def find_property(type: Type, name: str) -> Property | None:
    """A named property of a type that is no union, those that every object has included."""
    own = apparent(type).members
    found = own.properties.get(name)
    if found is None and not type.flags & (F.ABSENT | F.UNKNOWN):
        globals = current().globals
        if own.calls or own.constructs:
            found = signature.invoker(type, own.calls, name)
            found = found or globals.interface("Function").members.properties.get(name)
        if found is None and not (name == "constructor" and index_for_name(own, name)):
            found = globals.interface("Object").members.properties.get(name)
    return found


def read(prop: Property, receiver: Type) -> Type:
    """A property's type, with the receiver's type for `this`."""
    type = prop.type
    if not (type.free and (owner := prop.owner) and owner.nominal):
        return type
    this = owner.nominal.this
    # In a `Box<this>`, a `this` that the declaration does not have came in as the argument.
    if (
        this in receiver.free
        and this not in owner.members.properties.get(prop.name, prop).type.free
    ):
        return type
    return generics.instantiate(type, {this: receiver})


def is_numeric_name(name: str) -> bool:
    return name[-1:].isdigit() and re.fullmatch(r"-?\d+(\.\d+)?", name) is not None


def index_for_name(members: Members, name: str) -> Property | None:
    if not members.indexes:
        return None
    if is_numeric_name(name):
        return index_for(members, NUMBER)
    return index_for(members, Literal(name, STRING.home))


def index_for(members: Members, key: Type) -> Property | None:
    """The index signature that covers keys of a type. One for strings covers numbers too."""
    for_strings = None
    for index in members.indexes:
        if index.key_type is STRING:
            for_strings = index
        elif index.key_type is not None and relations.assignable(key, index.key_type):
            return index
    return for_strings if key.flags & F.KEY else None


def property_type(type: Type, name: str, this: Type | None = None) -> Type | None:
    """The type of `value.name`, if every option of `type` has it."""
    if type.flags & F.ANY:
        return type
    if type.flags & (F.UNION | F.VARIABLE):
        found = []
        this = None if type.flags & F.UNION else type
        for option in options_of(constraint_of(type)):
            if (each := property_type(option, name, this)) is None:
                return None
            found.append(each)
        return construct.union(found)
    if isinstance(type, TupleType) and name.isdigit():
        return tuple_element(type, int(name))
    if prop := find_property(type, name):
        return read(prop, this or type)
    index = index_for_name(apparent(type).members, name)
    return index.type if index else None


def tuple_element(type: TupleType, position: int) -> Type | None:
    if position < type.fixed:
        return type.elements[position]
    return iterated(construct.tuple_slice(type, type.fixed)) if type.has_rest else None


def iterated(type: Type) -> Type | None:
    """What `for...of` gives, or `None` if the type is not iterable."""
    if isinstance(type, (ArrayType, TupleType)):
        return element_of(type)
    if type.flags & (F.ANY | F.NEVER):
        return type
    if isinstance(type, Union):
        found = [each for option in type.options if (each := iterated(option))]
        return construct.union(found) if len(found) == len(type.options) else None
    if isinstance(type, Intersection):
        found = [each for part in type.parts if (each := iterated(part))]
        return construct.intersection(found) if found else None
    if type.flags & F.STRING:
        return STRING
    if type.flags & F.GENERIC and (known := constraint_of(type)) is not type:
        return iterated(known)
    if isinstance(type, ObjectType):
        if is_built_in(type, "Iterable"):
            return type.arguments[0]
        if isinstance(type, mapped.MappedType) and type.rule.follows and not type.flags & F.OPEN:
            return type.source and iterated(type.source)
        for base in type.members.bases:
            if (element := deeper(iterated, base)) is not None:
                return element
    return None


def as_array(type: Type) -> ArrayType | TupleType | None:
    """The array that a type is or extends."""
    if isinstance(type, (ArrayType, TupleType)):
        return type
    if isinstance(type, (ObjectType, Intersection)) and not type.flags & F.OPEN:
        for base in apparent(type).members.bases:
            if (array := deeper(as_array, base)) is not None:
                return array
    return None


def is_built_in(type: Type, name: str) -> bool:
    return (
        isinstance(type, ObjectType)
        and type.name == name
        and type.nominal is not None
        and type.nominal.built_in
    )


def is_class_instance(type: Type) -> bool:
    return isinstance(type, ObjectType) and type.nominal is not None and type.nominal.is_class


def is_callable(type: Type) -> bool:
    if not type.flags & F.OBJECT or isinstance(type, (ArrayType, TupleType)):
        return False
    own = members_of(type)
    parts = type.parts if isinstance(type, Intersection) else (type,)
    return bool(own.calls or own.constructs) or any(is_built_in(p, "Function") for p in parts)


def derives_from(type: Type, ancestor: Type) -> bool:
    """Whether `type` is `ancestor` or extends it by declaration, whatever the type arguments."""
    if isinstance(ancestor, ArrayType):
        return as_array(type) is not None
    if not isinstance(ancestor, ObjectType):
        return False
    if is_built_in(ancestor, "Object"):
        return bool(type.flags & F.OBJECT)
    if is_built_in(ancestor, "Function"):
        return is_callable(type)
    pending, seen = [type], set()
    while pending:
        each = constraint_of(pending.pop())
        if isinstance(each, ObjectType) and each.origin is ancestor.origin:
            return True
        if isinstance(each, (ObjectType, Intersection)) and each.key not in seen:
            seen.add(each.key)
            pending += apparent(each).members.bases
    return False


def has_known_keys(type: Type) -> bool:
    """Whether its properties are all it has, so that it may stand in for an index signature."""
    if isinstance(type, Intersection):
        return all(has_known_keys(part) for part in type.parts)
    return isinstance(type, ObjectType) and type.nominal is None and not is_callable(type)


def values_under(type: Type, key: Type) -> Type:
    """The union of what a type holds under keys of type `key`."""
    own = members_of(type)
    found = [
        construct.without(prop.type, F.UNDEFINED) if prop.optional else prop.type
        for name, prop in own.properties.items()
        if key is STRING or relations.assignable(operators.key_of_property(prop, type), key)
        if not name.startswith("#")
    ]
    found += [index.type for index in own.indexes if key is STRING or index.key_type is key]
    return construct.union(found) if found else NEVER
