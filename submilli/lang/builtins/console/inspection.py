"""A value as Node's `util.inspect` writes it. It shows own public fields, and runs no getter."""

from __future__ import annotations

import math
import re
from itertools import islice

from submilli.lang.builtins import error as errors
from submilli.lang.builtins.console import layout
from submilli.lang.builtins.text import concatenate
from submilli.lang.values.classes import Class, Namespace, NativeType, base_of, class_of
from submilli.lang.values.convert import to_string
from submilli.lang.values.errors import ErrorInstance
from submilli.lang.values.iteration import iterate
from submilli.lang.values.keyed import Keyed, Set
from submilli.lang.values.members import get_property
from submilli.lang.values.meter import ITEM_BYTES, STRING_BYTES
from submilli.lang.values.model import (
    UNDEFINED,
    BigInt,
    Bytes,
    Counted,
    Function,
    HostObject,
    Instance,
    TaggedArray,
    Value,
    is_primitive,
)
from submilli.lang.values.properties import own_keys
from submilli.lang.values.run import Run

_MAX_ITEMS = 100
_MAX_CHARACTERS = 10_000
_MOST_UNGROUPED = 6
_FRAMES_PER_LEVEL = 8
_URL_PARTS = (
    *("href", "origin", "protocol", "username", "password", "host", "hostname", "port"),
    *("pathname", "search", "searchParams", "hash"),
)


def inspect(run: Run, value: Value, depth: int = 2, *, lengths: bool = False) -> str:
    """`depth` is how many levels below the top are opened. `lengths` shows those of arrays."""
    return _Inspector(run, depth, lengths).show(value)


def _more(count: int, noun: str) -> str:
    return f"... {count} more {noun}{'' if count == 1 else 's'}"


