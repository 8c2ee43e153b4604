"""Statements that declare nothing of their own. An empty statement is an empty `Block`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from submilli.lang.syntax.nodes.base import Expr, Node, Stmt, TypeNode, node

if TYPE_CHECKING:
    from submilli.lang.syntax.nodes.declarations import VariableDeclaration
    from submilli.lang.syntax.nodes.expressions import Pattern, Target


@node
class ExpressionStatement(Stmt):
    value: Expr


@node
class Block(Stmt):
    body: Sequence[Stmt]


@node
class Branch(Node):
    """One `if (test) body` of an `If`."""

    test: Expr
    body: Stmt


@node
class If(Stmt):
    """`if ... else if ... else otherwise`, flat however long the chain."""

    branches: Sequence[Branch]
    otherwise: Stmt | None


@node
class While(Stmt):
    test: Expr
    body: Stmt


@node
class DoWhile(Stmt):
    body: Stmt
    test: Expr


@node
class For(Stmt):
    """`for (init; test; update) body`"""

    init: VariableDeclaration | Expr | None
    test: Expr | None
    update: Expr | None
    body: Stmt


@node
class ForEach(Stmt):
    """`for (const target of subject) body`, or `in`. With no `kind`, the target is assigned."""

    operator: Literal["of", "in"]
    kind: Literal["const", "let", "var"] | None
    target: Target
    subject: Expr
    body: Stmt


@node
class Case(Node):
    """`case test:`, or `default:` with no test."""

    test: Expr | None
    body: Sequence[Stmt]


@node
class Switch(Stmt):
    subject: Expr
    cases: Sequence[Case]


@node
class Labeled(Stmt):
    label: str
    body: Stmt


@node
class Break(Stmt):
    """The parser has checked that it has somewhere to go."""

    label: str | None


@node
class Continue(Stmt):
    """The parser has checked that it has a loop to go to."""

    label: str | None


@node
class Return(Stmt):
    """Always inside a function."""

    value: Expr | None


@node
class Throw(Stmt):
    value: Expr


@node
class Catch(Node):
    """`catch (target: type) body`"""

    target: Pattern | None
    type: TypeNode | None
    body: Block


@node
class Try(Stmt):
    body: Block
    catches: Sequence[Catch]
    finalizer: Block | None
