"""`Map`: https://tc39.es/ecma262/#sec-map-objects"""

from __future__ import annotations

from submilli.lang.builtins.walking import new_iterator, pairs_in, visitor, with_this
from submilli.lang.values.iteration import GuestIterator, iterate
from submilli.lang.values.keyed import MAP, SET, Keyed, Map
from submilli.lang.values.meter import ITEM_BYTES
from submilli.lang.values.model import UNDEFINED, Value, is_nullish
from submilli.lang.values.run import Run

GLOBALS = {"Map": MAP}

EMPTY_BYTES = 256


@MAP.constructor
def construct(run: Run, pairs: Value = UNDEFINED) -> Map:
    run.meter.allocate(EMPTY_BYTES)
    made = Map()
    if not is_nullish(pairs):
        for key, value in pairs_in(run, pairs):
            made.put(run, key, value)
    return made


@MAP.static("groupBy")
def group_by(run: Run, items: Value, key_of: Value) -> Map:
    call = visitor(run, key_of)
    groups = construct(run)
    for item in iterate(run, items):
        key = call(item)
        group = groups.get(run, key)
        if group is UNDEFINED:
            run.meter.new_array(0)
            groups.put(run, key, group := [])
        run.meter.allocate(ITEM_BYTES)
        group.append(item)
    return groups


@MAP.method("get")
def get(run: Run, this: Map, key: Value) -> Value:
    return this.get(run, key)


@MAP.method("set")
def set_(run: Run, this: Map, key: Value, value: Value) -> Map:
    this.put(run, key, value)
    return this


@MAP.method("values")
def values(run: Run, this: Map) -> GuestIterator:
    return new_iterator(run, this.values())


@MAP.method("entries", "iterator")
def entries(run: Run, this: Map) -> GuestIterator:
    return new_iterator(run, this.pairs(run))


@MAP.method("keys")
@SET.method("values", "keys", "iterator")
def keys(run: Run, this: Keyed) -> GuestIterator:
    return new_iterator(run, this.keys())


@MAP.getter("size")
@SET.getter("size")
def size(run: Run, this: Keyed) -> float:
    return float(len(this.entries))


@MAP.method("has")
@SET.method("has")
def has(run: Run, this: Keyed, key: Value) -> bool:
    return this.has(run, key)


@MAP.method("delete")
@SET.method("delete")
def delete(run: Run, this: Keyed, key: Value) -> bool:
    return this.delete(run, key)


@MAP.method("clear")
@SET.method("clear")
def clear(run: Run, this: Keyed) -> Value:
    this.clear(run)
    return UNDEFINED


@MAP.method("forEach")
@SET.method("forEach")
def for_each(run: Run, this: Keyed, visit: Value, this_arg: Value = UNDEFINED) -> Value:
    function = with_this(run, visit, this_arg)
    count = min(max(function.wanted, 1), 3)
    call = run.callback(function, count)
    is_map = type(this) is Map
    if count == 1:
        for value in this.values() if is_map else this.keys():
            call(value)
        return UNDEFINED
    for key in this.keys():  # noqa: SIM118 - not a dict
        value = this.get(run, key) if is_map else key
        if count == 2:
            call(value, key)
        else:
            call(value, key, this)
    return UNDEFINED
