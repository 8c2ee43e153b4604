"""Recognises comparators such as `(a, b) => b.n - a.n || a.name.localeCompare(b.name)`."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from submilli.lang.interpret import casts
from submilli.lang.interpret.frames import Frame, Node
from submilli.lang.interpret.resolve.scopes import Variable
from submilli.lang.syntax import nodes as ast
from submilli.lang.values.errors import Thrown
from submilli.lang.values.model import UNDEFINED, Instance
from submilli.lang.values.orderings import ITEM, Ordering, SortKey, Term

if TYPE_CHECKING:
    from submilli.lang.interpret.builder import Builder

Recognised = Callable[[Frame], Ordering | None]
"""Takes a closure's captures."""

FRAMES = 160
_LONGEST_SOURCE = 1000
_DEEPEST = 24
_LARGEST_VARIABLE = 16

_FIRST, _SECOND = Term("first"), Term("second")
_PURE_GLOBALS = {"Date.parse", "Math.abs", "Number", "String", "parseFloat", "parseInt"}
_PRESENT = frozenset({str, float, bool, list, dict, Instance})
_TESTS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "===": operator.eq,
    "==": operator.eq,
    "!==": operator.ne,
    "!=": operator.ne,
}


class _Opaque(Exception):
    """The comparator has to be called."""


def recognise(b: Builder) -> Recognised:
    reader = _Reader(b)
    try:
        keys, tie = _keys(reader.function(b.layout.node))
        demands = [(_of_any_item(term), types) for term, types in reader.demands]
        if not keys:
            raise _Opaque
    except _Opaque:
        return lambda frame: None
    outer, demands = reader.outer, list(dict.fromkeys(demands))

    def ordering(frame: Frame) -> Ordering | None:
        try:
            return Ordering(keys, [read(frame) for read in outer], demands, tie < 0)
        except Thrown:  # A variable that is not yet initialised may never be reached.
            return None

    return ordering


class _Reader:
    """Turns the whole function into one term, in which `?` stands for `if` too."""

    def __init__(self, b: Builder) -> None:
        self.b = b
        self.outer: list[Node] = []
        self.demands: list[tuple[Term, frozenset[type] | None]] = []
        self._variables: dict[Variable, Term] = {}

    def function(self, node: ast.Node) -> Term:
        if not isinstance(node, ast.Function) or len(node.parameters) != 2:
            raise _Opaque
        if node.body is None or node.end - node.start > _LONGEST_SOURCE:
            raise _Opaque
        for parameter, item in zip(node.parameters, (_FIRST, _SECOND), strict=True):
            if parameter.default or parameter.rest:
                raise _Opaque
            self._bind(parameter.target, item)
        if isinstance(node.body, ast.Block):
            return self._result(node.body.body, 0)
        return self._term(node.body, 0)

    def _bind(self, target: ast.Node, term: Term) -> None:
        if target in self.b.checks or _size(term) > _LARGEST_VARIABLE:
            raise _Opaque
        match target:
            case ast.Name():
                self._variables[self.b.found.references[target]] = term
                self.demands.append((term, None))
            case ast.ArrayPattern(rest=None) | ast.ObjectPattern(rest=None):
                is_array = isinstance(target, ast.ArrayPattern)
                self.demands.append((term, frozenset({list if is_array else dict})))
                for index, element in enumerate(target.elements):
                    if element is not None:
                        key = float(index) if is_array else element.key
                        if element.default or isinstance(key, ast.Expr):
                            raise _Opaque
                        self._bind(element.target, Term("read", (term, _constant(key))))
            case _:
                raise _Opaque

    def _result(self, statements: Sequence[ast.Stmt], depth: int) -> Term:
        """What the statements return."""
        if depth > _DEEPEST:
            raise _Opaque
        depth += 1
        match statements:
            case [ast.Return(value=ast.Expr() as value)]:
                return self._term(value, depth)
            case [ast.Block(body=body)]:
                return self._result(body, depth)
            case [ast.VariableDeclaration(kind="const", declarators=declarators), *rest]:
                for declarator in declarators:
                    assert declarator.value is not None
                    self._bind(declarator.target, self._term(declarator.value, depth))
                return self._result(rest, depth)
            case [ast.If(branches=branches, otherwise=otherwise), *rest] if not (
                otherwise and rest
            ):
                result = self._result([otherwise] if otherwise else rest, depth + len(branches))
                for branch in reversed(branches):
                    test, then = self._term(branch.test, depth), self._result([branch.body], depth)
                    result = Term("?", (test, then, result))
                return result
        raise _Opaque

    def _term(self, node: ast.Expr, depth: int) -> Term:
        if depth > _DEEPEST:
            raise _Opaque
        term = self._unchecked(node, depth + 1)
        if node in self.b.checks:
            passing = casts.passing_types(self.b.checks[node])
            if not (_is_collation(term) and float in passing):
                self.demands.append((term, passing))
        return term

    def _unchecked(self, node: ast.Expr, depth: int) -> Term:
        def terms(*nodes: ast.Expr) -> tuple[Term, ...]:
            return tuple([self._term(part, depth) for part in nodes])

        match node:
            case (
                ast.Literal(value=str() | float()) | ast.Unary(operator="-", operand=ast.Literal())
            ):
                return _constant(self.b.known(node))
            case ast.Name():
                return self._name(node)
            case ast.Cast():
                return self._term(node.value, depth)
            case ast.NonNull():
                term = self._term(node.value, depth)
                self.demands.append((term, _PRESENT))
                return term
            case ast.Member(optional=False) if node.name[0] != "#":
                return Term("read", (*terms(node.object), _constant(node.name)))
            case ast.Index(optional=False):
                return Term("read", terms(node.object, node.index))
            case ast.Binary() | ast.Logical():
                return Term(node.operator, terms(node.left, node.right))
            case ast.Conditional():
                return Term("?", terms(node.test, node.then, node.otherwise))
            case ast.New() if self._global(node.callee) == "Date" and len(node.arguments) == 1:
                return Term("new", terms(*node.arguments), self.b.known(node.callee))
            case ast.Call() if self._global(node.callee) in _PURE_GLOBALS and node.arguments:
                return Term("call", terms(*node.arguments), self.b.known(node.callee))
            case ast.Call(callee=ast.Member(optional=False) as callee, optional=False):
                return Term("method", terms(callee.object, *node.arguments), callee.name)
            case ast.ObjectLiteral() if all(map(_is_setting, node.properties)):
                return self._outer(node)
        raise _Opaque

    def _name(self, node: ast.Name) -> Term:
        variable = self.b.found.references.get(node)
        if variable is None:
            return _constant(self.b.known_name(node, node.name))
        if variable not in self._variables:
            if variable.home is self.b.layout:
                raise _Opaque
            self._variables[variable] = self._outer(node)
        return self._variables[variable]

    def _outer(self, node: ast.Expr) -> Term:
        self.outer.append(self.b.expression(node))
        return Term("outer", value=len(self.outer) - 1)

    def _global(self, node: ast.Expr) -> str:
        """`Number` or `Date.parse`, if `node` names such a built-in."""
        if isinstance(node, ast.Member) and isinstance(node.object, ast.Name):
            return f"{self._global(node.object)}.{node.name}"
        return node.name if type(node) is ast.Name and node not in self.b.found.references else ""


