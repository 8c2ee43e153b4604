"""What the commands that compile and install Packages have in common."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import click

from submilli.cli._common import Failure, pairs, print_diagnostic
from submilli.net import Network
from submilli.packages.project.build import Build, Settings
from submilli.packages.project.faults import report
from submilli.packages.project.store import Entry, Store

config_option = click.option(
    "--config", multiple=True, metavar="NAME=VALUE", help="Set a build parameter. Repeatable."
)


@contextmanager
def building(
    store: Store, config: Sequence[str], reset: Sequence[str] = (), *, upgrade: bool = True
) -> Iterator[Build]:
    # The user names these hosts, so private ones are open, and Git's own setting is heeded.
    ca_file = os.environ.get("GIT_SSL_CAINFO") or None
    network = Network(allow_localhost=True, allow_private=True, ca_file=ca_file)
    values = _build_parameters(config)
    with (
        _progress() as show,
        Build(store, Settings(values, reset, upgrade, network, show)) as build,
    ):
        yield build


def _build_parameters(texts: Sequence[str]) -> dict[str, str]:
    values = pairs(texts, "--config")
    names = [text.partition("=")[0] for text in texts]
    if repeated := next((name for name in values if names.count(name) > 1), None):
        raise Failure(f"--config {repeated} is given twice")
    return values


@contextmanager
def _progress() -> Iterator[Callable[[str], object]]:
    """A way to say what is under way, which shows only at a terminal."""
    if not sys.stderr.isatty():
        yield lambda text: None
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("") as status:
        yield lambda text: status.update(Text(text))


def show_warnings(build: Build, deny_warnings: bool) -> None:
    if count := len(build.warnings):
        print_diagnostic(report(build.warnings) + "\n")
        if deny_warnings:
            raise Failure(f"{count} warning{'s' * (count > 1)}, and warnings are denied")


def announce(entry: Entry, store: Store) -> None:
    click.echo(f"installed {entry.name} v{entry.version} -> {store.path(entry.name)}")
