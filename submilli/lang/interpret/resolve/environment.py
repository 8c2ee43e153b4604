"""The variables that are visible as the resolver walks, and what each use says about one."""

from __future__ import annotations

from submilli.lang.interpret.resolve.scopes import Kind, Layout, Resolution, Variable
from submilli.lang.syntax import nodes as ast


class Environment:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.found = Resolution()
        self.visible: dict[str, Variable] = {}
        self._shadowed: list[tuple[str, Variable | None]] = []

    def open(self) -> int:
        return len(self._shadowed)

    def close(self, mark: int) -> None:
        shadowed = self._shadowed
        while len(shadowed) > mark:
            name, outer = shadowed.pop()
            if outer is None:
                del self.visible[name]
            else:
                self.visible[name] = outer

    def show(self, name: str, variable: Variable) -> Variable:
        self._shadowed.append((name, self.visible.get(name)))
        self.visible[name] = variable
        return variable

    def declare(
        self, scope: ast.Node, name: str, kind: Kind, ready: int = -1, slot: int | None = None
    ) -> Variable:
        layout = self.layout
        variable = Variable(name, kind, layout, layout.new_slot() if slot is None else slot, ready)
        self.found.scopes.setdefault(scope, []).append(variable)
        return self.show(name, variable)

    def declare_this(self) -> None:
        self.show("this", Variable("this", "const", self.layout, 0))

    def refer(self, node: ast.Node, name: str) -> Variable | None:
        variable = self.visible.get(name)
        if variable is not None:
            self.found.references[node] = self.use(variable, node.start)
        return variable

    def use(self, variable: Variable, offset: int) -> Variable:
        variable.used = True
        layout = self.layout
        if variable.home is layout:
            if not variable.ready <= offset < variable.ready_until:
                variable.doubtful = True
        elif variable.top_level:
            variable.shared = True
        else:
            variable.captured = True
            while layout is not variable.home and variable not in layout.captures:
                layout.captures[variable] = layout.new_slot()
                assert layout.parent is not None
                if layout.parent is variable.home and not (
                    variable.capturable <= layout.created < variable.ready_until
                ):
                    variable.doubtful = True
                layout = layout.parent
        return variable
