"""The state of each module in one run, made as it is used: a large Package costs little."""

from __future__ import annotations

from submilli.lang.builtins import find_global
from submilli.lang.interpret.builder import Builder
from submilli.lang.interpret.closures import Closure, Code
from submilli.lang.interpret.frames import UNSET, Cell
from submilli.lang.interpret.resolve.scopes import Layout, Variable
from submilli.lang.interpret.units import NAMESPACE, Link, NativeUnit, SourceUnit, Unit
from submilli.lang.values.classes import Namespace, NativeFunction
from submilli.lang.values.members import delegated
from submilli.lang.values.model import UNDEFINED, Accessor, Value
from submilli.lang.values.run import Run, require_function


def run_program(run: Run, unit: SourceUnit) -> Value:
    """Run the top level, then `main`. Call it inside `Run.enter`."""
    module = _load(run, unit)
    main = UNDEFINED if unit.entry is None else module.cell(unit.entry)[0]
    return require_function(main).invoke(run, UNDEFINED, ())


def load_module(run: Run, unit: SourceUnit) -> dict[str, Value]:
    """Run the top level, and give what the module exports."""
    module = _load(run, unit)
    return {name: module.follow(Link(unit, name))[0][0] for name in unit.exports}


class _Loaded(dict[SourceUnit, "Module"]):
    """The modules of one run."""


def _load(run: Run, unit: SourceUnit) -> Module:
    loaded = run.cache(_Loaded)
    module = loaded.get(unit)
    if module is None:
        module = loaded[unit] = Module(run, unit)
        for required in unit.requires:
            run.stack.nest(1, _load, run, required)
        if unit.layout.statements:
            Closure(module.code(unit.layout)).invoke(run, UNDEFINED, ())
    return module


class Module:
    def __init__(self, run: Run, unit: SourceUnit) -> None:
        self.run = run
        self.unit = unit
        self._cells: dict[Variable | Unit, Cell] = {}
        self._codes: list[Code] = []
        run.roots.append(self._cells)
        run.at_end.append(self._release)

    def code(self, layout: Layout) -> Code:
        code = Code(self.run, layout, lambda: Builder(self, layout), self.unit.takes_items)
        self._codes.append(code)
        return code

    def cell(self, variable: Variable) -> Cell:
        cell = self._cells.get(variable)
        if cell is None:
            cell = self._cells[variable] = [self._first_value(variable)]
        return cell

    def _first_value(self, variable: Variable) -> Value:
        if variable.definition is not None:
            return Closure(self.code(self.unit.found.layouts[variable.definition]))
        if variable.kind == "import":  # Only a built-in has no link.
            return find_global(variable.name) or UNDEFINED
        return UNDEFINED if variable.kind == "var" else UNSET

    def locate(self, variable: Variable) -> tuple[Cell, bool]:
        """The cell behind a shared variable or an import, and whether its value can change."""
        link = self.unit.links.get(variable)
        return (self.cell(variable), variable.reassigned) if link is None else self.follow(link)

    def follow(self, link: Link) -> tuple[Cell, bool]:
        module = None
        while link.name != NAMESPACE:
            unit, name = link
            if isinstance(unit, NativeUnit):
                return [unit.exports[name]], False
            module, found = _load(self.run, unit), unit.exports[name]
            if isinstance(found, Variable) and found not in unit.links:
                return module.cell(found), found.reassigned
            link = found if isinstance(found, Link) else unit.links[found]
        return self._namespace(link.unit), False

    def _namespace(self, unit: Unit) -> Cell:
        """Each importer has its own, whose functions stay that importer's wherever they go."""
        if unit not in self._cells:
            namespace = Namespace("Module")
            self._cells[unit] = [namespace]
            self.run.meter.new_object(len(unit.exports))
            for name in sorted(unit.exports):
                namespace.members[name] = self._member(name, *self.follow(Link(unit, name)))
        return self._cells[unit]

    def _member(self, name: str, cell: Cell, changes: bool) -> Value:
        def read(run: Run) -> Value:
            return delegated(run, cell[0], self.unit.owner)

        return Accessor(NativeFunction(name, read)) if changes else read(self.run)

    def _release(self) -> None:
        """Nodes and values refer to each other, and would wait for Python's collector."""
        for cell in self._cells.values():
            cell[0] = UNDEFINED
        self._cells.clear()
        for code in self._codes:
            code.release()
        self._codes.clear()
