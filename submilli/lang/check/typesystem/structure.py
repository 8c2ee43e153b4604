"""Comparing objects, arrays and functions, member by member."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from submilli.lang.check.typesystem import (
    construct,
    discriminants,
    generics,
    inference,
    members,
    relations,
)
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.home import ROOT
from submilli.lang.check.typesystem.model import (
    ANY,
    NUMBER,
    STRING,
    ArrayType,
    Intersection,
    Members,
    ObjectType,
    Property,
    Slot,
    TupleType,
    Type,
    TypeParameter,
    Union,
)
from submilli.lang.check.typesystem.work import current, unless_circular

if TYPE_CHECKING:
    from submilli.lang.check.typesystem.relations import Mode
    from submilli.lang.check.typesystem.signature import Signature

_WIDE = TypeParameter("wide", ROOT)
_NARROW = TypeParameter("narrow", ROOT)
_NARROW.bound(_WIDE)


def objects(source: Type, target: Type, mode: Mode) -> bool:
    if isinstance(target, (ArrayType, TupleType)):
        array = members.as_array(members.constraint_of(source))
        return array is not None and _arrays(array, target, mode)
    assert isinstance(target, ObjectType)
    if isinstance(source, ObjectType) and source.origin is target.origin:
        if _arguments_agree(source, target, mode):
            return True
        if target.nominal and target.nominal.built_in:
            return False
    if target.flags & F.OPEN:
        return False
    if (
        target.nominal
        and target.nominal.built_in
        and (verdict := _to_built_in(source, target, mode)) is not None
    ):
        return verdict
    if mode is not relations.COMPARABLE and fits_weakly(source, target):
        return False
    if target.nominal and (array := members.as_array(target)) is not None:
        return relations.related(source, array, mode) and _properties(source, target, mode, array)
    have, want = members.members_of(source), target.members
    return (
        _properties(source, target, mode)
        and _some_signature_for_each(have.calls, want.calls, mode)
        and _some_signature_for_each(have.constructs, want.constructs, mode)
        and all(_index(source, have, index, mode) for index in want.indexes)
    )


def _to_built_in(source: Type, target: ObjectType, mode: Mode) -> bool | None:
    """The verdict where the members need not be looked at, nor even parsed."""
    if target.name == "Object":
        return True
    if target.name == "Function":
        return members.is_callable(source)
    if target.name == "Iterable":
        element = members.iterated(source)
        return element is not None and relations.related(element, target.arguments[0], mode)
    if isinstance(source, ObjectType):
        for base in source.members.bases:
            if members.derives_from(base, target):
                return relations.related(base, target, mode)
    if target.name == "Iterator":  # One that a program writes needs only `next`.
        steps = members.members_of(members.property_type(source, "next") or STRING).calls
        step = current().globals.utility("IteratorResult", target.arguments[0], ANY)
        return any(relations.related(each.returns, step, mode) for each in steps)
    wanted = members.iterated(target)
    return False if wanted is not None and members.iterated(source) is None else None


def _arguments_agree(source: ObjectType, target: ObjectType, mode: Mode) -> bool:
    """Compare two instances by their arguments alone."""
    origin = target.origin
    if origin.name is None:
        return False
    variances = origin.variances or unless_circular((origin, "variance"), lambda: _measure(origin))
    if variances is None:
        return True
    origin.variances = variances
    return all(
        (not covariant or relations.related(have, want, mode))
        and (not contravariant or relations.related(want, have, mode))
        for have, want, (covariant, contravariant) in zip(
            source.arguments, target.arguments, variances, strict=True
        )
    )


def _measure(origin: ObjectType) -> list[tuple[bool, bool]]:
    """For each parameter, whether its arguments must be related forwards, and backwards."""
    if origin.name == "Record" and len(origin.free) == 2:
        return [(False, True), (True, False)]  # So one for every string has each particular key.
    if origin.nominal is None:
        return [(True, True)] * len(origin.free)
    if origin.nominal.built_in:
        return [(True, False)] * len(origin.free)
    variances = []
    for parameter in origin.free:
        narrow, wide = (
            generics.instance(origin, [marker if p is parameter else p for p in origin.free])
            for marker in (_NARROW, _WIDE)
        )
        forwards = _properties(narrow, wide, relations.ASSIGNABLE)
        backwards = _properties(wide, narrow, relations.ASSIGNABLE)
        own = origin.members
        if own.calls or own.constructs or own.indexes:
            forwards = backwards = False
        variances.append((forwards or not backwards, not forwards))
    return variances


def _arrays(source: ArrayType | TupleType, target: ArrayType | TupleType, mode: Mode) -> bool:
    if source.readonly and not target.readonly:
        return False
    if isinstance(target, ArrayType):
        return relations.related(members.element_of(source), target.element, mode)
    if isinstance(source, ArrayType):
        source = TupleType([source.element], [Slot.REST])
    count = len(source.elements)
    if source.required < target.required and (mode is not relations.COMPARABLE or count == 0):
        return False
    if not target.has_rest and (source.has_rest or count > len(target.elements)):
        return False
    trailing = len(target.elements) - target.fixed - 1
    for position, (element, slot) in enumerate(zip(source.elements, source.slots, strict=True)):
        if position >= target.fixed:
            from_end = count - position
            position = len(target.elements) - from_end if from_end <= trailing else target.fixed
        wanted, wanted_slot = target.elements[position], target.slots[position]
        if slot is Slot.SPREAD and wanted_slot is Slot.REST:
            wanted = ArrayType(wanted, readonly=True)
        elif (slot is Slot.SPREAD) != (wanted_slot is Slot.SPREAD):
            return False
        if not relations.related(element, wanted, mode):
            return False
    return True


def _properties(source: Type, target: ObjectType, mode: Mode, base: Type | None = None) -> bool:
    """The members of `base` are known to fit."""
    wanted = target.members.properties
    if base is not None:
        inherited = members.members_of(base).properties
        wanted = {name: wanted[name] for name in wanted if name not in inherited}
    if not wanted and not target.is_literal:
        return True
    own = members.members_of(source).properties
    is_literal = isinstance(source, ObjectType) and source.is_literal
    all_needed = mode is relations.SUBTYPE and not is_literal
    pairs = []
    for name, want in wanted.items():
        have = own.get(name) or members.find_property(source, name)
        if have is not None:
            pairs.append((have, want))
        elif not want.optional or all_needed:
            return False
    if mode is relations.SUBTYPE and target.is_literal and any(n not in wanted for n in own):
        return False
    return all(property_fits(source, have, want, mode) for have, want in pairs)


def property_fits(source: Type, have: Property, want: Property, mode: Mode) -> bool:
    if have is want:
        return True
    if have.access != want.access and not (want.access == "protected" and have.access == "public"):
        return False
    if (
        want.access != "public"
        and have.owner is not want.owner
        and (
            want.access == "private"
            or not (want.owner and members.derives_from(source, want.owner))
        )
    ):
        return False
    if have.optional and not want.optional and mode is not relations.COMPARABLE:
        return False
    return relations.related(members.read(have, source), members.read(want, source), mode)


def _index(source: Type, have: Members, want: Property, mode: Mode) -> bool:
    key = want.key_type or STRING
    if want.type.flags & F.ANY and key in (STRING, NUMBER) and source.flags & F.OBJECT:
        return True
    if (index := members.index_for(have, key)) is not None:
        return relations.related(index.type, want.type, mode)
    if not members.has_known_keys(source):
        return False
    if mode is relations.SUBTYPE and not source.flags & F.WIDENS:
        return False
    held = members.values_under(source, NUMBER if key is NUMBER else key)
    return relations.related(held, want.type, mode)


def _some_signature_for_each(
    have: Sequence[Signature], want: Sequence[Signature], mode: Mode
) -> bool:
    if len(have) > 1 or len(want) > 1:  # As in TypeScript, overloads are compared loosely.
        have, want = [*map(generics.erased, have)], [*map(generics.erased, want)]
    return all(any(signature_fits(each, wanted, mode) for each in have) for wanted in want)


def signature_fits(source: Signature, target: Signature, mode: Mode) -> bool:
    if source.abstract and not target.abstract:
        return False
    if target.rest is None and source.required > len(target.parameters):
        return False
    takes_more = len(source.parameters) > len(target.parameters)
    if mode is relations.SUBTYPE and takes_more and not _is_any_function(target):
        return False
    if source.type_parameters and mode is relations.COMPARABLE:
        source = generics.erased(source)
    elif source.type_parameters:
        if len(source.type_parameters) == len(target.type_parameters):
            renaming = dict(zip(source.type_parameters, target.type_parameters, strict=True))
            if signature_fits(generics.instantiate_signature(source, renaming), target, mode):
                return True
        source = inference.in_context_of(source, target)
    return _parameters_fit(source, target, mode) and _result_fits(source, target, mode)


def _parameters_fit(source: Signature, target: Signature, mode: Mode) -> bool:
    either_way = source.method or target.method or mode is relations.COMPARABLE

    def fits(have: Type, want: Type) -> bool:
        return relations.related(want, have, mode) or (
            either_way and relations.related(have, want, mode)
        )

    if _is_any_function(target):
        return True
    if source.has_shaped_rest or target.has_shaped_rest:
        count = min(len(source.parameters), len(target.parameters))
        if source.rest is not None or len(source.parameters) > count:
            have, want = source.types_from(count), target.types_from(count)
            if not (fits(have, want) or _takes_anything(have) or _takes_anything(want)):
                return False
    elif source.rest is None:
        count = len(source.parameters)
    else:
        count = max(len(source.parameters), len(target.parameters)) + 1
    for position in range(count):
        taken, given = source.type_at(position), target.type_at(position)
        if taken is not given and taken and given and not fits(taken, given):
            if position < target.required or not fits(taken, construct.without(given, F.UNDEFINED)):
                return False
            if not either_way:
                return False
    return True


def _is_any_function(signature: Signature) -> bool:
    rest = signature.rest
    return not signature.parameters and rest is not None and _takes_anything(rest)


def _takes_anything(rest: Type) -> bool:
    return bool(rest.flags & (F.NEVER | F.ANY)) or (
        isinstance(rest, ArrayType) and rest.element is ANY
    )


def _result_fits(source: Signature, target: Signature, mode: Mode) -> bool:
    wanted, claim = target.outcome
    if claim is not None and not claim.asserts:
        proof = source.predicate
        if proof is None or proof.position != claim.position or not proof.type or not claim.type:
            return False
        return relations.related(proof.type, claim.type, mode)
    return wanted.flags in (F.VOID, F.ANY, F.UNKNOWN) or relations.related(
        source.returns, wanted, mode
    )


def is_weak(type: Type) -> bool:
    """Whether it has properties, and all are optional."""
    if not isinstance(type, ObjectType) or type.flags & F.OPEN:
        return False
    own = type.members
    if not own.properties or own.calls or own.constructs or own.indexes:
        return False
    return all(prop.optional for prop in own.properties.values())


def fits_weakly(source: Type, target: Type) -> bool:
    """Whether `source` fits only because it shares no property with an all-optional type."""
    if not is_weak(target) or source.flags & (F.ABSENT | F.UNKNOWN):
        return False
    have, want = members.members_of(source), members.members_of(target)
    return bool(have.properties or have.calls) and not any(
        name in have.properties for name in want.properties
    )


def excess_property(source: Type, target: Type) -> str | None:
    """A property of an object literal as written that the target does not know."""
    if not isinstance(source, ObjectType) or not source.flags & F.WIDENS:
        return None
    options = discriminants.matching_options(target, source) if isinstance(target, Union) else ()
    known = []
    for option in options or (target,):
        if option.flags & F.GENERIC or members.is_built_in(option, "Object"):
            return None
        if option.flags & F.OBJECT:
            own = members.members_of(option)
            if not (own.properties or own.indexes or own.calls or _is_empty_literal(option)):
                return None
            known.append(own)
    for name, prop in source.members.properties.items():
        if prop.spelled_out and not any(
            name in own.properties or members.index_for_name(own, name) for own in known
        ):
            return name if known else None
    return None


def _is_empty_literal(type: Type) -> bool:
    return not isinstance(type, Intersection) and bool(type.flags & F.WIDENS)
