"""What `search` and `docs` look through."""

from __future__ import annotations

from submilli import Blueprint, PackageError, stdlib
from submilli.cli._common import warn
from submilli.cli._runtime import Flags, harness_secrets, load_blueprint, runtime_to_inspect
from submilli.packages.discovery import Shown
from submilli.packages.library import Library
from submilli.packages.linker import Linker
from submilli.packages.project.store import Store
from submilli.packages.visibility import standard_module, visible


def catalogue(flags: Flags) -> tuple[Linker, Shown]:
    """What the Blueprint makes visible. Without one, every module and installed Package."""
    if blueprint := load_blueprint(flags):
        linker = runtime_to_inspect(blueprint, flags).linker_with(harness_secrets(flags))
        return linker, visible(linker)
    store = Store()
    libraries: dict[str, Library] = {}
    for name in store.names():
        try:
            if entry := store.get(name):
                libraries[name] = entry.library
        except PackageError as error:
            warn(str(error))
    linker = Linker(Blueprint.builtin(libraries), libraries)
    packages = {name: each for name, each in visible(linker).items() if name in libraries}
    return linker, packages | {name: standard_module(name) for name in stdlib.NAMES}
