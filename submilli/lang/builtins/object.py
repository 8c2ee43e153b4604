"""`Object`, and the methods that every value has: https://tc39.es/ecma262/#sec-object-objects"""

from __future__ import annotations

import math

from submilli.lang.builtins.walking import pairs_in, visitor
from submilli.lang.values.classes import OBJECT, Namespace, base_of
from submilli.lang.values.errors import type_error
from submilli.lang.values.iteration import iterate
from submilli.lang.values.meter import ARRAY_BYTES, ITEM_BYTES, KEY_BYTES, STRING_BYTES
from submilli.lang.values.model import (
    Bytes,
    HostObject,
    Value,
    is_nullish,
    is_primitive,
)
from submilli.lang.values.operators import same_value_zero
from submilli.lang.values.properties import has_own, own_keys, plain_fields, set_property, to_key
from submilli.lang.values.run import Run

GLOBALS = {"Object": OBJECT}


def _require_object(value: Value) -> None:
    if is_nullish(value):
        raise type_error("Cannot convert undefined or null to object")


@OBJECT.static("keys")
def keys(run: Run, value: Value) -> list[str]:
    return own_keys(run, value)


@OBJECT.static("values")
def values(run: Run, value: Value) -> list[Value]:
    fields = plain_fields(run, value)
    run.meter.new_array(len(fields))
    return list(fields.values())


@OBJECT.static("entries")
def entries(run: Run, value: Value) -> list[Value]:
    fields = plain_fields(run, value)
    run.meter.spend(len(fields))
    run.meter.allocate(ARRAY_BYTES + len(fields) * (ARRAY_BYTES + 3 * ITEM_BYTES))
    return [[key, item] for key, item in fields.items()]


@OBJECT.static("fromEntries")
def from_entries(run: Run, pairs: Value) -> dict[str, Value]:
    run.meter.new_object(0)
    result: dict[str, Value] = {}
    for key, item in pairs_in(run, pairs):
        run.meter.allocate(KEY_BYTES if type(key) is str else KEY_BYTES + STRING_BYTES)
        result[to_key(run, key)] = item
    return result


@OBJECT.static("assign")
def assign(run: Run, target: Value, *sources: Value) -> Value:
    _require_object(target)
    for source in sources:
        run.meter.spend(2)
        if is_nullish(source):
            continue
        fields = plain_fields(run, source)
        run.meter.allocate(KEY_BYTES * len(fields))
        if type(target) is dict and id(target) not in run.frozen:
            target.update(fields)
            continue
        run.meter.spend(4 * len(fields))
        fields = fields.copy()  # A setter could change the source.
        for key, item in fields.items():
            set_property(run, target, key, item)
    return target


@OBJECT.constructor
def construct(run: Run) -> dict[str, Value]:
    run.meter.new_object(0)
    return {}


@OBJECT.static("groupBy")
def group_by(run: Run, items: Value, key_of: Value) -> dict[str, Value]:
    call = visitor(run, key_of)
    run.meter.new_object(0)
    groups: dict[str, Value] = {}
    for item in iterate(run, items):
        key = to_key(run, call(item))
        if key not in groups:
            run.meter.allocate(KEY_BYTES + STRING_BYTES + ARRAY_BYTES)
            groups[key] = []
        run.meter.allocate(ITEM_BYTES)
        groups[key].append(item)
    return groups


@OBJECT.static("hasOwn")
def has_own_(run: Run, value: Value, key: Value) -> bool:
    _require_object(value)
    return has_own(value, to_key(run, key))


@OBJECT.static("is")
def is_(run: Run, one: Value, other: Value) -> bool:
    if type(one) is float is type(other) and one == 0.0 == other:
        return math.copysign(1.0, one) == math.copysign(1.0, other)
    return same_value_zero(run, one, other)


@OBJECT.static("freeze")
def freeze(run: Run, value: Value) -> Value:
    if type(value) is Bytes and len(value.data):
        raise type_error("Cannot freeze array buffer views with elements")
    if not is_primitive(value):
        run.freeze(value)
    return value


@OBJECT.static("isFrozen")
def is_frozen(run: Run, value: Value) -> bool:
    return is_primitive(value) or id(value) in run.frozen


@OBJECT.method("hasOwnProperty")
def has_own_property(run: Run, value: Value, key: Value) -> bool:
    return has_own_(run, value, key)


@OBJECT.method("valueOf")
def value_of(run: Run, value: Value) -> Value:
    return value


@OBJECT.method("toString")
def to_text(run: Run, value: Value) -> str:
    value = base_of(value)
    if not isinstance(value, HostObject):
        return "[object Object]"
    run.meter.new_string(32)
    return f"[object {value.name if isinstance(value, Namespace) else value.cls.name}]"


@OBJECT.method("toJson")
def to_json(run: Run, value: Value) -> Value:
    from submilli.lang.builtins.json.writing import Writer

    return Writer(run, extended=True).text_of(value)
