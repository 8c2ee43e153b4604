"""JSON Schema for a type, and whether a type is plain data at all."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from submilli.lang.check.output.erasure import is_opaque
from submilli.lang.check.typesystem import construct, members
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.display import show
from submilli.lang.check.typesystem.model import (
    BOOLEAN,
    NULL,
    NUMBER,
    STRING,
    ArrayType,
    Intersection,
    Literal,
    ObjectType,
    TupleType,
    Type,
    Union,
    options_of,
)
from submilli.lang.check.typesystem.work import current, deeper
from submilli.lang.utf16 import from_units

Schema = dict[str, Any]

_SCALARS = {F.STRING: "string", F.NUMBER: "number", F.BOOLEAN: "boolean"}
_MAX_DEPTH = 100
_STEPS_PER_SCHEMA = 4


class NotData(Exception):
    """A part of a type that JSON cannot hold."""

    def __init__(self, path: str, what: str) -> None:
        super().__init__(path, what)
        self.place = f"`{path.removeprefix('.')}`" if path else "it"
        self.what = what


def schema_of(type: Type) -> Schema:
    return _schema(type, "", ())


def _schema(type: Type, path: str, around: tuple[Hashable, ...]) -> Schema:
    current().spend(_STEPS_PER_SCHEMA)
    if type.key in around or len(around) > _MAX_DEPTH:
        raise NotData(path, f"the recursive type `{show(type)}`")
    if isinstance(type, Union):
        return deeper(_union, type, path, around)
    if type is NULL:
        return {"type": "null"}
    if isinstance(type, Literal) and type.flags & F.SCALAR in _SCALARS:
        return _enum([type])
    if type.flags & F.SCALAR in _SCALARS and not type.flags & F.VARIABLE:
        return {"type": _SCALARS[type.flags & F.SCALAR]}
    if not isinstance(type, (ArrayType, TupleType, ObjectType, Intersection)):
        raise NotData(path, _behaviour(type) or f"`{show(type)}`")
    if what := _behaviour(type):
        raise NotData(path, what)
    if isinstance(type, ArrayType):
        items = deeper(_schema, type.element, path + "[]", (*around, type.key))
        return {"type": "array", "items": items}
    return deeper(_tuple if isinstance(type, TupleType) else _object, type, path, around)


def _enum(literals: list[Literal]) -> Schema:
    kind = _SCALARS[literals[0].flags & F.SCALAR]
    if kind == "boolean" and len(literals) == len(BOOLEAN.options):
        return {"type": kind}
    return {"type": kind, "enum": list(dict.fromkeys(map(_json_value, literals)))}


def _json_value(literal: Literal) -> object:
    value = literal.value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return from_units(value) if isinstance(value, str) else value


def _union(type: Union, path: str, around: tuple[Hashable, ...]) -> Schema:
    groups: dict[Hashable, list[Any]] = {}
    for option in options_of(construct.without(type, F.UNDEFINED)):
        is_literal = isinstance(option, Literal) and not option.flags & F.BIGINT
        groups.setdefault(_SCALARS[option.flags & F.SCALAR] if is_literal else option, []).append(
            option
        )
    options = [
        _enum(group) if isinstance(kind, str) else _schema(group[0], path, around)
        for kind, group in groups.items()
    ]
    return options[0] if len(options) == 1 else {"anyOf": options}


def _tuple(type: Any, path: str, around: tuple[Hashable, ...]) -> Schema:
    around += (type.key,)
    fixed = enumerate(type.elements[: type.fixed])
    items = [_schema(each, f"{path}[{position}]", around) for position, each in fixed]
    schema: Schema = {"type": "array", "minItems": type.required}
    if items:
        schema["prefixItems"] = items
    if (rest := members.tuple_element(type, type.fixed)) is not None:
        return schema | {"items": _schema(rest, path + "[]", around)}
    return schema | {"maxItems": type.fixed}


def _object(type: Any, path: str, around: tuple[Hashable, ...]) -> Schema:
    around += (type.key,)
    own = members.members_of(type)
    index = members.index_for(own, STRING) or members.index_for(own, NUMBER)
    others = index is not None and _schema(index.type, path + "[key]", around)
    if index is not None and not own.properties:
        return {"type": "object", "additionalProperties": others}
    properties = {}
    for name, prop in own.properties.items():
        properties[from_units(name)] = field = _schema(prop.type, f"{path}.{name}", around)
        if prop.doc is not None and (description := prop.doc()):
            field["description"] = description
    return {
        "type": "object",
        "properties": properties,
        "required": [from_units(name) for name, p in own.properties.items() if not p.optional],
        "additionalProperties": others,
    }


def _behaviour(type: Type) -> str | None:
    """What a type is, if it is more than data."""
    if type.flags & F.GENERIC:
        return f"the type parameter `{show(type)}`"
    if not isinstance(type, ObjectType):
        return None
    if members.is_callable(type):
        return "a function"
    if members.is_class_instance(type) or is_opaque(type):
        return f"the class `{show(type)}`"
    return None


def require_data(type: Type) -> None:
    """Raise `NotData` for a class, function or type parameter anywhere in `type`."""
    pending, seen = [(type, "")], set()
    for each, path in pending:
        if each.key in seen:
            continue
        seen.add(each.key)
        current().spend(_STEPS_PER_SCHEMA)
        if isinstance(each, Union):
            pending += [(option, path) for option in each.options]
        elif what := _behaviour(each):
            raise NotData(path, what)
        elif isinstance(each, (ArrayType, TupleType)):
            pending.append((members.element_of(each), path + "[]"))
        elif each.flags & F.OBJECT and path.count(".") < _MAX_DEPTH:
            own = members.members_of(each)
            pending += [(prop.type, f"{path}.{name}") for name, prop in own.properties.items()]
            pending += [(index.type, path + "[key]") for index in own.indexes]
