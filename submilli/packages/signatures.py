"""A TypeScript Package's API as declarations: signatures and doc comments, and no bodies."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence

from submilli.lang.syntax import nodes as ast
from submilli.lang.syntax.doc_comments import parse_doc_comment
from submilli.lang.syntax.source import Source
from submilli.packages.outline import (
    Declared,
    Foreign,
    Namespace,
    Target,
    function_value,
    is_public,
    members_of,
)
from submilli.packages.source import ENTRY, SourceLibrary

Infer = Callable[[str, ast.Expr], str]
"""The type of an expression in a module. Of a function, its result's."""

_SHOWN_TAGS = {
    "param": "param",
    "capability": "capability",
    "returns": "returns",
    "return": "returns",
}
_MODIFIERS = ("static", "abstract", "readonly")
_WORD = re.compile(r"[\w$]+")


def declarations(library: SourceLibrary, infer: Infer) -> str:
    """Functions, then constants, then types, with the unexported types that these mention."""
    return _Listing(library, infer).module(ENTRY)


class _Listing:
    def __init__(self, library: SourceLibrary, infer: Infer) -> None:
        self._library = library
        self._outline = library.outline
        self._infer = infer
        self._listed: set[str] = set()

    def module(self, module: str) -> str:
        if module in self._listed:  # Namespaces may hold one another.
            return ""
        self._listed.add(module)
        exports = self._outline.exports(module)
        pending = [(name, each) for name, targets in exports.items() for each in _shown(targets)]
        named = set(exports)
        entries = []
        for name, target in pending:
            text = self._entry(name, target)
            entries.append((_rank(target), name, text))
            if isinstance(target, Declared):
                scope = self._outline.names(target.module)
                for word in _WORD.findall(re.sub(r"(?s)/\*.*?\*/", "", text)):
                    if word not in named and (types := list(filter(_is_type, scope.get(word, ())))):
                        named.add(word)
                        pending += ((word, each) for each in types)
        self._listed.remove(module)
        return "\n\n".join(text for *_, text in sorted(entries, key=lambda entry: entry[:2]))

    def _entry(self, name: str, target: Target) -> str:
        if isinstance(target, Namespace):
            return f"namespace {name} {_block([self.module(target.module)])}"
        if isinstance(target, Foreign):
            names = "{ " + target.name + f" as {name}" * (name != target.name) + " }"
            if target.name == "*":
                names = "*" if name.startswith("*") else f"* as {name}"
            return f'export {names} from "{target.specifier}";'
        printer = _Printer(self._library.modules[target.module], target.module, self._infer)
        if name == "default":
            own = target.name.name
            text = printer.declaration(own if own != "default" else "_default", target)
            text += f"\nexport default {own if own != 'default' else '_default'};"
        else:
            text = printer.declaration(name, target)
        return printer.comment(target.statement.doc) + text


def _shown(targets: list[Target]) -> list[Target]:
    """Overloads stand in for their implementation."""
    overloads = [each for each in targets if (f := _function(each)) and f.body is None]
    return [each for each in targets if not overloads or each in overloads or not _function(each)]


def _function(target: Target) -> ast.Function | None:
    if not isinstance(target, Declared):
        return None
    if isinstance(target.statement, ast.FunctionDeclaration):
        return target.statement.function
    declarator = target.declarator
    return function_value(declarator) if declarator and declarator.type is None else None


def _is_type(target: Target) -> bool:
    values = (ast.FunctionDeclaration, ast.VariableDeclaration)
    return isinstance(target, Declared) and not isinstance(target.statement, values)


def _rank(target: Target) -> int:
    return 0 if _function(target) else 2 if _is_type(target) else 1


def _block(entries: Iterable[str]) -> str:
    body = textwrap.indent("\n".join(entries), "  ")
    return f"{{\n{body}\n}}" if body else "{}"