def _constant(value: object) -> Term:
    if type(value) not in (str, float) and value is not UNDEFINED:
        raise _Opaque
    return Term("constant", value=value)


def _is_setting(node: ast.Node) -> bool:
    match node:
        case ast.Property(key=str(), value=ast.Literal()):
            return True
    return False


def _size(term: Term) -> int:
    return 1 + sum(map(_size, term.operands))


def _is_collation(term: Term) -> bool:
    return term.operation == "method" and term.value in ("localeCompare", "compare")


def _mentions(term: Term, item: Term) -> bool:
    return term == item or any(_mentions(operand, item) for operand in term.operands)


def _of_any_item(term: Term) -> Term:
    """A term about one of the two items, as it applies to each item of the array."""
    if _mentions(term, _FIRST) and _mentions(term, _SECOND):
        raise _Opaque
    if term in (_FIRST, _SECOND):
        return ITEM
    return term._replace(operands=tuple(map(_of_any_item, term.operands)))


def _compared(operands: Sequence[Term]) -> tuple[Term, int]:
    """The key that stands on both sides, and 1 if the first item's is on the left, or else -1."""
    if len(operands) == 2:
        left, right = operands
        key = _of_any_item(left)
        if key == _of_any_item(right) and _mentions(left, _FIRST) != _mentions(right, _FIRST):
            return key, 1 if _mentions(left, _FIRST) else -1
    raise _Opaque


def _keys(term: Term) -> tuple[list[SortKey], float]:
    """The keys in turn, and the result when all of them are equal."""
    if term.operation == "constant" and type(term.value) is float and term.value == term.value:
        return [], term.value
    if term.operation == "||":
        keys, tie = _keys(term.operands[0])
        later, tie = ([], tie) if tie else _keys(term.operands[1])
        return keys + later, tie
    if term.operation == "?":
        return _keys_of_choice(term)
    if term.operation == "-":
        sides, settings = term.operands, term.operands[:0]
    elif not _is_collation(term):
        raise _Opaque
    elif term.value == "compare":
        sides, settings = term.operands[1:], term.operands[:1]
    else:
        sides, settings = term.operands[:2], term.operands[2:4]
    if len(term.operands) > 4 or any(_of_any_item(setting) != setting for setting in settings):
        raise _Opaque
    key, direction = _compared(sides)
    return [SortKey(key, direction < 0, term.value or "-", settings)], 0.0


def _keys_of_choice(term: Term) -> tuple[list[SortKey], float]:
    """Follows the tests of one key for each way that they can go."""
    if term.operands[0].operation not in _TESTS:
        raise _Opaque
    key, _ = _compared(term.operands[0].operands)
    less, tied, more = (_outcome(term, key, sign) for sign in (-1, 0, 1))
    (keys, below), (others, above) = _keys(less), _keys(more)
    if not keys and not others and below * above < 0:
        keys = [SortKey(key, below > 0, "<")]
    elif not keys or keys != others or (keys[0].term, keys[0].comparison) != (key, "-"):
        raise _Opaque
    later, tie = _keys(tied)
    return [keys[0], *later], tie


def _outcome(term: Term, key: Term, sign: int) -> Term:
    """What is left of `term` when `sign` is that of the first item's key less the second's."""
    while term.operation == "?" and term.operands[0].operation in _TESTS:
        test, then, otherwise = term.operands
        tested, direction = _compared(test.operands)
        if tested != key:
            break
        term = then if _TESTS[test.operation](sign * direction, 0) else otherwise
    return term
