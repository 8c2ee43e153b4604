"""The classes of types. Two types with equal `key`s are the same type."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from enum import Enum
from typing import TYPE_CHECKING, TypeAlias

from attrs import define

from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.home import ROOT, Home, serial
from submilli.lang.check.typesystem.work import unless_circular

if TYPE_CHECKING:
    from submilli.lang.check.typesystem.signature import Signature

Free: TypeAlias = "tuple[TypeParameter, ...]"
Mapper: TypeAlias = "Mapping[TypeParameter, Type]"


class Type:
    __slots__ = ("flags", "free", "home", "key")

    flags: int
    key: Hashable
    home: Home
    free: Free
    """The type parameters that it may mention."""

    def _compose(
        self, flags: int, parts: Iterable[Type], inherited: int, home: Home = ROOT
    ) -> None:
        free: Free = ()
        for part in parts:
            flags |= part.flags & inherited
            if part.home.rank > home.rank:
                home = part.home
            if part.free:
                free = merge_free(free, part.free)
        self.flags = flags
        self.home = home
        self.free = free


def merge_free(first: Free, second: Free) -> Free:
    return first + tuple(each for each in second if each not in first) if first else second


def youngest(types: Iterable[Type], home: Home = ROOT) -> Home:
    for each in types:
        if each.home.rank > home.rank:
            home = each.home
    return home


class Intrinsic(Type):
    __slots__ = ("name",)

    def __init__(self, name: str, flags: int) -> None:
        self.name = name
        self.flags = flags
        self.key = serial()
        self.home = ROOT
        self.free = ()


ANY = Intrinsic("any", F.ANY)
ERROR = Intrinsic("any", F.ANY)
"""The type of what has been reported already: it fits everywhere, so no error follows from it."""
PENDING = Intrinsic("any", F.ANY | F.PENDING)
"""Stands for a callback that waits for its parameter types, or an argument not inferred yet."""
UNKNOWN = Intrinsic("unknown", F.UNKNOWN)
NEVER = Intrinsic("never", F.NEVER)
VOID = Intrinsic("void", F.VOID)
UNDEFINED = Intrinsic("undefined", F.UNDEFINED)
NULL = Intrinsic("null", F.NULL)
STRING = Intrinsic("string", F.STRING)
NUMERIC_KEY = Intrinsic("string", F.STRING)
"""The key of a `for...in` over numeric keys: a string that indexes as a number does."""
NUMBER = Intrinsic("number", F.NUMBER)
BIGINT = Intrinsic("bigint", F.BIGINT)
SYMBOL = Intrinsic("symbol", F.SYMBOL)
NON_PRIMITIVE = Intrinsic("object", F.OBJECT)
UNASSIGNED = Intrinsic("undefined", F.UNASSIGNED)

LiteralValue: TypeAlias = str | float | int | bool
_LITERAL_FLAGS = {str: F.STRING, float: F.NUMBER, int: F.BIGINT, bool: F.BOOLEAN}


class Literal(Type):
    """One string, number (`float`), bigint (`int`) or boolean."""

    __slots__ = ("value",)

    def __init__(self, value: LiteralValue, home: Home, fresh: int = 0) -> None:
        self.value = value
        self.flags = (kind := _LITERAL_FLAGS[type(value)]) | F.LITERAL | fresh
        self.key = value if kind == F.STRING else (kind, value)
        self.home = home
        self.free = ()


class EnumLiteral(Literal):
    __slots__ = ("enum", "name", "plain")

    enum: Type

    def __init__(
        self, name: str, value: LiteralValue, home: Home, key: int, fresh: int = 0
    ) -> None:
        super().__init__(value, home, fresh)
        self.name = name
        self.key = key
        self.plain = self
        """This member without `FRESH`."""


class Union(Type):
    """Two or more options, none a union. Made by `construct.union`."""

    __slots__ = ("alias", "keys", "options")

    def __init__(self, options: Sequence[Type], alias: str | None = None) -> None:
        self.options = options
        self.alias = alias
        self.key = self.keys = frozenset([option.key for option in options])
        self._compose(F.UNION, options, ~F.POSTPONED)


TRUE = Literal(True, ROOT)
FALSE = Literal(False, ROOT)
BOOLEAN = Union((TRUE, FALSE))


class Intersection(Type):
    """Two or more parts, none a union. Made by `construct.intersection`."""

    __slots__ = ("alias", "merged", "parts")

    def __init__(self, parts: Sequence[Type], alias: str | None = None) -> None:
        self.parts = parts
        self.alias = alias
        self.merged: ObjectType | None = None
        self._compose(F.INTERSECTION, parts, F.KINDS | F.OPEN | F.PENDING)
        if self.flags & F.SCALAR:
            self.flags &= ~F.OBJECT
        self.key = self.home.intern(("&", *[part.key for part in parts]))


class ArrayType(Type):
    __slots__ = ("element", "items", "readonly")

    def __init__(self, element: Type, readonly: bool = False, flags: int = 0) -> None:
        self.element = element
        self.readonly = readonly
        self.items: Sequence[Type] = ()
        """For an array literal, the type of each item, so that an error can point at one."""
        self.flags = F.OBJECT | flags | element.flags & F.INHERITED
        self.home = home = element.home
        self.free = element.free
        self.key = home.intern((readonly, element.key))


class Slot(Enum):
    REQUIRED = ""
    OPTIONAL = "?"
    REST = "..."
    """Any number of values of the element's type."""
    SPREAD = "...T"
    """The element is a type parameter that stands for a whole array or tuple."""


