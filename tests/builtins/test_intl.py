"""What `Intl` refuses rather than approximates, and what it costs."""

import decimal

import pytest

from submilli import Limits
from tests.support import error_of, value_of


@pytest.mark.parametrize(
    ("call", "supported"),
    [
        ('(1).toLocaleString("de-DE")', "en-US"),
        ('new Date(0).toLocaleDateString(["fr", "en"])', "en-US"),
        ('"a".localeCompare("b", "sv")', "en-US"),
        ('new Intl.NumberFormat("en", { roundingIncrement: 5 })', "maximumFractionDigits"),
        ('new Intl.NumberFormat("en", { style: "unit", unit: "acre" })', "kilometer"),
        ('new Intl.DateTimeFormat("en", { era: "long" })', "dateStyle"),
        ('new Intl.Collator("en", { caseFirst: "upper" })', "sensitivity"),
    ],
)
def test_an_unsupported_locale_or_option_lists_what_is_supported(call, supported):
    error = error_of(call)
    assert error.name == "RangeError"
    assert supported in error.message


def test_the_hosts_decimal_context_changes_nothing():
    strict = decimal.Context(prec=2, rounding=decimal.ROUND_DOWN, traps=[decimal.Inexact])
    with decimal.localcontext(strict):
        assert value_of("return (1234567.8915).toLocaleString()") == "1,234,567.892"


def test_hoarded_format_functions_count_as_memory():
    source = "const all = []; for (let i = 0; i < 5000; i++) all.push(Intl.NumberFormat().format)"
    assert error_of(source, limits=Limits(memory=1 << 20)).kind == "memory_exhausted"


def test_collation_spends_fuel_by_length():
    source = 'const s = "é".repeat(200000); return s.localeCompare(s + "a")'
    assert error_of(source, limits=Limits(fuel=200_000)).kind == "fuel_exhausted"
