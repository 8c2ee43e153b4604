"""The build that `check`, `test` and `publish-local` all start with."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from submilli.cli._common import deny_warnings_option
from submilli.cli._packages import building, config_option, show_warnings
from submilli.packages.project import editor
from submilli.packages.project.build import Build
from submilli.packages.project.layout import LocalProject
from submilli.packages.project.lock import read_lock, write_lock
from submilli.packages.project.store import CAPABILITIES_FILE, Store


def build_options(command: Callable[..., Any]) -> Callable[..., Any]:
    only = click.option("-p", "--package", metavar="NAME", help="Only this one, and what it needs.")
    return only(deny_warnings_option(config_option(command)))


def build_project(
    package: str | None, deny_warnings: bool, config: tuple[str, ...], *, publish: bool = False
) -> tuple[LocalProject, Build]:
    """Compile the nearest project, install its Git dependencies and write the generated files."""
    project, store = LocalProject(Path.cwd()), Store()
    files, locked = project.files, read_lock(project.files)
    with building(store, config) as build:
        build.add(project, package)
    for spec in build.own:
        files.write(spec.file(CAPABILITIES_FILE), build.entries[spec.name].capabilities_yaml())
    show_warnings(build, deny_warnings)
    is_partial = len(build.own) < len(project.manifest.names)
    pinned = [(build.entries[name], pin) for name, pin in build.pins.items()]
    write_lock(files, locked, pinned, is_partial=is_partial)
    if not is_partial:
        others = [
            each for each in build.entries.values() if each.name not in project.manifest.names
        ]
        editor.refresh(files, build.own, {each.name: each.declarations for each in others})
    store.put(build.to_install(with_own=publish))
    return project, build
