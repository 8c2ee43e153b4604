"""Reads Python's type hints, and gives the codec for each."""

from __future__ import annotations

import inspect
import sys
import typing
from collections import ChainMap, abc
from collections.abc import Mapping
from enum import Enum
from functools import reduce
from operator import or_
from types import FrameType, NoneType, SimpleNamespace, UnionType
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from submilli.lang.values.convert import SAFE_INTEGER
from submilli.packages.python import classes
from submilli.packages.python.codecs import bounds, scalars
from submilli.packages.python.codecs.base import Codec
from submilli.packages.python.codecs.containers import Collect, DictOf, ListOf, SetOf, TupleOf
from submilli.packages.python.codecs.formats import FORMATS, full_name
from submilli.packages.python.codecs.records import Field, InstanceOf, Record, Recursive
from submilli.packages.python.codecs.unions import Tagged, Union

_SCALARS: dict[object, Codec] = {
    str: scalars.TEXT,
    bool: scalars.BOOLEAN,
    int: scalars.INTEGER,
    float: scalars.NUMBER,
    bytes: scalars.BINARY,
    NoneType: scalars.NULL,
    Any: scalars.UNKNOWN,
    object: scalars.UNKNOWN,
}
_LISTS: dict[object, Collect] = {list: list, abc.Sequence: list, abc.MutableSequence: list}
_SETS: dict[object, Collect] = {set: set, frozenset: frozenset, abc.Set: set, abc.MutableSet: set}
_DICTS = (dict, abc.Mapping, abc.MutableMapping)
_QUALIFIERS = ("Required", "NotRequired", "ReadOnly", "Final")
_SUPPORTED = (
    "use str, int, float, bool, bytes, None, Any, Literal, an Enum, datetime, date, Decimal, UUID, "
    "a TypedDict, a dataclass, an attrs or pydantic class, or lists, tuples, dicts, sets or unions "
    "of these"
)

Scope = Mapping[object, Codec]
"""The type arguments of the generic record that a hint is written in."""


class BadHint(Exception):
    """Says what is wrong with a hint. The caller says whose it is."""


class Hint(typing.NamedTuple):
    """A hint without its wrappers, and what they said."""

    type: Any
    doc: str = ""
    qualifiers: tuple[str, ...] = ()
    notes: tuple[object, ...] = ()

    @property
    def annotated(self) -> object:
        """The type with its notes, which may bound it."""
        return Annotated[(self.type, *self.notes)] if self.notes else self.type


def read_hint(annotation: object, owner: Any) -> Hint:
    """`owner` is the function or class that has the annotation, which may be postponed."""
    if annotation is inspect.Parameter.empty:
        raise BadHint("it has no type hint")
    module = sys.modules.get(owner.__module__)
    outer = getattr(owner, "__globals__", None) or (vars(module) if module else {})
    holder = SimpleNamespace(__annotations__={"hint": annotation})
    try:
        hints = typing.get_type_hints(holder, outer, _local_names(owner), include_extras=True)
    except (NameError, AttributeError, SyntaxError, TypeError) as error:
        advice = "what a hint names must be defined, not only under TYPE_CHECKING, before its use"
        raise BadHint(f"its hint cannot be read ({error}): {advice}") from None
    return _unwrapped(hints["hint"])


def _local_names(owner: Any) -> dict[str, Any]:
    """The variables of the function and class bodies, still running, that enclose `owner`."""
    names: dict[str, Any] = {}
    frame: FrameType | None = sys._getframe()
    while frame is not None and "." in owner.__qualname__:
        if owner.__qualname__.startswith(f"{frame.f_code.co_qualname}."):
            names = {**frame.f_locals, **names}
        frame = frame.f_back
    if isinstance(owner, type):
        names |= {name: value for name, value in vars(owner).items() if isinstance(value, type)}
        names[owner.__name__] = owner
    return names | {each.__name__: each for each in getattr(owner, "__type_params__", ())}


def _unwrapped(hint: Any, doc: str = "", qualifiers: tuple[str, ...] = ()) -> Hint:
    origin = get_origin(hint)
    if origin is Annotated:
        inner, *notes = get_args(hint)
        texts = (n if isinstance(n, str) else getattr(n, "description", None) for n in notes)
        found = _unwrapped(inner, doc or next(filter(None, texts), ""), qualifiers)
        return found._replace(notes=(*found.notes, *notes))
    if (name := getattr(origin, "_name", None)) in _QUALIFIERS:
        return _unwrapped(get_args(hint)[0], doc, (*qualifiers, name))
    if isinstance(hint, typing.NewType):
        return _unwrapped(hint.__supertype__, doc, qualifiers)
    return Hint(NoneType if hint is None else hint, doc, qualifiers)


