"""What a Package declares and exports, read from its syntax alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import Factory, define

from submilli.lang.syntax import nodes as ast
from submilli.lang.syntax.doc_comments import DocComment, parse_doc_comment
from submilli.lang.syntax.source import Source
from submilli.packages.source import ENTRY, SourceLibrary


class Declared(NamedTuple):
    """A name that a top-level statement of `module` declares."""

    module: str
    statement: ast.Declaration
    name: ast.Name
    declarator: ast.Declarator | None = None


class Namespace(NamedTuple):
    """One of the Package's own modules, as a whole."""

    module: str


class Foreign(NamedTuple):
    """An export of another Package or of a standard module. The name `*` is all of them."""

    specifier: str
    name: str


Target = Declared | Namespace | Foreign


@define(eq=False)
class Routine:
    """A function, function-valued `const` or method (`Class.name`), with its overloads."""

    name: str
    holder: ast.Declaration
    member: ast.MemberDeclaration | None
    functions: list[ast.Function] = Factory(list)
    comments: list[DocComment] = Factory(list)

    @property
    def function(self) -> ast.Function:
        """The implementation, which follows the overloads."""
        return self.functions[-1]

    @property
    def parameters(self) -> list[str | None]:
        """Their names. A destructured one is named by the `@param` in its position."""
        documented = [name for name, _ in documented_parameters(self.comments)]
        return [
            each.target.name
            if isinstance(each.target, ast.Name)
            else next(iter(documented[position:]), None)
            for position, each in enumerate(self.function.parameters)
        ]


def split_parameter_tag(text: str) -> tuple[str, str]:
    """The name and description in `name - text` or `[name=default] text`."""
    name, _, description = text.partition("]" if text.startswith("[") else " ")
    return name.lstrip("[.").partition("=")[0].strip(), description.strip().lstrip("-—").strip()


def documented_parameters(comments: Sequence[DocComment]) -> list[tuple[str, str]]:
    tags = (tag for comment in comments[:1] for tag in comment.tags if tag.name == "param")
    return [pair for tag in tags if "." not in (pair := split_parameter_tag(tag.text))[0]]


def is_public(member: ast.MemberDeclaration) -> bool:
    is_hidden = isinstance(member.key, str) and member.key.startswith("#")
    is_restricted = not member.modifiers.isdisjoint(("private", "protected"))
    return not (is_hidden or is_restricted or member.kind == "static-block")


def members_of(statement: ast.Stmt) -> Sequence[ast.MemberDeclaration]:
    if isinstance(statement, ast.ClassDeclaration):
        return statement.definition.members
    return statement.members if isinstance(statement, ast.InterfaceDeclaration) else ()


def function_value(declarator: ast.Declarator) -> ast.Function | None:
    value = declarator.value and ast.bare_target(declarator.value)
    return value if isinstance(value, ast.Function) else None


def routines(source: Source, tree: ast.Module) -> list[Routine]:
    found: dict[object, Routine] = {}

    def add(key: object, routine: Routine, function: ast.Function, doc: int | None) -> None:
        routine = found.setdefault(key, routine)
        routine.functions.append(function)
        if doc is not None:
            routine.comments.append(parse_doc_comment(source, doc))

    for statement in tree.body:
        for _, holder, name, declarator in _declared("", statement):
            function = declarator and function_value(declarator)
            if isinstance(holder, ast.FunctionDeclaration):
                function = holder.function
            if function:
                add(name.name, Routine(name.name, holder, None), function, holder.doc)
            for member in members_of(holder):
                if member.function and member.kind != "static-block":
                    label = "constructor" if member.kind == "constructor" else member.key
                    key = name.name, label, member.kind, "static" in member.modifiers
                    title = f"{name.name}.{label if isinstance(label, str) else '[computed]'}"
                    add(key, Routine(title, holder, member), member.function, member.doc)
    return list(found.values())


