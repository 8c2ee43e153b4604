"""`submilli check`"""

import sys
from typing import Any

import click

from submilli.cli._common import read_text, source_name
from submilli.cli._runtime import (
    harness_secrets,
    import_options,
    load_blueprint,
    runtime_to_inspect,
)


@click.command()
@click.argument("script")
@import_options
def check(script: str, **flags: Any) -> None:
    """Type-check a program without running it. SCRIPT is a file, or - for standard input."""
    source = read_text(script)
    runtime = runtime_to_inspect(load_blueprint(flags), flags)
    diagnostics = runtime.check(source, name=source_name(script), secrets=harness_secrets(flags))
    if diagnostics:
        click.echo("\n\n".join(diagnostic.render() for diagnostic in diagnostics), err=True)
    if any(diagnostic.severity == "error" for diagnostic in diagnostics):
        sys.exit(1)
