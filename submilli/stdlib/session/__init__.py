"""`submilli:session`: JSON values that outlast a run."""

from pathlib import Path

from submilli.lang.builtins.json import parse as parse_json
from submilli.lang.builtins.json import stringify
from submilli.lang.check.checked import TypeArgument
from submilli.lang.interpret import casts
from submilli.lang.utf16 import from_units
from submilli.lang.values.errors import (
    ERROR,
    RANGE_ERROR,
    ErrorInstance,
    Thrown,
    describe,
    quota_error,
    range_error,
    throw,
    type_error,
)
from submilli.lang.values.model import MAX_DEPTH, UNDEFINED, Undefined, Value
from submilli.stdlib.context import SessionRun
from submilli.stdlib.module import Module
from submilli.stdlib.pool import OverBudget
from submilli.stdlib.session.state import StoreFailure, size_of

module = Module("submilli:session", Path(__file__).with_name("session.d.ts"))

MAX_KEY_UNITS = 256
MAX_VALUE_BYTES = 1 << 20
MAX_PAGE = 1000


@module.translates(StoreFailure)
def _store_failed(run: SessionRun, function: str, failure: StoreFailure) -> Thrown:
    return throw(ERROR, f"{function}: the session's store failed", origin=failure.__cause__)


@module.function("get", typed=True)
def get(run: SessionRun, wanted: TypeArgument | None, key: str) -> Value:
    _check_key(run, "session.get", "session.read", key)
    text = run.state.get(key)
    if text is None:
        return None if wanted is None else _missing(key, wanted)
    value = parse_json(run, text)
    if wanted is None:
        return value
    return casts.check(run, value, wanted.shape, f"session.get({describe(key)})")


@module.function("has")
def has(run: SessionRun, key: str) -> bool:
    _check_key(run, "session.has", "session.read", key)
    return run.state.get(key) is not None


@module.function("set")
def set_value(run: SessionRun, key: str, value: Value) -> Value:
    _check_key(run, "session.set", "session.write", key)
    text = _snapshot(run, value)
    run.meter.poll()  # The snapshot may have run the program's code for a long time.
    try:
        run.state.set(key, text)
    except OverBudget as refusal:
        run.refuse("session.write", {"key": from_units(key)}, "quota", str(refusal))
        raise quota_error(f"session.set: {refusal}; remove entries to make room") from None
    return UNDEFINED


@module.function("remove")
def remove(run: SessionRun, key: str) -> bool:
    _check_key(run, "session.remove", "session.remove", key)
    return run.state.remove(key)


@module.function("list")
def list_keys(run: SessionRun, prefix: str, limit: float, cursor: str | None) -> Value:
    run.meter.scan(len(prefix) + len(cursor or ""))
    run.check("session.list", prefix=from_units(prefix))
    if not (limit.is_integer() and 1 <= limit <= MAX_PAGE):
        raise range_error(f"session.list: limit must be an integer from 1 to {MAX_PAGE}")
    state = run.state
    after = None if cursor is None else state.cursors.open(cursor, prefix)
    if after is None and cursor is not None:
        raise type_error("session.list: cursor is not the nextCursor of a page with this prefix")
    sizes = state.sizes()
    run.meter.spend(50 + 2 * len(sizes))
    keys = sorted(key for key in sizes if key.startswith(prefix) and (after is None or key > after))
    page = keys[: int(limit)]
    run.meter.spend(10 * len(page))
    run.meter.new_array(len(page))
    entries = []
    for key in page:
        if run.permits("session.read", key=from_units(key)):
            run.meter.new_object(2)
            run.meter.new_string(len(key), key.isascii())
            entries.append({"key": key, "sizeBytes": float(sizes[key])})
    following = state.cursors.seal(page[-1], prefix) if len(keys) > len(page) else None
    run.meter.new_object(2)
    run.meter.new_string(len(following or ""))
    return {"entries": entries, "nextCursor": following}


def _check_key(run: SessionRun, function: str, capability: str, key: str) -> None:
    run.meter.scan(len(key))
    run.check(capability, key=from_units(key))
    if len(key) > MAX_KEY_UNITS:
        raise range_error(f"{function}: a key has at most {MAX_KEY_UNITS} characters")


def _missing(key: str, wanted: TypeArgument) -> Value:
    admitted = casts.passing_types(wanted.shape)
    if type(None) in admitted:
        return None
    if Undefined in admitted:
        return UNDEFINED
    raise type_error(
        f"session.get: the key {describe(key)} is missing; "
        f"write get<{wanted.shape.text} | null> to read a key that may not be there"
    )


def _snapshot(run: SessionRun, value: Value) -> str:
    try:
        text = stringify(run, value, on_lossy=_refuse)
    except Thrown as thrown:
        if not _is_too_deep(thrown.value):
            raise
        raise type_error(f"session.set: the value is nested over {MAX_DEPTH} deep") from None
    if not isinstance(text, str):
        raise type_error("session.set: cannot store undefined; store null, or remove the key")
    if size_of(text) > MAX_VALUE_BYTES:
        raise range_error(
            f"session.set: the value takes {size_of(text)} bytes and the limit is "
            f"{MAX_VALUE_BYTES}; keep large data in a file"
        )
    return text


def _is_too_deep(error: Value) -> bool:
    is_range_error = isinstance(error, ErrorInstance) and error.cls is RANGE_ERROR
    return is_range_error and "nested" in str(error.message)


def _refuse(value: Value) -> None:
    raise type_error(
        f"session.set: cannot store {describe(value)}; "
        "use arrays, plain objects, strings, finite numbers, booleans and null"
    )
