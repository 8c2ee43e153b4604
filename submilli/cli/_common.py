"""What every command shares: how it fails, and where it keeps state."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

import click


class Failure(click.ClickException):
    """Ends the command with `error: <message>` on standard error."""

    def __init__(self, message: str, exit_code: int = 1) -> None:
        super().__init__(message)
        self.exit_code = exit_code  # type: ignore[misc]

    def show(self, file: IO[Any] | None = None) -> None:
        click.echo(f"error: {self.message}", file, err=True)


def warn(message: str) -> None:
    click.echo(f"warning: {message}", err=True)


def note(message: str) -> None:
    click.echo(f"note: {message}", err=True)


def read_text(path: str | Path) -> str:
    """The text of a UTF-8 file. `-` is standard input."""
    data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Failure(f"{path}:{line}: this is not UTF-8 text; save the file as UTF-8") from None


def source_name(path: str) -> str:
    """What diagnostics call the file that `read_text` read."""
    return "<stdin>" if path == "-" else path


def pairs(texts: Iterable[str], what: str) -> dict[str, str]:
    """`NAME=VALUE` arguments, split at the first `=`."""
    found = {}
    for text in texts:
        name, equals, value = text.partition("=")
        if not name or not equals:
            raise click.UsageError(f"{what} takes NAME=VALUE")
        found[name] = value
    return found


deny_warnings_option = click.option(
    "--deny-warnings",
    is_flag=True,
    envvar="SUBMILLI_DENY_WARNINGS",
    help="Fail if there is any warning.",
)
