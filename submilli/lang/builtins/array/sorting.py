"""`sort` and `toSorted`. Python's own sort runs only where no guest code can."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from submilli.lang.values.classes import ARRAY
from submilli.lang.values.convert import to_number, to_string
from submilli.lang.values.errors import describe, type_error
from submilli.lang.values.meter import STRING_BYTES
from submilli.lang.values.model import UNDEFINED, Function, Undefined, Value
from submilli.lang.values.run import Run

if TYPE_CHECKING:
    from submilli.lang.builtins.array.columns import Column

Compare = Callable[[Value, Value], Value]

_FEW = 12
_INSERTION_LIMIT = 64
_WORKING_BYTES = 24  # For each item: a copy, its key and the space for merging.


@ARRAY.method("sort")
def sort(run: Run, array: list[Value], compare: Value) -> list[Value]:
    items = in_order(run, array, compare)
    run.require_mutable(array)
    array[: len(items)] = items
    return array


@ARRAY.method("toSorted")
def to_sorted(run: Run, array: list[Value], compare: Value) -> list[Value]:
    run.meter.new_array(len(array))
    return in_order(run, array, compare)


def in_order(run: Run, array: list[Value], compare: Value) -> list[Value]:
    """A sorted copy, with `undefined` last."""
    if compare is not UNDEFINED and not isinstance(compare, Function):
        raise type_error(
            f"The comparison function must be either a function or undefined: {describe(compare)}"
        )
    length = len(array)
    run.meter.spend(length)
    run.meter.allocate(_WORKING_BYTES * length)
    kinds = set(map(type, array))
    items = [item for item in array if item is not UNDEFINED] if Undefined in kinds else array[:]
    if len(items) > 1:
        if not isinstance(compare, Function):
            items = _by_columns(run, items, [(_texts(run, items), False)])
        else:
            items = _by_keys(run, items, compare) or _merge_sort(
                run, items, run.callback(compare, 2, frames=8)
            )
    items += [UNDEFINED] * (length - len(items))
    return items


# By keys


def _texts(run: Run, items: list[Value]) -> list[str]:
    texts = []
    for item in items:
        if type(item) is not str:
            run.meter.spend(2)
            run.meter.allocate(STRING_BYTES + 24)
            item = to_string(run, item)
        texts.append(item)
    return texts


def _by_keys(run: Run, items: list[Value], compare: Function) -> list[Value] | None:
    ordering = compare.ordering() if len(items) > _FEW else None
    if ordering is None:
        return None
    from submilli.lang.builtins.array.columns import columns_of

    items = items[::-1] if ordering.reverses_ties else items
    columns = columns_of(run, items, ordering)
    return _by_columns(run, items, columns) if columns else None


def _by_columns(run: Run, items: list[Value], columns: list[Column]) -> list[Value]:
    """Each sort is stable, so the last column goes first."""
    rounds = len(items).bit_length()
    for column, _ in columns:
        run.meter.spend(len(items) * rounds >> 2)
        if type(column[0]) is str:
            run.meter.scan(sum(map(len, column)) * rounds)
    if len(columns) == 1:
        column, descending = columns[0]
        # Python asks for each item's key once, in order. The item is `next`'s unused default.
        return sorted(items, key=partial(next, iter(column)), reverse=descending)
    run.meter.new_array(len(items))
    order = list(range(len(items)))
    for column, descending in reversed(columns):
        order.sort(key=column.__getitem__, reverse=descending)
        run.meter.poll()
    return list(map(items.__getitem__, order))


# By calling the comparator. Like V8, these only ever ask whether the later of two items goes before
# the earlier, so that a careless `a > b ? 1 : -1` leaves ties in the order that Node leaves them.


def _merge_sort(run: Run, items: list[Value], compare: Compare) -> list[Value]:
    size = len(items)
    if size < _INSERTION_LIMIT:
        return _insertion_sort(run, items, compare)
    while size >= _INSERTION_LIMIT:
        size = (size + 1) // 2
    runs = []
    for start in range(0, len(items), size):
        runs.append(_insertion_sort(run, items[start : start + size], compare))
    while len(runs) > 1:
        merged = []
        while len(runs) > 1:
            later = runs.pop()
            merged.append(_merge(run, runs.pop(), later, compare))
        runs += reversed(merged)
    return runs[0]


def _goes_before(run: Run, compare: Compare, later: Value, earlier: Value) -> bool:
    return to_number(run, compare(later, earlier)) < 0.0


def _insertion_sort(run: Run, items: list[Value], compare: Compare) -> list[Value]:
    if len(items) < 2:
        return items
    descending = _goes_before(run, compare, items[1], items[0])
    end = 2
    while end < len(items) and _goes_before(run, compare, items[end], items[end - 1]) is descending:
        end += 1
    done = items[end - 1 :: -1] if descending else items[:end]
    for item in items[end:]:
        low, high = 0, len(done)
        while low < high:
            middle = (low + high) >> 1
            order = compare(item, done[middle])
            if (order if type(order) is float else to_number(run, order)) < 0.0:
                high = middle
            else:
                low = middle + 1
        done.insert(low, item)
    return done


def _merge(run: Run, earlier: list[Value], later: list[Value], compare: Compare) -> list[Value]:
    if not _goes_before(run, compare, later[0], earlier[-1]):
        return earlier + later
    merged: list[Value] = []
    rest = iter(earlier)
    head = next(rest)
    for taken, item in enumerate(later):
        while True:
            order = compare(item, head)
            if (order if type(order) is float else to_number(run, order)) < 0.0:
                break
            merged.append(head)
            head = next(rest, UNDEFINED)  # No item is `undefined`.
            if head is UNDEFINED:
                return merged + later[taken:]
        merged.append(item)
    return [*merged, head, *rest]
