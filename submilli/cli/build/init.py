"""`submilli build init`"""

import sys
from pathlib import Path

import click

from submilli.cli._common import Failure
from submilli.packages.project import manifest
from submilli.packages.project.scaffold import add_package


@click.command()
@click.argument("name", required=False)
@click.argument("path", default=".")
def command(name: str | None, path: str) -> None:
    """Start a project here, with the Package NAME (@scope/name) at PATH."""
    if Path(manifest.FILE).exists():
        raise Failure(f"{manifest.FILE} exists already\nhelp: `submilli build new` adds a Package")
    if name is None:
        click.echo("Package name (@scope/name): ", nl=False, err=True)
        name = sys.stdin.readline().strip()
    for file in add_package(Path.cwd(), name, path):
        click.echo(f"created {file}")
