"""Statements. A jump is checked against the parser's stack, which holds everything around it."""

from submilli.lang.syntax import nodes, problems
from submilli.lang.syntax.context import current, fail
from submilli.lang.syntax.rules.common import Parts, rule
from submilli.lang.syntax.rules.patterns import target_of
from submilli.lang.syntax.tokens import Token

_LOOPS = ("for", "while", "do")
_CLASSES = ("class", "CLASS_DECLARATION")


@rule
def block(parts: Parts) -> nodes.Block:
    opening, body, closing = parts
    return nodes.Block(opening.start, closing.end, body or [])


@rule
def empty_statement(parts: Parts) -> nodes.Block:
    return nodes.Block(parts[0].start, parts[-1].end, [])


@rule
def expression_statement(parts: Parts) -> nodes.ExpressionStatement:
    value, end = parts
    return nodes.ExpressionStatement(value.start, end.end, value)


@rule
def declaration_as_body(parts: Parts) -> nodes.Stmt:
    node = parts[0]
    if type(node) is not nodes.VariableDeclaration or node.kind != "var":
        fail(node, problems.DECLARATION_AS_BODY)
    return node


@rule
def first_branch(parts: Parts) -> Parts:
    keyword, _, test, _, body = parts
    return [nodes.Branch(keyword.start, body.end, test, body)]


@rule
def next_branch(parts: Parts) -> Parts:
    branches: Parts = parts[0]
    branches += first_branch(parts[2:])
    return branches


@rule
def if_statement(parts: Parts) -> nodes.If:
    branches, _, otherwise = parts
    return nodes.If(branches[0].start, (otherwise or branches[-1]).end, branches, otherwise)


@rule
def while_statement(parts: Parts) -> nodes.While:
    keyword, _, test, _, body = parts
    return nodes.While(keyword.start, body.end, test, body)


@rule
def do_statement(parts: Parts) -> nodes.DoWhile:
    keyword, body, _, _, test, closing, semicolon = parts
    return nodes.DoWhile(keyword.start, (semicolon or closing).end, body, test)


@rule
def for_statement(parts: Parts) -> nodes.For:
    keyword, _, init, _, test, _, update, _, body = parts
    return nodes.For(keyword.start, body.end, init, test, update, body)


@rule
def for_each_declared(parts: Parts) -> nodes.ForEach:
    keyword, _, kind, target, operator, subject, _, body = parts
    return nodes.ForEach(keyword.start, body.end, operator.text, kind.text, target, subject, body)


@rule
def for_each_assigned(parts: Parts) -> nodes.ForEach:
    keyword, _, left, operator, subject, _, body = parts
    return nodes.ForEach(
        keyword.start, body.end, operator.text, None, target_of(left), subject, body
    )


@rule
def case(parts: Parts) -> nodes.Case:
    keyword, test, colon, body = parts
    return nodes.Case(keyword.start, (body[-1] if body else colon).end, test, body or [])


@rule
def default_case(parts: Parts) -> nodes.Case:
    return case([parts[0], None, *parts[1:]])


@rule
def switch_statement(parts: Parts) -> nodes.Switch:
    keyword, _, subject, _, _, cases, closing = parts
    defaults = [clause for clause in cases or () if clause.test is None]
    if len(defaults) > 1:
        fail(defaults[1], problems.DUPLICATE_DEFAULT)
    return nodes.Switch(keyword.start, closing.end, subject, cases or [])


@rule
def catch(parts: Parts) -> nodes.Catch:
    keyword, _, target, _, annotation, _, body = parts
    return nodes.Catch(keyword.start, body.end, target, annotation, body)


@rule
def bare_catch(parts: Parts) -> nodes.Catch:
    keyword, body = parts
    return nodes.Catch(keyword.start, body.end, None, None, body)


@rule
def try_statement(parts: Parts) -> nodes.Try:
    keyword, body, catches, _, finalizer = parts
    if not catches and not finalizer:
        fail(keyword, problems.LONE_TRY)
    return nodes.Try(keyword.start, (finalizer or catches[-1]).end, body, catches or [], finalizer)


@rule
def throw_statement(parts: Parts) -> nodes.Throw:
    keyword, value, end = parts
    gap = current.get().source.text[keyword.end : value.start]
    if "\n" in gap.partition("(")[0]:
        fail(keyword, problems.THROW_ON_NEW_LINE)
    return nodes.Throw(keyword.start, end.end, value)


@rule
def return_statement(parts: Parts) -> nodes.Return:
    keyword, value, end = parts
    stack = current.get().stack
    boundary = _boundary(stack)
    if boundary < 0 or (type(stack[boundary]) is Token and stack[boundary].type in _CLASSES):
        fail(keyword, problems.STRAY_RETURN)
    return nodes.Return(keyword.start, end.end, value)


@rule
def labeled_statement(parts: Parts) -> nodes.Labeled:
    label, _, body = parts
    if _labeled(label.text) is not None:
        fail(label, problems.DUPLICATE_LABEL, label.text)
    return nodes.Labeled(label.start, body.end, label.text, body)


@rule
def break_statement(parts: Parts) -> nodes.Break:
    keyword, label, end = parts
    if label is None and not any(token.type in (*_LOOPS, "switch") for token in _enclosing()):
        fail(keyword, problems.STRAY_BREAK)
    if label is not None and _labeled(label.text) is None:
        fail(label, problems.UNKNOWN_LABEL, label.text)
    return nodes.Break(keyword.start, end.end, label and label.text)


@rule
def continue_statement(parts: Parts) -> nodes.Continue:
    keyword, label, end = parts
    if label is None:
        if not any(token.type in _LOOPS for token in _enclosing()):
            fail(keyword, problems.STRAY_CONTINUE)
    elif (opener := _labeled(label.text)) is None:
        fail(label, problems.UNKNOWN_LABEL, label.text)
    elif opener not in _LOOPS:
        fail(label, problems.LABEL_NOT_LOOP, label.text)
    return nodes.Continue(keyword.start, end.end, label and label.text)


def _boundary(stack: Parts) -> int:
    """Where on the stack the innermost function or class begins, or -1 at the top level."""
    for index in range(len(stack) - 1, -1, -1):
        part = stack[index]
        if type(part) is Token:
            if part.type == "=>" or part.type in _CLASSES:
                return index
        elif type(part) is nodes.Function and part.kind == "signature":
            return index
    return -1


def _enclosing() -> list[Token]:
    """The tokens of the unfinished statements in this function, outermost first."""
    stack = current.get().stack
    return [part for part in stack[_boundary(stack) + 1 :] if type(part) is Token]


def _labeled(label: str) -> str | None:
    """The first terminal of the enclosing statement with this label, if there is one."""
    tokens = _enclosing()
    for index, token in enumerate(tokens):
        if token.type == "NAME" and token.text == label:
            return next((t.type for t in tokens[index:] if t.type not in ("NAME", ":")), "")
    return None
