"""A source module's declarations as text: doc comments and signatures, with no bodies."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from submilli.lang.check.scopes import Scope
from submilli.lang.check.typesystem import display, members, widening
from submilli.lang.check.typesystem.model import Type
from submilli.lang.syntax import nodes as ast

_ROOM = 4000


def describe(statements: Sequence[ast.Stmt], scope: Scope, local: str, exported: str) -> str:
    """The declarations of the name `local`, under the name `exported`."""
    text = scope.realm.source.text
    found = []
    for node in statements:
        if not isinstance(node, ast.Declaration) or local not in declared_names(node):
            continue
        if isinstance(node, ast.FunctionDeclaration):
            calls = members.members_of(scope.values[local].type).calls
            own = [each for each in calls if each.origin and each.origin.node is node.function]
            if not own:
                continue
            heading = f"function {exported}{_heading(text, node.function, own[0].returns)};"
        elif isinstance(node, ast.VariableDeclaration):
            heading = f"const {exported}: {_shown(scope.values[local].type)};"
        elif isinstance(node, ast.ClassDeclaration):
            heading = _class(node, scope, exported)
        else:
            name = node.name  # type: ignore[attr-defined]
            keyword = text[node.start : name.start].split()[-1]
            heading = f"{keyword} {exported}{text[name.end : node.end]}"
        found.append(f"{_doc(text, node.doc)}export {heading}")
    if not found and local in scope.values:
        return f"export const {exported}: {_shown(scope.values[local].type)};"
    return "\n".join(found)


def declared_names(node: ast.Declaration) -> list[str]:
    if isinstance(node, ast.VariableDeclaration):
        return [name.name for each in node.declarators for name in ast.bound_names(each.target)]
    return [node.name.name]  # type: ignore[attr-defined]


def _shown(type: Type) -> str:
    return display.show(widening.widen(type), _ROOM)


def _doc(text: str, offset: int | None, indent: str = "") -> str:
    if offset is None:
        return indent
    first, *rest = text[offset : text.index("*/", offset) + 2].split("\n")
    lines = [first, *(" " + line.strip() for line in rest), ""]
    return "\n".join(indent + line for line in lines)


def _slice(text: str, nodes: Sequence[ast.Node], brackets: str) -> str:
    inner = ", ".join(text[each.start : each.end] for each in nodes)
    return brackets[0] + inner + brackets[1] if inner else ""


def _heading(text: str, node: ast.Function, returns: Type | None) -> str:
    """From the type parameters to the return type, as written where they are."""
    parameters = ", ".join(_parameter(text, each) for each in node.parameters)
    heading = f"{_slice(text, node.type_parameters, '<>')}({parameters})"
    if node.return_type is not None:
        return f"{heading}: {text[node.return_type.start : node.return_type.end]}"
    return heading if returns is None else f"{heading}: {_shown(returns)}"


def _parameter(text: str, node: ast.Parameter) -> str:
    return text[node.target.start if node.modifiers else node.start : node.end]


def _class(node: ast.ClassDeclaration, scope: Scope, name: str) -> str:
    text, definition = scope.realm.source.text, node.definition
    heading = f"class {name}{_slice(text, definition.type_parameters, '<>')}"
    if (base := definition.base) is not None:
        arguments = _slice(text, definition.base_arguments, "<>")
        heading += f" extends {text[base.start : base.end]}{arguments}"
    lines = "".join(f"{line};\n" for line in _members(node, scope))
    return f"{'abstract ' * definition.abstract}{heading} {{\n{lines}}}"


def _members(node: ast.ClassDeclaration, scope: Scope) -> Iterator[str]:
    text, name = scope.realm.source.text, node.name.name
    instance = members.members_of(scope.types[name].type).properties
    statics = members.members_of(scope.values[name].type).properties
    for member in node.definition.members:
        function, is_static = member.function, "static" in member.modifiers
        lead = _doc(text, member.doc, "  ") + "static " * is_static
        if member.kind == "constructor" and function is not None:
            for each in function.parameters:
                prop = instance.get(getattr(each.target, "name", "")) if each.modifiers else None
                if prop and prop.access == "public":
                    yield f"  {'readonly ' * prop.readonly}{prop.name}: {_shown(prop.type)}"
            if not member.modifiers & {"private", "protected"}:
                yield f"{lead}constructor{_heading(text, function, None)}"
            continue
        prop = (statics if is_static else instance).get(str(member.key))
        if prop is None or prop.access != "public" or (member.kind == "set" and prop.written):
            continue
        if member.kind != "method":
            field = f"{'readonly ' * prop.readonly}{prop.name}{'?' * prop.optional}"
            yield f"{lead}{field}: {_shown(prop.type)}"
        for signature in members.members_of(prop.type).calls if prop.method else ():
            if function and signature.origin and signature.origin.node is function:
                yield f"{lead}{prop.name}{_heading(text, function, signature.returns)}"
