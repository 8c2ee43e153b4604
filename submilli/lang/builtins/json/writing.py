"""Values to JSON text. Python's encoder writes numbers differently and cannot be metered."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from itertools import islice
from json.encoder import encode_basestring
from math import isfinite, trunc
from types import NoneType

from submilli.lang.builtins.text import BATCH, LONE_SURROGATE, Builder, pieces_of
from submilli.lang.numerals import number_text
from submilli.lang.values.classes import base_of
from submilli.lang.values.convert import to_string
from submilli.lang.values.errors import range_error, type_error
from submilli.lang.values.members import find_method, get_property
from submilli.lang.values.model import (
    MAX_DEPTH,
    UNDEFINED,
    BigInt,
    Bytes,
    Function,
    HostObject,
    Value,
    is_primitive,
)
from submilli.lang.values.properties import own_keys
from submilli.lang.values.run import Run

_SHORT = 200
"""A string up to this long is paid for with its batch."""
_SHALLOW = 5
"""Down to here nothing minds the stack or looks for a cycle, which would show further down."""
_MAX_SHAPES = 64
_MAX_SHAPE_KEYS = 64
_EXACT = 1e15
_CONSTANTS = {True: "true", False: "false", None: "null"}


def _quote(text: str) -> str:
    quoted = encode_basestring(text)
    if text.isascii() or text.isprintable():  # No surrogate is printable.
        return quoted
    return re.sub(LONE_SURROGATE, lambda lone: f"\\u{ord(lone[0]):x}", quoted)


class Writer(Builder):
    """Writes one value. With `extended`, a bigint is its digits and bytes are base64."""

    __slots__ = ("_extended", "_gap", "_on_lossy", "_open", "_shapes", "keys", "replacer")

    def __init__(
        self,
        run: Run,
        *,
        gap: str = "",
        extended: bool = False,
        on_lossy: Callable[[Value], None] | None = None,
    ) -> None:
        super().__init__(run)
        self.replacer: Function | None = None
        self.keys: list[str] | None = None
        """The only keys to write."""
        self._gap = gap
        self._extended = extended
        self._on_lossy = on_lossy
        self._shapes: dict[tuple[str, ...], list[tuple[str, str]]] = {}
        """For the keys of a plain object: each with its label, in the order of writing."""
        self._open: set[int] = set()

    def text_of(self, value: Value) -> Value:
        """`UNDEFINED` if JSON has no text for it."""
        self.run.meter.spend(12)
        value = self._prepare({"": value}, "", value)
        if value is UNDEFINED:
            return UNDEFINED
        self._write(value, 0)
        return self.finish()

    def _prepare(self, holder: Value, key: str | int, value: Value) -> Value:
        """What is to be written in the place of `value`: `UNDEFINED` for nothing."""
        run, kind = self.run, type(value)
        if not (kind is list or (kind is dict and "toJSON" not in value) or is_primitive(value)):
            run.meter.spend(4)
            to_json = find_method(run, value, "toJSON")
            if isinstance(to_json, Function):
                value = run.call(to_json, value, str(key))
        if self.replacer is not None:
            value = run.call(self.replacer, holder, str(key), value)
        if type(value) is not dict and isinstance(value, Function):
            self._lose(value)
            return UNDEFINED
        return value

    def _lose(self, value: Value) -> None:
        if self._on_lossy is not None:
            self._on_lossy(value)

    def _write(self, value: Value, depth: int) -> None:
        if self._write_leaf(value):
            return
        write: Callable[[Value, int], None]
        write = self._write_array if isinstance(value, list) else self._write_object
        if depth < _SHALLOW:
            write(value, depth)
            return
        if id(value) in self._open:
            raise type_error("Converting circular structure to JSON")
        if depth >= MAX_DEPTH:
            raise range_error(f"The value is nested more than {MAX_DEPTH} levels deep")
        self._open.add(id(value))
        self.run.stack.nest(3, write, value, depth)
        self._open.remove(id(value))

    def _write_leaf(self, value: Value) -> bool:
        """Writes it, unless it is to be an array or an object."""
        if type(value) is str:
            self._write_string(value)
        elif type(value) is float:
            if not isfinite(value):
                self._lose(value)
            self.pieces.append(number_text(value) if isfinite(value) else "null")
        elif value is None or type(value) is bool:
            self.pieces.append(_CONSTANTS[value])
        elif type(value) is BigInt:
            if not self._extended:
                raise type_error("Do not know how to serialize a BigInt")
            self.pieces.append(to_string(self.run, value))
        elif type(value) is Bytes and self._extended:
            from submilli.lang.builtins.uint8array.codecs import to_base64

            self._write_string(to_base64(self.run, value))
        else:
            if isinstance(base_of(value), HostObject):
                self._lose(value)
            return False
        return True

    def _write_string(self, text: str) -> None:
        self.pieces.append('"')
        for piece in pieces_of(text):
            self.run.meter.spend(4 + (len(piece) >> (4 if piece.isascii() else 0)))
            quoted = _quote(piece)
            self.run.meter.new_string(len(quoted), quoted.isascii())
            self.pieces.append(quoted[1:-1])
            if len(piece) < len(text):
                self.flush()
        self.pieces.append('"')

    # In the two loops, the branches before `else` are shortcuts for the commonest items.

    def _write_array(self, array: list[Value], depth: int) -> None:
        pieces, is_plain, gap = self.pieces, self.replacer is None, self._gap
        self.run.meter.spend(4 + 2 * len(array))
        newline = gap and "\n" + gap * depth
        lead, comma = f"[{newline}{gap}", f",{newline}{gap}"
        depth += 1
        for index, item in enumerate(islice(array, len(array))):
            kind = type(item) if is_plain else None
            if kind is dict and depth < _SHALLOW and "toJSON" not in item:
                pieces.append(lead)
                self._write_object(item, depth)
            elif kind is str and len(item) <= _SHORT and item.isascii():
                pieces.append(lead + encode_basestring(item))
            elif kind is float and -_EXACT < item < _EXACT:
                pieces.append(f"{lead}{trunc(item) if item.is_integer() else number_text(item)}")
            else:
                item = self._prepare(array, index, item)
                pieces.append(lead)
                self._write(None if item is UNDEFINED else item, depth)
            lead = comma
            if len(pieces) > BATCH:
                self.flush()
        pieces.append(newline + "]" if lead is comma else "[]")

    def _write_object(self, value: Value, depth: int) -> None:
        run, pieces, is_plain, gap = self.run, self.pieces, self.replacer is None, self._gap
        is_dict = type(value) is dict
        labels: Iterable[tuple[str, str]] | None
        labels = self._shapes.get(tuple(value)) if is_dict and self._shapes else None
        run.meter.spend(6 + 3 * len(value) if is_dict else 6)
        newline = gap and "\n" + gap * depth
        lead, comma = f"{{{newline}{gap}", f",{newline}{gap}"
        depth += 1
        labels = labels or self._labels(value)
        for key, label in labels:
            item = value.get(key, UNDEFINED) if is_dict else get_property(run, value, key)
            kind = type(item) if is_plain else None
            if kind is str and len(item) <= _SHORT:
                text = encode_basestring(item) if item.isascii() else _quote(item)
                pieces.append(f"{lead}{label}{text}")
            elif kind is float and -_EXACT < item < _EXACT:
                number = trunc(item) if item.is_integer() else number_text(item)
                pieces.append(f"{lead}{label}{number}")
            elif kind is bool or kind is NoneType:
                pieces.append(f"{lead}{label}{_CONSTANTS[item]}")
            elif kind is list and depth < _SHALLOW:
                pieces.append(lead + label)
                self._write_array(item, depth)
            else:
                item = self._prepare(value, key, item)
                if item is UNDEFINED:
                    continue
                pieces.append(lead + label)
                self._write(item, depth)
            lead = comma
            if len(pieces) > BATCH:
                self.flush()
        pieces.append(newline + "}" if lead is comma else "{}")

    def _labels(self, value: Value) -> Iterable[tuple[str, str]]:
        keys = own_keys(self.run, value) if self.keys is None else self.keys
        self.run.meter.spend(4 * len(keys))
        colon = ": " if self._gap else ":"
        if max(map(len, keys), default=0) > _SHORT:
            return ((key, Writer(self.run).text_of(key) + colon) for key in keys)
        labels = ((key, _quote(key) + colon) for key in keys)
        if self.keys is not None or type(value) is not dict:
            return labels
        if len(keys) > _MAX_SHAPE_KEYS or len(self._shapes) >= _MAX_SHAPES:
            return labels
        shape = self._shapes[tuple(value)] = list(labels)
        return shape
