"""The state of one module's check."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from submilli.lang.check import messages
from submilli.lang.check.code import expressions, functions, variables
from submilli.lang.check.code import flow as flows
from submilli.lang.check.code.body import Body
from submilli.lang.check.code.dispatch import EXPRESSIONS, STATEMENTS
from submilli.lang.check.code.flow import NOTHING_KNOWN, Flow
from submilli.lang.check.typesystem.model import Type
from submilli.lang.check.typesystem.work import FUEL_PER_STEP, TooComplex, Work, deeper
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.checked import TypeArgument
    from submilli.lang.check.code.writes import Writes
    from submilli.lang.check.declarations.classes import DeclaredClass
    from submilli.lang.check.scopes import Scope
    from submilli.lang.check.typesystem.inference import Inference
    from submilli.lang.check.typesystem.signature import Signature
    from submilli.lang.syntax.diagnostics import Diagnostic
    from submilli.lang.syntax.problems import Problem

T = TypeVar("T")

_VISITS_PER_TICK = 256
_BASE_VISITS = 20_000
_VISITS_PER_TOKEN = 10
"""Loops and overloads visit a node again. Past this many visits, the program is refused."""


class Checker:
    def __init__(self, tree: ast.Module, scope: Scope, work: Work) -> None:
        self.realm = scope.realm
        self.home = scope.realm.home
        self.work: Work = work
        self.globals = scope.parent or scope
        self.has_var = "var" in scope.realm.source.text
        # Where the walk is.
        self.scope = scope
        self.body = Body(tree, scope)
        self.flow: Flow = NOTHING_KNOWN
        self.at: ast.Node = tree
        self.inference: Inference | None = None
        """Of the generic call whose argument is being checked."""
        self.inferring: list[Inference] = []
        self.short_circuits = False
        """Whether a `?.` of the current chain may meet an absent value."""
        self.coalesced: ast.Expr | None = None
        """The left operand of the latest `??`."""
        self.skips_callbacks = False
        """Whether an argument is being read for what it says without its callbacks."""
        self.called_at_once: ast.Expr | None = None
        self.assignments = 0
        # What is remembered.
        self.bodies: list[Body] = []
        self.definitions: dict[tuple[ast.Function, Scope], Body] = {}
        self.classes: dict[tuple[ast.Class, Scope], DeclaredClass] = {}
        self.operands: dict[ast.Binary, tuple[Type, Type]] = {}
        self.callbacks: dict[ast.Function, Body] = {}
        self.branches: dict[ast.Expr, tuple[Type, Type]] = {}
        self.guards: dict[ast.Call, Signature] = {}
        self.index_reads: set[ast.Node] = set()
        """Each `a.b` that may be `null` and is read through an index signature."""
        self.writes: dict[ast.Node, Writes] = {}
        self.last_mentions: dict[str, int] | None = None
        self.widened: dict[ast.Stmt, set[str]] = {}
        """For each loop, the variables whose narrowing did not survive it."""
        self.postponed: list[Callable[[], object]] = []
        # What comes out.
        self.declaration_errors: list[Diagnostic] = []
        self.checks: dict[ast.Expr, Type] = {}
        self.type_arguments: dict[ast.Call, TypeArgument] = {}
        self.recorded: dict[ast.Expr, Type] = {}
        self._until_tick = _VISITS_PER_TICK
        self._visits_left = _BASE_VISITS + _VISITS_PER_TOKEN * tree.token_count

    def expression(self, node: ast.Expr, context: Type | None = None) -> Type:
        """`context` is the type that the surrounding code would like."""
        self._until_tick -= 1
        if not self._until_tick:
            self._pay()
        if type(node) is ast.Name:
            return variables.read(self, node)
        if type(node) is ast.Literal:
            return expressions.literal(self, node, context)
        return deeper(EXPRESSIONS[type(node)], self, node, context)

    def statement(self, node: ast.Stmt) -> None:
        self._until_tick -= 1
        if not self._until_tick:
            self._pay()
        self.at = node
        deeper(STATEMENTS[type(node)], self, node)

    def _pay(self) -> None:
        self._until_tick = _VISITS_PER_TICK
        self._visits_left -= _VISITS_PER_TICK
        if self.work.tick is not None:
            self.work.tick(_VISITS_PER_TICK * FUEL_PER_STEP)
        if self._visits_left < 0:
            raise TooComplex

    def report(self, problem: Problem, node: ast.Node, *details: object) -> Diagnostic:
        return self.report_at(problem, node.start, node.end, *details)

    def report_at(self, problem: Problem, start: int, end: int, *details: object) -> Diagnostic:
        diagnostic = messages.diagnose(problem, self.realm.source, start, end, details)
        self.body.log.append(diagnostic)
        return diagnostic

    def text(self, node: ast.Node) -> str:
        return self.realm.source.text[node.start : node.end]

    def within(self, body: Body, job: Callable[[], T]) -> T:
        """Do `job` at the start of `body`, then come back to where the walk was."""
        saved = self.body, self.scope, self.flow, self.inference, self.at
        skipped, self.skips_callbacks = self.skips_callbacks, False
        self.body, self.scope, self.flow = body, body.scope, NOTHING_KNOWN
        self.inference = body.inference
        result = deeper(job)
        self.body, self.scope, self.flow, self.inference, self.at = saved
        self.skips_callbacks = skipped
        return result

    # What declarations ask for, which the walk may not have reached.

    def definition(self, node: ast.Function, outer: Scope) -> Body:
        """A declared function or method."""
        body = self.definitions.get((node, outer))
        if body is None:
            body = self.definitions[node, outer] = functions.define(self, node, outer)
        return body

    def out_of_order(self, node: ast.Expr, scope: Scope, context: Type | None = None) -> Type:
        """The type of an expression. Its errors are reported when the walk reaches it."""
        return self.within(Body(node, scope), lambda: self.expression(node, context))

    def narrowed_here(self, node: ast.Expr, scope: Scope) -> Type | None:
        """For `typeof` in a type: what the walk knows of a value, if the type is where it is."""
        is_here = scope is self.scope and self.at.start <= node.start < self.at.end
        path = flows.path_of(self, node) if is_here else None
        if path and path[0].elements and isinstance(node, ast.Name):
            return variables.read(self, node)
        return flows.type_at(self.flow, path) if path and path in self.flow else None

    def variable_ahead(
        self, declarator: ast.Declarator, name: ast.Name, kind: str, scope: Scope
    ) -> Type:
        body = Body(declarator, scope)
        return self.within(body, lambda: variables.type_ahead(self, declarator, name, kind))


class RecordingChecker(Checker):
    """Also keeps the type of every expression, for tools that study a module."""

    def expression(self, node: ast.Expr, context: Type | None = None) -> Type:
        found = self.recorded[node] = super().expression(node, context)
        return found
