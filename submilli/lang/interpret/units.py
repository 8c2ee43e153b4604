"""Modules that are ready to run. Runs and threads share them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from submilli.lang.interpret.resolve import declarations
from submilli.lang.interpret.resolve.resolver import Tick, resolve
from submilli.lang.interpret.resolve.scopes import Variable
from submilli.lang.syntax import nodes as ast
from submilli.lang.syntax.diagnostics import CompileError, Diagnostic
from submilli.lang.unwind import MAIN
from submilli.lang.values.model import Value

if TYPE_CHECKING:
    from submilli.lang.check.checked import CheckedModule

NAMESPACE = "*"
_FUEL_PER_PATTERN = 50


class NativeUnit:
    """A module that Python implements."""

    def __init__(self, exports: Mapping[str, Value]) -> None:
        self.exports = exports


class Link(NamedTuple):
    """A name in another module, or that module's whole namespace."""

    unit: Unit
    name: str


class SourceUnit:
    """Raises `CompileError` for a regular expression literal that is not valid."""

    def __init__(
        self, checked: CheckedModule, owner: str, imports: Mapping[str, Unit], tick: Tick = None
    ) -> None:
        self.checked = checked
        self.owner = owner
        self.found = resolve(checked.tree, checked.source, owner, tick)
        self.layout = self.found.layouts[checked.tree]
        self.variables = {found.name: found for found in self.found.scopes.get(checked.tree, ())}
        self.links: dict[Variable, Link] = {}
        self.exports: dict[str, Variable | Link] = {}
        self.requires: list[SourceUnit] = []
        """What runs before it. As in TypeScript, an import of types alone runs nothing."""
        for statement in checked.tree.body:
            self._export(statement, imports)
        for statement in checked.tree.body:
            if isinstance(statement, (ast.Import, ast.Export)) and statement.module is not None:
                self._import(statement, imports.get(str(statement.module.value)))
        self.entry = self.variables.get("main")
        if self.entry is not None:
            self.entry.shared = True
        self.frame_variables = [found for found in self.variables.values() if not found.shared]
        self.meets_other_owners = owner != MAIN or bool(self.requires)
        self.takes_items = owner == MAIN and bool(self.requires)
        """Whether it is a program that may get a Package's function out of an array or a `Map`."""
        self._check_regexes(tick)

    def _export(self, statement: ast.Stmt, imports: Mapping[str, Unit]) -> None:
        if isinstance(statement, ast.ExportDefault):
            self._export_variable(declarations.DEFAULT, declarations.DEFAULT)
        elif isinstance(statement, ast.Declaration) and "export" in statement.modifiers:
            names = [name for name, *_ in declarations.lexical(statement)]
            for name in names or declarations.hoisted_vars([statement]):
                alias = declarations.DEFAULT if "default" in statement.modifiers else name
                self._export_variable(name, alias)
        elif isinstance(statement, ast.Export):
            unit = imports[str(statement.module.value)] if statement.module else None
            if unit is not None and statement.specifiers is None:
                for name in unit.exports.keys() - self.exports.keys() - {declarations.DEFAULT}:
                    self.exports[name] = Link(unit, name)
            for specifier in statement.specifiers or ():
                if specifier.type_only:
                    continue
                if unit is None:
                    self._export_variable(specifier.name, specifier.alias.name)
                elif link := _link(unit, specifier.name):
                    self.exports[specifier.alias.name] = link

    def _export_variable(self, name: str, alias: str) -> None:
        if variable := self.variables.get(name):
            variable.shared = variable.used = True
            self.exports[alias] = variable

    def _import(self, statement: ast.Import | ast.Export, unit: Unit | None) -> None:
        needed = isinstance(statement, ast.Export) or not statement.specifiers
        for specifier in statement.specifiers if isinstance(statement, ast.Import) else ():
            variable = self.variables.get(specifier.alias.name)
            if variable is None or variable.kind != "import":
                continue
            if unit is not None and (link := _link(unit, specifier.name)):
                self.links[variable] = link
                needed |= variable.used
            else:  # A type, or a built-in that is imported by name.
                self.exports = {k: v for k, v in self.exports.items() if v is not variable}
        if needed and isinstance(unit, SourceUnit):
            self.requires.append(unit)

    def _check_regexes(self, tick: Tick) -> None:
        if not self.found.regexes:
            return
        from submilli.lang.builtins.regexp import syntax_error

        source = self.checked.source
        for literal in self.found.regexes:
            if tick is not None:
                tick(_FUEL_PER_PATTERN + len(literal.pattern))
            if problem := syntax_error(literal.pattern, literal.flags):
                fault = Diagnostic("invalid-regex", source, literal.start, literal.end, problem)
                raise CompileError([fault])


Unit: TypeAlias = SourceUnit | NativeUnit


def _link(unit: Unit, name: str) -> Link | None:
    if name in unit.exports:
        return Link(unit, name)
    return Link(unit, NAMESPACE) if name in (NAMESPACE, declarations.DEFAULT) else None
