"""What `Temporal` has beyond the standard, and its errors' advice."""

import pytest

from tests.support import error_of, value_of


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("new Temporal.Duration({ hours: 1 })", "PT1H"),
        ('Temporal.Now.zonedDateTime("asia/tokyo").timeZoneId', "Asia/Tokyo"),
        ('Temporal.PlainMonthDay.from("03-05").month', "3"),
        ('Temporal.PlainDateTime.from("2026-03-05T14:07").toPlainMonthDay()', "03-05"),
        ('Temporal.PlainDateTime.from("2026-03-05T14:07").toPlainYearMonth()', "2026-03"),
    ],
)
def test_additions(expression, text):
    assert value_of(f"return `${{{expression}}}`") == text


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        ('Temporal.PlainDate.from("2026-03-05T14:07Z")', "Temporal.Instant.from"),
        ('Temporal.PlainDate.from("2026-03-05[u-ca=hebrew]")', "iso8601"),
        ('Temporal.Duration.from("P1M").total("day")', "relativeTo"),
        ('Temporal.Now.plainDateISO("../zones")', "Europe/Paris"),
    ],
)
def test_a_range_error_says_what_to_write(call, advice):
    error = error_of(call)
    assert error.name == "RangeError"
    assert advice in error.message


def test_a_cast_tells_the_types_apart():
    source = 'const day: unknown = Temporal.PlainDate.from("2026-03-05"); return day as Temporal.'
    assert value_of(source + "PlainDate") == "2026-03-05"
    assert error_of(source + "Instant").name == "TypeError"
