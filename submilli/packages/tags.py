"""The `@capability` tags of a TypeScript Package, which say what its checks report."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from submilli.lang.syntax import nodes as ast
from submilli.lang.syntax.doc_comments import parse_doc_comment
from submilli.lang.syntax.source import Source
from submilli.policy.capabilities import Capability, Field

_TAG = re.compile(r'\s*([^\s{]+)\s*(?:\{((?:"[^"]*"|[^"{}])*)\})?')
_BINDING = re.compile(r'([\w$]+)\s*(?::(?:"[^"]*"|<[^<>]*>|[^,])*)?')


def provided(modules: Iterable[tuple[Source, ast.Module]]) -> tuple[Capability, ...]:
    """Tags that share a name merge their fields, and the first summary describes them."""
    summaries: dict[str, str] = {}
    fields: dict[str, set[str]] = {}
    for source, tree in modules:
        for offset in _doc_comments(tree):
            comment = parse_doc_comment(source, offset)
            for tag in comment.tags:
                if tag.name == "capability" and (match := _TAG.match(tag.text)):
                    name, bindings = match.groups("")
                    summaries[name] = summaries.get(name) or comment.summary
                    fields.setdefault(name, set()).update(_BINDING.findall(bindings))
    return tuple(
        Capability(name, summaries[name], tuple(map(Field, sorted(fields[name]))))
        for name in sorted(fields)
    )


def _doc_comments(tree: ast.Module) -> Iterator[int]:
    for statement in tree.body:
        if isinstance(statement, ast.Declaration) and statement.doc is not None:
            yield statement.doc
        if isinstance(statement, ast.ClassDeclaration):
            members = statement.definition.members
            yield from (member.doc for member in members if member.doc is not None)
