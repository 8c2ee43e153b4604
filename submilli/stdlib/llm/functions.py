"""Models that the embedder supplies as Python functions: `Runtime(models={"name": fn})`."""

from __future__ import annotations

import json
from typing import Any

from attrs import field, frozen, validators

from submilli.stdlib.llm.completions import MESSAGES

_count = validators.optional([validators.instance_of(int), validators.ge(0)])


@frozen
class ModelRequest:
    """One prompt, which the Blueprint has allowed and the budgets have room for."""

    model: str
    prompt: str = field(repr=False)
    schema: dict[str, Any] | None
    """The JSON Schema that the reply should match, if the program wants one."""
    max_tokens: int
    """The tokens reserved for the reply."""


@frozen
class ModelReply:
    """A model function's answer, when it has more to say than the text."""

    text: str | None = field(validator=validators.optional(validators.instance_of(str)), repr=False)
    reason: str | None = field(default=None, validator=validators.in_((None, *MESSAGES)))
    """Why the reply is not a natural stop, as the program will read it in `Completion.reason`."""
    input_tokens: int | None = field(default=None, validator=_count)
    output_tokens: int | None = field(default=None, validator=_count)


def as_reply(returned: object) -> ModelReply:
    """Text is the reply itself, and other data stands for its JSON."""
    if isinstance(returned, ModelReply):
        return returned
    if isinstance(returned, str):
        return ModelReply(returned)
    return ModelReply(json.dumps(returned, ensure_ascii=False, allow_nan=False))
