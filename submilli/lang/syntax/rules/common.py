"""The registry of rules, and the rules that only gather or pick parts."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any, TypeVar

from submilli.lang.syntax.context import current
from submilli.lang.syntax.nodes import Name
from submilli.lang.syntax.tokens import Token

Parts = list[Any]
_Built = TypeVar("_Built")

BUILDERS: dict[str, Callable[[Parts], object]] = {
    "only": itemgetter(0),
    "second": itemgetter(1),
    "first": itemgetter(slice(1)),
    "together": list,
}
NO_MODIFIERS: frozenset[str] = frozenset()


def rule(build: Callable[[Parts], _Built]) -> Callable[[Parts], _Built]:
    BUILDERS[build.__name__] = build
    return build


class Bracketed:
    """A list, and the extent of the brackets around it."""

    __slots__ = ("end", "items", "start")

    def __init__(self, start: int, end: int, items: list[Any]) -> None:
        self.start = start
        self.end = end
        self.items = items


@rule
def append(parts: Parts) -> Parts:
    items: Parts = parts[0]
    items.append(parts[-1])
    return items


@rule
def append_second(parts: Parts) -> Parts:
    items: Parts = parts[0]
    items.append(parts[1])
    return items


@rule
def extend(parts: Parts) -> Parts:
    items: Parts = parts[0]
    items += parts[1:]
    return items


@rule
def bracketed(parts: Parts) -> Bracketed:
    return Bracketed(parts[0].start, parts[-1].end, parts[1] or [])


def items_of(optional: Bracketed | None) -> Parts:
    return optional.items if optional else []


def joined(leading: Parts | None, last: object) -> Parts:
    """A comma-separated list, from the items that have a comma after them and the one without."""
    items = leading or []
    if last is not None:
        items.append(last)
    return items


def name_of(token: Token) -> Name:
    return Name(token.start, token.end, token.text)


def directly_after(*terminals: str) -> bool:
    """Whether the construct being built comes straight after one of these tokens."""
    stack = current.get().stack
    return bool(stack) and type(stack[-1]) is Token and stack[-1].type in terminals
