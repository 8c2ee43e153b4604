"""`JSON`: https://tc39.es/ecma262/#sec-json-object"""

from __future__ import annotations

from collections.abc import Callable

from submilli.lang.builtins.json.reading import parse, revive
from submilli.lang.builtins.json.writing import Writer
from submilli.lang.values.classes import Namespace
from submilli.lang.values.convert import to_integer, to_string
from submilli.lang.values.model import UNDEFINED, Function, Value
from submilli.lang.values.properties import to_key
from submilli.lang.values.run import Run

__all__ = ["parse", "stringify"]

JSON = Namespace("JSON")
GLOBALS = {"JSON": JSON}

_MAX_GAP = 10


def stringify(run: Run, value: Value, on_lossy: Callable[[Value], None] | None = None) -> Value:
    """The text, or `UNDEFINED`. `on_lossy` sees each value that the text cannot bring back."""
    return Writer(run, on_lossy=on_lossy).text_of(value)


@JSON.function("parse")
def parse_(run: Run, text: Value, reviver: Value) -> Value:
    value = parse(run, to_string(run, text))
    return revive(run, {"": value}, "", reviver) if isinstance(reviver, Function) else value


@JSON.function("stringify")
def stringify_(run: Run, value: Value, replacer: Value, space: Value) -> Value:
    writer = Writer(run, gap="" if space is UNDEFINED else _gap(run, space))
    if isinstance(replacer, Function):
        writer.replacer = replacer
    elif isinstance(replacer, list):
        run.meter.spend(2 * len(replacer))
        run.meter.new_object(2 * len(replacer))
        keys = (to_key(run, key) for key in replacer if type(key) in (str, float))
        writer.keys = list(dict.fromkeys(keys))
    return writer.text_of(value)


def _gap(run: Run, space: Value) -> str:
    if type(space) is float:
        return " " * min(to_integer(run, space), _MAX_GAP)
    return space[:_MAX_GAP] if type(space) is str else ""
