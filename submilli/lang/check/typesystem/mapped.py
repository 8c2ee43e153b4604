"""Mapped types: `{ [K in keyof T]?: T[K] }`."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from attrs import define

from submilli.lang.check.typesystem import conditional, construct, generics, members, operators
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.home import Home
from submilli.lang.check.typesystem.model import (
    NUMBER,
    STRING,
    ArrayType,
    Free,
    Literal,
    Members,
    ObjectType,
    Property,
    Slot,
    TupleType,
    Type,
    TypeParameter,
    options_of,
    youngest,
)


@define(eq=False, repr=False)
class MappingRule:
    parameter: TypeParameter
    keys: Type
    rename: Type | None
    value: Callable[[], Type]
    readonly: str
    optional: str
    source: Type | None
    """The `T` of `keyof T`, whose modifiers carry over."""

    @property
    def follows(self) -> TypeParameter | None:
        """The `T` of `[K in keyof T]`: the mapping keeps its arrays, unions and primitives."""
        source = self.source
        direct = isinstance(self.keys, operators.Operation) and self.keys.operator == "keyof"
        return source if direct and isinstance(source, TypeParameter) else None

    @property
    def keeps_types(self) -> bool:
        """Whether it changes no more than `Readonly` does."""
        if self.follows is None or self.optional or self.rename:
            return False
        return self.value().key == operators.Operation("[]", self.follows, self.parameter).key


class MappedType(ObjectType):
    __slots__ = ("keys", "rule")

    def __init__(self, rule: MappingRule, keys: Type, home: Home, free: Free) -> None:
        super().__init__(self._expand, home, free)
        self.rule = rule
        self.keys = keys
        self.flags |= F.OPEN if keys.flags & F.VARIABLE else 0

    @property
    def source(self) -> Type | None:
        return self.rule.source and generics.instantiate(self.rule.source, self.mapper)

    @property
    def new_keys(self) -> Type:
        """Its keys after the `as` clause."""
        return self._at(self.rule.rename, self.keys) if self.rule.rename else self.keys

    def value_at(self, key: Type) -> Type:
        value = self._at(self.rule.value(), key)
        return construct.optional(value) if self.rule.optional == "+" else value

    def _at(self, type: Type, key: Type) -> Type:
        return generics.instantiate(type, {**self.mapper, self.rule.parameter: key})

    def _expand(self) -> Members:
        source = self.source
        model = members.members_of(members.constraint_of(source)) if source else Members({})
        properties: dict[str, Property] = {}
        indexes = []
        for key in self._each_key(source, model):
            name = operators.name_of_key(key)
            original = members.index_for(model, key) if name is None else model.properties.get(name)
            renamed = self._at(self.rule.rename, key) if self.rule.rename else key
            for new_key in options_of(renamed):
                prop = self._property(key, new_key, original)
                if isinstance(new_key, Literal):
                    properties[prop.name] = _either(properties.get(prop.name), prop)
                elif new_key.flags & (F.STRING | F.NUMBER | F.ANY):
                    prop.optional = False
                    prop.key_type = STRING if new_key.flags & F.ANY else new_key
                    indexes.append(prop)
        return Members(properties, indexes=indexes)

    def _each_key(self, source: Type | None, model: Members) -> Sequence[Type]:
        if source is None or self.rule.follows is None or source.flags & F.ANY:
            keys = options_of(self.keys)
            return [each for key in keys for each in options_of(_known_keys(key))]
        named = (prop for prop in model.properties.values() if prop.access == "public")
        return [
            *(operators.key_of_property(prop, source) for prop in named),
            *(index.key_type for index in model.indexes if index.key_type),
        ]

    def _property(self, key: Type, new_key: Type, original: Property | None) -> Property:
        rule = self.rule
        was_optional = original is not None and original.optional
        optional = rule.optional == "+" or (was_optional and rule.optional != "-")

        def value() -> Type:
            type = self._at(rule.value(), key)
            if optional:
                return construct.optional(type)
            return construct.without(type, F.UNDEFINED) if was_optional else type

        prop = Property(operators.name_of_key(new_key) or "", value, optional, key_type=new_key)
        prop.readonly = rule.readonly == "+"
        if original is not None:
            prop.readonly |= original.readonly and rule.readonly != "-"
            prop.doc = original.doc
        return prop


def _known_keys(key: Type) -> Type:
    """The keys that a type surely has, when its keys wait for a type parameter."""
    if isinstance(key, operators.Operation) and key.operator == "keyof":
        return _known_keys_of(key.operands[0])
    if isinstance(key, conditional.ConditionalType) and key.rule.subject in key.rule.free:
        subject = construct.map_options(key.part(key.rule.subject), _known_keys)  # As in `Omit`.
        return construct.without(key.for_subject(subject), F.VARIABLE)
    known = members.constraint_of(key)
    return known if not key.flags & F.VARIABLE or known is not operators.ANY_KEY else STRING


def _known_keys_of(type: Type) -> Type:
    return construct.without(operators.keyof(members.constraint_of(type)), F.VARIABLE)


def _either(first: Property | None, second: Property) -> Property:
    if first is None:
        return second
    return first.with_type(lambda: construct.union((first.type, second.type)))


def instance(type: MappedType, arguments: Sequence[Type]) -> Type:
    origin = type.origin
    assert isinstance(origin, MappedType)
    follows = origin.rule.follows
    if follows is None or follows not in origin.free:
        return _object_instance(origin, arguments)
    position = origin.free.index(follows)

    def map_one(source: Type) -> Type:
        if not source.flags & (F.OBJECT | F.VARIABLE | F.TOP):
            return source
        if _is_built_in(source) and origin.rule.keeps_types:
            return source  # `Object.freeze(new Set())` is still a `Set`.
        made = _object_instance(origin, [*arguments[:position], source, *arguments[position + 1 :]])
        if isinstance(source, (ArrayType, TupleType)) and origin.rule.rename is None:
            return _map_array(made, source)
        return made

    return construct.map_options(arguments[position], map_one)


def _is_built_in(type: Type) -> bool:
    return isinstance(type, ObjectType) and type.nominal is not None and type.nominal.built_in


def _object_instance(origin: MappedType, arguments: Sequence[Type]) -> MappedType:
    home = youngest(arguments, origin.home)
    key = (origin.key, *[argument.key for argument in arguments])
    known: MappedType | None = home.cache.get(key)
    if known is None:
        mapper = dict(zip(origin.free, arguments, strict=True))
        made = MappedType(origin.rule, generics.instantiate(origin.keys, mapper), home, ())
        flags = made.flags
        made.become_instance(origin, arguments)
        made.flags |= flags
        known = home.remember(key, made)
    return known


def over_arrays(type: Type) -> Type:
    """A mapping over the keys of a `T extends unknown[]` is known to be an array."""
    if isinstance(type, MappedType) and type.rule.follows and (source := type.source):
        known = members.constraint_of(source)
        if isinstance(known, (ArrayType, TupleType)):
            return _map_array(type, known)
    return type


def _map_array(mapping: MappedType, source: ArrayType | TupleType) -> Type:
    rule = mapping.rule
    readonly = rule.readonly == "+" or (source.readonly and rule.readonly != "-")
    if isinstance(source, ArrayType):
        if source.flags & F.POSTPONED:
            return generics.PostponedArray(
                lambda: ArrayType(mapping.value_at(NUMBER), readonly), mapping.home, mapping.free
            )
        return ArrayType(mapping.value_at(NUMBER), readonly)
    elements, slots = [], []
    for position, slot in enumerate(source.slots):
        fixed = position < source.fixed
        value = mapping.value_at(Literal(str(position), mapping.home) if fixed else NUMBER)
        if slot is Slot.OPTIONAL and rule.optional == "-":
            value, slot = construct.without(value, F.UNDEFINED), Slot.REQUIRED
        elif slot is Slot.REQUIRED and rule.optional == "+":
            slot = Slot.OPTIONAL
        elements.append(value)
        slots.append(Slot.REST if slot is Slot.SPREAD else slot)
    return construct.tuple_of(elements, slots, readonly)
