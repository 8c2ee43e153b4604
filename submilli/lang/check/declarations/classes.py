"""The two types that a class declares: that of its instances, and that of the class itself."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from submilli.lang.check import messages
from submilli.lang.check.declarations import annotations as written
from submilli.lang.check.declarations import named, objects, signatures
from submilli.lang.check.scopes import Scope, Symbol, TypeSymbol
from submilli.lang.check.typesystem import construct, generics, members, widening
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import (
    ERROR,
    ArrayType,
    Members,
    ObjectType,
    Property,
    Type,
)
from submilli.lang.check.typesystem.signature import Signature
from submilli.lang.check.typesystem.work import current, unless_circular
from submilli.lang.syntax import nodes as ast


class DeclaredClass:
    def __init__(self, node: ast.Class, name: str, outer: Scope) -> None:
        self.node = node
        self.name = name
        self.outer = outer
        self.scope = scope = Scope(outer)
        """Where instance members are written."""
        self.static_scope = Scope(outer)
        self.parameters = written.declare_type_parameters(node.type_parameters, scope)
        self.instance = named.nominal_type(name, self._members, scope, self.parameters, True)
        self.static = ObjectType(self._statics, outer.realm.home, outer.free, f"typeof {name}")
        self.static.instances = self.instance
        self.interfaces: Sequence[tuple[ast.InterfaceDeclaration, Scope]] = ()
        """Those of the same name, whose members the instances have too."""
        self._base: tuple[Type, list[Signature]] | None = None
        assert self.instance.nominal is not None
        this = self.instance.nominal.this
        written.name_type_parameter("this", this, scope)
        for inner, receiver, base in (
            (scope, this, lambda: self.base_instance or ERROR),
            (self.static_scope, self.static, lambda: self.base[0]),
        ):
            inner.classes += (self.instance,)
            inner.values["this"] = Symbol("this", "this", receiver)
            inner.values["super"] = Symbol("super", "this", base)

    def symbols(self) -> tuple[Symbol, TypeSymbol]:
        declared = TypeSymbol(self.name, self.instance, self.parameters, self.outer.free)
        return Symbol(self.name, "class", self.static), declared

    def scope_of(self, member: ast.MemberDeclaration) -> Scope:
        is_static = "static" in member.modifiers or member.kind == "static-block"
        return self.static_scope if is_static else self.scope

    @property
    def base(self) -> tuple[Type, list[Signature]]:
        """The type of what it extends, and the signatures that `super(...)` has."""
        if self._base is None:
            self._base = unless_circular(self, self._resolve_base)
        return self._base or (ERROR, [])

    @property
    def base_instance(self) -> Type | None:
        if self.node.base is None:
            return None
        constructors = self.base[1]
        return constructors[0].returns if constructors else ERROR

    def _resolve_base(self) -> tuple[Type, list[Signature]]:
        node, realm = self.node.base, self.outer.realm
        if node is None:
            return ERROR, []
        type = written.type_of_value(node, self.outer)
        if type.flags & F.ANY:
            return ERROR, []
        arguments = [written.resolve(each, self.scope) for each in self.node.base_arguments]
        constructors = members.members_of(members.constraint_of(type)).constructs
        fitting = [s for s in constructors if signatures.takes_type_arguments(s, len(arguments))]
        if not fitting:
            problem = messages.BASE_TYPE_ARGUMENTS if constructors else messages.BAD_BASE_CLASS
            realm.report(problem, node, type)
            return ERROR, []
        return type, [signatures.specialised(each, arguments) for each in fitting]

    def _own(self, scope: Scope, owner: ObjectType) -> Members:
        declared = [(each, scope) for each in self.node.members if self.scope_of(each) is scope]
        return objects.read_members(declared, owner)

    @property
    def constructors(self) -> list[ast.MemberDeclaration]:
        return [each for each in self.node.members if each.kind == "constructor"]

    def _members(self) -> Members:
        own = self._own(self.scope, self.instance)
        properties: dict[str, Property] = {}
        for member in self.constructors:
            assert member.function is not None
            for position, parameter in enumerate(member.function.parameters):
                if parameter.modifiers:
                    prop = self._parameter_property(member.function, position)
                    properties[prop.name] = prop
                    if prop.name in own.properties:
                        self.scope.realm.report(messages.DUPLICATE_MEMBER, parameter, prop.name)
        for member in self.node.members:
            if (
                member.kind == "property"
                and not (member.type or member.value)
                and isinstance(member.key, str)
                and (field := own.properties.get(member.key))
            ):
                properties[member.key] = field.with_type(partial(self._assigned_type, member))
        own.properties = {**own.properties, **properties}
        bases = []
        if (extended := self.node.base) is not None:
            bases.append(objects.resolved_base(self.base_instance or ERROR, extended, self.scope))
        if self.interfaces:
            merged = named.interface(self.interfaces)
            mapper = dict(zip(merged.parameters, self.parameters, strict=False))
            bases.append(generics.instantiate(merged.type, mapper))
        return objects.inherit(own, bases)

    def _assigned_type(self, field: ast.MemberDeclaration) -> Type:
        """A field with neither type nor value has the type that the constructor gives it."""
        checker = self.scope.realm.checker
        for member in self.constructors:
            if checker and member.function and isinstance(member.function.body, ast.Block):
                for value in _values_assigned(member.function.body, field.key):
                    scope = checker.definition(member.function, self.scope).scope
                    found = widening.widen(
                        widening.widen_literal(checker.out_of_order(value, scope))
                    )
                    return construct.optional(found) if field.optional else found
        if checker and not self.constructors:
            self.scope.realm.report(messages.UNTYPED_MEMBER, field, field.key)
        return ERROR

    def _parameter_property(self, constructor: ast.Function, position: int) -> Property:
        parameter = constructor.parameters[position]
        assert isinstance(parameter.target, ast.Name)
        name = parameter.target.name

        def resolve() -> Type:
            if parameter.type is not None:
                return signatures.annotated_type(parameter, self.scope)
            taken = signatures.signature_of(constructor, self.scope).parameters[position]
            return construct.without(taken, F.UNDEFINED)

        readonly = "readonly" in parameter.modifiers
        access = objects.access_of(name, parameter.modifiers)
        return Property(
            name, resolve, parameter.optional, readonly, access=access, owner=self.instance
        )

    def _statics(self) -> Members:
        own = self._own(self.static_scope, self.static)
        if self.node.base is not None:
            inherited = members.members_of(members.constraint_of(self.base[0])).properties
            own.properties = {**inherited, **own.properties}
        own.constructs = [self._constructor(each) for each in self._headings()]
        return own

    def _headings(self) -> list[Signature]:
        if declared := self.constructors:
            functions = [(each.function, self.scope) for each in declared if each.function]
            found = signatures.overloads(functions, f"{self.name}.constructor")
            for each in found:
                if declared[0].modifiers & {"private", "protected"}:
                    each.hidden_in = self.instance
            return found
        anything = None if self.node.base is None else ArrayType(ERROR)
        return self.base[1] or [Signature(["args"], [], 0, anything, (ERROR, None))]

    def _constructor(self, heading: Signature) -> Signature:
        result: Type = self.instance
        if (base := self.base[0]).flags & F.VARIABLE:  # A mixin.
            result = construct.intersection(
                (result, current().globals.utility("InstanceType", base))
            )
        made = Signature(
            heading.names,
            heading.parameters,
            heading.required,
            heading.rest,
            (result, None),
            self.parameters,
        ).like(heading)
        made.abstract = self.node.abstract
        return made


def _values_assigned(body: ast.Block, name: object) -> Iterator[ast.Expr]:
    """The `value` of each plain `this.name = value` statement."""
    for statement in body.body:
        node = statement.value if isinstance(statement, ast.ExpressionStatement) else None
        if (
            isinstance(node, ast.Assign)
            and isinstance(target := node.target, ast.Member)
            and isinstance(target.object, ast.This)
            and target.name == name
        ):
            yield node.value
