"""What a test says about the type of the value that it tested. Each function takes its outcome."""

from __future__ import annotations

from collections.abc import Callable

from submilli.lang.check.typesystem import construct, discriminants, members, relations, widening
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.home import Home
from submilli.lang.check.typesystem.model import (
    BIGINT,
    BOOLEAN,
    EMPTY_OBJECT,
    NEVER,
    NON_PRIMITIVE,
    NULL,
    NUMBER,
    STRING,
    SYMBOL,
    UNDEFINED,
    UNKNOWN,
    ArrayType,
    Intrinsic,
    Literal,
    ObjectType,
    Property,
    Type,
    Union,
    options_of,
)
from submilli.lang.check.typesystem.work import current

Narrower = Callable[[Type], Type]

ANY_VALUE = Union((EMPTY_OBJECT, NULL, UNDEFINED))
TYPEOF = {
    "string": STRING,
    "number": NUMBER,
    "bigint": BIGINT,
    "boolean": BOOLEAN,
    "symbol": SYMBOL,
    "undefined": UNDEFINED,
    "object": Union((NON_PRIMITIVE, NULL)),
    "function": NEVER,
}


def _each(type: Type, narrow: Narrower) -> Type:
    """Narrow each option. `unknown` is taken apart, and `T` is narrowed by its constraint."""

    def one(option: Type) -> Type:
        if option is UNKNOWN:
            narrowed = construct.map_options(ANY_VALUE, narrow)
            return UNKNOWN if narrowed is ANY_VALUE else narrowed
        if option.flags & F.VARIABLE:
            known = members.constraint_of(option)
            narrowed = _each(known, narrow)
            return (
                option if narrowed.key == known.key else construct.intersection((option, narrowed))
            )
        return option if option.flags & F.ANY else narrow(option)

    return construct.map_options(type, one)


def _filter(type: Type, wanted: Callable[[Type], object]) -> Type:
    if not type.flags & (F.TOP | F.VARIABLE):
        return construct.keep(type, wanted)
    return _each(type, lambda option: option if wanted(option) else NEVER)


def present(type: Type) -> Type:
    """Without `null` and `undefined`."""
    if not type.flags & (F.ABSENT | F.UNKNOWN | F.VARIABLE):
        return type
    return _filter(type, lambda option: not option.flags & F.ABSENT)


def can_be_truthy(type: Type) -> bool:
    return bool(type.value) if isinstance(type, Literal) else not type.flags & F.ABSENT


def can_be_falsy(type: Type) -> bool:
    if isinstance(type, Literal):
        return not type.value
    return bool(type.flags & F.PRIMITIVE) or type is EMPTY_OBJECT


def by_truth(type: Type, truthy: bool) -> Type:
    return _filter(type, can_be_truthy if truthy else can_be_falsy)


def falsy_part(type: Type, home: Home) -> Type:
    """What `a && b` gives when it gives `a`."""
    zeros: dict[Type, Type] = {
        STRING: Literal("", home),
        NUMBER: Literal(0.0, home),
        BIGINT: Literal(0, home),
    }

    def part(option: Type) -> Type:
        if option.flags & F.TOP:
            return option
        if option.flags & F.VARIABLE:
            return falsy_part(construct.without(members.constraint_of(option), F.TOP), home)
        is_unit = option.flags & (F.LITERAL | F.ABSENT) and can_be_falsy(option)
        return option if is_unit else zeros.get(option, NEVER)

    return construct.map_options(type, part)


def by_typeof(type: Type, name: str, holds: bool) -> Type:
    implied = TYPEOF.get(name)
    if implied is None:
        return type
    if type.flags & F.ANY:
        return implied if holds and implied.flags & F.SCALAR else type
    if name == "function":
        implied = current().globals.interface("Function")

    def narrow(option: Type) -> Type:
        if _typeof(option) == name:
            if option is not EMPTY_OBJECT:
                return option if holds else NEVER
            return NON_PRIMITIVE if holds else option
        if not holds:
            return option
        could_be = (
            option.flags & F.OBJECT and name != "object" and relations.subtype(implied, option)
        )
        return implied if could_be else NEVER

    return _each(type, narrow)


def _typeof(type: Type) -> str:
    if type.flags & (F.UNDEFINED | F.VOID):
        return "undefined"
    for name, kind in TYPEOF.items():
        if type.flags & kind.flags & F.SCALAR:
            return name
    return "function" if members.is_callable(type) else "object"


def by_equality(type: Type, other: Type, equal: bool, strict: bool) -> Type:
    if (type.flags | other.flags) & F.ANY:
        return type
    if other.flags & ~F.NULLISH == 0:
        absent = F.ABSENT if not strict else F.NULL if other is NULL else F.UNDEFINED | F.VOID
        return _filter(type, lambda option: bool(option.flags & absent) == equal)
    if not equal:
        if not isinstance(other, Literal):
            return type
        if isinstance(type, Union) and other.key in type.keys:
            return construct.keep(type, lambda option: option.key != other.key)
        return _filter(type, lambda each: not (isinstance(each, Literal) and _same(each, other)))
    if other.flags & F.UNKNOWN:
        return type
    if type is UNKNOWN or type is EMPTY_OBJECT:
        if not strict or other.flags & F.VARIABLE:
            return type
        return NON_PRIMITIVE if other.flags & F.OBJECT else widening.regular(other)
    if isinstance(type, Union) and isinstance(other, Literal) and other.key in type.keys:
        return construct.keep(type, lambda option: option.key == other.key)

    def narrow(option: Type) -> Type:
        if option is EMPTY_OBJECT:
            return present(by_equality(option, other, equal, strict))
        if isinstance(option, Intrinsic) and option.flags & other.flags & F.SCALAR:
            return widening.regular(construct.keep(other, lambda each: each.flags & option.flags))
        if option.flags & F.ABSENT and not other.flags & F.ABSENT:
            return NEVER  # As in TypeScript, even if the other is a `T`.
        coerces = not strict and isinstance(option, Intrinsic) and option.flags & F.SCALAR
        return option if coerces or relations.overlap(option, other) else NEVER

    return _each(type, narrow)


