"""Choosing type arguments from the candidates that `matching` collects for each parameter."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence

from submilli.lang.check.typesystem import (
    conditional,
    construct,
    generics,
    matching,
    members,
    relations,
    signature,
    widening,
)
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import (
    NEVER,
    PENDING,
    UNKNOWN,
    ArrayType,
    Free,
    Intersection,
    Mapper,
    ObjectType,
    TupleType,
    Type,
    TypeParameter,
    Union,
    options_of,
)
from submilli.lang.check.typesystem.work import deeper

# A candidate of a lower number displaces those of a higher one.
DIRECT = 0
FALLBACK = 1
"""For a bare parameter in a union whose other options matched too."""
THROUGH_MAPPING = 2
FROM_RESULT = 4
_NO_CANDIDATE = 8


class Candidates:
    __slots__ = ("fixed", "lower", "partial", "priority", "top_level", "upper")

    def __init__(self) -> None:
        self.lower: list[Type] = []
        """Types that must fit into the argument."""
        self.upper: list[Type] = []
        """Types that the argument must fit into."""
        self.partial: list[Type] = []
        """Types with parts that are not known yet, which serve only as hints."""
        self.priority = _NO_CANDIDATE
        self.top_level = True
        """Whether each came from a parameter declared as plain `T`."""
        self.fixed: Type | None = None

    def add(self, type: Type, priority: int, upper: bool, top_level: bool) -> None:
        if self.fixed is not None or priority > self.priority:
            return
        if priority < self.priority:
            self.lower, self.upper, self.priority, self.top_level = [], [], priority, True
        (self.upper if upper else self.lower).append(type)
        self.top_level &= top_level


class Inference:
    __slots__ = (
        "_solving",
        "candidates",
        "exact",
        "hints",
        "lengths",
        "lifted",
        "outer",
        "parameters",
        "result",
    )

    def __init__(
        self,
        parameters: Free,
        result: Type | None = None,
        exact: bool = False,
        outer: Mapper | None = None,
    ) -> None:
        self.parameters = parameters
        self.result = result
        """The declared type of the call's result."""
        self.exact = exact
        """For `infer`: candidates are united and never widened."""
        self.outer = outer or {}
        self.candidates: dict[Hashable, Candidates] = {p.key: Candidates() for p in parameters}
        self.hints: dict[TypeParameter, Type] = {}
        """What the place that takes the result would like each argument to be."""
        self.lengths: dict[Hashable, int] = {}
        """For the `H` of `...head: H`, how many arguments it has."""
        self.lifted: Free = ()
        """The type parameters of generic callbacks, which the resulting function takes over."""
        self._solving: list[TypeParameter] = []

    def infer(self, source: Type, target: Type, priority: int = DIRECT) -> None:
        if target.free:
            matching.Matcher(self, target, priority).match(source, target)

    def expect(self, wanted: Type) -> None:
        """Take hints from the type that the result should have."""
        if self.result is not None and self.result.free:
            self.infer(wanted, self.result, FROM_RESULT)
            for parameter in self.parameters:
                found = self.candidates[parameter.key]
                if hints := found.lower or found.upper or found.partial:
                    self.hints[parameter] = construct.union(hints)

    def has_candidates(self, parameter: TypeParameter) -> bool:
        found = self.candidates[parameter.key]
        return found.fixed is not None or found.priority != _NO_CANDIDATE

    def may_lift(self, taken: Iterable[TypeParameter]) -> bool:
        """Whether the result is a function, and nothing says what a callback will be given."""
        calls = self.result.members.calls if isinstance(self.result, ObjectType) else ()
        own = [each for each in taken if each.key in self.candidates]
        is_plain = len(calls) == 1 and not calls[0].type_parameters
        return is_plain and bool(own) and not any(map(self.has_candidates, own))

    def applied_to(self, generic: signature.Signature) -> signature.Signature:
        """The signature that the call uses. `memoize(identity)` is as generic as `identity`."""
        made = generics.instantiate_signature(generic, self.solution())
        if not self.lifted:
            return made
        result = made.returns
        (function,) = members.members_of(result).calls
        free = tuple(each for each in result.free if each not in self.lifted)
        function = generics.instantiate_signature(function, {}, self.lifted)
        return made.returning(signature.function_type(function, result.home, free))

    def fix(self, type: Type) -> Type:
        """Instantiate the type of a callback's parameter. What it mentions can change no more."""
        mapper = {}
        for parameter in type.free:
            if (found := self.candidates.get(parameter.key)) is not None:
                if found.fixed is None:
                    found.fixed = self.solve(parameter, fixing=True)
                mapper[parameter] = found.fixed
        return generics.instantiate(type, mapper)

    def so_far(self, type: Type) -> Type:
        """Instantiate with what is known by now, and `PENDING` for the rest."""
        mapper = {
            parameter: self.candidates[parameter.key].fixed
            or self.hints.get(parameter)
            or (self.solve(parameter) if self.has_candidates(parameter) else PENDING)
            for parameter in type.free
            if parameter.key in self.candidates
        }
        return generics.instantiate(type, mapper)

    def settled(self, type: Type) -> Type:
        """Instantiate the parameters that can change no more, and leave the others."""
        found = ((each, self.candidates.get(each.key)) for each in type.free)
        return generics.instantiate(type, {p: c.fixed for p, c in found if c and c.fixed})

    def solution(self) -> dict[TypeParameter, Type]:
        return {parameter: self.solve(parameter) for parameter in self.parameters}

    def solve(self, parameter: TypeParameter, fixing: bool = False) -> Type:
        found = self.candidates[parameter.key]
        if found.fixed is not None:
            return found.fixed
        chosen = self._choose(parameter, found, fixing)
        constraint = parameter.constraint
        if chosen is None and (default := parameter.default) is not None:
            chosen = self._with_others(default, parameter)
        if constraint is None:
            return chosen or UNKNOWN
        if parameter in self._solving:
            return chosen or UNKNOWN
        constraint = self._with_others(constraint, parameter, chosen)
        if chosen is None:
            return constraint
        if relations.assignable(chosen, constraint):
            return chosen
        if parameter.const and relations.assignable(thawed := _mutable(chosen), constraint):
            return thawed
        if found.priority == FROM_RESULT:
            fitting = construct.keep(chosen, lambda each: relations.assignable(each, constraint))
            return constraint if fitting is NEVER else fitting
        return constraint

    def _with_others(self, type: Type, parameter: TypeParameter, own: Type | None = None) -> Type:
        if not type.free:
            return type
        self._solving.append(parameter)
        try:
            mapper = {
                each: (own or UNKNOWN) if each is parameter else self.solve(each)
                for each in type.free
                if each.key in self.candidates and self._solving.count(each) < 2
            }
        finally:
            self._solving.pop()
        return generics.instantiate(type, {**self.outer, **mapper})

    def _choose(self, parameter: TypeParameter, found: Candidates, fixing: bool) -> Type | None:
        if self.exact:
            if found.lower:
                return construct.union(found.lower)
            return construct.intersection(found.upper) if found.upper else None
        lower = self._from_lower(parameter, found, fixing) if found.lower else None
        if not found.upper:
            return lower
        if (
            lower is not None
            and not lower.flags & (F.NEVER | F.ANY)
            and all(relations.assignable(each, lower) for each in map(widening.widen, found.lower))
            and any(relations.assignable(lower, each) for each in found.upper)
        ):
            return lower
        narrowest = found.upper[0]
        for each in found.upper[1:]:
            if relations.subtype(each, narrowest):
                narrowest = each
        return narrowest

    def _from_lower(self, parameter: TypeParameter, found: Candidates, fixing: bool) -> Type:
        candidates = found.lower
        if found.priority == FROM_RESULT:
            return construct.union(candidates)
        if len(candidates) > 1:
            written = [each for each in candidates if each.flags & F.WIDENS]
            if len(written) > 1:
                others = [each for each in candidates if not each.flags & F.WIDENS]
                candidates = [*others, construct.reduced_union(written)]
        hint = self.hints.get(parameter)
        if any(each.flags & F.FRESH for each in candidates):
            constraint = parameter.constraint
            if parameter.const or (constraint and _may_be_primitive(constraint)):
                candidates = [widening.regular(each) for each in candidates]
            elif hint and all(_fits_only_as_literal(each, hint) for each in candidates):
                return hint if fixing else widening.regular(construct.union(candidates))
            elif found.top_level and (fixing or not is_top_level(parameter, self.result)):
                candidates = [widening.widen_literal(each) for each in candidates]
        chosen = candidates[0] if len(candidates) == 1 else _common_supertype(candidates)
        if (
            fixing
            and hint
            and not hint.flags & (F.PENDING | F.TOP)
            and _is_seed(chosen)
            and relations.assignable(chosen, hint)
        ):
            return construct.without(hint, F.NULLISH)
        return widening.widen(chosen)


