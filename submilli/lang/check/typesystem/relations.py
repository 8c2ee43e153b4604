"""Whether a value of one type may stand where another is expected.

This module takes unions, intersections and type parameters apart; `structure` compares what is
left. A comparison of object types is assumed to hold while it is under way, so recursive types
end, and its result is cached, so types that share parts cost no more than their parts.
"""

from __future__ import annotations

from enum import IntEnum

from submilli.lang.check.typesystem import (
    conditional,
    construct,
    discriminants,
    generics,
    mapped,
    members,
    operators,
    structure,
    templates,
    widening,
)
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import (
    EMPTY_OBJECT,
    NON_PRIMITIVE,
    NULL,
    NUMBER,
    UNDEFINED,
    UNKNOWN,
    EnumLiteral,
    Intersection,
    Intrinsic,
    Literal,
    ObjectType,
    Type,
    TypeParameter,
    Union,
)
from submilli.lang.check.typesystem.work import current, deeper

_MAX_DEPTH = 500
_MAX_EXPANSIONS = 3


class Mode(IntEnum):
    ASSIGNABLE = 0
    SUBTYPE = 1
    """Stricter: `any` and missing optional properties do not pass."""
    COMPARABLE = 2
    """Looser: one option of a union is enough."""


ASSIGNABLE, SUBTYPE, COMPARABLE = Mode


def assignable(source: Type, target: Type) -> bool:
    return source is target or related(source, target, ASSIGNABLE)


def subtype(source: Type, target: Type) -> bool:
    return related(source, target, SUBTYPE)


def overlap(first: Type, second: Type) -> bool:
    """Whether one value might have both types."""
    return related(first, second, COMPARABLE) or related(second, first, COMPARABLE)


def related(source: Type, target: Type, mode: Mode) -> bool:
    have, want = source.flags, target.flags
    if source.key == target.key or want & F.ANY or have & F.NEVER:
        return True
    if have & F.ANY:
        return mode is not SUBTYPE and not want & F.NEVER
    if want & F.UNKNOWN:
        return True
    if isinstance(source, Union):
        if isinstance(target, Union) and source.keys <= target.keys:
            return True
        if mode is COMPARABLE and target.key in source.keys:
            return True
        construct.pay_for(source)
        test = any if mode is COMPARABLE else all
        return test(related(option, target, mode) for option in source.options)
    if isinstance(target, Union):
        return source.key in target.keys or _to_union(source, target, mode)
    if not (have | want) & (F.OBJECT | F.VARIABLE | F.INTERSECTION):
        return _primitives(source, target, mode)
    if have & F.WIDENS and mode is not COMPARABLE:
        # Not cached: once stored, the same type may have extra properties.
        return not structure.excess_property(source, target) and deeper(
            _compound, source, target, mode
        )
    return _cached(source, target, mode)


def _primitives(source: Type, target: Type, mode: Mode) -> bool:
    if not source.flags & target.flags & F.SCALAR:
        return bool(source.flags & F.UNDEFINED and target.flags & F.VOID)
    if isinstance(target, Intrinsic):
        return True
    if isinstance(target, templates.TemplateType):
        loose = mode is COMPARABLE and not isinstance(source, Literal)
        return loose or templates.matches(source, target)
    if isinstance(source, templates.TemplateType):
        return mode is COMPARABLE and templates.matches(target, source)
    if not isinstance(source, Literal):
        return mode is COMPARABLE or (
            mode is ASSIGNABLE and source is NUMBER and isinstance(target, EnumLiteral)
        )
    assert isinstance(target, Literal)
    if isinstance(target, EnumLiteral) and (
        isinstance(source, EnumLiteral) or (target.flags & F.STRING and mode is not COMPARABLE)
    ):
        return False
    return source.value == target.value


def _to_union(source: Type, target: Union, mode: Mode) -> bool:
    construct.pay_for(target)
    if source is UNKNOWN and not target.flags & F.VARIABLE:
        return all(each.key in target.keys for each in (EMPTY_OBJECT, NULL, UNDEFINED))
    if not source.flags & (F.OBJECT | F.VARIABLE | F.INTERSECTION):
        possible = source.flags & F.SCALAR | F.OBJECT | F.VARIABLE | F.VOID
        return any(related(source, each, mode) for each in target.options if each.flags & possible)
    candidates = discriminants.matching_options(target, source)
    if len(candidates) == 1 and not source.flags & (F.VARIABLE | F.INTERSECTION):
        return related(source, candidates[0], mode)
    if source.flags & F.WIDENS and isinstance(source, ObjectType):
        if mode is not COMPARABLE and structure.excess_property(source, target):
            return False
        source = widening.widen(source)
    if any(related(source, option, mode) for option in candidates):
        return True
    if source.flags & F.VARIABLE:
        return _cached(source, target, mode)
    return discriminants.each_tag_fits(source, candidates, mode)


