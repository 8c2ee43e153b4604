"""Declaration text, indexed by its layout so that each part is parsed only on first use.

Declarations start at the indentation of their file or namespace, members two spaces further in,
and continuation lines deeper still.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from attrs import evolve

from submilli.lang.check.declarations import binding, named, objects
from submilli.lang.check.scopes import Realm, Scope, Symbol, TypeSymbol
from submilli.lang.check.typesystem.lazy import LazyTable
from submilli.lang.check.typesystem.model import Members, ObjectType, Property
from submilli.lang.syntax import nodes as ast
from submilli.lang.syntax.parser import parse
from submilli.lang.syntax.source import Source

_VALUE_KINDS = frozenset(("const", "let", "var", "function", "class", "enum", "namespace"))
_TYPE_KINDS = frozenset(("interface", "type", "class", "enum", "namespace"))
_DECLARATION = (
    r"\n{}(export )?(?:declare )?(?:abstract )?"
    r"(interface|type|const|let|var|function|class|enum|namespace) ([\w$]+)"
)
_MEMBER = r"\n{}(?![\s/*}})\]|&>])(?:readonly |[gs]et )?(?:new ?[(<]|([\w$]*))"


class Entry(NamedTuple):
    kind: str
    text: str
    """With its doc comment."""
    exported: bool


@cache
def _pattern(template: str, indent: int) -> re.Pattern[str]:
    return re.compile(template.format(" " * indent))


def _split(text: str, pattern: re.Pattern[str]) -> tuple[str, list[tuple[re.Match[str], str]]]:
    """The text before the first match, and the text from each match to the next."""
    heads = list(pattern.finditer(text))
    starts = [_start_with_doc(text, head.start()) for head in heads]
    pieces = (text[a:b] for a, b in zip(starts, [*starts[1:], len(text)], strict=False))
    return text[: starts[0]] if starts else text, list(zip(heads, pieces, strict=True))


def _start_with_doc(text: str, head: int) -> int:
    if text.endswith("*/", 0, head):
        return text.rfind("\n", 0, text.rfind("/**", 0, head))
    return head


class Outline:
    """The scope of some declaration files, or of one namespace in them."""

    def __init__(
        self, texts: Iterable[str], parent: Scope | None, realm: Realm, indent: int = 0
    ) -> None:
        self.entries: dict[str, list[Entry]] = {}
        for text in texts:
            for head, piece in _split("\n" + text, _pattern(_DECLARATION, indent))[1]:
                self.entries.setdefault(head[3], []).append(Entry(head[2], piece, bool(head[1])))
        self._indent = indent
        self._declared = LazyTable(self.entries, self._declare)
        self.scope = Scope(parent, realm)
        self.values = LazyTable(self._names(_VALUE_KINDS), lambda n: self._declared[n].values[n])
        self.types = LazyTable(self._names(_TYPE_KINDS), lambda n: self._declared[n].types[n])
        self.scope.values, self.scope.types = self.values, self.types  # type: ignore[assignment]

    def _names(self, kinds: frozenset[str]) -> dict[str, Entry]:
        return {name: e for name, found in self.entries.items() for e in found if e.kind in kinds}

    def _parse(self, text: str, outer: Scope) -> tuple[Sequence[ast.Stmt], Scope]:
        source = Source(outer.realm.source.name, text)
        return parse(source, ambient=True).body, Scope(outer, evolve(outer.realm, source=source))

    def _declare(self, name: str) -> Scope:
        """A scope that holds the symbols of one name."""
        entries = self.entries[name]
        if entries[0].kind == "namespace":
            return self._namespace(name, entries[0].text)
        by_member = [e for e in entries if e.kind == "interface" and self.scope.realm.built_in]
        text = "".join(entry.text for entry in entries if entry not in by_member)
        statements, scope = self._parse(text, self.scope)
        binding.hoist(statements, scope)
        if by_member:
            scope.types[name] = self._interface(by_member)
        return scope

    def _namespace(self, name: str, text: str) -> Scope:
        opening = text.index("{", text.index(f"namespace {name}"))
        body = text[opening + 1 : text.rindex("}")]
        inner = Outline([body], self.scope, self.scope.realm, self._indent + 2)
        scope = Scope(self.scope)
        holder = namespace_type(f"typeof {name}", inner.values, scope.realm)
        scope.values[name] = Symbol(name, "namespace", holder)
        scope.types[name] = TypeSymbol(name, None)
        scope.types[name].namespace = inner.types
        return scope

    def _interface(self, entries: Sequence[Entry]) -> TypeSymbol:
        parts = []
        texts: dict[str, list[tuple[int, str]]] = {}
        for position, entry in enumerate(entries):
            body = entry.text[: entry.text.rindex("}")]
            heading, pieces = _split(body, _pattern(_MEMBER, self._indent + 2))
            (node,), scope = self._parse(heading + "\n}", self.scope)
            assert isinstance(node, ast.InterfaceDeclaration)
            parts.append((node, scope))
            for head, piece in pieces:
                texts.setdefault(head[1] or "", []).append((position, piece))

        def read_own(scopes: Sequence[Scope], owner: ObjectType) -> Members:
            def declared(name: str) -> list[objects.Declared]:
                found = []
                for position, piece in texts.get(name, ()):
                    (node,), scope = self._parse(f"interface I {{{piece}\n}}", scopes[position])
                    assert isinstance(node, ast.InterfaceDeclaration)
                    found += [(member, scope) for member in node.members]
                return found

            own = objects.read_members(declared(""), owner)
            own.properties = LazyTable(
                dict.fromkeys(filter(None, texts)),
                lambda name: objects.read_property(name, declared(name), owner),
            )
            return own

        return named.interface(parts, read_own)


def namespace_type(name: str, values: Mapping[str, Symbol], realm: Realm) -> ObjectType:
    """A namespace or a module, as a value."""

    def member(key: str) -> Property:
        return Property(key, lambda: values[key].type, readonly=True)

    return ObjectType(Members(LazyTable(values, member)), realm.home, name=name)
