"""Builds the nodes of one function for one run, and knows what can be decided in advance."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, TypeVar

from submilli.lang.builtins import find_global
from submilli.lang.interpret import (
    access,
    arithmetic,
    assignment,
    calls,
    casts,
    closures,
    comparisons,
    definitions,
    exceptions,
    functions,
    literals,
    logic,
    loops,
    statements,
    text,
    unary,
    variables,
)
from submilli.lang.interpret.frames import UNSET, Node, Operand, Step
from submilli.lang.interpret.units import NAMESPACE, Link
from submilli.lang.syntax import nodes as ast
from submilli.lang.unwind import MAIN
from submilli.lang.values.classes import Namespace, NativeType
from submilli.lang.values.model import UNDEFINED, Accessor, Value

if TYPE_CHECKING:
    from submilli.lang.interpret.modules import Module
    from submilli.lang.interpret.resolve.scopes import Layout, Resolution

Built = TypeVar("Built", bound=Callable[..., Value])

_NODE_BYTES = 128


class Builder:
    def __init__(self, module: Module, layout: Layout) -> None:
        self.module = module
        self.layout = layout
        self.run = run = module.run
        self.meter = run.meter
        self.found: Resolution = module.unit.found
        self.checks = module.unit.checked.checks
        self.caller: Any = run if layout.owner == MAIN else SimpleNamespace()
        """Its `site` is set at each call out. Only the program's own calls go on record."""
        self.held: dict[ast.Expr, int] = {}
        """Expressions that an optional chain has already evaluated, and their slots."""
        self.depth = 0
        self.unfinished_calls = 0
        """Those whose arguments are being built. Each will hold a frame meanwhile."""
        self.call_depth = 0
        """How deep in its nodes the function can call another."""

    def function(self) -> Node:
        node = self.layout.node
        if isinstance(node, ast.Function):
            return functions.body(self, node)
        if isinstance(node, ast.Class):
            return definitions.instance_fields(self, node)
        if isinstance(node, ast.MemberDeclaration):
            return definitions.field_value(self, node)
        steps = variables.prologue(self, self.module.unit.frame_variables)
        return statements.sequence(self, steps, self.layout.statements, UNDEFINED)

    def nested(self, build: Callable[..., Built], *parts: Any) -> Built:
        """Build one level down. Every so many levels, building and running both mind the stack."""
        self.meter.hold(_NODE_BYTES)
        self.depth += 1
        if self.depth % closures.LEVELS_PER_NEST:
            built = build(self, *parts)
        else:
            nest = self.run.stack.nest
            inner = nest(closures.BUILDING_FRAMES, build, self, *parts)
            built = partial(nest, closures.NESTED_FRAMES, inner)  # type: ignore[assignment]
            self.may_call()
        self.depth -= 1
        return built

    def may_call(self) -> None:
        if self.depth > self.call_depth:
            self.call_depth = self.depth

    def expression(self, node: ast.Expr) -> Node:
        if self.held and node in self.held:
            slot = self.held[node]
            return lambda frame: frame[slot]
        built = self.nested(_EXPRESSIONS[type(node)], node)
        return self._checked(node, built) if node in self.checks else built

    def _checked(self, node: ast.Expr, value: Node) -> Node:
        shape = self.checks[node]
        passing, check = casts.passing_types(shape), self.slow(node, casts.check)
        return lambda frame: x if type(x := value(frame)) in passing else check(x, shape)

    def condition(self, node: ast.Expr) -> Node:
        """A node whose value is true to Python exactly when it is to JavaScript."""
        return self.nested(logic.condition, node)

    def statement(self, node: ast.Stmt, ending: Value) -> Node:
        """If `node` can jump, it gives a signal, a returned value, or else `ending`."""
        self.meter.spend(1)
        return self.nested(_STATEMENTS[type(node)], node, ending)

    def effect(self, node: ast.Expr) -> Step:
        """An expression whose value is not used."""
        if isinstance(node, ast.Assign) and node.operator == "=":
            slot = assignment.plain_slot(self, node)
            if slot is not None:
                return slot, self.expression(node.value)
        return 0, self.expression(node)

    def operand(self, node: ast.Expr) -> Operand:
        slot = self.slot(node)
        return (0, self.expression(node)) if slot is None else (slot, None)

    def arguments(self, nodes: Iterable[ast.Expr]) -> list[Operand]:
        self.unfinished_calls += 1
        operands = [self.operand(node) for node in nodes]
        self.unfinished_calls -= 1
        return operands

    def slot(self, node: ast.Node) -> int | None:
        """Where the frame holds the value of `node`, if it simply does."""
        if isinstance(node, (ast.Name, ast.This)) and node not in self.checks:
            variable = self.found.references.get(node)
            if variable is not None and not variable.in_cell:
                return self.layout.slot_of(variable)
        return self.held.get(node) if self.held and isinstance(node, ast.Expr) else None

    def known(self, node: ast.Expr) -> Value:
        """The value that `node` always has, or `UNSET`."""
        if node in self.checks:
            return UNSET
        if isinstance(node, ast.Literal):
            return literals.value_of(node)
        if isinstance(node, ast.Name):
            return self.known_name(node, node.name)
        if isinstance(node, ast.Member) and isinstance(node.object, ast.Name):
            return self._known_member(node.object, node.name)
        if isinstance(node, ast.Member) and self._is_of_global(node.object):
            return _fixed_member(self.known(node.object), node.name)
        if isinstance(node, ast.Unary) and node.operator == "-":
            value = node.operand.value if isinstance(node.operand, ast.Literal) else None
            return -value if type(value) is float else UNSET
        return UNSET

    def known_name(self, node: ast.Node, name: str) -> Value:
        variable = self.found.references.get(node)
        if variable is None:
            found = UNDEFINED if name == "undefined" else find_global(name)
            return UNSET if found is None else found
        if not variable.shared:
            return UNSET
        cell, changes = self.module.locate(variable)
        return UNSET if changes else cell[0]

    def _known_member(self, holder: ast.Name, name: str) -> Value:
        variable = self.found.references.get(holder)
        if variable is not None and not variable.shared:
            return UNSET
        link = variable and self.module.unit.links.get(variable)
        if link and link.name == NAMESPACE and name in link.unit.exports:
            cell, changes = self.module.follow(Link(link.unit, name))
            return UNSET if changes else cell[0]
        return _fixed_member(self.known(holder), name)

    def _is_of_global(self, node: ast.Expr) -> bool:
        """As `Temporal.Instant` is."""
        holder = node.object if isinstance(node, ast.Member) else None
        return isinstance(holder, ast.Name) and holder not in self.found.references

    def slow(self, site: ast.Node, operation: Callable[..., Value]) -> Callable[..., Value]:
        """A generic operation, which blames `site` for whatever goes wrong in it."""
        return partial(self.run.at, site, operation)


