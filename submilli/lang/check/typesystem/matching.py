"""Walking a type beside a generic one, to collect candidates for its type parameters."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence

from submilli.lang.check.typesystem import (
    conditional,
    construct,
    generics,
    inference,
    mapped,
    members,
    operators,
    relations,
    signature,
    templates,
)
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import (
    ANY,
    NEVER,
    PENDING,
    STRING,
    UNKNOWN,
    ArrayType,
    Intersection,
    Literal,
    ObjectType,
    Slot,
    TupleType,
    Type,
    TypeParameter,
    Union,
    options_of,
    youngest,
)
from submilli.lang.check.typesystem.work import deeper

_MAX_EXPANSIONS = 3


class Matcher:
    __slots__ = ("expanding", "found", "priority", "root", "seen", "solver", "upper")

    def __init__(self, solver: inference.Inference, root: Type, priority: int) -> None:
        self.solver = solver
        self.root = root
        self.priority = priority
        self.upper = False
        """Whether the walk is inside an odd number of parameter lists."""
        self.found = 0
        self.seen: set[Hashable] = set()
        self.expanding: list[ObjectType | conditional.ConditionalRule] = []

    def match(self, source: Type, target: Type) -> None:
        if not target.free:
            return
        candidates = self.solver.candidates.get(target.key)
        if candidates is not None:
            if not source.flags & F.PENDING:
                self.found += 1
                top_level = inference.is_top_level(target, self.root)
                candidates.add(source, self.priority, self.upper, top_level)
            elif source is not PENDING:
                candidates.partial.append(source)
        elif source.flags != F.ANY | F.PENDING:
            key = (source.key, target.key, self.upper, self.priority)
            if key not in self.seen:
                self.seen.add(key)
                deeper(self._match_parts, source, target)

    def _weakly(self, source: Type, target: Type, priority: int) -> None:
        before = self.priority
        self.priority |= priority
        self.match(source, target)
        self.priority = before

    def _backwards(self, source: Type, target: Type) -> None:
        self.upper = not self.upper
        self.match(source, target)
        self.upper = not self.upper

    def _match_parts(self, source: Type, target: Type) -> None:
        if source.flags & F.GENERIC and (whole := construct.unspread(target)) is not target:
            self.match(construct.unspread(source), whole)
        elif isinstance(target, Union):
            self._to_union(source, target)
        elif isinstance(target, Intersection):
            self._to_intersection(source, target)
        elif isinstance(target, conditional.ConditionalType):
            self._to_conditional(source, target)
        elif isinstance(target, operators.Operation):
            if isinstance(source, operators.Operation) and source.operator == target.operator:
                step = self._backwards if target.operator == "keyof" else self.match
                for have, want in zip(source.operands, target.operands, strict=True):
                    step(have, want)
        elif isinstance(source, Union):
            for option in source.options:
                self.match(option, target)
        elif isinstance(target, templates.TemplateType):
            self._to_template(source, target)
        elif source.flags & F.ANY:
            for parameter in target.free if not self.solver.exact else ():
                self.match(source, parameter)
        elif source.flags & F.VARIABLE and not isinstance(target, mapped.MappedType):
            self.match(members.constraint_of(source), target)
        elif isinstance(target, (ArrayType, TupleType)):
            if (array := members.as_array(source)) is not None:
                self._arrays(array, target)
            elif self.priority & inference.FROM_RESULT and source.flags & F.OBJECT:
                self._elements(source, target)
        elif isinstance(target, ObjectType) and not source.flags & (F.ABSENT | F.UNKNOWN | F.NEVER):
            self._to_object(source, target)

    def _to_union(self, source: Type, target: Union) -> None:
        bare = [each for each in target.options if each.key in self.solver.candidates]
        shaped = [each for each in target.options if each.free and each not in bare]
        unmatched = []
        for option in options_of(source):
            if option.key in target.keys and option not in bare and not self._is_sought(option):
                continue
            if option.flags & F.LITERAL and construct.base_of_literal(option).key in target.keys:
                continue
            before = self.found
            for each in [each for each in shaped if _same_origin(option, each)] or shaped:
                self.match(option, each)
            if self.found == before or option.flags & F.ANY:
                unmatched.append(option)
        if len(bare) == 1 and unmatched:
            self.match(construct.keep(source, unmatched.__contains__), bare[0])
        else:
            for parameter in bare:
                self._weakly(source, parameter, inference.FALLBACK)

    def _is_sought(self, type: Type) -> bool:
        """A function that is used within itself is given its own type parameters."""
        return any(each.key in self.solver.candidates for each in type.free)

    def _to_intersection(self, source: Type, target: Intersection) -> None:
        if isinstance(source, Intersection):  # What both have says nothing about the rest.
            shared = {part.key for part in target.parts if not part.free}
            if rest := [part for part in source.parts if part.key not in shared]:
                source = construct.intersection(rest)
        for part in target.parts:
            self.match(source, part)

    def _to_conditional(self, source: Type, target: conditional.ConditionalType) -> None:
        if isinstance(source, conditional.ConditionalType) and source.rule is target.rule:
            for have, want in zip(source.arguments, target.arguments, strict=True):
                self.match(have, want)
            return
        if isinstance(source, conditional.ConditionalType):
            self.match(source.part(source.rule.subject), target.part(target.rule.subject))
        if target.rule in self.expanding:
            return
        self.expanding.append(target.rule)
        for branch in (target.rule.then(), target.rule.otherwise()):
            if not isinstance(part := target.part(branch), conditional.ConditionalType):
                self._weakly(source, part, inference.FALLBACK)
        self.expanding.pop()

    def _to_template(self, source: Type, target: templates.TemplateType) -> None:
        pieces = templates.split(source, target) or [NEVER] * len(target.holes)
        for piece, hole in zip(pieces, target.holes, strict=True):
            wanted = members.constraint_of(hole)
            self.match(
                piece if wanted.flags & F.STRING else templates.as_hole_type(piece, wanted), hole
            )

    def _arrays(self, source: ArrayType | TupleType, target: ArrayType | TupleType) -> None:
        if isinstance(target, ArrayType):
            self.match(members.element_of(source), target.element)
            return
        if isinstance(source, ArrayType):
            for element, slot in zip(target.elements, target.slots, strict=True):
                self.match(source if slot is Slot.SPREAD else source.element, element)
            return
        start = min(source.fixed, target.fixed)
        for have, want in zip(source.elements[:start], target.elements, strict=False):
            self.match(have, want)
        if not target.has_rest:
            return
        end = len(source.elements)
        length = self.solver.lengths.get(target.elements[target.fixed].key, -1)
        if target.slots[target.fixed :].count(Slot.SPREAD) == 2 and 0 <= length <= end - start:
            head, tail = target.elements[-2:]
            self.match(construct.tuple_slice(source, start, start + length), head)
            self.match(construct.tuple_slice(source, start + length), tail)
            return
        position = len(target.elements) - 1
        while position > target.fixed and end > start:
            if source.slots[end - 1] is not target.slots[position]:
                break
            end -= 1
            self.match(source.elements[end], target.elements[position])
            position -= 1
        middle = construct.tuple_slice(source, start, end)
        if target.slots[target.fixed] is Slot.SPREAD:
            self.match(middle, target.elements[target.fixed])
        elif end > start:
            self.match(members.iterated(middle) or NEVER, target.elements[target.fixed])

    def _to_object(self, source: Type, target: ObjectType) -> None:
        if target.name is not None and _same_origin(source, target):
            assert isinstance(source, ObjectType)
            if not self._is_function_alias(target):
                for have, want in zip(source.arguments, target.arguments, strict=True):
                    self.match(have, want)
                return
        if isinstance(target, mapped.MappedType) and target.flags & F.OPEN:
            self._to_mapping(source, target)
        elif members.is_built_in(target, "Iterable") or members.is_built_in(target, "ArrayLike"):
            self._to_sequence(source, target)
        elif (base := _base_like(source, target)) is not None:
            self.match(base, target)
        elif self.priority & inference.FROM_RESULT and _base_like(target, source) is not None:
            for base in target.members.bases:
                self.match(source, base)
        elif self.priority & inference.FROM_RESULT and isinstance(source, ArrayType):
            # An overload that wants an array is tried before one that takes any iterable.
            self.match(source.element, members.iterated(target) or NEVER)
        elif self.expanding.count(target.origin) < _MAX_EXPANSIONS:
            self.expanding.append(target.origin)
            self._members(source, target)
            self.expanding.pop()
            if isinstance(source, ObjectType) and source.origin is target.origin:
                # An option of a generic union, whose members may hide a parameter, as in `R[K]`.
                for have, want in zip(source.arguments, target.arguments, strict=True):
                    self._weakly(have, want, inference.FALLBACK)

    @staticmethod
    def _is_function_alias(target: ObjectType) -> bool:
        """Its arguments may stand in parameters, which only its signature tells."""
        return target.nominal is None and not target.flags & F.OPEN and bool(target.members.calls)

    def _to_sequence(self, source: Type, target: ObjectType) -> None:
        element = members.iterated(source)
        if element is not None:
            self.match(element, target.arguments[0])
        elif target.name == "ArrayLike":
            self._members(source, target)

    def _elements(self, source: Type, target: Type) -> None:
        """An array is returned where any iterable is wanted."""
        if isinstance(target, ArrayType) and (element := members.iterated(source)) is not None:
            self.match(element, target.element)

    def _members(self, source: Type, target: ObjectType) -> None:
        have, want = members.members_of(source), target.members
        # A call's result has to fit its context, so there it is the target that may have more.
        offered, needed = (want, have) if self.priority & inference.FROM_RESULT else (have, want)
        if target.nominal and any(
            name not in offered.properties and not needed.properties[name].optional
            for name in needed.properties
        ):
            return
        pairs = [
            (members.read(own, source), prop.type)
            for name, prop in want.properties.items()
            if (own := have.properties.get(name)) is not None
        ]
        if any(_tags_differ(given, wanted) for given, wanted in pairs):
            return
        for given, wanted in pairs:
            self.match(given, wanted)
        self._signatures(have.calls, want.calls)
        self._signatures(have.constructs, want.constructs)
        for index in want.indexes:
            key = index.key_type or STRING
            if members.has_known_keys(source) and (have.properties or have.indexes):
                self.match(members.values_under(source, key), index.type)
            elif (own := members.index_for(have, key)) is not None:
                self.match(own.type, index.type)

    def _signatures(
        self, have: Sequence[signature.Signature], want: Sequence[signature.Signature]
    ) -> None:
        for source, target in zip(reversed(have), reversed(want), strict=False):
            if source.type_parameters:
                source = self._instantiated_for(source, target)
            step = self.match if target.method and not self.solver.exact else self._backwards
            for given, taken in parameter_pairs(source, target):
                step(given, taken)
            wanted, claim = target.outcome
            if claim is not None and claim.type is not None:
                if (proof := source.predicate) is not None and proof.type is not None:
                    self.match(proof.type, claim.type)
            elif wanted.free:
                self.match(source.returns, wanted)

    def _instantiated_for(
        self, generic: signature.Signature, target: signature.Signature
    ) -> signature.Signature:
        """A generic function passed as a callback, given what it will be called with."""
        solver = self.solver
        if solver.exact or target.type_parameters:
            bounds = {each: members.constraint_of(each) for each in generic.type_parameters}
            return generics.instantiate_signature(generic, bounds)
        taken = (p for each in (*target.parameters, target.rest) if each for p in each.free)
        if solver.may_lift(taken):
            own = generics.with_outer(generic, {}, youngest((self.root, *generic.type_parameters)))
            solver.lifted += own.type_parameters
            return own
        known = {p: solver.solve(p) if solver.has_candidates(p) else ANY for p in solver.parameters}
        context = generics.instantiate_signature(target, known)
        return inference.in_context_of(generic, context, with_result=False)

    def _to_mapping(self, source: Type, target: mapped.MappedType) -> None:
        model = target.source
        if isinstance(model, TypeParameter) and model.key in self.solver.candidates:
            self._weakly(_unmapped(source, target, model), model, inference.THROUGH_MAPPING)
        if target.rule.follows is None and not source.flags & F.SCALAR:
            own = members.members_of(source)
            keys = operators.keyof(source)
            self._weakly(STRING if own.indexes else keys, target.keys, inference.THROUGH_MAPPING)
            if model is None:
                values = members.values_under(source, STRING)
                self.match(values, target.value_at(target.rule.parameter))


def _unmapped(source: Type, target: mapped.MappedType, model: TypeParameter) -> Type:
    """The `T` that a mapping over `keyof T` would turn into `source`."""
    key = target.rule.parameter
    hole = operators.Operation("[]", model, key)
    pattern = construct.without(target.value_at(key), F.UNDEFINED)
    if pattern.key == hole.key:
        return source

    def original(value: Type) -> Type:
        solver = inference.Inference(())
        found = solver.candidates[hole.key] = inference.Candidates()
        solver.infer(value, pattern)
        nothing = PENDING if value.flags & F.PENDING else UNKNOWN
        return construct.union(found.lower or found.upper or [nothing])

    if isinstance(source, ArrayType):
        return ArrayType(original(source.element))
    if isinstance(source, TupleType):
        return TupleType([original(each) for each in source.elements], source.slots)
    properties = members.members_of(source).properties
    return construct.object_of(
        {name: prop.with_type(original(prop.type)) for name, prop in properties.items()},
        source.home,
    )


def _same_origin(source: Type, target: Type) -> bool:
    if isinstance(source, ObjectType) and isinstance(target, ObjectType):
        return source.origin is target.origin
    return isinstance(source, ArrayType) and isinstance(target, ArrayType)


def _base_like(source: Type, target: Type) -> Type | None:
    if not (isinstance(source, ObjectType) and isinstance(target, ObjectType) and target.nominal):
        return None
    return next((base for base in source.members.bases if members.derives_from(base, target)), None)


def _tags_differ(given: Type, wanted: Type) -> bool:
    both = isinstance(given, Literal) and isinstance(wanted, Literal)
    return both and not relations.overlap(given, wanted)


def parameter_pairs(
    source: signature.Signature, target: signature.Signature
) -> Iterator[tuple[Type, Type]]:
    """The parameter types that correspond. What is left of `source` goes to a rest as one."""
    count = len(target.parameters)
    for position in range(count):
        if (given := source.type_at(position)) is not None:
            yield given, target.parameters[position]
    if target.rest is not None:
        yield source.types_from(count), target.rest
