"""A module's imports and exports."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from submilli.lang.check import advice, messages
from submilli.lang.check.declarations import binding
from submilli.lang.check.modules import ImportRefused, ModuleInterface
from submilli.lang.check.output import headings
from submilli.lang.check.scopes import Scope, Symbol, TypeSymbol
from submilli.lang.check.typesystem.display import quote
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
        self._values: dict[str, Symbol] = {}
        self._types: dict[str, TypeSymbol] = {}
        self._texts: dict[str, Callable[[], str]] = {}
        self._imported: dict[str, tuple[ModuleInterface, str]] = {}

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
                    if module is not None and each.name != "*":
                        self._imported[each.alias.name] = module, each.name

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
                for name in headings.declared_names(node):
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
        for module in everything:
            for name in module.names:
                if name not in self._texts and name != "default":
                    meanings = module.values.get(name), module.types.get(name)
                    self._export(name, meanings, partial(module.declaration, name))
        texts = self._texts
        return ModuleInterface(
            self._scope.realm, ambient, self._values, self._types, lambda name: texts[name]()
        )

    def _export_listed(
        self, specifier: ast.Specifier, is_local: bool, module: ModuleInterface | None
    ) -> None:
        name, alias, scope = specifier.name, specifier.alias.name, self._scope
        if alias in self._texts:
            scope.realm.report(messages.DUPLICATE_NAME, specifier, alias)
        if not is_local:
            describe = partial(_renamed, module, name, alias)
            self._export(alias, self._find(module, specifier), describe)
        elif name in scope.values or name in scope.types:
            self._export_local(name, alias)
        else:
            advice.explain_name(
                scope.realm.report(messages.UNKNOWN_NAME, specifier, name), name, scope
            )

    def _export_local(self, name: str, alias: str) -> None:
        scope = self._scope
        if name in self._imported:
            describe = partial(_renamed, *self._imported[name], alias)
        else:
            describe = partial(headings.describe, self._tree.body, scope, name, alias)
        self._export(alias, (scope.values.get(name), scope.types.get(name)), describe)

    def _export(self, name: str, meanings: Meanings, describe: Callable[[], str]) -> None:
        value, type = meanings
        if value is not None:
            self._values[name] = value
        if type is not None:
            self._types[name] = type
        self._texts[name] = describe


def _renamed(module: ModuleInterface | None, name: str, alias: str) -> str:
    if module is None or name not in module.names:
        return f"export const {alias}: typeof import({quote(module.name if module else '')});"
    declaration = rf"(?m)^(export (?:abstract )?\w+ ){re.escape(name)}\b"
    return re.sub(declaration, lambda found: found[1] + alias, module.declaration(name))
