"""`submilli:llm` against stand-in providers on loopback. No live provider is called."""

import asyncio
import json
import threading

import attrs
import pytest

import submilli
from submilli.stdlib.llm.wire import WIRES
from submilli.stdlib.providers.endpoints import locate
from tests import support
from tests.net.programs import KEY, Harness, allowing, program
from tests.net.providers import ANTHROPIC, COMPATIBLE, GOOGLE, OPENAI, PROVIDERS
from tests.servers import LOCAL, Raw, Reply, Server

every_provider = pytest.mark.parametrize("provider", PROVIDERS, ids=lambda provider: provider.type)
CALL = 'return llm.call("m", "private prompt");'


@pytest.fixture
def server():
    with Server(lambda request: OPENAI.reply("fine")) as server:
        yield server


def harness_for(server, provider=OPENAI, *, fields=(), reserve=100, blueprint=(), **settings):
    declared = {"type": provider.type, "base_url": "https://llm.test/", "api_key": "${secrets.KEY}"}
    declared = {key: value for key, value in (declared | dict(fields)).items() if value is not None}
    models = {
        "m": {"provider": "p", "output_reserve": reserve, "description": "Quick."},
        "large": {"provider": "p", "context_window": 9000},
    }
    block = {"llm": {"providers": {"p": declared}, "models": models}}
    return Harness(server, block | dict(blueprint), **settings)


@every_provider
def test_a_call_speaks_the_providers_format(server, provider):
    server.handler = lambda request: provider.reply("héllo 😀")
    assert harness_for(server, provider).value('return llm.call("m", "é😀\\ud800");') == {
        "ok": True,
        "text": "héllo 😀",
        "reason": None,
        "message": None,
        "retryable": False,
        "status": 200,
        "finishReason": provider.natural_stop,
        "inputTokens": 7,
        "outputTokens": 5,
    }
    (request,) = server.requests
    header, form = provider.key_header
    assert (request.target, request.headers[header]) == (provider.path, form.format(KEY))
    assert ("anthropic-version" in request.headers) == (provider is ANTHROPIC)
    provider.check(request.json())
    assert (provider.prompt(request.json()), provider.cap(request.json())) == ("é😀\ufffd", 100)


@pytest.mark.parametrize(
    ("kind", "base_url", "expected"),
    [
        ("anthropic", None, "https://api.anthropic.com/v1/messages"),
        ("openai", None, "https://api.openai.com/v1/chat/completions"),
        (
            "google",
            None,
            "https://generativelanguage.googleapis.com/v1beta/models/a%3Fb:generateContent",
        ),
        ("openai", "https://a.test/v1/", "https://a.test/v1/chat/completions"),
        ("openai", "https://a.test/v1beta/openai", "https://a.test/v1beta/openai/chat/completions"),
        ("openai", "https://v1.test/vendor?x=1", "https://v1.test/vendor/v1/chat/completions?x=1"),
    ],
)
def test_the_url_of_a_provider(kind, base_url, expected):
    assert locate(WIRES[kind].route("models/a?b"), base_url).href == expected


def test_a_local_server_needs_no_key_and_none_comes_from_the_environment(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "from-the-environment")
    with Server(lambda request: OPENAI.reply("local"), tls=False) as server:
        local = {
            "fields": {"base_url": f"{server.url}/v1", "api_key": None},
            "blueprint": {"allow_insecure_http": True},
        }
        closed = attrs.evolve(LOCAL, allow_localhost=False)
        harness = harness_for(server, COMPATIBLE, network=closed, **local)
        assert "allow_localhost" in harness.error(CALL)
        assert harness.decisions()[-1]["source"] == "egress_guard"
        assert (
            harness_for(server, COMPATIBLE, network=LOCAL, **local).value(CALL)["text"] == "local"
        )
    assert "authorization" not in server.requests[0].headers


@pytest.mark.parametrize(
    ("provider", "stop", "reason"),
    [
        (ANTHROPIC, "stop_sequence", None),
        (ANTHROPIC, "max_tokens", "truncated"),
        (ANTHROPIC, "model_context_window_exceeded", "truncated"),
        (ANTHROPIC, "refusal", "content-filtered"),
        (ANTHROPIC, "pause_turn", "incomplete"),
        (ANTHROPIC, "schema_enforcement_failed", "invalid-output"),
        (ANTHROPIC, None, "invalid-output"),
        (OPENAI, "length", "truncated"),
        (OPENAI, "content_filter", "content-filtered"),
        (OPENAI, "tool_calls", "incomplete"),
        (GOOGLE, "MAX_TOKENS", "truncated"),
        (GOOGLE, "SAFETY", "content-filtered"),
        (GOOGLE, "RECITATION", "content-filtered"),
        (GOOGLE, "LANGUAGE", "incomplete"),
    ],
)
def test_stop_reasons(server, provider, stop, reason):
    server.handler = lambda request: provider.reply("part", stop)
    done = harness_for(server, provider).value(CALL)
    assert (done["ok"], done["reason"], done["finishReason"]) == (reason is None, reason, stop)
    assert done["text"] == (None if reason == "invalid-output" else "part")
    assert not done["retryable"]


