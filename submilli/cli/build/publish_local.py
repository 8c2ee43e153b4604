"""`submilli build publish-local`"""

from typing import Any

import click

from submilli.cli._packages import announce
from submilli.cli.build._shared import build_options, build_project
from submilli.packages.project.store import Store


@click.command()
@build_options
def command(**options: Any) -> None:
    """Compile the project's Packages, and install them on this machine as they are now."""
    _, build = build_project(**options, publish=True)
    for spec in build.own:
        announce(build.entries[spec.name], Store())