class _Inspector(Counted):
    __slots__ = ("_circular", "_depth", "_lengths", "_open", "_run")

    def __init__(self, run: Run, depth: int, lengths: bool) -> None:
        self._lengths = lengths
        self._run = run
        self._depth = depth
        self._open: list[int] = []
        """The objects that are being written, outermost first."""
        self._circular: dict[int, int] = {}
        """The number by which each object that holds itself is known."""

    @property
    def _indent(self) -> int:
        return 2 * len(self._open)

    def show(self, value: Value) -> str:
        run = self._run
        run.meter.spend(10)
        if type(value) is str:
            return self._string(value)
        if type(value) is float and value == 0 and math.copysign(1, value) < 0:
            return "-0"
        if is_primitive(value):
            return to_string(run, value) + ("n" if type(value) is BigInt else "")
        if id(value) in self._open:
            return f"[Circular *{self._circular.setdefault(id(value), len(self._circular) + 1)}]"
        run.meter.spend(60)
        return run.stack.nest(_FRAMES_PER_LEVEL, self._object, value, _class_name(value))

    def _string(self, text: str) -> str:
        shown = text[:_MAX_CHARACTERS]
        self._run.meter.spend(len(shown) >> 3 if shown.isprintable() else 4 * len(shown))
        is_long = len(shown) > layout.LINE_WIDTH - self._indent - 4
        lines = re.findall("[^\n]*\n|[^\n]+", shown) if is_long else [shown]
        result = f" +\n{' ' * (self._indent + 2)}".join(map(layout.quoted, lines))
        self._run.meter.new_string(len(result), result.isascii())
        return result + _more(len(text) - len(shown), "character") if shown != text else result

    def _object(self, value: Value, name: str) -> str:
        core = base_of(value)
        keys = self._keys(value)
        head, is_whole = self._head(core, name)
        extras = self._extras(core)
        size = _size(core)
        opening, closing = "[]" if isinstance(core, (list, Bytes)) else "{}"
        if not (size or keys or extras):
            return head if is_whole else f"{head} {opening}{closing}".lstrip()
        if len(self._open) > self._depth:
            return name if name.startswith("[") else f"[{name}]"
        self._open.append(id(value))
        entries = self._items(core, size)
        for key in keys:
            entries.append(self._field(value, key))
        for label, item in extras:
            entries.append(f"{label}: {self.show(item)}")
        self._open.pop()
        if id(value) in self._circular:
            head = f"<ref *{self._circular[id(value)]}> {head}".rstrip()
        if head:
            opening = f"{head} {opening}"
        # Node does not count the space after a function's or a date's text, or after a `<ref>`.
        slack = int(is_whole or id(value) in self._circular)
        return self._enclose(core, opening, entries, closing, slack)

    def _enclose(
        self, core: Value, opening: str, entries: list[str], closing: str, slack: int
    ) -> str:
        if _is_built_in(core, "URLSearchParams"):
            return self._search_params(opening, entries)
        rows, indent = entries, self._indent
        if isinstance(core, (list, Bytes)) and len(entries) > _MOST_UNGROUPED:
            count = len(entries) - (len(entries) > _MAX_ITEMS)
            kinds = map(type, core[: len(entries)]) if isinstance(core, list) else ()
            numeric = _size(core) >= len(entries) and set(kinds) <= {float, BigInt}
            rows = layout.in_columns(entries, count, indent, numeric=numeric)
        if rows is entries and layout.fits_on_a_line(opening, entries, indent - slack):
            return f"{opening} {', '.join(entries)} {closing}"
        newline = "\n" + " " * indent
        body = concatenate(self._run, rows, f",{newline}  ")
        return concatenate(self._run, [opening, newline, "  ", body, newline, closing])

    def _search_params(self, opening: str, entries: list[str]) -> str:
        """Node lays these out by a rule of their own."""
        fits = sum(map(len, entries)) + 2 * (len(entries) - 1) <= layout.LINE_WIDTH
        gap = " " if fits else "\n" + " " * (self._indent + 2)
        body = concatenate(self._run, entries, f",{gap}")
        return concatenate(self._run, [opening, gap, body, " }"])

    # What comes before the braces

    def _head(self, core: Value, name: str) -> tuple[str, bool]:
        """The text, and whether it stands without braces when they would be empty."""
        if isinstance(core, ErrorInstance):
            return self._error_head(core, name), True
        if isinstance(core, Function):
            return _function_head(core), True
        if isinstance(core, list):
            return "", False
        if isinstance(core, (Bytes, Keyed)):
            is_in_name = re.search(f"{core.cls.name}(?![^A-Z])", name)
            base = "" if is_in_name else f" [{core.cls.name}]"
            return f"{name}({_size(core)}){base}", False
        if isinstance(core, HostObject) and (text := self._host_text(core)) is not None:
            return text, True
        return ("" if name == "Object" else name), False

    def _error_head(self, error: ErrorInstance, class_name: str) -> str:
        text = to_string(self._run, get_property(self._run, error, "stack"))
        name = get_property(self._run, error, "name")
        # A subclass that did not set its `name` is still shown under its own.
        if type(name) is str and name.endswith("Error") and name != class_name:
            shown = class_name if name in class_name else f"{class_name} [{name}]"
            text = shown + text[len(name) :] if text.startswith(name) else text
        self._run.meter.new_string(len(text) + self._indent * text.count("\n"), text.isascii())
        if self._open and "\n    at " not in text:
            text = f"[{text}]"
        return text.replace("\n", "\n" + " " * self._indent)

    def _host_text(self, value: HostObject) -> str | None:
        run = self._run
        if _is_built_in(value, "RegExp"):
            return to_string(run, value)
        if _is_built_in(value, "Date"):
            return run.call(get_property(run, value, "toJSON"), value) or "Invalid Date"
        if ".temporal." in type(value).__module__:
            return f"Temporal.{value.cls.name} <{to_string(run, value)}>"
        return None

    # What is between them

    def _keys(self, value: Value) -> list[str]:
        if type(value) is TaggedArray:
            return [key for key in value.fields if key != "raw"]
        if isinstance(value, ErrorInstance):  # Its first line shows these.
            return [key for key in own_keys(self._run, value) if key not in ("name", "message")]
        if isinstance(value, (list, Bytes, NativeType)):
            return []
        return own_keys(self._run, value)

    def _extras(self, core: Value) -> list[tuple[str, Value]]:
        """What Node shows although it is no field."""
        if isinstance(core, ErrorInstance):
            hidden = {"cause": core.cause, "errors": errors.get_errors(self._run, core)}
            return [
                (f"[{key}]", item)
                for key, item in hidden.items()
                if item is not UNDEFINED and key not in core
            ]
        if self._lengths and isinstance(core, list):
            return [("[length]", float(len(core)))]
        if _is_built_in(core, "URL"):
            return [(key, get_property(self._run, core, key)) for key in _URL_PARTS]
        return []

    def _items(self, core: Value, size: int) -> list[str]:
        entries = []
        for item in islice(iterate(self._run, core), _MAX_ITEMS) if size else ():
            if isinstance(core, (list, Bytes, Set)):
                entries.append(self.show(item))
            else:
                entries.append(f"{self.show(item[0])} => {self.show(item[1])}")
        if size > _MAX_ITEMS:
            entries.append(_more(size - _MAX_ITEMS, "item"))
        return entries

    def _field(self, value: Value, key: str) -> str:
        escapes = 0 if key.isprintable() else len(key)
        self._run.meter.spend(6 + (len(key) >> 4) + 4 * escapes)
        self._run.meter.new_string(32 + 2 * len(key) + (STRING_BYTES + ITEM_BYTES) * escapes)
        if key == "__proto__":
            label = "['__proto__']"
        else:
            label = key if key.isidentifier() and key.isascii() else layout.quoted(key)
        if isinstance(value, Instance) and key not in value:
            accessor = value.cls.members[key]
            kinds = ["Getter"] * bool(accessor.get) + ["Setter"] * bool(accessor.set)
            return f"{label}: [{'/'.join(kinds)}]"
        item = get_property(self._run, value, key)
        if type(value) is TaggedArray and key == "groups" and type(item) is dict:
            return f"{label}: {self._object(item, '[Object: null prototype]')}"
        return f"{label}: {self.show(item)}"


def _is_built_in(value: Value, name: str) -> bool:
    """By name, so that its module need not be loaded."""
    return isinstance(value, HostObject) and value.cls.name == name and value.cls.owner is None


def _class_name(value: Value) -> str:
    if isinstance(value, Namespace):
        return f"Object [{value.name}]"
    cls = class_of(value)
    if cls is not None and ".intl." in type(value).__module__:
        return f"{cls.name} [Intl.{cls.name}]"
    return (cls and cls.name) or "Object"


def _function_head(function: Function) -> str:
    name = function.name
    if not isinstance(function, Class) or isinstance(function, NativeType):
        return f"[Function: {name}]" if name else "[Function (anonymous)]"
    parent = f" extends {function.parent.name}" if function.parent else ""
    return f"[class {name or '(anonymous)'}{parent}]"


def _size(core: Value) -> int:
    if isinstance(core, list):
        return len(core)
    if isinstance(core, Bytes):
        return len(core.data)
    if isinstance(core, Keyed):
        return len(core.entries)
    return len(core.pairs) if _is_built_in(core, "URLSearchParams") else 0
