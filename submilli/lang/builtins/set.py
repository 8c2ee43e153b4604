"""`Set`: https://tc39.es/ecma262/#sec-set-objects. What it shares with `Map` is in `map`."""

from __future__ import annotations

from collections.abc import Iterator

from submilli.lang.builtins.map import EMPTY_BYTES
from submilli.lang.builtins.text import BATCH
from submilli.lang.builtins.walking import new_iterator
from submilli.lang.values.classes import base_of
from submilli.lang.values.errors import describe, type_error
from submilli.lang.values.iteration import GuestIterator, iterate
from submilli.lang.values.keyed import ENTRY_BYTES, SET, SHORT_KEY, Keyed, Set
from submilli.lang.values.members import find_method
from submilli.lang.values.model import UNDEFINED, Value, is_nullish
from submilli.lang.values.run import Run

GLOBALS = {"Set": SET}


@SET.constructor
def construct(run: Run, values: Value = UNDEFINED) -> Set:
    run.meter.allocate(EMPTY_BYTES)
    made = Set()
    if type(values) is not list:
        for value in () if is_nullish(values) else iterate(run, values):
            run.meter.spend(2)
            made.put(run, value)
        return made
    for start in range(0, len(values), BATCH):
        batch = values[start : start + BATCH]
        run.meter.spend(2 * len(batch))
        if set(map(type, batch)) == {str} and max(map(len, batch)) <= SHORT_KEY:
            distinct = dict.fromkeys(batch)
            run.meter.allocate(ENTRY_BYTES * len(distinct))
            made.entries.update(distinct)
        else:
            for value in batch:
                made.put(run, value)
    return made


@SET.method("add")
def add(run: Run, this: Set, value: Value) -> Set:
    this.put(run, value)
    return this


@SET.method("entries")
def entries(run: Run, this: Set) -> GuestIterator:
    return new_iterator(run, _doubled(run, this))


def _doubled(run: Run, this: Set) -> Iterator[Value]:
    for value in this.keys():  # noqa: SIM118 - not a dict
        run.meter.new_array(2)
        yield [value, value]


def _operand(run: Run, other: Value) -> Keyed:
    """A set or a map as it is; anything else that has `keys()` as a set of them."""
    if isinstance(keyed := base_of(other), Keyed):
        return keyed
    if not isinstance(other, dict):
        raise type_error(f"Expected a Set or a Map, found {describe(other)}")
    return construct(run, run.call(find_method(run, other, "keys"), other))


def _sift(run: Run, source: Keyed, sieve: Keyed, *, shared: bool) -> Iterator[Value]:
    """The values of `source` that are in `sieve` too, or that are not."""
    for value in source.keys():  # noqa: SIM118
        run.meter.spend(2)
        if sieve.has(run, value) is shared:
            yield value


def _collect(run: Run, *sources: Iterator[Value]) -> Set:
    made = construct(run)
    for source in sources:
        for value in source:
            run.meter.spend(2)
            made.put(run, value)
    return made


def _none(values: Iterator[Value]) -> bool:
    return all(False for _ in values)


def _smaller_first(one: Keyed, other: Keyed) -> tuple[Keyed, Keyed]:
    return (one, other) if len(one.entries) <= len(other.entries) else (other, one)


@SET.method("union")
def union(run: Run, this: Set, other: Value) -> Set:
    return _collect(run, this.keys(), _operand(run, other).keys())


@SET.method("intersection")
def intersection(run: Run, this: Set, other: Value) -> Set:
    return _collect(run, _sift(run, *_smaller_first(this, _operand(run, other)), shared=True))


@SET.method("difference")
def difference(run: Run, this: Set, other: Value) -> Set:
    return _collect(run, _sift(run, this, _operand(run, other), shared=False))


@SET.method("symmetricDifference")
def symmetric_difference(run: Run, this: Set, other: Value) -> Set:
    that = _operand(run, other)
    return _collect(run, _sift(run, this, that, shared=False), _sift(run, that, this, shared=False))


@SET.method("isSubsetOf")
def is_subset_of(run: Run, this: Set, other: Value) -> bool:
    return _none(_sift(run, this, _operand(run, other), shared=False))


@SET.method("isSupersetOf")
def is_superset_of(run: Run, this: Set, other: Value) -> bool:
    return _none(_sift(run, _operand(run, other), this, shared=False))


@SET.method("isDisjointFrom")
def is_disjoint_from(run: Run, this: Set, other: Value) -> bool:
    return _none(_sift(run, *_smaller_first(this, _operand(run, other)), shared=True))
