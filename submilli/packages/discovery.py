"""Finding what a program may import, and reading its documentation."""

from __future__ import annotations

import re
from collections.abc import Mapping

from submilli import stdlib
from submilli.errors import PackageError
from submilli.lang.builtins import listing
from submilli.lang.check import ImportRefused
from submilli.packages.linker import Linker
from submilli.packages.source import SourceLibrary
from submilli.packages.visibility import Importable, visible
from submilli.suggestions import nearest

Shown = Mapping[str, Importable]

_EXPORT = re.compile(
    r"(?m)^(?:(?:export|declare|abstract) )*"
    r"(?:function|const|class|interface|type|enum|namespace) ([\w$]+)"
)


class UnknownName(PackageError):
    def __init__(self, name: str, known: list[str]) -> None:
        prefixed = stdlib.PREFIX + name
        self.nearest = prefixed if prefixed in known else nearest(name, known)
        advice = f"did you mean `{self.nearest}`?" if self.nearest else "search lists what there is"
        if name in stdlib.NAMES:
            self.nearest, advice = None, "the Blueprint does not let a program use it"
        super().__init__(f"`{name}` is not an available module, Package or built-in: {advice}")


def search(linker: Linker, query: str = "", shown: Shown | None = None) -> list[Importable]:
    """Those with `query` in their name, description, keywords or exports, in any letter case.

    `shown` takes the place of what the linker's Blueprint makes visible.
    """
    wanted = query.strip().casefold()

    def has(*texts: str) -> bool:
        return any(wanted in text.casefold() for text in texts)

    def fits(each: Importable) -> bool:
        library = linker.libraries.get(each.name)
        if has(each.name, each.description):
            return True
        if isinstance(library, SourceLibrary) and has(*library.keywords):
            return True
        try:
            return has(*_EXPORT.findall(each.declarations()))
        except ImportRefused:
            return False

    return list(filter(fits, (visible(linker) if shown is None else shown).values()))


def declarations(linker: Linker, name: str, shown: Shown | None = None) -> str:
    """A header and the declarations of a module, Package or MCP server, or of a built-in."""
    shown = visible(linker) if shown is None else shown
    if name not in shown:
        if built_in := listing.declaration(name):
            return built_in
        raise UnknownName(name, [*shown, *listing.names_beside(name)])
    try:
        text = shown[name].declarations()
    except ImportRefused as refusal:
        raise PackageError(refusal.args[0]) from None
    description = shown[name].description
    if text.startswith("//"):  # Its own heading, in which an MCP server counts its tools.
        description, _, text = text.removeprefix("//").partition("\n")
    header = f"// {name} — {' '.join(description.split())}".removesuffix(" — ")
    return f"{header}\n\n{text.strip()}".rstrip()


def docs(linker: Linker, name: str) -> str:
    """For a model: a Package's readme and then its declarations, as Markdown."""
    text = declarations(linker, name)
    library = linker.libraries.get(name)
    if library is None:
        return text
    readme = library.readme.strip() if isinstance(library, SourceLibrary) else ""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{readme or f'# {name}'}\n\n## Declarations\n\n{fence}ts\n{text}\n{fence}"
