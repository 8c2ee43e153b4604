"""What the collections share: calling a program's function on each item, and handing items out."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

from submilli.lang.values.classes import NativeType
from submilli.lang.values.convert import truthy
from submilli.lang.values.errors import describe, type_error
from submilli.lang.values.iteration import GuestIterator, iterate
from submilli.lang.values.model import UNDEFINED, Delegate, Function, Value, is_primitive
from submilli.lang.values.properties import get_index
from submilli.lang.values.run import Run, require_function

_ITERATOR_BYTES = 600

ABSENT = object()
"""An argument that was left out, where that differs from `undefined`. It is never a value."""


def with_this(run: Run, function: Value, this: Value) -> Function:
    """`function` as it is called when a method was given a `thisArg`."""
    checked = require_function(function)
    return checked if this is UNDEFINED else Delegate(checked, run.owner, (this,))


def visitor(
    run: Run,
    function: Value,
    this: Value = UNDEFINED,
    whole: Value = ABSENT,
    indexes: Iterator[float] | None = None,
) -> Callable[[Value], Value]:
    """Takes each item in turn, and calls `function(item, index, whole)` with what it can see."""
    if this is not UNDEFINED or not isinstance(function, Function):
        function = with_this(run, function, this)
    wanted = function.wanted
    if wanted <= 1:
        if type(function) is NativeType and (conversion := function.plain_call()) is not None:
            return partial(_convert, run, conversion.implementation)
        return run.callback(function, 1)
    next_index = (indexes or count(0.0)).__next__
    if wanted == 2 or whole is ABSENT:
        call = run.callback(function, 2)
        return lambda item: call(item, next_index())
    call = run.callback(function, 3)
    return lambda item: call(item, next_index(), whole)


def _convert(run: Run, conversion: Callable[[Run, Value], Value], item: Value) -> Value:
    """The short way for `map(Number)` and `filter(Boolean)`."""
    run.meter.spend(2)
    return conversion(run, item)


def first_passing(items: Iterator[Value], call: Callable[[Value], Value]) -> tuple[int, Value]:
    """How many items fail the test before one passes, and that one; else -1 and `undefined`."""
    for skipped, item in enumerate(items):
        verdict = call(item)
        if verdict is not False and (verdict is True or truthy(verdict)):
            return skipped, item
    return -1, UNDEFINED


def fold(
    run: Run,
    items: Iterator[Value],
    function: Value,
    total: Value,
    indexes: Iterator[float],
    whole: Value = ABSENT,
) -> Value:
    """`reduce`. Without a `total` it starts from the first item."""
    wanted = min(require_function(function).wanted, 3 if whole is ABSENT else 4)
    if total is ABSENT:
        total = next(items, ABSENT)
        if total is ABSENT:
            raise type_error("Reduce of empty array with no initial value")
        next(indexes)
    call = run.callback(function, max(wanted, 2))
    if wanted <= 2:
        for item in items:
            total = call(total, item)
    elif wanted == 3:
        for item in items:
            total = call(total, item, next(indexes))
    else:
        for item in items:
            total = call(total, item, next(indexes), whole)
    return total


def new_iterator(run: Run, source: Iterator[Value]) -> GuestIterator:
    run.meter.allocate(_ITERATOR_BYTES)
    return GuestIterator(source)


def pairs_in(run: Run, pairs: Value) -> Iterator[Value]:
    """Each `[key, value]` of an iterable, as exactly two items."""
    for pair in iterate(run, pairs):
        run.meter.spend(2)
        if type(pair) is list and len(pair) == 2:
            yield pair
        elif is_primitive(pair):
            raise type_error(f"Iterator value {describe(pair)} is not an entry object")
        else:
            run.meter.spend(6)
            key = get_index(run, pair, 0.0)
            yield key, get_index(run, pair, 1.0)
