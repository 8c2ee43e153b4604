"""`submilli check`"""

import sys
from typing import Any

import click
from attrs import evolve

from submilli.cli._common import read_text, source_name
from submilli.cli._runtime import import_options, load_blueprint, open_runtime
from submilli.policy import Vfs


@click.command()
@click.argument("script")
@import_options
def check(script: str, **flags: Any) -> None:
    """Type-check a program without running it. SCRIPT is a file, or - for standard input."""
    source = read_text(script)
    blueprint = load_blueprint(flags)
    # Nothing runs, so the Blueprint's volumes need not be here.
    runtime = open_runtime(blueprint and evolve(blueprint, vfs=Vfs()), flags)
    diagnostics = runtime.check(source, name=source_name(script))
    if diagnostics:
        click.echo("\n\n".join(diagnostic.render() for diagnostic in diagnostics), err=True)
    if any(diagnostic.severity == "error" for diagnostic in diagnostics):
        sys.exit(1)