def _fixed_member(value: Value, name: str) -> Value:
    if isinstance(value, NativeType):
        member = value.own_statics().get(name, UNSET)
    else:
        member = value.members.get(name, UNSET) if type(value) is Namespace else UNSET
    return UNSET if type(member) is Accessor else member


def _binary(b: Builder, node: ast.Binary) -> Node:
    if node.operator in comparisons.OPERATORS:
        return comparisons.comparison(b, node)
    return arithmetic.arithmetic(b, node)


_EXPRESSIONS: dict[type, Callable[[Builder, Any], Node]] = {
    ast.ArrayLiteral: lambda b, node: literals.array(b, node, node.items),
    ast.Assign: assignment.assign,
    ast.Binary: _binary,
    ast.Call: calls.call,
    ast.Cast: lambda b, node: b.expression(node.value),
    ast.Class: definitions.class_expression,
    ast.Comma: logic.comma,
    ast.Conditional: logic.conditional,
    ast.Function: functions.function_expression,
    ast.Index: access.index,
    ast.Instantiation: lambda b, node: b.expression(node.value),
    ast.Literal: literals.literal,
    ast.Logical: logic.logical,
    ast.Member: access.member,
    ast.Name: variables.name,
    ast.New: calls.new,
    ast.NewTarget: definitions.new_target,
    ast.NonNull: logic.non_null,
    ast.ObjectLiteral: literals.object_literal,
    ast.OptionalChain: logic.optional_chain,
    ast.Regex: literals.regex,
    ast.Super: lambda b, node: variables.read(b, b.found.receivers[node], node),
    ast.TaggedTemplate: calls.tagged_template,
    ast.Template: text.template,
    ast.This: lambda b, node: variables.read(b, b.found.references[node], node),
    ast.Unary: unary.unary,
    ast.Update: assignment.update,
}

_STATEMENTS: dict[type, Callable[[Builder, Any, Value], Node]] = {
    ast.Block: statements.block,
    ast.Break: statements.jump,
    ast.Continue: statements.jump,
    ast.DoWhile: loops.do_while,
    ast.For: loops.for_loop,
    ast.ForEach: loops.for_each,
    ast.If: statements.if_statement,
    ast.Labeled: statements.labeled,
    ast.Return: statements.return_statement,
    ast.Switch: statements.switch,
    ast.Throw: exceptions.throw,
    ast.Try: exceptions.try_statement,
    ast.While: loops.while_loop,
}
