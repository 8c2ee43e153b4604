"""`submilli.lock`: the commit of every Git dependency, direct or not."""

from __future__ import annotations

import tomllib
from collections.abc import Iterable
from typing import Any

from submilli.errors import PackageError
from submilli.packages.project.files import Directory
from submilli.packages.project.repository import Pin
from submilli.packages.project.store import Entry

FILE = "submilli.lock"
FORMAT_VERSION = 1

Rows = dict[str, dict[str, Any]]


def read_lock(files: Directory) -> Rows:
    try:
        data = tomllib.loads(files.text(FILE) or "")
        if (version := data.get("version", FORMAT_VERSION)) == FORMAT_VERSION:
            return {str(row["name"]): row for row in data.get("package", [])}
        problem = f"has format {version}, and this release reads format {FORMAT_VERSION}"
    except (tomllib.TOMLDecodeError, LookupError, TypeError) as error:
        problem = f"cannot be read ({error})"
    raise PackageError(f"{FILE} {problem}\nhelp: delete it, and the next build writes it again")


def write_lock(
    files: Directory, earlier: Rows, pinned: Iterable[tuple[Entry, Pin]], *, is_partial: bool
) -> None:
    """After a build of part of the project, the rows that it did not come across stay."""
    rows = dict(earlier) if is_partial else {}
    for entry, pin in pinned:
        old = earlier.get(entry.name, {})
        rows[entry.name] = {
            "name": entry.name,
            "version": entry.version,
            "github" if pin.repository.github_owner else "git": pin.repository.written,
            "sha": pin.commit,
            "source_hash": (old.get("sha") == pin.commit and old.get("source_hash"))
            or entry.source_hash,
        }
    if not rows:
        (files.root / FILE).unlink(missing_ok=True)
    elif rows != earlier:
        import tomlkit

        text = tomlkit.dumps(
            {"version": FORMAT_VERSION, "package": [rows[n] for n in sorted(rows)]}
        )
        files.write(FILE, f"# Written by `submilli build`. Commit it, and do not edit it.\n{text}")
