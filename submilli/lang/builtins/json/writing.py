"""Values to JSON text. Python's encoder writes numbers differently and cannot be metered."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from itertools import islice
from json.encoder import encode_basestring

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
_LEVELS_PER_NEST = 8
_MAX_LABELS = 1024
_CONSTANTS = {True: "true", False: "false", None: "null"}


def _quote(text: str) -> str:
    quoted = encode_basestring(text)
    if text.isascii() or text.isprintable():  # No surrogate is printable.
        return quoted
    return re.sub(LONE_SURROGATE, lambda lone: f"\\u{ord(lone[0]):x}", quoted)


class Writer(Builder):
    """Writes one value. With `extended`, a bigint is its digits and bytes are base64."""

    __slots__ = ("_extended", "_gap", "_labels", "_on_lossy", "_open", "keys", "replacer")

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
        self._labels: dict[str, str] = {}
        self._open: set[int] = set()

    def text_of(self, value: Value) -> Value:
        """`UNDEFINED` if JSON has no text for it."""
        self.run.meter.spend(12)
        value = self._prepare({"": value}, "", value)
        if value is UNDEFINED:
            return UNDEFINED
        self._write(value, "\n" if self._gap else "")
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

    def _write(self, value: Value, newline: str) -> None:
        """`newline` starts a line at the value's own depth, if there are to be lines."""
        kind = type(value)
        if kind is not dict and kind is not list and self._write_leaf(value):
            return
        identity, open_ = id(value), self._open
        if identity in open_:
            raise type_error("Converting circular structure to JSON")
        depth = len(open_)
        if depth >= MAX_DEPTH:
            raise range_error(f"The value is nested more than {MAX_DEPTH} levels deep")
        write: Callable[[Value, str], None]
        write = self._write_array if isinstance(value, list) else self._write_object
        open_.add(identity)
        if depth % _LEVELS_PER_NEST == _LEVELS_PER_NEST - 1:
            self.run.stack.nest(3 * _LEVELS_PER_NEST, write, value, newline)
        else:
            write(value, newline)
        open_.remove(identity)

    def _write_leaf(self, value: Value) -> bool:
        """Writes it, unless it is to be an array or an object."""
        if type(value) is str:
            self._write_string(value)
        elif type(value) is float:
            if not math.isfinite(value):
                self._lose(value)
            self.pieces.append(number_text(value) if math.isfinite(value) else "null")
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

    def _write_array(self, array: list[Value], newline: str) -> None:
        pieces, is_plain = self.pieces, self.replacer is None
        self.run.meter.spend(4 + 2 * len(array))
        inner = newline + self._gap
        lead, comma = "[" + inner, "," + inner
        for index, item in enumerate(islice(array, len(array))):
            kind = type(item)
            if kind is str and is_plain and len(item) <= _SHORT:
                pieces.append(lead + (encode_basestring(item) if item.isascii() else _quote(item)))
            elif kind is float and is_plain and item - item == 0.0:
                pieces.append(lead + number_text(item))
            else:
                if kind is not dict or not is_plain or "toJSON" in item:
                    item = self._prepare(array, index, item)
                pieces.append(lead)
                self._write(None if item is UNDEFINED else item, inner)
            lead = comma
            if len(pieces) > BATCH:
                self.flush()
        pieces.append(newline + "]" if lead is comma else "[]")

    def _write_object(self, value: Value, newline: str) -> None:
        run, pieces, labels, is_plain = self.run, self.pieces, self._labels, self.replacer is None
        fields = value if type(value) is dict else None
        if self.keys is not None:
            keys = self.keys
        elif fields and min(fields) >= ":":  # No key is an index, so they are in order.
            keys = list(fields)
        else:
            keys = own_keys(run, value)
        run.meter.spend(6 + 3 * len(keys))
        inner = newline + self._gap
        lead, comma = "{" + inner, "," + inner
        for key in keys:
            item = get_property(run, value, key) if fields is None else fields.get(key, UNDEFINED)
            kind = type(item)
            label = labels.get(key) or self._label(key)
            if kind is str and is_plain and len(item) <= _SHORT:
                text = encode_basestring(item) if item.isascii() else _quote(item)
                pieces.append(f"{lead}{label}{text}")
            elif kind is float and is_plain and item - item == 0.0:
                pieces.append(f"{lead}{label}{number_text(item)}")
            elif kind is bool and is_plain:
                pieces.append(f"{lead}{label}{_CONSTANTS[item]}")
            else:
                item = self._prepare(value, key, item)
                if item is UNDEFINED:
                    continue
                pieces.append(lead + label)
                self._write(item, inner)
            lead = comma
            if len(pieces) > BATCH:
                self.flush()
        pieces.append(newline + "}" if lead is comma else "{}")

    def _label(self, key: str) -> str:
        if len(key) > _SHORT:
            self.run.meter.new_string(2 * len(key), ascii=False)
            label = Writer(self.run).text_of(key)
        else:
            label = _quote(key)
        label += ": " if self._gap else ":"
        if len(self._labels) < _MAX_LABELS and len(key) <= _SHORT:
            self._labels[key] = label
        return str(label)
