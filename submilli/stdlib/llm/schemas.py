"""Fits the JSON Schema of a type to what a provider accepts. The reply is checked either way."""

import json
import re
from collections.abc import Iterator
from typing import Any

from attrs import frozen

from submilli.policy.services import LlmProvider

Schema = dict[str, Any]

_FENCED = re.compile(r"```(?:[\w-]*+[ \t\r]*\n|json)?(.*)```", re.DOTALL | re.IGNORECASE)


@frozen
class Shaping:
    """How a request asks for JSON of a given form."""

    schema: Schema
    in_prompt: bool = False
    strict: bool = False
    """Whether OpenAI's strict mode takes the schema."""
    wrapped: bool = False
    """Whether the wanted value is the `value` field of the reply."""

    def instruct(self, prompt: str) -> str:
        return (
            f"{prompt}\n\nReply with JSON only, and no other text. "
            f"It must match this JSON Schema:\n{json.dumps(self.schema, ensure_ascii=False)}"
        )


def as_written(schema: Schema, provider: LlmProvider) -> Shaping:
    """For a schema that the program passes by hand."""
    return Shaping(schema, in_prompt=not provider.supports_structured_outputs)


def fitted(schema: Schema, provider: LlmProvider) -> Shaping:
    """For the compiler's schema, which this changes in place."""
    wrapped = schema.get("type") != "object"
    if wrapped:
        schema = {
            "type": "object",
            "properties": {"value": schema},
            "required": ["value"],
            "additionalProperties": False,
        }
    parts = list(_parts(schema))
    open_ended = any("prefixItems" in part or part.get("additionalProperties") for part in parts)
    optional = any(
        len(part.get("properties", ())) > len(part.get("required", ())) for part in parts
    )
    if not provider.supports_structured_outputs or (provider.type == "anthropic" and open_ended):
        return Shaping(schema, in_prompt=True, wrapped=wrapped)
    if provider.type == "google":
        for part in parts:
            if part.get("type") == "boolean":
                part.pop("enum", None)
    return Shaping(schema, strict=not (open_ended or optional), wrapped=wrapped)


def without_fence(text: str) -> str:
    fenced = _FENCED.fullmatch(text.strip())
    return fenced[1].strip() if fenced else text


def _parts(schema: Schema) -> Iterator[Schema]:
    """The schema and all those inside it. A field that is named like a keyword is not one."""
    pending = [schema]
    while pending:
        part = pending.pop()
        if isinstance(part, dict):
            yield part
            pending += part.get("properties", {}).values()
            pending += (*part.get("anyOf", ()), *part.get("prefixItems", ()))
            pending += (part.get("items", False), part.get("additionalProperties", False))
