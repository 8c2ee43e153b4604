"""Functions: their parameters, their bodies, and the results inferred from those."""

from __future__ import annotations

from typing import TYPE_CHECKING

from submilli.lang.check import messages
from submilli.lang.check.code import conditions, contexts, mismatches, patterns, statements, writes
from submilli.lang.check.code import flow as flows
from submilli.lang.check.code.body import Body, Returned
from submilli.lang.check.declarations import annotations as written
from submilli.lang.check.declarations import binding, signatures
from submilli.lang.check.scopes import Scope, Symbol
from submilli.lang.check.typesystem import construct, generics, members, relations, widening
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import (
    BOOLEAN,
    ERROR,
    NEVER,
    PENDING,
    UNDEFINED,
    VOID,
    ArrayType,
    Property,
    Type,
    Union,
    merge_free,
)
from submilli.lang.check.typesystem.signature import Outcome, Predicate, Signature, function_type
from submilli.lang.check.typesystem.work import deeper
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.code.checker import Checker

_NO_THIS = Symbol("this", "missing", ERROR)
_LOOSE_THIS = Symbol("this", "this", ERROR)


def expression(
    c: Checker, node: ast.Function, context: Type | None, object_scope: Scope | None = None
) -> Type:
    """`object_scope` gives `this` to a function that is written in an object literal."""
    if c.skips_callbacks and contexts.is_sensitive(node):
        return PENDING
    wanted = contexts.signature(c, context)
    given = _contextual_types(c, node, wanted, context is ERROR)
    outer = object_scope or c.scope
    # Each overload checks a callback again, most often with the same parameter types.
    key = (outer, *[each and each.key for each in given])
    body = c.callbacks.get(node)
    if body is None or body.reuse_key != key or body.captured is not c.flow:
        scope = Scope(outer) if node.name or wanted else outer
        if wanted is not None and not node.type_parameters:
            scope.free = merge_free(scope.free, wanted.type_parameters)
        body = c.callbacks[node] = define(c, node, scope, given, wanted, object_scope is not None)
        body.reuse_key, body.captured, body.inference = key, c.flow, c.inference
        body.runs_at_once = c.called_at_once is node
        body.type = function_type(body.signature, c.home, outer.free)
        if node.name is not None:
            scope.values[node.name.name] = Symbol(node.name.name, "function", body.type)
        if wanted is not None:
            own = zip(wanted.type_parameters, body.signature.type_parameters, strict=False)
            returns = generics.instantiate(wanted.returns, dict(own))
            body.wanted = c.inference.settled(returns) if c.inference else returns
    c.body.log.append(body)
    if c.inference is not None and context is not None and context.free:
        c.inference.infer(body.type, context)  # Later callbacks of this argument may need it.
    return body.type


def assigned_method(c: Checker, node: ast.Function, context: Type | None) -> Type:
    """The function in `counter.next = function () { ... }` has a `this`."""
    if node.kind == "arrow":
        return expression(c, node, context)
    scope = Scope(c.scope)
    scope.values["this"] = _LOOSE_THIS
    return expression(c, node, context, scope)


def _contextual_types(
    c: Checker, node: ast.Function, wanted: Signature | None, after_error: bool
) -> list[Type | None]:
    if wanted is None:
        return [ERROR if after_error else None] * len(node.parameters)
    inference = c.inference
    if inference is not None:
        for position, parameter in enumerate(node.parameters):
            if (
                parameter.type is not None
                and not node.type_parameters
                and not parameter.rest
                and (taken := wanted.type_at(position)) is not None
                and taken.free
            ):
                inference.infer(written.resolve(parameter.type, c.scope), taken)
    found: list[Type | None] = []
    for position, parameter in enumerate(node.parameters):
        given = None
        if parameter.type is None:
            given = wanted.types_from(position) if parameter.rest else wanted.type_at(position)
            if given is None and parameter.default is None:
                given = ERROR  # The function takes more than it is given, which is reported.
            elif given is not None and given.free and inference is not None:
                given = inference.fix(given)
        found.append(given)
    return found


