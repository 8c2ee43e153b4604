"""What is known about variables and property paths at one point in the code.

A flow maps a path to a type narrower than its declared one. Flows never change, so branches share
them. Like TypeScript, this is unsound on purpose: a call is assumed to change nothing.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from submilli.lang.check.code import writes
from submilli.lang.check.scopes import Path, Symbol
from submilli.lang.check.typesystem import construct, members, narrowing, operators, relations
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import NEVER, UNDEFINED, UNKNOWN, Type, Union
from submilli.lang.check.typesystem.work import current
from submilli.lang.numerals import number_text
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.code.checker import Checker

Flow: TypeAlias = dict[Path, Type]

NOTHING_KNOWN: Flow = {}
_DEAD = Symbol("", "dead", NEVER).path
UNREACHABLE: Flow = {_DEAD: NEVER}

_WORD = re.compile(r"[\w$]+")
_MAX_PATH = 12
_ENTRIES_PER_STEP = 64


def is_dead(flow: Flow) -> bool:
    return _DEAD in flow


def killed(flow: Flow) -> Flow:
    """Unreachable, but with its narrowing: `assertNever(x)` may follow an exhaustive `switch`."""
    return {**flow, _DEAD: NEVER}


def _pay_for(flow: Flow, weight: int = 1) -> None:
    if len(flow) * weight > _ENTRIES_PER_STEP:
        current().spend(len(flow) * weight // _ENTRIES_PER_STEP)


def join(flows: Sequence[Flow]) -> Flow:
    """Where paths meet. If the others add nothing to the first, it is the result itself."""
    live = [flow for flow in flows if _DEAD not in flow]
    if not live:
        return flows[-1] if flows else UNREACHABLE
    first = joined = live[0]
    others = [flow for flow in live if flow is not first]
    if not first or not others:
        return first
    differing: dict[Path, None] = {}
    for flow in others:
        _pay_for(first, 2)
        find = flow.get
        differing |= {path: None for path, type in first.items() if find(path) is not type}
    for path in differing:
        types = [type for flow in live if (type := flow.get(path)) is not None]
        whole = construct.union(types) if len(types) == len(live) else None
        if whole is not None and whole.key == first[path].key:
            continue
        if joined is first:
            joined = first.copy()
        if whole is None:
            del joined[path]
        else:
            joined[path] = _simplest(whole, path[0].known if len(path) == 1 else None)
    return joined


def _simplest(whole: Type, declared: object) -> Type:
    """Where all the parts of a type have come together again, it is that type."""
    keys = whole.keys if isinstance(whole, Union) else frozenset[object]()
    if isinstance(declared, Type) and (declared.key == whole.key or declared.key in keys):
        return whole if whole.flags & F.UNASSIGNED else declared
    if narrowing.ANY_VALUE.keys <= keys:
        return UNKNOWN
    return construct.without_refinements(whole) if whole.flags & F.INTERSECTION else whole


def path_of(c: Checker, node: ast.Node) -> Path | None:
    """The path that an expression reads, if it is one that can be narrowed."""
    steps: list[object] = []
    while len(steps) < _MAX_PATH:
        if type(node) is ast.Name or type(node) is ast.This:
            symbol = c.scope.value(node.name if type(node) is ast.Name else "this")
            if symbol is None:
                return None
            return (symbol, *reversed(steps)) if steps else symbol.path
        if type(node) is ast.Member:
            steps.append(node.name)
            node = node.object
        elif type(node) is ast.Index and (key := _key_of(c, node.index)) is not None:
            steps.append(key)
            node = node.object
        elif type(node) is ast.NonNull:
            node = node.value
        elif type(node) is ast.OptionalChain:
            node = node.chain
        else:
            break
    return None


def _key_of(c: Checker, index: ast.Expr) -> str | Symbol | None:
    if type(index) is ast.Literal:
        value = index.value
        return number_text(value) if type(value) is float else value if type(value) is str else None
    if type(index) is ast.Member and type(index.object) is ast.Name:
        enum = c.scope.value(index.object.name)
        member = enum and enum.kind == "enum" and members.property_type(enum.type, index.name)
        return operators.name_of_key(member) if member else None
    symbol = c.scope.value(index.name) if type(index) is ast.Name else None
    if symbol is None or not writes.is_settled(c, symbol, index.start):
        return None
    return (operators.name_of_key(symbol.type) if symbol.kind == "const" else None) or symbol


def variable_type(flow: Flow, symbol: Symbol) -> Type:
    known = flow.get(symbol.path)
    if symbol.holders:
        holder, name = symbol.holders[0]
        if holder[0].kind == "destructured" and (narrowed := flow.get(holder)) is not None:
            declared = construct.map_options(
                narrowed, lambda option: members.property_type(option, name) or UNDEFINED
            )
            return refine(known, declared) if known else declared
    return known or symbol.type


def type_at(flow: Flow, path: Path) -> Type | None:
    type: Type | None = variable_type(flow, path[0])
    for length in range(2, len(path) + 1):
        assert type is not None
        owner, key = narrowing.present(type), path[length - 1]
        if isinstance(key, str):
            type = members.property_type(owner, key)
        else:
            type = operators.indexed(owner, variable_type(flow, key))
        if type is None:
            return None
        if (known := flow.get(path[:length])) is not None:
            type = refine(known, type)
    return type and construct.without(type, F.UNASSIGNED)


def refine(known: Type, declared: Type) -> Type:
    """What was learnt of a property, given that its object may have been narrowed since."""
    if known is declared or known.flags & F.UNASSIGNED or relations.assignable(known, declared):
        return known
    kept = construct.keep(known, lambda option: relations.assignable(option, declared))
    return declared if kept is NEVER else kept


def narrowed(flow: Flow, path: Path, type: Type) -> Flow:
    if len(path) > 1:
        path[0].has_paths = True
    _pay_for(flow)
    return {**flow, path: type}


def without(flow: Flow, symbols: Iterable[Symbol]) -> Flow:
    """Forget the variables of a scope that has ended."""
    ended = [each.path for each in symbols if each.path in flow]
    if ended:
        _pay_for(flow)
        flow = flow.copy()
        for path in ended:
            del flow[path]
    return flow


def still_needed(c: Checker, flow: Flow, position: int) -> Flow:
    """Forget what no later code names, so that a long function's flow stays small."""
    if c.last_mentions is None:
        c.last_mentions = {word[0]: word.start() for word in _WORD.finditer(c.realm.source.text)}
    last = c.last_mentions.get
    return {path: type for path, type in flow.items() if last(path[0].name, position) >= position}


def assign(c: Checker, path: Path, declared: Type, assigned: Type | None) -> None:
    """Forget what was known of `path` and below it, and note which option it now holds."""
    flow, root = c.flow, path[0]
    c.assignments += 1
    if root.has_paths and flow:
        _pay_for(flow, 2)
        size = len(path)
        stale = [each for each in flow if each[0] is root and len(each) > size]
        if stale := [each for each in stale if each[:size] == path]:
            flow = flow.copy()
            for each in stale:
                del flow[each]
    type = declared
    if assigned is not None:
        if root.automatic and len(path) == 1:
            type = assigned
        elif isinstance(declared, Union):
            type = narrowing.by_assignment(declared, assigned)
    if type is not flow.get(path, declared):
        flow = narrowed(flow, path, type)
    if flow is not c.flow:
        c.flow = flow
        if c.body.trail is not None:
            c.body.trail.append(flow)


def carried_into(c: Checker, captured: Flow, position: int) -> Flow:
    """What a function written at `position` still knows whenever it is called."""
    _pay_for(captured, 8)
    return {
        path: type
        for path, type in captured.items()
        if len(path) == 1 and not type.flags & F.UNASSIGNED and path is not _DEAD
        if writes.is_settled(c, path[0], position)
    }
