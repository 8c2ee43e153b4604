"""Warnings for caller's data that could differ between the `check` and its use.

A caller can pass an object whose getter answers the check with one value and the request with
another. So whatever flows into a `check` must be read from the caller's object once.

The caller's data is named by *paths*: a parameter or `this`, then properties and elements.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import frozen

from submilli.lang.syntax import nodes as ast
from submilli.lang.syntax.diagnostics import Diagnostic
from submilli.lang.syntax.nodes.base import walk
from submilli.packages.analysis.typed import TypedModule

Path = tuple[str, ...]

_ELEMENT = "[]"
_TRANSPARENT = (ast.NonNull, ast.Cast, ast.OptionalChain)
_LOOPS = (ast.For, ast.ForEach, ast.While, ast.DoWhile)
_USE_CONSTS = "read each field that you need once into a `const`, and use only those"


@frozen
class _Value:
    """Caller's data in hand. `bound` is where the variable that it was reached from is declared."""

    path: Path
    bound: ast.Node


def read_once_warnings(
    module: TypedModule, function: ast.Function, checks: Sequence[ast.Call]
) -> Iterator[Diagnostic]:
    return _Body(module, function).warnings(checks)


def _text(path: Path) -> str:
    return ".".join(path).replace(f".{_ELEMENT}", "[…]")


