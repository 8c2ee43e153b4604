"""Signatures, parameters, function expressions and arrows."""

from submilli.lang.syntax import nodes, problems
from submilli.lang.syntax.context import current, fail
from submilli.lang.syntax.rules.common import (
    NO_MODIFIERS,
    Bracketed,
    Parts,
    items_of,
    joined,
    name_of,
    rule,
)
from submilli.lang.syntax.rules.modifiers import PARAMETER_MODIFIERS, add_modifier
from submilli.lang.syntax.tokens import Token


@rule
def parameter(parts: Parts) -> nodes.Parameter:
    target, mark, _, annotation, _, default = parts
    if mark and default:
        fail(target, problems.OPTIONAL_WITH_DEFAULT)
    end = (default or annotation or mark or target).end
    return nodes.Parameter(
        target.start, end, target, annotation, default, bool(mark), False, NO_MODIFIERS
    )


@rule
def this_parameter(parts: Parts) -> nodes.Parameter:
    keyword, colon, annotation = parts
    return parameter([name_of(keyword), None, colon, annotation, None, None])


@rule
def rest_parameter(parts: Parts) -> nodes.Parameter:
    dots = parts[0]
    node: nodes.Parameter = parts[1]
    if node.rest or node.modifiers or _is_this(node):
        fail(dots, problems.BAD_MODIFIER, "...")
    if node.optional or node.default:
        fail(node, problems.OPTIONAL_REST)
    node.start, node.rest = dots.start, True
    return node


@rule
def parameter_property(parts: Parts) -> nodes.Parameter:
    modifier = parts[0]
    node: nodes.Parameter = parts[1]
    node.start = modifier.start
    node.modifiers = add_modifier(modifier, node.modifiers, PARAMETER_MODIFIERS)
    current.get().unsettled[node] = problems.MISPLACED_PARAMETER_PROPERTY
    return node


def allow_parameter_properties(constructor: nodes.Function) -> None:
    for node in constructor.parameters:
        if type(node.target) is nodes.Name and not node.rest:
            current.get().unsettled.pop(node, None)


def _is_this(node: nodes.Parameter) -> bool:
    return type(node.target) is nodes.Name and node.target.name == "this"


@rule
def parameters(parts: Parts) -> Bracketed:
    leading, last, closing = parts
    for node in leading or ():
        if node.rest and (last or node is not leading[-1] or not current.get().ambient):
            fail(node, problems.REST_NOT_LAST)
    return Bracketed(closing.start, closing.end, joined(leading, last))


@rule
def signature(parts: Parts) -> nodes.Function:
    """A function with no body yet. The rule that takes it in gives it a body and a kind."""
    generics, opening, listed, returns = parts
    declared = listed.items
    this_type = declared.pop(0).type if declared and _is_this(declared[0]) else None
    for node in declared:
        if _is_this(node):
            fail(node, problems.MISPLACED_THIS)
    start, end = (generics or opening).start, (returns or listed).end
    return nodes.Function(
        start, end, "signature", None, items_of(generics), this_type, declared, returns, None
    )


@rule
def plain_signature(parts: Parts) -> nodes.Function:
    return signature([None, *parts])


def complete(
    function: nodes.Function, kind: nodes.FunctionKind, start: int, body: nodes.Block | Token
) -> nodes.Function:
    """Makes a function of a signature and what follows it: a block, or a semicolon."""
    function.kind, function.start, function.end = kind, start, body.end
    function.body = body if isinstance(body, nodes.Block) else None
    return function


@rule
def function_expression(parts: Parts) -> nodes.Function:
    keyword, name, function, body = parts
    function.name = name and name_of(name)
    return complete(function, "function", keyword.start, body)


@rule
def arrow(parts: Parts) -> nodes.Function:
    function: nodes.Function = parts[0]
    _, token, body = parts
    if token.newline:
        fail(token, problems.ARROW_ON_NEW_LINE)
    if function.this_type:
        fail(function, problems.MISPLACED_THIS)
    function.kind, function.end, function.body = "arrow", body.end, body
    return function


@rule
def short_arrow(parts: Parts) -> nodes.Function:
    name = name_of(parts[0])
    only = nodes.Parameter(name.start, name.end, name, None, None, False, False, NO_MODIFIERS)
    parts[0] = nodes.Function(name.start, name.end, "arrow", None, (), None, [only], None, None)
    return arrow(parts)


@rule
def predicate(parts: Parts) -> nodes.TypePredicate:
    subject, _, narrowed = parts
    return nodes.TypePredicate(subject.start, narrowed.end, subject.text, narrowed, False)


@rule
def assertion_predicate(parts: Parts) -> nodes.TypePredicate:
    keyword, subject, _, narrowed = parts
    end = (narrowed or subject).end
    return nodes.TypePredicate(keyword.start, end, subject.text, narrowed, True)
