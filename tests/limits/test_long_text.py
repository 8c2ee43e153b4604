"""Long text takes a quicker way to the host."""

import pytest

from submilli.lang.utf16 import from_units


@pytest.mark.parametrize(
    "unit", ["\ud83d\ude00", "a\ud83d\ude00", "\ud800+-", "\ude00\ud83d", "é\n"]
)
def test_long_text_reaches_the_host_as_short_text_does(unit):
    text = unit * 5000
    assert from_units(text) == text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
