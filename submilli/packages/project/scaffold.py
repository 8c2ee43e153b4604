"""The files of a new Package, which builds and passes its test as it is."""

from __future__ import annotations

import json
import posixpath
from pathlib import Path

from submilli.errors import PackageError
from submilli.packages.package import valid_name
from submilli.packages.project import editor, manifest
from submilli.packages.project.files import Directory
from submilli.packages.project.manifest import Manifest

_TABLE = """\
[[package]]
name = "{name}"
version = "0.1.0"
description = "What {name} is for, in one line."
path = {path}
"""

_FILES = {
    "src/lib.ts": """\
/**
 * Greet the caller.
 * @returns The greeting.
 */
export function hello(): string {
    return "hello from NAME";
}
""",
    "docs/readme.md": """\
# NAME

A model reads this page before it uses the Package. Say what it is for, and show a typical program.

```ts
import { hello } from "NAME";

function main(): string {
    return hello();
}
```
""",
    "README.md": """\
# NAME

A Submilli Package. Its API is what `src/lib.ts` exports, and a model reads `docs/readme.md`.

```sh
submilli build test
submilli build publish-local
```
""",
    "tests/lib.test.ts": """\
import { label } from "submilli:test";
import { hello } from "NAME";

function main(): void {
    label("hello greets");
    assert(hello() === "hello from NAME", "the greeting names the Package");
}
""",
}


def add_package(root: Path, name: str, path: str) -> list[str]:
    """Declare and scaffold a Package, in a new manifest if need be. Gives the files it made."""
    files = Directory(root)
    path = posixpath.normpath(path)
    earlier = (files.read(manifest.FILE) or b"").decode(errors="surrogateescape")
    table = _TABLE.format(name=valid_name(name), path=json.dumps(path, ensure_ascii=False))
    text = _extended(earlier, table, files) if earlier else table
    *others, spec = Manifest(text, files.root).specs()
    if taken := next((each for each in others if each.path == spec.path), None):
        raise PackageError(f"{taken.name} is at `{path}` already: give each Package its own path")
    wanted = {spec.file(file): content.replace("NAME", name) for file, content in _FILES.items()}
    if files.read(spec.file("src/lib.subm")) is not None:
        del wanted[spec.file("src/lib.ts")]
    wanted[editor.PROJECT_FILE] = editor.PROJECT_TEXT
    created = [file for file in wanted if not files.locate(file).exists()]
    for file in created:
        files.write(file, wanted[file])
    files.write(manifest.FILE, text)
    editor.refresh(files, [*others, spec], {})
    return created if earlier else [manifest.FILE, *created]


def _extended(earlier: str, table: str, files: Directory) -> str:
    specs = Manifest(files.text(manifest.FILE) or "", files.root).specs()
    if len(specs) == 1 and specs[0].path == ".":  # Beside another, it must say so.
        import tomlkit

        document = tomlkit.parse(earlier.removeprefix("\ufeff"))
        document["package"][0].setdefault("path", ".")
        earlier = document.as_string()
    text = f"{earlier.rstrip()}\n\n{table}"
    return text.replace("\r\n", "\n").replace("\n", "\r\n") if "\r\n" in earlier else text
