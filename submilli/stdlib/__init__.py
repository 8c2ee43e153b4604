"""The `submilli:*` modules. Each is loaded when a program first imports it."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from submilli.stdlib.module import Module

PREFIX = "submilli:"

NAMES = (
    "submilli:code",
    "submilli:crypto",
    "submilli:embedding",
    "submilli:fs",
    "submilli:git",
    "submilli:http",
    "submilli:llm",
    "submilli:secrets",
    "submilli:security",
    "submilli:session",
    "submilli:test",
    "submilli:url",
    "submilli:uuid",
)


def find_module(name: str) -> Module | None:
    if name not in NAMES:
        return None
    module: Module = import_module(f"{__name__}.{name.removeprefix(PREFIX)}").module
    return module
