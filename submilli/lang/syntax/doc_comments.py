"""The summary and tags of a `/** */` comment. They are read only when someone asks."""

import re

from attrs import define

from submilli.lang.syntax.source import Source

_MARGIN = re.compile(r"^[ \t]*\*+", re.MULTILINE)
_TAG = re.compile(r"^[ \t]*(@(\w+))[ \t]*", re.MULTILINE)


@define
class DocTag:
    """`@name {type} text`. The JSDoc type is skipped."""

    name: str
    text: str
    """Its lines, joined by spaces."""
    raw: str
    """The same with its line breaks, and spaces for the margin: `raw[i]` is at `text_start + i`."""
    start: int
    text_start: int
    end: int


@define
class DocComment:
    start: int
    end: int
    summary: str
    """The lines ahead of the first tag, joined by spaces."""
    tags: list[DocTag]


def parse_doc_comment(source: Source, offset: int) -> DocComment:
    """The comment at `offset`, which is the `doc` of a node."""
    base = offset + len("/**")
    close = source.text.index("*/", base)
    # Blanking the margin, where removing it would be simpler, keeps every offset true.
    body = _MARGIN.sub(lambda margin: " " * len(margin[0]), source.text[base:close])
    heads = list(_TAG.finditer(body))
    stops = [*(head.start() for head in heads), len(body)]
    tags = []
    for head, stop in zip(heads, stops[1:], strict=True):
        rest = _without_type(body[head.end() : stop]).lstrip()
        raw, text_start = rest.rstrip(), base + stop - len(rest)
        end = text_start + len(raw) if raw else base + head.end(1)
        tags.append(DocTag(head[2], _joined(raw), raw, base + head.start(1), text_start, end))
    return DocComment(offset, close + len("*/"), _joined(body[: stops[0]]), tags)


def _without_type(text: str) -> str:
    if text.startswith("{"):
        depth = 0
        for index, char in enumerate(text):
            depth += (char == "{") - (char == "}")
            if depth == 0:
                return text[index + 1 :]
    return text


def _joined(text: str) -> str:
    return " ".join(filter(None, map(str.strip, text.split("\n"))))