def define(
    c: Checker,
    node: ast.Function,
    outer: Scope,
    given: list[Type | None] | None = None,
    wanted: Signature | None = None,
    has_this: bool = False,
) -> Body:
    """A function's signature, and its body ready to be checked."""
    scope = Scope(outer)
    body = Body(node, scope)
    generic = (
        written.declare_type_parameters(node.type_parameters, scope) if node.type_parameters else ()
    )
    if node.this_type is not None:
        scope.values["this"] = Symbol("this", "this", written.lazily(node.this_type, scope))
    elif node.kind != "arrow" and wanted and wanted.origin and wanted.origin.node.this_type:
        scope.values["this"] = _LOOSE_THIS
    elif node.kind == "function" and not has_this:
        scope.values["this"] = _NO_THIS
    body.parameters = types = []
    for position, parameter in enumerate(node.parameters):
        types.append(_parameter_type(c, body, parameter, given[position] if given else None))
        if (
            position
            and node.parameters[position - 1].optional
            and not (parameter.optional or parameter.rest or parameter.default)
        ):
            c.realm.report(messages.REQUIRED_AFTER_OPTIONAL, parameter)
        for name in ast.bound_names(parameter.target):
            symbol = Symbol(
                name.name, "parameter", types[-1] if name is parameter.target else ERROR
            )
            symbol.body, symbol.annotated = body, parameter.type is not None
            binding.define(scope.values, name, symbol, scope)
    if wanted is not None and not wanted.parameters and isinstance(wanted.rest, Union):
        _tie_parameters(c, node, scope, wanted.rest)
    inherited = wanted.type_parameters if wanted is not None else ()
    body.signature = signatures.build(node, types, lambda: _outcome(body), generic or inherited)
    body.signature.method = node.kind == "method"
    if generic and node.this_type is not None:
        body.signature.this = scope.values["this"].type
    body.check = lambda: c.within(body, lambda: _check(c, body, node))
    c.bodies.append(body)
    return body


def _tie_parameters(c: Checker, node: ast.Function, scope: Scope, tuples: Type) -> None:
    """For `...args: [Error, null] | [null, T]`, testing one parameter narrows the others."""
    holder = Symbol("", "destructured", tuples).path
    for position, each in enumerate(node.parameters):
        if isinstance(each.target, ast.Name) and not (each.type or each.rest or each.default):
            symbol = scope.values[each.target.name]
            if writes.is_settled(c, symbol, 0):
                symbol.holders = [(holder, str(position))]


def _parameter_type(c: Checker, body: Body, parameter: ast.Parameter, given: Type | None) -> Type:
    scope = body.scope
    if parameter.type is not None:
        return signatures.annotated_type(parameter, scope)
    if given is not None:
        return construct.optional(given) if parameter.optional else widening.regular(given)
    target, default = parameter.target, parameter.default
    if default is None:
        if getattr(body.node, "kind", None) != "set":
            # In the body's own log, since another overload may yet give it a context.
            name = c.text(target)
            body.log.append(
                messages.IMPLICIT_ANY.at(c.realm.source, target.start, target.end, name)
            )
        return ArrayType(ERROR) if parameter.rest else ERROR
    found = c.out_of_order(default, scope, contexts.of_pattern(c, target))
    if isinstance(default, ast.ArrayLiteral) and not default.items:
        return ArrayType(ERROR)
    found = widening.widen(widening.widen_literal(found))
    if isinstance(target, ast.ObjectPattern) and isinstance(default, ast.ObjectLiteral):
        return _with_pattern_defaults(c, target, found, scope)
    return found


def _with_pattern_defaults(
    c: Checker, pattern: ast.ObjectPattern, type: Type, scope: Scope
) -> Type:
    """In `({ limit = 10 } = {})` the pattern says what the object may hold."""
    properties = dict(members.members_of(type).properties)
    for each in pattern.elements:
        if isinstance(each.key, str) and each.default is not None and each.key not in properties:
            held = widening.widen(widening.widen_literal(c.out_of_order(each.default, scope)))
            properties[each.key] = Property(each.key, construct.optional(held), optional=True)
    return construct.object_of(properties, c.home)


def _outcome(body: Body) -> Outcome | None:
    node = body.node
    assert isinstance(node, ast.Function)
    if body.outcome is None:
        if node.return_type is not None:
            body.outcome = signatures.declared_outcome(node, body.scope)
        else:
            body.finish()
    return body.outcome


def _check(c: Checker, body: Body, node: ast.Function) -> None:
    if body.captured:
        at_once = body.runs_at_once
        c.flow = body.captured if at_once else flows.carried_into(c, body.captured, node.start)
    if body.assumed:
        c.flow = body.assumed
    if node.return_type is not None:
        body.declared = body.signature.returns
        _check_predicate(c, body, node.return_type)
    for parameter, type in zip(node.parameters, body.parameters, strict=True):
        _enter_parameter(c, parameter, type)
    if isinstance(node.body, ast.Block):
        statements.function_body(c, node.body.body)
    elif node.body is not None:
        give(c, node.body, node.body)
    if node.kind == "constructor":
        body.last_flow = flows.join([c.flow, *(each.flow for each in body.returns)])
    ends = not flows.is_dead(c.flow)
    if node.kind == "get" and ends and not body.returns:
        c.report(messages.GETTER_WITHOUT_RETURN, node)
    if body.declared is None:
        result = _inferred_result(c, body, node, ends)
        body.outcome = result, _inferred_predicate(c, body, node) if result is BOOLEAN else None
    elif ends and node.return_type is not None:
        excused = F.VOID | F.ANY | (F.UNDEFINED | F.UNKNOWN if body.returns else 0)
        if not body.declared.flags & excused and body.declared is not UNDEFINED:
            c.report(messages.MISSING_RETURN, node.return_type, body.declared)


