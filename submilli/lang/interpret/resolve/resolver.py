"""One walk of a module that gives each variable a slot, each jump a target, each body a weight."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from submilli.lang.deep import Stack
from submilli.lang.interpret.resolve import (
    bindings,
    declarations,
    expressions,
    functions,
    statements,
)
from submilli.lang.interpret.resolve.environment import Environment
from submilli.lang.interpret.resolve.scopes import (
    NODES_PER_FUEL,
    Layout,
    Resolution,
    Variable,
)
from submilli.lang.syntax import nodes as ast
from submilli.lang.syntax.source import Source

_CHARACTERS_PER_FUEL = 4096  # Names and literals are compared, and may be of any length.
_LEVELS_PER_NEST = 24
_FRAMES_PER_LEVEL = 5
_VISITS_PER_TICK = 1024

Tick = Callable[[int], None] | None
"""Pays fuel, and may stop the work."""


def resolve(tree: ast.Module, source: Source, owner: str, tick: Tick) -> Resolution:
    resolver = Resolver(Layout(tree, "<module>", None, source, owner), tick)
    resolver.module(tree)
    return resolver.found


class Resolver(Environment):
    def __init__(self, layout: Layout, tick: Tick) -> None:
        super().__init__(layout)
        self._tick = tick
        self._visits = 0
        self.has_vars = "var" in layout.source.text
        self.path: list[Any] = []
        """The nodes down to the current one. Above a statement there are only statements."""
        self.stepping: Sequence[Variable] = ()
        self.name = ""
        self.nodes = self._depth = self.writes = 0
        self._stack: Stack | None = None

    def module(self, tree: ast.Module) -> None:
        self.found.layouts[tree] = self.layout
        self.declare_this()
        bindings.declare_vars(self, tree, tree.body)
        bindings.declare_all(self, tree, tree.body)
        for variable in self.found.scopes.get(tree, ()):
            variable.top_level = True
            variable.shared = variable.kind in ("function", "import")
        self.each(tree.body)
        self.layout.statements = [item for item in tree.body if not declarations.is_erased(item)]
        self.layout.weight = 1 + self.nodes // NODES_PER_FUEL

    def visit(self, node: ast.Node | str | None, name: str = "") -> None:
        """`name` is what an anonymous function or class would be called here."""
        self.nodes += 1
        if type(node) is ast.Name:
            self.refer(node, node.name)
            return
        visitor = _VISITORS.get(type(node))
        if visitor is None:
            return
        self.path.append(node)
        self.name = name
        self._visits += 1
        if self._tick is not None and not self._visits % _VISITS_PER_TICK:
            self._tick(_VISITS_PER_TICK)
        self._depth += 1
        if self._depth % _LEVELS_PER_NEST:
            visitor(self, node)
        else:
            self._stack = self._stack or Stack()
            self._stack.nest(_LEVELS_PER_NEST * _FRAMES_PER_LEVEL, visitor, self, node)
        self.path.pop()
        self._depth -= 1

    def each(self, nodes: Iterable[ast.Node | str | None]) -> None:
        for node in nodes:
            self.visit(node)

    def weight(self, node: ast.Node) -> int:
        return 1 + self.nodes // NODES_PER_FUEL + (node.end - node.start) // _CHARACTERS_PER_FUEL


def _value(resolver: Resolver, node: Any) -> None:
    resolver.visit(node.value, resolver.name)


def _operands(resolver: Resolver, node: ast.Binary | ast.Logical) -> None:
    resolver.visit(node.left)
    resolver.visit(node.right)


_VISITORS: dict[type, Callable[[Resolver, Any], object]] = {
    ast.ArrayLiteral: lambda r, node: r.each(node.items),
    ast.Assign: expressions.assign,
    ast.Binary: _operands,
    ast.Block: lambda r, node: statements.block(r, node, node.body),
    ast.Break: statements.jump,
    ast.Call: expressions.call,
    ast.Cast: _value,
    ast.Class: functions.class_expression,
    ast.ClassDeclaration: functions.class_declaration,
    ast.Comma: lambda r, node: r.each(node.items),
    ast.Conditional: lambda r, node: r.each((node.test, node.then, node.otherwise)),
    ast.Continue: statements.jump,
    ast.DoWhile: lambda r, node: statements.rounds(r, node, node.body, node.test),
    ast.EnumDeclaration: bindings.enum,
    ast.ExportDefault: bindings.export_default,
    ast.ExpressionStatement: _value,
    ast.For: statements.for_loop,
    ast.ForEach: statements.for_each,
    ast.Function: functions.function_expression,
    ast.FunctionDeclaration: functions.function_declaration,
    ast.If: statements.if_statement,
    ast.Index: expressions.index,
    ast.Instantiation: _value,
    ast.Labeled: lambda r, node: r.visit(node.body),
    ast.Logical: _operands,
    ast.Member: expressions.member,
    ast.New: lambda r, node: r.each((node.callee, *node.arguments)),
    ast.NewTarget: lambda r, node: r.refer(node, "this"),
    ast.NonNull: _value,
    ast.ObjectLiteral: expressions.object_literal,
    ast.OptionalChain: lambda r, node: r.visit(node.chain),
    ast.Regex: lambda r, node: r.found.regexes.append(node),
    ast.Return: statements.return_statement,
    ast.Spread: _value,
    ast.Super: functions.super_keyword,
    ast.Switch: statements.switch,
    ast.TaggedTemplate: lambda r, node: r.each((node.tag, *node.values)),
    ast.Template: lambda r, node: r.each(node.values),
    ast.This: lambda r, node: r.refer(node, "this"),
    ast.Throw: _value,
    ast.Try: statements.try_statement,
    ast.Unary: lambda r, node: r.visit(node.operand),
    ast.Update: lambda r, node: bindings.assigned(r, node.target, declares=False),
    ast.VariableDeclaration: bindings.variables,
    ast.While: lambda r, node: statements.rounds(r, node, node.test, node.body),
}
