"""Package projects on disk."""

import json
from pathlib import Path

from tests.commands import do
from tests.gitpeer import write

HELLO = '/**\n * Greet.\n * @returns Text.\n */\nexport function hello(): string { return "%s"; }\n'


def project(packages, dependencies="", version="1.0.0"):
    """The files of a project. `packages` maps a name to its `lib.ts`, whose imports it may use."""
    files, tables = {}, []
    for name, source in packages.items():
        path = name.rpartition("/")[2]
        needs = [f"@{part.partition(chr(34))[0]}" for part in source.split('from "@')[1:]]
        tables.append(
            f'[[package]]\nname = "{name}"\nversion = "{version}"\ndescription = "About {path}."\n'
            f'path = "{path}"\ndependencies = {json.dumps(needs)}\n'
        )
        files |= {f"{path}/src/lib.ts": source, f"{path}/docs/readme.md": f"# {name}\n"}
    return {"submilli.toml": "\n".join([*tables, f"[dependencies]\n{dependencies}\n"]), **files}


def create(files):
    write(Path.cwd(), files)


def run_with(package, body):
    """What a program prints that has the installed `package` as `lib`."""
    source = f'import * as lib from "{package}"; function main() {{ {body} }}'
    create({"main.ts": source, "main.yaml": f"name: x\npackages: ['{package}']"})
    return do("run main.ts --blueprint main.yaml").stdout.rstrip("\n")


def contents(directory):
    return {file: file.read_bytes() for file in directory.rglob("*") if file.is_file()}
