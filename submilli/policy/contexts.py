"""A call's context: normalising it for the rules, and copying it for those who may see it."""

import math
from collections.abc import Callable, Mapping
from typing import Any

Context = dict[str, Any]

MAX_STRING = 512
OMITTED = "…"
_MAX_DEPTH = 128
_VALUE_WEIGHT = 16
_SCALARS = frozenset({int, float, bool, type(None)})

PATH_FIELDS: Mapping[str, tuple[str, ...]] = {
    **dict.fromkeys(
        ("fs.read", "fs.write", "fs.stat", "fs.list", "fs.mkdir", "fs.remove"), ("path",)
    ),
    **dict.fromkeys(("git.init", "git.clone", "git.fetch", "git.commit"), ("path",)),
    **dict.fromkeys(("fs.move", "fs.copy"), ("from", "to")),
    "http.download": ("vfs_path",),
}


def normal_path(path: object, cwd: str) -> str | None:
    """The absolute form of a guest path, or `None` if it has none."""
    if not isinstance(path, str) or "\0" in path:
        return None
    if "/." not in path and "//" not in path and path[:1] == "/" != path[-1]:
        return path
    names: list[str] = []
    for name in (path if path.startswith("/") else f"{cwd}/{path}").split("/"):
        if name == "..":
            if not names:
                return None
            names.pop()
        elif name not in ("", "."):
            names.append(name)
    return "/" + "/".join(names)


def is_finite(context: Context) -> bool:
    """Whether there is no NaN or infinity at any depth."""
    pending: list[Any] = [context]
    seen = set()
    for value in pending:
        if isinstance(value, float):
            if not math.isfinite(value):
                return False
        elif isinstance(value, (dict, list, tuple)) and id(value) not in seen:
            seen.add(id(value))
            pending += value.values() if isinstance(value, dict) else value
    return True


def small_copy(context: Context) -> Context | None:
    """A quick copy, if the context is small, finite and plain. Its text is not yet masked."""
    copy = context.copy()
    pending: list[Any] = [copy]
    size = 0
    for holder in pending:
        for key, value in holder.items() if type(holder) is dict else enumerate(holder):
            kind = type(value)
            size += len(key) + _VALUE_WEIGHT if type(key) is str else _VALUE_WEIGHT
            if kind is str:
                size += len(value)
            elif kind is dict or kind is list:
                if len(value) > MAX_STRING:
                    return None
                holder[key] = part = value.copy()
                pending.append(part)
            elif kind not in _SCALARS or (kind is float and value - value):
                return None
            if size > 2 * MAX_STRING:
                return None
    return copy


def shorten(text: str) -> str:
    return text if len(text) <= MAX_STRING else text[: MAX_STRING - 1] + OMITTED


class Copier:
    """Copies a context as JSON data, with each string passed through `clean`.

    `budget` is roughly the characters that the copy may hold. What is left out is marked `…`.
    """

    __slots__ = ("_budget", "_clean", "shortened")

    def __init__(self, clean: Callable[[str], str], budget: float = math.inf) -> None:
        self._clean = clean
        self._budget = budget
        self.shortened = False

    def report(self, capability: str, context: Context) -> Context:
        """A copy for the record, in which a file's contents give way to their length."""
        if capability == "fs.write" and isinstance(context.get("diff"), str):
            context = {**context, "diff": len(context["diff"])}
        return self.members(context)

    def members(self, members: dict[Any, Any], depth: int = 0) -> Context:
        copy: Context = {}
        for key, value in members.items():
            if self._is_spent(depth):
                copy[OMITTED] = OMITTED
                break
            name = self._text(str(key))
            copy[name] = self._value(value, depth + 1)
        return copy

    def _items(self, items: list[Any] | tuple[Any, ...], depth: int) -> list[object]:
        copy: list[object] = []
        for item in items:
            if self._is_spent(depth):
                copy.append(OMITTED)
                break
            copy.append(self._value(item, depth + 1))
        return copy

    def _value(self, value: object, depth: int) -> object:
        self._budget -= _VALUE_WEIGHT
        if isinstance(value, str):
            return self._text(value)
        if isinstance(value, float):
            if not math.isfinite(value):
                return str(value)
            return int(value) if value.is_integer() and abs(value) <= 2**53 else value
        if value is None or isinstance(value, int):
            return value
        if isinstance(value, dict):
            return self.members(value, depth)
        if isinstance(value, (list, tuple)):
            return self._items(value, depth)
        return f"<{type(value).__name__}>"

    def _text(self, text: str) -> str:
        text = self._clean(text)
        self._budget -= len(text)
        return text

    def _is_spent(self, depth: int) -> bool:
        spent = self._budget <= 0 or depth > _MAX_DEPTH
        self.shortened |= spent
        return spent