class Codecs:
    """The codecs of one Package, for the values that come in or for those that go out.

    The two differ: a program may leave out a field that has a default, and always gets it back.
    """

    def __init__(self, *, incoming: bool) -> None:
        self._incoming = incoming
        self._records: dict[object, Record] = {}
        self._open: list[object] = []
        self._untagged: list[Tagged] = []

    def of(self, hint: object) -> Codec:
        known = dict(self._records)
        try:
            codec = self._build(hint, {})
            for union in self._untagged:  # Only now does a recursive record have its fields.
                if not union.find_tag():
                    raise BadHint(
                        f"the objects in `{union.spell({})}` cannot be told apart: give each a "
                        "field of the same name whose hint is a Literal of its own"
                    )
        except BadHint:
            self._records = known
            raise
        finally:
            self._open, self._untagged = [], []
        return codec

    def _build(self, wrapped: object, scope: Scope) -> Codec:
        hint = _unwrapped(wrapped)
        codec, found = self._unbounded(hint.type, scope), bounds.bounds_in(hint.notes)
        if not found or not self._incoming or self._is_in_pydantic_class():
            return codec
        if bounds.unsupported(found):
            raise BadHint("a pattern or validator is applied only in a field of a pydantic class")
        return bounds.Bounded(codec, found)

    def _is_in_pydantic_class(self) -> bool:
        """Such a class applies its own constraints."""
        key = self._open[-1] if self._open else None
        return isinstance(key, tuple) and hasattr(key[0], "model_fields")

    def _unbounded(self, hint: object, scope: Scope) -> Codec:
        origin, arguments = get_origin(hint) or hint, get_args(hint)
        if not isinstance(origin, abc.Hashable):
            raise BadHint(f"`{hint!r}` is not a type")
        if origin in _SCALARS:
            return _SCALARS[origin]
        if isinstance(hint, TypeVar):
            return scope.get(hint) or self._build(_widest(hint), {})
        if origin is Literal:
            return _choice(arguments)
        if origin in (typing.Union, UnionType):
            return self._union([self._build(each, scope) for each in arguments])
        alias: Any = origin
        if type(alias).__name__ == "TypeAliasType" and alias not in self._open:
            given = [self._build(each, scope) for each in arguments]
            self._open.append(alias)
            codec = self._build(alias.__value__, _scope(alias.__type_params__, given))
            self._open.pop()
            return codec
        if isinstance(origin, type):
            return self._of_class(hint, origin, scope)
        raise BadHint(f"`{hint!r}` cannot be offered to a program: {_SUPPORTED}")

    def _of_class(self, hint: object, cls: type, scope: Scope) -> Codec:
        arguments = get_args(hint)
        if cls is tuple and hint != tuple[()] and (not arguments or arguments[-1] is ...):
            return ListOf(self._build(arguments[0] if arguments else Any, scope), tuple)
        if issubclass(cls, Enum):
            return _choice(list(cls))
        if full_name(cls) in FORMATS:
            return FORMATS[full_name(cls)](cls)
        if cls not in (tuple, *_LISTS, *_SETS, *_DICTS) and not classes.is_record(cls):
            raise BadHint(f"`{cls.__qualname__}` cannot be offered to a program: {_SUPPORTED}")
        parts = [self._build(each, scope) for each in arguments]
        item = parts[-1] if parts else scalars.UNKNOWN
        if cls is tuple:
            return TupleOf(parts)
        if cls in _LISTS:
            return ListOf(item, _LISTS[cls])
        if cls in _SETS:
            if self._incoming and not _is_hashable(item):
                raise BadHint(f"the members of `{hint!r}` cannot be hashed: take a list")
            return SetOf(item, _SETS[cls])
        if cls in _DICTS:
            if parts and parts[0] is not scalars.TEXT:
                raise BadHint(f"the keys of `{hint!r}` must be str")
            return DictOf(item)
        return self._record(cls, parts)

    def _union(self, options: list[Codec]) -> Codec:
        if scalars.UNKNOWN in options:
            return scalars.UNKNOWN
        objects = [each for each in options if isinstance(each, (Record, Recursive, DictOf))]
        if len(objects) > 1:
            self._untagged.append(tagged := Tagged(objects))
            options = [tagged, *(each for each in options if each not in objects)]
        return options[0] if len(options) == 1 else Union(options)

    def _record(self, cls: type, arguments: list[Codec]) -> Codec:
        spelled = [each.spell({}) for each in arguments]
        key = cls, *map(_identity, arguments)
        if key in self._records:
            return Recursive(self._records[key]) if key in self._open else self._records[key]
        declared = classes.public_fields(cls)
        name, doc = "_".join([cls.__name__, *spelled]), classes.own_doc(cls)
        if classes.is_typed_dict(cls):
            record = Record(name, doc, key)
        else:
            record = InstanceOf(name, doc, key, cls, classes.constructor(cls, declared))
            if self._incoming and (hidden := classes.hidden_requirements(cls, declared)):
                raise BadHint(f"`{name}` needs `{hidden[0]}`, which is not a public field")
        self._records[key] = record
        self._open.append(key)
        scopes = self._scopes(cls, arguments)
        wanted = [each for each in declared if each.keyword or not self._incoming]
        record.fields = [self._field(cls, each, scopes.get(each.owner, {})) for each in wanted]
        self._open.pop()
        return record

    def _scopes(self, cls: type, arguments: list[Codec]) -> dict[type, Scope]:
        """The type arguments of `cls` and of its bases, as in `class Users(Page[User])`."""
        own = _scope(getattr(cls, "__parameters__", ()), arguments)
        scopes = {cls: own}
        for base in vars(cls).get("__orig_bases__", cls.__bases__):
            parent = get_origin(base) or base
            if isinstance(parent, type) and classes.is_record(parent):
                given = [self._build(read_hint(each, cls).type, own) for each in get_args(base)]
                scopes |= self._scopes(parent, given)
        if classes.is_typed_dict(cls):  # It does not say which of its keys it has inherited.
            scopes[cls] = ChainMap(*map(dict, scopes.values()))
        return scopes

    def _field(self, cls: type, declared: classes.Declared, scope: Scope) -> Field:
        try:
            hint = read_hint(declared.annotation, declared.owner)
            codec = self._build(hint.annotated, scope)
        except BadHint as error:
            raise BadHint(f"field `{declared.name}` of `{cls.__name__}`: {error}") from None
        optional = declared.has_default and (self._incoming or classes.is_typed_dict(cls))
        # Under postponed annotations, a `TypedDict` does not notice these itself.
        if "Required" in hint.qualifiers or "NotRequired" in hint.qualifiers:
            optional = "NotRequired" in hint.qualifiers
        return Field.named(declared.name, codec, optional, declared.doc or hint.doc)


