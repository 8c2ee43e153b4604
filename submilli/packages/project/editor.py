"""What lets `tsc`, and so an editor, understand a project. A build reads none of it."""

from __future__ import annotations

import json
import re
import textwrap
from collections.abc import Iterable, Mapping

from submilli import stdlib
from submilli.lang.builtins import listing
from submilli.packages.project.files import Directory
from submilli.packages.project.manifest import Spec

PROJECT_FILE = "tsconfig.json"
_GENERATED = ".submilli/tsconfig.json"
PROJECT_TEXT = json.dumps({"extends": f"./{_GENERATED}"}, indent=2) + "\n"

_OPTIONS = {
    "strict": True,
    "noEmit": True,
    "skipLibCheck": True,
    "useUnknownInCatchVariables": False,
    "target": "es2023",
    "lib": ["es2023"],
    "types": [],
    "module": "preserve",
    "moduleResolution": "bundler",
    "moduleDetection": "force",
}

# The globals and types that TypeScript's own library lacks.
_OWN_GLOBALS = (
    *("assert", "console", "structuredClone", "atob", "btoa", "TextEncoder", "TextDecoder"),
    *("TextDecoderOptions", "Base64Options"),
    *("URL", "URLSearchParams", "Temporal"),
    *("PermissionDeniedError", "QuotaExceededError", "TimeoutError"),
)
_BYTE_MEMBERS = "toBase64|toHex|toJson|equals|fromBase64|fromHex|alloc|fromArray|fromBytes"


def refresh(files: Directory, specs: Iterable[Spec], dependencies: Mapping[str, str]) -> None:
    """`dependencies` are the declarations of Packages from elsewhere, by name."""
    if _GENERATED.encode() not in (files.read(PROJECT_FILE) or b""):
        return
    specs = list(specs)
    paths = {spec.name: [f"../{spec.file('src/lib.ts')}"] for spec in specs}
    folders = [f"../{spec.file(folder)}" for spec in specs for folder in ("src", "tests")]
    settings = {"compilerOptions": {**_OPTIONS, "paths": paths}, "include": ["*.d.ts", *folders]}
    standard = {name: m.declarations for name in stdlib.NAMES if (m := stdlib.find_module(name))}
    modules = (_module(name, text) for name, text in {**standard, **dependencies}.items())
    files.write(".submilli/.gitignore", "*\n")
    files.write(_GENERATED, json.dumps(settings, indent=2) + "\n")
    files.write(".submilli/modules.d.ts", "\n".join(modules))
    files.write(".submilli/globals.d.ts", _globals())


def _module(name: str, text: str) -> str:
    text = re.sub(r"(?m)^(export )?declare ", r"\1", _for_typescript(text))
    if "export function delete(" in text:
        text = text.replace("export function delete(", "function _delete(")
        text += "\nexport { _delete as delete };"
    return f'declare module "{name}" {{\n{textwrap.indent(text.rstrip(), "  ")}\n}}\n'


def _globals() -> str:
    declared = [listing.declaration(name) or "" for name in _OWN_GLOBALS]
    byte_lines = (listing.declaration("Uint8Array") or "").splitlines()
    kept = re.compile(rf"interface |type |}}|  ({_BYTE_MEMBERS})\(")
    return (
        _for_typescript("\n\n".join([*declared, "\n".join(filter(kept.match, byte_lines))])) + "\n"
    )


def _for_typescript(text: str) -> str:
    """Here an `Iterator` is always iterable."""
    return re.sub(r"\bIterator<", "IterableIterator<", text)
