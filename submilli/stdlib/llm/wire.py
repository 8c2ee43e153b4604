"""Each model provider's request and reply."""

from collections.abc import Callable

from attrs import frozen

from submilli.policy.services import LlmModel
from submilli.stdlib.llm.completions import Completion
from submilli.stdlib.llm.schemas import Shaping
from submilli.stdlib.providers.endpoints import (
    OPENAI_BASE_URL,
    Answer,
    Json,
    Route,
    dig,
    google_route,
    token_count,
)

_MAX_STOP_LENGTH = 64


@frozen
class _Reading:
    """The fields of a reply, before their types are checked."""

    texts: list[object] | None
    stop: object
    input_tokens: int | None
    output_tokens: int | None
    refused: bool = False


@frozen
class Wire:
    route: Callable[[str], Route]
    request: Callable[[LlmModel, str, Shaping | None], Json]
    read: Callable[[object], _Reading]
    reasons: dict[str, str | None]
    """By the provider's stop reason. Any other is `incomplete`."""

    def completion(self, answer: Answer) -> Completion:
        if answer.failure:
            return _rejection(answer)
        reading = self.read(answer.data)
        stop = reading.stop[:_MAX_STOP_LENGTH] if isinstance(reading.stop, str) else None
        text = _joined(reading.texts)
        if reading.refused:
            reason: str | None = "content-filtered"
        elif not stop or text is None:
            reason = "invalid-output"
        else:
            reason = self.reasons.get(stop, "incomplete")
        return Completion(
            reason=reason,
            text=None if reason == "invalid-output" else text,
            status=answer.status,
            finish_reason=stop,
            input_tokens=reading.input_tokens,
            output_tokens=reading.output_tokens,
        )


def _rejection(answer: Answer) -> Completion:
    reason, status = answer.failure, answer.status
    if answer.refuses_key:
        message = "the provider refused the API key; check its `api_key` in the Blueprint"
    elif answer.says_too_long:
        message = "the prompt is too long for this model"
    elif status == 429 and dig(answer.data, "error", "code") == "insufficient_quota":
        message = "the account's quota with the provider is used up"
    else:
        return Completion(reason=reason, status=status)
    return Completion(reason=reason, status=status, message=message, retryable=False)


def _joined(texts: list[object] | None) -> str | None:
    if texts is None or not all(isinstance(text, str | None) for text in texts):
        return None
    return "".join(text for text in texts if isinstance(text, str))


def _chat(model: LlmModel, prompt: str, cap_field: str) -> Json:
    messages = [{"role": "user", "content": prompt}]
    return {"model": model.name, "messages": messages, cap_field: model.output_reserve}


def _anthropic_request(model: LlmModel, prompt: str, shaping: Shaping | None) -> Json:
    body = _chat(model, prompt, "max_tokens")
    if shaping:
        body["output_config"] = {"format": {"type": "json_schema", "schema": shaping.schema}}
    return body


def _anthropic_reading(data: object) -> _Reading:
    blocks, usage = dig(data, "content"), dig(data, "usage")
    return _Reading(
        [dig(block, "text") for block in blocks if dig(block, "type") == "text"]
        if isinstance(blocks, list)
        else None,
        dig(data, "stop_reason"),
        token_count(
            usage, "input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"
        ),
        token_count(usage, "output_tokens"),
    )


def _openai_request(model: LlmModel, prompt: str, shaping: Shaping | None) -> Json:
    genuine = model.provider.type == "openai"
    body = _chat(model, prompt, "max_completion_tokens" if genuine else "max_tokens")
    if shaping:
        described: Json = {"name": "response", "schema": shaping.schema}
        if genuine:
            described["strict"] = shaping.strict
        body["response_format"] = {"type": "json_schema", "json_schema": described}
    return body


def _openai_reading(data: object) -> _Reading:
    message, usage = dig(data, "choices", 0, "message"), dig(data, "usage")
    return _Reading(
        [message.get("content")] if isinstance(message, dict) else None,
        dig(data, "choices", 0, "finish_reason"),
        token_count(usage, "prompt_tokens"),
        token_count(usage, "completion_tokens"),
        refused=dig(message, "refusal") is not None,
    )


def _google_request(model: LlmModel, prompt: str, shaping: Shaping | None) -> Json:
    config: Json = {"maxOutputTokens": model.output_reserve}
    if shaping:
        config |= {"responseMimeType": "application/json", "responseJsonSchema": shaping.schema}
    return {"contents": [{"role": "user", "parts": [{"text": prompt}]}], "generationConfig": config}


def _google_reading(data: object) -> _Reading:
    candidate, usage = dig(data, "candidates", 0), dig(data, "usageMetadata")
    parts = dig(candidate, "content", "parts") or []  # Google leaves an empty list out.
    block_reason = dig(data, "promptFeedback", "blockReason")
    return _Reading(
        [dig(part, "text") for part in parts if dig(part, "thought") is not True]
        if isinstance(parts, list)
        else None,
        block_reason or dig(candidate, "finishReason"),
        token_count(usage, "promptTokenCount"),
        token_count(usage, "candidatesTokenCount", "thoughtsTokenCount"),
        refused=block_reason is not None,
    )


_ANTHROPIC_ROUTE = Route(
    "https://api.anthropic.com", "/v1/messages", "x-api-key", (("anthropic-version", "2023-06-01"),)
)
_OPENAI = Wire(
    lambda model: Route(OPENAI_BASE_URL, "/v1/chat/completions"),
    _openai_request,
    _openai_reading,
    {"stop": None, "length": "truncated", "content_filter": "content-filtered"},
)
_GOOGLE_FILTERS = ("SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "MODEL_ARMOR")

WIRES = {
    "anthropic": Wire(
        lambda model: _ANTHROPIC_ROUTE,
        _anthropic_request,
        _anthropic_reading,
        {
            "end_turn": None,
            "stop_sequence": None,
            "max_tokens": "truncated",
            "model_context_window_exceeded": "truncated",
            "refusal": "content-filtered",
            "schema_enforcement_failed": "invalid-output",
        },
    ),
    "openai": _OPENAI,
    "openai-compatible": _OPENAI,
    "google": Wire(
        lambda model: google_route(model, "generateContent"),
        _google_request,
        _google_reading,
        {
            "STOP": None,
            "MAX_TOKENS": "truncated",
            "MALFORMED_RESPONSE": "invalid-output",
            **dict.fromkeys(_GOOGLE_FILTERS, "content-filtered"),
        },
    ),
}