class TupleType(Type):
    """The type of an optional element includes `undefined`."""

    __slots__ = ("elements", "fixed", "readonly", "required", "slots")

    def __init__(
        self,
        elements: Sequence[Type],
        slots: Sequence[Slot] | None = None,
        readonly: bool = False,
        flags: int = 0,
    ) -> None:
        self.elements = elements
        self.readonly = readonly
        self.fixed = self.required = len(elements)
        """`fixed` elements come before the first rest."""
        if slots is None:
            slots = (Slot.REQUIRED,) * len(elements)
        else:
            self.required = slots.count(Slot.REQUIRED)
            open_ended = (i for i, slot in enumerate(slots) if slot in (Slot.REST, Slot.SPREAD))
            self.fixed = next(open_ended, len(slots))
            flags |= F.OPEN if Slot.SPREAD in slots else 0
        self.slots = slots
        self._compose(F.OBJECT | flags, elements, F.INHERITED)
        layout = tuple(slots) if self.required < len(elements) else ()
        self.key = self.home.intern(("[]", readonly, layout, *[each.key for each in elements]))

    @property
    def has_rest(self) -> bool:
        return self.fixed < len(self.elements)


LazyType: TypeAlias = Type | Callable[[], Type]


@define(eq=False, repr=False, weakref_slot=False)
class Property:
    """The type of an optional property includes `undefined`."""

    name: str
    _type: LazyType
    optional: bool = False
    readonly: bool = False
    method: bool = False
    access: str = "public"
    abstract: bool = False
    owner: ObjectType | None = None
    """The class or interface that declares it."""
    doc: Callable[[], str] | None = None
    key_type: Type | None = None
    """What `keyof` gives for it, where that is not its name: an enum member, say."""
    written: Callable[[], Type] | None = None
    """What its setter takes."""
    spelled_out: bool = False
    """Written in an object literal, not spread into it."""

    @property
    def type(self) -> Type:
        known = self._type
        if isinstance(known, Type):
            return known
        resolved = unless_circular(self, known)
        if resolved is None:
            return ERROR
        self._type = resolved
        return resolved

    def with_type(self, type: LazyType) -> Property:
        return Property(
            self.name,
            type,
            self.optional,
            self.readonly,
            self.method,
            self.access,
            self.abstract,
            self.owner,
            self.doc,
            self.key_type,
        )


