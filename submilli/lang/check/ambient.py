"""The globals, as the checker knows them."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from submilli.lang.check.declarations.outline import Outline
from submilli.lang.check.scopes import Realm
from submilli.lang.check.typesystem.generics import instantiate
from submilli.lang.check.typesystem.home import Home
from submilli.lang.check.typesystem.model import ObjectType, Type
from submilli.lang.syntax.source import Source

_UTILITY_TYPES = Path(__file__).with_name("utility.d.ts")


class Ambient:
    """Shared by all runs and threads. It grows with the declarations used, never with a program."""

    def __init__(self, paths: Iterable[Path]) -> None:
        realm = Realm("globals", Source("globals.d.ts", ""), Home(), built_in=True)
        texts = (path.read_text("utf-8") for path in (*paths, _UTILITY_TYPES))
        self._outline = Outline(texts, None, realm)
        self.scope = self._outline.scope

    def interface(self, name: str) -> ObjectType:
        found = self._outline.types[name].type
        assert isinstance(found, ObjectType)
        return found

    def utility(self, name: str, *arguments: Type) -> Type:
        symbol = self._outline.types[name]
        return instantiate(symbol.type, dict(zip(symbol.parameters, arguments, strict=True)))

    def names(self) -> list[str]:
        """The global values and types, without the `XConstructor` interfaces."""
        entries = self._outline.entries
        return [n for n in entries if n.removesuffix("Constructor") not in entries.keys() - {n}]

    def declarations(self, name: str) -> str | None:
        """The text that declares a global, with its static members."""
        entries = self._outline.entries
        if name not in entries:
            return None
        found = [*entries[name], *entries.get(f"{name}Constructor", ())]
        found.sort(key=lambda entry: entry.kind in ("var", "const"))
        return "\n\n".join(entry.text.strip() for entry in found)
