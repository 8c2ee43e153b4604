"""Writes text from templates, keeping track of the variables in scope.

A template file has sections. Each is `[name]` and then one template a line, simplest first. A line
that is indented continues the one above. In a template:

| Form | Stands for |
| --- | --- |
| `@num` | A template of that section, or a variable of that type |
| `$a` to `$h` | A name that is new for each use of the template |
| `@num<a:str,b=num>` | The same with `$a` and `$b` in scope. `=` lets `$b` be assigned |
| `@let<a:num>` | Nothing. `$a` is in scope for the rest of the enclosing block |
| `@ref:num`, `@mut:num` | A variable; one that can be assigned |
| `@in:label` | Nothing. The template is used only where such a variable is in scope |
| `@same:num`, `@box:num` | An operand, which the generic spelling hides in a call or an object |
| `@block`, `@body` | Statements; those of a function, from which no label can be reached |
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import count
from random import Random
from textwrap import indent
from typing import NamedTuple, TypeVar

from submilli.fuzz.sample import TEMPLATES

T = TypeVar("T")

_HOLE = re.compile(r"@(?:(ref|mut|in|same|box):)?(\w+)(?:<((?:[a-h][:=]\w+,?)+)>)?")
_NAME = re.compile(r"\$([a-h])\b")
_DISGUISES = {"same": "same", "box": "boxed"}
_MAX_DEPTH = 7
_MAX_TEMPLATES = 50
"""For each statement at the top, past which only leaves are written."""
_MAX_STATEMENTS = 8


class Variable(NamedTuple):
    name: str
    type: str
    assignable: bool


class Template(NamedTuple):
    text: str
    needs: frozenset[tuple[str, str]]
    """The holes that only a variable can fill, as mode and type."""
    is_leaf: bool


@cache
def sections(file: str) -> dict[str, list[Template]]:
    found: dict[str, list[Template]] = {}
    for entry in re.split(r"\n(?! )", (TEMPLATES / file).read_text("utf-8")):
        if header := re.fullmatch(r"\[([A-Za-z][\w.]*)\]", entry):
            section = found[header[1]] = []
        elif entry and not entry.startswith("//"):
            holes = [(mode, name) for mode, name, _ in _HOLE.findall(entry)]
            needs = [hole for hole in holes if hole[0] in ("ref", "mut", "in")]
            text = entry.replace("\n  ", "\n")
            section.append(Template(text, frozenset(needs), len(needs) == len(holes)))
    return found


class Writer:
    def __init__(self, random: Random, file: str, *, lying: bool = False) -> None:
        self._random = random
        self.sections = sections(file)
        self._lying = lying
        self._numbers = count()
        self._depth = 0
        self._written = 0

    def pick(self, options: Sequence[T]) -> T:
        return self._random.choice(options)

    def one_in(self, odds: int) -> bool:
        return self._random.randrange(odds) == 0

    def write(self, section: str, scope: list[Variable] | None = None) -> str:
        scope = [] if scope is None else scope
        if section in ("block", "body"):
            return self._block([v for v in scope if section == "block" or v.type != "label"])
        simplest = self.sections[section][0]
        text = self._choose(section, scope)
        is_fixed = simplest.is_leaf and not simplest.needs and not re.search("[$⟦]", simplest.text)
        # Statements are shrunk by the line.
        return f"⦃{simplest.text}⁞{text}⦄" if is_fixed and section != "statement" else text

    def _choose(self, section: str, scope: list[Variable]) -> str:
        if self._lying and f"{section}.lie" in self.sections and self.one_in(8):
            section += ".lie"
        elif (names := _names(scope, "ref", section)) and not self.one_in(2):
            return self.pick(names)
        self._written += 1
        self._depth += 1
        text = self._fill(self.pick(self._usable(section, scope)).text, scope)
        self._depth -= 1
        return text

    def _usable(self, section: str, scope: list[Variable]) -> list[Template]:
        usable = [
            template
            for template in self.sections[section]
            if all(_names(scope, *need) for need in template.needs)
        ]
        leaves = [template for template in usable if template.is_leaf]
        if self._depth >= _MAX_DEPTH or self._written >= _MAX_TEMPLATES:
            return leaves or usable[:1]
        return usable

    def _block(self, scope: list[Variable]) -> str:
        statements = []
        for _ in range(self._random.randint(1, max(1, _MAX_STATEMENTS // self._depth))):
            if self._depth == 1:
                self._written = 0
            statements.append(self.write("statement", scope))
        return "{\n" + indent("\n".join(statements), "  ") + "\n}"

    def _fill(self, template: str, scope: list[Variable]) -> str:
        names: dict[str, str] = defaultdict(lambda: f"v{next(self._numbers)}")

        def fill(hole: re.Match[str]) -> str:
            mode, section, bindings = hole.groups("")
            bound = [Variable(names[b[0]], b[2:], b[1] == "=") for b in bindings.split(",") if b]
            if section == "let" or mode == "in":
                scope.extend(bound)
                return ""
            if mode in ("ref", "mut"):
                return self.pick(_names(scope, mode, section))
            text = self.write(section, scope + bound if bound else scope)
            return f"⟦¦{_DISGUISES[mode]}(⟧{text}⟦¦)⟧" if mode else text

        lines = _NAME.sub(lambda name: names[name[1]], template).split("\n")
        return "\n".join(indent(_HOLE.sub(fill, line.lstrip()), _margin(line)) for line in lines)


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _names(scope: list[Variable], mode: str, type: str) -> list[str]:
    return [v.name for v in scope if v.type == type and (v.assignable or mode != "mut")]
