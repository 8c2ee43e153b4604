"""Putting types in the place of type parameters.

An object type is instantiated lazily and once for each list of arguments, so a recursive type is
finite and one that doubles at each level costs only as much as is looked at.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from submilli.lang.check.typesystem import (
    conditional,
    construct,
    mapped,
    operators,
    signature,
    templates,
    widening,
)
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.home import Home, serial
from submilli.lang.check.typesystem.lazy import LazyTable
from submilli.lang.check.typesystem.model import (
    ANY,
    ERROR,
    UNKNOWN,
    ArrayType,
    Free,
    Intersection,
    Mapper,
    Members,
    ObjectType,
    Property,
    TupleType,
    Type,
    TypeParameter,
    Union,
    merge_free,
    youngest,
)
from submilli.lang.check.typesystem.work import deeper, unless_circular


def instantiate(type: Type, mapper: Mapper) -> Type:
    if isinstance(type, TypeParameter):
        return mapper.get(type, type)
    for parameter in type.free:
        if parameter in mapper:
            return deeper(_instantiate, type, mapper)
    return type


def _instantiate(type: Type, mapper: Mapper) -> Type:
    if type.flags & F.POSTPONED:
        assert isinstance(type, Postponed)
        return type.instantiate(mapper)
    if isinstance(type, ObjectType):
        arguments = [instantiate(argument, mapper) for argument in type.arguments]
        if isinstance(type, mapped.MappedType):
            return mapped.instance(type, arguments)
        return instance(type.origin, arguments)
    if isinstance(type, ArrayType):
        return ArrayType(widening.regular(instantiate(type.element, mapper)), type.readonly)
    if isinstance(type, Union):
        unite = construct.inhabited_union if type.flags & F.INTERSECTION else construct.union
        return unite([instantiate(option, mapper) for option in type.options])
    if isinstance(type, TupleType):
        elements = [widening.regular(instantiate(each, mapper)) for each in type.elements]
        return construct.written_tuple(elements, type.slots, type.readonly)
    if isinstance(type, Intersection):
        return construct.intersection([instantiate(part, mapper) for part in type.parts])
    if isinstance(type, operators.Operation):
        return operators.apply(type.operator, [instantiate(t, mapper) for t in type.operands])
    if isinstance(type, templates.TemplateType):
        holes = [instantiate(hole, mapper) for hole in type.holes]
        return templates.template(type.texts, holes, type.home)
    assert isinstance(type, conditional.ConditionalType)
    return conditional.evaluate(type.rule, [instantiate(t, mapper) for t in type.arguments])


def instance(origin: ObjectType, arguments: Sequence[Type]) -> ObjectType:
    home = youngest(arguments, origin.home)
    key = (origin.key, *[argument.key for argument in arguments])
    known: ObjectType | None = home.cache.get(key)
    if known is not None:
        return known
    if tuple(arguments) == origin.free:
        return origin
    made = ObjectType(lambda: _instantiate_members(origin.members, made.mapper), home)
    made.become_instance(origin, [widening.regular(widening.widen(each)) for each in arguments])
    first: ObjectType = home.remember(key, made)
    return first


def _instantiate_property(prop: Property, mapper: Mapper) -> Property:
    made = prop.with_type(lambda: instantiate(prop.type, mapper))
    if (written := prop.written) is not None:
        made.written = lambda: instantiate(written(), mapper)
    return made


def _instantiate_members(generic: Members, mapper: Mapper) -> Members:
    own = generic.properties
    return Members(
        own and LazyTable(own, lambda name: _instantiate_property(own[name], mapper)),
        generic.calls and [with_outer(each, mapper) for each in generic.calls],
        generic.constructs and [with_outer(each, mapper) for each in generic.constructs],
        generic.indexes and [_instantiate_property(each, mapper) for each in generic.indexes],
        generic.bases and [instantiate(base, mapper) for base in generic.bases],
    )


def with_outer(
    generic: signature.Signature, mapper: Mapper, home: Home | None = None
) -> signature.Signature:
    """Instantiate the type parameters of what encloses a signature, and keep its own."""
    own = generic.type_parameters
    if own:
        home = home or youngest(mapper.values(), own[0].home)
        copies = tuple(TypeParameter(each.name, home, each.const) for each in own)
        mapper = {**mapper, **dict(zip(own, copies, strict=True))}
        for copy, original in zip(copies, own, strict=True):
            constraint, default = original.constraint, original.default
            copy.bound(
                constraint and _later(constraint, mapper), default and _later(default, mapper)
            )
        own = copies
    return instantiate_signature(generic, mapper, own)


def _later(type: Type, mapper: Mapper) -> Callable[[], Type]:
    return lambda: instantiate(type, mapper)


def instantiate_signature(
    generic: signature.Signature, mapper: Mapper, type_parameters: Free = ()
) -> signature.Signature:
    def outcome() -> signature.Outcome | None:
        returns, predicate = generic.outcome
        if returns is ERROR:
            return None
        if predicate is not None and predicate.type is not None:
            asserted = instantiate(predicate.type, mapper)
            predicate = signature.Predicate(predicate.position, asserted, predicate.asserts)
        return instantiate(returns, mapper), predicate

    instance = signature.Signature(
        generic.names,
        [instantiate(each, mapper) if each.free else each for each in generic.parameters],
        generic.required,
        generic.rest and instantiate(generic.rest, mapper),
        outcome,
        type_parameters,
    )
    instance.this = generic.this and instantiate(generic.this, mapper)
    return instance.like(generic)


def erased(generic: signature.Signature) -> signature.Signature:
    """With `any` for each of its type parameters."""
    own = generic.type_parameters
    return instantiate_signature(generic, dict.fromkeys(own, ANY)) if own else generic


def fill_defaults(parameters: Free, arguments: Sequence[Type]) -> dict[TypeParameter, Type]:
    mapper = dict(zip(parameters, arguments, strict=False))
    for parameter in parameters[len(arguments) :]:
        mapper[parameter] = instantiate(parameter.default or UNKNOWN, mapper)
    return mapper


class Postponed:
    """An array, tuple or instance inside the alias that it mentions: `type Tree = Tree[]`.

    It knows its kind and its key at once, and takes the rest from the real type on first use.
    """

    flags: int
    key: Hashable
    home: Home
    free: Free

    def __init__(self, resolve: Callable[[], Type], home: Home, free: Free) -> None:
        vars(self).update(resolve=resolve, generic=self, given=free)
        self.flags = F.OBJECT | F.POSTPONED
        self.key = serial()
        self.home = home
        self.free = free

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real(), name)

    def real(self) -> Type:
        state = vars(self)
        if "resolved" not in state:
            resolved = unless_circular(self, state["resolve"])
            if resolved is None:
                raise CircularAlias(self)
            state.setdefault("resolved", resolved)
        real: Type = state["resolved"]
        return real

    def instantiate(self, mapper: Mapper) -> Type:
        generic = self.generic
        given = [instantiate(each, mapper) for each in self.given]
        home = youngest(given, generic.home)
        key = (generic.key, *[each.key for each in given])
        known: Type | None = home.cache.get(key)
        if known is None:
            free: Free = ()
            for each in given:
                free = merge_free(free, each.free)
            whole = dict(zip(generic.free, given, strict=True))
            made = type(self)(lambda: instantiate(generic.real(), whole), home, free)
            vars(made).update(generic=generic, given=given)
            known = home.remember(key, made)
        return known


class CircularAlias(Exception):
    """An alias is needed in order to resolve itself."""


class PostponedArray(Postponed, ArrayType):
    pass


class PostponedTuple(Postponed, TupleType):
    pass


class PostponedObject(Postponed, ObjectType):
    @property
    def members(self) -> Members:
        real = self.real()
        assert isinstance(real, ObjectType)
        return real.members
