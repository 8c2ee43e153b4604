"""Telling the options of a union apart by their tags, as in `{ kind: "circle" }`."""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping, Sequence

from submilli.lang.check.typesystem import construct, members, relations
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import (
    UNDEFINED,
    Intersection,
    ObjectType,
    TupleType,
    Type,
    Union,
    options_of,
)

_MAX_COMBINATIONS = 25
_TAG = F.LITERAL | F.NULLISH | F.PATTERN


def tags_of(type: Union, name: str) -> Sequence[Type | None] | None:
    """The property's type in each option, if it is a tag: one that differs, and holds a literal."""
    key = ("tags", name, *[option.key for option in type.options])
    known: tuple[list[Type | None] | None] | None = type.home.cache.get(key)
    if known is None:
        tags = [_tag_of(option, name) for option in type.options]
        present = [tag for tag in tags if tag is not None]
        differs = len({tag.key for tag in present}) > 1
        known = (tags if differs and any(tag.flags & _TAG for tag in present) else None,)
        type.home.remember(key, known)
    return known[0]


def _tag_of(option: Type, name: str) -> Type | None:
    found = members.property_type(option, name) if option.flags & (F.OBJECT | F.VARIABLE) else None
    is_past_end = found is None and isinstance(option, TupleType) and name.isdigit()
    return UNDEFINED if is_past_end else found


def matching_options(target: Union, source: Type) -> Sequence[Type]:
    """The options that a value of an object type could belong to, going by its tags."""
    if source.flags & (F.VARIABLE | F.SCALAR):
        return target.options
    objects = [option for option in target.options if option.flags & (F.OBJECT | F.VARIABLE)]
    if len(objects) < 2 or not isinstance(source, ObjectType) or source.nominal:
        return objects
    given = {name: prop.type for name, prop in source.members.properties.items()}
    return with_tags(target, given)


def with_tags(target: Union, given: Mapping[str, Type]) -> list[Type]:
    """The object options that agree with the given properties. A tag that fits none is ignored."""
    positions = [i for i, each in enumerate(target.options) if each.flags & (F.OBJECT | F.VARIABLE)]
    for name, value in given.items():
        if len(positions) > 1 and value.flags & _TAG and (tags := tags_of(target, name)):
            agreeing = [i for i in positions if (t := tags[i]) and relations.overlap(value, t)]
            if agreeing:
                positions = [i for i in positions if tags[i] is None] + agreeing
    return [target.options[i] for i in sorted(positions)]


def each_tag_fits(source: Type, options: Sequence[Type], mode: relations.Mode) -> bool:
    """Whether `{ kind: "a" | "b" }` fits `{ kind: "a" } | { kind: "b" }`."""
    target = construct.union(options)
    if not isinstance(target, Union):
        return False
    if isinstance(source, TupleType):
        choices = [options_of(each) if each.flags & _TAG else [each] for each in source.elements]
        return 1 < math.prod(map(len, choices)) <= _MAX_COMBINATIONS and all(
            relations.related(TupleType(each, source.slots, source.readonly), target, mode)
            for each in itertools.product(*choices)
        )
    if not isinstance(source, (ObjectType, Intersection)):
        return False
    properties = dict(members.members_of(source).properties)
    varying = [
        prop
        for name, prop in properties.items()
        if isinstance(prop.type, Union) and tags_of(target, name)
    ]
    choices = [options_of(prop.type) for prop in varying]
    if not varying or math.prod(map(len, choices)) > _MAX_COMBINATIONS:
        return False
    for tags in itertools.product(*choices):
        chosen = {prop.name: prop.with_type(tag) for prop, tag in zip(varying, tags, strict=True)}
        if not relations.related(
            construct.object_of(properties | chosen, source.home), target, mode
        ):
            return False
    return True
