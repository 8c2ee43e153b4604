"""Calls, `new` and tagged templates: what is called, and what follows from the call."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import evolve

from submilli.lang.check import advice, messages
from submilli.lang.check.code import access, conditions, literals, typed_calls, variables
from submilli.lang.check.code.overloads import Resolution
from submilli.lang.check.typesystem import construct, members
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import (
    ANY,
    ERROR,
    NUMBER,
    STRING,
    VOID,
    ArrayType,
    Property,
    Type,
    Union,
)
from submilli.lang.check.typesystem.signature import Signature
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.code.checker import Checker

_LOOKUPS = frozenset(("includes", "indexOf", "has", "get"))


def call(c: Checker, node: ast.Call, context: Type | None) -> Type:
    callee = node.callee
    if (
        type(callee) is ast.Member
        and callee.name in ("push", "unshift")
        and (array := variables.evolving(c, callee.object)) is not None
    ):
        for each in node.arguments:
            variables.evolve(array, _element(c, each))
        return NUMBER
    if type(callee) is ast.Super:
        return _super(c, node)
    is_coalesced = c.coalesced is node
    if type(callee) is ast.Function:
        resolution = Resolution(c, node, node.arguments, node.type_arguments, context)
        wanted = resolution.implied_function(callee)
        c.called_at_once = callee
        found = c.expression(callee, wanted)
    else:
        found = access.receiver(c, callee, c.expression(callee), node.optional)
        resolution = Resolution(c, node, node.arguments, node.type_arguments, context)
    signature = _resolve(c, callee, found, resolution, is_new=False)
    if type(callee) is ast.Member and callee.name in _LOOKUPS and node.arguments:
        access.trust_casts(c, node.arguments[0])
    if isinstance(signature, Type):
        return signature
    result, predicate = signature.outcome
    if predicate is not None:
        c.guards[node] = signature
        if predicate.asserts:
            c.flow = conditions.by_guard(c, c.flow, node, True)
            del c.guards[node]
            c.assignments += 1
    if node.type_arguments and signature.origin is not None:
        typed_calls.record(c, node, signature.origin, result, is_coalesced)
    return result


def _element(c: Checker, node: ast.Expr) -> Type:
    if isinstance(node, ast.Spread):
        return literals.iterated(c, node.value, c.expression(node.value))
    return c.expression(node)


def _resolve(
    c: Checker, callee: ast.Expr, type: Type, resolution: Resolution, is_new: bool
) -> Signature | Type:
    """The signature that a call uses, or just its result where there is no one signature."""
    known = members.constraint_of(type)
    if isinstance(known, Union):
        return _resolve_each(c, callee, known, resolution, is_new)
    own = members.members_of(known)
    signatures = own.constructs if is_new else own.calls
    if signatures:
        return resolution.choose(signatures) or ERROR
    resolution.check_loosely()
    if known.flags & F.ANY or (members.is_callable(known) and not (own.calls or own.constructs)):
        return known if known.flags & F.ANY else ANY
    name = advice.brief(c.text(callee))
    if is_new:
        c.report(messages.NOT_A_CLASS, callee, type)
    else:
        start = callee.name_start if isinstance(callee, ast.Member) else callee.start
        problem = messages.NEEDS_NEW if own.constructs else messages.NOT_CALLABLE
        c.report_at(problem, start, callee.end, name, type)
    return ERROR


def _resolve_each(
    c: Checker, callee: ast.Expr, options: Union, resolution: Resolution, is_new: bool
) -> Signature | Type:
    """A union of functions must take the arguments whichever it is."""
    callable_options = [each for each in options.options if members.is_callable(each)]
    if len(callable_options) < len(options.options):
        c.report(messages.NOT_CALLABLE, callee, advice.brief(c.text(callee)), options)
    resolution.allows_extra = True
    found = [_resolve(c, callee, option, resolution, is_new) for option in callable_options]
    result = construct.union(each if isinstance(each, Type) else each.returns for each in found)
    guards = [each.predicate for each in found if isinstance(each, Signature) and each.predicate]
    if len(guards) < len(found) or len({(each.position, each.asserts) for each in guards}) != 1:
        return result if found else ERROR
    kinds = [each.type for each in guards if each.type]
    guard = evolve(guards[0], type=construct.union(kinds) if kinds else None)
    return Signature((), (), 0, None, (result, guard))


def _super(c: Checker, node: ast.Call) -> Type:
    declared = c.body.constructs
    resolution = Resolution(c, node, node.arguments, (), None)
    if declared is None or declared.node.base is None:
        c.report(messages.STRAY_SUPER_CALL, node)
    if declared is not None and declared.base[1]:
        resolution.choose(declared.base[1])
    else:
        resolution.check_loosely()
    c.body.awaits_super = False
    return VOID


def new(c: Checker, node: ast.New, context: Type | None) -> Type:
    found = access.require_present(c, node.callee, c.expression(node.callee))
    resolution = Resolution(c, node, node.arguments, node.type_arguments, context)
    signature = _resolve(c, node.callee, found, resolution, is_new=True)
    if isinstance(signature, Type):
        return signature
    if signature.abstract:
        c.report(messages.NEW_ABSTRACT, node, c.text(node.callee))
    elif signature.hidden_in and not access.may_use(c, signature.hidden_in, "protected"):
        c.report(messages.HIDDEN_CONSTRUCTOR, node, signature.hidden_in)
    return signature.returns


def tagged_template(c: Checker, node: ast.TaggedTemplate, context: Type | None) -> Type:
    found = access.require_present(c, node.tag, c.expression(node.tag))
    texts = ArrayType(STRING, readonly=True)
    raw = construct.object_of({"raw": Property("raw", texts, readonly=True)}, c.home)
    resolution = Resolution(c, node, node.values, node.type_arguments, context)
    resolution.prepend(node, construct.intersection((texts, raw)))
    signature = _resolve(c, node.tag, found, resolution, is_new=False)
    return signature if isinstance(signature, Type) else signature.returns
