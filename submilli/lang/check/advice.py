"""The help and notes that an error gets from its particulars. Nothing here runs for sound code."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from submilli import suggestions
from submilli.lang.check import habits, messages
from submilli.lang.check.typesystem import (
    construct,
    discriminants,
    members,
    narrowing,
    relations,
    structure,
)
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.display import quote, show, show_members
from submilli.lang.check.typesystem.model import (
    NEVER,
    NUMERIC_KEY,
    ArrayType,
    Literal,
    ObjectType,
    TupleType,
    Type,
    Union,
    options_of,
)
from submilli.lang.check.typesystem.work import current
from submilli.lang.utf16 import from_units

if TYPE_CHECKING:
    from submilli.lang.check.modules import ModuleInterface
    from submilli.lang.check.scopes import Scope
    from submilli.lang.syntax import nodes as ast
    from submilli.lang.syntax.diagnostics import Diagnostic

_BRIEF = 60
_MAX_LISTED = 60
_MAX_CANDIDATES = 2000
_MAX_PATH = 6
_SEARCHES = ("includes", "indexOf", "has")
_TYPE_KEYWORDS = ("string", "number", "boolean", "bigint", "unknown", "undefined", "object", "void")


def brief(code: str) -> str:
    """A piece of the program, short enough to quote."""
    code = " ".join(code[: 4 * _BRIEF].split())
    return code if len(code) <= _BRIEF else code[: _BRIEF - 3] + "..."


def listed(names: Sequence[str]) -> str:
    shown = ", ".join(f"`{from_units(name)}`" for name in names[:_MAX_LISTED])
    return shown + ", ..." * (len(names) > _MAX_LISTED)


def count_range(least: int, most: int | None) -> str:
    count = f"at least {least}" if most is None else f"{least} to {most}" if most > least else least
    return f"{count} argument{'s' * ((most or least) != 1)}"


def nearest(name: str, known: Iterable[str]) -> str | None:
    """`suggestions.nearest`, with its work bounded and paid for."""
    by_start = {each[:_BRIEF]: each for each in islice(known, _MAX_CANDIDATES)}
    current().spend(len(by_start) // 4)
    found = suggestions.nearest(name[:_BRIEF], by_start, 0.7)
    return None if found is None else from_units(by_start[found])


def _did_you_mean(name: str, known: Iterable[str]) -> str | None:
    found = nearest(name, known)
    return found and f"did you mean `{found}`?"


def explain_name(error: Diagnostic, name: str, scope: Scope) -> None:
    this = scope.value("this") if scope.classes else None
    if name in habits.GLOBALS:
        error.code, error.message = "unsupported", f"`{name}` is not available"
        error.help = habits.GLOBALS[name]
    elif scope.type(name) is not None:
        error.message = f"`{name}` is a type, and has no value at run time"
        error.help = f"to check a value against it, write `value as {name}`"
    elif this is not None and name in members.members_of(this.type).properties:
        error.help = f"did you mean `this.{name}`?"
    else:
        error.help = _did_you_mean(name, scope.visible()) or "declare or import it"


def unknown_type(node: ast.TypeReference, scope: Scope) -> None:
    name = node.name
    error = scope.realm.report(messages.UNKNOWN_TYPE, node, name)
    owner, _, last = name.rpartition(".")
    if owner:
        symbol = scope.type(owner)
        error.help = _did_you_mean(last, (symbol and symbol.namespace) or ())
    elif name in habits.GLOBALS:
        error.code, error.help = "unsupported", habits.GLOBALS[name]
    elif scope.value(name) is not None:
        error.help = f"`{name}` is a value: its type is `typeof {name}`"
    else:
        known = [*scope.visible(types=True), *_TYPE_KEYWORDS]
        error.help = _did_you_mean(name, known) or "declare or import it"


def explain_export(error: Diagnostic, name: str, module: ModuleInterface) -> None:
    if (found := nearest(name, module.names)) is not None:
        error.help = f"did you mean `{found}`?\n{module.declaration(found)}"
    error.notes = [f"it exports {listed(module.names)}"]


def explain_property(error: Diagnostic, owner: Type, name: str) -> None:
    options = options_of(owner)
    lacking = [each for each in options if members.property_type(each, name) is None]
    if owner is NEVER:
        error.help = (
            "earlier tests or its first value rule out every type: if a callback assigns the "
            "variable, use a loop, or declare it as `let x = null as Type | null`"
        )
    elif owner.flags & F.KINDS == F.VOID:
        error.help = "the call gives no value: use `map` for `forEach`, or add a `return`"
    elif name.isdigit() and members.iterated(owner) is not None:
        error.help = f"make an array first: `[...value][{name}]`"
    elif owner is NUMERIC_KEY:
        error.help = "`for...in` gives the indexes: write `for (const item of items)`"
    elif isinstance(owner, (ArrayType, TupleType)) and members.find_property(
        ArrayType(NEVER), name
    ):
        error.help = f"the array is read-only: change a copy, as in `[...items].{name}(...)`"
    elif len(lacking) < len(options):
        error.help = f"`{show(lacking[0])}` lacks it: narrow the value first, by a tag or with `in`"
    else:
        kind = members.apparent(options[0]).name
        error.help = habits.MEMBERS.get(f"{kind}.{name}") or habits.MEMBERS.get(name)
        suggest_property(error, owner, name)
        if isinstance(owner, ObjectType) and owner.is_literal and not error.help:
            error.help = f"give the object `{name}` where it is made, or a type that has it"


def explain_missing_in_callback(error: Diagnostic, was_tested: bool, program: str) -> None:
    if was_tested:
        error.help = "a test outside a callback does not hold inside: copy it to a `const` first"
    elif ".filter(Boolean)" in program:
        error.notes = ["`filter(Boolean)` does not narrow a type: use `filter((x) => x != null)`"]


def explain_argument(error: Diagnostic, callee: str, given: Type, wanted: Type) -> None:
    if callee in _SEARCHES and wanted.flags & F.LITERAL and relations.assignable(wanted, given):
        # A cast of the value would throw for the very values that the search is to find out.
        wider = f"ReadonlySet<{show(given)}>" if callee == "has" else f"readonly {show(given)}[]"
        error.help = f"widen the collection: `(items as {wider}).{callee}(value)`"
    elif callee in ("max", "min") and members.as_array(given) and wanted.flags & F.NUMBER:
        error.help = f"spread the array: `{callee}(...items)`"
    elif callee in ("push", "unshift", "concat") and members.iterated(wanted) is NEVER:
        error.help = "give the empty array a type, as in `[] as Item[]`"


def suggest_property(error: Diagnostic, owner: Type, name: str) -> None:
    types = [members.apparent(each) for each in options_of(owner)[:_MAX_LISTED]]
    names = list(dict.fromkeys(key for each in types for key in each.members.properties))
    error.help = error.help or _did_you_mean(name, names)
    if len(types) == 1 and names and (only := types[0]).name is not None:
        if (only.nominal is None or not only.nominal.built_in) and not only.name.startswith(
            "typeof import"
        ):
            error.notes = [f"`{show(only)}` is `{show_members(only)}`"]
            return
        error.notes = [f"its members are {listed(names)}"]


def explain_index(error: Diagnostic, owner: Type) -> None:
    if members.is_built_in(owner, "Map"):
        error.help = "use `get(key)` and `set(key, value)`"
    elif isinstance(owner, (ArrayType, TupleType)) or owner.flags & F.STRING:
        error.help = "an index must be a number"
    elif isinstance(owner, ObjectType) and owner.is_literal and not owner.members.properties:
        error.help = "give the empty object a type: `{} as Record<string, Value>`"
    else:
        error.help = (
            "declare the object as a `Record<string, Value>`, or the key as `keyof typeof object`"
        )


def explain_iteration(error: Diagnostic, type: Type) -> None:
    if type.flags & F.OBJECT:
        error.help = "for an object, use `Object.entries`, `Object.keys` or `Object.values`"


def explain_number(error: Diagnostic, type: Type) -> None:
    if members.is_built_in(type, "Date"):
        error.help = "use `getTime()`"
    elif isinstance(type, ObjectType) and type.members.calls:
        error.help = "it is a function: call it"
    elif members.property_type(type, "until") is not None:
        error.help = "measure with `a.until(b)`, and order with the type's static `compare`"
    elif type.flags & F.STRING:
        error.help = "convert it with `Number(...)`, or order text with `a.localeCompare(b)`"
    else:
        error.help = "convert it with `Number(...)`"


def explain_literal(error: Diagnostic, given: Type, wanted: Type) -> None:
    """Suggest the nearest of the strings that a type allows."""
    allowed = [o.value for o in options_of(wanted) if isinstance(o, Literal)]
    if isinstance(given, Literal) and isinstance(given.value, str):
        found = nearest(given.value, [each for each in allowed if isinstance(each, str)])
        if found is not None and found != given.value:
            error.help = f"did you mean `{quote(found)}`?"
    if allowed and isinstance(wanted, Union) and wanted.alias:
        error.notes = [f"`{wanted.alias}` is `{show(Union(wanted.options))}`"]


def explain_mismatch(error: Diagnostic, source: Type, target: Type) -> None:
    """Follow the types down to the part that differs."""
    path = ""
    if isinstance(target, Union) and isinstance(source, ObjectType):
        tagged = discriminants.matching_options(target, source)
        target = tagged[0] if len(tagged) == 1 else target
    for _ in range(_MAX_PATH):
        step = _differing_part(source, target)
        if step is None:
            break
        path, source, target = path + step[0], step[1], step[2]
    place = f"`{from_units(path.removeprefix('.'))}`"
    _explain_leaf(error, source, target)
    if path:
        error.notes = [f"{place} should be `{show(target)}`, but is `{show(source)}`", *error.notes]


def _differing_part(source: Type, target: Type) -> tuple[str, Type, Type] | None:
    target = construct.without(target, F.ABSENT)
    if source.flags & F.KINDS != F.OBJECT or target.flags & (F.UNION | F.GENERIC):
        return None
    if isinstance(source, Union):
        return next(
            (("", o, target) for o in source.options if not relations.assignable(o, target)), None
        )
    pairs: list[tuple[str, Type, Type]] = []
    is_walked = isinstance(target, ArrayType) or members.is_built_in(target, "Iterable")
    if isinstance(source, (ArrayType, TupleType)) and is_walked:
        pairs = [("[]", members.element_of(source), members.iterated(target) or NEVER)]
    elif target.flags & F.OBJECT and not _missing(source, target) and not _is_native(target):
        have, want = members.members_of(source), members.members_of(target)
        pairs = [
            (f".{name}", members.read(own, source), members.read(prop, source))
            for name, prop in want.properties.items()
            if (own := have.properties.get(name)) is not None
        ]
        if len(have.calls) == len(want.calls) == 1 and not want.calls[0].returns.flags & F.VOID:
            pairs.append(("()", have.calls[0].returns, want.calls[0].returns))
    return next((each for each in pairs if not relations.assignable(each[1], each[2])), None)


def _is_native(type: Type) -> bool:
    nominal = type.nominal if isinstance(type, ObjectType) else None
    is_class = nominal and nominal.built_in and not show(type).endswith("Options")
    return isinstance(type, (ArrayType, TupleType)) or bool(is_class)


def _is_record(type: Type) -> bool:
    return isinstance(type, ObjectType) and bool(type.members.indexes)


def _missing(source: Type, target: Type) -> list[str]:
    if _is_native(target) or target.flags & F.KINDS != F.OBJECT or source.flags & F.UNION:
        return []
    wanted = members.members_of(target).properties
    return [n for n, p in wanted.items() if not p.optional and not members.find_property(source, n)]


def _explain_leaf(error: Diagnostic, source: Type, target: Type) -> None:
    present = narrowing.present(source)
    wanted = construct.without(target, F.ABSENT)
    if source.flags & F.NULLISH and present is not NEVER and relations.assignable(present, target):
        error.help = "it may be missing: test it first, or give a default with `??`"
    elif source.flags & F.UNKNOWN:
        error.help = f"write `value as {show(target)}`, which checks the value"
    elif source.flags & F.OBJECT and (missing := _missing(source, wanted)):
        error.help = f"add {listed(missing)}"
    elif extra := structure.excess_property(source, target):
        error.help = f"remove `{from_units(extra)}`"
    elif wanted.flags & F.LITERAL and source.flags & wanted.flags & F.STRING:
        explain_literal(error, source, target)
        if not source.flags & F.LITERAL:
            error.help = (
                "annotate the value, or add `as const`, where it is made; "
                f"or write `value as {show(wanted)}`, which throws for any other"
            )
    elif (source.flags & F.KINDS, wanted.flags & F.KINDS) == (F.STRING, F.NUMBER):
        error.help = "convert it with `Number(...)`"
    elif (source.flags & F.KINDS, wanted.flags & F.KINDS) == (F.NUMBER, F.STRING):
        error.help = "convert it with `String(...)`"
    elif target is NEVER:
        error.help = "no value fits here: handle this case earlier, or narrow the key"
    elif target.flags & F.KINDS == F.NULL:
        error.help = f"give the `null` that it starts as a type: `null as {show(source)} | null`"
    elif source.flags & F.VOID:
        error.help = "the function gives no value: a body in braces needs `return`"
    elif present is NEVER:
        error.help = f"add `| {show(source)}` to the type, or give another value"
    elif isinstance(source, ArrayType) and isinstance(wanted, TupleType):
        error.help = "an array may have any length: write `[a, b] as const` where it is made"
    elif isinstance(source, (ArrayType, TupleType)) and source.readonly:
        error.help = "it is read-only: pass a copy, `[...items]`, or accept a `readonly` array"
    elif isinstance(source, ObjectType) and source.nominal and _is_record(wanted):
        error.help = "an interface or class has no index signature: pass a copy, `{ ...value }`"
    elif any(relations.assignable(each, target) for each in options_of(source)):
        error.help = "narrow it first, with `typeof`, `in` or a test of its tag"
