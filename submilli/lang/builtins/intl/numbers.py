"""`Intl.NumberFormat`. It rounds a number's shortest decimal form, halves away from zero."""

from __future__ import annotations

import decimal
from decimal import MAX_EMAX, MAX_PREC, ROUND_HALF_UP, Context, Decimal
from typing import TYPE_CHECKING

from submilli.lang.builtins.intl import currencies, units
from submilli.lang.builtins.intl.objects import NumberService
from submilli.lang.builtins.intl.options import Options, choice, read_format, whole_number
from submilli.lang.values import bigints
from submilli.lang.values.convert import to_numeric, to_string, truthy
from submilli.lang.values.errors import describe, range_error, type_error
from submilli.lang.values.model import BigInt, Value

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

_OPTIONS = (
    *("style", "currency", "currencySign", "notation", "signDisplay", "useGrouping"),
    *("minimumIntegerDigits", "minimumFractionDigits", "maximumFractionDigits"),
    *("minimumSignificantDigits", "maximumSignificantDigits", "roundingMode"),
    *("compactDisplay", "currencyDisplay", "trailingZeroDisplay", "unit", "unitDisplay"),
)
_NOTATIONS = ("standard", "scientific", "engineering", "compact")
_SIGN_DISPLAYS = ("auto", "never", "always", "exceptZero", "negative")
_COMPACT_SUFFIXES = {
    "short": ("", "K", "M", "B", "T"),
    "long": ("", " thousand", " million", " billion", " trillion"),
}
# How the magnitude is rounded: of a positive number, and of a negative one.
_ROUNDINGS = {
    "ceil": (decimal.ROUND_UP, decimal.ROUND_DOWN),
    "floor": (decimal.ROUND_DOWN, decimal.ROUND_UP),
    "expand": (decimal.ROUND_UP, decimal.ROUND_UP),
    "trunc": (decimal.ROUND_DOWN, decimal.ROUND_DOWN),
    "halfCeil": (ROUND_HALF_UP, decimal.ROUND_HALF_DOWN),
    "halfFloor": (decimal.ROUND_HALF_DOWN, ROUND_HALF_UP),
    "halfExpand": (ROUND_HALF_UP, ROUND_HALF_UP),
    "halfTrunc": (decimal.ROUND_HALF_DOWN, decimal.ROUND_HALF_DOWN),
    "halfEven": (decimal.ROUND_HALF_EVEN, decimal.ROUND_HALF_EVEN),
}
# The host's own decimal context must have no say.
_EXACT = Context(MAX_PREC, ROUND_HALF_UP, -MAX_EMAX, MAX_EMAX, clamp=0, flags=[], traps=[])
_ONE = Decimal(1)


