"""The oracles: what must hold for any sample, whichever generator wrote it."""

from __future__ import annotations

import re
import time
import traceback
import tracemalloc
from functools import cache
from itertools import zip_longest
from pathlib import Path

from submilli import Blueprint, BlueprintError, Filter, Limits, Result, Runtime, SubmilliError
from submilli.fuzz.node import Node
from submilli.fuzz.sample import Sample

LIMITS = Limits(fuel=150_000, memory=6 << 20, stack=500, timeout=5)

ACCEPTED = "valid text is accepted"

# Both are several times what honest work needs, so that a slow machine raises no alarm.
_SECONDS_PER_FUEL = 10e-6
_SECONDS_FOR_FREE = 0.5

_PYTHON = re.compile(r"Traceback|NoneType|<class '|<submilli|object at 0x|submilli[./]lang|\.py\b")
_REFUSED = "refused "
"""What a generated program logs when it meets a refusal that is there on purpose."""
_FIELDS: tuple[dict[str, object], ...] = (
    {},
    {"n": 1, "path": "/a/b", "flag": True, "items": [1, "b", None]},
    {"n": True, "path": "1", "flag": None, "items": "1"},
    {"n": -2.5, "path": "/a/*\nA", "flag": 1, "items": []},
)
_VARIABLES = ({"other": ""}, {"who": "b", "cap": "1"}, {"who": "*", "cap": "true"})
_GATED_PROGRAM = """import { readText, writeText } from "submilli:fs";
function main() { writeText("/b", "text"); return readText("/b"); }"""


class BrokenPromise(AssertionError):
    def __init__(self, promise: str, detail: str) -> None:
        super().__init__(f"{promise}: {detail}")
        self.promise = promise
        """Stays the same while a sample is shrunk."""
        self.detail = detail


def check(sample: Sample, node: Node | None = None) -> None:
    """Raises `BrokenPromise` if the runtime breaks one on this sample."""
    try:
        if sample.kind == "program":
            _check_program(sample, node)
        elif sample.kind == "filter":
            _check_filter(sample)
        else:
            _check_blueprint(sample)
    except BlueprintError as error:
        _require(not sample.valid, ACCEPTED, str(error))
    except (BrokenPromise, SubmilliError):
        raise
    except Exception as error:
        raise _crash(error) from error


def broken_by(sample: Sample, node: Node | None) -> BrokenPromise | None:
    try:
        check(sample, node)
    except BrokenPromise as broken:
        return broken
    return None


def _require(holds: bool, promise: str, detail: str) -> None:
    if not holds:
        raise BrokenPromise(promise, detail)


def _crash(error: BaseException) -> BrokenPromise:
    place = traceback.extract_tb(error.__traceback__)[-1]
    where = f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
    return BrokenPromise(f"no internal error ({where})", str(error))


@cache
def _runtime() -> Runtime:
    return Runtime(limits=LIMITS)


def _run(source: str, runtime: Runtime | None = None) -> Result:
    result = (runtime or _runtime()).run(source)
    if result.error and result.error.kind == "internal_error":
        raise _crash(result.error.cause) if result.error.cause else RuntimeError(result.error)
    shown = "\n".join([*result.console, result.text or "", str(result.error or "")])
    if (leak := _PYTHON.search(shown)) and leak[0] not in source:
        raise BrokenPromise("nothing of Python shows", shown[leak.start() :][:200])
    _require(_is_data(result.value), "the result is plain data", repr(result.value))
    return result


def _is_data(value: object) -> bool:
    if type(value) is dict:
        return all(map(_is_data, [*value, *value.values()]))
    if type(value) is list:
        return all(map(_is_data, value))
    return value is None or type(value) in (str, int, float, bool)


def _ending(result: Result) -> str:
    return result.error.kind if result.error else "ok"


def _outcome(result: Result) -> list[str] | None:
    """In the form of `Node.outcome`. `None` unless the program ran to its own end."""
    if result.error is None:
        return [*result.console, f"returned {'nothing' if result.text is None else result.text}"]
    if result.error.message.startswith("The result of main holds"):
        return [*result.console, _REFUSED]
    if result.error.kind == "runtime_error":
        return [*result.console, f"threw {result.error.name or 'a value'}"]
    return None


def _check_program(sample: Sample, node: Node | None) -> None:
    source = sample.text
    result = _run_in_time(source)
    if _ending(result) == "compile_error":
        _require(not sample.valid, ACCEPTED, str(result.error))
        return
    # The blank line makes the runtime compile it anew.
    again = _run_in_memory(source) if sample.greedy else _run(source + "\n")
    if "timeout" not in (_ending(result), _ending(again)):
        used = result.usage.fuel, again.usage.fuel
        # Backtracking is paid for by the clock.
        repeats = used[0] == used[1] or (sample.greedy and ".test(" in source)
        _require(repeats, "fuel repeats", f"{used[0]}, and then {used[1]}")
    if (outcome := _outcome(result)) is None:
        return
    if (
        not sample.greedy
        and sample.generic != source
        and (generic := _outcome(_run(sample.generic)))
    ):
        _compare(outcome, generic, "fast paths agree with the generic operations")
    shows_function = any("[native code]" in line for line in outcome)  # Node shows its source.
    if node is not None and sample.portable and not shows_function:
        _compare(outcome, node.outcome(source), "the result is Node's")


def _compare(found: list[str], expected: list[str], promise: str) -> None:
    for number, (ours, theirs) in enumerate(zip_longest(found, expected, fillvalue=""), 1):
        if ours.startswith(_REFUSED):
            return
        theirs = theirs.removeprefix(_REFUSED)
        _require(ours == theirs, promise, f"output line {number} is {ours!r}, not {theirs!r}")


def _run_in_time(source: str) -> Result:
    for _attempt in range(2):  # The first may have had modules to load.
        started = time.process_time()
        result = _run(source)
        seconds, fuel = time.process_time() - started, result.usage.fuel
        _require(fuel <= LIMITS.fuel, "the fuel limit holds", f"{fuel} was used")
        if seconds <= _SECONDS_FOR_FREE + _SECONDS_PER_FUEL * fuel:
            return result
    raise BrokenPromise("work is paid for", f"{seconds:.1f} s of processor time for {fuel} fuel")


def _run_in_memory(source: str) -> Result:
    tracemalloc.start()
    try:
        result = _run(source)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    detail = f"{peak} bytes were held under a limit of {LIMITS.memory}"
    _require(peak <= 2 * LIMITS.memory, "the memory limit holds", detail)
    return result


def _check_filter(sample: Sample) -> None:
    parsed, generic = Filter.parse(sample.text), Filter.parse(sample.generic)
    negated = Filter.parse(f"not ({sample.text})")
    for fields in _FIELDS:
        for variables in _VARIABLES:
            context = {**fields, "args": fields}
            answer, detail = parsed.matches(context, variables), f"{fields} with {variables}"
            _require(negated.matches(context, variables) is (not answer), "`not` inverts", detail)
            agrees = generic.matches(context, variables) is answer
            _require(agrees, "fast paths agree with the generic operations", detail)


def _check_blueprint(sample: Sample) -> None:
    blueprint = Blueprint.parse(sample.text)
    try:
        result = _run(_GATED_PROGRAM, Runtime(blueprint, limits=LIMITS))
    except SubmilliError as error:
        _require(not sample.valid, ACCEPTED, str(error))
        return
    is_open = blueprint.is_open("fs.write") and blueprint.is_open("fs.read")
    _require(is_open or not result.ok, "what no rule allows is denied", "a file was written")
