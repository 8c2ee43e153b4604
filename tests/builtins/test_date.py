"""Where `Date` differs from Node on purpose."""

import time

import pytest

from tests.support import value_of


@pytest.mark.parametrize("text", ["Item 1", "12", "March 5", "Room 3/5/2026"])
def test_text_that_node_only_guesses_at_is_an_invalid_date(text):
    assert value_of(f'return Number.isNaN(Date.parse("{text}"))') is True


def test_local_time_is_utc_whatever_the_hosts_zone(monkeypatch):
    source = 'const d = new Date("2026-03-05T14:07"); return [d.getHours(), d, d.toLocaleString()]'
    try:
        with monkeypatch.context() as patch:
            patch.setenv("TZ", "Asia/Tokyo")
            time.tzset()
            found = value_of(source)
    finally:
        time.tzset()
    assert found == [14, "2026-03-05T14:07:00.000Z", "3/5/2026, 2:07:00 PM"]
