"""Statements that declare names."""

from submilli.lang.syntax import nodes, problems
from submilli.lang.syntax.context import current, fail
from submilli.lang.syntax.rules.common import (
    NO_MODIFIERS,
    Parts,
    directly_after,
    items_of,
    joined,
    name_of,
    rule,
)
from submilli.lang.syntax.rules.functions import complete
from submilli.lang.syntax.rules.members import class_expression, heritage_of
from submilli.lang.syntax.rules.modules import require_top_level
from submilli.lang.syntax.tokens import Token

_DEFAULT_EXPORTS = (nodes.FunctionDeclaration, nodes.ClassDeclaration, nodes.InterfaceDeclaration)


@rule
def declarator(parts: Parts) -> nodes.Declarator:
    target, mark, _, annotation, _, value = parts
    if mark and (value or not annotation):
        fail(mark, problems.BAD_DEFINITE)
    end = (value or annotation or target).end
    return nodes.Declarator(target.start, end, target, annotation, value, mark is not None)


@rule
def variable_declaration(parts: Parts) -> nodes.VariableDeclaration:
    keyword, declarators = parts[0], parts[1]
    for node in declarators:
        if node.value is None:
            _check_without_value(node, keyword.text)
    end = (parts[2] if len(parts) > 2 else declarators[-1]).end
    return nodes.VariableDeclaration(
        keyword.start, end, NO_MODIFIERS, keyword.doc, keyword.text, declarators
    )


def _check_without_value(node: nodes.Declarator, kind: str) -> None:
    if type(node.target) is not nodes.Name:
        fail(node, problems.MISSING_VALUE, "a destructuring declaration")
    if kind == "const" and not current.get().ambient and not directly_after("declare"):
        fail(node, problems.MISSING_VALUE, "a `const`")


def _default_name(keyword: Token) -> nodes.Name:
    tokens = [part.type for part in current.get().stack[-2:] if type(part) is Token]
    if not directly_after("default") and tokens != ["default", "abstract"]:
        fail(keyword, problems.MISSING_NAME, keyword.text)
    return nodes.Name(keyword.start, keyword.end, "default")


@rule
def function_declaration(parts: Parts) -> nodes.FunctionDeclaration:
    keyword, token, function, body = parts
    function.name = name = name_of(token) if token else _default_name(keyword)
    complete(function, "function", keyword.start, body)
    return nodes.FunctionDeclaration(
        keyword.start, body.end, NO_MODIFIERS, keyword.doc, name, function
    )


@rule
def class_declaration(parts: Parts) -> nodes.ClassDeclaration:
    keyword, definition = parts[0], class_expression(parts)
    definition.name = name = definition.name or _default_name(keyword)
    return nodes.ClassDeclaration(
        keyword.start, definition.end, NO_MODIFIERS, keyword.doc, name, definition
    )


@rule
def interface_declaration(parts: Parts) -> nodes.InterfaceDeclaration:
    keyword, name, generics, _, extends, _, members, closing = parts
    return nodes.InterfaceDeclaration(
        keyword.start,
        closing.end,
        NO_MODIFIERS,
        keyword.doc,
        name_of(name),
        items_of(generics),
        heritage_of(extends),
        members or [],
    )


@rule
def type_alias_declaration(parts: Parts) -> nodes.TypeAliasDeclaration:
    keyword, name, generics, _, aliased, end = parts
    return nodes.TypeAliasDeclaration(
        keyword.start,
        end.end,
        NO_MODIFIERS,
        keyword.doc,
        name_of(name),
        items_of(generics),
        aliased,
    )


@rule
def enum_member(parts: Parts) -> nodes.EnumMember:
    key, _, value = parts
    if key.type in ("[", "NUMBER", "PRIVATE_NAME"):
        fail(key, problems.COMPUTED_ENUM_MEMBER)
    return nodes.EnumMember(key.start, (value or key).end, key.text, value, key.doc)


@rule
def enum_declaration(parts: Parts) -> nodes.EnumDeclaration:
    const, keyword, name, _, leading, last, closing = parts
    first = const or keyword
    modifiers = frozenset({"const"}) if const else NO_MODIFIERS
    return nodes.EnumDeclaration(
        first.start, closing.end, modifiers, first.doc, name_of(name), joined(leading, last)
    )


@rule
def namespace_declaration(parts: Parts) -> nodes.NamespaceDeclaration:
    keyword, name, qualifiers, block = parts
    if not current.get().ambient:
        fail(keyword, problems.NAMESPACE)
    body = block.body
    for token in reversed(qualifiers or ()):
        inner = nodes.Name(token.start + 1, token.end, token.text[1:])
        exported = frozenset({"export"})
        body = [nodes.NamespaceDeclaration(inner.start, block.end, exported, None, inner, body)]
    return nodes.NamespaceDeclaration(
        keyword.start, block.end, NO_MODIFIERS, keyword.doc, name_of(name), body
    )


@rule
def modified_declaration(parts: Parts) -> nodes.Declaration:
    modifier = parts[0]
    node: nodes.Stmt = parts[1]
    word = modifier.text
    if not isinstance(node, nodes.Declaration) or node.modifiers & {"export", word}:
        fail(modifier, problems.BAD_MODIFIER, word)
    if word == "abstract":
        if not isinstance(node, nodes.ClassDeclaration):
            fail(modifier, problems.BAD_MODIFIER, word)
        node.definition.abstract = True
    else:
        node.modifiers |= {word}
    if word == "export":
        require_top_level(modifier)
    node.start, node.doc = modifier.start, modifier.doc
    return node


@rule
def default_declaration(parts: Parts) -> nodes.Declaration:
    export, default, declaration = parts
    if not isinstance(declaration, _DEFAULT_EXPORTS):
        fail(default, problems.BAD_MODIFIER, "default")
    node = modified_declaration([export, declaration])
    node.modifiers |= {"default"}
    return node
