"""What a function takes and gives."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from attrs import define

from submilli.lang.check.typesystem import construct, operators
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.home import Home
from submilli.lang.check.typesystem.model import (
    ANY,
    ERROR,
    NUMBER,
    ArrayType,
    Free,
    Literal,
    Members,
    ObjectType,
    Property,
    Slot,
    TupleType,
    Type,
)

if TYPE_CHECKING:
    from submilli.lang.syntax.nodes import Function


@define(eq=False, repr=False, weakref_slot=False)
class Predicate:
    """`x is T`, `asserts x is T` or `asserts x`."""

    position: int
    """Of the parameter; -1 for `this`."""
    type: Type | None
    asserts: bool = False


@define(eq=False, repr=False, weakref_slot=False)
class Origin:
    """Where a signature was written."""

    module: str
    name: str
    node: Function


Outcome: TypeAlias = tuple[Type, Predicate | None]


class Signature:
    """The type of an optional parameter includes `undefined`."""

    __slots__ = (
        "_outcome",
        "abstract",
        "hidden_in",
        "method",
        "names",
        "origin",
        "parameters",
        "required",
        "rest",
        "this",
        "type_parameters",
    )

    def __init__(
        self,
        names: Sequence[str],
        parameters: Sequence[Type],
        required: int,
        rest: Type | None,
        outcome: Outcome | Callable[[], Outcome | None],
        type_parameters: Free = (),
    ) -> None:
        if isinstance(rest, TupleType):
            if rest.fixed and rest.slots[0] is Slot.REQUIRED:
                required = len(parameters) + rest.slots[: rest.fixed].count(Slot.REQUIRED)
            spelled_out = [f"{names[-1]}_{i}" for i in range(rest.fixed)]
            names = [*names[:-1], *spelled_out, names[-1]]
            parameters = [*parameters, *rest.elements[: rest.fixed]]
            rest = construct.tuple_slice(rest, rest.fixed) if rest.has_rest else None
        while required and parameters[required - 1].flags & F.VOID:
            required -= 1
        self.names = names
        self.parameters = parameters
        self.required = required
        self.rest = rest
        """The type of the whole rest parameter, whose name is the last."""
        self._outcome = outcome
        self.type_parameters = type_parameters
        self.this: Type | None = None
        """The written type of `this`, if type arguments can be inferred from it."""
        self.method = False
        """A method's parameters are compared in either direction."""
        self.abstract = False
        self.hidden_in: ObjectType | None = None
        """The class that keeps this constructor private or protected."""
        self.origin: Origin | None = None

    @property
    def outcome(self) -> Outcome:
        known = self._outcome
        if isinstance(known, tuple):
            return known
        resolved = known()
        if resolved is None:  # It is asked for while it is being inferred.
            return ERROR, None
        self._outcome = resolved
        return resolved

    @property
    def returns(self) -> Type:
        return self.outcome[0]

    @property
    def predicate(self) -> Predicate | None:
        return self.outcome[1]

    def like(self, other: Signature) -> Signature:
        """Take over all that `other` says besides types."""
        self.method = other.method
        self.abstract = other.abstract
        self.hidden_in = other.hidden_in
        self.origin = other.origin
        return self

    def returning(self, result: Type) -> Signature:
        heading = self.names, self.parameters, self.required, self.rest
        return Signature(*heading, (result, None), self.type_parameters).like(self)

    def type_at(self, position: int) -> Type | None:
        if position < len(self.parameters):
            return self.parameters[position]
        rest = self.rest
        if rest is None or rest.flags & F.ANY:
            return rest
        if isinstance(rest, ArrayType):
            return rest.element
        index = Literal(float(position - len(self.parameters)), rest.home)
        return operators.indexed(rest, index) or operators.indexed(rest, NUMBER)

    def types_from(self, position: int) -> Type:
        """The parameters from `position` on, as one tuple or array."""
        elements = list(self.parameters[position:])
        slots = [
            Slot.REQUIRED if i < self.required else Slot.OPTIONAL
            for i in range(position, len(self.parameters))
        ]
        if self.rest is not None:
            elements.append(self.rest)
            slots.append(Slot.SPREAD)
        return construct.tuple_of(elements, slots)

    @property
    def has_shaped_rest(self) -> bool:
        """Whether the rest arguments must be judged together, not one by one."""
        rest = self.rest
        return rest is not None and not isinstance(rest, ArrayType) and not rest.flags & F.ANY


def invoker(function: Type, calls: Sequence[Signature], name: str) -> Property | None:
    """`call`, `apply` or `bind`, for a function with one plain signature."""
    if name not in ("call", "apply", "bind") or len(calls) != 1 or calls[0].type_parameters:
        return None
    own, home, free = calls[0], function.home, function.free
    taken, count = own.parameters, len(own.parameters)
    names = ["thisArg", *own.names]

    def binding(bound: int) -> Signature:
        left = Signature(
            own.names[bound:], taken[bound:], max(own.required - bound, 0), own.rest, own.outcome
        )
        rest = own.rest if bound == count else None
        result = function_type(left, home, free), None
        return Signature(names, [ANY, *taken[:bound]], 1 + bound, rest, result)

    if name == "call":
        made = [Signature(names, [ANY, *taken], 1 + own.required, own.rest, (own.returns, None))]
    elif name == "apply":
        both = [ANY, own.types_from(0)]
        required = 2 if own.required else 1
        made = [Signature(["thisArg", "args"], both, required, None, (own.returns, None))]
    elif own.has_shaped_rest:
        return None
    else:
        made = [binding(bound) for bound in range(count + 1)]
    return Property(name, ObjectType(Members({}, made), home, free), method=True)


def function_type(signature: Signature, home: Home, free: Free = ()) -> ObjectType:
    return ObjectType(Members({}, (signature,)), home, free)