class Outline:
    """Follows imports and re-exports between a Package's modules.

    A name has several targets when it has overloads, or is both a type and a value.
    """

    def __init__(self, library: SourceLibrary) -> None:
        self._library = library
        self._names: dict[str, dict[str, list[Target]]] = {}
        self._exports: dict[str, dict[str, list[Target]]] = {}

    def names(self, module: str) -> dict[str, list[Target]]:
        """What each top-level name of the module stands for."""
        if module not in self._names:
            names = self._names[module] = {}
            for statement in self._library.trees[module].body:
                for declared in _declared(module, statement):
                    names.setdefault(declared.name.name, []).append(declared)
                if isinstance(statement, ast.Import):
                    for each in statement.specifiers:
                        names[each.alias.name] = self._import(module, statement.module, each.name)
        return self._names[module]

    def exports(self, module: str = ENTRY) -> dict[str, list[Target]]:
        if module not in self._exports:
            exports = self._exports[module] = {}
            starred: dict[str, list[Target]] = {}
            for statement in self._library.trees[module].body:
                is_star = isinstance(statement, ast.Export) and statement.specifiers is None
                (starred if is_star else exports).update(self._exported_by(module, statement))
            exports |= {name: each for name, each in starred.items() if name not in exports}
        return self._exports[module]

    def public(self, module: str = ENTRY) -> Iterator[Declared]:
        """The declarations that users can name, in the order of those names."""
        for _, targets in sorted(self.exports(module).items()):
            for target in targets:
                if isinstance(target, Declared):
                    yield target
                elif isinstance(target, Namespace):
                    yield from self.public(target.module)

    def resolve(self, module: str, expression: ast.Expr) -> list[Target]:
        """What `name` or `namespace.name` stands for at the top level."""
        if isinstance(expression, ast.Name):
            return self.names(module).get(expression.name, [])
        if isinstance(expression, ast.Member) and isinstance(expression.object, ast.Name):
            match self.resolve(module, expression.object):
                case [Namespace(other)]:
                    return self.exports(other).get(expression.name, [])
                case [Foreign(specifier, "*" | "default")]:
                    return [Foreign(specifier, expression.name)]
        return []

    def lineage(self, declared: Declared) -> Iterator[Declared]:
        """A class, then its base classes as far as they are the Package's own."""
        seen = set()
        while isinstance(statement := declared.statement, ast.ClassDeclaration):
            seen.add(statement)
            yield declared
            base = statement.definition.base
            match self.resolve(declared.module, base) if base else []:
                case [Declared() as parent, *_] if parent.statement not in seen:
                    declared = parent
                case _:
                    return

    def _exported_by(self, module: str, statement: ast.Stmt) -> dict[str, list[Target]]:
        if isinstance(statement, ast.ExportDefault):
            return {"default": self.resolve(module, statement.value)}
        if not isinstance(statement, ast.Export):
            return {
                "default" if "default" in holder.modifiers else name.name: self.resolve(
                    module, name
                )
                for _, holder, name, _ in _declared(module, statement)
                if "export" in holder.modifiers
            }
        origin = statement.module
        if origin is not None and statement.specifiers is None:
            match self._import(module, origin, "*"):
                case [Namespace(other)]:
                    return {
                        name: to for name, to in self.exports(other).items() if name != "default"
                    }
                case foreign:
                    return {f"* {origin.value}": foreign}
        return {
            each.alias.name: self._import(module, origin, each.name)
            if origin
            else self.names(module).get(each.name, [])
            for each in statement.specifiers or ()
        }

    def _import(self, module: str, specifier: ast.Literal, name: str) -> list[Target]:
        other = self._library.locate(module, str(specifier.value))
        if other is None:
            return [Foreign(str(specifier.value), name)]
        whole: list[Target] = [Namespace(other)] if name in ("*", "default") else []
        return list(self.exports(other).get(name, whole))


def _declared(module: str, statement: ast.Stmt) -> Iterator[Declared]:
    if isinstance(statement, ast.VariableDeclaration):
        for declarator in statement.declarators:
            for name in ast.bound_names(declarator.target):
                yield Declared(module, statement, name, declarator)
    elif isinstance(
        statement,
        ast.FunctionDeclaration
        | ast.ClassDeclaration
        | ast.InterfaceDeclaration
        | ast.TypeAliasDeclaration
        | ast.EnumDeclaration,
    ):
        yield Declared(module, statement, statement.name)
