"""`submilli:secrets`: a declared secret's value, which the gate gives to Packages only."""

from pathlib import Path

from submilli.lang.utf16 import from_units
from submilli.lang.values.errors import ERROR, throw
from submilli.lang.values.hostdata import to_guest
from submilli.lang.values.model import Value
from submilli.policy import SecretUnavailable
from submilli.stdlib.context import SessionRun
from submilli.stdlib.module import Module

module = Module("submilli:secrets", Path(__file__).with_suffix(".d.ts"))


@module.function("get")
def get(run: SessionRun, secret: str) -> Value:
    run.meter.scan(len(secret))
    name = from_units(secret)
    run.check("secrets.get", name=name)
    try:
        return to_guest(run, run.bindings.secrets.get(name))
    except SecretUnavailable as failure:
        raise throw(ERROR, f"secrets.get: {failure}", origin=failure.__cause__) from None
