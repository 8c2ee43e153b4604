"""Checking a class: its members' code, and what it owes to its base and its interfaces."""

from __future__ import annotations

from typing import TYPE_CHECKING

from submilli.lang.check import advice, messages
from submilli.lang.check.code import flow as flows
from submilli.lang.check.code import mismatches
from submilli.lang.check.code.body import Body
from submilli.lang.check.declarations import annotations as written
from submilli.lang.check.declarations import objects, signatures
from submilli.lang.check.declarations.classes import DeclaredClass
from submilli.lang.check.scopes import Scope
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem import members, relations
from submilli.lang.check.typesystem.model import ERROR, UNASSIGNED, Property, Type
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.code.checker import Checker

_OPENNESS = {"private": 0, "protected": 1, "public": 2}
FIELD = "a field"
_KINDS = {"property": FIELD, "method": "a method", "get": "an accessor", "set": "an accessor"}


def declaration(c: Checker, node: ast.ClassDeclaration) -> None:
    _enter(c, c.classes[node.definition, c.scope])
    c.scope.values[node.name.name].ready = True


def expression(c: Checker, node: ast.Class, context: Type | None) -> Type:
    scope = Scope(c.scope)
    declared = DeclaredClass(node, node.name.name if node.name else "(anonymous class)", scope)
    if node.name is not None:
        scope.values[declared.name], scope.types[declared.name] = declared.symbols()
    _enter(c, declared)
    for member in node.members:
        if member.kind != "constructor" and member.function and member.function.body:
            method = c.definition(member.function, declared.scope_of(member))
            method.assumed = flows.carried_into(c, c.flow, node.start)
    return declared.static


def _enter(c: Checker, declared: DeclaredClass) -> None:
    base = declared.node.base
    if isinstance(base, ast.Name) and (symbol := c.scope.value(base.name)) and not symbol.ready:
        if symbol.body is c.body:
            c.report(messages.USED_BEFORE_DECLARATION, base, base.name)
    elif base is not None and not isinstance(base, (ast.Name, ast.Member)):
        c.expression(base)
    body = Body(declared.node, declared.scope)
    body.check = lambda: c.within(body, lambda: _check(c, declared))
    for member in declared.constructors:
        if member.function is not None and member.function.body is not None:
            constructor = c.definition(member.function, declared.scope)
            constructor.constructs = declared
            constructor.awaits_super = base is not None
    c.bodies.append(body)
    c.body.log.append(body)


def _check(c: Checker, declared: DeclaredClass) -> None:
    objects.check_later(declared.instance, c.scope)
    objects.check_later(declared.static, c.scope)
    unassigned: dict[ast.MemberDeclaration, str] = {}
    waiting = _own_fields(declared)
    for member in declared.node.members:
        c.at = member
        c.scope, c.flow = declared.scope_of(member), flows.NOTHING_KNOWN
        holder = declared.instance if c.scope is declared.scope else declared.static
        name = objects.name_of(member, c.scope) if member.key else None
        prop = holder.members.properties.get(name) if name else None
        _code(c, declared, member, prop)
        if member.value is not None and holder is declared.instance:
            _check_order(c, member.value, waiting)
            waiting.discard(name)
        if prop is not None and holder is declared.instance:
            _check_override(c, declared, member, prop)
            if _needs_assignment(member, prop):
                unassigned[member] = prop.name
    c.scope = declared.scope
    _check_constructor(c, declared, unassigned)
    _check_obligations(c, declared)


def _own_fields(declared: DeclaredClass) -> set[str | None]:
    """Those that hold nothing until their value, or the constructor, has run."""
    inherited = members.members_of(declared.base_instance or ERROR).properties
    excused = {"static", "abstract", "declare"}
    from_parameters: set[str | None] = {
        each.target.name
        for constructor in declared.constructors
        for each in (constructor.function.parameters if constructor.function else ())
        if each.modifiers and not each.optional and isinstance(each.target, ast.Name)
    }
    return from_parameters | {
        each.key
        for each in declared.node.members
        if each.kind == "property" and isinstance(each.key, str) and each.key not in inherited
        if not (each.optional or each.definite or each.modifiers & excused)
    }


def _check_order(c: Checker, value: ast.Expr, waiting: set[str | None]) -> None:
    pending: list[ast.Node] = [value]
    for node in pending:
        if type(node) is ast.Member and type(node.object) is ast.This and node.name in waiting:
            c.report(messages.FIELD_TOO_EARLY, node, node.name)
        elif not isinstance(node, (ast.Function, ast.Class)):
            pending += ast.children(node)


