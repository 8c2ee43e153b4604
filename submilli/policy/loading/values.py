"""Readers for the kinds of value that a Blueprint holds. Each takes a node, or raises about it."""

import re
from collections.abc import Callable, Collection, Mapping
from types import MappingProxyType
from typing import TypeVar, overload

from submilli.policy.errors import BlueprintError
from submilli.policy.loading.document import Node
from submilli.policy.references import SECRET, VARIABLE
from submilli.suggestions import choices

T = TypeVar("T")
Choice = TypeVar("Choice", bound=str)

_BOOLEANS = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_SECONDS = {"s": 1, "m": 60, "h": 3600}
_INTEGER = r"([-+]?[0-9]{1,19})|0x[0-9a-fA-F]{1,16}|0o[0-7]{1,21}"


class Fields:
    """A map with fixed keys. A key whose value is null counts as absent."""

    def __init__(self, node: Node, *valid: str) -> None:
        self.node = node
        self.written = entries(node)
        for name, value in self.written.items():
            if name not in valid:
                raise key_error(value, f"unknown key `{name}`", choices(name, valid, "keys here"))

    def __contains__(self, name: str) -> bool:
        return name in self.written and not self.written[name].is_null

    def __getitem__(self, name: str) -> Node:
        if name not in self:
            raise self.node.error(f"`{name}` is missing", f"add `{name}:` with a value")
        return self.written[name]

    @overload
    def get(self, name: str, read: Callable[[Node], T]) -> T | None: ...
    @overload
    def get(self, name: str, read: Callable[[Node], T], default: T) -> T: ...
    def get(self, name: str, read: Callable[[Node], T], default: T | None = None) -> T | None:
        return read(self.written[name]) if name in self else default

    def each(self, name: str, read: Callable[[str, Node], T]) -> Mapping[str, T]:
        """Read every entry of the map under `name`, whose keys are the author's own."""
        found = self.get(name, entries) or {}
        return MappingProxyType({key: read(key, value) for key, value in found.items()})


def key_error(
    node: Node, message: str, fix: str | None = None, code: str = "parse_error"
) -> BlueprintError:
    """An error that points at the key of `node`."""
    return (node.key or node).error(message, fix, code)


def entries(node: Node) -> dict[str, Node]:
    if node.is_null:
        return {}
    if not isinstance(node.value, dict):
        raise _wrong_type(node, "a map", "write `key: value` lines, with a space after each colon")
    return node.value


def items(node: Node) -> list[Node]:
    if node.is_null:
        return []
    if not isinstance(node.value, list):
        raise _wrong_type(node, "a list", "start each entry with `- `")
    return node.value


def text(node: Node) -> str:
    """A scalar as it was written, whatever else it looks like."""
    if not isinstance(node.value, str):
        raise _wrong_type(node, "text", "put it in quotes")
    return node.value


def filled_text(node: Node, code: str) -> str:
    if not text(node).strip():
        raise node.error("this may not be empty", "give it a value", code)
    return text(node)


def boolean(node: Node) -> bool:
    if not node.plain or text(node) not in _BOOLEANS:
        raise _wrong_type(node, "a boolean", "write `true` or `false`, without quotes")
    return _BOOLEANS[text(node)]


def integer(node: Node) -> int:
    found = re.fullmatch(_INTEGER, text(node)) if node.plain else None
    if found is None:
        raise _wrong_type(node, "a whole number", "write digits only, without quotes or a unit")
    return int(found[0], 10 if found[1] else 0)


def natural(node: Node) -> int:
    if integer(node) < 0:
        raise node.error("this may not be negative", "write 0 or more")
    return integer(node)


def duration(node: Node) -> int:
    found = re.fullmatch(r"([0-9]{1,15}) *([smh])", text(node).strip())
    if found is None:
        raise _wrong_type(node, "a duration", "write a whole number and `s`, `m` or `h`: `90s`")
    return int(found[1]) * _SECONDS[found[2]]


def size(node: Node) -> int:
    found = re.fullmatch(r"(?ai)([0-9]{1,19}) *(?:([kmgt])(?:i?b)?|b)?", text(node).strip())
    if found is None:
        fix = "write a whole number of bytes, or of `KB`, `MB`, `GB` or `TB`: `100MB`"
        raise _wrong_type(node, "a size", fix)
    return int(found[1]) << 10 * " kmgt".index((found[2] or " ").lower())


def one_of(
    what: str, valid: Collection[Choice], code: str = "parse_error"
) -> Callable[[Node], Choice]:
    def read(node: Node) -> Choice:
        for choice in valid:
            if choice == text(node):
                return choice
        fix = choices(text(node), valid, f"{what}s")
        raise node.error(f"unknown {what} `{text(node)}`", fix, code)

    return read


def check_declared(node: Node, kind: str, name: str, declared: Collection[str], code: str) -> None:
    if name not in declared:
        fix = f"declare it under `{kind}s:`; {choices(name, declared, f'declared {kind}s')}"
        raise node.error(f"the {kind} `{name}` is not declared", fix, code)


def with_variables(node: Node, declared: Collection[str], code: str) -> str:
    """Text in which each `${vars.NAME}` is well formed and declared."""
    return _with_references(node, VARIABLE, "${vars.", "variable", declared, code)


def with_secrets(node: Node, declared: Collection[str], code: str) -> str:
    """Text in which each `${secrets.NAME}` is well formed and declared."""
    return _with_references(node, SECRET, "${secrets.", "secret", declared, code)


def _with_references(
    node: Node,
    reference: re.Pattern[str],
    opening: str,
    kind: str,
    declared: Collection[str],
    code: str,
) -> str:
    parts = reference.split(text(node))
    if any(opening in part for part in parts[::2]):
        raise node.error(f"a reference to a {kind} is malformed", f"write `{opening}NAME}}`", code)
    for name in parts[1::2]:
        check_declared(node, kind, name, declared, code)
    return text(node)


def _wrong_type(node: Node, wanted: str, fix: str) -> BlueprintError:
    found = {dict: "a map", list: "a list"}.get(type(node.value), f"`{node.value}`")
    return node.error(f"expected {wanted}, found {found}", fix)
