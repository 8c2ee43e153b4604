"""The methods that walk an array. A `Uint8Array` has the same ones.

A walk sees what its callback changes, but never goes past the length that it started with.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, islice

from submilli.lang.builtins.walking import ABSENT, first_passing, fold, new_iterator, visitor
from submilli.lang.values.classes import ARRAY
from submilli.lang.values.convert import truthy
from submilli.lang.values.iteration import GuestIterator, iterate
from submilli.lang.values.members import item_at
from submilli.lang.values.model import UNDEFINED, Bytes, Value
from submilli.lang.values.run import Run

Items = list[Value] | Bytes

_UNPAID_ITEMS = 4096


def length_of(array: Items) -> int:
    return len(array.data if isinstance(array, Bytes) else array)


def forwards(array: Items) -> Iterator[Value]:
    return map(float, array.data) if isinstance(array, Bytes) else islice(array, len(array))


def _backwards(run: Run, array: Items) -> Iterator[Value]:
    return (item_at(run, array, index) for index in reversed(range(length_of(array))))


def _last_indexes(array: Items) -> Iterator[float]:
    return count(length_of(array) - 1.0, -1.0)


@ARRAY.method("forEach")
def for_each(run: Run, array: Items, visit: Value, this: Value = UNDEFINED) -> Value:
    call = visitor(run, visit, this, array)
    for item in forwards(array):
        call(item)
    return UNDEFINED


@ARRAY.method("map")
def map_(run: Run, array: list[Value], change: Value, this: Value = UNDEFINED) -> list[Value]:
    call = visitor(run, change, this, array)
    length = len(array)
    run.meter.new_array(length)
    # At full length from the start, so that a count of live memory sees what was paid for.
    result: list[Value] = [UNDEFINED] * length
    for index, item in zip(range(length), array):  # noqa: B905 - a keyword would slow the call
        result[index] = call(item)
    return result


@ARRAY.method("filter")
def filter_(run: Run, array: list[Value], test: Value, this: Value = UNDEFINED) -> list[Value]:
    call = visitor(run, test, this, array)
    result: list[Value] = []
    items = islice(array, len(array))
    for _ in range(0, len(array) or 1, _UNPAID_ITEMS):
        before = len(result)
        for item in islice(items, _UNPAID_ITEMS):
            verdict = call(item)
            if verdict is not False and (verdict is True or truthy(verdict)):
                result.append(item)
        run.meter.new_array(len(result) - before)
    return result


@ARRAY.method("some")
def some(run: Run, array: Items, test: Value, this: Value = UNDEFINED) -> bool:
    return first_passing(forwards(array), visitor(run, test, this, array))[0] >= 0


@ARRAY.method("every")
def every(run: Run, array: Items, test: Value, this: Value = UNDEFINED) -> bool:
    call = visitor(run, test, this, array)
    for item in forwards(array):
        verdict = call(item)
        if verdict is not True and not truthy(verdict):
            return False
    return True


@ARRAY.method("find")
def find(run: Run, array: Items, test: Value, this: Value = UNDEFINED) -> Value:
    return first_passing(forwards(array), visitor(run, test, this, array))[1]


@ARRAY.method("findIndex")
def find_index(run: Run, array: Items, test: Value, this: Value = UNDEFINED) -> float:
    return float(first_passing(forwards(array), visitor(run, test, this, array))[0])


@ARRAY.method("findLast")
def find_last(run: Run, array: Items, test: Value, this: Value = UNDEFINED) -> Value:
    return first_passing(
        _backwards(run, array), visitor(run, test, this, array, _last_indexes(array))
    )[1]


@ARRAY.method("findLastIndex")
def find_last_index(run: Run, array: Items, test: Value, this: Value = UNDEFINED) -> float:
    last = length_of(array) - 1.0
    skipped, _ = first_passing(
        _backwards(run, array), visitor(run, test, this, array, count(last, -1.0))
    )
    return -1.0 if skipped < 0 else last - skipped


@ARRAY.method("reduce")
def reduce(run: Run, array: Items, combine: Value, initial: Value = ABSENT) -> Value:
    return fold(run, forwards(array), combine, initial, count(0.0), array)


@ARRAY.method("reduceRight")
def reduce_right(run: Run, array: Items, combine: Value, initial: Value = ABSENT) -> Value:
    return fold(run, _backwards(run, array), combine, initial, _last_indexes(array), array)


@ARRAY.method("values")
def values(run: Run, array: Items) -> GuestIterator:
    return new_iterator(run, iter(iterate(run, array)))


@ARRAY.method("keys")
def keys(run: Run, array: Items) -> GuestIterator:
    return new_iterator(run, (float(index) for index, _ in enumerate(iterate(run, array))))


@ARRAY.method("entries")
def entries(run: Run, array: Items) -> GuestIterator:
    return new_iterator(run, _numbered(run, array))


def _numbered(run: Run, array: Items) -> Iterator[Value]:
    for index, item in enumerate(iterate(run, array)):
        run.meter.new_array(2)
        yield [float(index), item]
