"""A group of commands that are found by file name, and that report mistakes in one line."""

from __future__ import annotations

from importlib import import_module
from importlib.util import find_spec
from typing import Any

import click

from submilli.cli._common import Failure
from submilli.errors import SubmilliError

_INTERRUPTED = 130  # What a shell reports for SIGINT.


class LazyGroup(click.Group):
    """The command `add-mcp` is `command`, or else `add_mcp`, in the module `<package>.add_mcp`."""

    def __init__(self, *args: Any, package: str, **options: Any) -> None:
        super().__init__(*args, **options)
        self._package = package

    def list_commands(self, ctx: click.Context) -> list[str]:
        from pkgutil import iter_modules

        modules = [module.name for module in iter_modules(import_module(self._package).__path__)]
        names = {module.replace("_", "-") for module in modules if not module.startswith("_")}
        return sorted(names.union(self.commands))

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name in self.commands:
            return self.commands[name]
        stem = name.replace("-", "_")
        path = f"{self._package}.{stem}"
        if "_" in name or stem.startswith("_") or not stem.isidentifier() or not find_spec(path):
            return None
        members = vars(import_module(path))
        command: click.Command = members.get("command") or members[stem]
        command.name = name
        command.short_help = command.get_short_help_str(limit=200)  # Wrapped, and not cut.
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SubmilliError as error:
            raise Failure(str(error)) from None
        except BrokenPipeError:
            raise  # Click ends quietly.
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise Failure(f"{place}{error.strerror or error}") from None
        except (KeyboardInterrupt, click.Abort):  # Click raises the second at a prompt.
            raise Failure("interrupted", _INTERRUPTED) from None
