"""What one parse knows beyond the parts of the rule being reduced.

The table and its builder functions are shared by all threads, so they find this through `current`.
"""

from contextvars import ContextVar
from typing import Any, NoReturn, Protocol

from submilli.lang.syntax.diagnostics import CompileError, Diagnostic
from submilli.lang.syntax.nodes import Node
from submilli.lang.syntax.problems import Problem
from submilli.lang.syntax.source import Source


class Span(Protocol):
    start: int
    end: int


class Context:
    def __init__(self, source: Source, ambient: bool, stack: list[Any]) -> None:
        self.source = source
        self.ambient = ambient
        """Whether the text is a declaration file."""
        self.stack = stack
        """The driver's values: the beginnings of all the constructs around the current one."""
        self.parenthesized: set[Node] = set()
        self.unsettled: dict[Node, Problem] = {}
        """Nodes that are errors unless something around them turns out to give them a meaning."""
        self.trailing_commas: set[Node] = set()
        """Each `...rest` with a comma after it, which a literal may have and a pattern may not."""
        self.refusals: list[Diagnostic] = []
        self.imports_delete = False


current: ContextVar[Context] = ContextVar("parse")


def fail(where: Span, problem: Problem, *details: object) -> NoReturn:
    context = current.get()
    diagnostic = problem.at(context.source, where.start, where.end, *details)
    raise CompileError([*context.refusals, diagnostic])