def _scope(variables: abc.Iterable[object], arguments: list[Codec]) -> Scope:
    return dict(zip(variables, arguments, strict=False))


def _widest(variable: TypeVar) -> object:
    """What a type variable that was given no argument may stand for."""
    home = SimpleNamespace(__module__=variable.__module__, __qualname__="")
    written = variable.__constraints__ or [variable.__bound__ or Any]
    return reduce(or_, (read_hint(each, home).type for each in written))


def _is_hashable(codec: Codec) -> bool:
    if isinstance(codec, InstanceOf):
        return codec.cls.__hash__ is not None
    if isinstance(codec, Record | DictOf) or getattr(codec, "collect", None) in (list, set):
        return False
    return all(map(_is_hashable, codec.parts))


def _identity(codec: Codec) -> object:
    """Equal for two codecs of the same hint, whichever way their values go."""
    if isinstance(codec, Recursive):
        return codec.record.hint
    if isinstance(codec, Record):
        return codec.hint
    own = getattr(codec, "collect", None), *getattr(codec, "values", ())
    return type(codec), own, *map(_identity, codec.parts)


def _choice(members: abc.Sequence[object]) -> Codec:
    options = [(each.value if isinstance(each, Enum) else each, each) for each in members]
    for data, member in options:
        is_safe = type(data) is int and abs(data) <= SAFE_INTEGER
        if not is_safe and type(data) not in (str, bool, NoneType):
            raise BadHint(f"{member!r} must be a str, a bool, or an int below 2^53")
    if not options:
        raise BadHint("an Enum needs at least one member")
    return scalars.Choice(options)
