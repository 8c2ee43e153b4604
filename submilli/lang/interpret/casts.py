"""The one routine that checks a value against a type: for `as`, `any`, arguments and replies.

Nothing is converted, extra fields pass, and no guest code runs.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from submilli.lang.check import shapes
from submilli.lang.check.shapes import Shape
from submilli.lang.values.classes import NativeFunction, NativeType, base_of, class_of
from submilli.lang.values.errors import describe, range_error, shorten, type_error
from submilli.lang.values.iteration import is_iterable
from submilli.lang.values.keyed import Map, Set
from submilli.lang.values.members import find_method
from submilli.lang.values.model import (
    UNDEFINED,
    Accessor,
    BigInt,
    Counted,
    Function,
    Instance,
    Undefined,
    Value,
    is_nullish,
    is_primitive,
)
from submilli.lang.values.operators import strict_equals
from submilli.lang.values.run import Run

MAX_CHECKED_DEPTH = 10_000
_LEVELS_PER_NEST = 16
_FRAMES_PER_LEVEL = 6
_PATH_STEPS_SHOWN = 24

_PYTHON_TYPES: dict[str, type] = {
    "string": str,
    "number": float,
    "boolean": bool,
    "bigint": BigInt,
    "null": type(None),
    "undefined": Undefined,
}
_EVERYDAY_TYPES = frozenset({*_PYTHON_TYPES.values(), list, dict})
_CLASS_NAMES = {
    "ReadonlyMap": "Map",
    "ReadonlySet": "Set",
    "RegExpExecArray": "Array",
    "RegExpMatchArray": "Array",
}


def check(run: Run, value: Value, shape: Shape, subject: str = "") -> Value:
    """Give `value` back, or throw a `TypeError` with the path from `subject` that fails."""
    if mismatch := find_mismatch(run, value, shape):
        raise type_error(mismatch.message(subject))
    return value


def find_mismatch(run: Run, value: Value, shape: Shape) -> _Mismatch | None:
    verifier = _verifier(shape)
    return None if type(value) in verifier.passes else verifier.verify(_Walk(run), value, 0)


def passing_types(shape: Shape) -> frozenset[type]:
    """The Python types whose every value fits, so that a caller may skip `check`."""
    return _verifier(shape).passes


class _Mismatch:
    def __init__(self, expected: Shape, found: Value) -> None:
        self.expected = expected
        self.found = found
        self.steps: list[str | int] = []  # Innermost first.

    def within(self, step: str | int) -> _Mismatch:
        self.steps.append(step)
        return self

    def path(self, subject: str = "") -> str:
        steps = [_step_text(step) for step in reversed(self.steps[:_PATH_STEPS_SHOWN])]
        gap = "..." if len(self.steps) > _PATH_STEPS_SHOWN else ""
        return subject + gap + "".join(steps) if subject or gap else "".join(steps).lstrip(".")

    def message(self, subject: str) -> str:
        path = self.path(subject)
        text = f"expected {shorten(self.expected.text, 200)}, found {describe(self.found)}"
        return f"{path}: {text}" if path else text


def _step_text(step: str | int) -> str:
    if isinstance(step, int):
        return f"[{step}]"
    return f".{shorten(step)}" if step.isidentifier() else f"[{describe(step)}]"


class _Walk(Counted):
    __slots__ = ("assumed", "run")

    def __init__(self, run: Run) -> None:
        self.run = run
        self.assumed: dict[tuple[int, int], None] = {}
        """Values that fit a recursive type, or are being checked against it, in order."""


class _Verifier:
    passes: frozenset[type] = frozenset()

    def __init__(self, shape: Shape) -> None:
        self.shape = shape

    def verify(self, walk: _Walk, value: Value, depth: int) -> _Mismatch | None:
        return None if self.admits(walk, value) else _Mismatch(self.shape, value)

    def admits(self, walk: _Walk, value: Value) -> bool:
        return True

    def descend(self, walk: _Walk, value: Value, depth: int) -> _Mismatch | None:
        """Verify a part of a value that is `depth` deep."""
        depth += 1
        if depth % _LEVELS_PER_NEST:
            return self.verify(walk, value, depth)
        if depth > MAX_CHECKED_DEPTH:
            raise range_error(f"A value nested over {MAX_CHECKED_DEPTH:,} deep cannot be checked")
        frames = _LEVELS_PER_NEST * _FRAMES_PER_LEVEL
        return walk.run.stack.nest(frames, self.verify, walk, value, depth)

    def each(
        self, walk: _Walk, parts: Iterable[tuple[str | int, Value]], depth: int
    ) -> _Mismatch | None:
        passes = self.passes
        for step, part in parts:
            if type(part) not in passes and (mismatch := self.descend(walk, part, depth)):
                return mismatch.within(step)
        return None


class _Anything(_Verifier):
    passes = _EVERYDAY_TYPES


class _Basic(_Verifier):
    def __init__(self, shape: shapes.Basic) -> None:
        super().__init__(shape)
        self.kind = shape.kind
        if shape.kind in _PYTHON_TYPES:
            self.passes = frozenset({_PYTHON_TYPES[shape.kind]})

    def admits(self, walk: _Walk, value: Value) -> bool:
        match self.kind:
            case "function":
                return isinstance(value, Function)
            case "object":
                return not is_primitive(value)
            case "present":
                return not is_nullish(value)
        return type(value) in self.passes


class _Exactly(_Verifier):
    def __init__(self, shape: shapes.Exactly) -> None:
        super().__init__(shape)
        self.value = BigInt(shape.value) if type(shape.value) is int else shape.value

    def admits(self, walk: _Walk, value: Value) -> bool:
        return strict_equals(walk.run, value, self.value)


class _ArrayOf(_Verifier):
    shape: shapes.ArrayOf

    def verify(self, walk: _Walk, value: Value, depth: int) -> _Mismatch | None:
        if not isinstance(value, list):
            return _Mismatch(self.shape, value)
        if type(self.shape.item) is shapes.Anything:
            return None
        walk.run.meter.spend(1 + len(value))
        return _verifier(self.shape.item).each(walk, enumerate(value), depth)


class _TupleOf(_Verifier):
    shape: shapes.TupleOf

    def verify(self, walk: _Walk, value: Value, depth: int) -> _Mismatch | None:
        items, rest = self.shape.items, self.shape.rest
        if not isinstance(value, list) or len(value) < self.shape.required:
            return _Mismatch(self.shape, value)
        walk.run.meter.spend(1 + 2 * len(value))
        for index, item in enumerate(value):
            shape = items[index] if index < len(items) else rest
            if shape is None:
                return _Mismatch(self.shape, value)
            left_out = item is UNDEFINED and self.shape.required <= index < len(items)
            if not left_out and (mismatch := _verifier(shape).descend(walk, item, depth)):
                return mismatch.within(index)
        return None


class _ObjectOf(_Verifier):
    shape: shapes.ObjectOf

    @cached_property
    def fields(self) -> list[tuple[str, frozenset[type], _Verifier]]:
        fields = []
        for field in self.shape.fields:
            verifier = _verifier(field.shape)
            passes = verifier.passes | {Undefined} if field.optional else verifier.passes
            fields.append((field.name, passes, verifier))
        return fields

    def verify(self, walk: _Walk, value: Value, depth: int) -> _Mismatch | None:
        plain = type(value) is dict
        if not plain and is_primitive(value) and not self._suits_primitive(walk.run, value):
            return _Mismatch(self.shape, value)
        walk.run.meter.spend(2 + len(self.fields))
        for name, passes, verifier in self.fields:
            if plain:
                part = value.get(name, UNDEFINED)
            elif _runs_guest_code(value, name):
                continue
            else:
                part = find_method(walk.run, value, name)
            if type(part) not in passes and (mismatch := verifier.descend(walk, part, depth)):
                return mismatch.within(name)
        others = self.shape.others
        if others is None or type(others) is shapes.Anything:
            return None
        if not isinstance(value, (dict, list)):
            return _Mismatch(self.shape, value)
        walk.run.meter.spend(len(value))
        parts = value.items() if isinstance(value, dict) else enumerate(value)
        return _verifier(others).each(walk, parts, depth)

    def _suits_primitive(self, run: Run, value: Value) -> bool:
        """As a string suits `{ length: number }`."""
        required = [field.name for field in self.shape.fields if not field.optional]
        if is_nullish(value) or not required:
            return False
        return all(find_method(run, value, name) is not UNDEFINED for name in required)


def _runs_guest_code(value: Value, name: str) -> bool:
    if not isinstance(value, Instance) or name in value:
        return False
    member = value.cls.find(name)
    return type(member) is Accessor and not isinstance(member.get, NativeFunction)


class _Builtin(_Verifier):
    shape: shapes.Builtin

    @cached_property
    def classes(self) -> set[NativeType]:
        """The built-in classes that have been found to fit."""
        return set()

    def verify(self, walk: _Walk, value: Value, depth: int) -> _Mismatch | None:
        if not self.admits(walk, value):
            return _Mismatch(self.shape, value)
        if not self.shape.arguments:
            return None
        value = base_of(value)
        columns: tuple[list[Value], ...] = ()
        if type(value) is Map and len(self.shape.arguments) == 2:
            columns = value.key_list(walk.run), list(value.entries.values())
        elif type(value) is Set:
            columns = (value.key_list(walk.run),)
        elif isinstance(value, list):
            columns = (value,)
        for shape, column in zip(self.shape.arguments, columns, strict=False):
            walk.run.meter.spend(len(column))
            if mismatch := _verifier(shape).each(walk, enumerate(column), depth):
                return mismatch
        return None

    def admits(self, walk: _Walk, value: Value) -> bool:
        cls = class_of(value)
        if cls is not None and cls in self.classes:
            return True
        name = self.shape.name.rpartition(".")[2]
        if name == "Iterable":
            return is_iterable(value)
        name, own = _CLASS_NAMES.get(name, name), cls
        while cls is not None and not (
            isinstance(cls, NativeType) and cls.name.rpartition(".")[2] == name
        ):
            cls = cls.parent
        if cls is not None and isinstance(own, NativeType):
            self.classes.add(own)
        return cls is not None


class _AnyOf(_Verifier):
    def __init__(self, shape: shapes.AnyOf) -> None:
        super().__init__(shape)
        options = [_verifier(option) for option in shape.options]
        self.passes = frozenset().union(*(option.passes for option in options))
        texts = {o: o.value for o in options if type(o) is _Exactly and type(o.value) is str}
        self.texts = frozenset(texts.values())
        self.options = [option for option in options if option not in texts]

    def verify(self, walk: _Walk, value: Value, depth: int) -> _Mismatch | None:
        if type(value) in self.passes or (type(value) is str and value in self.texts):
            return None
        walk.run.meter.spend(1 + len(self.options))
        inside = []
        for option in self.options:
            assumed = len(walk.assumed)
            mismatch = option.verify(walk, value, depth)
            if mismatch is None:
                return None
            while len(walk.assumed) > assumed:
                walk.assumed.popitem()
            if mismatch.steps:
                inside.append(mismatch)
        # An option that fails on its tag is not the one that was meant.
        meant = [m for m in inside if len(m.steps) > 1 or type(m.expected) is not shapes.Exactly]
        likely = meant or (inside if len(inside) == 1 else None)
        return max(likely, key=lambda m: len(m.steps)) if likely else _Mismatch(self.shape, value)


class _AllOf(_Verifier):
    shape: shapes.AllOf

    def verify(self, walk: _Walk, value: Value, depth: int) -> _Mismatch | None:
        for part in self.shape.parts:
            # In `string & { __brand: "Id" }` the brand exists only for the checker.
            is_brand = is_primitive(value) and type(part) is shapes.ObjectOf and self._is_branded
            if not is_brand and (mismatch := _verifier(part).verify(walk, value, depth)):
                return mismatch
        return None

    @cached_property
    def _is_branded(self) -> bool:
        return any(isinstance(part, (shapes.Basic, shapes.Exactly)) for part in self.shape.parts)


class _Deferred(_Verifier):
    shape: shapes.Deferred

    @cached_property
    def target(self) -> _Verifier:
        return _verifier(self.shape.resolve())

    def verify(self, walk: _Walk, value: Value, depth: int) -> _Mismatch | None:
        if not is_primitive(value):
            pair = id(value), id(self.target)
            if pair in walk.assumed:
                return None
            walk.run.meter.spend(3)
            walk.run.meter.allocate(256)
            walk.assumed[pair] = None
        return self.target.verify(walk, value, depth)


_VERIFIERS: dict[type, type[_Verifier]] = {
    shapes.Anything: _Anything,
    shapes.Basic: _Basic,
    shapes.Exactly: _Exactly,
    shapes.ArrayOf: _ArrayOf,
    shapes.TupleOf: _TupleOf,
    shapes.ObjectOf: _ObjectOf,
    shapes.Builtin: _Builtin,
    shapes.AnyOf: _AnyOf,
    shapes.AllOf: _AllOf,
    shapes.Deferred: _Deferred,
}


def _verifier(shape: Shape) -> _Verifier:
    verifier = shape.verifier
    if not isinstance(verifier, _Verifier):
        verifier = shape.verifier = _VERIFIERS[type(shape)](shape)
    return verifier
