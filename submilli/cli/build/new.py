"""`submilli build new`"""

from pathlib import Path

import click

from submilli.cli._common import Failure
from submilli.packages.project import manifest
from submilli.packages.project.scaffold import add_package


@click.command()
@click.argument("name")
@click.argument("path")
def command(name: str, path: str) -> None:
    """Add the Package NAME (@scope/name) at PATH to the project here."""
    if not Path(manifest.FILE).is_file():
        raise Failure(f"there is no {manifest.FILE} here\nhelp: `submilli build init` writes one")
    created = add_package(Path.cwd(), name, path)
    click.echo(f"added {name} to {manifest.FILE}")
    for file in created:
        click.echo(f"created {file}")
