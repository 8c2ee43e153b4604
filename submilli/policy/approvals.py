"""Putting a call to the embedder's approver, for `ask-human` and `ask-admin` rules."""

from collections.abc import Callable
from typing import Any, Final

from attrs import frozen

from submilli.policy.blueprint import Rule

_MAX_REASON_BYTES = 1024


@frozen
class ApprovalRequest:
    """One call that waits for an answer. `approver` is `human` or `admin`."""

    approver: str
    caller: str
    capability: str
    context: dict[str, Any]
    rule: Rule


@frozen
class Deny:
    """An approver's refusal. The program sees `reason`."""

    reason: str = ""

    def __bool__(self) -> bool:
        return False


NO_ANSWER: Final = object()

Ask = Callable[[ApprovalRequest, float], object]
"""Wait that many seconds at most for the approver. Gives its answer, or `NO_ANSWER`."""


def seek_approval(
    ask: Ask | None, request: ApprovalRequest, timeout: float
) -> tuple[str, str] | None:
    """`None` if the call is approved, else the source and the reason of its denial."""
    needed = f"this call needs {request.approver} approval"
    if ask is None:
        return "policy", f"{needed}, and nobody can be asked"
    try:
        answer = ask(request, timeout)
    except Exception:
        import logging

        logging.getLogger("submilli").exception("The approver raised, so the call is denied")
        return "policy", f"{needed}, and asking for it failed"
    if answer is True:
        return None
    if answer is NO_ANSWER:
        return request.approver, f"{needed}, and no answer came within {timeout:g} s"
    if answer is False:
        answer = Deny()
    if not isinstance(answer, Deny) or not isinstance(answer.reason, str):
        return "policy", f"{needed}, and the answer was not understood"
    reason = answer.reason.encode(errors="replace")[:_MAX_REASON_BYTES].decode(errors="ignore")
    return request.approver, f"{needed}, which was declined" + (f": {reason}" if reason else "")
