"""Changing a Blueprint file as a careful person would: only the lines concerned.

An edit splices text at the positions that the parser reported, so comments, order, quoting and
line endings elsewhere stay byte for byte. The result is read again, and is refused unless it holds
exactly the intended data.
"""

import os
import re
import stat
from pathlib import Path as FilePath
from typing import Any

import yaml

from submilli.hostfiles import write_whole
from submilli.policy.blueprint import Blueprint
from submilli.policy.errors import BlueprintError
from submilli.policy.loading import from_data, parse_yaml, read_blueprint, read_file
from submilli.policy.loading.document import Node, Path

_BOM = "\ufeff"
_UNFOLDED = 2**30


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def choose_scalar_style(self) -> str:
        """One line for each value, so that indenting a line never changes one."""
        style: str = super().choose_scalar_style()
        return '"' if self.analysis and self.analysis.multiline else style


def block_yaml(data: object) -> str:
    return _dump(data, flow=False)


def _flow_yaml(data: object) -> str:
    return _dump([data], flow=True)[1:-1]


def _dump(data: object, flow: bool) -> str:
    options: dict[str, Any] = {"sort_keys": False, "allow_unicode": True, "width": _UNFOLDED}
    text: str = yaml.dump(data, Dumper=_Dumper, default_flow_style=flow, **options)
    return text.removesuffix("...\n").rstrip("\n")


def rule_data(capability: str, action: str, filter: str | None) -> dict[str, str]:
    condition = {} if filter is None else {"filter": filter}
    return {"capability": capability, **condition, "action": action}


