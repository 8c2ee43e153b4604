"""An export of a source module in brief, as a diagnostic shows it."""

from __future__ import annotations

from submilli.lang.check.scopes import Symbol, TypeSymbol
from submilli.lang.check.typesystem import members
from submilli.lang.check.typesystem.display import show, show_members, show_signature
from submilli.lang.check.typesystem.model import ObjectType, Union


def describe(name: str, value: Symbol | None, type: TypeSymbol | None) -> str:
    if type is not None and type.known is not None:
        return _type(name, type, "class" if value else "interface")
    assert value is not None
    calls = members.members_of(value.type).calls
    headings = (f"export function {show_signature(name, each)};" for each in calls)
    return "\n".join(headings) or f"export const {name}: {show(value.type)};"


def _type(name: str, symbol: TypeSymbol, keyword: str) -> str:
    if symbol.parameters:
        name += f"<{', '.join(each.name for each in symbol.parameters)}>"
    type = symbol.type
    if isinstance(type, ObjectType) and type.nominal:
        return f"export {keyword} {name} {show_members(type)}"
    if isinstance(type, Union):
        type = Union(type.options)  # Without its own name.
    text = show_members(type) if isinstance(type, ObjectType) else show(type)
    return f"export type {name} = {text};"
