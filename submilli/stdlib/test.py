"""`submilli:test`, for the files that `submilli build test` runs."""

from pathlib import Path

from submilli.lang.builtins.text import host_text
from submilli.lang.utf16 import from_units
from submilli.lang.values.errors import ErrorInstance, Thrown, describe, error
from submilli.lang.values.model import UNDEFINED, Value
from submilli.lang.values.properties import get_index
from submilli.stdlib.context import SessionRun
from submilli.stdlib.module import Module

module = Module("submilli:test", Path(__file__).with_suffix(".d.ts"))


@module.function("label")
def label(run: SessionRun, description: str) -> Value:
    """The test runner gives its list of labels as the session's `deps`."""
    assert isinstance(run.deps, list)
    run.meter.hold(64 + len(description))
    run.deps.append(host_text(run.meter, description))
    return UNDEFINED


@module.function("expectException")
def expect_exception(run: SessionRun, function: Value, error_type: str = "") -> Value:
    expected = f"expected {from_units(error_type) or 'an error'}"
    try:
        run.call(function, UNDEFINED)
    except Thrown as thrown:
        caught = thrown.value
    else:
        raise error(f"{expected}, but the function returned")
    if not isinstance(caught, ErrorInstance):
        raise error(f"{expected}, but the function threw {describe(caught)}")
    name = get_index(run, caught, "name")
    if error_type and name != error_type:
        raise error(f"{expected}, but the function threw {name}: {caught.message}")
    return caught
