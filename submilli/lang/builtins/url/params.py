"""`URLSearchParams`: https://url.spec.whatwg.org/#interface-urlsearchparams"""

from __future__ import annotations

from collections.abc import Iterator
from operator import itemgetter
from typing import TYPE_CHECKING
from urllib.parse import unquote_to_bytes

from submilli.lang.builtins.url.costs import pay_for_decoding, pay_for_escapes
from submilli.lang.utf16 import encode_utf8, from_units, to_units
from submilli.lang.values.classes import NativeType
from submilli.lang.values.convert import reserve_string, to_string
from submilli.lang.values.errors import type_error
from submilli.lang.values.iteration import GuestIterator, IterableObject, is_iterable, to_list
from submilli.lang.values.meter import ARRAY_BYTES, ITEM_BYTES, STRING_BYTES
from submilli.lang.values.model import UNDEFINED, Value, is_nullish, is_primitive
from submilli.lang.values.properties import plain_fields

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

_PAIR_BYTES = ARRAY_BYTES + 3 * ITEM_BYTES + 2 * STRING_BYTES
_ITERATOR_BYTES = 600
_ESCAPES = [
    chr(byte) if bytes([byte]).isalnum() or byte in b"*-._" else f"%{byte:02X}"
    for byte in range(256)
]
_ESCAPES[ord(" ")] = "+"


class SearchParams(IterableObject):
    __slots__ = ("changed", "pairs")

    def __init__(self) -> None:
        self.pairs: list[tuple[str, str]] = []
        """Changed in place, since iterators are live."""
        self.changed = False
        """Whether the URL that it belongs to has yet to catch up."""

    def iterate(self, run: Run) -> Iterator[Value]:
        for pair in self.pairs:
            run.meter.new_array(2)
            yield list(pair)

    def read(self, run: Run, query: str) -> None:
        """Take the pairs of `query`, in place of its own."""
        pay_for_decoding(run, query)
        count = query.count("&") + 1
        run.meter.spend(12 * count)
        run.meter.allocate(_PAIR_BYTES * count + len(query))
        fields = (field.partition("=") for field in query.removeprefix("?").split("&") if field)
        self.pairs[:] = [(_decode(name), _decode(value)) for name, _, value in fields]
        self.changed = False


def _decode(text: str) -> str:
    text = text.replace("+", " ")
    if text.isascii() and "%" not in text:
        return text
    return to_units(unquote_to_bytes(encode_utf8(text)).decode(errors="replace"))


def _encode(run: Run, text: str) -> str:
    pay_for_escapes(run, text)
    return encode_utf8(text).decode("latin-1").translate(_ESCAPES)


def _well_formed(run: Run, value: Value) -> str:
    text = to_string(run, value)
    if text.isascii():
        return text
    run.meter.spend(len(text))
    run.meter.new_string(len(text), ascii=False)
    return to_units(from_units(text))


def _positions(run: Run, params: SearchParams, name: Value, value: Value = UNDEFINED) -> list[int]:
    """Of the pairs with this name and, if one is given, this value."""
    name = _well_formed(run, name)
    wanted = (name,) if value is UNDEFINED else (name, _well_formed(run, value))
    pairs = params.pairs
    run.meter.spend(3 + len(pairs) * (1 + (sum(map(len, wanted)) >> 8)))
    named = [index for index, pair in enumerate(pairs) if pair[0] == name]
    return named if value is UNDEFINED else [index for index in named if pairs[index] == wanted]


def _remove(params: SearchParams, positions: list[int]) -> None:
    if positions:
        gone = set(positions)
        params.pairs[:] = [pair for index, pair in enumerate(params.pairs) if index not in gone]
    params.changed = True


URL_SEARCH_PARAMS = NativeType("URLSearchParams", SearchParams)


