"""The members of every iterator: https://tc39.es/ecma262/#sec-iterator-helper-objects"""

from __future__ import annotations

from collections.abc import Generator, Iterator
from itertools import count

from submilli.lang.builtins.walking import ABSENT, first_passing, fold, new_iterator, visitor
from submilli.lang.values import iteration
from submilli.lang.values.convert import to_integer, to_number, truthy
from submilli.lang.values.errors import describe, range_error, type_error
from submilli.lang.values.iteration import ITERATOR, GuestIterator
from submilli.lang.values.model import UNDEFINED, Counted, Value
from submilli.lang.values.run import Run, require_function

Steps = Generator[Value, None, None]

_FRAMES_PER_HELPER = 8  # More than it uses: each also takes C stack.


@ITERATOR.method("next")
def next_(run: Run, this: GuestIterator) -> dict[str, Value]:
    run.meter.new_object(2)
    value = next(this.source, ABSENT)
    if value is ABSENT:
        this.close()
        return {"value": UNDEFINED, "done": True}
    return {"value": value, "done": False}


@ITERATOR.method("close")
def close(run: Run, this: GuestIterator) -> Value:
    this.close()
    return UNDEFINED


# Consumers


@ITERATOR.method("toArray")
def to_array(run: Run, this: GuestIterator) -> list[Value]:
    return iteration.to_list(run, this)


@ITERATOR.method("forEach")
def for_each(run: Run, this: GuestIterator, visit: Value) -> Value:
    call = visitor(run, visit)
    items = this.source  # Named, since `close` may take it from `this` meanwhile.
    for item in items:
        call(item)
    return UNDEFINED


@ITERATOR.method("reduce")
def reduce(run: Run, this: GuestIterator, combine: Value, initial: Value = ABSENT) -> Value:
    return fold(run, this.source, combine, initial, count(0.0))


def _first(run: Run, this: GuestIterator, test: Value, *, passing: bool) -> tuple[int, Value]:
    call = visitor(run, test)
    try:
        return first_passing(this.source, lambda item: truthy(call(item)) is passing)
    finally:
        this.close()


@ITERATOR.method("find")
def find(run: Run, this: GuestIterator, test: Value) -> Value:
    return _first(run, this, test, passing=True)[1]


@ITERATOR.method("some")
def some(run: Run, this: GuestIterator, test: Value) -> bool:
    return _first(run, this, test, passing=True)[0] >= 0


@ITERATOR.method("every")
def every(run: Run, this: GuestIterator, test: Value) -> bool:
    return _first(run, this, test, passing=False)[0] < 0


# Helpers, which work as their items are asked for


class _Helper(Counted):
    """Steps that may call the program, which may ask for them again or chain them very deep."""

    __slots__ = ("_busy", "_run", "_steps")

    def __init__(self, run: Run, steps: Steps) -> None:
        self._run = run
        self._steps = steps
        self._busy = False

    def __iter__(self) -> Iterator[Value]:
        return self

    def __next__(self) -> Value:
        if self._busy:
            raise type_error("The iterator is already running")
        self._run.meter.spend(4)
        self._busy = True
        try:
            return self._run.stack.nest(_FRAMES_PER_HELPER, self._steps.__next__)
        finally:
            self._busy = False


def _helper(run: Run, source: GuestIterator, steps: Steps) -> GuestIterator:
    helper = new_iterator(run, _Helper(run, steps))
    if source.on_close is not None:
        helper.on_close = source.close
    return helper


def _results(run: Run, this: GuestIterator, function: Value) -> Iterator[tuple[Value, Value]]:
    """Each item, with what `function` makes of it."""
    require_function(function)
    return (
        (item, run.call(function, UNDEFINED, item, float(index)))
        for index, item in enumerate(this.source)
    )


@ITERATOR.method("map")
def map_(run: Run, this: GuestIterator, change: Value) -> GuestIterator:
    return _helper(run, this, (result for _, result in _results(run, this, change)))


@ITERATOR.method("filter")
def filter_(run: Run, this: GuestIterator, test: Value) -> GuestIterator:
    verdicts = _results(run, this, test)
    return _helper(run, this, (item for item, verdict in verdicts if truthy(verdict)))


@ITERATOR.method("flatMap")
def flat_map(run: Run, this: GuestIterator, change: Value) -> GuestIterator:
    return _helper(run, this, _flattened(run, _results(run, this, change)))


def _flattened(run: Run, results: Iterator[tuple[Value, Value]]) -> Steps:
    for _, inner in results:
        if type(inner) is str:
            raise type_error("The function of flatMap must give an array or an iterator, not text")
        for item in iteration.iterate(run, inner):  # noqa: UP028 - `yield from` would close it
            yield item


def _count(run: Run, value: Value) -> int:
    number = to_number(run, value)
    if not number > -1:
        raise range_error(f"{describe(value)} must be positive")
    return to_integer(run, number)


@ITERATOR.method("take")
def take(run: Run, this: GuestIterator, limit: Value) -> GuestIterator:
    return _helper(run, this, _taken(this, _count(run, limit)))


def _taken(this: GuestIterator, limit: int) -> Steps:
    for _, item in zip(range(limit), this.source, strict=False):
        yield item
    this.close()


@ITERATOR.method("drop")
def drop(run: Run, this: GuestIterator, limit: Value) -> GuestIterator:
    return _helper(run, this, _dropped(run, this, _count(run, limit)))


def _dropped(run: Run, this: GuestIterator, limit: int) -> Steps:
    for index, item in enumerate(this.source):
        run.meter.spend(1)
        if index >= limit:
            yield item
