"""Sends one `embed` call: split to the provider's caps, within the budgets, several at a time."""

from collections.abc import Iterator
from contextlib import closing

from attrs import frozen

from submilli.lang.utf16 import from_units
from submilli.lang.values.errors import Thrown, error, range_error, type_error
from submilli.net import BlockedAddress, NetError, TimedOut
from submilli.policy.embedding import EmbeddingModel
from submilli.stdlib.embedding.vectors import Unusable, packed
from submilli.stdlib.embedding.wire import WIRES
from submilli.stdlib.outbound import REQUEST_FUEL
from submilli.stdlib.providers.access import ModelCall
from submilli.stdlib.providers.budgets import Reservation
from submilli.stdlib.providers.concurrency import in_flight
from submilli.stdlib.providers.endpoints import Answer, Poll

_REPLY_BYTES = 64 * 1024
_REPLY_BYTES_PER_NUMBER = 48  # OpenAI prints each number indented, on a line of its own.
_FUEL_PER_NUMBER = 4
_BUDGET_ADVICE = "a text reserves a token per 3 bytes"


@frozen
class _Part:
    """The texts of one request."""

    start: int
    stop: int
    tokens: int


def fetch_vectors(
    call: ModelCall, alias: EmbeddingModel, texts: list[str], sizes: list[int], purpose: str
) -> tuple[bytearray, int | None]:
    """Every vector, packed in order, and the tokens reported if each request reported them."""
    run, wire = call.run, WIRES[alias.provider.type]
    endpoint = call.endpoint(alias.provider, lambda key: wire.route(alias, key))
    parts = list(_split(alias, sizes))
    numbers, width = len(texts) * alias.dimensions, 4 * alias.dimensions
    run.meter.spend(REQUEST_FUEL * len(parts) + _FUEL_PER_NUMBER * numbers + (sum(sizes) >> 4))
    run.meter.allocate(4 * numbers)
    vectors = bytearray(4 * numbers)

    def request(position: int, poll: Poll) -> tuple[bytes, int | None]:
        chosen = [from_units(text) for text in texts[parts[position].start : parts[position].stop]]
        limit = _REPLY_BYTES + _REPLY_BYTES_PER_NUMBER * len(chosen) * alias.dimensions
        answer = endpoint.post(wire.request(alias, chosen, purpose), limit, poll)
        if answer.failure:
            raise _rejection(answer)
        found = packed(wire.vectors(answer.data), len(chosen), alias.dimensions)
        return found, wire.tokens(answer.data)

    reports = []
    with _reserve(call, parts) as reservation:
        arrivals = in_flight(request, reservation, run.models.embedding_concurrency, run.meter.poll)
        try:
            with closing(arrivals):
                for position, (found, tokens) in arrivals:
                    part = parts[position]
                    vectors[part.start * width : part.stop * width] = found
                    reservation.settle(position, tokens or 0, held=0 if tokens else part.tokens)
                    reports.append(tokens or 0)
        except Unusable as flaw:
            raise type_error(f"embedding.embed: the provider's reply is unusable: {flaw}") from None
        except NetError as failure:
            reason = "timeout" if isinstance(failure, TimedOut) else "transport"
            if isinstance(failure, BlockedAddress):
                reservation.nothing_was_sent()
                reason = "blocked-by-network-policy"
            raise _failed(reason, call.explain(failure, alias.provider, endpoint)) from None
        finally:
            run.models.embedding_requests_sent += len(reservation.sent)
    return vectors, sum(reports) if all(reports) else None


def _split(alias: EmbeddingModel, sizes: list[int]) -> Iterator[_Part]:
    start = tokens = 0
    cap = alias.tokens_per_request
    for index, size in enumerate(sizes):
        needed = (size + 2) // 3
        if index - start == alias.texts_per_request or (cap and tokens + needed > cap):
            yield _Part(start, index, tokens)
            start, tokens = index, 0
        tokens += needed
    yield _Part(start, len(sizes), tokens)


def _reserve(call: ModelCall, parts: list[_Part]) -> Reservation:
    services = call.run.models
    left = services.embedding_requests - services.embedding_requests_sent
    if len(parts) > left:
        raise call.over_quota(
            f"this call needs {len(parts)} embedding requests, and the run's budget of "
            f"{services.embedding_requests} has {left} left; embed more texts in each call"
        )
    return call.reserve(services.embedding_budget, [part.tokens for part in parts], _BUDGET_ADVICE)


def _rejection(answer: Answer) -> Thrown:
    if answer.says_too_long:
        return range_error("embedding.embed: the provider says that a text is too long; split it")
    detail = f"the provider answered {answer.status}"
    if answer.refuses_key:
        detail += "; check its `api_key` in the Blueprint"
    return _failed("transport" if 300 <= answer.status < 400 else answer.failure, detail)


def _failed(reason: str | None, detail: str) -> Thrown:
    return error(f"embedding.embed: {reason}: {detail}")