class NumberFormat(NumberService):
    __slots__ = (
        "_accounting",
        "_bare_integers",
        "_compact_suffixes",
        "_fewest_fraction",
        "_fewest_integer",
        "_fewest_significant",
        "_group_from",
        "_most_fraction",
        "_notation",
        "_percent",
        "_prefix",
        "_roundings",
        "_sign_display",
        "_significant",
        "_unit_suffixes",
    )

    def __init__(self, run: Run, locales: Value, options: Value) -> None:
        run.meter.spend(25)
        given = read_format(run, locales, options, _OPTIONS)
        style = choice(run, given, "style", ("decimal", "currency", "percent", "unit"))
        currency = _currency(run, given, required=style == "currency")
        sign = choice(run, given, "currencySign", ("standard", "accounting"))
        self._percent = style == "percent"
        display = choice(run, given, "currencyDisplay", ("symbol", "code"))
        self._prefix = currencies.prefix_of(currency, display) if style == "currency" else ""
        self._unit_suffixes = _unit_suffixes(run, given) if style == "unit" else ("", "")
        compact = choice(run, given, "compactDisplay", _COMPACT_SUFFIXES, "short")
        self._compact_suffixes = _COMPACT_SUFFIXES["short" if self._prefix else compact]
        self._roundings = _ROUNDINGS[choice(run, given, "roundingMode", _ROUNDINGS, "halfExpand")]
        zeros = choice(run, given, "trailingZeroDisplay", ("auto", "stripIfInteger"))
        self._bare_integers = zeros == "stripIfInteger"
        self._notation = choice(run, given, "notation", _NOTATIONS, "standard")
        self._accounting = style == "currency" and sign == "accounting"
        self._sign_display = choice(run, given, "signDisplay", _SIGN_DISPLAYS, "auto")
        self._group_from = _group_from(run, given, compact=self._notation == "compact")
        self._fewest_integer = whole_number(run, given, "minimumIntegerDigits", 1, 21) or 1
        if style == "currency" and self._notation == "standard":
            usual = currencies.fraction_digits_of(currency)
            self._read_precision(run, given, usual, usual)
        else:
            self._read_precision(run, given, 0, 0 if self._percent else 3)

    def _read_precision(self, run: Run, given: Options, usual_fewest: int, usual_most: int) -> None:
        """With both a fraction and a significant limit, the one that keeps more digits holds."""
        least = self._fewest_significant = whole_number(
            run, given, "minimumSignificantDigits", 1, 21
        )
        limit = whole_number(run, given, "maximumSignificantDigits", least or 1, 21)
        self._significant = limit or (least and 21)
        self._fewest_fraction = 0
        self._most_fraction: int | None = None
        if self._significant:
            return
        fewest = whole_number(run, given, "minimumFractionDigits", 0, 100)
        most = whole_number(run, given, "maximumFractionDigits", 0, 100)
        if fewest is None and most is None and self._notation == "compact":
            self._significant, self._most_fraction = 2, 0
            return
        if fewest is None:
            fewest = usual_fewest if most is None else min(usual_fewest, most)
        if most is not None and most < fewest:
            raise range_error(
                "maximumFractionDigits value is out of range: it is below the minimum"
            )
        self._fewest_fraction = fewest
        self._most_fraction = max(usual_most, fewest) if most is None else most

    def apply(self, run: Run, *args: Value) -> str:
        value = to_numeric(run, args[0])
        text = bigints.decimal_text(run, value.value) if isinstance(value, BigInt) else repr(value)
        number = Decimal(text)
        length = 48 + 2 * max(number.adjusted(), self._fewest_integer) + (self._most_fraction or 0)
        run.meter.spend(30 + (length >> 2))
        run.meter.new_string(length)
        zero = number.is_nan()
        if number.is_finite():
            magnitude = number.copy_abs().scaleb(2 * self._percent, _EXACT)
            rounded, exponent = self._scale(magnitude, self._roundings[number.is_signed()])
            text = self._prefix + self._digits(rounded) + self._suffix(exponent)
            zero = not rounded
        else:
            text = self._prefix.removesuffix("\xa0") + ("NaN" if zero else "∞")
        text += "%" if self._percent else self._unit_suffixes[text != "1"]
        return self._signed(text, number.is_signed(), zero)

    def _scale(self, number: Decimal, rounding: str) -> tuple[Decimal, int]:
        """The rounded digits, and the power of ten that the notation takes out of them."""
        if self._notation == "standard" or not number:
            return self._round(number, rounding), 0
        exponent = self._exponent(number.adjusted())
        rounded = self._round(number.scaleb(-exponent, _EXACT), rounding)
        carried = self._exponent(rounded.adjusted() + exponent)  # 999,999 is 1M, not 1000K.
        if carried > exponent:
            return self._round(number.scaleb(-carried, _EXACT), rounding), carried
        return rounded, exponent

    def _exponent(self, magnitude: int) -> int:
        if self._notation == "scientific":
            return magnitude
        thousands = magnitude - magnitude % 3
        return thousands if self._notation == "engineering" else min(max(thousands, 0), 12)

    def _round(self, number: Decimal, rounding: str) -> Decimal:
        places = self._most_fraction
        if self._significant:
            significant = self._significant - 1 - number.adjusted()
            places = significant if places is None else max(places, significant)
        return number.quantize(_ONE.scaleb(-(places or 0), _EXACT), rounding, _EXACT)

    def _digits(self, number: Decimal) -> str:
        whole, _, fraction = f"{number:f}".partition(".")
        whole = whole.zfill(self._fewest_integer)
        if self._group_from and len(whole) >= self._group_from:
            whole = format(Decimal(whole), f"0{len(whole) + (len(whole) - 1) // 3},f")
        fraction, fewest = fraction.rstrip("0"), self._fewest_fraction
        if self._fewest_significant:
            fewest = self._fewest_significant - 1 - (number.adjusted() if number else 0)
        if fraction or not self._bare_integers:
            fraction = fraction.ljust(fewest, "0")
        return f"{whole}.{fraction}" if fraction else whole

    def _suffix(self, exponent: int) -> str:
        if self._notation in ("standard", "compact"):
            return self._compact_suffixes[exponent // 3]
        return f"E{exponent}"

    def _signed(self, text: str, negative: bool, zero: bool) -> str:
        display = self._sign_display
        if display == "never" or (zero and display in ("exceptZero", "negative")):
            return text
        if negative:
            abbreviated = self._notation == "compact" and text[-1] in "KMBT"
            return f"({text})" if self._accounting and not abbreviated else "-" + text
        return "+" + text if display in ("always", "exceptZero") else text


def _currency(run: Run, given: Options, *, required: bool) -> str:
    if "currency" not in given:
        if required:
            raise type_error("Currency code is required with currency style.")
        return ""
    code = to_string(run, given["currency"])
    if len(code) != 3 or not (code.isascii() and code.isalpha()):
        raise range_error(f"Invalid currency code {describe(code)}: use three letters, as in USD")
    return code.upper()


def _unit_suffixes(run: Run, given: Options) -> tuple[str, str]:
    if "unit" not in given:
        raise type_error("Unit is required with unit style.")
    width = choice(run, given, "unitDisplay", ("short", "narrow", "long"))
    return units.suffixes_of(choice(run, given, "unit", units.NAMES), width)


def _group_from(run: Run, given: Options, *, compact: bool) -> int:
    """The fewest integer digits that get commas, or 0 for never."""
    grouping = given.get("useGrouping", "true")
    if not truthy(grouping):
        return 0
    if grouping in ("true", "false"):
        return 5 if compact else 4
    if grouping is True:
        return 4
    return 5 if choice(run, given, "useGrouping", ("always", "auto", "min2")) == "min2" else 4


def format_number(run: Run, value: float | BigInt, locales: Value, options: Value) -> str:
    """`toLocaleString`"""
    return NumberFormat(run, locales, options).apply(run, value)
