"""Expressions, and the patterns that declarations and assignments destructure with.

Parentheses leave no node. Strings and keys are UTF-16 units. A key is its text, numbers written as
JavaScript would, or the expression between `[` and `]`.
"""

from __future__ import annotations

import typing
from collections import abc
from typing import TypeAlias

from submilli.lang.syntax.nodes.base import Expr, Node, TypeNode, node


@node
class Name(Expr):
    """A variable, `undefined` included, where it is read or bound. Also the `#x` of `#x in o`."""

    name: str


@node
class Literal(Expr):
    """A number (`float`), bigint (`int`), string, boolean, `null` or template with no `${}`."""

    value: float | int | str | bool | None


@node
class Regex(Expr):
    """`/pattern/flags`. The flags are valid; the pattern has not been compiled."""

    pattern: str
    flags: str


@node
class Template(Expr):
    """`a${x}b`, with one more string than values."""

    strings: abc.Sequence[str]
    values: abc.Sequence[Expr]


@node
class TaggedTemplate(Expr):
    """tag`a${x}b`. A string is `None` where its raw text holds a malformed escape."""

    tag: Expr
    type_arguments: abc.Sequence[TypeNode]
    strings: abc.Sequence[str | None]
    raw: abc.Sequence[str]
    values: abc.Sequence[Expr]


class This(Expr):
    __slots__ = ()


class Super(Expr):
    """Only as the callee of a `Call`, or the object of a `Member` or `Index`."""

    __slots__ = ()


class NewTarget(Expr):
    """`new.target`"""

    __slots__ = ()


@node
class Spread(Expr):
    """`...value`, only among arguments, array items and object properties."""

    value: Expr


@node
class ArrayLiteral(Expr):
    """A gap, as in `[1, , 2]`, is held as `void 0`."""

    items: abc.Sequence[Expr]


@node
class Property(Node):
    """`key: value`; `{ a }` is held as `a: a`. A method or accessor has a `Function` value."""

    kind: typing.Literal["value", "method", "get", "set"]
    key: str | Expr
    value: Expr


@node
class ObjectLiteral(Expr):
    properties: abc.Sequence[Property | Spread]


@node
class Member(Expr):
    """`object.name`, or `object?.name` if `optional`. A private name keeps its `#`."""

    object: Expr
    name: str
    name_start: int
    optional: bool


@node
class Index(Expr):
    """`object[index]`, or `object?.[index]` if `optional`."""

    object: Expr
    index: Expr
    optional: bool


@node
class Call(Expr):
    """`callee<T>(arguments)`, or `callee?.(arguments)` if `optional`."""

    callee: Expr
    type_arguments: abc.Sequence[TypeNode]
    arguments: abc.Sequence[Expr]
    optional: bool


@node
class New(Expr):
    callee: Expr
    type_arguments: abc.Sequence[TypeNode]
    arguments: abc.Sequence[Expr]


@node
class OptionalChain(Expr):
    """Where a `?.` lands when it short-circuits.

    `chain` is a spine of `Member`, `Index`, `Call` and `NonNull` with at least one optional link.
    In `a?.b!` the `NonNull` is outside the chain; in `a?.b!.c` it is a link.
    """

    chain: Expr


@node
class NonNull(Expr):
    """`value!`"""

    value: Expr


@node
class Cast(Expr):
    """`value as type`, `<type>value` or `value satisfies type`. `as const` has no type."""

    operator: typing.Literal["as", "satisfies"]
    value: Expr
    type: TypeNode | None


@node
class Instantiation(Expr):
    """`value<T>` with no call."""

    value: Expr
    type_arguments: abc.Sequence[TypeNode]


@node
class Unary(Expr):
    """`!`, `-`, `+`, `~`, `typeof`, `void` or `delete`."""

    operator: str
    operand: Expr


@node
class Update(Expr):
    """`++` or `--`, before or after a target that is not a pattern."""

    operator: str
    target: Expr
    prefix: bool


@node
class Binary(Expr):
    """An operator that evaluates both sides, `in` and `instanceof` included."""

    operator: str
    left: Expr
    right: Expr


@node
class Logical(Expr):
    """`&&`, `||` or `??`."""

    operator: str
    left: Expr
    right: Expr


@node
class Conditional(Expr):
    """`test ? then : otherwise`"""

    test: Expr
    then: Expr
    otherwise: Expr


@node
class Assign(Expr):
    """`target = value`, or `+=`, `??=` and their kin. Only `=` takes a pattern."""

    operator: str
    target: Target
    value: Expr


@node
class Comma(Expr):
    """`a, b, c`"""

    items: abc.Sequence[Expr]


@node
class PatternElement(Node):
    """`key: target = default`; `{ a }` is held as `a: a`. In an array pattern `key` is `None`."""

    key: str | Expr | None
    target: Target
    default: Expr | None


@node
class ArrayPattern(Node):
    """`[a, , b = 1, ...rest]`, with `None` for a gap."""

    elements: abc.Sequence[PatternElement | None]
    rest: Target | None


@node
class ObjectPattern(Node):
    """`{ a, b: c = 1, ...rest }`"""

    elements: abc.Sequence[PatternElement]
    rest: Target | None


Pattern: TypeAlias = Name | ArrayPattern | ObjectPattern
"""What a declaration or parameter binds. Every leaf is a `Name`."""

Target: TypeAlias = Expr | ArrayPattern | ObjectPattern
"""What an assignment writes. A leaf is a `Name`, `Member` or `Index`, which may be wrapped in
`NonNull` and `Cast`, as in `counts[key]! += 1`."""


def bound_names(pattern: Target) -> abc.Iterator[Name]:
    """The variables that a pattern declares or assigns, in source order."""
    if isinstance(pattern, Name):
        yield pattern
    elif isinstance(pattern, (ArrayPattern, ObjectPattern)):
        for element in pattern.elements:
            if element is not None:
                yield from bound_names(element.target)
        if pattern.rest is not None:
            yield from bound_names(pattern.rest)


def bare_target(target: Target) -> Target:
    """An assignment's target without the `!` and `as` around it."""
    while isinstance(target, (NonNull, Cast)):
        target = target.value
    return target
