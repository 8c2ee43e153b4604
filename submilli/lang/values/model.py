"""What a value can be.

| JavaScript | Python |
| --- | --- |
| number, string, boolean | `float` (never `int`), `str` of UTF-16 units, `bool` |
| `null`, `undefined`, bigint | `None`, `UNDEFINED`, `BigInt` |
| array, plain object | `list`, `dict` |
| class instance, error | `Instance`, a `dict` of its public fields |
| function, class | `Function` |
| `Map`, `Date`, a file handle, ... | `HostObject` |

No class here defines arithmetic, ordering or `__getitem__`: fast paths count on Python refusing.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Final, TypeAlias

if TYPE_CHECKING:
    from submilli.lang.values.classes import Class, NativeType
    from submilli.lang.values.orderings import Ordering
    from submilli.lang.values.run import Run

Value: TypeAlias = Any

MAX_STRING_LENGTH = 33_554_432
MAX_DEPTH = 128
"""Of a value that is parsed, serialised or compared structurally."""
ANY_NUMBER = 1 << 30
"""Of arguments, for a function with a rest parameter."""


class Undefined:
    __slots__ = ()

    def __repr__(self) -> str:
        return "undefined"

    def __bool__(self) -> bool:
        return False


UNDEFINED: Final = Undefined()


class Counted:
    """An object whose attributes the memory count follows."""

    __slots__ = ()

    outlives_runs: ClassVar[bool] = False
    """If so, its attributes are the process's and are not followed."""

    def footprint(self) -> int:
        """Its bytes, without the strings, bytes, containers and `Counted`s that it refers to."""
        return 96


class BigInt(Counted):
    __slots__ = ("value",)

    def __init__(self, value: int) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return type(other) is BigInt and other.value == self.value

    def __hash__(self) -> int:
        # Python's own hash of an int is its remainder, which a program could make collide.
        return hash(hex(self.value))

    def __bool__(self) -> bool:
        return self.value != 0

    def footprint(self) -> int:
        return 72 + self.value.bit_length() // 7


class TaggedArray(list[Value]):
    """An array with named properties: a match with its `index`, a template with its `raw`."""

    __slots__ = ("fields",)

    def __init__(self, items: Sequence[Value], fields: dict[str, Value]) -> None:
        super().__init__(items)
        self.fields = fields


class Instance(dict[str, Value]):
    """An instance of a class. The dict holds only what every owner may read and enumerate."""

    __slots__ = ("cls", "hidden")

    cls: Class
    hidden: dict[object, Value] | None
    """`#private` fields, a Package's `private` ones, and the built-in that the class extends."""

    @classmethod
    def of(cls, guest_class: Class) -> Instance:
        instance = cls()
        instance.cls = guest_class
        instance.hidden = None
        return instance

    def hide(self, key: object, value: Value) -> None:
        if self.hidden is None:
            self.hidden = {}
        self.hidden[key] = value


class HostObject(Counted):
    """A value made by a built-in or a module. A program reaches only the members of its `cls`."""

    __slots__ = ()

    cls: ClassVar[NativeType]
    prefers_string: ClassVar[bool] = False
    """Whether `+` and `==` take its text rather than its number, as for a `Date`."""


class Bytes(HostObject):
    """A `Uint8Array`. Its length never changes; `subarray` shares `data` through a memoryview."""

    __slots__ = ("data",)

    def __init__(self, data: bytearray | memoryview) -> None:
        self.data = data


class Function(Counted):
    """Anything callable."""

    __slots__ = ()

    @property
    def name(self) -> str:
        raise NotImplementedError

    @property
    def length(self) -> int:
        """JavaScript's `length`."""
        return 0

    @property
    def wanted(self) -> int:
        """How many arguments it can see. A caller may leave out the rest."""
        return ANY_NUMBER

    def invoke(self, run: Run, this: Value, args: Sequence[Value]) -> Value:
        raise NotImplementedError

    def callback(self, run: Run, count: int, frames: int) -> Callable[..., Value]:
        """See `Run.callback`."""

        def call(*args: Value) -> Value:
            run.meter.spend(1)
            return run.stack.nest(frames, self.invoke, run, UNDEFINED, args)

        return call

    def ordering(self) -> Ordering | None:
        """What it compares, if it is a comparator that does nothing else."""
        return None

    def fields(self, *, create: bool = False) -> dict[str, Value] | None:
        """The properties that a program has put on it. `None` if it takes none."""
        return None


class Accessor(Counted):
    """A property that runs code. It sits in member tables, and is never a value."""

    __slots__ = ("get", "set")

    def __init__(self, get: Function | None = None, set: Function | None = None) -> None:
        self.get = get
        self.set = set


class Delegate(Function):
    """A function that is called on behalf of `owner`, whoever calls it.

    An imported function is one, so handing it to a Package lends it none of that Package's rights.
    With `bound` (a `this`, then leading arguments) it is the result of `bind`.
    """

    __slots__ = ("bound", "identity", "innermost", "owner", "target")

    def __init__(self, target: Function, owner: str, bound: Sequence[Value] = ()) -> None:
        self.target = target
        self.owner = owner
        self.bound = bound
        # Worked out here, since a program can make a chain of any length.
        self.innermost: Function = target.innermost if type(target) is Delegate else target
        self.identity: Function | None = None if bound else undelegated(target)

    @property
    def name(self) -> str:
        return ("bound " if self.bound else "") + self.innermost.name

    @property
    def length(self) -> int:
        return max(0, self.innermost.length - len(self.bound[1:]))

    def __eq__(self, other: object) -> bool:
        return undelegated(self) is undelegated(other)

    def __hash__(self) -> int:
        return object.__hash__(undelegated(self))

    def invoke(self, run: Run, this: Value, args: Sequence[Value]) -> Value:
        if self.bound:
            run.meter.new_array(len(self.bound) + len(args))
            this, *leading = self.bound
            args = [*leading, *args]
        return run.on_behalf_of(self.owner, run.call, self.target, this, *args)


def undelegated(value: Value) -> Value:
    """What a program takes `value` to be: rights are no part of a function's identity."""
    return (value.identity or value) if type(value) is Delegate else value


def is_nullish(value: Value) -> bool:
    return value is None or value is UNDEFINED


PRIMITIVES = frozenset({float, str, bool, type(None), Undefined, BigInt})


def is_primitive(value: Value) -> bool:
    return type(value) in PRIMITIVES
