"""The steps that `llm` and `embedding` take between the gate and the first request."""

from collections.abc import Callable, Iterable

from attrs import frozen

from submilli.lang.utf16 import encode_utf8
from submilli.lang.values.errors import Thrown, describe, error, quota_error
from submilli.net import BlockedAddress, InvalidRequest, NetError
from submilli.net.headers import checked_headers
from submilli.policy import SecretUnavailable
from submilli.policy.embedding import EmbeddingProvider
from submilli.policy.services import LlmProvider
from submilli.stdlib.context import SessionRun
from submilli.stdlib.pool import OverBudget
from submilli.stdlib.providers.budgets import Reservation, TokenBudget
from submilli.stdlib.providers.endpoints import Endpoint, Route, locate, request_headers

Provider = LlmProvider | EmbeddingProvider

_COUNT_FIELDS = {"llm.call": "prompt_count", "embedding.embed": "input_count"}


def usable_models(run: SessionRun, capability: str, names: Iterable[str]) -> list[str]:
    none = {_COUNT_FIELDS[capability]: 0}
    return [name for name in names if run.permits(capability, model=name, **none)]


def utf8_size(run: SessionRun, units: str, limit: int) -> int:
    """The exact size up to `limit`; past it, some larger number."""
    if units.isascii() or len(units) > limit:
        return len(units)
    run.meter.spend(len(units) >> 4)
    return len(encode_utf8(units))


@frozen
class ModelCall:
    """One call of `function`, with `count` prompts or texts."""

    run: SessionRun
    function: str
    capability: str
    model: str
    count: int

    @property
    def context(self) -> dict[str, object]:
        return {"model": self.model, _COUNT_FIELDS[self.capability]: self.count}

    def check(self) -> None:
        self.run.check(self.capability, **self.context)

    def unknown_model(self, names: Iterable[str]) -> Thrown:
        usable = ", ".join(usable_models(self.run, self.capability, names))
        advice = f"use one of: {usable}" if usable else "none is available to this caller"
        return error(f"{self.function}: there is no model {describe(self.model)}; {advice}")

    def endpoint(self, provider: Provider, route_for: Callable[[str | None], Route]) -> Endpoint:
        """Read the provider's secrets and settle its URL. `route_for` takes the key."""
        expand = self.run.bindings.secrets.expand
        try:
            key = provider.api_key and expand(provider.api_key)
            route = route_for(key)
            url = locate(route, provider.base_url and expand(provider.base_url))
            if url.scheme != "https" and not self.run.blueprint.allow_insecure_http:
                raise InvalidRequest("an http:// `base_url` needs `allow_insecure_http: true`")
            headers = checked_headers(request_headers(route, key).items())
        except (SecretUnavailable, InvalidRequest) as cause:
            message = f"{self.function}: the provider `{provider.name}` cannot be used: {cause}"
            raise error(message) from None
        return Endpoint(self.run.client, url, headers)

    def reserve(self, budget: TokenBudget, shares: list[int], advice: str) -> Reservation:
        try:
            return Reservation(budget, shares)
        except OverBudget as refusal:
            raise self.over_quota(f"{refusal}; {advice}") from None

    def over_quota(self, reason: str) -> Thrown:
        self.run.refuse(self.capability, self.context, "quota", reason)
        return quota_error(f"{self.function}: {reason}")

    def explain(self, failure: NetError, provider: Provider, endpoint: Endpoint) -> str:
        """Why no answer came. A blocked address is recorded too."""
        reason = str(failure)
        if "${secrets." in (provider.base_url or ""):
            reason = reason.replace(endpoint.url.host.strip("[]"), "the provider's host")
        if isinstance(failure, BlockedAddress):
            self.run.refuse(self.capability, self.context, "egress_guard", reason)
        return reason