@define(eq=False, repr=False, weakref_slot=False)
class Members:
    """What an object type offers, the inherited included."""

    properties: Mapping[str, Property]
    calls: Sequence[Signature] = ()
    constructs: Sequence[Signature] = ()
    indexes: Sequence[Property] = ()
    """Index signatures: nameless properties whose `key_type` says which keys they cover."""
    bases: Sequence[Type] = ()


NO_MEMBERS = Members({})


@define(eq=False, repr=False, weakref_slot=False)
class Nominal:
    """What a class or interface has that an anonymous object type does not."""

    this: TypeParameter
    is_class: bool = False
    built_in: bool = False


class ObjectType(Type):
    """An interface, class, function or object type, whose members are worked out on first use.

    A generic one is its own `origin`, with its free type parameters as `arguments`. An instance
    shares that origin and has other arguments.
    """

    __slots__ = (
        "_members",
        "arguments",
        "arity",
        "instances",
        "is_literal",
        "name",
        "nominal",
        "origin",
        "variances",
    )

    def __init__(
        self,
        members: Members | Callable[[], Members],
        home: Home,
        free: Free = (),
        name: str | None = None,
    ) -> None:
        self._members = members
        self.flags = F.OBJECT
        self.key = serial()
        self.home = home
        self.free = free
        self.name = name
        self.origin = self
        self.arguments: Sequence[Type] = free
        self.arity = 0
        """How many of the arguments, the last ones, are written after the name."""
        self.nominal: Nominal | None = None
        self.instances: ObjectType | None = None
        """For the type of a class itself, the type of its instances."""
        self.is_literal = False
        """Whether it is the type of an object literal."""
        self.variances: Sequence[tuple[bool, bool]] | None = None

    @property
    def members(self) -> Members:
        known = self._members
        if isinstance(known, Members):
            return known
        loaded = unless_circular(self, known)
        if loaded is None:
            return NO_MEMBERS
        if self._members is known:
            self._members = loaded
        return self.members

    @property
    def mapper(self) -> dict[TypeParameter, Type]:
        return dict(zip(self.origin.free, self.arguments, strict=True))

    def become_instance(self, origin: ObjectType, arguments: Sequence[Type]) -> None:
        self._compose(F.OBJECT, arguments, F.PENDING, origin.home)
        self.origin = origin
        self.arguments = arguments
        self.name = origin.name
        self.arity = origin.arity
        self.nominal = origin.nominal
        self.instances = origin.instances
        self.is_literal = origin.is_literal


EMPTY_OBJECT = ObjectType(NO_MEMBERS, ROOT)


class TypeParameter(Type):
    __slots__ = ("_constraint", "_default", "const", "name")

    def __init__(self, name: str, home: Home, const: bool = False) -> None:
        self.name = name
        self.const = const
        self.flags = F.VARIABLE
        self.key = serial()
        self.home = home
        self.free = (self,)
        self._constraint: LazyType | None = None
        self._default: LazyType | None = None

    def bound(self, constraint: LazyType | None, default: LazyType | None = None) -> None:
        self._constraint = constraint
        self._default = default

    @property
    def has_default(self) -> bool:
        return self._default is not None

    @property
    def constraint(self) -> Type | None:
        known = self._constraint
        if known is None or isinstance(known, Type):
            return known
        if (resolved := unless_circular(self, known)) is not None:
            self._constraint = resolved
        return resolved

    @property
    def default(self) -> Type | None:
        known = self._default
        if known is None or isinstance(known, Type):
            return known
        if (resolved := unless_circular(known, known)) is not None:
            self._default = resolved
        return resolved


def options_of(type: Type) -> Sequence[Type]:
    if isinstance(type, Union):
        return type.options
    return () if type is NEVER else (type,)