def test_refusals_outside_the_stop_field(server):
    server.handler = lambda request: OPENAI.reply(None, refusal="No.")
    assert harness_for(server).value(CALL)["reason"] == "content-filtered"
    server.handler = lambda request: GOOGLE.checked({"promptFeedback": {"blockReason": "OTHER"}})
    assert harness_for(server, GOOGLE).value(CALL)["reason"] == "content-filtered"


def failing(status, **error):
    return Reply({"error": {"message": f"provider body: {KEY}, private prompt", **error}}, status)


FAILURES = [
    (failing(429), "rate-limited", True, "rate"),
    (failing(429, code="insufficient_quota"), "rate-limited", False, "quota"),
    (failing(500), "provider-unavailable", True, "overloaded"),
    (Reply("<html>provider body", 529), "provider-unavailable", True, "overloaded"),
    (failing(401), "request-rejected", False, "API key"),
    (failing(404), "request-rejected", False, "rejected"),
    (failing(400, code="context_length_exceeded"), "request-rejected", False, "too long"),
    (Reply(status=307, headers={"location": "https://b.test/"}), "request-rejected", False, "rej"),
    (Reply('{"provider body'), "invalid-output", False, "read"),
    (Reply({"choices": [7], "content": 7, "candidates": "x"}), "invalid-output", False, "read"),
    (Reply("[" * 100_000), "invalid-output", False, "read"),
    (Reply(b" " * 2_000_000), "invalid-output", False, "read"),
    (Raw(), "transport", True, "no answer"),
    (Raw(b"HTTP/1.1 200 OK\r\ncontent-length: 99\r\n\r\n{"), "transport", True, "no answer"),
]


@every_provider
def test_a_providers_failure_is_a_completion_that_quotes_nothing(server, provider):
    harness = harness_for(server, provider)
    for reply, reason, retryable, words in FAILURES:
        server.handler = lambda request, reply=reply: reply
        done = harness.value(CALL)
        assert (done["reason"], done["retryable"]) == (reason, retryable)
        assert (done["ok"], done["text"], done["inputTokens"]) == (False, None, None)
        assert done["status"] == getattr(reply, "status", None)
        assert words in done["message"]
        for private in ("s3cret", "private prompt", "provider body"):
            assert private not in harness.everything_shown()
    assert len(server.requests) == len(FAILURES)


@every_provider
def test_the_runs_timeout_ends_a_dripping_reply(server, provider):
    server.handler = lambda request: Reply(server.drip())
    harness = harness_for(server, provider, limits=submilli.Limits(timeout=0.3))
    assert harness.run('llm.batch("m", ["a", "b", "c", "d", "e"]);').error.kind == "timeout"
    assert len(server.requests) <= 4


def test_a_batch_keeps_four_in_flight_and_its_order(server):
    together = threading.Barrier(4, timeout=20)

    def echo(request):
        together.wait()
        prompt = OPENAI.prompt(request.json())
        return failing(429) if prompt == "5" else OPENAI.reply(prompt)

    server.handler = echo
    harness = harness_for(server)
    texts = harness.value('return llm.batch("m", [..."01234567"]).map(done => done.text);')
    assert texts == ["0", "1", "2", "3", "4", None, "6", "7"]
    assert server.connections == 4
    assert harness.result.calls[0].context == {"model": "m", "prompt_count": 8}
    assert harness.value('return llm.batch("m", []);') == []


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ('call("large", "x".repeat(262145))', "PermissionDeniedError"),
        ('call("typo", "é".repeat(131073))', "RangeError"),
        ('batch("m", new Array<string>(129).fill(""))', "RangeError"),
        ('call("typo", "x")', 'Error: llm.call: there is no model "typo"; use one of: m'),
        ('call("m", "x", "[]")', "TypeError"),
        ('call("m", "x", "{")', "TypeError"),
    ],
)
def test_refusals_come_in_order_and_before_any_request(server, call, expected):
    harness = harness_for(server, blueprint=allowing(("llm.call", 'model != "large"')))
    error = harness.error(f"llm.{call};")
    assert expected in (error, error.partition(":")[0])
    assert server.connections == 0


