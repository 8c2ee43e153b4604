"""Imports and exports."""

from submilli.lang.syntax import nodes, problems
from submilli.lang.syntax.context import current, fail
from submilli.lang.syntax.rules.common import Parts, joined, name_of, rule
from submilli.lang.syntax.rules.expressions import string
from submilli.lang.syntax.tokens import KINDS, NAMES, Token


def require_top_level(keyword: Token) -> None:
    context = current.get()
    if not context.ambient and any(type(part) is Token for part in context.stack):
        fail(keyword, problems.NOT_TOP_LEVEL, keyword.text)


@rule
def specifier(parts: Parts) -> nodes.Specifier:
    type_only, name, _, alias = parts
    alias = name_of(alias or name)
    return nodes.Specifier((type_only or name).start, alias.end, name.text, alias, bool(type_only))


@rule
def specifier_list(parts: Parts) -> Parts:
    return joined(parts[1], parts[2])


@rule
def named_imports(parts: Parts) -> Parts:
    specifiers: Parts = parts[0]
    for node in specifiers:
        bound = node.alias.name
        if bound == node.name == "delete":
            current.get().imports_delete = True
        elif KINDS.get(bound, "NAME") not in NAMES:
            fail(node.alias, problems.RESERVED_IMPORT, bound)
    return specifiers


@rule
def namespace_import(parts: Parts) -> Parts:
    return [specifier([None, *parts])]


@rule
def default_import(parts: Parts) -> Parts:
    name, _, others = parts
    return [nodes.Specifier(name.start, name.end, "default", name_of(name), False), *(others or ())]


def _marked(specifiers: Parts, type_only: Token | None) -> Parts:
    if type_only:
        for node in specifiers:
            node.type_only = True
    return specifiers


@rule
def import_declaration(parts: Parts) -> nodes.Import:
    keyword, type_only, specifiers, _, module, end = parts
    require_top_level(keyword)
    return nodes.Import(keyword.start, end.end, _marked(specifiers, type_only), string([module]))


@rule
def bare_import(parts: Parts) -> nodes.Import:
    keyword, module, end = parts
    return import_declaration([keyword, None, [], None, module, end])


@rule
def export_list(parts: Parts) -> nodes.Export:
    keyword, type_only, specifiers, _, module, end = parts
    require_top_level(keyword)
    listed = specifiers and _marked(specifiers, type_only)
    return nodes.Export(keyword.start, end.end, listed, module and string([module]))


@rule
def export_all(parts: Parts) -> nodes.Export:
    keyword, type_only, star, as_, alias, *rest = parts
    return export_list([keyword, type_only, alias and namespace_import([star, as_, alias]), *rest])


@rule
def export_default(parts: Parts) -> nodes.ExportDefault:
    keyword, _, value, end = parts
    require_top_level(keyword)
    return nodes.ExportDefault(keyword.start, end.end, value)
