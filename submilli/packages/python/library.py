"""A Package of typed Python functions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from submilli.errors import PackageError
from submilli.lang.values.classes import Native, NativeFunction
from submilli.packages.library import Library, Linked
from submilli.packages.python import spelling
from submilli.packages.python.codecs.records import Record
from submilli.packages.python.declarations import declare, reported_fields
from submilli.packages.python.failures import exception_types
from submilli.packages.python.functions import Export, Facts
from submilli.packages.python.hints import BadHint, Codecs
from submilli.packages.python.signatures import Callee, HostFunction
from submilli.policy.capabilities import Capability, PackageFacts

if TYPE_CHECKING:
    from submilli.packages.linker import Linker


class PythonLibrary(Library):
    def __init__(
        self, name: str, description: str, passthrough: Iterable[type[BaseException]] = ()
    ) -> None:
        super().__init__(name, description)
        self._passing = exception_types(passthrough)
        self._exports: dict[str, Export] = {}
        self._incoming = Codecs(incoming=True)
        self._outgoing = Codecs(incoming=False)

    def add(
        self,
        function: HostFunction,
        capability: str | None,
        facts: HostFunction | None = None,
        name: str | None = None,
        passthrough: Iterable[type[BaseException]] = (),
    ) -> None:
        """Raises `PackageError`, and adds nothing, if the function cannot be declared."""
        callee = Callee(self.name, function)
        written = name or getattr(callee.definition, "__name__", "")
        if written in ("", "<lambda>", "__call__"):
            raise PackageError(f"{callee.label} has no name that a program could use: pass `name=`")
        exported = spelling.identifier(spelling.camel_case(written))
        if exported in self._exports:
            raise PackageError(f"{callee.label} would be a second `{exported}`: pass `name=`")
        if capability is not None and not re.fullmatch(r"[^\s{}]+", str(capability)):
            raise PackageError(
                f"{callee.label}: name its capability as in `acme.com/credits.apply`"
            )
        if capability is None and facts is not None:
            raise PackageError(f"{callee.label} has `facts`, but no capability to check them for")
        self._exports[exported] = Export(
            exported,
            callee,
            callee.parameters(self._incoming),
            callee.result(self._outgoing),
            capability,
            None if facts is None else self._facts_for(callee, Callee(self.name, facts)),
            (*self._passing, *exception_types(passthrough)),
        )

    def _facts_for(self, function: Callee, lookup: Callee) -> Facts:
        offered = [parameter.name for parameter in function.visible]
        for parameter in lookup.visible:
            with lookup.blaming(f"parameter `{parameter.name}`"):
                if parameter.name not in offered:
                    raise BadHint(f"`facts` can take only these: {', '.join(offered) or 'none'}")
        record = lookup.result(self._outgoing)
        with lookup.blaming("its result"):
            if type(record) is not Record:
                raise BadHint("`facts` must return a TypedDict")
            if len({spelling.camel_case(each.name) for each in record.fields}) < len(record.fields):
                raise BadHint("two of its keys are the same in camel case")
        return Facts(lookup, record)

    def facts(self) -> PackageFacts:
        provides = tuple(
            Capability(each.capability, each.callee.doc.partition("\n")[0], reported_fields(each))
            for each in self._exports.values()
            if each.capability is not None
        )
        return PackageFacts(self.name, provides)

    def declarations(self) -> str:
        return declare(self.description, list(self._exports.values()))

    def compile(self, linker: Linker) -> Linked:
        natives = {name: export.native() for name, export in self._exports.items()}
        return link_natives(self.name, self.declarations(), natives)


def link_natives(name: str, declarations: str, natives: Mapping[str, Native]) -> Linked:
    from submilli.lang.check import declare_module
    from submilli.lang.globals import ambient
    from submilli.lang.interpret import NativeUnit

    exports = {key: NativeFunction(key, native) for key, native in natives.items()}
    return Linked(declare_module(name, declarations, ambient()), NativeUnit(exports))
