"""Warnings about `check`: whether each call is where it belongs, and agrees with its tag."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from submilli.lang.syntax import nodes as ast
from submilli.lang.syntax.diagnostics import Diagnostic
from submilli.lang.utf16 import from_units
from submilli.packages.analysis.read_once import read_once_warnings
from submilli.packages.analysis.typed import TypedModule
from submilli.packages.outline import Routine, is_public
from submilli.packages.tags import MalformedTag, Tag, parse_tag, tags_of

_WHERE_IT_BELONGS = (
    "call it directly in the exported function, so that one body shows what is checked"
)


def check_warnings(module: TypedModule, public: Collection[Routine]) -> Iterator[Diagnostic]:
    routines = {routine.function: routine for routine in module.routines}
    within: dict[ast.Function, list[ast.Call]] = {}
    directly: dict[ast.Function, list[ast.Call]] = {}
    for use in module.uses.values():
        if use.is_check and isinstance(call := use.call, ast.Call):
            around = module.scopes.functions_around(call)
            if not around:
                yield _misplaced(module, call, "at top level or in a field initialiser")
                continue
            within.setdefault(around[-1], []).append(call)
            directly.setdefault(around[0], []).append(call)
    for function, calls in directly.items():
        routine = routines.get(function)
        if routine is None:
            is_nested = module.scopes.functions_around(function)
            place = "in a nested function" if is_nested else "in an anonymous function"
            yield _misplaced(module, calls[0], place)
        elif routine not in public:
            is_private = routine.member and not is_public(routine.member)
            kind = "is a private member" if is_private else "the Package does not export"
            place = f"in `{routine.name}`, which {kind}"
            yield from (_misplaced(module, call, place) for call in calls)
        yield from read_once_warnings(module, function, calls)
    for function, routine in routines.items():
        if function.body is not None:
            yield from _tag_warnings(module, routine)
            yield from _disagreements(module, routine, within.get(function, ()))


def literal_name(call: ast.Call | ast.New) -> str | None:
    """The capability that a call of `check` names."""
    match call.arguments:
        case [ast.Literal(value=str(name)), *_]:
            return from_units(name)
    return None


def _misplaced(module: TypedModule, call: ast.Call, place: str) -> Diagnostic:
    return module.warning(call, "check-placement", f"`check` is called {place}", _WHERE_IT_BELONGS)


def _tag_warnings(module: TypedModule, routine: Routine) -> Iterator[Diagnostic]:
    names = routine.parameters
    for written in (t for each in routine.comments for t in each.tags if t.name == "capability"):
        try:
            tag = parse_tag(written)
        except MalformedTag as fault:
            advice = "write `@capability name { parameter, field: $parameter.key, other: string }`"
            message = f"malformed `@capability` tag: {fault}"
            yield module.warning(written, "malformed-tag", message, advice)
            continue
        for binding in [each for each in tag.bindings if each.path]:
            name, path = binding.path[0], binding.path[1:]
            if name not in names:
                problem = f"`{name}`, which is no parameter of `{routine.name}`"
            elif not module.field_type(routine.function, names.index(name), path):
                problem = f"`{'.'.join(path)}`, which is no property of `{name}`"
            else:
                continue
            advice = f"if the Package computes it, give its type: `{binding.field}: string`"
            message = f"`@capability` binding names {problem}"
            yield module.warning(binding, "unknown-binding", message, advice)


def _disagreements(
    module: TypedModule, routine: Routine, calls: Sequence[ast.Call]
) -> Iterator[Diagnostic]:
    tags = [tag for comment in routine.comments for tag in tags_of(comment)]
    for call in calls:
        name = literal_name(call)
        if name is None:
            message = "the capability name of this `check` is not a string literal"
            yield module.warning(call, "dynamic-check", message, "write the name out in the call")
        elif matching := [tag for tag in tags if tag.name == name]:
            yield from _field_differences(module, call, matching)
        else:
            message = f"`check` of `{name}` has no `@capability` tag"
            advice = f"add `@capability {name} {{ ... }}` to the doc comment of `{routine.name}`"
            yield module.warning(call.arguments[0], "untagged-check", message, advice)
    checked = set(map(literal_name, calls))
    for tag in tags:
        if tag.name not in checked:
            message = f"`@capability {tag.name}` has no matching `check` call"
            advice = f'a tag enforces nothing: call `check("{tag.name}", {{ ... }})` before acting'
            yield module.warning(tag, "unchecked-tag", message, advice)


def _field_differences(
    module: TypedModule, call: ast.Call, tags: Sequence[Tag]
) -> Iterator[Diagnostic]:
    payload = ast.bare_target(call.arguments[-1])
    if not isinstance(payload, ast.ObjectLiteral):
        return
    written = [each for each in payload.properties if isinstance(each, ast.Property)]
    keys = [from_units(each.key) for each in written if isinstance(each.key, str)]
    bindings = {binding.field: binding for tag in tags for binding in tag.bindings}
    for key in keys:
        if key not in bindings:
            message = f"payload key `{key}` missing from `@capability` binding"
            yield module.warning(payload, "untagged-field", message, None)
    if len(keys) == len(payload.properties):  # A spread or computed key may supply any field.
        for field in bindings:
            if field not in keys:
                message = f"`@capability` field `{field}` missing from `check` payload"
                yield module.warning(bindings[field], "unchecked-field", message, None)
