"""The members of `String` that take a regular expression."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from submilli.lang.builtins.regexp import matches, metering
from submilli.lang.builtins.regexp.objects import RegExp, construct, execute
from submilli.lang.builtins.regexp.program import Program, compile_pattern
from submilli.lang.builtins.regexp.substitution import Template
from submilli.lang.values.classes import base_of
from submilli.lang.values.convert import (
    join_text,
    reserve_string,
    to_integer,
    to_number,
    to_string,
    to_uint32,
)
from submilli.lang.values.errors import type_error
from submilli.lang.values.iteration import GuestIterator
from submilli.lang.values.model import UNDEFINED, Function, Value

if TYPE_CHECKING:
    from submilli.lang.builtins.regexp.matches import Match
    from submilli.lang.values.run import Run


def _as_regexp(run: Run, pattern: Value, flags: str = "") -> RegExp:
    regexp = pattern if type(pattern) is RegExp else base_of(pattern)
    return regexp if type(regexp) is RegExp else construct(run, pattern, flags)


def _require_global(regexp: RegExp, method: str) -> None:
    if "g" not in regexp.flags:
        raise type_error(f"String.prototype.{method} called with a non-global RegExp argument")


def search(run: Run, text: str, pattern: Value) -> float:
    found = _as_regexp(run, pattern).find(run, text, 0)
    return -1.0 if found is None else float(found.start())


def match(run: Run, text: str, pattern: Value) -> list[Value] | None:
    regexp = _as_regexp(run, pattern)
    program = regexp.program
    if "g" not in program.flags:
        return execute(run, regexp, text)
    regexp.last_index = 0.0
    if metering.is_simple(program, text):
        texts = metering.cut(run, program, text, between=False)
        matches.pay_for_strings(run, len(texts), len(text), text)
        return texts or None
    texts = []
    for batch in matches.find_all(run, program, text):
        matches.pay_for_strings(run, len(batch), batch[-1].end() - batch[0].start(), text)
        texts += [found[0] for found in batch]
    return texts or None


def match_all(run: Run, text: str, pattern: Value) -> GuestIterator:
    regexp = _as_regexp(run, pattern, "g")
    _require_global(regexp, "matchAll")
    start = max(to_integer(run, regexp.last_index), 0)
    run.meter.allocate(1000)
    return GuestIterator(_match_arrays(run, regexp.program, text, start))


def _match_arrays(run: Run, program: Program, text: str, start: int) -> Iterator[Value]:
    for batch in matches.find_all(run, program, text, start):
        arrays = []
        while batch:
            arrays.append(matches.match_array(run, program, text, batch.pop()))
        yield from reversed(arrays)


def split(run: Run, text: str, pattern: RegExp, limit: Value) -> list[Value]:
    program = pattern.program
    most = 2**32 - 1 if limit is UNDEFINED else to_uint32(to_number(run, limit))
    if program.sticky:
        program = compile_pattern(run, program.source, program.flags.replace("y", ""))
    if metering.is_simple(program, text):
        parts = metering.cut(run, program, text, between=True)
        matches.pay_for_strings(run, len(parts), len(text), text)
        return parts[:most]
    parts = []
    done = 0
    for batch in matches.find_all(run, program, text):
        if not text:
            return []
        matches.pay_for_strings(run, len(batch), batch[-1].start() - done, text)
        for found in batch:
            start, end = found.span()
            if end != done and start != len(text):
                parts.append(text[done:start])
                done = end
                if program.group_count:
                    parts += matches.captures(run, program, text, found)[1:]
        if len(parts) >= most:
            break
    else:
        matches.pay_for_strings(run, 1, len(text) - done, text)
        parts.append(text[done:])
    del parts[most:]
    return parts


def replace_all(run: Run, text: str, pattern: RegExp, replacement: Value) -> str:
    _require_global(pattern, "replaceAll")
    return replace(run, text, pattern, replacement)


def replace(run: Run, text: str, pattern: RegExp, replacement: Value) -> str:
    program = pattern.program
    if type(replacement) is not str and not isinstance(replacement, Function):
        replacement = to_string(run, replacement)
    if "g" not in program.flags:
        found = pattern.advance(run, text)
        if found is None:
            return text
        batch = [found]
        del found
        return _splice(run, program, text, [batch], replacement)
    pattern.last_index = 0.0
    if type(replacement) is str and metering.is_simple(program, text) and "$" not in replacement:
        kept = metering.cut(run, program, text, between=True)
        longest = len(text) + (len(kept) - 1) * len(replacement)
        reserve_string(run, longest, text.isascii() and replacement.isascii())
        return replacement.join(kept)
    return _splice(run, program, text, matches.find_all(run, program, text), replacement)


def _splice(
    run: Run, program: Program, text: str, batches: Iterable[list[Match]], replacement: Value
) -> str:
    """Joins a batch at a time, since many small pieces take far more room than their text."""
    if type(replacement) is str:
        run.meter.scan(len(replacement))
        if "$" in replacement:
            replacement = Template(run, replacement, program.group_count, program.names)
    chunks = []
    done = 0
    for batch in batches:
        spans = [found.span() for found in batch]
        run.meter.spend(8 + 2 * len(spans))
        replacements = _replacements(run, program, text, batch, replacement)
        matches.pay_for_strings(run, 0, spans[-1][0] - done, text)
        pieces: list[str] = []
        for (start, end), piece in zip(spans, replacements, strict=True):
            pieces += text[done:start], piece
            done = end
        chunks.append(join_text(run, pieces))
    if not chunks:
        return text
    matches.pay_for_strings(run, 0, len(text) - done, text)
    chunks.append(text[done:])
    return join_text(run, chunks)


def _replacements(
    run: Run, program: Program, text: str, batch: list[Match], replacement: Value
) -> list[str]:
    if type(replacement) is str:
        return [replacement] * len(batch)
    results = []
    if type(replacement) is Template:
        for found in batch:
            captured = matches.captures(run, program, text, found)
            results.append(replacement.expand(run, text, found.start(), captured))
        return results
    count = min(replacement.wanted, program.group_count + 3 + bool(program.names))
    calls = []
    while batch:
        calls.append(_arguments(run, program, text, batch.pop(), count))
    call = run.callback(replacement, count, frames=12)
    for arguments in reversed(calls):
        result = call(*arguments)
        results.append(result if type(result) is str else to_string(run, result))
    return results


def _arguments(run: Run, program: Program, text: str, found: Match, count: int) -> list[Value]:
    """The first `count` arguments of a replacer function."""
    arguments = matches.captures(run, program, text, found)
    if count > len(arguments):
        named = [matches.named_captures(run, program, arguments)] if program.names else []
        arguments += float(found.start()), text, *named
    del arguments[count:]
    return arguments
