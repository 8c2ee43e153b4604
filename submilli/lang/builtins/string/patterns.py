"""The methods that take a string or a regular expression. `regexp` serves the second kind."""

from __future__ import annotations

from submilli.lang.builtins.string.reading import find, is_regexp, pay_for_search
from submilli.lang.builtins.text import Builder, substring
from submilli.lang.values.classes import STRING, base_of
from submilli.lang.values.convert import reserve_string, to_number, to_string, to_uint32
from submilli.lang.values.meter import ARRAY_BYTES, ITEM_BYTES, STRING_BYTES
from submilli.lang.values.model import UNDEFINED, Function, Value
from submilli.lang.values.run import Run


@STRING.method("match")
def match(run: Run, text: str, pattern: Value) -> Value:
    import submilli.lang.builtins.regexp as regexp

    return regexp.match(run, text, pattern)


@STRING.method("matchAll")
def match_all(run: Run, text: str, pattern: Value) -> Value:
    import submilli.lang.builtins.regexp as regexp

    return regexp.match_all(run, text, pattern)


@STRING.method("search")
def search(run: Run, text: str, pattern: Value) -> float:
    import submilli.lang.builtins.regexp as regexp

    return regexp.search(run, text, pattern)


@STRING.method("split")
def split(run: Run, text: str, separator: Value, limit: Value) -> list[Value]:
    if type(separator) is not str and is_regexp(separator):
        import submilli.lang.builtins.regexp as regexp

        return regexp.split(run, text, base_of(separator), limit)
    most = 1 << 32 if limit is UNDEFINED else to_uint32(to_number(run, limit))
    if separator is UNDEFINED:
        run.meter.new_array(1)
        return [text][:most]
    needle = separator if type(separator) is str else to_string(run, separator)
    is_ascii = text.isascii()
    if not needle:
        count = min(len(text), most)
        # Python shares the strings of single Latin-1 characters.
        run.meter.allocate(ARRAY_BYTES + count * (ITEM_BYTES + (0 if is_ascii else STRING_BYTES)))
        return list(text[:count])
    pay_for_search(run, 2 * len(text), len(text), needle)
    count = min(text.count(needle) + 1, most)
    size = len(text) if is_ascii else 2 * len(text)
    run.meter.allocate(ARRAY_BYTES + count * (ITEM_BYTES + STRING_BYTES) + size)
    parts = text.split(needle, count)
    del parts[count:]
    return parts


@STRING.method("replace")
def replace(run: Run, text: str, pattern: Value, replacement: Value) -> str:
    if type(pattern) is not str and is_regexp(pattern):
        import submilli.lang.builtins.regexp as regexp

        return regexp.replace(run, text, base_of(pattern), replacement)
    return _replace(run, text, to_string(run, pattern), replacement, 1)


@STRING.method("replaceAll")
def replace_all(run: Run, text: str, pattern: Value, replacement: Value) -> str:
    if type(pattern) is not str and is_regexp(pattern):
        import submilli.lang.builtins.regexp as regexp

        return regexp.replace_all(run, text, base_of(pattern), replacement)
    needle = to_string(run, pattern)
    pay_for_search(run, 2 * len(text), len(text), needle)
    return _replace(run, text, needle, replacement, text.count(needle))


def _replace(run: Run, text: str, needle: str, replacement: Value, count: int) -> str:
    """Replaces the first `count` matches. If there is one at all, there are that many."""
    if not isinstance(replacement, Function):
        replacement = to_string(run, replacement)
    start = find(run, text, needle, 0)
    if start < 0:
        return text
    if type(replacement) is str:
        run.meter.spend((count >> 2) + (len(replacement) >> 6))
        if "$" not in replacement or replacement == "$":
            length = len(text) + count * (len(replacement) - len(needle))
            reserve_string(run, length, text.isascii() and replacement.isascii())
            return text.replace(needle, replacement, count)
        from submilli.lang.builtins.regexp.substitution import Template

        replacement = Template(run, replacement, 0, {})
    result = Builder(run)
    done = 0
    for index in range(count):
        run.meter.spend(4)
        if index:
            start = find(run, text, needle, done if needle else done + 1)
        result.add(substring(run, text, done, start))
        if isinstance(replacement, Function):
            piece = run.call(replacement, UNDEFINED, needle, float(start), text)
            result.add(to_string(run, piece))
        else:
            result.add(replacement.expand(run, text, start, [needle]))
        done = start + len(needle)
    result.add(substring(run, text, done, len(text)))
    return result.finish()
