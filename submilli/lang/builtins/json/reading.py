"""JSON text to values, by Python's decoder. The text is measured and paid for first."""

from __future__ import annotations

import re
from itertools import accumulate
from json import JSONDecoder
from typing import NoReturn

from submilli.lang.values.errors import Thrown, range_error
from submilli.lang.values.members import get_property
from submilli.lang.values.meter import (
    ARRAY_BYTES,
    ITEM_BYTES,
    KEY_BYTES,
    OBJECT_BYTES,
    STRING_BYTES,
)
from submilli.lang.values.model import MAX_DEPTH, UNDEFINED, Function, Value
from submilli.lang.values.properties import delete_property, own_keys, set_property
from submilli.lang.values.run import Run

_PIECE = 1 << 16
_SHORT = 1024
_LARGE = 1 << 20
_MAX_SHARED = 512
_NOT_PUNCTUATION = bytes(byte for byte in range(256) if byte not in b'"[]{},:')
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_SECOND_OF_PAIR = r"(?<=\\u[dD][89abAB][0-9a-fA-F]{2})\\u([dD][c-fC-F][0-9a-fA-F]{2})"


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(name)


_decode = JSONDecoder(parse_int=float, parse_constant=_refuse_constant).decode


def parse(run: Run, text: str) -> Value:
    run.meter.spend(12 + (len(text) >> 3))
    depth, size = measure(run, text)
    if depth > MAX_DEPTH:
        raise _problem(run, text)
    run.meter.allocate(size)
    try:
        return run.stack.nest(depth + 4, _decode, _with_pairs_apart(run, text))
    except ValueError:
        raise _problem(run, text) from None


def _problem(run: Run, text: str) -> Thrown:
    from submilli.lang.builtins.json.problems import first_problem

    return first_problem(run, text)


def _with_pairs_apart(run: Run, text: str) -> str:
    """Python would make one character of two escaped surrogates, but not if one is written out."""
    escapes = text.count("\\ud") + text.count("\\uD") if "\\" in text else 0
    if not escapes:
        return text
    run.meter.spend(4 * escapes + (len(text) >> 2))
    run.meter.allocate(2 * len(text) + (STRING_BYTES + ITEM_BYTES) * escapes)
    return re.sub(_SECOND_OF_PAIR, lambda escape: chr(int(escape[1], 16)), text)


def measure(run: Run, text: str) -> tuple[int, int]:
    """At least how deep the value is nested, and at least how many bytes it takes."""
    width = 1 if text.isascii() else 2
    if len(text) <= _SHORT:
        containers = text.count("[") + text.count("{")
        if containers <= MAX_DEPTH:
            return containers, OBJECT_BYTES * containers + 16 * len(text)
    if "\\" in text:
        run.meter.new_string(len(text), text.isascii())
        text = text.replace("\\\\", "_").replace('\\"', "_")
    depth, size = _measure_containers(run, text)
    generous = size + STRING_BYTES * (text.count('"') // 2) + width * len(text)
    if generous < _LARGE or depth > MAX_DEPTH or run.meter.free_memory(generous) >= generous:
        return depth, generous
    return depth, size + _measure_strings(run, text, width)


def _measure_containers(run: Run, text: str) -> tuple[int, int]:
    """Their depth and their bytes. `text` has no escaped quote."""
    deepest = depth = size = in_string = 0
    for start in range(0, len(text), _PIECE):
        piece = text[start : start + _PIECE].encode("latin-1", "ignore")
        marks = piece.translate(None, _NOT_PUNCTUATION)
        run.meter.spend(len(marks) >> 1)
        quotes = marks.count(b'"')
        # What is left of most strings is `""`. Dropping those first leaves little to split.
        marks = b"".join(marks.replace(b'""', b"").split(b'"')[in_string::2])
        in_string ^= quotes & 1
        steps = memoryview(marks.translate(_STEPS, b",:")).cast("b")
        levels = list(accumulate(steps, initial=depth))
        deepest, depth = max(deepest, *levels), levels[-1]
        arrays, objects, keys = marks.count(b"["), marks.count(b"{"), marks.count(b":")
        items = max(marks.count(b",") + arrays + objects - keys, 0)
        size += ARRAY_BYTES * arrays + ITEM_BYTES * items
        size += OBJECT_BYTES * objects + KEY_BYTES * keys
    return deepest, size


def _measure_strings(run: Run, text: str, width: int) -> int:
    """Slower and closer, for a value that only just fits: equal keys and characters are shared."""
    shared: set[str] = set()
    size = 0
    for found in re.finditer(r'"([^"]*+)(?:"(:)?|\Z)', text):
        run.meter.spend(4)
        length = found.end(1) - found.start(1)
        if length <= 1 or (found[2] and length <= _SHORT):
            if found[1] in shared:
                continue
            if len(shared) < _MAX_SHARED and (found[2] or found[1].isascii()):
                shared.add(found[1])
        size += STRING_BYTES + width * length
    return size


def revive(run: Run, holder: Value, key: str, reviver: Function, depth: int = 0) -> Value:
    """https://tc39.es/ecma262/#sec-internalizejsonproperty"""
    run.meter.spend(8)
    value = get_property(run, holder, key)
    if isinstance(value, (list, dict)):
        if depth >= MAX_DEPTH:  # The reviver can change what is yet to be visited.
            raise range_error(f"The value is nested more than {MAX_DEPTH} levels deep")
        names = own_keys(run, value)
        for name in names:
            item = run.stack.nest(1, revive, run, value, name, reviver, depth + 1)
            if item is UNDEFINED:
                delete_property(run, value, name)
            else:
                set_property(run, value, name, item)
    return run.call(reviver, holder, key, value)