def _cached(source: Type, target: Type, mode: Mode) -> bool:
    home = source.home if source.home.rank > target.home.rank else target.home
    key = (mode, source.key, target.key)
    known: bool | None = home.cache.get(key)
    if known is not None:
        return known
    work = current()
    assumed, comparing = work.assumed, work.comparing
    if key in assumed or _expands_forever(comparing, source, target):
        return True
    mark = len(assumed)
    assumed[key] = home
    comparing.append((source, target))
    holds = False
    try:
        holds = deeper(_compound, source, target, mode)
    finally:
        comparing.pop()
        # What was found while a false assumption stood is forgotten with it.
        while len(assumed) > mark and not (holds and comparing):
            proven, owner = assumed.popitem()
            if holds:
                owner.remember(proven, True)
    if not holds:
        home.remember(key, False)
    return holds


def _expands_forever(comparing: list[tuple[Type, Type]], source: Type, target: Type) -> bool:
    """Whether both sides keep making new instances of what is being compared already."""
    if len(comparing) < _MAX_EXPANSIONS:
        return False
    if len(comparing) > _MAX_DEPTH:
        return True
    # A conditional type unfolds whatever the other side does.
    if _recurs([pair[0] for pair in comparing], source):
        if isinstance(source, conditional.ConditionalType):
            return True
    elif not isinstance(target, conditional.ConditionalType):
        return False
    return _recurs([pair[1] for pair in comparing], target)


def _generic_identity(type: Type) -> object:
    if isinstance(type, conditional.ConditionalType):
        return type.rule
    return type.origin if isinstance(type, ObjectType) else None


def _recurs(stack: list[Type], type: Type) -> bool:
    identity = _generic_identity(type)
    if identity is None:
        return False
    count = newest = 0
    for each in (*stack, type):
        # An older instance was written out by the program, so the nesting has an end.
        if _generic_identity(each) is identity and isinstance(each.key, int):
            count += each.key >= newest
            newest = each.key
    return count > _MAX_EXPANSIONS


def _compound(source: Type, target: Type, mode: Mode) -> bool:
    if (source.flags | target.flags) & F.OPEN:
        have, want = construct.unspread(source), construct.unspread(target)
        if (have is not source or want is not target) and related(have, want, mode):
            return True
    if isinstance(target, Intersection):
        if not target.flags & (F.GENERIC | F.SCALAR) and all(
            isinstance(part, ObjectType) and not part.nominal for part in target.parts
        ):
            return related(source, members.apparent(target), mode)
        stored = widening.widen(source)
        return all(
            related(stored, part, mode)
            or (mode is not SUBTYPE and structure.fits_weakly(stored, part))
            for part in target.parts
        )
    if (
        isinstance(source, Intersection)
        and not structure.is_weak(target)
        and any(related(p, target, mode) for p in source.parts)
    ):
        return True
    if target.flags & F.GENERIC and _to_generic(source, target, mode):
        return True
    if source.flags & F.VARIABLE:
        return _from_variable(source, target, mode)
    if target.flags & F.VARIABLE or not target.flags & F.OBJECT or isinstance(target, Union):
        return False
    if source.flags & (F.ABSENT | F.UNKNOWN):
        return False
    if target is NON_PRIMITIVE:
        return bool(source.flags & F.OBJECT)
    return structure.objects(source, target, mode)


def _from_variable(source: Type, target: Type, mode: Mode) -> bool:
    if isinstance(source, Intersection):
        simple = construct.intersection(map(_simplest, source.parts))
        if simple.key != source.key and related(simple, target, mode):
            return True
        return related(members.constraint_of(source), target, mode)
    if isinstance(source, templates.TemplateType) and isinstance(target, templates.TemplateType):
        return templates.matches(source, target)
    if isinstance(source, conditional.ConditionalType) and related(
        conditional.either_branch(source), target, mode
    ):
        return True
    constraint = members.next_constraint(source)
    if constraint is UNKNOWN and mode is COMPARABLE:
        return not (isinstance(source, TypeParameter) and isinstance(target, TypeParameter))
    return related(constraint, target, mode)


