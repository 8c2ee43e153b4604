"""One walk of a module that gives each variable a slot, each jump a target, each body a weight."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from submilli.lang.deep import Stack
from submilli.lang.interpret import declarations
from submilli.lang.interpret.environment import Environment
from submilli.lang.interpret.frames import Signal
from submilli.lang.interpret.scopes import NEVER, Kind, Layout, Resolution, Variable
from submilli.lang.syntax import nodes as ast
from submilli.lang.syntax.source import Source

_NODES_PER_FUEL = 16
_CHARACTERS_PER_FUEL = 4096  # Names and literals are compared, and may be of any length.
_LEVELS_PER_NEST = 24
_FRAMES_PER_LEVEL = 5
_VISITS_PER_TICK = 1024

_CLASS = "%class"
_LOOPS = (ast.While, ast.DoWhile, ast.For, ast.ForEach)

Tick = Callable[[int], None] | None
"""Pays fuel, and may stop the work."""


def resolve(tree: ast.Module, source: Source, owner: str, tick: Tick) -> Resolution:
    resolver = _Resolver(Layout(tree, "<module>", None, source, owner), tick)
    resolver.module(tree)
    return resolver.found


class _Resolver(Environment):
    def __init__(self, layout: Layout, tick: Tick) -> None:
        super().__init__(layout)
        self._tick = tick
        self._visits = 0
        self._has_vars = "var" in layout.source.text
        self._path: list[Any] = []
        """The nodes down to the current one. Above a statement there are only statements."""
        self._stepping: Sequence[Variable] = ()
        self._name = ""
        self._nodes = self._depth = self._writes = 0
        self._stack: Stack | None = None

    def module(self, tree: ast.Module) -> None:
        self.found.layouts[tree] = self.layout
        self.declare_this()
        self._declare_vars(tree, tree.body)
        self._declare_all(tree, tree.body)
        for variable in self.found.scopes.get(tree, ()):
            variable.top_level = True
            variable.shared = variable.kind in ("function", "import")
        self.each(tree.body)
        self.layout.statements = [item for item in tree.body if not declarations.is_erased(item)]
        self.layout.weight = 1 + self._nodes // _NODES_PER_FUEL

    def visit(self, node: ast.Node | str | None, name: str = "") -> None:
        """`name` is what an anonymous function or class would be called here."""
        self._nodes += 1
        if type(node) is ast.Name:
            self.refer(node, node.name)
            return
        visitor = _VISITORS.get(type(node))
        if visitor is None:
            return
        self._path.append(node)
        self._name = name
        self._visits += 1
        if self._tick is not None and not self._visits % _VISITS_PER_TICK:
            self._tick(_VISITS_PER_TICK)
        self._depth += 1
        if self._depth % _LEVELS_PER_NEST:
            visitor(self, node)
        else:
            self._stack = self._stack or Stack()
            self._stack.nest(_LEVELS_PER_NEST * _FRAMES_PER_LEVEL, visitor, self, node)
        self._path.pop()
        self._depth -= 1

    def each(self, nodes: Iterable[ast.Node | str | None]) -> None:
        for node in nodes:
            self.visit(node)

    def _weight(self, node: ast.Node) -> int:
        return 1 + self._nodes // _NODES_PER_FUEL + (node.end - node.start) // _CHARACTERS_PER_FUEL

    # Declarations

    def _declare_all(self, scope: ast.Node, statements: Sequence[ast.Stmt]) -> None:
        for statement in statements:
            if isinstance(statement, (ast.Declaration, ast.Import, ast.ExportDefault)):
                for name, kind, ready, function in declarations.lexical(statement):
                    self._declare_one(scope, statement, name, kind, ready, function)

    def _declare_one(
        self,
        scope: ast.Node,
        statement: ast.Stmt,
        name: str,
        kind: Kind,
        ready: int,
        function: ast.Function | None,
    ) -> None:
        if isinstance(statement, ast.EnumDeclaration):
            earlier = self.visible.get(name)
            if earlier is not None and earlier in self.found.scopes.get(scope, ()):
                self.found.references[statement] = earlier  # It adds to that enum.
                return
        # The functions and imports of a module take no room in its frame.
        slot = 0 if isinstance(scope, ast.Module) and kind in ("function", "import") else None
        variable = self.declare(scope, name, kind, ready, slot)
        if function is not None:
            variable.definition = function
            variable.capturable = scope.start + 1

    def _declare_vars(self, scope: ast.Node, statements: Sequence[ast.Stmt]) -> None:
        for name in declarations.hoisted_vars(statements) if self._has_vars else ():
            known = self.visible.get(name)
            if known is None or known.home is not self.layout:
                self.declare(scope, name, "var")

    def _declare_pattern(
        self, scope: ast.Node, pattern: ast.Target, kind: Kind, ready: int
    ) -> None:
        for name in ast.bound_names(pattern):
            self.declare(scope, name.name, kind, ready)

    def target(self, target: ast.Target | None, *, declares: bool) -> None:
        """Resolve what a declaration or an assignment writes."""
        target = target and ast.bare_target(target)
        if isinstance(target, (ast.ArrayPattern, ast.ObjectPattern)):
            for element in target.elements:
                if element is not None:
                    self.visit(element.key)
                    self.visit(element.default, _name_of(element.target))
                    self.target(element.target, declares=declares)
            self.target(target.rest, declares=declares)
        elif not isinstance(target, ast.Name):
            self.visit(target)
        elif declares:
            self.found.references[target] = self.visible[target.name]
        elif variable := self.refer(target, target.name):
            self._writes += 1
            variable.reassigned |= variable not in self._stepping

    def variables(self, node: ast.VariableDeclaration) -> None:
        for declarator in node.declarators:
            self.visit(declarator.value, _name_of(declarator.target))
            self.target(declarator.target, declares=node.kind != "var")

    def export_default(self, node: ast.ExportDefault) -> None:
        self.visit(node.value, declarations.DEFAULT)
        self.found.references[node] = self.visible[declarations.DEFAULT]

    def enum(self, node: ast.EnumDeclaration) -> None:
        self.target(node.name, declares=True)
        mark = self.open()
        for member in node.members:
            self.visit(member.value)
            self.found.references[member] = self.declare(node, member.name, "const")
        self.close(mark)

    # Functions and classes

    def _enter(self, node: ast.Node, name: str) -> Callable[[], None]:
        """Start a frame of its own for `node`. Gives the function that ends it."""
        outer, mark = self.layout, self.open()
        saved = self._path, self._stepping, self._nodes
        self.layout = self.found.layouts[node] = Layout(
            node, name, outer, outer.source, outer.owner
        )
        self._path, self._stepping, self._nodes = [], (), 0

        def leave() -> None:
            self._nodes += self.layout.size // 4
            self.layout.weight = self._weight(node)
            self.close(mark)
            self._path, self._stepping, self._nodes = saved
            self._nodes += self.layout.size // 4
            self.layout = outer

        return leave

    def function(self, node: ast.Function, name: str, created: int | None = None) -> None:
        leave = self._enter(node, name)
        layout = self.layout
        layout.size += len(node.parameters)
        if created is not None:
            layout.created = created
        if node.kind != "arrow":
            self.declare_this()
        for slot, parameter in enumerate(node.parameters, 1):
            if isinstance(parameter.target, ast.Name):
                variable = self.declare(node, parameter.target.name, "parameter", slot=slot)
                variable.capturable = parameter.end
            else:
                self._declare_pattern(node, parameter.target, "let", parameter.end)
        for parameter in node.parameters:
            self.visit(parameter.default, _name_of(parameter.target))
            self.target(parameter.target, declares=True)
        if isinstance(node.body, ast.Block):
            layout.statements = node.body.body
            if node.kind == "constructor":
                layout.statements = declarations.constructor_body(node, node.body.body)
            self._declare_vars(node.body, layout.statements)
            self._statements(node.body, layout.statements)
        else:
            self.visit(node.body)
        leave()

    def function_expression(self, node: ast.Function) -> None:
        if node.name is None:
            return self.function(node, self._name)
        mark = self.open()
        itself = self.declare(node.name, node.name.name, "const", NEVER)
        self.found.references[node.name] = itself
        self.function(node, node.name.name)
        return self.close(mark)

    def function_declaration(self, node: ast.FunctionDeclaration) -> None:
        if node.function.body is not None:
            variable = self.visible[node.name.name]
            self.function(node.function, variable.name, created=variable.capturable - 1)

    def class_declaration(self, node: ast.ClassDeclaration) -> None:
        self.target(node.name, declares=True)
        self.visit(node.definition, node.name.name)

    def class_expression(self, node: ast.Class) -> None:
        name = node.name.name if node.name else self._name
        self.visit(node.base)
        mark = self.open()
        itself = self.found.references[node] = self.declare(node, _CLASS, "const")
        if node.name is not None:
            self.show(name, itself)
        members = [member for member in node.members if declarations.is_present(member)]
        for member in members:
            if isinstance(member.key, str) and member.key[:1] == "#":
                known = self.visible.get(member.key)
                if known not in self.found.scopes[node]:
                    known = self.declare(node, member.key, "const")
                    known.definition = member
                self.found.references[member] = known
            elif not isinstance(member.key, str):
                self.visit(member.key)
                self.found.references[member] = self.declare(node, "%key", "const")
        fields = []
        for member in members:
            label = member.key if isinstance(member.key, str) else ""
            if member.function is not None:
                self.function(member.function, name if member.kind == "constructor" else label)
            elif "static" in member.modifiers:
                self._initialisers(member, name, [member])
            else:
                fields.append(member)
        self._initialisers(node, name, fields)
        self.close(mark)

    def _initialisers(
        self, node: ast.Node, name: str, fields: Sequence[ast.MemberDeclaration]
    ) -> None:
        leave = self._enter(node, name)
        self.declare_this()
        for field in fields:
            if key := self.found.references.get(field):
                self.use(key, field.start)
            self.visit(field.value, field.key if isinstance(field.key, str) else "")
        leave()

    def super_keyword(self, node: ast.Super) -> None:
        self.refer(node, _CLASS)
        self.found.receivers[node] = self.use(self.visible["this"], node.start)

    # Expressions

    def member(self, node: ast.Member) -> None:
        self.visit(node.object)
        if node.name[0] == "#":
            self.refer(node, node.name)
        if node.optional:
            self._keep(node.object)

    def index(self, node: ast.Index) -> None:
        self.visit(node.object)
        self.visit(node.index)
        if node.optional:
            self._keep(node.object)

    def call(self, node: ast.Call) -> None:
        self.visit(node.callee)
        self.each(node.arguments)
        if node.optional:
            self._keep(node.callee)
            if isinstance(node.callee, (ast.Member, ast.Index)):
                self._keep(node.callee.object)

    def _keep(self, value: ast.Expr) -> None:
        self.found.spare_slots[value] = self.layout.new_slot()

    def assign(self, node: ast.Assign) -> None:
        self.target(node.target, declares=False)
        writes = self._writes
        self.visit(node.value, _name_of(node.target))
        if self._writes != writes:
            self.found.nested_writes.add(node)

    def object_literal(self, node: ast.ObjectLiteral) -> None:
        for item in node.properties:
            if isinstance(item, ast.Spread):
                self.visit(item.value)
            elif isinstance(item.key, str):
                self.visit(item.value, item.key)
            else:
                self.each((item.key, item.value))

    # Statements

    def _statements(self, scope: ast.Node, statements: Sequence[ast.Stmt]) -> None:
        mark = self.open()
        self._declare_all(scope, statements)
        self.each(statements)
        self.close(mark)

    def if_statement(self, node: ast.If) -> None:
        for branch in node.branches:
            self.visit(branch.test)
            self.visit(branch.body)
        self.visit(node.otherwise)

    def _rounds(self, loop: ast.Stmt, *parts: ast.Node | None) -> None:
        outer, self._nodes = self._nodes, 0
        self.each(parts)
        self.found.weights[loop] = self._weight(loop)
        self._nodes = outer

    def for_loop(self, node: ast.For) -> None:
        mark = self.open()
        if isinstance(node.init, ast.VariableDeclaration):
            self._declare_all(node, [node.init])
        own = self.found.scopes.get(node, ())
        for variable in own:
            variable.capturable = node.body.start
        self.visit(node.init)
        # Each round has its own copy of these, so the update changes nothing that was captured.
        before, self._stepping = self._nodes, own
        self.visit(node.update)
        self._stepping = ()
        update = self._nodes - before
        self._rounds(node, node.test, node.body)
        self.found.weights[node] += update // _NODES_PER_FUEL
        self.close(mark)

    def for_each(self, node: ast.ForEach) -> None:
        self.visit(node.subject)
        mark, before = self.open(), self._nodes
        if node.kind in ("const", "let"):
            self._declare_pattern(node, node.target, node.kind, node.target.end)
        self.target(node.target, declares=node.kind in ("const", "let"))
        target = self._nodes - before
        self._rounds(node, node.body)
        self.found.weights[node] += target // _NODES_PER_FUEL
        self.close(mark)

    def switch(self, node: ast.Switch) -> None:
        self.visit(node.subject)
        mark = self.open()
        own = self.found.scopes.setdefault(node, [])
        for case in node.cases:
            declared = len(own)
            self._declare_all(node, case.body)
            for variable in own[declared:]:
                variable.ready_until = case.end  # A later case may be entered without it.
        for case in node.cases:
            self.visit(case.test)
            self.each(case.body)
        self.close(mark)

    def try_statement(self, node: ast.Try) -> None:
        self.visit(node.body)
        for clause in node.catches:
            if isinstance(clause.type, ast.TypeReference):
                self.refer(clause.type, clause.type.name.partition(".")[0])
            mark = self.open()
            if clause.target is not None:
                self._declare_pattern(clause, clause.target, "let", clause.target.end)
                self.target(clause.target, declares=True)
            self.visit(clause.body)
            self.close(mark)
        self.visit(node.finalizer)

    def return_statement(self, node: ast.Return) -> None:
        self.visit(node.value)
        self.found.jumping.update(self._path)

    def jump(self, node: ast.Break | ast.Continue) -> None:
        path = self._path
        position = next(i for i in reversed(range(len(path))) if _is_target(path[i], node))
        listeners = self.found.breaks
        if isinstance(node, ast.Continue):
            listeners = self.found.continues
            while isinstance(path[position], ast.Labeled):
                position += 1
        self.found.signals[node] = listeners.setdefault(path[position], Signal())
        self.found.jumping.update(path[position + 1 :])


def _is_target(statement: ast.Stmt, jump: ast.Break | ast.Continue) -> bool:
    if jump.label is not None:
        return isinstance(statement, ast.Labeled) and statement.label == jump.label
    return isinstance(statement, _LOOPS) or (
        isinstance(statement, ast.Switch) and isinstance(jump, ast.Break)
    )


def _name_of(target: ast.Target) -> str:
    return target.name if isinstance(target, ast.Name) else ""


def _value(resolver: _Resolver, node: Any) -> None:
    resolver.visit(node.value, resolver._name)


def _operands(resolver: _Resolver, node: ast.Binary | ast.Logical) -> None:
    resolver.visit(node.left)
    resolver.visit(node.right)


_VISITORS: dict[type, Callable[[_Resolver, Any], object]] = {
    ast.ArrayLiteral: lambda r, node: r.each(node.items),
    ast.Assign: _Resolver.assign,
    ast.Binary: _operands,
    ast.Block: lambda r, node: r._statements(node, node.body),
    ast.Break: _Resolver.jump,
    ast.Call: _Resolver.call,
    ast.Cast: _value,
    ast.Class: _Resolver.class_expression,
    ast.ClassDeclaration: _Resolver.class_declaration,
    ast.Comma: lambda r, node: r.each(node.items),
    ast.Conditional: lambda r, node: r.each((node.test, node.then, node.otherwise)),
    ast.Continue: _Resolver.jump,
    ast.DoWhile: lambda r, node: r._rounds(node, node.body, node.test),
    ast.EnumDeclaration: _Resolver.enum,
    ast.ExportDefault: _Resolver.export_default,
    ast.ExpressionStatement: _value,
    ast.For: _Resolver.for_loop,
    ast.ForEach: _Resolver.for_each,
    ast.Function: _Resolver.function_expression,
    ast.FunctionDeclaration: _Resolver.function_declaration,
    ast.If: _Resolver.if_statement,
    ast.Index: _Resolver.index,
    ast.Instantiation: _value,
    ast.Labeled: lambda r, node: r.visit(node.body),
    ast.Logical: _operands,
    ast.Member: _Resolver.member,
    ast.New: lambda r, node: r.each((node.callee, *node.arguments)),
    ast.NewTarget: lambda r, node: r.refer(node, "this"),
    ast.NonNull: _value,
    ast.ObjectLiteral: _Resolver.object_literal,
    ast.OptionalChain: lambda r, node: r.visit(node.chain),
    ast.Regex: lambda r, node: r.found.regexes.append(node),
    ast.Return: _Resolver.return_statement,
    ast.Spread: _value,
    ast.Super: _Resolver.super_keyword,
    ast.Switch: _Resolver.switch,
    ast.TaggedTemplate: lambda r, node: r.each((node.tag, *node.values)),
    ast.Template: lambda r, node: r.each(node.values),
    ast.This: lambda r, node: r.refer(node, "this"),
    ast.Throw: _value,
    ast.Try: _Resolver.try_statement,
    ast.Unary: lambda r, node: r.visit(node.operand),
    ast.Update: lambda r, node: r.target(node.target, declares=False),
    ast.VariableDeclaration: _Resolver.variables,
    ast.While: lambda r, node: r._rounds(node, node.test, node.body),
}
