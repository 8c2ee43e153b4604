"""From the type of an expression as written to the type of the place that holds it."""

from __future__ import annotations

from collections.abc import Sequence

from submilli.lang.check.typesystem import construct, members
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import (
    UNDEFINED,
    ArrayType,
    EnumLiteral,
    Literal,
    ObjectType,
    Property,
    TupleType,
    Type,
    Union,
    options_of,
)
from submilli.lang.check.typesystem.work import current, deeper


def widen_literal(type: Type) -> Type:
    """`string` for a `"a"` as written. A declared `"a"` stays."""
    if not type.flags & F.FRESH:
        return type
    if isinstance(type, Union):
        return construct.map_options(type, widen_literal)
    return construct.base_of_literal(type)


def regular(type: Type) -> Type:
    """The same type, with literals that no longer widen."""
    if not type.flags & F.FRESH:
        return type
    if isinstance(type, Literal):
        return type.plain if isinstance(type, EnumLiteral) else Literal(type.value, type.home)
    return construct.map_options(type, regular)


def for_context(type: Type, context: Type | None) -> Type:
    """Widen a literal, unless the place where it goes asks for literals of its kind."""
    if not type.flags & F.FRESH:
        return type
    if context is not None and wants_literal(context, type):
        return regular(type)
    return widen_literal(type)


def wants_literal(context: Type, literal: Type) -> bool:
    if not context.flags & (F.LITERAL | F.PATTERN | F.VARIABLE | F.INTERSECTION):
        return False
    for option in options_of(context):
        if option.flags & F.VARIABLE:
            option = members.constraint_of(option)
        elif not option.flags & (F.LITERAL | F.PATTERN | F.INTERSECTION):
            continue
        if option.flags & literal.flags & F.SCALAR:
            return True
    return False


def widen(type: Type) -> Type:
    """Object and array literals once they are stored: extra properties are no longer an error."""
    return deeper(_widen, type, None) if type.flags & F.WIDENS else type


class _Siblings:
    """The object literals that share a place, as in `[{ a: 1 }, { b: 2 }]`."""

    def __init__(self, types: Sequence[Type]) -> None:
        self.held: dict[str, list[Type]] = {}
        self._below: dict[str, _Siblings] = {}
        options = [option for each in types for option in options_of(each)]
        for option in options:
            if isinstance(option, ObjectType) and option.is_literal:
                for name, prop in option.members.properties.items():
                    self.held.setdefault(name, []).append(prop.type)
        current().spend(len(options) * len(self.held) // 8)

    def under(self, name: str) -> _Siblings:
        if name not in self._below:
            self._below[name] = _Siblings(self.held.get(name, ()))
        return self._below[name]


def _widen(type: Type, siblings: _Siblings | None) -> Type:
    if isinstance(type, ObjectType):
        return _widen_object(type, siblings)
    if isinstance(type, ArrayType):
        return ArrayType(widen(type.element), type.readonly)
    if isinstance(type, TupleType):
        return TupleType([widen(each) for each in type.elements], type.slots, type.readonly)
    around = siblings or _Siblings([type])
    return construct.map_options(
        type, lambda option: _widen(option, around) if option.flags & F.WIDENS else option
    )


def _widen_object(type: ObjectType, siblings: _Siblings | None) -> Type:
    """Each literal gains its siblings' properties, as `?: undefined`."""
    properties = {}
    for name, prop in type.members.properties.items():
        if prop.type.flags & F.WIDENS:
            prop = prop.with_type(deeper(_widen, prop.type, siblings and siblings.under(name)))
        properties[name] = prop
    for name in siblings.held if siblings else ():
        if name not in properties:
            properties[name] = Property(name, UNDEFINED, optional=True)
    indexes = [index.with_type(widen(index.type)) for index in type.members.indexes]
    return construct.object_of(properties, type.home, 0, indexes)
