"""Computed reads, writes, deletion and enumeration of properties."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from submilli.lang.numerals import number_text
from submilli.lang.values.classes import Class, Namespace, NativeType, class_of
from submilli.lang.values.convert import to_number, to_string, to_uint32
from submilli.lang.values.errors import describe, range_error, shorten, type_error
from submilli.lang.values.keyed import close_gaps, is_sparse
from submilli.lang.values.members import (
    MAX_ARRAY_INDEX,
    array_index,
    get_property,
    is_off_limits,
    item_at,
)
from submilli.lang.values.meter import ITEM_BYTES, KEY_BYTES, STRING_BYTES
from submilli.lang.values.model import (
    UNDEFINED,
    Accessor,
    Bytes,
    Function,
    Instance,
    TaggedArray,
    Value,
    is_nullish,
    is_primitive,
)

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

_may_be_index = ":".__gt__
"""True of every key that starts with a digit, and quick however long the key is."""


class LiteralClass(Class):
    """The class of an object literal that has accessors, which are its own properties."""

    __slots__ = ("order",)

    def __init__(self, order: list[str], accessors: dict[str, Value]) -> None:
        super().__init__("Object", None, None)
        self.order = order
        self.members = accessors


def to_key(run: Run, key: Value) -> str:
    name = key if type(key) is str else to_string(run, key)
    if len(name) > 64:
        run.meter.scan(len(name))  # It is about to be hashed and compared.
    return name


def get_index(run: Run, value: Value, key: Value) -> Value:
    """`value[key]`"""
    if type(key) is float:
        if type(value) is dict:
            return value.get(number_text(key), UNDEFINED)
        if isinstance(value, (list, str, Bytes)):
            return item_at(run, value, math.trunc(key)) if key.is_integer() else UNDEFINED
    return get_property(run, value, to_key(run, key))


def set_index(run: Run, value: Value, key: Value, item: Value) -> None:
    """`value[key] = item`"""
    if type(value) is dict:
        name = number_text(key) if type(key) is float else to_key(run, key)
        return _put(run, value, value, name, item)
    is_index = type(key) is float and key.is_integer() and 0 <= key <= MAX_ARRAY_INDEX
    if is_index and isinstance(value, (list, Bytes)):
        return _set_item(run, value, math.trunc(key), item)
    return set_property(run, value, to_key(run, key), item)


def set_property(run: Run, value: Value, name: str, item: Value) -> None:
    """`value.name = item`"""
    if type(value) is dict:
        _put(run, value, value, name, item)
    elif isinstance(value, Instance):
        _set_on_instance(run, value, name, item)
    elif isinstance(value, (list, Bytes)):
        _set_on_sequence(run, value, name, item)
    elif isinstance(value, Function):
        _set_on_function(run, value, name, item)
    elif is_nullish(value):
        raise type_error(f"Cannot set properties of {describe(value)} (setting '{shorten(name)}')")
    else:
        cls = None if is_primitive(value) else class_of(value)
        call_setter(run, cls.find(name) if cls else UNDEFINED, value, name, item)


def define_field(run: Run, instance: Instance, name: str, item: Value) -> None:
    """Give an instance a field of its own, whatever its class has by that name."""
    if name not in instance.cls.restricted:
        return _put(run, instance, instance, name, item)
    _require_access(run, instance.cls, name)
    run.require_mutable(instance)
    if instance.hidden is None or name not in instance.hidden:
        run.meter.new_object(1)
    return instance.hide(name, item)


def call_setter(run: Run, member: Value, this: Value, name: str, item: Value) -> None:
    if type(member) is not Accessor or member.set is None:
        raise type_error(f"Cannot set property '{shorten(name)}' of {describe(this)}: read-only")
    run.call(member.set, this, item)


def _put(run: Run, holder: Value, table: dict[str, Value], name: str, item: Value) -> None:
    if run.frozen:
        run.require_mutable(holder)
    if name not in table:
        run.meter.allocate(KEY_BYTES + STRING_BYTES + (len(name) if len(name) < 64 else 64))
    table[name] = item


def _require_access(run: Run, cls: Class, name: str) -> None:
    if is_off_limits(run, cls, name):
        raise type_error(f"Property '{name}' is private to {cls.restricted[name]}")


def _set_on_instance(run: Run, instance: Instance, name: str, item: Value) -> None:
    member = UNDEFINED if name in instance else instance.cls.find(name)
    if member is UNDEFINED:
        return define_field(run, instance, name, item)
    _require_access(run, instance.cls, name)
    if type(member) is Accessor:
        return call_setter(run, member, instance, name, item)
    if isinstance(member, Function) and instance.cls.owner not in (None, run.owner):
        raise type_error(f"Method '{name}' belongs to {instance.cls.owner} and cannot be replaced")
    return define_field(run, instance, name, item)


def _set_on_sequence(run: Run, sequence: list[Value] | Bytes, name: str, item: Value) -> None:
    index = array_index(name)
    if index is not None:
        _set_item(run, sequence, index, item)
    elif isinstance(sequence, Bytes):
        if not name.lstrip("-").replace(".", "").isdigit():  # JavaScript drops numeric ones.
            call_setter(run, UNDEFINED, sequence, name, item)
    elif name == "length":
        length = to_number(run, item)
        if to_uint32(length) != length:
            raise range_error("Invalid array length")
        resize(run, sequence, math.trunc(length))
    elif type(sequence) is TaggedArray:
        _put(run, sequence, sequence.fields, name, item)
    else:
        raise type_error(f"Cannot set '{shorten(name)}' on an array: it is not an index")


def resize(run: Run, array: list[Value], length: int) -> None:
    run.require_mutable(array)
    added = length - len(array)
    if added > 0:
        run.meter.allocate(ITEM_BYTES * added)
        array.extend([UNDEFINED] * added)
    else:
        del array[length:]


def _set_item(run: Run, sequence: list[Value] | Bytes, index: int, item: Value) -> None:
    if isinstance(sequence, Bytes):
        byte = to_uint32(to_number(run, item)) & 0xFF
        if index < len(sequence.data):
            sequence.data[index] = byte
        return
    if index >= len(sequence):
        resize(run, sequence, index + 1)
    elif run.frozen:
        run.require_mutable(sequence)
    sequence[index] = item


def _set_on_function(run: Run, function: Function, name: str, item: Value) -> None:
    if not isinstance(function, Class):
        fields = function.fields(create=True)
        if fields is None:
            return call_setter(run, UNDEFINED, function, name, item)
        return _put(run, function, fields, name, item)
    _require_access(run, function, name)
    home = function.with_static(name)
    member = UNDEFINED if home is None else home.statics[name]
    # Built-ins are shared by all runs, and a Package must be able to trust its own classes.
    if type(member) is Accessor or isinstance(function, NativeType) or function.owner != run.owner:
        return call_setter(run, member, function, name, item)
    return _put(run, function, function.statics, name, item)


def delete_property(run: Run, value: Value, key: Value) -> bool:
    """`delete value[key]`. On an array it leaves `undefined`, since there are no holes."""
    name = to_key(run, key)
    if isinstance(value, dict):
        if isinstance(value, Instance) and name in value.cls.restricted:
            _require_access(run, value.cls, name)
            (value.hidden or {}).pop(name, None)
        elif name in value:
            run.require_mutable(value)
            del value[name]
            if is_sparse(value):
                close_gaps(run, value)
    elif isinstance(value, list) and name != "length":
        index = array_index(name)
        if index is not None and index < len(value):
            _set_item(run, value, index, UNDEFINED)
    elif is_nullish(value) or isinstance(value, (list, Class, Namespace)):
        raise type_error(f"Cannot delete property '{shorten(name)}' of {describe(value)}")
    elif isinstance(value, Function) and name in (fields := value.fields() or {}):
        run.require_mutable(value)
        del fields[name]
    return True


def has_own(value: Value, name: str) -> bool:
    if isinstance(value, dict):
        return name in value or name in _own_accessors(value)
    if isinstance(value, (list, str, Bytes)):
        index = array_index(name)
        if index is not None:
            return index < len(value.data if isinstance(value, Bytes) else value)
        return name == "length" or (type(value) is TaggedArray and name in value.fields)
    return name in _named_values(value)


def has_property(run: Run, key: Value, value: Value) -> bool:
    """`key in value`"""
    name = to_key(run, key)
    if is_primitive(value):
        raise type_error(f"Cannot use 'in' to search for '{shorten(name)}' in {describe(value)}")
    if has_own(value, name):
        return True
    if isinstance(value, Class) and value.with_static(name) is not None:
        return not is_off_limits(run, value, name)
    cls = class_of(value)
    if cls is None or type(value) is dict or is_off_limits(run, cls, name):
        return False
    if isinstance(value, Instance) and name in (value.hidden or ()):
        return True
    return cls.find(name) is not UNDEFINED


def own_keys(run: Run, value: Value) -> list[str]:
    """The enumerable keys in JavaScript's order, as a new list that is paid for."""
    if isinstance(value, dict):
        run.meter.new_array(len(value))
        run.meter.spend(len(value) >> 2)
        keys = list(value)
        if accessors := _own_accessors(value):
            assert isinstance(value, Instance) and isinstance(value.cls, LiteralClass)
            declared = [key for key in value.cls.order if key in value or key in accessors]
            keys = list(dict.fromkeys(declared + keys))
        return _in_key_order(keys)
    if isinstance(value, (list, str, Bytes)):
        length = len(value.data if isinstance(value, Bytes) else value)
        run.meter.allocate((ITEM_BYTES + STRING_BYTES + 8) * length)
        run.meter.spend(length)
        return [*map(str, range(length)), *(value.fields if type(value) is TaggedArray else ())]
    if is_nullish(value):
        raise type_error("Cannot convert undefined or null to object")
    table = _named_values(value)
    run.meter.new_array(len(table))
    if isinstance(value, Class):
        return [key for key in table if not isinstance(table[key], (Function, Accessor))]
    return list(table)


