"""The `submilli` command. Each subcommand is a module of this package, loaded when it is named."""

from __future__ import annotations

import atexit
import gc
import io
import os
import sys

import click

from submilli.cli._group import LazyGroup


@click.group(
    cls=LazyGroup, package=__name__, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="submilli-embedded", prog_name="submilli")
def cli() -> None:
    """Run an AI agent's TypeScript, with every effect checked against a Blueprint."""


def main() -> None:
    # Start-up makes many objects that all stay, and exit frees them anyway: neither needs a search
    # for cycles, which would take a fifth of a short command's time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # The shell has closed it.
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    cli(prog_name="submilli")
