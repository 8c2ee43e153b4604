"""`submilli:security`: how a Package puts its own operations before the Blueprint."""

from pathlib import Path

from submilli.lang.check.checked import TypeArgument
from submilli.lang.check.shapes import Shape
from submilli.lang.interpret import casts
from submilli.lang.unwind import MAIN
from submilli.lang.utf16 import from_units
from submilli.lang.values.errors import describe, type_error
from submilli.lang.values.hostdata import to_host
from submilli.lang.values.model import UNDEFINED, Value
from submilli.stdlib.context import SessionRun
from submilli.stdlib.module import Module

module = Module("submilli:security", Path(__file__).with_suffix(".d.ts"))

_IN_CALLBACK = (
    "`check` is never allowed in the program's own code while a Package is running, "
    "and no rule can grant it"
)


@module.function("check", typed=True)
def check(run: SessionRun, declared: TypeArgument | None, capability: str, context: Value) -> Value:
    """`declared` is the type that a Package's code gives `context`."""
    mistyped = declared and _mistyped(run, context, declared.shape)
    run.meter.scan(len(capability))
    name = from_units(capability)
    fields = to_host(run, context)
    if not isinstance(fields, dict):
        raise type_error(f"security.check: context: expected an object, found {describe(context)}")
    if run.owner == MAIN and len(run.owners) > 1:
        raise run.refuse(name, fields, "invariant", _IN_CALLBACK)
    if mistyped:
        raise run.denial(run.gate.refuse(run.caller, name, fields, "invariant", mistyped, run.line))
    run.check_as(run.caller, name, fields)
    return UNDEFINED


def _mistyped(run: SessionRun, context: Value, shape: Shape) -> str | None:
    """Why no rule can judge `context`. The value stays out of it: it may be a looked-up fact."""
    mismatch = casts.find_mismatch(run, context, shape)
    if mismatch is None:
        return None
    return (
        f"the checked field `{mismatch.path()}` does not have its declared type, "
        f"{mismatch.expected.text}; that is never allowed, and no rule can grant it"
    )
