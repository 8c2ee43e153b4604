"""Literals, member access and calls."""

from submilli.lang.numerals import number_text
from submilli.lang.syntax import nodes, problems
from submilli.lang.syntax.context import current, fail
from submilli.lang.syntax.literals import (
    number_value,
    string_value,
    tagged_template_value,
    template_value,
)
from submilli.lang.syntax.rules.common import Bracketed, Parts, items_of, joined, name_of, rule
from submilli.lang.syntax.tokens import Token
from submilli.lang.utf16 import to_units

_CONSTANTS = {"true": True, "false": False, "null": None}


class Key:
    """A key that is not a word. It has what the rules read of a word's `Token`."""

    __slots__ = ("doc", "end", "start", "text", "type")

    def __init__(self, first: Token, end: int, text: str | nodes.Expr) -> None:
        self.type = first.type
        self.start = first.start
        self.end = end
        self.doc = first.doc
        self.text = text


@rule
def name(parts: Parts) -> nodes.Name:
    token = parts[0]
    return nodes.Name(token.start, token.end, token.text)


@rule
def private_name(parts: Parts) -> nodes.Name:
    node = name(parts)
    current.get().unsettled[node] = problems.STRAY_PRIVATE_NAME
    return node


@rule
def number(parts: Parts) -> nodes.Literal:
    token = parts[0]
    return nodes.Literal(token.start, token.end, number_value(token))


@rule
def string(parts: Parts) -> nodes.Literal:
    token = parts[0]
    return nodes.Literal(token.start, token.end, string_value(token))


@rule
def constant(parts: Parts) -> nodes.Literal:
    token = parts[0]
    return nodes.Literal(token.start, token.end, _CONSTANTS[token.text])


@rule
def regex(parts: Parts) -> nodes.Regex:
    token = parts[0]
    pattern, _, flags = token.text[1:].rpartition("/")
    if len(set(flags) & set("dgimsuvy")) != len(flags) or ("u" in flags and "v" in flags):
        fail(token, problems.BAD_REGEX_FLAGS, flags)
    return nodes.Regex(token.start, token.end, to_units(pattern), flags)


@rule
def this(parts: Parts) -> nodes.This:
    return nodes.This(parts[0].start, parts[0].end)


@rule
def template(parts: Parts) -> nodes.Expr:
    pieces = parts[0]
    start, end = pieces[0].start, pieces[-1].end
    strings = [template_value(piece) for piece in pieces[::2]]
    if len(pieces) == 1:
        return nodes.Literal(start, end, strings[0])
    return nodes.Template(start, end, strings, pieces[1::2])


@rule
def tagged_template(parts: Parts) -> nodes.TaggedTemplate:
    tag, type_arguments, pieces = parts
    strings = [tagged_template_value(piece) for piece in pieces[::2]]
    raw = [to_units(piece.text) for piece in pieces[::2]]
    return nodes.TaggedTemplate(
        tag.start, pieces[-1].end, tag, items_of(type_arguments), strings, raw, pieces[1::2]
    )


@rule
def parenthesized(parts: Parts) -> nodes.Node:
    """The node takes the parentheses into its span, unless that would move it to another line."""
    opening, inner, closing = parts
    node: nodes.Node = inner
    context = current.get()
    context.parenthesized.add(node)
    if context.source.text.find("\n", opening.end, node.start) < 0:
        node.start, node.end = opening.start, closing.end
    return node


@rule
def spread(parts: Parts) -> nodes.Spread:
    dots, value = parts
    return nodes.Spread(dots.start, value.end, value)


@rule
def array_gap(parts: Parts) -> Parts:
    leading, comma = parts
    at = comma.start
    return joined(leading, nodes.Unary(at, at, "void", nodes.Literal(at, at, 0.0)))


@rule
def array_literal(parts: Parts) -> nodes.ArrayLiteral:
    return nodes.ArrayLiteral(parts[0].start, parts[3].end, literal_items(parts))


@rule
def object_literal(parts: Parts) -> nodes.ObjectLiteral:
    return nodes.ObjectLiteral(parts[0].start, parts[3].end, literal_items(parts))


def literal_items(parts: Parts) -> Parts:
    _, leading, last, _ = parts
    if leading and last is None and type(leading[-1]) is nodes.Spread:
        current.get().trailing_commas.add(leading[-1])
    return joined(leading, last)


@rule
def keyed_property(parts: Parts) -> nodes.Property:
    key, _, value = parts
    return nodes.Property(key.start, value.end, "value", public_key(key), value)