class Draft:
    """A Blueprint file with unsaved edits. A path is keys and positions, from the top."""

    def __init__(self, file: str | os.PathLike[str]) -> None:
        self._file = os.fspath(file)
        self._saved = read_file(file)
        self._text = self._saved.removeprefix(_BOM)
        self._newline = "\r\n" if "\r\n" in self._text else "\n"
        self._root = parse_yaml(self._text, self._file)
        self._blueprint: Blueprint | None = read_blueprint(self._root)

    @property
    def blueprint(self) -> Blueprint:
        """The Blueprint as edited so far. Raises `BlueprintError` if that is not valid."""
        if self._blueprint is None:
            try:
                self._blueprint = read_blueprint(self._root)
            except BlueprintError as error:
                error.line = error.column = None  # They are of text that was never written.
                raise
        return self._blueprint

    def has(self, path: Path) -> bool:
        """Whether the file gives a value at `path`."""
        node = self._root.nearest(path)
        return len(node.path) == len(path) and not node.is_null

    def set(self, path: Path, value: object) -> None:
        """Give a key a value, making the maps on the way to it."""
        node = self._root.nearest(path)
        missing = path[len(node.path) :]
        for key in reversed(missing):
            value = {key: value}
        if missing and isinstance(node.value, dict) and node.value:
            self._extend(node, value, node.data() | from_data(value).data())
        else:
            self._replace(node, value)

    def append(self, path: Path, value: object) -> None:
        """Add to the end of a list, making it if need be. `packages` may also be a map."""
        node = self._root.nearest(path)
        if not self.has(path) or not node.value:
            self.set(path, [value])
        elif isinstance(node.value, dict):
            self.set((*path, str(value)), {})
        else:
            self._extend(node, [value], [*node.data(), from_data(value).data()])

    def add_rule(
        self, caller: str, capability: str, action: str = "allow", filter: str | None = None
    ) -> None:
        self.append(("permissions", caller), rule_data(capability, action, filter))

    def remove(self, path: Path) -> None:
        """Delete a key or a list's entry that is there. Comments on other lines stay."""
        parent, node = self._root.nearest(path[:-1]), self._root.nearest(path)
        rest = parent.data()
        del rest[path[-1]]
        text = self._text
        if parent.flow:
            siblings = parent.children()
            position = siblings.index(node)
            start, end = (node.key or node).start, node.end
            if position + 1 < len(siblings):
                following = siblings[position + 1]
                end = text.index(",", end, (following.key or following).start) + 1
                end += text[end] == " "
            elif position:
                start = siblings[position - 1].end
            else:
                end = parent.end - 1
            text = text[:start] + text[end:]
        else:
            text = text[: self._first_line(node)] + text[self._next_line(node) :]
            if not rest:
                colon = self._after_colon(parent)
                text = f"{text[:colon]} {_flow_yaml(rest)}{text[colon:]}"
        self._commit(text, parent, rest)

    def save(self) -> None:
        """Validate the outcome, then replace the file in one step."""
        _ = self.blueprint
        text = _BOM + self._text if self._saved.startswith(_BOM) else self._text
        if read_file(self._file) != self._saved:
            raise BlueprintError(f"{self._file} has changed meanwhile", "run the command again")
        if text != self._saved:
            target = FilePath(self._file).resolve()
            write_whole(target, text.encode(), stat.S_IMODE(target.stat().st_mode))
            self._saved = text

    def _extend(self, node: Node, addition: object, outcome: object) -> None:
        """Write a one-entry map or list after the last entry of `node`."""
        last = node.children()[-1]
        if node.flow:
            entry = _flow_yaml(addition)[1:-1]
            text = f"{self._text[: last.end]}, {entry}{self._text[last.end :]}"
        else:
            start = last.key.start if last.key else self._text.index("-", self._first_line(last))
            text = self._with_lines(
                self._text, self._next_line(last), addition, self._column(start)
            )
        self._commit(text, node, outcome)

    def _replace(self, node: Node, value: object) -> None:
        text = self._text
        in_flow = self._root.nearest(node.path[:-1]).flow
        start, end = self._after_colon(node), self._end(node)
        if in_flow or not value or not isinstance(value, dict | list):
            written = _flow_yaml(value) if in_flow else block_yaml(value)
            text = f"{text[:start]} {written}{text[end:]}"
        else:
            indent = self._column((node.key or node).start) + 2 * isinstance(value, dict)
            text = self._with_lines(text, self._next_line(node), value, indent)
            text = text[:start] + text[end:]
        self._commit(text, node, from_data(value).data())

    def _commit(self, text: str, changed: Node, outcome: object) -> None:
        whole = [self._root.data()]
        holder: Any = whole
        *steps, last = (0, *changed.path)
        for step in steps:
            holder = holder[step]
        holder[last] = outcome
        try:
            root = parse_yaml(text, self._file)
        except BlueprintError:
            root = None
        if root is None or root.data() != whole[0]:
            fix = "edit the file by hand: this part uses an anchor, an alias or an unusual layout"
            raise changed.error("this cannot be changed without changing something else", fix)
        self._text, self._root, self._blueprint = text, root, None

    def _with_lines(self, text: str, offset: int, data: object, indent: int) -> str:
        lines = (" " * indent + line + self._newline for line in block_yaml(data).split("\n"))
        line_break = "" if text[:offset].endswith("\n") else self._newline
        return text[:offset] + line_break + "".join(lines) + text[offset:]

    def _after_colon(self, node: Node) -> int:
        return self._text.find(":", (node.key or node).end) + 1

    def _end(self, node: Node) -> int:
        """Where the value's text ends. A block scalar's own end is past the blank lines below."""
        return len(self._text[: node.end].rstrip())

    def _column(self, offset: int) -> int:
        return offset - self._text.rfind("\n", 0, offset) - 1

    def _first_line(self, node: Node) -> int:
        """The start of the line that has the entry's key or dash."""
        if node.key:
            return node.key.start - self._column(node.key.start)
        dashes = re.finditer(r"(?m)^ *-", self._text[: node.start])
        return max(dash.start() for dash in dashes)

    def _next_line(self, node: Node) -> int:
        return self._text.find("\n", self._end(node)) + 1 or len(self._text)
