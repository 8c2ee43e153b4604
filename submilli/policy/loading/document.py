"""A YAML document as a tree of nodes that know where they were written.

Scalars stay text until a reader asks for a type, so `no`, `010` and `1.10` mean what YAML 1.2
says. Keys are unique, and aliases are expanded within a bound.
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator, Mapping
from typing import Any

import yaml
from attrs import define, evolve, frozen

from submilli.hostfiles import decode_text
from submilli.policy.errors import BlueprintError, excerpt_at

Path = tuple[str | int, ...]

MAX_DEPTH = 32
MAX_ALIAS_NODES = 100_000
MAX_ALIAS_CHARACTERS = 4_000_000

_NULLS = ("", "~", "null", "Null", "NULL")
_CORE_TAGS = {
    f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map")
}
_STRING_TAGS = ("!", "tag:yaml.org,2002:str")

# Web pages and word processors put these where a space seems to be. To YAML they are letters.
_FALSE_SPACES = "\xa0\u202f\u205f\u2060\u3000\ufeff" + "".join(map(chr, range(0x2000, 0x200C)))
_SPACE_FIX = "delete it, or replace it with a plain space"


@frozen
class Source:
    text: str
    file: str | None

    def false_space(self, offset: int) -> BlueprintError:
        from unicodedata import name

        character = self.text[offset]
        message = f"there is an invisible U+{ord(character):04X} ({name(character).lower()}) here"
        return self.error(offset, message, _SPACE_FIX)

    def error(self, offset: int, message: str, fix: str | None) -> BlueprintError:
        excerpt = excerpt_at(self.text, offset)
        line = self.text.count("\n", 0, offset) + 1
        return BlueprintError(
            message, fix, file=self.file, line=line, column=excerpt[1] + 1, excerpt=excerpt
        )


@define(eq=False)
class Node:
    """A scalar's text, a list or a map. `start` and `end` are offsets in the source.

    `plain` marks a scalar without quotes, the only kind that can be a number, a boolean or null.
    `flow` marks `[...]` and `{...}`. `key` is the node of the key that this is the value of.
    """

    value: str | list[Node] | dict[str, Node]
    path: Path
    source: Source | None = None
    start: int = 0
    end: int = 0
    plain: bool = False
    flow: bool = False
    key: Node | None = None

    @property
    def is_null(self) -> bool:
        return self.plain and self.value in _NULLS

    def error(
        self, message: str, fix: str | None = None, code: str = "parse_error"
    ) -> BlueprintError:
        if self.source is None:
            error = BlueprintError(message, fix)
        else:
            error = self.source.error(self.start, message, fix)
        error.code = code
        error.path = path_text(self.path)
        return error

    def children(self) -> list[Node]:
        if isinstance(self.value, str):
            return []
        return list(self.value.values()) if isinstance(self.value, dict) else self.value

    def child(self, step: str | int) -> Node | None:
        """The value of a key, or the entry at a position."""
        if isinstance(step, str):
            return self.value.get(step) if isinstance(self.value, dict) else None
        children = self.children()
        return children[step] if step < len(children) else None

    def nearest(self, path: Path) -> Node:
        """The node at `path`, or the last one on the way to it."""
        child = self.child(path[0]) if path else None
        return self if child is None else child.nearest(path[1:])

    def data(self) -> Any:
        """The content as plain data, in which every scalar but null is text."""
        if isinstance(self.value, dict):
            return {key: child.data() for key, child in self.value.items()}
        if isinstance(self.value, list):
            return [child.data() for child in self.value]
        return None if self.is_null else self.value

    def text_to_hash(self) -> str:
        return self.source.text if self.source else json.dumps(self.data())


def path_text(path: Path) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    return "".join(steps).removeprefix(".")


def read_file(path: str | os.PathLike[str]) -> str:
    """With its BOM and line ends, which an edit keeps."""
    try:
        with open(path, "rb") as file:
            return decode_text(file.read(), os.fspath(path), BlueprintError, "utf-8")
    except OSError as error:
        raise BlueprintError(f"cannot read {os.fspath(path)}: {error.strerror}") from None


def parse_yaml(text: str, file: str | None = None) -> Node:
    source = Source(text.removeprefix("\ufeff"), file)
    if unprintable := yaml.reader.Reader.NON_PRINTABLE.search(source.text):
        message = f"the character {unprintable[0]!r} cannot be in a YAML file"
        raise source.error(unprintable.start(), message, "remove it, and save the file as UTF-8")
    try:
        return _Composer(source).document()
    except yaml.MarkedYAMLError as error:
        if odd := re.search(f"(?m)(?:^|[:-]) *[{_FALSE_SPACES}]", source.text):
            raise source.false_space(odd.end() - 1) from None
        offset = min(error.problem_mark.index if error.problem_mark else 0, len(source.text))
        message = f"invalid YAML: {error.problem} {error.context or ''}".rstrip()
        raise source.error(offset, message, _syntax_fix(source.text, offset)) from None


def _syntax_fix(text: str, offset: int) -> str:
    line, _ = excerpt_at(text, offset)
    if "\t" in line:
        return "indent with spaces, not tabs"
    if line.startswith("```"):
        return "remove the Markdown fence from around the YAML"
    if text[offset : offset + 1] == "@":
        return "put a name that starts with `@` in quotes"
    return "check the indentation, and put a value that holds `: ` or ` #` in single quotes"


def from_data(data: object, path: Path = ()) -> Node:
    """The tree that the same data would have as YAML, without positions."""
    node = Node("", path)
    if len(path) > MAX_DEPTH:
        raise node.error(f"this is nested over {MAX_DEPTH} deep")
    if isinstance(data, Mapping):
        node.value = {str(key): from_data(each, (*path, str(key))) for key, each in data.items()}
    elif isinstance(data, list | tuple):
        node.value = [from_data(each, (*path, index)) for index, each in enumerate(data)]
    elif isinstance(data, str):
        node.value = data
    elif data is None or isinstance(data, int | float):
        node.value, node.plain = json.dumps(data), True
    else:
        fix = "use dicts, lists, strings, numbers, booleans and None"
        raise node.error(f"a Blueprint cannot hold a {type(data).__name__}", fix)
    return node


def _end(event: Any) -> int:
    return int(event.end_mark.index)


class _Composer:
    """Builds the tree from the parser's events, which lets it stop at a bound."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._events: Iterator[Any] = yaml.parse(source.text, Loader=yaml.CBaseLoader)
        self._anchors: dict[str, Node] = {}
        self._nodes_left = MAX_ALIAS_NODES
        self._characters_left = MAX_ALIAS_CHARACTERS

    def document(self) -> Node:
        next(self._events)
        if isinstance(next(self._events), yaml.StreamEndEvent):
            raise self._source.error(0, "the Blueprint is empty", "start with `name: my-agent`")
        root = self._node(next(self._events), ())
        next(self._events)
        after = next(self._events)
        if not isinstance(after, yaml.StreamEndEvent):
            message = "a Blueprint is one YAML document"
            raise self._source.error(after.start_mark.index, message, "remove this `---`")
        return root

    def _node(self, event: Any, path: Path) -> Node:
        node = Node("", path, self._source, event.start_mark.index, _end(event))
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise node.error(f"`*{event.anchor}` has no finished anchor before it")
            return self._copy(self._anchors[event.anchor], path, node)
        self._check_depth(node)
        if event.tag and event.tag != "!" and event.tag not in _CORE_TAGS:
            raise node.error(f"the tag `{event.tag}` is not allowed", "remove it")
        if isinstance(event, yaml.ScalarEvent):
            node.value = event.value
            node.plain = event.tag not in _STRING_TAGS and bool(event.tag or not event.style)
            if not event.style and not event.value.isascii():
                self._check_spaces(node)
        else:
            node.flow = bool(event.flow_style)
            is_map = isinstance(event, yaml.MappingStartEvent)
            node.value = self._map(node) if is_map else self._list(node)
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _list(self, node: Node) -> list[Node]:
        items: list[Node] = []
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            items.append(self._node(event, (*node.path, len(items))))
        node.end = _end(event) if node.flow else items[-1].end
        return items

    def _map(self, node: Node) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            key = self._node(event, (*node.path, "?"))
            if not isinstance(key.value, str):
                raise key.error("a key must be text", "put it in quotes")
            key.path = (*node.path, key.value)
            if key.value in entries:
                raise key.error(f"the key `{key.value}` is repeated", "merge the two entries")
            value = entries[key.value] = self._node(next(self._events), key.path)
            value.key = key
            node.end = value.end
        if node.flow:
            node.end = _end(event)
        return entries

    def _copy(self, node: Node, path: Path, alias: Node) -> Node:
        """What an alias stands for. Every part of it is placed at the alias."""
        copy = evolve(node, path=path, start=alias.start, end=alias.end, flow=True, key=None)
        self._check_depth(copy)
        self._nodes_left -= 1
        self._characters_left -= len(node.value)
        if self._nodes_left < 0 or self._characters_left < 0:
            raise alias.error("aliases expand to too much data", "write the entries out")
        if isinstance(node.value, dict):
            copy.value = {k: self._copy(each, (*path, k), alias) for k, each in node.value.items()}
        elif isinstance(node.value, list):
            copy.value = [self._copy(each, (*path, i), alias) for i, each in enumerate(node.value)]
        return copy

    def _check_spaces(self, node: Node) -> None:
        """A deny rule for `fs.read` with a false space after it would look right and do nothing."""
        text = self._source.text
        for offset in range(node.start, node.end):
            at_edge = offset in (node.start, node.end - 1) or text[offset - 1] == ":"
            if at_edge and text[offset] in _FALSE_SPACES:
                raise self._source.false_space(offset)

    def _check_depth(self, node: Node) -> None:
        if len(node.path) > MAX_DEPTH:
            raise node.error(f"this is nested over {MAX_DEPTH} deep")