def _fits_only_as_literal(type: Type, wanted: Type) -> bool:
    wider = widening.widen_literal(type)
    return relations.assignable(type, wanted) and not relations.assignable(wider, wanted)


def _mutable(type: Type) -> Type:
    """For a `const T` whose constraint takes no read-only tuple."""
    if isinstance(type, TupleType):
        return TupleType([deeper(_mutable, each) for each in type.elements], type.slots)
    if isinstance(type, ObjectType) and type.is_literal:
        own = type.members.properties
        thawed = {name: prop.with_type(deeper(_mutable, prop.type)) for name, prop in own.items()}
        return construct.object_of(thawed, type.home)
    return type


def _is_seed(type: Type) -> bool:
    """`[]` or `{}`, as `reduce` is started with: it says nothing of what it will hold."""
    if isinstance(type, ArrayType):
        return type.element is NEVER
    return isinstance(type, ObjectType) and type.is_literal and not type.members.properties


def _may_be_primitive(constraint: Type) -> bool:
    return bool(members.constraint_of(constraint).flags & F.SCALAR)


def is_top_level(parameter: Type, type: Type | None) -> bool:
    if isinstance(type, Union):
        return any(is_top_level(parameter, option) for option in type.options)
    if isinstance(type, Intersection):
        return parameter in type.parts
    if isinstance(type, conditional.ConditionalType):
        return parameter in (type.part(type.rule.then()), type.part(type.rule.otherwise()))
    return type is parameter


def _common_supertype(candidates: Sequence[Type]) -> Type:
    absent = [o for each in candidates for o in options_of(each) if o.flags & F.NULLISH]
    present = [construct.without(each, F.NULLISH) for each in candidates]
    present = [each for each in present if each is not NEVER]
    bases = {construct.base_of_literal(each).key for each in present}
    if len(bases) <= 1 or any(each.flags & F.ANY for each in present):
        return construct.union([*present, *absent])
    widest = present[0]
    for each in present[1:]:
        stored = widening.widen(widest)
        if relations.subtype(stored, each) or (
            relations.assignable(stored, each)
            and not relations.assignable(widening.widen(each), stored)
        ):
            widest = each
    return construct.union([widest, *absent])


def in_context_of(
    generic: signature.Signature, context: signature.Signature, with_result: bool = True
) -> signature.Signature:
    """A generic function as it would be instantiated by a call with the context's parameters."""
    solver = Inference(generic.type_parameters, generic.returns)
    for given, taken in matching.parameter_pairs(context, generic):
        solver.infer(given, taken)
    if with_result:
        solver.infer(context.returns, generic.returns, FROM_RESULT)
    return generics.instantiate_signature(generic, solver.solution())