def _code(
    c: Checker, declared: DeclaredClass, member: ast.MemberDeclaration, prop: Property | None
) -> None:
    function = member.function
    if "abstract" in member.modifiers and not declared.node.abstract:
        c.report(messages.ABSTRACT_MEMBER, member, declared.name)
    if member.value is not None:
        wanted = prop.type if prop and member.type else None
        found = c.expression(member.value, wanted)
        if wanted is not None:
            mismatches.require_checked(c, member.value, found, wanted, at=member)
    elif function is not None and function.body is not None:
        c.body.log.append(c.definition(function, c.scope))
    elif function is not None and member.kind != "index":
        signatures.signature_of(function, c.scope)
        has_body = any(
            each.key == member.key and each.function and each.function.body
            for each in declared.node.members
        )
        if not has_body and not member.optional and "abstract" not in member.modifiers:
            c.report(messages.NO_BODY, member, member.key or "constructor")


def _needs_assignment(member: ast.MemberDeclaration, prop: Property) -> bool:
    if member.kind != "property" or member.value or member.definite:
        return False
    is_excused = member.modifiers & {"abstract", "declare"}
    return not is_excused and not prop.type.flags & (F.TOP | F.UNDEFINED | F.VOID)


def _check_constructor(
    c: Checker, declared: DeclaredClass, unassigned: dict[ast.MemberDeclaration, str]
) -> None:
    this = declared.scope.values["this"]
    this.has_paths = True
    flow: flows.Flow = {(this, name): UNASSIGNED for name in unassigned.values()}
    for member in declared.constructors:
        if member.function is not None and member.function.body is not None:
            body = c.definition(member.function, declared.scope)
            body.assumed = flow
            body.finish()
            flow = body.last_flow or flows.NOTHING_KNOWN
            if body.awaits_super:
                c.report(messages.MISSING_SUPER, member, declared.name)
    for member, name in unassigned.items():
        if (held := flow.get((this, name))) is not None and held.flags & F.UNASSIGNED:
            c.report(messages.FIELD_NOT_ASSIGNED, member, name)


def _check_override(
    c: Checker, declared: DeclaredClass, member: ast.MemberDeclaration, prop: Property
) -> None:
    base = declared.base_instance
    if (base is not None and base.flags & F.ANY) or prop.name.startswith("#"):
        return
    old = base and members.members_of(base).properties.get(prop.name)
    if not base or not old:
        if "override" in member.modifiers:
            c.report(messages.NOTHING_TO_OVERRIDE, member, prop.name)
        return
    have, want = members.read(prop, declared.instance), members.read(old, declared.instance)
    if old.access == "private" or _OPENNESS[prop.access] < _OPENNESS[old.access]:
        c.report(messages.OVERRIDE_ACCESS, member, prop.name, old.access, base)
    elif not relations.assignable(have, want):
        c.report(messages.BAD_OVERRIDE, member, prop.name, have, want, base)
    elif (was := kind_of(c, old)) is not None:
        now = _KINDS[member.kind]
        if was != now and (was, now) != (_KINDS["method"], FIELD):
            c.report(messages.OVERRIDE_KIND, member, prop.name, was, base, now)


def kind_of(c: Checker, inherited: Property) -> str | None:
    """How a class of this module declares it, unless an override may be of any kind."""
    declared = next((each for each in c.classes.values() if each.instance is inherited.owner), None)
    if declared is None or inherited.abstract:
        return None
    kinds = (each.kind for each in declared.node.members if each.key == inherited.name)
    return _KINDS[next(kinds, "property")]


def _check_obligations(c: Checker, declared: DeclaredClass) -> None:
    node, instance = declared.node, declared.instance
    name = node.name or node
    own = instance.members.properties
    if not node.abstract:
        missing = [n for n, prop in own.items() if prop.abstract and prop.owner is not instance]
        if missing:
            c.report(messages.NOT_IMPLEMENTED, name, declared.name, advice.listed(missing))
    for reference in node.implements:
        wanted = written.resolve(reference, declared.scope)
        if relations.assignable(instance, wanted):
            continue
        wrong = [
            (member, have, want)
            for member in node.members
            if isinstance(member.key, str)
            and member.key in own
            and "static" not in member.modifiers
            if (want := members.property_type(wanted, member.key)) is not None
            if not relations.assignable(have := members.read(own[member.key], instance), want)
        ]
        for member, have, want in wrong:
            c.report(messages.BAD_OVERRIDE, member, member.key, have, want, wanted)
        if not wrong:
            error = c.report(messages.BAD_IMPLEMENTS, name, declared.name, wanted)
            advice.explain_mismatch(error, instance, wanted)