class _Printer:
    def __init__(self, source: Source, module: str, infer: Infer) -> None:
        self._source = source
        self._module = module
        self._infer = infer

    def comment(self, doc: int | None) -> str:
        if doc is None:
            return ""
        comment = parse_doc_comment(self._source, doc)
        lines = [comment.summary] if comment.summary else []
        for shown in dict.fromkeys(_SHOWN_TAGS.values()):
            lines += (
                f"@{shown} {t.text}" for t in comment.tags if _SHOWN_TAGS.get(t.name) == shown
            )
        return "".join(["/**\n", *(f" * {line}\n" for line in lines), " */\n"]) if lines else ""

    def declaration(self, name: str, target: Declared) -> str:
        if function := _function(target):
            return f"function {name}{self._signature(function)};"
        statement = target.statement
        if isinstance(statement, ast.TypeAliasDeclaration):
            generic = self._list("<", statement.type_parameters, ">")
            return f"type {name}{generic} = {self._text(statement.type)};"
        if isinstance(statement, ast.InterfaceDeclaration):
            head = self._list("<", statement.type_parameters, ">")
            head += self._list(" extends ", statement.extends)
            return f"interface {name}{head} {self._members(statement)}"
        if isinstance(statement, ast.ClassDeclaration):
            own = statement.definition
            head = self._list("<", own.type_parameters, ">")
            head += self._list(" extends ", [own.base] if own.base else [])
            head += self._list("<", own.base_arguments, ">")
            head += self._list(" implements ", own.implements)
            return f"{'abstract ' * own.abstract}class {name}{head} {self._members(statement)}"
        if isinstance(statement, ast.EnumDeclaration):
            members = (f"{self.comment(each.doc)}{self._text(each)}," for each in statement.members)
            return f"enum {name} {_block(members)}"
        declarator = target.declarator
        written = declarator.type if declarator and declarator.target is target.name else None
        return f"const {name}: {self._type(written, target.name)};"

    def _members(self, holder: ast.Declaration) -> str:
        members = members_of(holder)
        overloaded = {
            (each.kind, each.key) for each in members if each.function and not each.function.body
        }
        entries: list[tuple[str, str]] = []
        for member in members:
            has_body = member.function is not None and member.function.body is not None
            if is_public(member) and not (has_body and (member.kind, member.key) in overloaded):
                key = member.key if isinstance(member.key, str) else ""
                order = "" if member.kind == "constructor" else key
                entries.append((order, self.comment(member.doc) + self._member(member)))
            if member.kind == "constructor" and member.function:
                entries += self._parameter_properties(member.function)
        return _block(text for _, text in sorted(entries, key=lambda entry: entry[0]))

    def _parameter_properties(self, constructor: ast.Function) -> Iterator[tuple[str, str]]:
        for each in constructor.parameters:
            if each.modifiers and each.modifiers <= {"public", "readonly", "override"}:
                name = self._text(each.target)
                head = "readonly " * ("readonly" in each.modifiers) + name + "?" * each.optional
                yield name, f"{head}: {self._type(each.type, each.default)};"

    def _member(self, member: ast.MemberDeclaration) -> str:
        if member.kind in ("call", "construct", "index"):
            return self._text(member).rstrip(";,") + ";"
        if member.kind == "constructor":
            name = "constructor"
        elif not isinstance(member.key, str):
            name = f"[{self._text(member.key)}]"
        else:
            name = member.key if _WORD.fullmatch(member.key) else repr(member.key)
        words = [each for each in _MODIFIERS if each in member.modifiers]
        words += [member.kind] if member.kind in ("get", "set") else []
        head = " ".join([*words, name]) + "?" * member.optional
        if member.function:
            return f"{head}{self._signature(member.function)};"
        return f"{head}: {self._type(member.type, member.value)};"

    def _signature(self, function: ast.Function) -> str:
        parameters: list[str] = []
        may_be_left_out = True
        for position, each in reversed(list(enumerate(function.parameters))):
            may_be_left_out &= each.optional or each.rest or each.default is not None
            name = each.target.name if isinstance(each.target, ast.Name) else f"arg{position}"
            head = f"...{name}" if each.rest else name + "?" * may_be_left_out
            parameters.insert(0, f"{head}: {self._type(each.type, each.default)}")
        text = f"{self._list('<', function.type_parameters, '>')}({', '.join(parameters)})"
        if function.kind in ("constructor", "set"):
            return text
        return f"{text}: {self._type(function.return_type, function)}"

    def _type(self, written: ast.TypeNode | None, value: ast.Expr | None) -> str:
        if written is not None:
            return self._text(written)
        return "unknown" if value is None else self._infer(self._module, value)

    def _list(self, opening: str, nodes: Sequence[ast.Node], closing: str = "") -> str:
        return f"{opening}{', '.join(map(self._text, nodes))}{closing}" if nodes else ""

    def _text(self, node: ast.Node) -> str:
        """As written. Further lines keep their indentation relative to the first."""
        line = self._source.line_text(self._source.line(node.start))
        margin = line[: len(line) - len(line.lstrip())]
        return self._source.text[node.start : node.end].replace(f"\n{margin}", "\n")
