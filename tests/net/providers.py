"""Stand-in model providers. Requests and replies pass through the makers' own SDK types."""

import functools
import typing

import pydantic

from tests.servers import Reply


@functools.cache
def _adapter(kind):
    return pydantic.TypeAdapter(kind)


def check_request(kind, body):
    """Validate against a request `TypedDict`. Validation drops unknown keys, so compare."""

    def settled(data):
        if isinstance(data, dict):
            return {key: settled(item) for key, item in data.items()}
        is_sequence = isinstance(data, typing.Iterable) and not isinstance(data, str)
        return [settled(item) for item in data] if is_sequence else data

    assert settled(_adapter(kind).validate_python(body)) == body


def checked_reply(model, body):
    model.model_validate(body)
    return Reply(body)


class Anthropic:
    type = "anthropic"
    path = "/v1/messages"
    key_header = ("x-api-key", "{}")
    natural_stop = "end_turn"

    def check(self, body):
        from anthropic.types.message_create_params import MessageCreateParamsNonStreaming

        check_request(MessageCreateParamsNonStreaming, body)

    def prompt(self, body):
        return body["messages"][0]["content"]

    def cap(self, body):
        return body["max_tokens"]

    def schema(self, body):
        return body.get("output_config", {}).get("format", {}).get("schema")

    def reply(self, text, stop="end_turn"):
        from anthropic.types import Message

        thinking = {"type": "thinking", "thinking": "hmm", "signature": "s"}
        halves = [{"type": "text", "text": half} for half in (text[:2], text[2:])]
        cached = {"cache_read_input_tokens": 2, "cache_creation_input_tokens": 1}
        body = {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": "m",
            "content": [thinking, *halves],
            "stop_reason": stop,
            "usage": {"input_tokens": 4, "output_tokens": 5, **cached},
        }
        return checked_reply(Message, body)


class OpenAI:
    type = "openai"
    path = "/v1/chat/completions"
    key_header = ("authorization", "Bearer {}")
    natural_stop = "stop"

    def check(self, body):
        from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming

        check_request(CompletionCreateParamsNonStreaming, body)

    def prompt(self, body):
        return body["messages"][0]["content"]

    def cap(self, body):
        return body["max_completion_tokens"]

    def schema(self, body):
        return body.get("response_format", {}).get("json_schema", {}).get("schema")

    def reply(self, text, stop="stop", refusal=None, usage=True):
        from openai.types.chat import ChatCompletion

        message = {"role": "assistant", "content": text, "refusal": refusal}
        body = {
            "id": "chatcmpl-1",
            "object": "chat.completion",
            "created": 0,
            "model": "m",
            "choices": [{"index": 0, "message": message, "finish_reason": stop}],
        }
        if usage:
            body["usage"] = {"prompt_tokens": 7, "completion_tokens": 5, "total_tokens": 12}
        return checked_reply(ChatCompletion, body)


class Compatible(OpenAI):
    type = "openai-compatible"

    def cap(self, body):
        return body["max_tokens"]


class Google:
    type = "google"
    path = "/v1beta/models/m:generateContent"
    key_header = ("x-goog-api-key", "{}")
    natural_stop = "STOP"

    def check(self, body):
        from google.genai import types

        assert body.keys() == {"contents", "generationConfig"}
        types.Content.model_validate(body["contents"][0])  # These models forbid unknown keys.
        types.GenerationConfig.model_validate(body["generationConfig"])

    def prompt(self, body):
        return body["contents"][0]["parts"][0]["text"]

    def cap(self, body):
        return body["generationConfig"]["maxOutputTokens"]

    def schema(self, body):
        return body["generationConfig"].get("responseJsonSchema")

    def reply(self, text, stop="STOP"):
        parts = [{"text": "hmm", "thought": True}, {"text": text[:2]}, {"text": text[2:]}]
        usage = {"promptTokenCount": 7, "candidatesTokenCount": 3, "thoughtsTokenCount": 2}
        candidate = {"content": {"role": "model", "parts": parts}, "finishReason": stop}
        return self.checked({"candidates": [candidate], "usageMetadata": usage})

    def checked(self, body):
        from google.genai import types

        return checked_reply(types.GenerateContentResponse, body)


ANTHROPIC, OPENAI, COMPATIBLE, GOOGLE = PROVIDERS = Anthropic(), OpenAI(), Compatible(), Google()
