"""The outcome of one prompt. A failure's message is fixed text, so it can quote nothing."""

from attrs import field, frozen

MESSAGES = {
    "truncated": "the reply was cut off at the output cap or the end of the context window",
    "content-filtered": "the model refused, or a safety filter stopped it",
    "incomplete": "the model stopped before it had finished",
    "invalid-output": "the provider's reply could not be read",
    "rate-limited": "the provider is limiting the rate of requests",
    "provider-unavailable": "the provider failed or is overloaded",
    "request-rejected": "the provider rejected the request",
    "transport": "no answer came from the provider",
    "cancelled": "the request was abandoned",
}
_RETRYABLE = frozenset({"rate-limited", "provider-unavailable", "transport"})


@frozen(kw_only=True)
class Completion:
    reason: str | None
    """A key of `MESSAGES`, or `None` for a natural stop."""
    text: str | None = field(default=None, repr=False)
    status: int | None = None
    finish_reason: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    message: str | None = field()
    retryable: bool = field()

    @message.default
    def _usual_message(self) -> str | None:
        return self.reason and MESSAGES[self.reason]

    @retryable.default
    def _usually_retryable(self) -> bool:
        return self.reason in _RETRYABLE
