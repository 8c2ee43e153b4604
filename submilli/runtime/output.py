"""Turns what `main` returned into text and plain data, under the run's limits."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from submilli.lang.utf16 import from_units
from submilli.lang.values.classes import base_of
from submilli.lang.values.convert import to_string
from submilli.lang.values.errors import type_error
from submilli.lang.values.hostdata import to_host
from submilli.lang.values.iteration import GuestIterator
from submilli.lang.values.keyed import Map, Set
from submilli.lang.values.model import UNDEFINED, BigInt, HostObject, Value, is_primitive
from submilli.lang.values.run import Run

_MOST_BYTES_PER_CHARACTER = 32
_CONVERSIONS = {
    Map: ("a Map", "Object.fromEntries(map)` or `[...map]"),
    Set: ("a Set", "[...set]"),
    GuestIterator: ("an iterator", "[...iterator]"),
}


class Output:
    """JSON text, which is parsed only if someone wants the value."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def value(self) -> Any:
        import json

        data = json.loads(self.text)
        if "\\ud" in self.text:  # A lone surrogate would fail wherever the host wrote it.
            data = json.loads(from_units(json.dumps(data, ensure_ascii=False)))
        return data


def render(run: Run, value: Value) -> Output | None:
    if value is UNDEFINED:
        return None
    if is_primitive(value):
        data = value.value if type(value) is BigInt else to_host(run, value)
        output = Output(data if type(data) is str else to_string(run, value))
        output.value = data
        return output
    from submilli.lang.builtins.json import stringify
    from submilli.lang.builtins.json.reading import measure

    text = stringify(run, value, on_lossy=_refuse_loss)
    if not isinstance(text, str):
        return None
    # What is shared in the program is repeated in the host's copy, which can be far larger.
    if len(text) * _MOST_BYTES_PER_CHARACTER > run.meter.memory_limit:
        _, size = measure(run, text)
        if size > 2 * run.meter.memory_limit:
            run.meter.allocate(size)
    return Output(from_units(text))


def _refuse_loss(value: Value) -> None:
    if conversion := _CONVERSIONS.get(type(base_of(value))):
        found, fix = conversion
        raise type_error(
            f"The result of main holds {found}, which would be written as {{}}: "
            f"convert it with `{fix}`"
        )
    if isinstance(value, HostObject) and value.cls.owner is not None:
        raise type_error(
            f"The result of main holds a {value.cls.name} from {value.cls.owner}, which would be "
            "written as {}: return the fields that you need from it"
        )