def _same(first: Literal, second: Literal) -> bool:
    return first.value == second.value and bool(first.flags & second.flags & F.SCALAR)


def by_candidate(type: Type, candidate: Type, holds: bool, nominal: bool = False) -> Type:
    """After a type guard, or with `nominal` after `instanceof`."""
    is_one = members.derives_from if nominal else _passes_guard
    if not holds:
        if type.flags & F.TOP:
            return type
        kinds = options_of(candidate)
        return _filter(type, lambda option: not any(is_one(option, kind) for kind in kinds))
    if type.flags & F.TOP:
        vague = any(members.is_built_in(candidate, name) for name in ("Object", "Function"))
        return type if vague and type.flags & F.ANY else candidate
    known = members.constraint_of(type) if isinstance(candidate, ArrayType) else type

    def narrow_to(kind: Type) -> Type:
        def one(option: Type) -> Type:
            if is_one(option, kind):
                return _thawed(option) if _is_any_array(kind) else option
            return kind if (is_one if nominal else relations.subtype)(kind, option) else NEVER

        return _each(type, one) if known is not type else construct.map_options(type, one)

    narrowed = construct.map_options(candidate, narrow_to)
    if narrowed is not NEVER:
        return narrowed
    if relations.assignable(candidate, type):
        return candidate
    if relations.assignable(type, candidate):
        return type
    if candidate.flags & F.OBJECT and (nominal or isinstance(candidate, ArrayType)):
        type = construct.without(type, F.PRIMITIVE)
    return construct.intersection((type, candidate))


def _is_any_array(type: Type) -> bool:
    return isinstance(type, ArrayType) and bool(type.element.flags & F.TOP)


def _thawed(type: Type) -> Type:
    """`Array.isArray` proves an `any[]`, which is not read-only."""
    return ArrayType(type.element) if isinstance(type, ArrayType) and type.readonly else type


def _passes_guard(type: Type, kind: Type) -> bool:
    if _is_any_array(kind):
        return members.as_array(members.constraint_of(type)) is not None
    if relations.subtype(type, kind):
        return True
    # To lack a property that the guard's type has as optional is not to pass the guard.
    return (
        relations.assignable(type, kind)
        and all(members.property_type(type, name) for name in members.members_of(kind).properties)
        and not relations.assignable(kind, type)
    )


def by_presence(type: Type, name: str, holds: bool, home: Home) -> Type:
    """After `"name" in value`."""

    def lookup(option: Type) -> Property | None:
        own = members.members_of(option)
        return own.properties.get(name) or members.index_for_name(own, name)

    def possible(option: Type) -> bool:
        prop = lookup(option)
        if prop is None:
            return not holds
        return holds or prop.optional or not prop.name

    if type.flags & F.ANY:
        return type
    if any(lookup(option) for option in options_of(members.constraint_of(type))):
        return _filter(type, possible)
    if not holds:
        return type
    extra: ObjectType = construct.object_of({name: Property(name, UNKNOWN)}, home)
    return construct.intersection((type, extra))


def by_property(type: Type, name: str, narrow: Narrower) -> Type:
    """The options whose tag `name` survives a test on it."""
    known = members.constraint_of(type)
    if not isinstance(known, Union):
        tag = members.property_type(known, name) if known.flags & F.OBJECT else None
        return NEVER if tag and tag.flags & F.LITERAL and narrow(tag) is NEVER else type
    tags = discriminants.tags_of(known, name)
    if tags is None:
        return type
    remaining = narrow(construct.union(tag for tag in tags if tag is not None))
    keys = {option.key for option in options_of(remaining)}
    kept = {
        option.key
        for option, tag in zip(known.options, tags, strict=True)
        if tag is None or tag.key in keys or _survives(tag, remaining)
    }
    return _filter(type, lambda option: option.key in kept)


def _survives(tag: Type, remaining: Type) -> bool:
    if remaining is NEVER or tag is NEVER:
        return False
    return relations.overlap(tag, remaining)


def by_assignment(declared: Type, assigned: Type) -> Type:
    """The options of a declared union that the assigned value may be."""
    if assigned.flags & F.ANY:
        return declared
    if assigned is NEVER:
        return assigned
    values = options_of(widening.widen(assigned))
    keys = {value.key for value in values}

    def may_be(option: Type) -> bool:
        if option.key in keys:
            return True
        current().spend(len(values) // 8)
        return any(relations.assignable(value, option) for value in values)

    kept = construct.keep(declared, may_be)
    if not all(relations.assignable(value, kept) for value in values):
        return declared
    # `let copy = flag` must widen again, although `flag` is known to be `true` here.
    return assigned if assigned.flags & F.BOOLEAN and kept.key == assigned.key else kept
