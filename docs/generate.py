"""Writes modules.md from the modules' declarations: `python -m docs.generate`."""

import re
from pathlib import Path

from submilli.stdlib import NAMES, find_module

PAGE = Path(__file__).with_name("modules.md")

INTRODUCTION = """\
# Module reference

<!-- Made from the .d.ts files by `python -m docs.generate`. Edit those, not this page. -->

A program imports a module by name, as in `import * as fs from "submilli:fs"`. Every call is
synchronous. A call that lists a capability is put to the [Blueprint](blueprint.md) with the fields
in braces, and throws `PermissionDeniedError` if it is denied.
"""

_COMMENT = r"(?:/\*\*(?P<comment>(?:(?!\*/).)*)\*/\s*)?"
# What continues a declaration is indented more deeply than its start.
_DECLARATION = re.compile(rf"^{_COMMENT}(?P<text>\w[^\n]*(?:\n+[ }}][^\n]*)*)", re.M | re.S)
_MEMBER = re.compile(rf"^  {_COMMENT}(?P<text>[\w\[][^\n]*(?:\n  [ }})][^\n]*)*)", re.M | re.S)


def one_line(text):
    return " ".join(text.split())


def read_comment(comment):
    """The prose, and the capabilities."""
    prose, *tags = re.split(r"(?:^|\s)@(?=[a-z])", re.sub(r"(?m)^\s*\*", "", comment or ""))
    capabilities = []
    for name, _, text in (one_line(tag).partition(" ") for tag in tags):
        if name == "capability":
            capabilities.append(f"`{text}`")
        else:
            prose += re.sub(r"^(\w+) ", r" `\1`: ", text) if name == "param" else f" {text}"
    return one_line(prose), "<br>".join(capabilities)


def table(headings, rows):
    """Columns with nothing in them are left out."""
    used = [index for index in range(len(headings)) if any(row[index] for row in rows)]
    lines = [headings, ["---"] * len(headings), *rows]
    cells = ([line[index].replace("|", "\\|") for index in used] for line in lines)
    return "".join(f"| {' | '.join(line)} |\n" for line in cells)


def signatures(heading, found):
    rows = [[f"`{one_line(text).rstrip(';')}`", *read_comment(comment)] for comment, text in found]
    return table([heading, "Description", "Capability"], rows)


def type_section(comment, text):
    first_line, _, body = text.partition("\n")
    name = re.match(r"\w+ (\w+)", text)[1]
    if text.startswith(("interface", "class")) and body:
        parent = re.search(r" extends (\w+)", first_line)
        inherited = f"Has the members of `{parent[1]}` too.\n\n" if parent else ""
        definition = inherited + signatures("Member", _MEMBER.findall(body))
    else:
        definition = f"`{one_line(text).rstrip(';')}`\n"
    prose, _ = read_comment(comment)
    return "\n".join(filter(None, [f"### `{name}`\n", prose and f"{prose}\n", definition]))


def module_section(module):
    functions, types = [], []
    for comment, text in _DECLARATION.findall(module.declarations):
        text = text.removeprefix("export ").removeprefix("declare ")
        if text.startswith("function "):
            functions.append((comment, text.removeprefix("function ")))
        elif not text.startswith("import "):
            types.append(type_section(comment, text))
    listed = [signatures("Function", functions)] if functions else []
    return "\n".join([f"## `{module.name}`\n", f"{module.description}\n", *listed, *types])


def render():
    modules = [find_module(name) for name in NAMES]
    index = [
        [f"[`{each.name}`](#{each.name.replace(':', '')})", each.description] for each in modules
    ]
    return "\n".join([INTRODUCTION, table(["Module", "For"], index), *map(module_section, modules)])


if __name__ == "__main__":
    PAGE.write_text(render(), "utf-8")