def _check_predicate(c: Checker, body: Body, node: ast.TypeNode) -> None:
    predicate = body.signature.predicate
    if predicate is not None and predicate.type is not None and predicate.position >= 0:
        subject = body.parameters[predicate.position]
        if not subject.free and not relations.assignable(predicate.type, subject):
            c.report(messages.BAD_PREDICATE, node, predicate.type, subject)


def _enter_parameter(c: Checker, parameter: ast.Parameter, type: Type) -> None:
    target, default = parameter.target, parameter.default
    if default is not None:
        found = c.expression(default, type)
        if parameter.type is not None:
            mismatches.require(c, default, found, type, at=parameter)
        if not found.flags & F.UNDEFINED:
            declared, type = type, construct.without(type, F.UNDEFINED)
            if isinstance(target, ast.Name) and type is not declared:
                symbol = c.scope.values[target.name]
                symbol.known = declared if parameter.type is not None else type
                c.flow = flows.narrowed(c.flow, symbol.path, type)
    if not isinstance(target, ast.Name):
        is_annotated = parameter.type is not None
        patterns.bind(c, target, type, patterns.declaring(c, "parameter"), None, is_annotated)


def give(c: Checker, value: ast.Expr | None, at: ast.Node) -> None:
    """Return from the function."""
    body = c.body
    declared, found = body.declared, None
    if value is not None:
        found = c.expression(value, declared or body.wanted)
        if declared is not None and not relations.assignable(found, declared):
            _report_returned(c, value, found, declared, at)
        elif declared is not None and body.signature.predicate is None:
            # A guard's result is only tested, and `return x && x.id` is how many are written.
            mismatches.require_checked(c, value, found, declared, at)
    elif declared is not None and not declared.flags & (F.UNDEFINED | F.VOID | F.TOP):
        c.report(messages.MISMATCH, at, declared, UNDEFINED)
    body.returns.append(Returned(found, value, c.flow, c.scope))
    c.flow = flows.UNREACHABLE


def _report_returned(
    c: Checker, value: ast.Expr, found: Type, declared: Type, at: ast.Node
) -> None:
    """For `return a ? b : c`, the error goes on the branch."""
    branches = c.branches.get(value)
    if branches is None or not isinstance(value, ast.Conditional):
        mismatches.report(c, value, found, declared, at)
        return
    for branch, type in zip((value.then, value.otherwise), branches, strict=True):
        if not relations.assignable(type, declared):
            deeper(_report_returned, c, branch, type, declared, branch)


def _inferred_result(c: Checker, body: Body, node: ast.Function, ends: bool) -> Type:
    types = [each.type for each in body.returns if each.type is not None]
    wanted = body.wanted
    if not types:
        if not ends and not body.returns and body.captured is not None:
            return NEVER
        return UNDEFINED if wanted is not None and wanted.flags & F.UNDEFINED else VOID
    if ends or len(types) < len(body.returns):
        types.append(UNDEFINED)
    # A recursive call adds nothing to the values that the other paths return.
    if len(types) > 1 and any(each is not ERROR and each.flags & ~F.NULLISH for each in types):
        types = [each for each in types if each is not ERROR]
    result = construct.reduced_union(types)
    if result.flags & F.FRESH and not result.flags & F.UNION:
        result = contexts.stored(c, result, wanted)
    return widening.widen(result)


def _inferred_predicate(c: Checker, body: Body, node: ast.Function) -> Predicate | None:
    """`x => x !== null` is a type guard, if its `false` also rules the type out."""
    if len(body.returns) != 1 or (test := body.returns[0].value) is None:
        return None
    c.scope = body.returns[0].scope
    flow = body.returns[0].flow
    holds = None
    for position, parameter in enumerate(node.parameters):
        declared = body.parameters[position]
        if not isinstance(parameter.target, ast.Name) or parameter.rest or declared is BOOLEAN:
            continue
        if not declared.flags & (F.UNION | F.TOP | F.VARIABLE) and not _may_have_subtypes(declared):
            continue
        symbol = body.scope.values[parameter.target.name]
        if holds is None:
            holds = conditions.narrow(c, flow, test, True)
        proven = holds.get(symbol.path)
        if proven is None or proven.key == declared.key or not writes.is_settled(c, symbol, 0):
            continue
        refuted = conditions.narrow(c, flows.narrowed(flow, symbol.path, proven), test, False)
        if refuted.get(symbol.path) is NEVER:
            return Predicate(position, proven)
    return None


def _may_have_subtypes(type: Type) -> bool:
    return bool(type.flags & F.OBJECT) and not isinstance(type, ArrayType)
