"""What every command shares: how it fails, and where it keeps state."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

import click

from submilli.hostfiles import decode_text

_ESCAPES = {code: f"\\x{code:02x}" for code in (*range(9), *range(11, 32), *range(127, 160))}
_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan", "help": "cyan"}


class Failure(click.ClickException):
    """Ends the command with `error: <message>` on standard error."""

    def __init__(self, message: str, exit_code: int = 1) -> None:
        super().__init__(message)
        self.exit_code = exit_code  # type: ignore[misc]

    def show(self, file: IO[Any] | None = None) -> None:
        print_diagnostic(f"error: {self.message}")


def print_aside(text: str) -> None:
    print(_harmless(text), file=sys.stderr, flush=True)


def print_diagnostic(text: str) -> None:
    """Like `print_aside`. At a terminal, the labels that start its lines are in colour."""
    text = _harmless(text)
    if sys.stderr.isatty() and not os.environ.get("NO_COLOR"):
        labels = rf"(?m)^({'|'.join(_COLOURS)}):"
        text = re.sub(labels, lambda label: click.style(label[0], _COLOURS[label[1]]), text)
    print(text, file=sys.stderr, flush=True)


def _harmless(text: str) -> str:
    """Control characters could hide or forge a question to the person at the terminal."""
    return text.translate(_ESCAPES) if sys.stderr.isatty() else text


def warn(message: str) -> None:
    print_diagnostic(f"warning: {message}")


def note(message: str) -> None:
    print_diagnostic(f"note: {message}")


def read_text(path: str | Path) -> str:
    """The text of a UTF-8 file. `-` is standard input."""
    data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    return decode_text(data, path, Failure)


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