@rule
def shorthand_property(parts: Parts) -> nodes.Property:
    token = parts[0]
    return nodes.Property(token.start, token.end, "value", token.text, name_of(token))


@rule
def shorthand_default(parts: Parts) -> nodes.Property:
    """`{ a = 1 }`, which is valid only if the literal turns out to be a pattern."""
    token, _, default = parts
    value = nodes.Assign(token.start, default.end, "=", name_of(token), default)
    current.get().unsettled[value] = problems.SHORTHAND_DEFAULT
    return nodes.Property(token.start, default.end, "value", token.text, value)


@rule
def string_key(parts: Parts) -> Key:
    return Key(parts[0], parts[0].end, string_value(parts[0]))


@rule
def number_key(parts: Parts) -> Key:
    value = number_value(parts[0])
    text = number_text(value) if isinstance(value, float) else str(value)
    return Key(parts[0], parts[0].end, text)


@rule
def computed_key(parts: Parts) -> Key:
    opening, value, closing = parts
    return Key(opening, closing.end, value)


def public_key(key: Key | Token) -> str | nodes.Expr:
    if key.type == "PRIVATE_NAME":
        fail(key, problems.STRAY_PRIVATE_NAME, key.text)
    return key.text


@rule
def member(parts: Parts) -> nodes.Member:
    subject, token = parts
    name = token.text[1:]
    return nodes.Member(subject.start, token.end, subject, name, token.end - len(name), False)


@rule
def optional_member(parts: Parts) -> nodes.Member:
    node = member(parts)
    node.optional = True
    return node


@rule
def index(parts: Parts) -> nodes.Index:
    subject, _, key, closing = parts
    return nodes.Index(subject.start, closing.end, subject, key, False)


@rule
def optional_index(parts: Parts) -> nodes.Index:
    subject, _, _, key, closing = parts
    return nodes.Index(subject.start, closing.end, subject, key, True)


@rule
def arguments(parts: Parts) -> Bracketed:
    opening, leading, last, closing = parts
    return Bracketed(opening.start, closing.end, joined(leading, last))


@rule
def call(parts: Parts) -> nodes.Call:
    callee, passed = parts
    return nodes.Call(callee.start, passed.end, callee, (), passed.items, False)


@rule
def generic_call(parts: Parts) -> nodes.Call:
    callee, types, passed = parts
    return nodes.Call(callee.start, passed.end, callee, types.items, passed.items, False)


@rule
def optional_call(parts: Parts) -> nodes.Call:
    callee, _, types, passed = parts
    return nodes.Call(callee.start, passed.end, callee, items_of(types), passed.items, True)


@rule
def optional_chain(parts: Parts) -> nodes.Expr:
    chain: nodes.Expr = parts[0]
    end = chain.end
    asserted = isinstance(chain, nodes.NonNull)
    while isinstance(chain, nodes.NonNull):
        chain = chain.value
    whole = nodes.OptionalChain(chain.start, chain.end, chain)
    return nodes.NonNull(chain.start, end, whole) if asserted else whole


@rule
def non_null(parts: Parts) -> nodes.NonNull:
    value, mark = parts
    return nodes.NonNull(value.start, mark.end, value)


@rule
def instantiation(parts: Parts) -> nodes.Instantiation:
    value, types = parts
    return nodes.Instantiation(value.start, types.end, value, types.items)


def _on_super(parts: Parts) -> Parts:
    return [nodes.Super(parts[0].start, parts[0].end), *parts[1:]]


@rule
def super_member(parts: Parts) -> nodes.Member:
    return member(_on_super(parts))


@rule
def super_index(parts: Parts) -> nodes.Index:
    return index(_on_super(parts))


@rule
def super_call(parts: Parts) -> nodes.Call:
    return call(_on_super(parts))


@rule
def new(parts: Parts) -> nodes.New:
    keyword, callee, types, passed = parts
    return nodes.New(keyword.start, passed.end, callee, items_of(types), passed.items)


@rule
def bare_new(parts: Parts) -> nodes.New:
    keyword, callee, types = parts
    return nodes.New(keyword.start, (types or callee).end, callee, items_of(types), ())


@rule
def new_target(parts: Parts) -> nodes.NewTarget:
    keyword, token = parts
    if token.text != ".target":
        fail(token, problems.BAD_NEW_TARGET, token.text[1:])
    return nodes.NewTarget(keyword.start, token.end)