def _simplest(type: Type) -> Type:
    simple = operators.simplified(type) if isinstance(type, operators.Operation) else None
    return simple or type


def _to_generic(source: Type, target: Type, mode: Mode) -> bool:
    if isinstance(target, operators.Operation):
        return _to_operation(source, target, mode)
    if isinstance(target, templates.TemplateType):
        return templates.matches(source, target)
    if isinstance(target, mapped.MappedType):
        return _to_open_mapping(source, target, mode)
    if isinstance(target, conditional.ConditionalType):
        rule = target.rule
        if isinstance(source, conditional.ConditionalType) and source.rule is rule:
            pairs = zip(source.arguments, target.arguments, strict=True)
            return all(related(have, want, mode) for have, want in pairs)
        if isinstance(source, conditional.ConditionalType) and _same_test(source, target, mode):
            return True
        always_holds = assignable(target.part(rule.subject), target.part(rule.bound))
        branches = (rule.then(),) if always_holds else (rule.then(), rule.otherwise())
        return all(related(source, target.part(branch), mode) for branch in branches)
    if isinstance(source, mapped.MappedType) and _gives_back(source, target, mode):
        return True
    if mode is COMPARABLE and target.flags & F.VARIABLE and not source.flags & F.VARIABLE:
        return related(source, members.constraint_of(target), mode)
    return False


def _same_test(
    source: conditional.ConditionalType, target: conditional.ConditionalType, mode: Mode
) -> bool:
    """Two conditional types, written apart, that ask the same and give related answers."""
    if len(source.rule.inferred) != len(target.rule.inferred):
        return False
    renaming = dict(zip(source.rule.inferred, target.rule.inferred, strict=True))
    subject, bound, then, otherwise = (
        (generics.instantiate(have, renaming), want)
        for have, want in zip(source.parts(), target.parts(), strict=True)
    )
    is_same = all(subtype(a, b) and subtype(b, a) for a, b in (subject, bound))
    return is_same and related(*then, mode) and related(*otherwise, mode)


def _gives_back(source: mapped.MappedType, target: Type, mode: Mode) -> bool:
    """`Readonly<T>` and `Required<T>` are a `T`. `Partial<T>` is not."""
    rule = source.rule
    if not source.flags & F.OPEN or rule.rename is not None or rule.optional == "+":
        return False
    own = operators.Operation("[]", target, rule.parameter)
    return related(operators.keyof(target), source.keys, mode) and related(
        source.value_at(rule.parameter), own, mode
    )


def _to_operation(source: Type, target: operators.Operation, mode: Mode) -> bool:
    owner = target.operands[0]
    if isinstance(source, operators.Operation) and source.operator == target.operator:
        if target.operator == "keyof":
            return related(owner, source.operands[0], mode)
        pairs = zip(source.operands, target.operands, strict=True)
        if all(related(have, want, mode) for have, want in pairs):
            return True
    if (simple := operators.simplified(target)) is not None:
        return related(source, simple, mode)
    if target.operator == "NoInfer":
        return related(source, owner, mode)
    known = members.constraint_of(owner)
    if target.operator == "keyof":
        return known.key != owner.key and related(source, operators.keyof(known), mode)
    if target.operator == "[]":
        key = members.constraint_of(target.operands[1])
        if mode is COMPARABLE or not (known.flags & F.GENERIC or key is operators.ANY_KEY):
            written = operators.written_at(known, key)
            return written is not None and related(source, written, mode)
    return False


def _to_open_mapping(source: Type, target: mapped.MappedType, mode: Mode) -> bool:
    key = target.rule.parameter
    if isinstance(source, mapped.MappedType) and source.flags & F.OPEN:
        return related(target.keys, source.keys, mode) and related(
            source.value_at(key), target.value_at(key), mode
        )
    if (
        target.rule.optional == "+"
        and isinstance(source, ObjectType)
        and not source.members.properties
    ):
        return True
    if target.rule.optional == "-" or not source.flags & (F.OBJECT | F.VARIABLE):
        return False
    wanted = target.value_at(key)
    model = target.source
    if model is not None and related(source, model, mode):
        own = operators.Operation("[]", model, key)
        if related(own, wanted, mode):
            return True
    has_keys = related(target.keys, operators.keyof(source), mode)
    if not has_keys and not (target.rule.optional == "+" and source.flags & F.VARIABLE == 0):
        return False
    held = operators.indexed(source, target.keys if has_keys else operators.keyof(source))
    return held is not None and related(
        held, construct.map_options(target.keys, target.value_at), mode
    )
