"""Functions, classes, the statements that declare names, and the module.

A `doc` is the offset of the `/** */` comment directly above: see `doc_comments`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from submilli.lang.syntax.nodes.base import Expr, Node, Stmt, TypeNode, node

if TYPE_CHECKING:
    from submilli.lang.syntax.diagnostics import Diagnostic
    from submilli.lang.syntax.nodes.expressions import Literal as LiteralExpr
    from submilli.lang.syntax.nodes.expressions import Name, Pattern
    from submilli.lang.syntax.nodes.statements import Block
    from submilli.lang.syntax.nodes.types import TypeReference

FunctionKind = Literal["function", "arrow", "method", "get", "set", "constructor", "signature"]
MemberKind = Literal[
    "property", "method", "get", "set", "constructor", "static-block", "call", "construct", "index"
]


@node
class TypeParameter(Node):
    """`const name extends constraint = default`"""

    name: str
    constraint: TypeNode | None
    default: TypeNode | None
    const: bool


@node
class Parameter(Node):
    """`...target?: type = default`. Modifiers make it a constructor's parameter property."""

    target: Pattern
    type: TypeNode | None
    default: Expr | None
    optional: bool
    rest: bool
    modifiers: frozenset[str]


@node
class Function(Expr):
    """Every kind of function, and every signature in a type."""

    kind: FunctionKind
    name: Name | None
    """Only after the `function` keyword. An expression binds it inside itself."""
    type_parameters: Sequence[TypeParameter]
    this_type: TypeNode | None
    """The `this: T` parameter, which is not among `parameters`."""
    parameters: Sequence[Parameter]
    return_type: TypeNode | None
    body: Block | Expr | None
    """`None` in an overload, an abstract or declared function, and a type."""


@node
class MemberDeclaration(Node):
    """A member of a class, an interface or an object type. Each overload is one member."""

    kind: MemberKind
    key: str | Expr
    """As in an object literal; a private name keeps its `#`. Empty where the kind has no name."""
    key_start: int
    modifiers: frozenset[str]
    """Of `public private protected static readonly abstract override declare`."""
    optional: bool
    definite: bool
    """`name!: T`"""
    type: TypeNode | None
    """Of a property."""
    value: Expr | None
    """A property's initialiser."""
    function: Function | None
    """For every kind but a property. An index signature is `(key: K) => V`."""
    doc: int | None


@node
class Class(Expr):
    name: Name | None
    type_parameters: Sequence[TypeParameter]
    base: Expr | None
    base_arguments: Sequence[TypeNode]
    implements: Sequence[TypeReference]
    members: Sequence[MemberDeclaration]
    abstract: bool


@node
class Declaration(Stmt):
    modifiers: frozenset[str]
    """Of `export default declare`, and `const` on an enum."""
    doc: int | None


@node
class Declarator(Node):
    """`target: type = value`, or `name!: type` if `definite`."""

    target: Pattern
    type: TypeNode | None
    value: Expr | None
    definite: bool


@node
class VariableDeclaration(Declaration):
    kind: Literal["const", "let", "var"]
    declarators: Sequence[Declarator]


@node
class FunctionDeclaration(Declaration):
    """Each overload is one declaration with no body. `export default function ()` is `default`."""

    name: Name
    function: Function


@node
class ClassDeclaration(Declaration):
    """`export default class {}` has the name `default`."""

    name: Name
    definition: Class


@node
class InterfaceDeclaration(Declaration):
    name: Name
    type_parameters: Sequence[TypeParameter]
    extends: Sequence[TypeReference]
    members: Sequence[MemberDeclaration]


@node
class TypeAliasDeclaration(Declaration):
    name: Name
    type_parameters: Sequence[TypeParameter]
    type: TypeNode


@node
class EnumMember(Node):
    name: str
    value: Expr | None
    doc: int | None


@node
class EnumDeclaration(Declaration):
    name: Name
    members: Sequence[EnumMember]


@node
class NamespaceDeclaration(Declaration):
    """Only in declaration text. `namespace A.B {}` is held as one inside the other."""

    name: Name
    body: Sequence[Stmt]


@node
class Specifier(Node):
    """`name as alias` in an import or export list; with no `as`, both are the same word.

    A default import is `default as alias`, and `* as alias` has the name `*`.
    """

    name: str
    alias: Name
    type_only: bool


@node
class Import(Stmt):
    """`import specifiers from "module"`; `import "module"` has none."""

    specifiers: Sequence[Specifier]
    module: LiteralExpr


@node
class Export(Stmt):
    """`export { specifiers }`, perhaps `from "module"`. `export * from` has `None` for them."""

    specifiers: Sequence[Specifier] | None
    module: LiteralExpr | None


@node
class ExportDefault(Stmt):
    """`export default value`, where the value is not a function or class declaration."""

    value: Expr


@node
class Module(Node):
    body: Sequence[Stmt]
    token_count: int
    refusals: Sequence[Diagnostic]
    """Errors for each `async` and `await`, which the tree leaves out. The checker reports them
    with its own, so that one compile names everything to change."""
