"""Classes, and the members of classes, interfaces, object types and object literals."""

from submilli.lang.syntax import nodes, problems
from submilli.lang.syntax.context import fail
from submilli.lang.syntax.rules.common import NO_MODIFIERS, Parts, items_of, joined, name_of, rule
from submilli.lang.syntax.rules.expressions import Key, public_key
from submilli.lang.syntax.rules.functions import allow_parameter_properties, complete, parameter
from submilli.lang.syntax.rules.modifiers import MEMBER_MODIFIERS, add_modifier
from submilli.lang.syntax.tokens import Token


def _member(
    kind: nodes.MemberKind, key: Key | Token, end: int, function: nodes.Function | None = None
) -> nodes.MemberDeclaration:
    return nodes.MemberDeclaration(
        key.start,
        end,
        kind,
        key.text,
        key.start,
        NO_MODIFIERS,
        False,
        False,
        None,
        None,
        function,
        key.doc,
    )


def _nameless(
    kind: nodes.MemberKind, first: Token, function: nodes.Function
) -> nodes.MemberDeclaration:
    return _member(kind, Key(first, first.end, ""), function.end, function)


@rule
def property_signature(parts: Parts) -> nodes.MemberDeclaration:
    key, mark, _, annotation = parts
    node = _member("property", key, (annotation or mark or key).end)
    node.type, node.optional = annotation, mark is not None and mark.text == "?"
    return node


@rule
def field(parts: Parts) -> nodes.MemberDeclaration:
    _, mark, _, annotation, _, value, end = parts
    node = property_signature(parts[:4])
    node.value, node.end, node.definite = value, end.end, mark is not None and mark.text == "!"
    if node.definite and (value or not annotation):
        fail(mark, problems.BAD_DEFINITE)
    return node


@rule
def method_signature(parts: Parts) -> nodes.MemberDeclaration:
    key, mark, function = parts
    if mark and mark.text == "!":
        fail(mark, problems.BAD_DEFINITE)
    function.kind = "method"
    node = _member("method", key, function.end, function)
    node.optional = mark is not None
    return node


@rule
def class_method(parts: Parts) -> nodes.MemberDeclaration:
    key, mark, function, body = parts
    node = method_signature([key, mark, complete(function, "method", key.start, body)])
    if key.text == "constructor":
        if function.type_parameters or function.return_type:
            fail(key, problems.CONSTRUCTOR_SIGNATURE)
        node.kind = function.kind = "constructor"
        if function.body:
            allow_parameter_properties(function)
    return node


@rule
def call_signature(parts: Parts) -> nodes.MemberDeclaration:
    keyword, function = parts
    if keyword:
        return _nameless("construct", keyword, function)
    return _nameless("call", Token("(", "(", function.start, function.start), function)


@rule
def index_signature(parts: Parts) -> nodes.MemberDeclaration:
    opening, name, colon, key_type, _, _, value_type = parts
    key = parameter([name_of(name), None, colon, key_type, None, None])
    function = nodes.Function(
        opening.start, value_type.end, "signature", None, (), None, [key], value_type, None
    )
    return _nameless("index", opening, function)


@rule
def static_block(parts: Parts) -> nodes.MemberDeclaration:
    keyword, body = parts
    function = nodes.Function(keyword.start, body.end, "method", None, (), None, (), None, body)
    node = _nameless("static-block", keyword, function)
    node.modifiers = frozenset({"static"})
    return node


@rule
def modified_member(parts: Parts) -> nodes.MemberDeclaration:
    modifier = parts[0]
    node: nodes.MemberDeclaration = parts[1]
    if node.function and node.kind == "method" and not node.modifiers and _is_accessor(modifier):
        node.kind = modifier.text
        _make_accessor(modifier, node.function)
    else:
        allowed = MEMBER_MODIFIERS.get(node.kind, NO_MODIFIERS)
        node.modifiers = add_modifier(modifier, node.modifiers, allowed)
    node.start, node.doc = modifier.start, modifier.doc
    return node


def _is_accessor(modifier: Token) -> bool:
    return modifier.text in ("get", "set")


def _make_accessor(keyword: Token, function: nodes.Function) -> None:
    declared = function.parameters
    function.kind = "get" if keyword.text == "get" else "set"
    if function.kind == "get" and declared:
        fail(declared[0], problems.GETTER_PARAMETERS)
    if function.kind == "set" and (
        len(declared) != 1 or declared[0].rest or declared[0].optional or function.return_type
    ):
        fail(keyword, problems.SETTER_PARAMETERS)


@rule
def object_method(parts: Parts) -> nodes.Property:
    modifier, key, function, body = parts
    complete(function, "method", key.start, body)
    if modifier:
        if not _is_accessor(modifier):
            fail(modifier, problems.BAD_MODIFIER, modifier.text)
        _make_accessor(modifier, function)
    return nodes.Property(
        (modifier or key).start, body.end, function.kind, public_key(key), function
    )


@rule
def add_class_member(parts: Parts) -> Parts:
    return joined(parts[0], parts[1])


@rule
def skip_semicolon(parts: Parts) -> Parts:
    return parts[0] or []


@rule
def add_type_member(parts: Parts) -> Parts:
    leading, node, _ = parts
    for word in sorted(node.modifiers - {"readonly"}):
        fail(node, problems.BAD_MODIFIER, word)
    return joined(leading, node)


def heritage_of(listed: Parts | None) -> list[nodes.TypeReference]:
    for reference in listed or ():
        if type(reference) is not nodes.TypeReference:
            fail(reference, problems.BAD_HERITAGE)
    return listed or []


@rule
def class_expression(parts: Parts) -> nodes.Class:
    keyword, (name, generics, extends, _, implements), body = parts
    _, base, base_arguments = extends or (None, None, None)
    return nodes.Class(
        keyword.start,
        body.end,
        name and name_of(name),
        items_of(generics),
        base,
        items_of(base_arguments),
        heritage_of(implements),
        body.items,
        False,
    )
