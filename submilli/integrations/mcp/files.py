"""The file tools. Each runs a small program, so the rules, limits and audit of `main` apply."""

from __future__ import annotations

import json
from typing import Any

from pydantic import Field

from submilli.integrations.mcp.tools import Parameters, Reply, ServedTool, ToolFailure
from submilli.runtime.session import Session

MAX_LINES = 5000
MAX_LINE_LENGTH = 2000
MAX_ENTRIES = 1000

_READ = """
import { lines } from "submilli:fs";
function work(path: string, offset: number, count: number, length: number) {
  const found: string[] = [];
  let number = 0;
  for (const line of lines(path)) {
    if (++number >= offset && found.push(line.slice(0, length)) === count) break;
  }
  return found;
}
"""
_LIST = """
import { list } from "submilli:fs";
function work(path: string, recursive: boolean, count: number) {
  const found: { path: string; kind: string; bytes: number }[] = [];
  for (const entry of list(path, recursive)) {
    if (found.push({ path: entry.path, kind: entry.kind, bytes: entry.size }) === count) break;
  }
  return found;
}
"""


class ReadFile(Parameters):
    path: str
    offset: int = Field(1, description="The first line, counted from 1.")
    limit: int = Field(2000, description=f"How many lines, up to {MAX_LINES}.")


class ListFiles(Parameters):
    path: str = Field("", description="A directory. The working directory by default.")
    recursive: bool = False


def file_tools(session: Session) -> list[ServedTool]:
    async def read(given: ReadFile) -> Reply:
        start, limit = max(given.offset, 1), min(max(given.limit, 1), MAX_LINES)
        # Twice the length, in UTF-16 units, is sure to hold the characters that are shown.
        wanted = start, limit + 1, 2 * MAX_LINE_LENGTH + 1
        path, found = await _perform(session, _READ, given.path, *wanted)
        lines, has_more = found[:limit], len(found) > limit
        content = "\n".join(line[:MAX_LINE_LENGTH] for line in lines)
        return {
            "path": path,
            "content": content,
            "line_start": start,
            "line_end": start + len(lines) - 1,
            "returned_lines": len(lines),
            "has_more": has_more,
            "next_offset": start + limit if has_more else None,
            "truncated_lines": sum(len(line) > MAX_LINE_LENGTH for line in lines),
            "bytes": len(content.encode()),
        }

    async def list_files(given: ListFiles) -> Reply:
        path, found = await _perform(session, _LIST, given.path, given.recursive, MAX_ENTRIES + 1)
        entries = sorted(found[:MAX_ENTRIES], key=lambda entry: entry["path"])
        truncated = len(found) > MAX_ENTRIES
        return {"path": path, "entries": entries, "count": len(entries), "truncated": truncated}

    return [
        ServedTool("submilli__files__read", "Read lines of a program's file.", ReadFile, read),
        ServedTool("submilli__files__list", "List the programs' files.", ListFiles, list_files),
    ]


async def _perform(session: Session, program: str, *arguments: object) -> tuple[str, Any]:
    """The path as the rules saw it, and the result of the program's `work`."""
    call = ", ".join(map(json.dumps, arguments))
    result = await session.arun(f"{program}function main() {{ return work({call}) }}")
    if result.error is not None:
        denied = result.error.kind == "permission_denied"
        raise ToolFailure("permission_denied" if denied else "file_error", result.error.message)
    return result.calls[0].context["path"], result.value
