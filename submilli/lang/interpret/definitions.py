"""Evaluating the definitions of classes and enums."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from submilli.lang.interpret import classes, functions, rights, statements, variables
from submilli.lang.interpret.classes import GuestClass, PrivateName
from submilli.lang.interpret.frames import Frame, Node, Step, constant
from submilli.lang.interpret.literals import add_accessor
from submilli.lang.interpret.resolve import declarations
from submilli.lang.numerals import number_text
from submilli.lang.syntax import nodes as ast
from submilli.lang.unwind import MAIN, Unwind
from submilli.lang.values.classes import Class
from submilli.lang.values.errors import describe, type_error
from submilli.lang.values.members import is_off_limits
from submilli.lang.values.model import UNDEFINED, Instance, Value
from submilli.lang.values.properties import to_key
from submilli.lang.values.run import Run

if TYPE_CHECKING:
    from submilli.lang.interpret.builder import Builder

_HIDING = frozenset({"private", "protected"})

Member = ast.MemberDeclaration


def declare(
    b: Builder, node: ast.ClassDeclaration | ast.EnumDeclaration | ast.ExportDefault
) -> list[Step]:
    if isinstance(node, ast.ExportDefault):
        return [variables.initialise(b, b.found.references[node], b.expression(node.value))]
    variable = b.found.references[node.name]
    if isinstance(node, ast.ClassDeclaration):
        return [variables.initialise(b, variable, b.expression(node.definition))]
    # The object comes first, since a member's value may read it. A second declaration adds to it.
    fill = 0, _enum_members(b, node, variables.read(b, variable, node))
    if node in b.found.references:
        return [fill]
    return [variables.initialise(b, variable, lambda frame: {}), fill]


def _enum_members(b: Builder, node: ast.EnumDeclaration, enum: Node) -> Node:
    enter = statements.effects(variables.enter_scope(b, node))
    members = [
        (
            member.name,
            b.expression(member.value) if member.value else None,
            variables.initialiser(b, b.found.references[member]),
        )
        for member in node.members
    ]
    meter = b.meter

    def fill(frame: Frame) -> None:
        meter.new_object(3 * len(members))
        enter(frame)
        made = enum(frame)
        value: Value = -1.0
        for name, given, store in members:
            if given is not None:
                value = given(frame)
            else:
                value = value + 1 if type(value) is float else UNDEFINED
            store(frame, value)
            made[name] = value
            if type(value) is float:
                made[number_text(value)] = name
        if b.layout.owner != MAIN:  # Or a program could change what a Package's code means.
            b.run.freeze(made)

    return fill


def new_target(b: Builder, node: ast.NewTarget) -> Node:
    variable = b.found.references[node]
    function = variable.home.node
    if not isinstance(function, ast.Function) or function.kind != "constructor":
        return constant(UNDEFINED)
    this = variables.read(b, variable, node)
    return lambda frame: x.cls if isinstance(x := this(frame), Instance) else UNDEFINED


def _fields(b: Builder, node: ast.Class) -> tuple[dict[str, Value], list[Member]]:
    """The leading fields that have a literal value or none, and the others."""
    leading: dict[str, Value] = {}
    others: list[Member] = []
    for member in declarations.present_members(node):
        if member.kind == "constructor" and member.function is not None:
            names = [name.name for name in declarations.parameter_properties(member.function)]
            leading = dict.fromkeys(names, UNDEFINED) | leading
        elif member.kind == "property" and "static" not in member.modifiers:
            is_literal = member.value is None or isinstance(member.value, ast.Literal)
            if is_literal and not others and member not in b.found.references:
                leading[str(member.key)] = b.known(member.value) if member.value else UNDEFINED
            else:
                others.append(member)
    return leading, others


def _key(b: Builder, member: Member) -> Node:
    variable = b.found.references.get(member)
    return constant(member.key) if variable is None else variables.read(b, variable, member)


def field_value(b: Builder, member: Member) -> Node:
    return constant(UNDEFINED) if member.value is None else b.expression(member.value)


def instance_fields(b: Builder, node: ast.Class) -> Node:
    fields = [
        (_key(b, member), field_value(b, member), b.slow(member, classes.define))
        for member in _fields(b, node)[1]
    ]

    def define_all(frame: Frame) -> Value:
        for key, value, define in fields:
            define(frame[0], key(frame), value(frame))
        return UNDEFINED

    return define_all


def class_expression(b: Builder, node: ast.Class) -> Node:
    b.may_call()
    members, itself = declarations.present_members(node), b.found.references[node]
    base = b.expression(node.base) if node.base else None
    enter = statements.effects(variables.enter_scope(b, node))
    remember = variables.initialiser(b, itself)
    make_keys = statements.effects(_key_steps(b, node, members))
    leading, others = _fields(b, node)
    initialiser = functions.closure(b, node) if others else None
    # Static fields and blocks run once every method is in place.
    in_order = sorted(members, key=lambda member: member.kind in ("property", "static-block"))
    installs = [_installer(b, member) for member in in_order]
    run, owner, name = b.run, b.layout.owner, b.found.layouts[node].name
    hidden = _hidden_names(node) if owner != MAIN else []
    may_be_handed = node.base is not None and rights.may_be_handed(b, node.base)

    def define(frame: Frame) -> Value:
        parent = base(frame) if base else None
        try:
            if base is not None and not isinstance(parent, Class):
                raise type_error(f"A class cannot extend {describe(parent)}")
            run.meter.new_object(24 + 2 * len(members))
            cls = GuestClass(run, name, parent, owner)
            if may_be_handed and parent and parent.owner not in (None, owner):
                cls.parent_caller = MAIN
            for key in hidden:
                _require_free(run, cls, key)
                cls.restricted[key] = owner
            enter(frame)
            remember(frame, cls)
            make_keys(frame)
            cls.leading_fields = leading
            cls.initialiser = initialiser and initialiser(frame)
            for install in installs:
                install(frame, cls)
            cls.complete()
        except Unwind as error:
            error.mark(node)
            raise
        return cls

    return define


def _key_steps(b: Builder, node: ast.Class, members: list[Member]) -> list[Step]:
    steps = []
    for member in members:
        variable = b.found.references.get(member)
        if variable is not None and not isinstance(member.key, str):
            steps.append(variables.initialise(b, variable, _computed_key(b, member.key)))
        elif variable is not None and variable.definition is member:
            steps.append(variables.initialise(b, variable, _new_name(variable.name)))
    return steps


def _computed_key(b: Builder, node: ast.Expr) -> Node:
    value, key_text = b.expression(node), b.slow(node, to_key)
    return lambda frame: key_text(value(frame))


def _new_name(name: str) -> Node:
    return lambda frame: PrivateName(name)


def _hidden_names(node: ast.Class) -> list[str]:
    names = []
    for member in node.members:
        if member.kind == "constructor" and member.function is not None:
            names += [
                parameter.target.name
                for parameter in member.function.parameters
                if parameter.modifiers & _HIDING and isinstance(parameter.target, ast.Name)
            ]
        elif member.modifiers & _HIDING and isinstance(member.key, str):
            names.append(member.key)
    return names


def _require_free(run: Run, cls: GuestClass, name: str) -> None:
    """Overriding another owner's hidden member would be a way to see what it is given."""
    if is_off_limits(run, cls, name):
        raise type_error(f"'{name}' is private to {cls.restricted[name]} and cannot be overridden")