def plain_fields(run: Run, value: Value) -> dict[str, Value]:
    """The own enumerable properties in JavaScript's order, with getters read once.

    For most plain objects this is the object itself, so it must not be changed or kept.
    """
    if type(value) is dict:
        run.meter.spend(len(value) >> 2)
        if not any(map(_may_be_index, value)):
            return value
    keys = own_keys(run, value)
    run.meter.new_object(len(keys))
    run.meter.spend(len(keys))
    if type(value) is dict:
        return {key: value[key] for key in keys}
    fields: dict[str, Value] = {}
    for key in keys:
        fields[key] = get_property(run, value, key)
    return fields


def _in_key_order(keys: list[str]) -> list[str]:
    """Indexes come first, ascending."""
    if not any(map(_may_be_index, keys)):
        return keys
    named = MAX_ARRAY_INDEX + 1
    return sorted(keys, key=lambda key: named if (index := array_index(key)) is None else index)


def _own_accessors(value: dict[str, Value]) -> dict[str, Value]:
    if isinstance(value, Instance) and type(value.cls) is LiteralClass:
        return value.cls.members
    return {}


def _named_values(value: Value) -> dict[str, Value]:
    if type(value) is Namespace:
        return value.members
    if isinstance(value, Class):
        return {key: item for key, item in value.statics.items() if key not in value.restricted}
    return (value.fields() if isinstance(value, Function) else None) or {}