class _Body:
    def __init__(self, module: TypedModule, function: ast.Function) -> None:
        self._module = module
        self._scopes = module.scopes
        self._function = function
        self._variables: dict[ast.Name, list[_Value]] = {}
        self._values: dict[ast.Node, list[_Value]] = {}
        self._reads: dict[Path, dict[ast.Node, _Value]] = {}
        self._inflows: dict[ast.Name, list[ast.Node]] = {}
        self._rests: list[tuple[ast.Node, _Value]] = []
        for position, parameter in enumerate(function.parameters):
            target = parameter.target
            name = target.name if isinstance(target, ast.Name) else f"arguments[{position}]"
            self._bind(target, [_Value((name,), parameter)])
        # By where they end, so that each node follows its parts and the declarations before it.
        nodes = list(walk(function.body or function))
        nodes.reverse()
        for node in sorted(nodes, key=lambda each: each.end):
            self._visit(node)

    def warnings(self, checks: Sequence[ast.Call]) -> Iterator[Diagnostic]:
        tracked = self._tracked([argument for call in checks for argument in call.arguments])
        repeated: set[Path] = set()
        for path in sorted(tracked.intersection(self._reads), key=len):
            is_explained = any(path[:length] in repeated for length in range(len(path)))
            if not is_explained and (warning := self._repeated_read(path)):
                repeated.add(path)
                yield warning
        reported: set[tuple[Path, str]] = set()
        uses = [(node, value, "is spread") for node, value in self._rests]
        for node, values in self._values.items():
            if isinstance(node, ast.Expr) and (misuse := self._misuse(node, values)):
                uses += ((node, value, misuse) for value in values)
        for node, value, misuse in uses:
            if value.path in tracked and (value.path, misuse) not in reported:
                reported.update((each.path, misuse) for each in self._values.get(node, [value]))
                message = f"`{_text(value.path)}` is the caller's and feeds `check`, but {misuse}"
                yield self._module.warning(node, "read-once", message, _USE_CONSTS)

    # Following the caller's data

    def _visit(self, node: ast.Node) -> None:
        if values := self._evaluate(node):
            self._values[node] = values
        parent = self._scopes.parent[node]
        if isinstance(parent, ast.ForEach) and node is parent.subject:
            self._flow(parent.target, node)
            if parent.operator == "of":
                self._bind(parent.target, self._read(values, _ELEMENT, node))
        elif isinstance(node, ast.Declarator) and node.value:
            self._flow(node.target, node.value)
            self._bind(node.target, self._values.get(node.value, []))
        elif isinstance(node, ast.Assign):
            self._flow(node.target, node.value)
        elif isinstance(node, ast.Call) and isinstance(node.callee, ast.Member):
            for argument in node.arguments:  # As in `copy.push(item)`.
                self._flow(node.callee, argument)

    def _evaluate(self, node: ast.Node) -> list[_Value]:
        of = self._values.get
        if isinstance(node, ast.Name):
            declaration = self._scopes.declaration(node)
            is_use = declaration is not node and not self._is_written(node)
            return self._variables.get(declaration, []) if declaration and is_use else []
        if isinstance(node, ast.This):
            owner = next(
                (f for f in self._scopes.functions_around(node) if f.kind != "arrow"), None
            )
            is_callers = owner is self._function and owner.kind != "constructor"
            return [_Value(("this",), self._function)] if is_callers else []
        if isinstance(node, ast.Member | ast.Index):
            if self._is_called(node) or self._is_written(node) or self._is_primitive(node.object):
                return []
            key = node.name if isinstance(node, ast.Member) else node.index
            return self._read(of(node.object, []), _step(key), node)
        if isinstance(node, ast.OptionalChain):
            return of(node.chain, [])
        if isinstance(node, ast.NonNull | ast.Cast):
            return of(node.value, [])
        if isinstance(node, ast.Conditional):
            return of(node.then, []) + of(node.otherwise, [])
        if isinstance(node, ast.Logical):
            return (of(node.left, []) if node.operator != "&&" else []) + of(node.right, [])
        return []

    def _read(self, values: list[_Value], step: str, place: ast.Node) -> list[_Value]:
        read = [_Value((*value.path, step), value.bound) for value in values]
        for value in read:
            self._reads.setdefault(value.path, {})[place] = value
        return read

    def _bind(self, target: ast.Target, values: list[_Value]) -> None:
        if isinstance(target, ast.Name):
            distinct = dict.fromkeys(_Value(value.path, target) for value in values)
            self._variables[self._scopes.declaration(target) or target] = list(distinct)
        elif isinstance(target, ast.ObjectPattern | ast.ArrayPattern):
            for position, element in enumerate(target.elements):
                if element is not None:
                    step = str(position) if element.key is None else _step(element.key)
                    self._bind(element.target, self._read(values, step, element))
            if target.rest is not None:
                self._rests += ((target.rest, value) for value in values)
                self._variables.update((name, []) for name in ast.bound_names(target.rest))

    def _flow(self, target: ast.Target, source: ast.Node) -> None:
        while isinstance(target := ast.bare_target(target), ast.Member | ast.Index):
            target = target.object
        for name in ast.bound_names(target):
            if declaration := self._scopes.declaration(name):
                self._inflows.setdefault(declaration, []).append(source)

    def _tracked(self, arguments: Sequence[ast.Node]) -> set[Path]:
        """The paths that flow into the arguments, through any locals, and what holds them."""
        paths: set[Path] = set()
        pending, seen = list(arguments), set()
        for source in pending:
            for node in walk(source):
                for value in self._values.get(node, ()):
                    paths.update(value.path[: end + 1] for end in range(len(value.path)))
                declaration = isinstance(node, ast.Name) and self._scopes.declaration(node)
                if declaration and declaration not in seen:
                    seen.add(declaration)
                    pending += self._inflows.get(declaration, ())
        return paths

    # Judging its uses

    def _repeated_read(self, path: Path) -> Diagnostic | None:
        reads = list(self._reads[path].items())
        place, value = reads[:2][-1]
        if path[-1] == _ELEMENT:
            if len(reads) == 1:
                return None
            message = f"the elements of `{_text(path[:-1])}` feed `check`, and are traversed twice"
            advice = "copy them with one `for...of`, and use the copy"
            return self._module.warning(place, "read-once", message, advice)
        if len(reads) == 1 and not self._is_in_loop(place, value.bound):
            return None
        how = "in a loop" if len(reads) == 1 else "twice"
        message = f"`{_text(path)}` feeds `check`, and is read {how}: a getter could change it"
        return self._module.warning(place, "read-once", message, "read it once into a `const`")

    def _is_in_loop(self, node: ast.Node, bound: ast.Node) -> bool:
        for parent in self._scopes.ancestors(node):
            if parent is self._function:
                break
            if isinstance(parent, _LOOPS) and not parent.start <= bound.start < parent.end:
                runs_once = (isinstance(parent, ast.For) and node is parent.init) or (
                    isinstance(parent, ast.ForEach) and node is parent.subject
                )
                if not runs_once:
                    return True
            node = parent
        return False

    def _misuse(self, node: ast.Expr, values: list[_Value]) -> str | None:
        """How an object of the caller's is used as a whole, unless that is harmless."""
        if self._is_primitive(node):
            return None
        if self._scopes.functions_around(node)[0] is not self._function:
            return (
                "is captured by a nested function"
                if isinstance(node, ast.Name | ast.This)
                else None
            )
        if isinstance(node, ast.Conditional) and {node.then, node.otherwise} <= self._values.keys():
            return "a conditional expression picks between it and another of the caller's values"
        parent = self._scopes.parent[node]
        match parent:
            case ast.Member() | ast.Index() if parent.object is node:
                if self._is_called(parent):
                    return "has a method called on it"
                return "is written to" if self._is_written(parent) else None
            case ast.Call() | ast.New():
                return "is called" if parent.callee is node else "is passed on as a whole"
            case ast.Spread():
                return "is spread"
            case ast.Return() | ast.Function():
                return "is returned"
            case ast.Throw():
                return "is thrown"
            case ast.Property() | ast.ArrayLiteral() | ast.Assign():
                return "is stored"
            case ast.Binary() | ast.Template() | ast.Unary() | ast.Index():
                return None if _runs_no_getter(parent) else "is used as an operand"
        return None

    def _is_primitive(self, node: ast.Expr) -> bool:
        return node in self._values and self._module.is_primitive(node)

    def _outer(self, node: ast.Node) -> tuple[ast.Node, ast.Node]:
        """The node with its casts, and what holds that."""
        while isinstance(parent := self._scopes.parent[node], _TRANSPARENT):
            node = parent
        return node, parent

    def _is_called(self, node: ast.Node) -> bool:
        node, parent = self._outer(node)
        return isinstance(parent, ast.Call) and parent.callee is node

    def _is_written(self, node: ast.Node) -> bool:
        node, parent = self._outer(node)
        if isinstance(parent, ast.Unary):
            return parent.operator == "delete"
        return isinstance(parent, ast.Assign | ast.Update) and parent.target is node


def _step(key: str | ast.Expr) -> str:
    if isinstance(key, ast.Literal):
        return str(key.value).removesuffix(".0")
    return key if isinstance(key, str) else _ELEMENT


def _runs_no_getter(operation: ast.Expr) -> bool:
    """Tests of whether a value is there at all, or of its kind."""
    if isinstance(operation, ast.Binary) and operation.operator in ("===", "!==", "==", "!="):
        return any(
            (isinstance(side, ast.Literal) and side.value is None)
            or (isinstance(side, ast.Name) and side.name == "undefined")
            for side in (operation.left, operation.right)
        )
    return isinstance(operation, ast.Unary) and operation.operator in ("!", "typeof")
