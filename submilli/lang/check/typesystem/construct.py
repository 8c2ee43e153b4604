"""Unions, intersections, tuples and object literal types, each in its simplest form."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import reduce

from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem import members, relations
from submilli.lang.check.typesystem.home import Home
from submilli.lang.check.typesystem.model import (
    ANY,
    BIGINT,
    BOOLEAN,
    EMPTY_OBJECT,
    ERROR,
    NEVER,
    NON_PRIMITIVE,
    NUMBER,
    PENDING,
    STRING,
    UNDEFINED,
    UNKNOWN,
    ArrayType,
    EnumLiteral,
    Free,
    Intersection,
    Literal,
    Members,
    ObjectType,
    Property,
    Slot,
    TupleType,
    Type,
    Union,
    merge_free,
    options_of,
)
from submilli.lang.check.typesystem.work import TooComplex, current

MAX_OPTIONS = 100_000
_MAX_TUPLE = 10_000
_MAX_REDUCED = 24
"""Subtype reduction compares each pair, and leaving it out never changes what a union admits."""


def pay_for(type: Union) -> None:
    """Before a pass over a union's options."""
    if len(type.options) > _MAX_REDUCED:
        current().spend(len(type.options) // _MAX_REDUCED)


def union(types: Iterable[Type]) -> Type:
    found: dict[Hashable, Type] = {}
    flags = 0
    largest: Union | None = None
    for each in types:
        flags |= each.flags
        if isinstance(each, Union):
            if largest is None or len(each.options) > len(largest.options):
                largest = each
            pay_for(each)
            for option in each.options:
                if not option.flags & F.FRESH or option.key not in found:
                    found[option.key] = option
        elif each is not NEVER and (not each.flags & F.FRESH or each.key not in found):
            found[each.key] = each
    if flags & F.TOP:
        return next(top for top in (ERROR, ANY, PENDING, UNKNOWN) if top.key in found)
    if len(found) == 1:
        return found.popitem()[1]
    options = list(found.values())
    if flags & (F.LITERAL | F.PATTERN):
        covered = sum(base.flags for base in (STRING, NUMBER, BIGINT) if base.key in found)
        if covered:
            options = [
                option
                for option in options
                if not (option.flags & covered and option.flags & (F.LITERAL | F.PATTERN))
            ]
    if largest is not None and not largest.flags & F.FRESH and found.keys() == largest.keys:
        return largest
    return _union_of(options)


def _union_of(options: Sequence[Type]) -> Type:
    if len(options) < 2:
        return options[0] if options else NEVER
    if len(options) > _MAX_REDUCED:
        current().store(len(options))
    made = Union(options)
    return BOOLEAN if made.key == BOOLEAN.key else made


def optional(type: Type) -> Type:
    return type if type.flags & (F.UNDEFINED | F.TOP) else union((type, UNDEFINED))


def keep(type: Type, wanted: Callable[[Type], object]) -> Type:
    """The options of `type` that are wanted."""
    if not isinstance(type, Union):
        return type if wanted(type) else NEVER
    pay_for(type)
    kept = [option for option in type.options if wanted(option)]
    return type if len(kept) == len(type.options) else _union_of(kept)


def without(type: Type, flags: int) -> Type:
    return keep(type, lambda option: not option.flags & flags) if type.flags & flags else type


def map_options(type: Type, change: Callable[[Type], Type]) -> Type:
    if not isinstance(type, Union):
        return type if type is NEVER else change(type)
    pay_for(type)
    changed = [change(option) for option in type.options]
    return type if changed == list(type.options) else union(changed)


def reduced_union(types: Sequence[Type]) -> Type:
    """A union without the options that are subtypes of others: the type of `a ? b : c`."""
    whole = types[0] if len(types) == 1 else union(types)
    if not isinstance(whole, Union) or not whole.flags & (F.OBJECT | F.VARIABLE):
        return whole
    structured = [option for option in whole.options if option.flags & (F.OBJECT | F.VARIABLE)]
    if len(structured) > _MAX_REDUCED:
        return whole
    kept = list(whole.options)
    for option in reversed(structured):
        if any(other is not option and _absorbs(other, option) for other in kept):
            kept.remove(option)
    return whole if len(kept) == len(whole.options) else _union_of(kept)


def without_refinements(type: Type) -> Type:
    """`T` for `T | (T & Date)`."""
    parts = {
        each.key: {part.key for part in (each.parts if isinstance(each, Intersection) else (each,))}
        for each in options_of(type)
    }
    if len(parts) > _MAX_REDUCED:
        return type
    return keep(type, lambda each: not any(other < parts[each.key] for other in parts.values()))


def _absorbs(wide: Type, narrow: Type) -> bool:
    if members.is_class_instance(wide) and members.is_class_instance(narrow):
        return members.derives_from(narrow, wide) and relations.subtype(narrow, wide)
    return relations.subtype(narrow, wide)


def intersection(types: Iterable[Type]) -> Type:
    found: dict[Hashable, Type] = {}
    flags = 0
    for each in types:
        flags |= each.flags
        for part in each.parts if isinstance(each, Intersection) else (each,):
            if part is not UNKNOWN:
                found.setdefault(part.key, part)
    if flags & F.NEVER:
        return NEVER
    if flags & F.ANY:
        return ERROR if ERROR.key in found else ANY
    parts = list(found.values())
    if len(parts) < 2:
        return parts[0] if parts else UNKNOWN
    return _distribute(parts) if flags & F.UNION else _intersect_plain(parts)


def _distribute(parts: Sequence[Type]) -> Type:
    if sum(isinstance(part, Union) for part in parts) > 2:
        # Two at a time, so that the pairs that no value has drop out before they multiply.
        return reduce(lambda first, second: intersection((first, second)), parts)
    choices = [options_of(part) for part in parts]
    count = math.prod(map(len, choices))
    if count > MAX_OPTIONS:
        raise TooComplex
    current().spend(count)
    return inhabited_union(map(intersection, itertools.product(*choices)))


def inhabited_union(types: Iterable[Type]) -> Type:
    return union(each for each in types if not _has_clashing_tags(each))


def _has_clashing_tags(type: Type) -> bool:
    """As in `{ kind: "a" } & { kind: "b" }`, which no value has."""
    if not isinstance(type, Intersection):
        return False
    seen: dict[str, Property] = {}
    for part in type.parts:
        if isinstance(part, ObjectType) and not part.flags & F.OPEN:
            for name, prop in part.members.properties.items():
                other = seen.setdefault(name, prop)
                if (
                    other is not prop
                    and (other.type.flags | prop.type.flags) & F.LITERAL
                    and not relations.overlap(other.type, prop.type)
                ):
                    return True
    return False


def _intersect_plain(parts: list[Type]) -> Type:
    primitives = [p for p in parts if p.flags & F.PRIMITIVE and not p.flags & F.VARIABLE]
    objects = [part for part in parts if part.flags & F.OBJECT]
    if primitives:
        narrowest = primitives[0]
        for other in primitives[1:]:
            if relations.assignable(other, narrowest):
                narrowest = other
            elif not relations.assignable(narrowest, other):
                return NEVER
        if NON_PRIMITIVE in objects or (objects and narrowest.flags & F.ABSENT):
            return NEVER
        parts = [part for part in parts if part is narrowest or part not in primitives]
    if EMPTY_OBJECT in objects and (primitives or len(objects) > 1):
        parts.remove(EMPTY_OBJECT)
    return parts[0] if len(parts) == 1 else Intersection(parts)


def tuple_of(
    elements: Sequence[Type], slots: Sequence[Slot], readonly: bool = False, flags: int = 0
) -> Type:
    """A tuple with every spread of a known array or tuple written out."""
    flat: list[tuple[Type, Slot]] = []
    for position, (element, slot) in enumerate(zip(elements, slots, strict=True)):
        if slot is not Slot.SPREAD or (element.flags & F.GENERIC and not element.flags & F.UNION):
            if slot is Slot.SPREAD and isinstance(element, TupleType):
                flat.extend(zip(element.elements, element.slots, strict=True))
            else:
                flat.append((element, slot))
        elif isinstance(element, TupleType):
            flat.extend(zip(element.elements, element.slots, strict=True))
        elif element.flags & (F.UNION | F.NEVER):
            before, after = elements[:position], elements[position + 1 :]
            return union(
                tuple_of([*before, option, *after], slots, readonly, flags)
                for option in options_of(element)
            )
        else:
            flat.append((members.iterated(element) or ERROR, Slot.REST))
    if len(flat) > _MAX_TUPLE:
        raise TooComplex
    current().spend(1 + len(flat) // _MAX_REDUCED)
    rests = [i for i, (_, slot) in enumerate(flat) if slot is Slot.REST]
    if len(rests) > 1:
        between = slice(rests[0], rests[-1] + 1)
        flat[between] = [(union(element for element, _ in flat[between]), Slot.REST)]
    if len(flat) == 1 and flat[0][1] is Slot.REST:
        return ArrayType(flat[0][0], readonly, flags)
    if len(flat) == 1 and flat[0][1] is Slot.SPREAD and not readonly:
        return flat[0][0]
    return TupleType([each for each, _ in flat], [slot for _, slot in flat], readonly, flags)


def written_tuple(elements: Sequence[Type], slots: Sequence[Slot], readonly: bool) -> Type:
    """`[...T]` is a `T`, but it stays as written, since it asks that `T` be inferred as a tuple."""
    made = tuple_of(elements, slots, readonly)
    is_bare = len(elements) == 1 and made is elements[0] and not isinstance(made, TupleType)
    return TupleType(elements, slots) if is_bare and made.flags & F.GENERIC else made


def unspread(type: Type) -> Type:
    """The `T` of `[...T]`; any other type as it is."""
    if type.flags & F.OPEN and isinstance(type, TupleType) and not type.readonly:
        return type.elements[0] if len(type.elements) == 1 else type
    return type


def tuple_slice(type: TupleType, start: int, end: int | None = None) -> Type:
    start = min(start, type.fixed)
    return tuple_of(type.elements[start:end], type.slots[start:end])


def object_of(
    properties: dict[str, Property], home: Home, flags: int = 0, indexes: Sequence[Property] = ()
) -> ObjectType:
    """The type of an object literal. Two with the same properties are the same type."""
    free: Free = ()
    structure: list[Hashable] = ["{}"]
    for prop in (*properties.values(), *indexes) if indexes else properties.values():
        type = prop.type
        flags |= type.flags & F.INHERITED
        structure += prop.name, type.key, prop.optional, prop.readonly
        if type.home.rank > home.rank:
            home = type.home
        if type.free:
            free = merge_free(free, type.free)
    structure += [index.key_type.key for index in indexes if index.key_type]
    made = ObjectType(Members(properties, (), (), indexes), home, free)
    made.flags |= flags
    made.key = home.intern(tuple(structure))
    made.is_literal = True
    return made


def base_of_literal(type: Type) -> Type:
    """`string` for `"a"`, the enum for its member; any other type as it is."""
    if not type.flags & (F.LITERAL | F.PATTERN):
        return type
    if isinstance(type, Union):
        return map_options(type, base_of_literal)
    if isinstance(type, EnumLiteral):
        return type.enum
    return _BASES[type.flags & F.SCALAR]


_BASES = {F.STRING: STRING, F.NUMBER: NUMBER, F.BIGINT: BIGINT, F.BOOLEAN: BOOLEAN}


def is_unit(type: Type) -> bool:
    """Whether it has exactly one value."""
    return isinstance(type, Literal) or (type.flags & ~F.NULLISH == 0)
