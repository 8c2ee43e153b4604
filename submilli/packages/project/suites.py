"""What `build test` takes from a Package: its test files, and the examples in its readme."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator

from submilli.packages.project.layout import SUFFIXES, Project
from submilli.packages.project.manifest import Spec

_FENCE = re.compile(r"(\s*)(`{3,}|~{3,})\s*(.*?)\s*")


def find_tests(project: Project, spec: Spec) -> list[str]:
    endings = tuple(f".test{suffix}" for suffix in SUFFIXES)
    found = project.files.below(spec.file("tests"))
    return [each for each in found if each.endswith(endings) and posixpath.basename(each)[0] != "."]


def needs_network(file: str) -> bool:
    return posixpath.basename(file).startswith(("network.test.", "network_"))


def readme_examples(readme: str) -> Iterator[str]:
    """Each `ts` block as a program, after enough blank lines that its lines are the readme's."""
    lines = iter(enumerate(readme.split("\n"), 1))
    for number, line in lines:
        if (opening := _FENCE.fullmatch(line)) and "`" not in opening[3]:
            body = []
            for _, inner in lines:
                closing = _FENCE.fullmatch(inner)
                if closing and closing[2].startswith(opening[2]) and not closing[3]:
                    break
                body.append(inner)
            if opening[3] in ("ts", "typescript"):
                yield "\n" * number + "\n".join(body)
