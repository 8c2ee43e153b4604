"""What remains of a type at run time: enough to check a value against it.

Shapes are plain data, so the interpreter needs nothing else of the type system. A recursive type
is a cycle through `Deferred`. Strings are UTF-16 units.
"""

from __future__ import annotations

from collections.abc import Callable

from attrs import define, field


@define(eq=False, repr=False)
class Shape:
    text: str
    """The type as a message shows it."""
    verifier: object = field(default=None, init=False)
    """The interpreter's cache."""


@define(eq=False, repr=False)
class Anything(Shape):
    """`unknown`, `any`, `void` and type parameters."""


@define(eq=False, repr=False)
class Basic(Shape):
    kind: str
    """`string`, `number`, `boolean`, `bigint`, `null`, `undefined`, `function`, `object` (no
    primitive), `present` (`{}`) or `never`."""


@define(eq=False, repr=False)
class Exactly(Shape):
    """A literal type or an enum member. An `int` stands for a bigint."""

    value: str | float | bool | int


@define(eq=False, repr=False)
class ArrayOf(Shape):
    item: Shape


@define(eq=False, repr=False)
class TupleOf(Shape):
    items: tuple[Shape, ...]
    required: int
    rest: Shape | None = None


@define(eq=False, repr=False)
class Field:
    name: str
    shape: Shape
    optional: bool = False


@define(eq=False, repr=False)
class ObjectOf(Shape):
    """An interface, an object type, or the public members of a class. Extra fields pass."""

    fields: tuple[Field, ...]
    others: Shape | None = None
    """The value type of an index signature."""


@define(eq=False, repr=False)
class Builtin(Shape):
    """A value that only the runtime can make: `Map`, `Date`, `Temporal.Instant`, `Iterable`."""

    name: str
    arguments: tuple[Shape, ...] = ()


@define(eq=False, repr=False)
class AnyOf(Shape):
    options: tuple[Shape, ...]


@define(eq=False, repr=False)
class AllOf(Shape):
    parts: tuple[Shape, ...]


@define(eq=False, repr=False)
class Deferred(Shape):
    """A recursive or very large type, worked out when a value first reaches it."""

    resolve: Callable[[], Shape]
    """Gives the same shape on every call."""


@define(eq=False, repr=False)
class Parameter:
    name: str
    shape: Shape
    """For a rest parameter, the shape of one argument."""
    optional: bool = False
    rest: bool = False
