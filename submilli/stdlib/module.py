"""Joins a module's TypeScript declarations to the Python functions that implement them."""

from __future__ import annotations

import builtins
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from submilli.lang.check import ModuleInterface, declare_module
from submilli.lang.globals import ambient
from submilli.lang.interpret import NativeUnit
from submilli.lang.values.classes import N, Native, NativeFunction, NativeType
from submilli.lang.values.errors import Thrown
from submilli.lang.values.model import UNDEFINED, HostObject, Value
from submilli.lang.values.run import Run
from submilli.stdlib.arguments import Arguments

Translator = Callable[[Any, str, Any], Thrown]
T = TypeVar("T", bound=Translator)

CALL_FUEL = 10
"""What checking the arguments and asking the gate cost, before a function's own work."""


class Module:
    def __init__(self, name: str, declarations: Path) -> None:
        self.name = name
        self.exports: dict[str, Value] = {}
        self.types: dict[str, NativeType] = {}
        self.unit = NativeUnit(self.exports)
        self._path = declarations
        self._translators: dict[type[Exception], Translator] = {}

    @cached_property
    def declarations(self) -> str:
        return self._path.read_text("utf-8")

    @property
    def description(self) -> str:
        return self.declarations.partition("\n")[0].removeprefix("//").strip()

    @cached_property
    def interface(self) -> ModuleInterface:
        return declare_module(self.name, self.declarations, ambient())

    def function(self, name: str, *, typed: bool = False) -> Callable[[N], N]:
        """`(run, *arguments)`; if `typed`, `(run, type_argument, *arguments)`."""

        def register(implementation: N) -> N:
            guarded = self.guard(name, implementation, leading=1 if typed else 0)
            self.exports[name] = _typed(name, guarded) if typed else NativeFunction(name, guarded)
            return implementation

        return register

    def type(self, name: str, python_type: type[HostObject]) -> ModuleType:
        self.types[name] = native = NativeType(name, python_type, owner=self.name)
        return ModuleType(self, native)

    def translates(self, kind: builtins.type[Exception]) -> Callable[[T], T]:
        """Have `(run, function_name, error)` say how a program sees this kind of exception."""

        def register(translator: T) -> T:
            self._translators[kind] = translator
            return translator

        return register

    def guard(self, name: str, implementation: Native, leading: int) -> Native:
        """`implementation` behind its declaration. `leading` values precede the declared ones."""
        label = name if "." in name else f"{self.name.removeprefix('submilli:')}.{name}"
        defaults = implementation.__defaults__ or ()
        arguments: Arguments | None = None

        def guarded(run: Run, *given: Value) -> Value:
            nonlocal arguments
            if arguments is None:
                arguments = Arguments(label, self.interface.signature_shapes(name))
            run.meter.spend(CALL_FUEL)
            values = arguments.checked(run, given[leading:])
            for position in range(-min(len(defaults), len(values)), 0):
                if values[position] is UNDEFINED:
                    values[position] = defaults[position]
            try:
                return implementation(run, *given[:leading], *values)
            except tuple(self._translators) as error:
                kind = next(kind for kind in type(error).__mro__ if kind in self._translators)
                raise self._translators[kind](run, label, error) from None

        return guarded


def _typed(name: str, guarded: Native) -> NativeFunction:
    def specialise(type_argument: object) -> NativeFunction:
        return NativeFunction(name, lambda run, *given: guarded(run, type_argument, *given))

    function = specialise(None)
    function.specialise = specialise
    return function


class ModuleType:
    """A class or handle that a module declares."""

    def __init__(self, module: Module, native: NativeType) -> None:
        self._module = module
        self._native = native

    def getter(self, name: str) -> Callable[[N], N]:
        """`(run, this)`"""
        return self._native.getter(name)

    def method(self, name: str) -> Callable[[N], N]:
        """`(run, this, *arguments)`"""

        def register(implementation: N) -> N:
            guarded = self._guard(name, implementation, leading=1)
            self._native.method(name)(lambda run, this, *given: guarded(run, this, *given))
            return implementation

        return register

    def static(self, name: str) -> Callable[[N], N]:
        """`(run, *arguments)`"""

        def register(implementation: N) -> N:
            self._native.static(name)(self._guard(name, implementation, leading=0))
            self._export()
            return implementation

        return register

    def constructor(self, implementation: N) -> N:
        """`(run, *arguments)`"""
        self._native.constructor(self._guard("constructor", implementation, leading=0))
        self._export()
        return implementation

    def _export(self) -> None:
        self._module.exports[self._native.name] = self._native

    def _guard(self, name: str, implementation: Native, leading: int) -> Native:
        return self._module.guard(f"{self._native.name}.{name}", implementation, leading)