@URL_SEARCH_PARAMS.constructor
def construct(run: Run, init: Value = UNDEFINED) -> SearchParams:
    run.meter.new_object(1)
    params = SearchParams()
    if is_primitive(init):
        params.read(run, "" if is_nullish(init) else to_string(run, init))
    elif is_iterable(init):
        entries = to_list(run, init)
        for entry in entries:
            pair = () if is_primitive(entry) else to_list(run, entry)
            if len(pair) != 2:
                raise type_error("Each query pair must be an iterable [name, value] tuple")
            append(run, params, pair[0], pair[1])
    else:
        fields = plain_fields(run, init).copy()
        for name, value in fields.items():
            append(run, params, name, value)
    return params


@URL_SEARCH_PARAMS.getter("size")
def size(run: Run, params: SearchParams) -> float:
    return float(len(params.pairs))


@URL_SEARCH_PARAMS.method("get")
def get(run: Run, params: SearchParams, name: Value) -> str | None:
    positions = _positions(run, params, name)
    return params.pairs[positions[0]][1] if positions else None


@URL_SEARCH_PARAMS.method("getAll")
def get_all(run: Run, params: SearchParams, name: Value) -> list[str]:
    positions = _positions(run, params, name)
    run.meter.new_array(len(positions))
    return [params.pairs[position][1] for position in positions]


@URL_SEARCH_PARAMS.method("has")
def has(run: Run, params: SearchParams, name: Value, value: Value = UNDEFINED) -> bool:
    return bool(_positions(run, params, name, value))


@URL_SEARCH_PARAMS.method("append")
def append(run: Run, params: SearchParams, name: Value, value: Value) -> Value:
    run.meter.spend(5)
    run.meter.allocate(_PAIR_BYTES)
    name = _well_formed(run, name)
    value = _well_formed(run, value)
    params.pairs.append((name, value))
    params.changed = True
    return UNDEFINED


@URL_SEARCH_PARAMS.method("set")
def set_value(run: Run, params: SearchParams, name: Value, value: Value) -> Value:
    append(run, params, name, value)
    first, *others = _positions(run, params, params.pairs[-1][0])
    params.pairs[first] = params.pairs[-1]
    _remove(params, others)
    return UNDEFINED


@URL_SEARCH_PARAMS.method("delete")
def delete(run: Run, params: SearchParams, name: Value, value: Value = UNDEFINED) -> Value:
    _remove(params, _positions(run, params, name, value))
    return UNDEFINED


@URL_SEARCH_PARAMS.method("sort")
def sort(run: Run, params: SearchParams) -> Value:
    pairs = params.pairs
    run.meter.spend(sum(1 + (len(name) >> 6) for name, _ in pairs) * len(pairs).bit_length())
    pairs.sort(key=itemgetter(0))
    params.changed = True
    return UNDEFINED


@URL_SEARCH_PARAMS.method("forEach")
def for_each(run: Run, params: SearchParams, visit: Value) -> Value:
    call = run.callback(visit, 3)
    for name, value in params.pairs:
        call(value, name, params)
    return UNDEFINED


@URL_SEARCH_PARAMS.method("keys")
def keys(run: Run, params: SearchParams) -> GuestIterator:
    run.meter.allocate(_ITERATOR_BYTES)
    return GuestIterator(map(itemgetter(0), params.pairs))


@URL_SEARCH_PARAMS.method("values")
def values(run: Run, params: SearchParams) -> GuestIterator:
    run.meter.allocate(_ITERATOR_BYTES)
    return GuestIterator(map(itemgetter(1), params.pairs))


@URL_SEARCH_PARAMS.method("entries")
def entries(run: Run, params: SearchParams) -> GuestIterator:
    run.meter.allocate(_ITERATOR_BYTES)
    return GuestIterator(params.iterate(run))


@URL_SEARCH_PARAMS.method("toString")
def to_text(run: Run, params: SearchParams) -> str:
    fields = []
    for name, value in params.pairs:
        fields.append(f"{_encode(run, name)}={_encode(run, value)}")
    reserve_string(run, sum(map(len, fields)) + len(fields))
    return "&".join(fields)
