"""What a module offers to those that import it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar

from submilli.lang.check.declarations.outline import Outline, namespace_type
from submilli.lang.check.output import erasure
from submilli.lang.check.scopes import Realm, Symbol, TypeSymbol
from submilli.lang.check.typesystem import members, narrowing
from submilli.lang.check.typesystem.home import Home
from submilli.lang.check.typesystem.lazy import LazyTable
from submilli.lang.check.typesystem.model import Type
from submilli.lang.check.typesystem.work import Work
from submilli.lang.syntax.source import Source

if TYPE_CHECKING:
    from submilli.lang.check.ambient import Ambient
    from submilli.lang.check.shapes import Parameter
    from submilli.lang.check.typesystem.signature import Signature
    from submilli.lang.syntax import nodes as ast

T = TypeVar("T")


class ImportRefused(Exception):
    """An importer's answer for a module that cannot be had."""

    def __init__(self, message: str, help: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.help = help


class ModuleInterface:
    """A module's exported values and types. Threads may share it."""

    def __init__(
        self,
        realm: Realm,
        ambient: Ambient,
        values: Mapping[str, Symbol],
        types: Mapping[str, TypeSymbol],
        describe: Callable[[str], str],
    ) -> None:
        self.name = realm.name
        self.values = values
        self.types = types
        self.namespace = namespace_type(f'typeof import("{realm.name}")', values, realm)
        self.recorded: Mapping[ast.Expr, Type] = {}
        """The types inside the module, if its check was asked to record them."""
        self._ambient = ambient
        self._describe = describe

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*self.types, *self.values]))

    def declaration(self, name: str) -> str:
        """One export as declaration text, without bodies."""
        return Work(self._ambient).run(self._describe, name)

    def signature_shapes(self, name: str) -> list[Parameter]:
        """The parameters of `function`, `Class.member` or `Class.constructor`."""
        return Work(self._ambient).run(lambda: erasure.parameters_of(self._signatures(name)))

    def _signatures(self, name: str) -> Sequence[Signature]:
        owner, _, member = name.rpartition(".")
        if not owner:
            return members.members_of(self.values[name].type).calls
        if member == "constructor":
            return members.members_of(self.values[owner].type).constructs
        for symbol in (self.types.get(owner), self.values.get(owner)):
            if symbol and (prop := members.members_of(symbol.type).properties.get(member)):
                return members.members_of(narrowing.present(prop.type)).calls
        raise KeyError(name)


def declare_module(name: str, text: str, ambient: Ambient) -> ModuleInterface:
    """A module from its declarations. Each starts a line, and is parsed when it is first used."""
    realm = Realm(name, Source(name, ""), Home())
    outline = Outline([text], ambient.scope, realm)
    entries = outline.entries

    def exported(table: Mapping[str, T]) -> Mapping[str, T]:
        names = (name for name in table if any(each.exported for each in entries[name]))
        return LazyTable(dict.fromkeys(names), table.__getitem__)

    return ModuleInterface(
        realm,
        ambient,
        exported(outline.values),
        exported(outline.types),
        lambda name: "\n".join(entry.text.strip() for entry in entries[name]),
    )
