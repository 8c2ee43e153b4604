"""Lets a Package rely on its types where it calls `check`, although its caller's types can lie.

Through `any`, a program can pass `"900"` as a number, which slips past `amount > 100` in a `deny`
rule, or pass as a string an object that gives one text to the rules and another to the request.
"""

from __future__ import annotations

from submilli.lang.check import shapes
from submilli.lang.check.checked import CheckedModule, TypeArgument
from submilli.lang.check.output.erasure import Eraser
from submilli.lang.check.shapes import Shape
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import ArrayType, ObjectType, Type
from submilli.lang.check.typesystem.work import Work
from submilli.lang.globals import ambient
from submilli.lang.syntax import nodes as ast
from submilli.lang.syntax.nodes.base import walk

_KINDS = {str: "string", float: "number", bool: "boolean", int: "bigint"}
_ABSENT = tuple(shapes.Basic(kind, kind) for kind in ("null", "undefined"))
_PRIMITIVES = (*(shapes.Basic(kind, kind) for kind in _KINDS.values()), *_ABSENT)


def add_guards(checked: CheckedModule) -> None:
    """`checked` must have its types recorded."""
    Work(ambient()).run(_add_guards, checked)


def _add_guards(checked: CheckedModule) -> None:
    types, eraser = checked.interface.recorded, Eraser()
    for statement in checked.tree.body:
        nodes = list(walk(statement))
        calls = [n for n in nodes if isinstance(n, ast.Call) and _is_check(types.get(n.callee))]
        if calls or (isinstance(statement, ast.Declaration) and "export" in statement.modifiers):
            for read in _reads(nodes):
                if read in types and _is_scalar(types[read]):
                    checked.checks.setdefault(read, _any_primitive(eraser.shape(types[read])))
        for call in calls:
            context = call.arguments[-1]
            if context in types:
                declared = _kinds_only(eraser.shape(types[context]))
                checked.type_arguments[call] = TypeArgument(declared)
            for read in _reads(list(walk(context))):  # As in `{ to: names.join() }`.
                array = types.get(read)
                if isinstance(array, ArrayType) and _is_scalar(array.element):
                    item = _any_primitive(eraser.shape(array.element))
                    checked.checks.setdefault(read, shapes.ArrayOf(eraser.shape(array).text, item))


def _reads(nodes: list[ast.Node]) -> list[ast.Expr]:
    """Variables and properties, except where they are assigned, or tested with `typeof`."""
    exempt = {n.operand for n in nodes if isinstance(n, ast.Unary) and n.operator == "typeof"}
    assigned = {n.target for n in nodes if isinstance(n, ast.Assign | ast.Update)}
    found = (n for n in nodes if isinstance(n, ast.Name | ast.Member | ast.Index))
    return [n for n in found if n not in exempt and n not in assigned]


def _is_scalar(type: Type) -> bool:
    return bool(type.flags & F.SCALAR) and not type.flags & F.KINDS & ~F.PRIMITIVE


def _any_primitive(declared: Shape) -> Shape:
    return shapes.AnyOf(declared.text, _PRIMITIVES)


def _is_check(callee: Type | None) -> bool:
    signatures = callee.members.calls if isinstance(callee, ObjectType) else ()
    return any(each.origin and each.origin.module == "submilli:security" for each in signatures)


def _kinds_only(shape: Shape) -> Shape:
    """What filters tell apart. Any part may be absent, as Packages pass `null` for a string."""
    options: tuple[Shape, ...]
    match shape:
        case shapes.Basic() if shape.kind in _KINDS.values():
            options = (shape,)
        case shapes.Exactly():
            options = (shapes.Basic(shape.text, _KINDS[type(shape.value)]),)
        case shapes.AnyOf():
            options = tuple(_kinds_only(each) for each in shape.options if not _is_absent(each))
        case shapes.ArrayOf():
            options = (shapes.ArrayOf(shape.text, _kinds_only(shape.item)),)
        case shapes.ObjectOf():
            fields = tuple(shapes.Field(f.name, _kinds_only(f.shape)) for f in shape.fields)
            options = (shapes.ObjectOf(shape.text, fields),)
        case _:
            return shapes.Anything(shape.text)
    return shapes.AnyOf(shape.text, (*options, *_ABSENT))


def _is_absent(shape: Shape) -> bool:
    return isinstance(shape, shapes.Basic) and shape.kind in ("null", "undefined")
