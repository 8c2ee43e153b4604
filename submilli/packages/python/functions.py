"""One Python function as a program calls it: decode, ask the gate, call, encode."""

from __future__ import annotations

from collections.abc import Awaitable, Sequence
from types import CoroutineType
from typing import Any, NamedTuple

from submilli.lang.values.classes import Native
from submilli.lang.values.errors import Thrown, type_error
from submilli.lang.values.model import UNDEFINED, Value
from submilli.packages.python.codecs.base import Codec, Mismatch
from submilli.packages.python.codecs.crossing import Crossing
from submilli.packages.python.codecs.records import Field, Options, Record
from submilli.packages.python.context import Context
from submilli.packages.python.facts import as_fact, as_fields
from submilli.packages.python.failures import (
    RUNTIME_SIGNALS,
    Passing,
    awaited,
    bad_result,
    for_program,
)
from submilli.packages.python.signatures import REQUIRED, Callee, Parameter
from submilli.stdlib.context import SessionRun
from submilli.stdlib.module import CALL_FUEL

Arguments = dict[str, Any]
"""Python values by the names that filters use, in the order of the parameters."""


class Facts(NamedTuple):
    """Looks up what the gate is shown in place of the arguments."""

    callee: Callee
    record: Record


class Export:
    def __init__(
        self,
        name: str,
        callee: Callee,
        parameters: Sequence[Parameter],
        result: Codec,
        capability: str | None,
        facts: Facts | None,
        passing: Passing,
    ) -> None:
        self.name = name
        self.callee = callee
        self.parameters = parameters
        self.result = result
        self.capability = capability
        self.facts = facts
        self.positional = [each for each in parameters if not each.keyword_only]
        self.options = Options("options")
        self.options.fields = [each.field for each in parameters if each.keyword_only]
        self._passing = passing
        self._defaults = {each.field.key: each.default for each in parameters}
        self._opaque = [each.field.key for each in parameters if not _is_plain(each)]

    @property
    def checked_fields(self) -> Sequence[Field]:
        return self.facts.record.fields if self.facts else [p.field for p in self.parameters]

    def native(self) -> Native:
        is_simple = self.callee.takes_arguments_in_order and not self._opaque and not self.facts
        return self._direct() if is_simple else lambda run, *given: self._call(run, given)

    def _direct(self) -> Native:
        """`_call` for the usual function, whose arguments are all that the gate needs."""
        function, capability, encode = self.callee.function, self.capability, self.result.encode
        decoders = [
            (position, each.field.key, each.field.codec.decode, each.default)
            for position, each in enumerate(self.positional)
        ]
        count = len(decoders)

        def call(run: SessionRun, *given: Value) -> Value:
            run.meter.spend(CALL_FUEL)
            if len(given) < count:
                given += (UNDEFINED,) * count
            arguments = {}
            try:
                try:
                    for position, key, decode, default in decoders:
                        value = given[position]
                        left_out = value is UNDEFINED and default is not REQUIRED
                        arguments[key] = default if left_out else decode(run, value)
                except Mismatch as mismatch:
                    raise self._bad_argument(mismatch, key) from None
                if capability is None:
                    run.meter.poll()
                else:
                    run.check_as(run.owner, capability, arguments)
                result = function(*arguments.values())
                if type(result) is CoroutineType:
                    result = awaited(run, self.name, result)
                return encode(run, result)
            except RUNTIME_SIGNALS:
                raise
            except BaseException as error:
                raise self._failure(run, error) from None

        return call

    def _call(self, run: SessionRun, given: Sequence[Value]) -> Value:
        run.meter.spend(3 * CALL_FUEL)
        crossing = run.cache(Crossing)
        level = crossing.held
        context: Context[Any] = Context(run)
        try:
            arguments = self._decode(run, given)
            run.meter.poll()
            if self.capability is not None:
                self._check(run, self.capability, arguments, context)
            result = self._settled(run, self.callee.call(arguments, context))
            return self.result.encode(run, result)
        except RUNTIME_SIGNALS:
            raise
        except BaseException as error:
            raise self._failure(run, error) from None
        finally:
            context.close()
            crossing.release_to(run, level)

    def _decode(self, run: SessionRun, given: Sequence[Value]) -> Arguments:
        arguments = self._defaults.copy()
        values = [*given, *[UNDEFINED] * (len(self.positional) + 1)]
        try:
            for parameter, value in zip(self.positional, values, strict=False):
                key = parameter.field.key
                if value is not UNDEFINED or parameter.default is REQUIRED:
                    arguments[key] = parameter.field.codec.decode(run, value)
            if self.options.fields:
                key, options = self.options.name, values[len(self.positional)]
                arguments |= self.options.decode(run, {} if options is UNDEFINED else options)
        except Mismatch as mismatch:
            raise self._bad_argument(mismatch, key) from None
        return arguments

    def _check(
        self, run: SessionRun, capability: str, arguments: Arguments, context: Context[Any]
    ) -> None:
        if self.facts is not None:
            found = self._settled(run, self.facts.callee.call(arguments, context))
            try:
                self.facts.record.encode(run, found)  # A fact of the wrong type would evade a rule.
            except Mismatch as mismatch:
                subject = f"the lookup behind {self.name}"
                raise bad_result(run, subject, mismatch.of_result(), mismatch.found) from None
            declared = {f.name: found[f.name] for f in self.facts.record.fields if f.name in found}
            run.check_as(run.owner, capability, as_fields(run, declared))
            return
        shown = {key: as_fact(run, arguments[key]) for key in self._opaque}
        fields = arguments | shown
        run.check_as(run.owner, capability, fields)
        # The gate normalises the paths of a standard capability, and the function gets those.
        arguments |= {key: value for key, value in fields.items() if key not in shown}

    def _settled(self, run: SessionRun, result: object) -> Any:
        return awaited(run, self.name, result) if isinstance(result, Awaitable) else result

    def _bad_argument(self, mismatch: Mismatch, key: str) -> Thrown:
        return type_error(f"{self.name}: {mismatch.of_argument(key)}")

    def _failure(self, run: SessionRun, error: BaseException) -> BaseException:
        if isinstance(error, Mismatch):
            return bad_result(run, self.name, error.of_result(), error.found)
        return for_program(run, self.name, error, self._passing)


def _is_plain(parameter: Parameter) -> bool:
    return all(codec.is_plain for codec in parameter.field.codec.walk())