def test_a_missing_key_fails_before_anything_is_sent(server):
    assert "KEY" in harness_for(server, secret_store={}).error(CALL)
    assert server.connections == 0


def test_models_lists_what_the_caller_may_use(server):
    harness = harness_for(server, blueprint=allowing(("llm.call", 'model == "large"')))
    listed = harness.value("return llm.models();")
    assert listed == [{"name": "large", "description": None, "contextWindow": 9000}]


# Budgets


def test_reported_usage_replaces_the_reservation(server):
    harness = harness_for(server, limits=submilli.Limits(llm_tokens=2 * 12 + 102))
    error = harness.error('for (;;) llm.call("m", "12345");')
    assert len(server.requests) == 3
    assert error.startswith("QuotaExceededError")
    assert all(words in error for words in ("102", "126", "output_reserve"))
    assert harness.decisions()[-1]["source"] == "quota"
    assert harness.model_tokens() == 36


def test_a_batch_that_does_not_fit_sends_nothing_and_costs_nothing(server):
    harness = harness_for(server, limits=submilli.Limits(llm_tokens=201))
    body = 'try { llm.batch("m", ["a", "b"]); } catch {} return llm.call("m", "a").ok;'
    assert harness.value(body) is True
    assert len(server.requests) == 1


def test_unreported_usage_stays_held_up_to_a_limit(server):
    server.handler = lambda request: OPENAI.reply("fine", usage=False)
    assert "200000" in harness_for(server, reserve=70_000).error('for (;;) llm.call("m", "a");')
    assert len(server.requests) == 3


def test_live_runs_share_the_runtimes_budget_and_give_it_back(server):
    harness = harness_for(server, limits=submilli.Limits(runtime_llm_tokens=150))
    meanwhile = []

    def run_another(request):
        server.handler = lambda request: OPENAI.reply("fine", usage=False)
        meanwhile.append(harness.error(CALL))
        return server.handler(request)

    server.handler = run_another
    assert harness.value(CALL)["ok"]
    assert "shared with other runs" in meanwhile[0]
    assert harness.value(CALL)["ok"]


# Typed calls

TICKET = """interface Ticket {
    /** How urgent it is. */
    level: "low" | "high";
    open: true;
}
"""


@every_provider
def test_a_typed_call_sends_the_schema_and_gives_the_value(server, provider):
    server.handler = lambda request: provider.reply('{"level": "high", "open": true, "more": 1}')
    harness = harness_for(server, provider)
    assert harness.value(TICKET + 'return llm.call<Ticket>("m", "triage").level;') == "high"
    body = server.requests[0].json()
    provider.check(body)
    fields = provider.schema(body)["properties"]
    assert fields["level"]["description"] == "How urgent it is."
    assert ("enum" in fields["open"]) == (provider is not GOOGLE)
    assert provider.prompt(body) == "triage"


@every_provider
def test_a_root_that_is_no_object_travels_as_value(server, provider):
    server.handler = lambda request: provider.reply('{"value": [1, 2]}')
    harness = harness_for(server, provider)
    assert harness.value('return llm.batch<number[][]>("m", ["a", "b"]);') == [[1, 2], [1, 2]]
    schema = provider.schema(server.requests[0].json())
    assert schema["properties"] == {"value": {"type": "array", "items": {"type": "number"}}}


@pytest.mark.parametrize(
    ("provider", "kind", "strict"),
    [
        (OPENAI, "{ prefixItems: { a: number | null }[] }", True),
        (OPENAI, "{ a: { b?: number }[] }", False),
        (OPENAI, "{ a: Record<string, number> | null }", False),
        (OPENAI, "{ a: [number] }", False),
        (COMPATIBLE, "{ a: number }", None),
    ],
)
def test_strict_mode_is_asked_for_only_where_it_works(server, provider, kind, strict):
    harness_for(server, provider).error(f'llm.call<{kind}>("m", "a");')
    assert server.requests[0].json()["response_format"]["json_schema"].get("strict") is strict


