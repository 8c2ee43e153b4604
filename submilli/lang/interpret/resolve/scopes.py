"""What the resolver works out about a module. Runs and threads share it, and never change it."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Literal

from submilli.lang.interpret.frames import Signal
from submilli.lang.syntax import nodes as ast
from submilli.lang.syntax.source import Source
from submilli.lang.unwind import Location, Site

NEVER = sys.maxsize
NODES_PER_FUEL = 16

Kind = Literal["const", "let", "var", "parameter", "function", "import"]


class Variable:
    __slots__ = (
        "capturable",
        "captured",
        "definition",
        "doubtful",
        "home",
        "kind",
        "name",
        "ready",
        "ready_until",
        "reassigned",
        "shared",
        "slot",
        "top_level",
        "used",
    )

    def __init__(self, name: str, kind: Kind, home: Layout, slot: int, ready: int = -1) -> None:
        self.name = name
        self.kind = kind
        self.home = home
        self.slot = slot
        self.ready = ready
        self.ready_until = NEVER
        """Between these two offsets, its own function is sure to find it initialised."""
        self.capturable = ready
        """A closure made from this offset on may copy its value, unless it is reassigned."""
        self.definition: ast.Node | None = None
        """The function that it is hoisted with, or the member that a `#name` stands for."""
        self.top_level = self.used = self.captured = self.reassigned = self.doubtful = False
        self.shared = False
        """It is at the top level and in use elsewhere: its cell is the module's, not a frame's."""

    @property
    def in_cell(self) -> bool:
        return self.doubtful or self.shared or (self.captured and self.reassigned)


class Layout:
    """The frame of a function, of a class's initialisers, or of a module's top level."""

    __slots__ = (
        "captures",
        "created",
        "name",
        "node",
        "owner",
        "parent",
        "size",
        "source",
        "statements",
        "weight",
    )

    def __init__(
        self, node: ast.Node, name: str, parent: Layout | None, source: Source, owner: str
    ) -> None:
        self.node = node
        self.name = name
        self.parent = parent
        self.source = source
        self.owner = owner
        self.created = node.start
        """The offset at which its closure is made."""
        self.size = 1
        self.weight = 1
        """The fuel for one call."""
        self.captures: dict[Variable, int] = {}
        self.statements: Sequence[ast.Stmt] = ()

    def new_slot(self) -> int:
        self.size += 1
        return self.size - 1

    def slot_of(self, variable: Variable) -> int:
        return variable.slot if variable.home is self else self.captures[variable]

    def describe(self, site: Site | None) -> Location:
        if isinstance(site, ast.Call):
            site = site.callee
        # In a chain of several lines, the link's own name says the most.
        offset = site.name_start if isinstance(site, ast.Member) else (site or self.node).start
        line, column = self.source.position(offset)
        return Location(self.name or "<anonymous>", self.source.name, line, column, self.owner)


class Resolution:
    __slots__ = (
        "breaks",
        "continues",
        "jumping",
        "layouts",
        "nested_writes",
        "receivers",
        "references",
        "regexes",
        "scopes",
        "signals",
        "spare_slots",
        "weights",
    )

    def __init__(self) -> None:
        self.references: dict[ast.Node, Variable] = {}
        """A name that is missing here is a global. `super` and a class refer to the class, a
        private member to its `#name`, and a field with a computed key to that key."""
        self.receivers: dict[ast.Node, Variable] = {}
        """The `this` of each `super`."""
        self.scopes: dict[ast.Node, list[Variable]] = {}
        self.layouts: dict[ast.Node, Layout] = {}
        self.spare_slots: dict[ast.Expr, int] = {}
        """Where an optional chain keeps a value between testing and using it."""
        self.nested_writes: set[ast.Node] = set()
        """The assignments whose right side assigns a variable too."""
        self.weights: dict[ast.Stmt, int] = {}
        """The fuel for one round of each loop."""
        self.jumping: set[ast.Stmt] = set()
        """The statements that a `return`, `break` or `continue` can leave."""
        self.signals: dict[ast.Stmt, Signal] = {}
        """What each `break` and `continue` gives."""
        self.breaks: dict[ast.Stmt, Signal] = {}
        self.continues: dict[ast.Stmt, Signal] = {}
        """What each loop, `switch` and label listens for."""
        self.regexes: list[ast.Regex] = []
