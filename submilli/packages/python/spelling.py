"""Writes the host's names and prose into declarations, where they must stay names and prose."""

from __future__ import annotations

import json
import re
from collections.abc import Container, Iterable

from submilli.lang.syntax.tokens import RESERVED_WORDS, STRICT_RESERVED_WORDS

_COMMENT_MARK = re.compile(r"(?<=\*)(?=/)|(?<=/)(?=\*\*)")
"""The inside of `*/`, and of `/**`, by which the checker finds where a comment starts."""
_CONSTANTS = {"true", "false", "null", "undefined", "eval", "arguments"}
_RESERVED = RESERVED_WORDS | STRICT_RESERVED_WORDS | _CONSTANTS


def camel_case(name: str) -> str:
    """`customer_id` is `customerId`, and `from_` is `from`."""
    return re.sub(r"(?<=[^_])_+(.?)", lambda match: match[1].upper(), name)


def identifier(name: str) -> str:
    """`get-user` is `get_user`, and `delete` is `delete_`."""
    kept = (char if char == "$" or f"_{char}".isidentifier() else "_" for char in name)
    word = re.sub(r"[^\w$]", "_", "".join(kept))
    if not word.replace("$", "_").isidentifier():
        return f"_{word}"
    return f"{word}_" if word in _RESERVED else word


def unused(name: str, taken: Container[str]) -> str:
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}{number}"
    return candidate


def literal(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else json.dumps(value)


def property_key(name: str) -> str:
    return name if name.isascii() and name.isidentifier() else literal(name)


def member(name: str, spelled: str, optional: bool) -> str:
    return f"{property_key(name)}{'?' if optional else ''}: {spelled}"


def array_of(item: str, is_union: bool) -> str:
    return f"({item})[]" if is_union else f"{item}[]"


def union(options: Iterable[str]) -> str:
    return " | ".join(dict.fromkeys(options))


def doc_comment(prose: str, tags: Iterable[str] = (), indent: str = "") -> str:
    """A comment and its line break, or nothing. `prose` cannot end it or forge a check."""
    lines = [*prose.replace("@capability", r"\@capability").strip().splitlines(), *tags]
    lines = [_COMMENT_MARK.sub(r"\\", line.rstrip()) for line in lines]
    if len(lines) < 2:
        return "".join(f"{indent}/** {line} */\n" for line in lines)
    body = "".join(f"{indent} * {line}".rstrip() + "\n" for line in lines)
    return f"{indent}/**\n{body}{indent} */\n"


def one_line(prose: str) -> str:
    return " ".join(prose.split())


def module(description: str, declarations: Iterable[str]) -> str:
    return "\n\n".join([f"// {one_line(description)}".rstrip(), *declarations]) + "\n"
