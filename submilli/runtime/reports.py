"""A `Result` as text for a model, and as JSON data."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from submilli.lang.syntax.diagnostics import Diagnostic
    from submilli.policy import Call
    from submilli.runtime.result import Result, RunError


def for_model(result: Result, max_chars: int) -> str:
    sections = [str(result.error) if result.error else _answer(result.text)]
    if calls := describe_calls(result):
        sections.append(calls)
    if result.console:
        sections.append("\n".join(["Console:", *result.console]))
    return _fit(sections, max_chars)


def _answer(text: str | None) -> str:
    if text is None:
        return "The program finished and returned nothing."
    return text or "The program returned an empty string."


def describe_calls(result: Result) -> str:
    """Never a call's context, which may hold facts that the program may not read."""
    calls: Sequence[Call] = result.calls
    if result.ok:
        heading = "Denied calls, which the program caught:"
        calls = [call for call in calls if not call.allowed]
    else:
        heading = "Calls before the failure. Whatever the allowed ones changed stays changed:"
    if not calls:
        return ""
    lines = [heading]
    for line, repeats in groupby(map(_call_line, calls)):
        count = len(list(repeats))
        lines.append(line if count == 1 else f"{line} ({count} times)")
    if result.calls_omitted:
        lines.append(f"{result.calls_omitted} calls from the middle of the run are not listed.")
    return "\n".join(lines)


def _call_line(call: Call) -> str:
    place = "" if call.line is None else f"line {call.line}: "
    return f"- {place}{call.capability} {'allowed' if call.allowed else 'denied'}"


def _fit(sections: list[str], max_chars: int) -> str:
    """Short sections stay whole, and the long ones share what is left."""
    room = max_chars - 2 * (len(sections) - 1)
    fitted = list(sections)
    by_length = sorted(range(len(sections)), key=lambda index: len(sections[index]))
    for done, index in enumerate(by_length):
        fitted[index] = _cut(sections[index], max(room, 0) // (len(sections) - done))
        room -= len(fitted[index])
    return "\n\n".join(fitted)[: max(max_chars, 0)]


def _cut(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    gap = f"\n[... cut from {len(text):,} characters ...]\n"
    kept = length - len(gap)
    if kept <= 0:
        return text[:length]
    tail = kept // 3
    return text[: kept - tail] + gap + text[len(text) - tail :]


def as_data(result: Result) -> dict[str, Any]:
    return {
        "ok": result.ok,
        "text": result.text,
        "console": list(result.console),
        "error": None if result.error is None else _error_data(result.error),
        "calls": [
            _pick(call, "capability caller line decision source context") for call in result.calls
        ],
        "usage": {**result.usage._asdict(), "wall_seconds": result.usage.wall_seconds},
    }


def _error_data(error: RunError) -> dict[str, Any]:
    return {
        **_pick(error, "kind name message line column caller capability source"),
        "stack": [str(location) for location in error.stack],
        "diagnostics": [_diagnostic_data(diagnostic) for diagnostic in error.diagnostics],
    }


def _diagnostic_data(diagnostic: Diagnostic) -> dict[str, Any]:
    return _pick(diagnostic, "severity code message help line column")


def _pick(record: object, names: str) -> dict[str, Any]:
    return {name: _finite(getattr(record, name)) for name in names.split()}


def _finite(data: Any) -> Any:
    """JSON has no NaN, and a context that was refused for holding one is still reported."""
    if isinstance(data, dict):
        return {key: _finite(item) for key, item in data.items()}
    if isinstance(data, (list, tuple)):
        return [_finite(item) for item in data]
    return None if isinstance(data, float) and not math.isfinite(data) else data