@pytest.mark.parametrize(("provider", "supported"), [(ANTHROPIC, True), (COMPATIBLE, False)])
def test_a_schema_that_the_provider_cannot_take_goes_in_the_prompt(server, provider, supported):
    server.handler = lambda request: provider.reply('```json\n{"a": 1}\n```\n')
    harness = harness_for(server, provider, fields={"supports_structured_outputs": supported})
    assert harness.value('return llm.call<Record<string, number>>("m", "count");') == {"a": 1}
    body = server.requests[0].json()
    assert provider.schema(body) is None
    assert provider.prompt(body).startswith("count\n")
    assert "additionalProperties" in provider.prompt(body)


@pytest.mark.parametrize(
    ("text", "stop", "words"),
    [
        ('{"level": "private reply", "open": true}', "stop", "[1].level"),
        ("private reply", "stop", "prompts[1] is not JSON"),
        ('{"level": "low", "open": true}', "length", "truncated"),
    ],
)
def test_one_unusable_reply_is_a_type_error_for_the_batch(server, text, stop, words):
    replies = {"a": OPENAI.reply('{"level": "low", "open": true}'), "b": OPENAI.reply(text, stop)}
    server.handler = lambda request: replies[OPENAI.prompt(request.json())]
    harness = harness_for(server)
    error = harness.error(TICKET + 'llm.batch<Ticket[]>("m", ["a", "b"]);')
    assert error.startswith("TypeError") and words in error
    assert "private reply" not in harness.everything_shown()


@every_provider
def test_a_schema_passed_by_hand_goes_unchanged_and_checks_nothing(server, provider):
    schema = {"type": "boolean", "enum": [True]}
    server.handler = lambda request: provider.reply("no")
    call = f'return llm.call("m", "a", {json.dumps(json.dumps(schema))}).text;'
    assert harness_for(server, provider).value(call) == "no"
    assert provider.schema(server.requests[0].json()) == schema


# Python functions as models


def test_a_function_is_a_model_with_no_provider_or_key():
    requests = []

    def triage(request):
        requests.append(request)
        return {"level": "low", "open": True} if request.schema else request.prompt.upper()

    result = submilli.Runtime(support.allowing("llm.call"), models={"local": triage}).run(
        program(
            TICKET
            + 'return [llm.call("local", "hi 😀").text, llm.call<Ticket>("local", "a").level,'
            "llm.models().map(model => model.name)];"
        )
    )
    assert (result.error, result.value) == (None, ["HI 😀", "low", ["local"]])
    assert requests[0] == submilli.ModelRequest("local", "hi 😀", None, 4096)
    assert requests[1].schema["required"] == ["level", "open"]


def test_a_function_stands_in_for_a_declared_model_under_the_same_rules(server):
    def cut_off(request):
        return submilli.ModelReply(str(request.max_tokens), "truncated", 3, 4)

    rules = allowing(("llm.call", "prompt_count == 1"))
    harness = harness_for(server, blueprint=rules, models={"m": cut_off}, secret_store={})
    done = harness.value(CALL)
    assert (done["text"], done["reason"], done["outputTokens"]) == ("100", "truncated", 4)
    assert harness.error('llm.batch("m", ["a", "b"]);').startswith("PermissionDeniedError")
    assert server.connections == 0


def test_a_function_that_counts_no_tokens_is_charged_an_estimate(server):
    harness = Harness(server, models={"m": lambda request: "12345678"})
    harness.value('for (let i = 0; i < 60; i++) llm.call("m", "1234");')
    assert harness.model_tokens() == 60 * 3


def test_a_functions_exception_is_logged_and_not_shown(server, caplog):
    def broken(request):
        raise RuntimeError(f"bad key {KEY}")

    harness = Harness(server, models={"m": broken})
    assert harness.value(CALL)["reason"] == "provider-unavailable"
    assert "s3cret" in caplog.text
    assert "s3cret" not in harness.everything_shown()


def test_async_functions_run_together_on_the_callers_loop():
    async def converse():
        loop, together = asyncio.get_running_loop(), asyncio.Barrier(3)

        async def model(request):
            await asyncio.wait_for(together.wait(), 20)
            return str(asyncio.get_running_loop() is loop)

        source = program('return llm.batch("m", ["a", "b", "c"]).map(done => done.text);')
        runtime = submilli.Runtime(support.allowing("llm.call"), models={"m": model})
        return await runtime.arun(source)

    assert asyncio.run(converse()).value == ["True"] * 3


def test_a_blocked_function_does_not_outlast_the_run(server):
    limits = submilli.Limits(timeout=0.3)
    harness = Harness(server, models={"m": lambda request: server.stopped.wait()}, limits=limits)
    assert harness.run(CALL).error.kind == "timeout"
