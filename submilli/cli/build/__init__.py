"""`submilli build`. Each subcommand is a module here, which defines `command`."""

import click

from submilli.cli._group import LazyGroup


@click.group(cls=LazyGroup, package=__name__)
def build() -> None:
    """Write, check and test TypeScript Packages."""
