"""Choosing the signature that a call uses, inferring its type arguments and checking the rest.

Arguments are read in two rounds. Those that hold callbacks come second, when the others have said
what they can about the type parameters.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from submilli.lang.check import advice, messages
from submilli.lang.check.code import contexts, literals, mismatches, typed_calls
from submilli.lang.check.declarations import annotations as written
from submilli.lang.check.declarations import signatures
from submilli.lang.check.typesystem import (
    construct,
    display,
    generics,
    relations,
    widening,
)
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.inference import Inference
from submilli.lang.check.typesystem.model import ANY, ERROR, ArrayType, Slot, TupleType, Type
from submilli.lang.check.typesystem.signature import Signature, function_type
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.code.body import Finding
    from submilli.lang.check.code.checker import Checker

_SHAPED_BY_CONTEXT = frozenset(
    (ast.ObjectLiteral, ast.ArrayLiteral, ast.Function, ast.Conditional, ast.Logical, ast.Template)
)
_HINTED_BY_CONTEXT = _SHAPED_BY_CONTEXT | {ast.Call, ast.New}


class _Argument:
    __slots__ = ("context", "findings", "is_sensitive", "is_spread", "node", "type", "whole")

    def __init__(self, node: ast.Expr, type: Type | None = None, is_spread: bool = False) -> None:
        self.node = node
        self.type = type
        self.is_spread = is_spread
        """Whether it stands for any number of values of its type."""
        self.is_sensitive = type is None and contexts.is_sensitive(node)
        self.whole: Type | None = None
        """The type of what is spread."""
        self.context: Type | None = None
        self.findings: Sequence[Finding] = ()
        """From its latest check: only those of the chosen signature count."""


class _Mismatch:
    __slots__ = ("given", "position", "signature", "wanted")

    def __init__(self, signature: Signature, position: int, given: Type, wanted: Type) -> None:
        self.signature = signature
        self.position = position
        self.given = given
        self.wanted = wanted


class Resolution:
    def __init__(
        self,
        c: Checker,
        node: ast.Expr,
        arguments: Sequence[ast.Expr],
        type_arguments: Sequence[ast.TypeNode],
        context: Type | None,
    ) -> None:
        self.c = c
        self.node = node
        self.context = context
        self.type_nodes = type_arguments
        self.type_arguments = [written.resolve(each, c.scope) for each in type_arguments]
        self.allows_extra = False
        """For one of a union of functions: another may take more arguments, or properties."""
        self.has_spread = False
        self.arguments: list[_Argument] = []
        for each in arguments:
            if type(each) is ast.Spread:
                self._spread(each)
            else:
                self.arguments.append(_Argument(each))

    def _spread(self, node: ast.Spread) -> None:
        is_written = isinstance(node.value, ast.ArrayLiteral)
        found = self.c.expression(node.value, contexts.ANY_TUPLE if is_written else None)
        if isinstance(found, TupleType):
            self.arguments += [_Argument(node, each) for each in found.elements[: found.fixed]]
            if not found.has_rest:
                return
            found = construct.tuple_slice(found, found.fixed)
        self.has_spread = True
        self.arguments.append(_Argument(node, literals.iterated(self.c, node.value, found), True))
        self.arguments[-1].whole = found

    def prepend(self, node: ast.Expr, type: Type) -> None:
        self.arguments.insert(0, _Argument(node, type))

    def implied_function(self, callee: ast.Function) -> Type:
        """What the call says of a function that is called where it is written."""
        given = [
            ERROR
            if parameter.type or each.is_sensitive
            else widening.widen(widening.widen_literal(self._type_for(each, None)))
            for parameter, each in zip(callee.parameters, self.arguments, strict=False)
        ]
        names = [""] * (len(given) + 1)
        implied = Signature(names, given, 0, ArrayType(ERROR), (self.context or ANY, None))
        return function_type(implied, self.c.home)

    def check_loosely(self) -> None:
        """There is no signature, but the arguments may have errors of their own."""
        for argument in self.arguments:
            if argument.type is None:
                self._read(argument, ERROR)
        self._keep_findings()

    def _keep_findings(self) -> None:
        for argument in self.arguments:
            if argument.findings:
                self.c.body.log += argument.findings

    def choose(self, overloads: Sequence[Signature]) -> Signature | None:
        c = self.c
        fitting = [each for each in overloads if self._takes_count(each)]
        if not fitting:
            self.check_loosely()
            self._report_count(overloads)
            return None
        saved = c.inference, c.skips_callbacks
        context = self.context
        if context is not None and context.free and c.inference is not None:
            self.context = c.inference.so_far(context)
        c.inference, c.skips_callbacks = None, False
        outcome = self._first_that_fits(fitting)
        c.inference, c.skips_callbacks = saved
        if isinstance(outcome, Signature):
            self._keep_findings()
            if not self._takes_arguments(outcome):  # Its rest has turned out to be a tuple.
                self._report_count([outcome])
            return outcome
        self.check_loosely()
        self._report(outcome, fitting)
        return None if len(fitting) > 1 or fitting[0].type_parameters else outcome.signature

    def _first_that_fits(self, fitting: Sequence[Signature]) -> Signature | _Mismatch:
        if len(fitting) == 1:
            return self._attempt(fitting[0], False)
        progress, loose = [], []
        for signature in fitting:
            outcome = self._attempt(signature, True)
            if isinstance(outcome, _Mismatch):
                progress.append(self._progress(outcome))
            elif self._narrows_any(outcome):
                loose.append(signature)
            else:
                return outcome
        if loose:
            return self._attempt(loose[0], True)
        nearest = max(reversed(range(len(fitting))), key=progress.__getitem__)
        return self._attempt(fitting[nearest], False)

    def _narrows_any(self, signature: Signature) -> bool:
        """An overload that takes an `any` as it is comes first, as in `keys.reduce(step, json)`."""
        return any(
            each.type is ANY and not (signature.type_at(position) or ANY).flags & F.TOP
            for position, each in enumerate(self.arguments)
        )

    def _progress(self, mismatch: _Mismatch) -> tuple[bool, int, bool]:
        """How nearly an overload fitted."""
        kinds = mismatch.given.flags & mismatch.wanted.flags & F.KINDS
        is_callback = self.arguments[mismatch.position].is_sensitive
        return is_callback, mismatch.position, bool(kinds)

    def _takes_count(self, signature: Signature) -> bool:
        given = len(self.type_arguments)
        takes_types = not given or signatures.takes_type_arguments(signature, given)
        return takes_types and self._takes_arguments(signature)

    def _takes_arguments(self, signature: Signature) -> bool:
        count, limit = len(self.arguments), len(signature.parameters)
        if self.has_spread:
            first = next(i for i, each in enumerate(self.arguments) if each.is_spread)
            return first >= signature.required and (signature.rest is not None or first < limit)
        has_room = count <= limit or signature.rest is not None or self.allows_extra
        return count >= signature.required and has_room

    def _read(self, argument: _Argument, context: Type | None) -> Type:
        log = self.c.body.log
        mark = len(log)
        argument.type = found = self.c.expression(argument.node, context)
        argument.context = context
        argument.findings = log[mark:]
        del log[mark:]
        return found

    def _type_for(self, argument: _Argument, context: Type | None) -> Type:
        if argument.type is None or type(argument.node) in _SHAPED_BY_CONTEXT:
            return self._read(argument, context)
        return argument.type

    def _attempt(self, signature: Signature, has_others: bool) -> Signature | _Mismatch:
        is_inferred = False
        if self.type_arguments or typed_calls.is_never_inferred(signature):
            mapper = generics.fill_defaults(signature.type_parameters, self.type_arguments)
            if not has_others:
                written.check_constraints(mapper, self.type_nodes, self.c.scope)
            signature = generics.instantiate_signature(signature, mapper)
        elif signature.type_parameters:
            inferred = self._infer(signature, has_others)
            if isinstance(inferred, _Mismatch):
                return inferred
            signature, is_inferred = inferred, True
        together = len(signature.parameters) if signature.has_shaped_rest else None
        late = []
        for position, argument in enumerate(self.arguments[:together]):
            if argument.is_sensitive and not is_inferred:
                late.append(position)
            elif mismatch := self._fit(signature, position, is_inferred):
                return mismatch
        for position in late:
            if mismatch := self._fit(signature, position, is_inferred):
                return mismatch
        if together is not None and signature.rest is not None:
            rest = self._rest(signature, is_inferred)
            if not relations.assignable(rest, signature.rest) and len(self.arguments) > together:
                return _Mismatch(signature, together, rest, signature.rest)
        return signature

    def _fit(self, signature: Signature, position: int, is_read: bool) -> _Mismatch | None:
        argument, wanted = self.arguments[position], signature.type_at(position)
        given = (argument.type if is_read else None) or self._type_for(argument, wanted)
        if self.allows_extra:
            given = widening.widen(given)
        if wanted is None or given is wanted or relations.assignable(given, wanted):
            return None
        if argument.context is not wanted and type(argument.node) in _HINTED_BY_CONTEXT:
            given = self._read(argument, wanted)
            if relations.assignable(given, wanted):
                return None
        return _Mismatch(signature, position, given, wanted)

    def _rest(self, signature: Signature, is_read: bool) -> Type:
        """The arguments that go to a rest parameter, as one tuple."""
        start = len(signature.parameters)
        types, slots = [], []
        for position, each in enumerate(self.arguments[start:], start):
            wanted = self._trailing(signature, position) or signature.type_at(position)
            given = (each.type if is_read else None) or self._type_for(each, wanted)
            whole = each.whole
            if whole is not None and whole.flags & F.ANY:
                return whole
            if whole is not None and written.is_array_like(whole):
                types.append(whole)
                slots.append(Slot.SPREAD)
            else:
                types.append(contexts.stored(self.c, given, wanted))
                slots.append(Slot.REST if each.is_spread else Slot.REQUIRED)
        return construct.tuple_of(types, slots)

    def _trailing(self, signature: Signature, position: int) -> Type | None:
        """What `...args: [...T, Last]` wants of an argument that comes after the `T`."""
        rest, from_end = signature.rest, len(self.arguments) - position
        if isinstance(rest, TupleType) and set(rest.slots[-from_end:]) == {Slot.REQUIRED}:
            return rest.elements[-from_end]
        return None

    def _infer(self, signature: Signature, has_others: bool) -> Signature | _Mismatch:
        c = self.c
        first = signature.type_parameters[0]
        if first in c.scope.free or any(first in each.parameters for each in c.inferring):
            signature = generics.with_outer(signature, {}, c.home)  # A call from within itself.
        solver = c.inference = Inference(signature.type_parameters, signature.returns)
        c.inferring.append(solver)
        if self.context is not None and not self.context.flags & F.TOP:
            solver.expect(self.context)
        callee = getattr(self.node, "callee", None)
        if signature.this is not None and isinstance(callee, ast.Member):
            solver.infer(c.out_of_order(callee.object, c.scope), signature.this)
        if signature.rest is not None and not self.has_spread:
            solver.lengths[signature.rest.key] = len(self.arguments) - len(signature.parameters)
        mismatch = self._collect(signature, solver, has_others)
        c.inferring.pop()
        c.inference = None
        return mismatch or solver.applied_to(signature)

    def _collect(
        self, signature: Signature, solver: Inference, has_others: bool
    ) -> _Mismatch | None:
        c = self.c
        together = len(signature.parameters) if signature.has_shaped_rest else None
        late = []
        for position, argument in enumerate(self.arguments[:together]):
            wanted = signature.type_at(position)
            if wanted is None:
                continue
            if argument.is_sensitive:
                late.append((argument, wanted))
                if type(argument.node) is ast.Function:
                    continue
            c.skips_callbacks = argument.is_sensitive
            given = self._type_for(argument, wanted)
            c.skips_callbacks = False
            solver.infer(given, wanted)
            if has_others and not argument.is_sensitive and given.flags & F.KINDS != F.OBJECT:
                loosest = generics.instantiate(wanted, dict.fromkeys(solver.parameters, ANY))
                if not relations.assignable(given, loosest):
                    return _Mismatch(signature, position, given, wanted)
        if together is not None and signature.rest is not None:
            if self._trailing(signature, len(self.arguments) - 1):
                c.skips_callbacks = True
                solver.infer(self._rest(signature, False), signature.rest)
                c.skips_callbacks = False
            solver.infer(self._rest(signature, False), signature.rest)
        for argument, wanted in late:
            given = self._read(argument, wanted)
            if type(argument.node) is not ast.Function:  # A function has seen to it already.
                solver.infer(given, wanted)
        return None

    def _report(self, mismatch: _Mismatch, fitting: Sequence[Signature]) -> None:
        node = self.arguments[mismatch.position].node
        error = mismatches.report(self.c, node, mismatch.given, mismatch.wanted, node)
        if error is not None:
            advice.explain_argument(error, self._name(), mismatch.given, mismatch.wanted)
            error.notes = [*error.notes, *self._declarations(fitting)]

    def _report_count(self, overloads: Sequence[Signature]) -> None:
        c, count, name = self.c, len(self.arguments), self._name()
        given = len(self.type_arguments)
        if given and not any(signatures.takes_type_arguments(s, given) for s in overloads):
            error = c.report(messages.CALL_TYPE_ARGUMENTS, self.type_nodes[0], name, given)
        elif self.has_spread:
            spread = next(each.node for each in self.arguments if each.is_spread)
            error = c.report(messages.SPREAD_ARGUMENT, spread, name)
        else:
            least = min(each.required for each in overloads)
            most = max(len(each.parameters) for each in overloads)
            is_open = any(each.rest is not None for each in overloads)
            expected = advice.count_range(least, None if is_open else most)
            callee = getattr(self.node, "callee", self.node)
            start = callee.name_start if isinstance(callee, ast.Member) else self.node.start
            if count > most and not is_open:
                start = self.arguments[most].node.start
            error = c.report_at(
                messages.ARGUMENT_COUNT, start, self.node.end, name, expected, count
            )
        error.notes = self._declarations(overloads)

    def _name(self) -> str:
        callee = getattr(self.node, "callee", None) or getattr(self.node, "tag", self.node)
        return callee.name if isinstance(callee, ast.Member) else advice.brief(self.c.text(callee))

    def _declarations(self, overloads: Sequence[Signature]) -> list[str]:
        name = self._name()
        return [messages.declared_as(display.show_signature(name, s)) for s in overloads[:4]]
