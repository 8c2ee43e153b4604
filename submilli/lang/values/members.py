"""Reading a property by its name."""

from __future__ import annotations

from typing import TYPE_CHECKING

from submilli.lang.values.classes import (
    ARRAY,
    FUNCTION,
    OBJECT,
    Class,
    Namespace,
    NativeMethod,
    class_of,
)
from submilli.lang.values.errors import describe, shorten, type_error
from submilli.lang.values.model import (
    UNDEFINED,
    Accessor,
    Bytes,
    Delegate,
    Function,
    Instance,
    TaggedArray,
    Value,
)

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

MAX_ARRAY_INDEX = 2**32 - 2


def array_index(name: str) -> int | None:
    """The index that `name` spells, if it is the very text of one."""
    if len(name) <= 10 and name.isdigit() and name.isascii() and (name[0] != "0" or name == "0"):
        index = int(name)
        return index if index <= MAX_ARRAY_INDEX else None
    return None


def get_property(run: Run, value: Value, name: str) -> Value:
    """`value.name`, as a value. Another owner's method stays the reader's wherever it goes."""
    if type(value) is dict:
        return value.get(name, UNDEFINED)
    found = _read(run, value, name)
    if found is UNDEFINED and name == "constructor" and type(value) is not Namespace:
        return class_of(value)
    if isinstance(found, Function):
        cls = value if isinstance(value, Class) else class_of(value)
        if cls is not None and _has_foreign_code(cls, run.owner):
            return delegated(run, found, run.owner)
    return found


def find_method(run: Run, value: Value, name: str) -> Value:
    """`value.name`, to be called at once. Only so does every object have a `toString`."""
    found = _read(run, value, name)
    if found is UNDEFINED and not (isinstance(value, dict) and name in value):
        return OBJECT.find(name)
    return found


def delegated(run: Run, value: Value, owner: str) -> Value:
    """`value` as `owner` takes it from another owner."""
    if not isinstance(value, Function) or isinstance(value, Class):
        return value
    run.meter.allocate(96)
    return Delegate(value, owner)


def _has_foreign_code(cls: Class | None, owner: str) -> bool:
    while cls is not None and cls.owner in (None, owner):
        cls = cls.parent
    return cls is not None


def _read(run: Run, value: Value, name: str) -> Value:
    if isinstance(value, dict):
        if name in value:
            return value[name]
        return _read_instance(run, value, name) if isinstance(value, Instance) else UNDEFINED
    if isinstance(value, (list, str, Bytes)):
        return _read_sequence(run, value, name)
    if isinstance(value, Function):
        return _read_function(run, value, name)
    if type(value) is Namespace:
        return resolve(run, value.members.get(name, UNDEFINED), value)
    cls = class_of(value)
    if cls is None:
        raise type_error(f"Cannot read properties of {describe(value)} (reading '{shorten(name)}')")
    return resolve(run, cls.find(name), value)


def resolve(run: Run, member: Value, this: Value) -> Value:
    """What reading an entry of a member table gives."""
    if type(member) is not Accessor:
        return member
    getter = member.get
    if type(getter) is NativeMethod and isinstance(this, getter.receiver):
        return getter.implementation(run, this)
    return UNDEFINED if getter is None else run.call(getter, this)


def is_off_limits(run: Run, cls: Class, name: str) -> bool:
    return cls.restricted.get(name, run.owner) != run.owner


def _read_instance(run: Run, instance: Instance, name: str) -> Value:
    cls = instance.cls
    if name in cls.restricted:
        if is_off_limits(run, cls, name):
            return UNDEFINED
        if instance.hidden is not None and name in instance.hidden:
            return instance.hidden[name]
    return resolve(run, cls.find(name), instance)


def _read_sequence(run: Run, sequence: list[Value] | str | Bytes, name: str) -> Value:
    items = sequence.data if isinstance(sequence, Bytes) else sequence
    if name == "length":
        return float(len(items))
    index = array_index(name)
    if index is not None:
        return item_at(run, sequence, index)
    if type(sequence) is TaggedArray and name in sequence.fields:
        return sequence.fields[name]
    return resolve(run, (class_of(sequence) or ARRAY).find(name), sequence)


def item_at(run: Run, sequence: list[Value] | str | Bytes, index: int) -> Value:
    if isinstance(sequence, Bytes):
        return float(sequence.data[index]) if 0 <= index < len(sequence.data) else UNDEFINED
    if not 0 <= index < len(sequence):
        return UNDEFINED
    if type(sequence) is str and not sequence.isascii():
        run.meter.new_string(12, ascii=False)  # Python shares only Latin-1 characters.
    return sequence[index]


def _read_function(run: Run, function: Function, name: str) -> Value:
    if isinstance(function, Class):
        if is_off_limits(run, function, name):
            return UNDEFINED
        if home := function.with_static(name):
            return resolve(run, home.statics[name], function)
    fields = function.fields()
    if fields is not None and name in fields:
        return fields[name]
    return resolve(run, FUNCTION.find(name), function)
