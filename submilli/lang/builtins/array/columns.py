"""The keys of a recognised comparator, worked out for all the items at once.

Each operation is the real one, on values so plain that it can run no guest code. For anything else,
and for any error, the sort calls the comparator after all.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Collection
from itertools import repeat

from submilli.lang.values.classes import class_of
from submilli.lang.values.convert import truthy
from submilli.lang.values.errors import Thrown
from submilli.lang.values.model import UNDEFINED, Counted, HostObject, Instance, Value, is_nullish
from submilli.lang.values.orderings import ITEM, Ordering, SortKey, Term
from submilli.lang.values.properties import get_index
from submilli.lang.values.run import Run

Column = tuple[list[Value], bool]
"""A key for each item, all numbers or all strings, and whether they are to descend."""

_BATCH = 1024
_FRAMES = 160
_LONGEST_TEXT = 256
_SCALARS = {str, float}
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_PURE_METHODS = {
    "Array": ("indexOf",),
    "Date": ("getTime", "valueOf"),
    "Map": ("get",),
    "String": ("toLowerCase", "toUpperCase", "trim", "slice", "indexOf"),
}


class _NotPlain(Exception):
    pass


def columns_of(run: Run, items: list[Value], ordering: Ordering) -> list[Column] | None:
    try:
        columns: list[Column] = run.stack.nest(_FRAMES, _columns, run, items, ordering)
    except (_NotPlain, Thrown, KeyError, IndexError, ZeroDivisionError):
        return None
    return columns


def _columns(run: Run, items: list[Value], ordering: Ordering) -> list[Column]:
    columns: list[Column] = [([], key.descending) for key in ordering.keys]
    for start in range(0, len(items), _BATCH):
        # Calling the comparator is slower, but holds no keys.
        if start and run.meter.free_memory(1024 * _BATCH) < 1024 * _BATCH:
            raise _NotPlain
        batch = _Batch(run, items[start : start + _BATCH], ordering)
        for term, types in ordering.demands:
            values = batch.values(term)
            _require(types is None or set(map(type, values)) <= types)
        for key, (column, _) in zip(ordering.keys, columns, strict=True):
            column += batch.keys(key)
            _require(type(column[0]) is type(column[-1]))
    return columns


def _require(condition: bool) -> None:
    if not condition:
        raise _NotPlain


def _kind(values: list[Value], allowed: Collection[type] | None = None) -> type:
    """The one type that they all have."""
    kind, *others = set(map(type, values))
    _require(not others and (allowed is None or kind in allowed))
    return kind


class _Batch(Counted):
    __slots__ = ("_known", "_length", "_outer", "_run")

    def __init__(self, run: Run, items: list[Value], ordering: Ordering) -> None:
        self._run = run
        self._outer = ordering.outer
        self._length = len(items)
        self._known = {ITEM: items}

    def keys(self, key: SortKey) -> list[Value]:
        values = self.values(key.term)
        self._run.meter.allocate(32 * self._length)
        if key.comparison not in ("-", "<"):
            _kind(values, {str})
            return self._collated(values, key)
        if _kind(values, _SCALARS if key.comparison == "<" else {float}) is float:
            _require(not any(map(math.isnan, values)))
        return values

    def _collated(self, texts: list[str], key: SortKey) -> list[str]:
        from submilli.lang.builtins.intl.collation import Collator

        run, settings = self._run, [self.values(setting)[0] for setting in key.settings]
        if key.comparison == "compare":
            collator = settings[0]
            _require(type(collator) is Collator)
        else:
            locales, options, *_ = *settings, UNDEFINED, UNDEFINED
            _require(Collator.are_plain(locales, options))
            collator = Collator(run, locales, options)
        run.meter.scan(sum(map(len, texts)))
        known = {text: collator.sort_key(run, text) for text in dict.fromkeys(texts)}
        return list(map(known.__getitem__, texts))

    def values(self, term: Term) -> list[Value]:
        if term not in self._known:
            operands = list(map(self.values, term.operands))
            self._run.meter.spend(2 + (self._length >> 1))
            self._known[term] = self._apply(term, operands)
        return self._known[term]

    def _apply(self, term: Term, operands: list[list[Value]]) -> list[Value]:
        run, value = self._run, term.value
        match term.operation:
            case "constant":
                return [value] * self._length
            case "outer":
                return [self._outer[value]] * self._length
            case "read":
                return self._read(operands[0], operands[1], term.operands[1])
            case "??":
                return [y if is_nullish(x) else x for x, y in zip(*operands, strict=True)]
            case "||":
                return [x if truthy(x) else y for x, y in zip(*operands, strict=True)]
            case "+" | "-" | "*" | "/":
                for operand in operands:
                    _kind(operand, {float})
                return list(map(_ARITHMETIC[term.operation], *operands))
            case "new":
                return self._each(lambda *args: value.construct(run, args), operands)
            case "call":
                return self._each(lambda *args: value.invoke(run, UNDEFINED, args), operands)
            case "method":
                return self._call_method(value, operands[0], operands[1:])
        raise _NotPlain

    def _read(self, holders: list[Value], keys: list[Value], key: Term) -> list[Value]:
        kind, name = _kind(holders), key.value if key.operation == "constant" else None
        if type(name) is str and issubclass(kind, dict):
            if kind is dict:
                return list(map(dict.get, holders, keys, repeat(UNDEFINED)))
            if issubclass(kind, Instance):  # What it lacks could be a getter.
                return list(map(operator.itemgetter(name), holders))
        _require(kind in (dict, list, str))
        if name == "length":
            return list(map(float, map(len, holders)))
        if kind is list and type(name) is float and name.is_integer() and name >= 0:
            return list(map(operator.itemgetter(int(name)), holders))
        _kind(keys, _SCALARS)
        self._run.meter.spend(2 * self._length)
        return list(map(get_index, repeat(self._run), holders, keys))

    def _call_method(self, name: str, holders: list[Value], args: list[list[Value]]) -> list[Value]:
        kind = _kind(holders)
        _require(kind in (str, list) or issubclass(kind, HostObject))
        _require(kind is not str or max(map(len, holders)) <= _LONGEST_TEXT)
        cls = class_of(holders[0])
        if cls is None or cls.owner is not None or name not in _PURE_METHODS.get(cls.name, ()):
            raise _NotPlain
        run, method = self._run, cls.find(name)
        _require(len(args) <= method.most)
        self._require_scalars(args)
        return list(map(method.implementation, repeat(run), holders, *args))

    def _each(self, call: Callable[..., Value], args: list[list[Value]]) -> list[Value]:
        self._require_scalars(args)
        return list(map(call, *args))

    def _require_scalars(self, args: list[list[Value]]) -> None:
        self._run.meter.spend(2 * self._length)
        for column in args:
            _kind(column, _SCALARS)
