"""Types."""

from submilli.lang.syntax import nodes, problems
from submilli.lang.syntax.context import current, fail
from submilli.lang.syntax.literals import number_value, string_value, template_value
from submilli.lang.syntax.rules.common import (
    Bracketed,
    Parts,
    bracketed,
    items_of,
    joined,
    name_of,
    rule,
)
from submilli.lang.syntax.rules.expressions import instantiation, member, this
from submilli.lang.syntax.rules.functions import signature
from submilli.lang.syntax.tokens import Token


@rule
def type_reference(parts: Parts) -> nodes.TypeReference:
    first, qualifiers, arguments = parts
    name, last = first.text, first
    if qualifiers:
        name, last = name + "".join(token.text for token in qualifiers), qualifiers[-1]
    return nodes.TypeReference(first.start, (arguments or last).end, name, items_of(arguments))


@rule
def type_arguments(parts: Parts) -> Bracketed:
    """The scanner limits the nesting of other brackets, but cannot tell that `<` is one."""
    stack = current.get().stack
    if len(stack) >= problems.MAX_NESTING:
        around = sum(type(part) is Token and part.type == "TYPE_LT" for part in stack)
        if around >= problems.MAX_NESTING:
            fail(parts[0], problems.NESTED_TOO_DEEPLY)
    return bracketed(parts)


@rule
def keyword_type(parts: Parts) -> nodes.TypeNode:
    token = parts[0]
    if token.text in ("true", "false"):
        return nodes.LiteralType(token.start, token.end, token.text == "true")
    return nodes.TypeReference(token.start, token.end, token.text, ())


@rule
def string_type(parts: Parts) -> nodes.LiteralType:
    token = parts[0]
    return nodes.LiteralType(token.start, token.end, string_value(token))


@rule
def number_type(parts: Parts) -> nodes.LiteralType:
    minus, token = parts
    value = number_value(token)
    return nodes.LiteralType((minus or token).start, token.end, -value if minus else value)


@rule
def template_type(parts: Parts) -> nodes.TypeNode:
    pieces = parts[0]
    start, end = pieces[0].start, pieces[-1].end
    strings = [template_value(piece) for piece in pieces[::2]]
    if len(pieces) == 1:
        return nodes.LiteralType(start, end, strings[0])
    return nodes.TemplateType(start, end, strings, pieces[1::2])


@rule
def type_query(parts: Parts) -> nodes.TypeQuery:
    keyword, root, qualifiers, arguments = parts
    value: nodes.Expr = this([root]) if root.type == "this" else name_of(root)
    for token in qualifiers or ():
        value = member([value, token])
    if arguments:
        value = instantiation([value, arguments])
    return nodes.TypeQuery(keyword.start, value.end, value)


@rule
def parenthesized_type(parts: Parts) -> nodes.TypeNode:
    node: nodes.TypeNode = parts[1]
    node.start, node.end = parts[0].start, parts[2].end
    return node


@rule
def indexed_type(parts: Parts) -> nodes.TypeNode:
    subject, _, index, closing = parts
    if index is None:
        return nodes.ArrayType(subject.start, closing.end, subject)
    return nodes.IndexedType(subject.start, closing.end, subject, index)


@rule
def type_operator(parts: Parts) -> nodes.TypeOperator:
    keyword, operand = parts
    if keyword.text == "readonly" and type(operand) not in (nodes.ArrayType, nodes.TupleType):
        fail(keyword, problems.BAD_READONLY_TYPE)
    return nodes.TypeOperator(keyword.start, operand.end, keyword.text, operand)


@rule
def infer_type(parts: Parts) -> nodes.InferType:
    constraint = parts[3] if len(parts) > 2 else None
    return nodes.InferType(parts[0].start, parts[-1].end, parts[1].text, constraint)


@rule
def after_operator(parts: Parts) -> Parts:
    return parts[1:]


@rule
def combined_type(parts: Parts) -> nodes.TypeNode:
    """A union of intersections, from types with `|` and `&` between them."""
    pieces = parts[0]
    groups = [[pieces[0]]]
    for operator, operand in zip(pieces[1::2], pieces[2::2], strict=True):
        if operator.text == "|":
            groups.append([operand])
        else:
            groups[-1].append(operand)
    return _combine(nodes.UnionType, [_combine(nodes.IntersectionType, group) for group in groups])


def _combine(
    kind: type[nodes.UnionType | nodes.IntersectionType], types: list[nodes.TypeNode]
) -> nodes.TypeNode:
    return types[0] if len(types) == 1 else kind(types[0].start, types[-1].end, types)


@rule
def conditional_type(parts: Parts) -> nodes.ConditionalType:
    subject, _, bound, _, then, _, otherwise = parts
    return nodes.ConditionalType(subject.start, otherwise.end, subject, bound, then, otherwise)


@rule
def plain_type_signature(parts: Parts) -> nodes.Function:
    return signature([None, *parts, None])


@rule
def type_signature(parts: Parts) -> nodes.Function:
    return signature([*parts, None])


@rule
def function_type(parts: Parts) -> nodes.FunctionType:
    function, _, returns = parts
    function.return_type, function.end = returns, returns.end
    return nodes.FunctionType(function.start, function.end, function, False, False)


@rule
def constructor_type(parts: Parts) -> nodes.FunctionType:
    abstract, keyword, plain = parts
    start = (abstract or keyword).start
    return nodes.FunctionType(start, plain.end, plain.function, True, abstract is not None)


@rule
def tuple_type(parts: Parts) -> nodes.TupleType:
    opening, leading, last, closing = parts
    return nodes.TupleType(opening.start, closing.end, joined(leading, last))


@rule
def tuple_element(parts: Parts) -> nodes.TupleElement:
    element, mark = parts
    return nodes.TupleElement(
        element.start, (mark or element).end, None, element, bool(mark), False
    )


@rule
def labeled_tuple_element(parts: Parts) -> nodes.TupleElement:
    label, mark, _, element = parts
    return nodes.TupleElement(label.start, element.end, label.text, element, bool(mark), False)


@rule
def rest_tuple_element(parts: Parts) -> nodes.TupleElement:
    dots, element = parts
    if element.rest or element.optional:
        fail(dots, problems.BAD_MODIFIER, "...")
    return nodes.TupleElement(dots.start, element.end, element.label, element.type, False, True)


@rule
def object_type(parts: Parts) -> nodes.ObjectType:
    opening, members, closing = parts
    return nodes.ObjectType(opening.start, closing.end, members or [])


@rule
def mapped_modifier(parts: Parts) -> str:
    return "-" if parts[0] and parts[0].text == "-" else "+"


@rule
def mapped_type(parts: Parts) -> nodes.MappedType:
    opening, readonly, (_, name, _, keys, _, rename, _), optional, _, value, _, closing = parts
    return nodes.MappedType(
        opening.start, closing.end, name.text, keys, rename, value, readonly or "", optional or ""
    )


@rule
def type_parameter(parts: Parts) -> nodes.TypeParameter:
    name, _, constraint, _, default = parts
    end = (default or constraint or name).end
    return nodes.TypeParameter(name.start, end, name.text, constraint, default, False)


@rule
def modified_type_parameter(parts: Parts) -> nodes.TypeParameter:
    """`in` and `out` only restate the variance that comparing by structure arrives at."""
    node: nodes.TypeParameter = parts[1]
    node.start, node.const = parts[0].start, node.const or parts[0].text == "const"
    return node
