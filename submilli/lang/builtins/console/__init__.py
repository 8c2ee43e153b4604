"""`console`, which formats as Node does: https://nodejs.org/api/util.html#utilformatformat-args"""

from __future__ import annotations

import re
from collections.abc import Sequence

from submilli.lang.builtins.text import Builder, host_text, substring
from submilli.lang.numerals import number_text
from submilli.lang.values.classes import Namespace
from submilli.lang.values.meter import ITEM_BYTES, STRING_BYTES
from submilli.lang.values.model import UNDEFINED, Value
from submilli.lang.values.run import Run

CONSOLE = Namespace("console")
GLOBALS = {"console": CONSOLE}


@CONSOLE.function("log", "debug", "error", "info", "warn")
def log(run: Run, *values: Value) -> Value:
    text = values[0] if len(values) == 1 and type(values[0]) is str else _format(run, values)
    run.meter.scan(len(text))
    run.meter.allocate(len(text) + (STRING_BYTES + ITEM_BYTES) * text.count("\n"))
    lines = text.split("\n")
    for line in lines:
        run.meter.spend(4)
        run.log(host_text(run.meter, line))
    return UNDEFINED


def _format(run: Run, values: Sequence[Value]) -> str:
    text = Builder(run)
    used = 0
    if values and type(values[0]) is str and "%" in values[0]:
        used = _fill(run, text, values)
    for index in range(used, len(values)):
        run.meter.spend(2)
        if index:
            text.add(" ")
        text.add(_show(run, values[index]))
    return text.finish()


def _show(run: Run, value: Value) -> str:
    if type(value) is str:
        return value
    if type(value) is float and value:
        return number_text(value)
    from submilli.lang.builtins.console.inspection import inspect

    return inspect(run, value)


def _fill(run: Run, text: Builder, values: Sequence[Value]) -> int:
    """Writes the first value with its placeholders filled in. Gives how many values that took."""
    from submilli.lang.builtins.console.placeholders import PLACEHOLDERS

    template = values[0]
    run.meter.spend(len(template) >> 2)
    used, done = 1, 0
    for found in re.finditer("%([%sdifjoOc])", template):
        run.meter.spend(6)
        if found[1] != "%" and used == len(values):
            continue
        text.add(substring(run, template, done, found.start()))
        done = found.end()
        if found[1] == "%":
            text.add("%")
        else:
            text.add(PLACEHOLDERS[found[1]](run, values[used]))
            used += 1
    text.add(substring(run, template, done, len(template)))
    return used
