"""Types as they are written."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from submilli.lang.syntax.nodes.base import Expr, Node, TypeNode, node

if TYPE_CHECKING:
    from submilli.lang.syntax.nodes.declarations import Function, MemberDeclaration


@node
class TypeReference(TypeNode):
    """`A<T>` or `A.B<T>`, with the dots in `name`. Also `string`, `null`, `void`, `this`..."""

    name: str
    arguments: Sequence[TypeNode]


@node
class LiteralType(TypeNode):
    """A number (`float`), bigint (`int`), string or boolean."""

    value: float | int | str | bool


@node
class TemplateType(TypeNode):
    """`a${T}b`, with one more string than types."""

    strings: Sequence[str]
    types: Sequence[TypeNode]


@node
class ArrayType(TypeNode):
    element: TypeNode


@node
class TupleElement(Node):
    """`T`, `T?` or `...T`, perhaps with a label."""

    label: str | None
    type: TypeNode
    optional: bool
    rest: bool


@node
class TupleType(TypeNode):
    elements: Sequence[TupleElement]


@node
class ObjectType(TypeNode):
    members: Sequence[MemberDeclaration]


@node
class FunctionType(TypeNode):
    """`(a: A) => R`, or `new (a: A) => R` if `construct`."""

    function: Function
    construct: bool
    abstract: bool


@node
class UnionType(TypeNode):
    types: Sequence[TypeNode]


@node
class IntersectionType(TypeNode):
    types: Sequence[TypeNode]


@node
class TypeOperator(TypeNode):
    operator: Literal["keyof", "readonly"]
    operand: TypeNode


@node
class TypeQuery(TypeNode):
    """`typeof a.b<T>`: a `Name` or `This`, `Member`s of it, perhaps in an `Instantiation`."""

    value: Expr


@node
class IndexedType(TypeNode):
    """`object[index]`"""

    object: TypeNode
    index: TypeNode


@node
class MappedType(TypeNode):
    """`{ readonly [parameter in keys as rename]?: value }`. A bare modifier counts as `+`."""

    parameter: str
    keys: TypeNode
    rename: TypeNode | None
    value: TypeNode | None
    readonly: Literal["+", "-", ""]
    optional: Literal["+", "-", ""]


@node
class ConditionalType(TypeNode):
    """`subject extends bound ? then : otherwise`"""

    subject: TypeNode
    bound: TypeNode
    then: TypeNode
    otherwise: TypeNode


@node
class InferType(TypeNode):
    """`infer name extends constraint`"""

    name: str
    constraint: TypeNode | None


@node
class TypePredicate(TypeNode):
    """A return type: `name is T`, `asserts name is T` or `asserts name`. The name may be `this`."""

    name: str
    type: TypeNode | None
    asserts: bool
