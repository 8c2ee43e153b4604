"""Finds the names that statements declare, before anything in them is resolved."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from submilli.lang.interpret.resolve.scopes import Kind, Layout
from submilli.lang.syntax import nodes as ast
from submilli.lang.syntax.nodes.base import walk

DEFAULT = "default"
"""A reserved word, so no other variable has this name."""


def lexical(statement: ast.Stmt) -> Iterator[tuple[str, Kind, int, ast.Function | None]]:
    """Each block-scoped name, with its kind, the offset where it is ready, and its function."""
    if isinstance(statement, ast.VariableDeclaration):
        if statement.kind != "var":
            for declarator in statement.declarators:
                for name in ast.bound_names(declarator.target):
                    yield name.name, statement.kind, declarator.end, None
    elif isinstance(statement, ast.FunctionDeclaration):
        if statement.function.body is not None:
            yield statement.name.name, "function", -1, statement.function
    elif isinstance(statement, (ast.ClassDeclaration, ast.EnumDeclaration)):
        yield statement.name.name, "let", statement.end, None
    elif isinstance(statement, ast.Import):
        for specifier in statement.specifiers:
            if not specifier.type_only:
                yield specifier.alias.name, "import", -1, None
    elif isinstance(statement, ast.ExportDefault):
        yield DEFAULT, "const", statement.end, None


def hoisted_vars(statements: Sequence[ast.Stmt]) -> Iterator[str]:
    """The `var`s of one function, however deep in its statements."""
    pending: list[ast.Node] = list(statements)
    while pending:
        node = pending.pop()
        if isinstance(node, ast.VariableDeclaration):
            if node.kind == "var":
                for declarator in node.declarators:
                    yield from (name.name for name in ast.bound_names(declarator.target))
        elif isinstance(node, (ast.Stmt, ast.Branch, ast.Case, ast.Catch)):
            if isinstance(node, ast.ForEach) and node.kind == "var":
                yield from (name.name for name in ast.bound_names(node.target))
            pending += ast.children(node)


def is_erased(statement: ast.Stmt) -> bool:
    """Whether it leaves nothing to do where it stands."""
    return isinstance(statement, _ERASED) or (
        isinstance(statement, ast.Declaration) and "declare" in statement.modifiers
    )


_ERASED = (
    ast.FunctionDeclaration,
    ast.InterfaceDeclaration,
    ast.TypeAliasDeclaration,
    ast.Import,
    ast.Export,
)


def in_running_order(statements: Sequence[ast.Stmt]) -> Sequence[ast.Stmt]:
    """A `const enum` may be used above its declaration, so one that stands alone goes first."""
    if ast.EnumDeclaration not in map(type, statements):
        return statements
    return sorted(statements, key=lambda statement: not _is_constant_enum(statement))


def _is_constant_enum(statement: ast.Stmt) -> bool:
    if not isinstance(statement, ast.EnumDeclaration) or "const" not in statement.modifiers:
        return False
    own = {statement.name.name, *(member.name for member in statement.members)}
    return all(node.name in own for node in walk(statement) if isinstance(node, ast.Name))


def present_members(node: ast.Class) -> list[ast.MemberDeclaration]:
    """Those that exist at run time."""
    return [member for member in node.members if _is_present(member)]


def _is_present(member: ast.MemberDeclaration) -> bool:
    if member.function is not None:
        return member.function.body is not None
    return member.modifiers.isdisjoint(("declare", "abstract"))


def parameter_properties(function: ast.Function) -> list[ast.Name]:
    return [
        parameter.target
        for parameter in function.parameters
        if parameter.modifiers and isinstance(parameter.target, ast.Name)
    ]


def constructor_body(function: ast.Function, body: Sequence[ast.Stmt]) -> list[ast.Stmt]:
    """`body`, with `this.x = x` for each parameter property, first or straight after `super()`."""
    position = next((index + 1 for index, found in enumerate(body) if _calls_super(found)), 0)
    assignments = []
    for name in parameter_properties(function):
        span = name.start, name.end
        field = ast.Member(*span, ast.This(*span), name.name, name.start, False)
        assignment = ast.Assign(*span, "=", field, ast.Name(*span, name.name))
        assignments.append(ast.ExpressionStatement(*span, assignment))
    return [*body[:position], *assignments, *body[position:]]


def copied_parameters(constructor: Layout) -> list[str] | None:
    """The fields of a constructor that does nothing but `this.field = parameter`, in order."""
    assert isinstance(constructor.node, ast.Function)
    parameters = constructor.node.parameters
    fields: list[str] = []
    if len(parameters) != len(constructor.statements):
        return None
    for parameter, statement in zip(parameters, constructor.statements, strict=True):
        match parameter, statement:
            case (
                ast.Parameter(target=ast.Name(name=declared), default=None),
                ast.ExpressionStatement(
                    value=ast.Assign(
                        operator="=",
                        target=ast.Member(object=ast.This(), name=field),
                        value=ast.Name(name=read),
                    )
                ),
            ) if read == declared and field not in fields:
                fields.append(field)
            case _:
                return None
    return fields


def _calls_super(statement: ast.Stmt) -> bool:
    return (
        isinstance(statement, ast.ExpressionStatement)
        and isinstance(statement.value, ast.Call)
        and isinstance(statement.value.callee, ast.Super)
    )
