"""Case, normal forms and dictionary order, which go by whole characters and not by units."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from submilli.lang.builtins.text import LONE_SURROGATE, Builder, guest_text, host_text, pieces_of
from submilli.lang.values.classes import STRING
from submilli.lang.values.convert import to_string
from submilli.lang.values.errors import range_error
from submilli.lang.values.model import UNDEFINED, Value
from submilli.lang.values.run import Run

_FORMS = ("NFC", "NFD", "NFKC", "NFKD")
_LONGEST_DECOMPOSITION = "\ufdfa"  # Eighteen characters.
_DECOMPOSE_TO_MARKS = dict.fromkeys(map(ord, "\u0f73\u0f75\u0f81\uff9e\uff9f"), "\u0301\u0301")


def _convert(run: Run, text: str, change: Callable[[str], str], length: int) -> str:
    """`length` is about how long the result can be."""
    characters = host_text(run.meter, text, "surrogatepass")
    run.meter.spend(4 + (length >> 3))
    run.meter.new_string(length, ascii=False)
    characters = change(characters)
    return guest_text(run.meter, characters)


@STRING.method("toLowerCase")
def to_lower_case(run: Run, text: str) -> str:
    if not text.isascii():
        return _convert(run, text, str.lower, len(text))
    run.meter.new_string(len(text))
    return text.lower()


@STRING.method("toUpperCase")
def to_upper_case(run: Run, text: str) -> str:
    if not text.isascii():
        return _convert(run, text, str.upper, 2 * len(text))
    run.meter.new_string(len(text))
    return text.upper()


def _check_locales(run: Run, locales: Value) -> None:
    if locales is not UNDEFINED:
        from submilli.lang.builtins.intl.options import check_locales

        check_locales(run, locales)


@STRING.method("toLocaleLowerCase")
def to_locale_lower_case(run: Run, text: str, locales: Value = UNDEFINED) -> str:
    _check_locales(run, locales)
    return to_lower_case(run, text)


@STRING.method("toLocaleUpperCase")
def to_locale_upper_case(run: Run, text: str, locales: Value = UNDEFINED) -> str:
    _check_locales(run, locales)
    return to_upper_case(run, text)


@STRING.method("localeCompare")
def locale_compare(
    run: Run, text: str, other: Value, locales: Value = UNDEFINED, options: Value = UNDEFINED
) -> float:
    import submilli.lang.builtins.intl.collation as collation

    return collation.compare(run, text, to_string(run, other), locales, options)


@STRING.method("normalize")
def normalize(run: Run, text: str, form: Value = UNDEFINED) -> str:
    name: Value = "NFC" if form is UNDEFINED else to_string(run, form)
    if name not in _FORMS:
        raise range_error(f"The normalization form should be one of {', '.join(_FORMS)}.")
    if text.isascii():
        return text
    import unicodedata

    run.meter.spend(2 * len(text))
    if len(text) > 64:
        # Python takes quadratic time to put a row of combining marks in order.
        run.meter.new_string(3 * len(text), ascii=False)
        characters = host_text(run.meter, text, "surrogatepass").translate(_DECOMPOSE_TO_MARKS)
        for row in re.finditer(rb"[^\0]{16,}", bytes(map(unicodedata.combining, characters))):
            run.meter.spend(len(row[0]) ** 2)
    length = 4 * len(text) + 14 * text.count(_LONGEST_DECOMPOSITION)
    return _convert(run, text, partial(unicodedata.normalize, name), length)


@STRING.method("isWellFormed")
def is_well_formed(run: Run, text: str) -> bool:
    if text.isascii():
        return True
    for piece in pieces_of(text):
        run.meter.spend(2 + (len(piece) >> 1))
        if re.search(LONE_SURROGATE, piece):
            return False
    return True


@STRING.method("toWellFormed")
def to_well_formed(run: Run, text: str) -> str:
    if is_well_formed(run, text):
        return text
    mended = Builder(run)
    for piece in pieces_of(text):
        run.meter.spend(len(piece))
        run.meter.new_string(len(piece), ascii=False)
        mended.add(re.sub(LONE_SURROGATE, "\ufffd", piece))
    return mended.finish()
