"""The outcome of one prompt. A failure's message is fixed text, so it can quote nothing."""

from attrs import field, frozen

from submilli.stdlib.providers.endpoints import Answer, dig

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


def from_error_status(answer: Answer) -> Completion:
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
