"""The two kinds of model that a call can reach: a provider's, and a Python function."""

import inspect
import json
import logging
from collections.abc import Callable
from typing import Protocol

from attrs import evolve

from submilli.net import BlockedAddress, NetError
from submilli.policy.services import DEFAULT_OUTPUT_RESERVE, LlmModel
from submilli.stdlib.llm.completions import Completion
from submilli.stdlib.llm.functions import ModelRequest, as_reply
from submilli.stdlib.llm.schemas import as_written, fitted, without_fence
from submilli.stdlib.llm.wire import WIRES
from submilli.stdlib.providers.access import ModelCall
from submilli.stdlib.providers.endpoints import CALL_SECONDS, Poll

_REPLY_BYTES = 1024 * 1024
_REPLY_BYTES_PER_TOKEN = 64


def estimated_tokens(size: int) -> int:
    return (size + 3) // 4


class Model(Protocol):
    """A model, readied for one call and its schema."""

    output_reserve: int
    wraps: bool
    """Whether a typed reply has the wanted value in its `value` field."""

    def ask(self, prompt: str, poll: Poll) -> Completion:
        """Runs on a thread of its own, so it leaves the run alone."""

    def usage(self, done: Completion, input_estimate: int) -> tuple[int, int]:
        """The tokens that a prompt used, and those that stay held for want of a report."""


class ProviderModel:
    def __init__(self, call: ModelCall, model: LlmModel, schema: str | None, typed: bool) -> None:
        self.model = model
        self.output_reserve = model.output_reserve
        self._wire = WIRES[model.provider.type]
        self.endpoint = call.endpoint(model.provider, lambda key: self._wire.route(model.name))
        fit = fitted if typed else as_written
        self._shaping = None if schema is None else fit(json.loads(schema), model.provider)
        self.wraps = self._shaping is not None and self._shaping.wrapped

    def ask(self, prompt: str, poll: Poll) -> Completion:
        shaping = self._shaping
        if shaping is None or not shaping.in_prompt:
            return self._post(self._wire.request(self.model, prompt, shaping), poll)
        done = self._post(self._wire.request(self.model, shaping.instruct(prompt), None), poll)
        return evolve(done, text=done.text and without_fence(done.text))

    def usage(self, done: Completion, input_estimate: int) -> tuple[int, int]:
        held = input_estimate if done.input_tokens is None else 0
        held += self.output_reserve if done.output_tokens is None else 0
        return (done.input_tokens or 0) + (done.output_tokens or 0), held

    def _post(self, body: dict[str, object], poll: Poll) -> Completion:
        limit = _REPLY_BYTES + _REPLY_BYTES_PER_TOKEN * self.output_reserve
        try:
            return self._wire.completion(self.endpoint.post(body, limit, poll))
        except BlockedAddress:
            raise  # The embedder's refusal, not the provider's failure: a retry cannot help.
        except NetError:
            return Completion(reason="transport")


class FunctionModel:
    wraps = False

    def __init__(
        self,
        call: ModelCall,
        function: Callable[[ModelRequest], object],
        declared: LlmModel | None,
        schema: str | None,
    ) -> None:
        self.output_reserve = declared.output_reserve if declared else DEFAULT_OUTPUT_RESERVE
        self._call = call
        self._function = function
        self._schema = schema

    def ask(self, prompt: str, poll: Poll) -> Completion:
        name = self._call.model
        schema = None if self._schema is None else json.loads(self._schema)
        try:
            returned = self._function(ModelRequest(name, prompt, schema, self.output_reserve))
            if inspect.isawaitable(returned):
                returned = self._call.run.wait(returned, CALL_SECONDS)
            reply = as_reply(returned)
        except Exception:
            # Its message may hold a key or the prompt, so the program learns only that it failed.
            logging.getLogger("submilli").exception("The function for the model %r failed", name)
            return Completion(reason="provider-unavailable")
        text = reply.text if reply.reason else reply.text or ""
        return Completion(
            reason=reply.reason,
            text=text if text is None or schema is None else without_fence(text),
            input_tokens=reply.input_tokens,
            output_tokens=reply.output_tokens,
        )

    def usage(self, done: Completion, input_estimate: int) -> tuple[int, int]:
        """A function need not count tokens: the whole reply is at hand to estimate from."""
        asked, replied = done.input_tokens, done.output_tokens
        if replied is None:
            replied = estimated_tokens(len((done.text or "").encode(errors="replace")))
        return (input_estimate if asked is None else asked) + replied, 0
