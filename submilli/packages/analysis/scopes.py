"""A syntax tree that can be walked upwards, and in which a name leads to its declaration."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from submilli.lang.syntax import nodes as ast
from submilli.lang.syntax.nodes.base import children, walk

_SCOPES = (ast.Module, ast.Function, ast.Block, ast.Switch, ast.For, ast.ForEach, ast.Catch)


class Scopes:
    def __init__(self, tree: ast.Module) -> None:
        self.parent: dict[ast.Node, ast.Node] = {}
        self._tree = tree
        self._around: dict[ast.Node, ast.Node] = {}
        self._declared: dict[ast.Node, dict[str, ast.Name]] = {}
        for node in walk(tree):
            scope = node if isinstance(node, _SCOPES) else self._around[node]
            for child in children(node):
                self.parent[child] = node
                self._around[child] = scope
            self._declare(node)

    def declaration(self, name: ast.Name) -> ast.Name | None:
        """Where a local is declared. `None` for what is top-level, imported or global."""
        for scope in self._outwards(name):
            if scope is not self._tree and (found := self._declared.get(scope, {}).get(name.name)):
                return found
        return None

    def functions_around(self, node: ast.Node) -> list[ast.Function]:
        """The innermost first."""
        return [scope for scope in self._outwards(node) if isinstance(scope, ast.Function)]

    def ancestors(self, node: ast.Node) -> Iterator[ast.Node]:
        while node in self.parent:
            yield (node := self.parent[node])

    def _outwards(self, node: ast.Node) -> Iterator[ast.Node]:
        while node in self._around:
            yield (node := self._around[node])

    def _declare(self, node: ast.Node) -> None:
        scope: ast.Node = node
        targets: Sequence[ast.Target | None] = ()
        if isinstance(node, ast.Function):
            targets = [node.name, *(each.target for each in node.parameters)]
        elif isinstance(node, ast.Catch) or (isinstance(node, ast.ForEach) and node.kind):
            targets = [node.target]
        elif isinstance(node, ast.FunctionDeclaration | ast.ClassDeclaration | ast.EnumDeclaration):
            scope, targets = self._around[node], [node.name]
        elif isinstance(node, ast.VariableDeclaration):
            scope, targets = self._around[node], [each.target for each in node.declarators]
            if node.kind == "var":
                scope = next(iter(self.functions_around(node)), self._tree)
        for target in filter(None, targets):
            self._declared.setdefault(scope, {}).update(
                (n.name, n) for n in ast.bound_names(target)
            )
