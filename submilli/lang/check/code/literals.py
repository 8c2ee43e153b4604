"""Array and object literals."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from attrs import Factory, define

from submilli.lang.check import advice, messages
from submilli.lang.check.code import access, contexts, functions
from submilli.lang.check.code.contexts import CONST
from submilli.lang.check.scopes import Scope, Symbol
from submilli.lang.check.typesystem import construct, members, narrowing, operators, widening
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import (
    ERROR,
    NEVER,
    NUMBER,
    STRING,
    ArrayType,
    Intersection,
    Members,
    ObjectType,
    Property,
    Slot,
    TupleType,
    Type,
    options_of,
)
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.code.checker import Checker

_MAX_VARIANTS = 32
_SPREADABLE = F.ANY | F.OBJECT | F.VARIABLE


def iterated(c: Checker, node: ast.Node, type: Type) -> Type:
    """What iterating a value gives."""
    found = members.iterated(type)
    if found is None:
        found = members.iterated(present := access.require_present(c, node, type))
        if found is None:
            advice.explain_iteration(c.report(messages.NOT_ITERABLE, node, present), present)
    return found or ERROR


def array(c: Checker, node: ast.ArrayLiteral, context: Type | None) -> Type:
    options = contexts.objects_in(c, context)
    as_tuple = contexts.wants_tuple(options)
    wanted = None if as_tuple else contexts.of_element(options, None)
    items: list[Type] = []
    slots: list[Slot] = []
    has_spread = False
    for position, item in enumerate(node.items):
        if type(item) is ast.Spread:
            has_spread = True
            spread = c.expression(item.value, context)
            element = iterated(c, item.value, spread)
            keeps_shape = as_tuple and members.as_array(members.constraint_of(spread)) is not None
            items.append(spread if keeps_shape else element)
            slots.append(Slot.SPREAD if keeps_shape else Slot.REST)
            continue
        if as_tuple:
            wanted = contexts.of_element(options, None if has_spread else position)
        items.append(contexts.stored(c, c.expression(item, wanted), wanted))
        slots.append(Slot.REQUIRED)
    if as_tuple:
        readonly = CONST in options
        if has_spread:
            return construct.tuple_of(items, slots, readonly, F.WIDENS)
        return TupleType(items, None, readonly, F.WIDENS)
    made = ArrayType(construct.reduced_union(items) if items else NEVER, flags=F.WIDENS)
    made.items = items
    return made


@define(eq=False, repr=False)
class _Variant:
    """One way that the literal may come out: spreading a union gives several."""

    properties: dict[str, Property] = Factory(dict)
    indexes: Sequence[Property] = ()


def object_literal(c: Checker, node: ast.ObjectLiteral, context: Type | None) -> Type:
    options = contexts.discriminated(c, contexts.objects_in(c, context), node)
    is_inferred = context is not None and bool(context.flags & F.VARIABLE)
    return _ObjectLiteral(c, options, is_inferred).build(node)


class _ObjectLiteral:
    def __init__(self, c: Checker, options: list[Type], is_inferred: bool) -> None:
        self.c = c
        self.options = options
        self.is_inferred = is_inferred
        """Whether the options are only the constraint of a `T` that the literal will be."""
        self.variants = [_Variant()]
        self.opaque: list[Type] = []
        """Spread values whose properties are not known: `any`, or a type parameter."""
        self.computed: list[tuple[Type, Type]] = []
        self.written: dict[str, ast.Property] = {}
        self.has_accessors = self.has_spread = False
        self.made: Type | None = None
        self._method_scope: Scope | None = None

    def build(self, node: ast.ObjectLiteral) -> Type:
        for each in node.properties:
            if isinstance(each, ast.Spread):
                self._spread(each)
                continue
            if isinstance(each.key, str) and each.kind in ("value", "method"):
                if each.key in self.written:
                    self.c.report(messages.DUPLICATE_MEMBER, each, each.key)
                self.written[each.key] = each
            self._property(each)
        if len(self.variants) == 1:
            made = self._finish(self.variants[0])
        else:
            made = construct.union([self._finish(each) for each in self.variants])
        if self.opaque:
            is_empty = isinstance(made, ObjectType) and not made.members.properties
            made = construct.intersection(
                [*self.opaque, *([] if is_empty else [widening.widen(made)])]
            )
        self.made = made
        return made

    def _finish(self, variant: _Variant) -> Type:
        c, indexes = self.c, variant.indexes
        if self.computed:
            keys = NUMBER if all(key.flags & F.NUMBER for key, _ in self.computed) else STRING
            held = [*(value for _, value in self.computed), *(index.type for index in indexes)]
            if not self.has_spread or indexes or not variant.properties:
                held += [prop.type for prop in variant.properties.values()]
                indexes = [Property("", construct.reduced_union(held), key_type=keys)]
        if not self.has_accessors:
            return construct.object_of(variant.properties, c.home, F.WIDENS, indexes)
        # A getter's type may depend on `this`, so it is not asked for yet.
        made = ObjectType(Members(variant.properties, indexes=indexes), c.home, c.scope.free)
        made.is_literal = True
        return made

    def _property(self, node: ast.Property) -> None:
        c, key = self.c, node.key
        key_type = None if isinstance(key, str) else c.expression(key)
        name = key if isinstance(key, str) else operators.name_of_key(key_type or NEVER)
        wanted = contexts.of_property(c, self.options, name)
        if node.kind in ("get", "set"):
            if name is not None:
                self._accessor(node, name)
            return
        if type(node.value) is ast.Function and node.value.kind != "arrow":
            found = functions.expression(c, node.value, wanted, self._scope_with_this())
        else:
            found = contexts.stored(c, c.expression(node.value, wanted), wanted)
        if name is None:
            assert key_type is not None and isinstance(key, ast.Expr)
            if members.constraint_of(key_type).flags & (F.ABSENT | F.UNKNOWN | F.OBJECT):
                c.report(messages.BAD_KEY, key, key_type)
            self.computed.append((key_type, found))
            return
        prop = Property(name, found, readonly=wanted is CONST, spelled_out=True)
        for variant in self.variants:
            variant.properties[name] = prop

    def _accessor(self, node: ast.Property, name: str) -> None:
        assert isinstance(node.value, ast.Function)
        self.has_accessors = True
        other = self.variants[0].properties.get(name)
        body = self.c.definition(node.value, self._scope_with_this())
        self.c.body.log.append(body)
        if node.kind == "get":
            prop = Property(name, lambda: body.signature.returns, readonly=other is None)
        else:
            prop = Property(name, (lambda: other.type) if other else body.parameters[0])
        for variant in self.variants:
            variant.properties[name] = prop

    def _scope_with_this(self) -> Scope:
        if self._method_scope is None:
            self._method_scope = Scope(self.c.scope)
            self._method_scope.values["this"] = Symbol("this", "this", self._this)
        return self._method_scope

    def _this(self) -> Type:
        for option in self.options:
            for part in option.parts if isinstance(option, Intersection) else (option,):
                if isinstance(part, ObjectType) and members.is_built_in(part, "ThisType"):
                    return ERROR if part.free else part.arguments[0]
        declared = [each for each in self.options if each is not CONST and not each.free]
        is_declared = len(declared) == len(self.options) == 1 and not self.is_inferred
        if is_declared and members.members_of(declared[0]).properties:
            return declared[0]
        return ERROR if self.made is None else widening.widen(self.made)

    def _spread(self, node: ast.Spread) -> None:
        c = self.c
        self.has_spread = True
        found = c.expression(node.value, contexts.united(self.options))
        present = narrowing.by_truth(found, True)
        known = members.constraint_of(present)
        is_nothing = found.flags & F.NULLISH and not found.flags & F.KINDS & ~F.NULLISH
        if found.flags & F.UNKNOWN or known.flags & F.SCALAR or is_nothing:
            c.report(messages.BAD_SPREAD, node, found)
            found = present = ERROR
        if present.flags & (F.ANY | F.GENERIC):
            self.opaque.append(construct.keep(found, lambda each: each.flags & _SPREADABLE))
            return
        sources = [each for each in options_of(present) if each.flags & F.OBJECT]
        filled = [
            each for each in sources if (m := members.members_of(each)).properties or m.indexes
        ]
        maybe = len(filled) < len(options_of(found))
        if len(filled) * len(self.variants) > _MAX_VARIANTS:
            self.opaque.append(ERROR)
        elif filled:
            if len(filled) == 1 and not maybe:
                self._check_overwritten(filled[0])
            self.variants = [
                _spread_into(variant, source, maybe, CONST in self.options)
                for variant in self.variants
                for source in filled
            ]

    def _check_overwritten(self, source: Type) -> None:
        own = spread_properties(source) if self.written else {}
        for name, node in self.written.items():
            if name in own and not own[name].optional:
                self.c.report(messages.OVERWRITTEN, node, name)


def spread_properties(type: Type) -> dict[str, Property]:
    """What `...value` copies: not what a class keeps for all its instances, or hides."""
    if isinstance(type, (ArrayType, TupleType)):
        return {}
    return {
        name: Property(name, members.read(prop, type), prop.optional)
        for name, prop in members.members_of(type).properties.items()
        if prop.access == "public" and not (prop.method and _is_shared(prop))
    }


def _is_shared(method: Property) -> bool:
    nominal = method.owner and method.owner.nominal
    return bool(nominal and (nominal.is_class or nominal.built_in))


def _spread_into(variant: _Variant, source: Type, maybe: bool, readonly: bool) -> _Variant:
    """`maybe`: the source may be absent, as in `...(flag && { a })`."""
    properties = variant.properties.copy()
    for name, prop in spread_properties(source).items():
        old = properties.get(name)
        if old is not None and (maybe or prop.optional):
            given = construct.without(prop.type, F.UNDEFINED) if prop.optional else prop.type
            prop = Property(name, construct.reduced_union((old.type, given)), old.optional)
        elif maybe:
            prop = Property(name, construct.optional(prop.type), optional=True)
        prop.readonly = readonly
        properties[name] = prop
    indexes = {id(index.key_type): index for index in variant.indexes}
    for index in members.members_of(source).indexes:
        old = indexes.get(id(index.key_type))
        held = construct.reduced_union((old.type, index.type)) if old else index.type
        indexes[id(index.key_type)] = Property("", held, key_type=index.key_type)
    return _Variant(properties, list(indexes.values()))
