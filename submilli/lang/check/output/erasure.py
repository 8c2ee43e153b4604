"""From a type to the shape that its values are checked against at run time."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cache

from submilli.lang.check import shapes
from submilli.lang.check.shapes import Shape
from submilli.lang.check.typesystem import construct, members
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.display import show
from submilli.lang.check.typesystem.model import (
    BOOLEAN,
    STRING,
    ArrayType,
    Intersection,
    Intrinsic,
    Literal,
    ObjectType,
    TupleType,
    Type,
    Union,
)
from submilli.lang.check.typesystem.signature import Signature
from submilli.lang.check.typesystem.work import TooComplex, Work, current, deeper

_EAGER_DEPTH = 4
_TEXT_ROOM = 80
_MATCHES = ("RegExpExecArray", "RegExpMatchArray")


class Eraser:
    """Types that it meets twice share one shape."""

    def __init__(self) -> None:
        self._globals = current().globals
        self._made: dict[Hashable, Shape] = {}

    def shape(self, type: Type, depth: int = 0) -> Shape:
        made = self._made.get(type.key)
        if made is None:
            if depth >= _EAGER_DEPTH and type.flags & F.OBJECT:
                return self._deferred(type)
            made = self._made[type.key] = deeper(self._erase, type, depth + 1)
        return made

    def _deferred(self, type: Type) -> Shape:
        text = show(type, _TEXT_ROOM)

        @cache
        def resolve() -> Shape:
            try:
                return Work(self._globals).run(self.shape, type)
            except TooComplex:
                return shapes.Basic(text, "never")

        return shapes.Deferred(text, resolve)

    def _erase(self, type: Type, depth: int) -> Shape:
        text = show(type, _TEXT_ROOM)
        if isinstance(type, Union):
            if type.key == BOOLEAN.key:
                return shapes.Basic(text, "boolean")
            return shapes.AnyOf(text, self._options(type, depth))
        if isinstance(type, Intersection):
            if type.flags & F.SCALAR:  # The rest is a brand, which no value carries.
                return self.shape(next(p for p in type.parts if p.flags & F.SCALAR), depth)
            return shapes.AllOf(text, tuple(self.shape(part, depth) for part in type.parts))
        if isinstance(type, Literal):
            return shapes.Exactly(text, type.value)
        if type.flags & F.STRING:
            return shapes.Basic(text, "string")
        if type.flags & (F.TOP | F.VOID | F.GENERIC):
            return shapes.Anything(text)
        if isinstance(type, Intrinsic):
            return shapes.Basic(text, "never" if type.flags & F.SYMBOL else type.name)
        array = members.as_array(type)
        if any(members.is_built_in(type, name) for name in _MATCHES):
            array = ArrayType(construct.optional(STRING))  # A group may have matched nothing.
        if isinstance(array, ArrayType):
            return shapes.ArrayOf(text, self.shape(array.element, depth))
        if isinstance(array, TupleType):
            items = tuple(self.shape(each, depth) for each in array.elements[: array.fixed])
            rest = members.tuple_element(array, array.fixed)
            required = min(array.required, array.fixed)
            return shapes.TupleOf(text, items, required, self.shape(rest, depth) if rest else None)
        assert isinstance(type, ObjectType)
        return self._object(type, text, depth)

    def _options(self, type: Union, depth: int) -> tuple[Shape, ...]:
        options = list(type.options)
        if BOOLEAN.keys <= type.keys:
            options = [BOOLEAN, *(each for each in options if each.key not in BOOLEAN.keys)]
        return tuple(self.shape(each, depth) for each in options)

    def _object(self, type: ObjectType, text: str, depth: int) -> Shape:
        if members.is_callable(type):
            return shapes.Basic(text, "function")
        if members.is_built_in(type, "Object"):
            return shapes.Basic(text, "present")
        if is_opaque(type) and not members.is_built_in(type, "Error"):
            arguments = tuple(self.shape(each, depth) for each in type.arguments)
            built_in = shapes.Builtin(text, type.name or "", arguments)
            if type.name != "Iterator":
                return built_in
            # One that a program writes needs only `next`.
            step = shapes.Field("next", shapes.Basic("a function", "function"), False)
            return shapes.AnyOf(text, (built_in, shapes.ObjectOf(text, (step,), None)))
        own = type.members
        if not own.properties and not own.indexes:
            return shapes.Basic(text, "present")
        fields = tuple(
            shapes.Field(name, self.shape(members.read(prop, type), depth), prop.optional)
            for name, prop in own.properties.items()
            if prop.access == "public"
            and not (prop.method and prop.owner and is_opaque(prop.owner))
        )
        index = members.index_for(own, STRING) or (own.indexes[0] if own.indexes else None)
        key = index.key_type if index else None
        covers_all = key is STRING or (key and not fields and not key.flags & F.PATTERN)
        others = index.type if index and covers_all else None
        shape = shapes.ObjectOf(text, fields, self.shape(others, depth) if others else None)
        if members.is_built_in(type, "Error"):  # A real one need not have its fields read.
            return shapes.AnyOf(text, (shapes.Builtin(text, "Error"), shape))
        return shape


def is_opaque(type: ObjectType) -> bool:
    """Whether only the runtime can make its values, as for `Map` and unlike `ErrorOptions`."""
    nominal = type.nominal
    if nominal is None or not nominal.built_in:
        return False
    properties = type.origin.members.properties
    return nominal.is_class or type.name == "Iterable" or any(p.method for p in properties.values())


def parameters_of(overloads: Sequence[Signature]) -> list[shapes.Parameter]:
    """What any of the overloads takes at each position."""
    eraser = Eraser()
    longest = max(
        overloads, key=lambda each: len(each.names) if each.rest else len(each.parameters)
    )
    required = min(each.required for each in overloads)
    found = []
    for position in range(len(longest.parameters) + (longest.rest is not None)):
        taken = construct.union(t for each in overloads if (t := each.type_at(position)))
        is_rest = position == len(longest.parameters)
        name = longest.names[position]
        found.append(shapes.Parameter(name, eraser.shape(taken), position >= required, is_rest))
    return found