def _installer(b: Builder, member: Member) -> Callable[[Frame, GuestClass], None]:
    is_static, kind, run = "static" in member.modifiers, member.kind, b.run
    key_of = _key(b, member)
    is_hidden = b.layout.owner != MAIN and bool(member.modifiers & _HIDING)
    make = functions.closure(b, member.function or member) if member.function or is_static else None

    def install(frame: Frame, cls: GuestClass) -> None:
        key = key_of(frame)
        if isinstance(key, str):
            _require_free(run, cls, key)
            if is_hidden and kind != "constructor":
                cls.restricted[key] = run.owner
        if make is None:
            return
        value = make(frame)
        value.home = cls if cls.owner != MAIN else None
        if kind == "constructor":
            cls.constructor = value
            cls.is_sealed = is_hidden and "private" in member.modifiers
            return
        if kind in ("property", "static-block"):
            value = value.invoke(run, cls, ())
        table: Value
        if isinstance(key, PrivateName):
            table = cls.hidden if is_static else cls.private_methods
        else:
            table = cls.statics if is_static else cls.members
        if kind in ("get", "set"):
            # An accessor replaces both halves of the one that it overrides.
            if cls.parent is not None and table.get(key) is cls.parent.members.get(key):
                table.pop(key, None)
            add_accessor(table, key, kind, value)
        elif kind != "static-block":
            table[key] = value

    return install
