"""Reads the `locales` and `options` arguments. `Temporal` reads its options the same way."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from submilli.lang.values.convert import to_number, to_string
from submilli.lang.values.errors import describe, range_error, shorten, type_error
from submilli.lang.values.model import UNDEFINED, Value, is_primitive
from submilli.lang.values.properties import plain_fields

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

Options = dict[str, Value]

_LOCALES = ("en", "en-us", "default")  # Node knows no `default`, and so uses its own.


def check_locales(run: Run, locales: Value) -> None:
    """Only the first of a list counts: Node would use it."""
    if isinstance(locales, list):
        locales = locales[0] if locales else UNDEFINED
    if locales is UNDEFINED or (type(locales) is str and locales[:8].lower() in _LOCALES):
        return
    raise range_error(f'The locale {describe(locales)} is not supported: use "en-US" or "en"')


def read_options(run: Run, options: Value) -> Options:
    """Those that are not `undefined`."""
    if options is UNDEFINED:
        return {}
    if is_primitive(options):
        raise type_error(f"Options must be an object, not {describe(options)}")
    fields = plain_fields(run, options)
    run.meter.spend(5 + 3 * len(fields))
    return {name: value for name, value in fields.items() if value is not UNDEFINED}


def read_format(run: Run, locales: Value, options: Value, supported: Collection[str]) -> Options:
    """Refuses what it would otherwise have to ignore."""
    check_locales(run, locales)
    given = read_options(run, options)
    for name in given:
        if name not in supported:
            listed = ", ".join(supported)
            raise range_error(f"The option `{shorten(name)}` is not supported: use {listed}")
    return given


def choice(run: Run, given: Options, name: str, allowed: Collection[str], default: str = "") -> str:
    if name not in given:
        return default
    text = to_string(run, given[name])
    if text not in allowed:
        raise range_error(f"{name} must be one of {', '.join(allowed)}, not {describe(text)}")
    return text


def whole_number(run: Run, given: Options, name: str, least: int, most: int) -> int | None:
    if name not in given:
        return None
    number = to_number(run, given[name])
    if not least <= number <= most:
        raise range_error(f"{name} value is out of range: it must be from {least} to {most}")
    return int(number)
