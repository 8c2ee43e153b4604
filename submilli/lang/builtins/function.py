"""The members of every function."""

from __future__ import annotations

from submilli.lang.builtins.array.copying import from_
from submilli.lang.values.classes import FUNCTION
from submilli.lang.values.model import Delegate, Function, Value, is_nullish
from submilli.lang.values.run import Run


@FUNCTION.getter("length")
def length(run: Run, function: Function) -> float:
    return float(function.length)


@FUNCTION.getter("name")
def name(run: Run, function: Function) -> str:
    return function.name


@FUNCTION.method("call")
def call(run: Run, function: Function, this: Value, *args: Value) -> Value:
    return run.call(function, this, *args)


@FUNCTION.method("apply")
def apply(run: Run, function: Function, this: Value, args: Value) -> Value:
    items = [] if is_nullish(args) else from_(run, args)
    return run.call(function, this, *items)


@FUNCTION.method("bind")
def bind(run: Run, function: Function, this: Value, *args: Value) -> Function:
    run.meter.new_array(4 + len(args))
    return Delegate(function, run.owner, (this, *args))


@FUNCTION.method("toString")
def to_text(run: Run, function: Function) -> str:
    """Never the source, which may be a Package's."""
    run.meter.new_string(32 + len(function.name))
    return f"function {function.name}() {{ [native code] }}"
