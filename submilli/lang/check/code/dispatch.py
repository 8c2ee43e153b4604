"""Which function checks each kind of node."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from submilli.lang.check.code import (
    access,
    assignments,
    branching,
    calls,
    class_bodies,
    expressions,
    functions,
    literals,
    loops,
    operations,
    statements,
    variables,
)
from submilli.lang.check.typesystem.model import ERROR, Type
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.code.checker import Checker

EXPRESSIONS: dict[type, Callable[[Checker, Any, Type | None], Type]] = {
    ast.Regex: lambda c, node, context: c.work.globals.interface("RegExp"),
    ast.Template: expressions.template,
    ast.TaggedTemplate: calls.tagged_template,
    ast.This: expressions.this,
    ast.Super: expressions.this,
    ast.NewTarget: lambda c, node, context: ERROR,
    ast.ArrayLiteral: literals.array,
    ast.ObjectLiteral: literals.object_literal,
    ast.Member: access.member,
    ast.Index: access.index,
    ast.Call: calls.call,
    ast.New: calls.new,
    ast.OptionalChain: expressions.optional_chain,
    ast.NonNull: expressions.non_null,
    ast.Cast: expressions.cast,
    ast.Instantiation: expressions.instantiation,
    ast.Unary: operations.unary,
    ast.Update: assignments.update,
    ast.Binary: operations.binary,
    ast.Logical: expressions.logical,
    ast.Conditional: expressions.conditional,
    ast.Assign: assignments.assign,
    ast.Comma: expressions.comma,
    ast.Function: functions.expression,
    ast.Class: class_bodies.expression,
}

STATEMENTS: dict[type, Callable[[Checker, Any], None]] = {
    ast.ExpressionStatement: statements.expression,
    ast.Block: statements.block,
    ast.If: branching.if_statement,
    ast.Switch: branching.switch,
    ast.Try: branching.try_statement,
    ast.While: loops.while_loop,
    ast.DoWhile: loops.do_while,
    ast.For: loops.for_loop,
    ast.ForEach: loops.for_each,
    ast.Labeled: loops.labeled,
    ast.Break: loops.jump,
    ast.Continue: loops.jump,
    ast.Return: lambda c, node: functions.give(c, node.value, node),
    ast.Throw: statements.throw,
    ast.VariableDeclaration: variables.declare,
    ast.FunctionDeclaration: statements.function,
    ast.ClassDeclaration: class_bodies.declaration,
    ast.EnumDeclaration: statements.enum,
    ast.ExportDefault: statements.export_default,
    ast.InterfaceDeclaration: statements.declared_already,
    ast.TypeAliasDeclaration: statements.declared_already,
    ast.Import: statements.declared_already,
    ast.Export: statements.declared_already,
}
