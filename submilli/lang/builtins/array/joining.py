"""An array as text."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from submilli.lang.builtins.text import BATCH, Builder, concatenate
from submilli.lang.numerals import number_text
from submilli.lang.values.classes import ARRAY
from submilli.lang.values.convert import reserve_string, to_string
from submilli.lang.values.errors import range_error
from submilli.lang.values.model import MAX_DEPTH, MAX_STRING_LENGTH, UNDEFINED, Value, is_nullish
from submilli.lang.values.run import Run

_STRINGS = {str}
_STRINGS_AND_NUMBERS = {str, float}


class _Joining(set[int]):
    """The arrays that are being joined. One that holds itself is written as nothing there."""


@ARRAY.method("join")
def join(run: Run, array: list[Value], separator: Value) -> str:
    return _join(run, array, separator_text(run, separator), 0)


@ARRAY.method("toString")
def to_text(run: Run, array: list[Value]) -> str:
    return _join(run, array, ",", 0)


def separator_text(run: Run, separator: Value) -> str:
    return "," if separator is UNDEFINED else to_string(run, separator)


def _join(run: Run, array: list[Value], separator: str, depth: int) -> str:
    run.meter.spend(1 + (len(array) >> 1))
    kinds = set(map(type, array))
    if kinds <= _STRINGS:
        return concatenate(run, array, separator)
    if kinds <= _STRINGS_AND_NUMBERS and 1 < len(array) <= BATCH:
        run.meter.spend(2 * len(array))
        texts = [item if type(item) is str else number_text(item) for item in array]
        return concatenate(run, texts, separator)
    if depth >= MAX_DEPTH:
        raise range_error(f"The array is nested more than {MAX_DEPTH} levels deep")
    joining = run.cache(_Joining)
    if id(array) in joining:
        return ""
    joining.add(id(array))
    try:
        return join_items(run, iter(array), len(array), separator, depth)
    finally:
        joining.remove(id(array))


def join_items(
    run: Run, items: Iterator[Value], length: int, separator: str, depth: int = 0
) -> str:
    if len(separator) * (length - 1) > MAX_STRING_LENGTH:
        reserve_string(run, len(separator) * (length - 1))
    text = Builder(run)
    for start in range(0, length, BATCH):
        count = min(length - start, BATCH)
        run.meter.spend(2 * count)
        pieces = [""] if start else []
        for item in islice(items, count):
            if type(item) is float:
                pieces.append(number_text(item))
            elif isinstance(item, list):
                pieces.append(run.stack.nest(2, _join, run, item, ",", depth + 1))
            else:
                pieces.append("" if is_nullish(item) else to_string(run, item))
        text.add(concatenate(run, pieces, separator))
    return text.finish()
