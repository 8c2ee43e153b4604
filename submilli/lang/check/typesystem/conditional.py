"""Conditional types: `T extends U ? X : Y`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from attrs import define

from submilli.lang.check.typesystem import construct, generics, inference, members, relations
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.home import Home, serial
from submilli.lang.check.typesystem.model import (
    ANY,
    ERROR,
    NEVER,
    UNKNOWN,
    Free,
    TupleType,
    Type,
    TypeParameter,
    options_of,
    youngest,
)
from submilli.lang.check.typesystem.work import TooComplex, current, unless_circular

_MAX_NESTING = 1000
_MAX_UNFOLDED = 3


@define(eq=False, repr=False)
class ConditionalRule:
    subject: Type
    bound: Type
    inferred: Free
    """The parameters that `infer` declares in the bound."""
    then: Callable[[], Type]
    otherwise: Callable[[], Type]
    free: Free
    home: Home


class ConditionalType(Type):
    """One that waits for a type parameter. `arguments` are for the rule's free parameters."""

    __slots__ = ("arguments", "rule")

    def __init__(self, rule: ConditionalRule, arguments: Sequence[Type]) -> None:
        self.rule = rule
        self.arguments = arguments
        self._compose(F.VARIABLE, arguments, F.PENDING, rule.home)
        self.key = serial()

    def part(self, type: Type) -> Type:
        """A part of the rule, with these arguments."""
        return generics.instantiate(type, dict(zip(self.rule.free, self.arguments, strict=True)))

    def parts(self) -> Iterator[Type]:
        """The subject, the bound and the two branches."""
        rule = self.rule
        return map(self.part, (rule.subject, rule.bound, rule.then(), rule.otherwise()))

    def for_subject(self, subject: Type) -> Type:
        """The result for another subject. The rule's own must be a plain type parameter."""
        rule = self.rule
        pairs = zip(rule.free, self.arguments, strict=True)
        return evaluate(rule, [subject if p is rule.subject else given for p, given in pairs])


def evaluate(rule: ConditionalRule, arguments: Sequence[Type]) -> Type:
    home = youngest(arguments, rule.home)
    key = (rule, *[argument.key for argument in arguments])
    known: Type | None = home.cache.get(key)
    if known is None:
        work = current()
        if work.expansions >= _MAX_NESTING:
            raise TooComplex
        work.expansions += 1
        try:
            found = unless_circular(key, lambda: _distribute(rule, arguments))
        finally:
            work.expansions -= 1
        # One that holds itself, as `DeepReadonly<Json>` does, takes anything from there on.
        known = ERROR if found is None else home.remember(key, found)
    return known


def _distribute(rule: ConditionalRule, arguments: Sequence[Type]) -> Type:
    mapper = dict(zip(rule.free, arguments, strict=True))
    subject = rule.subject
    if isinstance(subject, TypeParameter) and subject in mapper:
        options = options_of(mapper[subject])
        return construct.union([_choose(rule, {**mapper, subject: each}) for each in options])
    return _choose(rule, mapper)


def _waits(type: Type, subject: Type) -> bool:
    """In `[T] extends [U]` the brackets only keep a union whole."""
    if isinstance(type, TupleType) and isinstance(subject, TupleType):
        return any(each.flags & F.GENERIC for each in type.elements)
    return bool(type.flags & F.GENERIC)


def _choose(rule: ConditionalRule, mapper: dict[TypeParameter, Type]) -> Type:
    subject = generics.instantiate(rule.subject, mapper)
    if subject is ERROR or subject.flags & F.PENDING:
        return subject
    if _waits(subject, subject):
        return ConditionalType(rule, list(mapper.values()))
    found = mapper
    bound = generics.instantiate(rule.bound, mapper)
    if rule.inferred:
        solver = inference.Inference(rule.inferred, exact=True, outer=mapper)
        solver.infer(subject, bound)
        found = {**mapper, **solver.solution()}
        bound = generics.instantiate(rule.bound, found)
    if _waits(bound, subject):
        return ConditionalType(rule, list(mapper.values()))
    if subject.flags & F.ANY and not bound.flags & F.TOP:
        then = generics.instantiate(rule.then(), found)
        return construct.union((then, generics.instantiate(rule.otherwise(), mapper)))
    if relations.assignable(subject, bound):
        return generics.instantiate(rule.then(), found)
    if subject.free or bound.free:
        anything = dict.fromkeys((*subject.free, *bound.free), ANY)
        loose = (generics.instantiate(each, anything) for each in (subject, bound))
        if relations.assignable(*loose):
            return ConditionalType(rule, list(mapper.values()))
    return generics.instantiate(rule.otherwise(), mapper)


def whole_constraint(type: ConditionalType) -> Type:
    """Past a few levels, a recursive rule adds nothing to what its other branches give."""
    for level in range(_MAX_UNFOLDED):
        found = unless_circular((type.rule, level), lambda: members.constraint_of(constraint(type)))
        if found is not None:
            return found
    return NEVER


def constraint(type: ConditionalType) -> Type:
    rule = type.rule
    subject = type.part(rule.subject)
    if rule.subject in rule.free:
        known = members.constraint_of(subject)
        if known is not UNKNOWN and not known.flags & F.GENERIC:
            result = type.for_subject(known)
            if result is not NEVER and result.key != type.key:
                return result
    return either_branch(type)


def either_branch(type: ConditionalType) -> Type:
    rule = type.rule
    then = type.part(rule.then())
    if rule.then() is rule.subject and not rule.inferred:  # As in `Extract<T, U>`.
        then = construct.intersection((then, type.part(rule.bound)))
    return construct.union((then, type.part(rule.otherwise())))
