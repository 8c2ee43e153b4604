"""A module's imports and exports."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, TypeAlias

from submilli.lang.check import advice, messages
from submilli.lang.check.declarations import binding
from submilli.lang.check.modules import ImportRefused, ModuleInterface
from submilli.lang.check.output import headings
from submilli.lang.check.scopes import Scope, Symbol, TypeSymbol
from submilli.lang.check.typesystem.model import ERROR
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.ambient import Ambient

Importer: TypeAlias = Callable[[str], ModuleInterface]
Loaded: TypeAlias = Mapping[str, "ModuleInterface | ImportRefused"]
Meanings: TypeAlias = tuple[Symbol | None, TypeSymbol | None]

_BUILT_IN_NAMESPACES = frozenset(("temporal",))
"""Importing from one of these does nothing: its names are globals."""


def load(tree: ast.Module, importer: Importer) -> Loaded:
    loaded: dict[str, ModuleInterface | ImportRefused] = {}
    for node in tree.body:
        if isinstance(node, (ast.Import, ast.Export)) and node.module is not None:
            specifier = str(node.module.value)
            if specifier not in loaded and specifier not in _BUILT_IN_NAMESPACES:
                try:
                    loaded[specifier] = importer(specifier)
                except ImportRefused as refusal:
                    loaded[specifier] = refusal
    return loaded


class Linkage:
    def __init__(self, tree: ast.Module, scope: Scope, loaded: Loaded) -> None:
        self._tree = tree
        self._scope = scope
        self._loaded = loaded
        self._exports: dict[str, Meanings] = {}

    def bind_imports(self) -> None:
        scope = self._scope
        for node in self._tree.body:
            if isinstance(node, ast.Import) and node.module.value in self._loaded:
                module = self._module(node.module)
                for each in node.specifiers:
                    value, type = self._find(module, each)
                    if value is not None:
                        binding.define(scope.values, each.alias, value, scope)
                    if type is not None:
                        binding.define(scope.types, each.alias, type, scope)

    def _module(self, specifier: ast.Literal) -> ModuleInterface | None:
        found = self._loaded.get(str(specifier.value))
        if isinstance(found, ImportRefused):
            self._scope.realm.report(
                messages.IMPORT_REFUSED, specifier, found.message
            ).help = found.help
            return None
        return found

    def _find(self, module: ModuleInterface | None, specifier: ast.Specifier) -> Meanings:
        name, alias = specifier.name, specifier.alias.name
        if module is not None:
            value, type = module.values.get(name), module.types.get(name)
            if value is not None or type is not None:
                return value and Symbol(alias, "import", lambda: value.type), type and type.renamed(
                    alias
                )
            if name in ("*", "default"):
                type = TypeSymbol(alias, None)
                type.namespace = module.types
                return Symbol(alias, "namespace", module.namespace), type
            error = self._scope.realm.report(messages.UNKNOWN_EXPORT, specifier, module.name, name)
            advice.explain_export(error, name, module)
        return Symbol(alias, "import", ERROR), TypeSymbol(alias, ERROR)

    def interface(self, ambient: Ambient) -> ModuleInterface:
        """Once the module has been checked."""
        everything = []
        for node in self._tree.body:
            if isinstance(node, ast.Declaration) and "export" in node.modifiers:
                for name in _declared_names(node):
                    self._export_local(name, "default" if "default" in node.modifiers else name)
            elif isinstance(node, ast.ExportDefault):
                is_type = "default" not in self._scope.values
                self._export_local(
                    getattr(node.value, "name", "") if is_type else "default", "default"
                )
            elif isinstance(node, ast.Export):
                module = self._module(node.module) if node.module else None
                for each in node.specifiers or ():
                    self._export_listed(each, node.module is None, module)
                if node.specifiers is None and module is not None:
                    everything.append(module)
        exports = self._exports
        for module in everything:
            for name in module.names:
                if name != "default":
                    exports.setdefault(name, (module.values.get(name), module.types.get(name)))
        return ModuleInterface(
            self._scope.realm,
            ambient,
            {name: value for name, (value, _) in exports.items() if value},
            {name: type for name, (_, type) in exports.items() if type},
            lambda name: headings.describe(name, *exports[name]),
        )

    def _export_listed(
        self, specifier: ast.Specifier, is_local: bool, module: ModuleInterface | None
    ) -> None:
        name, alias, scope = specifier.name, specifier.alias.name, self._scope
        if alias in self._exports:
            scope.realm.report(messages.DUPLICATE_NAME, specifier, alias)
        if not is_local:
            self._exports[alias] = self._find(module, specifier)
        elif name in scope.values or name in scope.types:
            self._export_local(name, alias)
        else:
            advice.explain_name(
                scope.realm.report(messages.UNKNOWN_NAME, specifier, name), name, scope
            )

    def _export_local(self, name: str, alias: str) -> None:
        self._exports[alias] = self._scope.values.get(name), self._scope.types.get(name)


def _declared_names(node: ast.Declaration) -> list[str]:
    if isinstance(node, ast.VariableDeclaration):
        return [name.name for each in node.declarators for name in ast.bound_names(each.target)]
    return [node.name.name]  # type: ignore[attr-defined]
