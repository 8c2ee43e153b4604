"""`submilli:embedding` against stand-in providers on loopback. No live provider is called."""

import struct
import threading

import attrs
import pytest

import submilli
from submilli.stdlib.embedding.wire import WIRES
from submilli.stdlib.providers.endpoints import locate
from tests.net.programs import KEY, Harness, allowing
from tests.net.providers import check_request, checked_reply
from tests.servers import LOCAL, Raw, Reply, Server

# Built at run time, since an error quotes the program's own line.
EMBED = 'embedding.embed("e", ["private" + " text", "b"], "query");'


def indexed(vectors, **usage):
    """The `data` form, last vector first."""
    data = [{"object": "embedding", "index": i, "embedding": v} for i, v in enumerate(vectors)]
    return {"object": "list", "model": "x", "data": data[::-1], "usage": usage}


def by_length(request):
    """Answers any format. A text's vector is `[3, 4]` if it is one character, else `[0, 9]`."""
    body = request.json()
    texts = body.get("input") or body.get("inputs")
    texts = texts or [item["content"]["parts"][0]["text"] for item in body["requests"]]
    vectors = [[3, 4.0] if len(text.split()[-1]) == 1 else [0, 9] for text in texts]
    if "inputs" in body:
        return Reply(vectors)
    if "requests" in body:
        return Reply({"embeddings": [{"values": vector} for vector in vectors]})
    return Reply(indexed(vectors, prompt_tokens=6, total_tokens=6))


@pytest.fixture
def server():
    with Server(by_length) as server:
        yield server


def block(kind="openai", model="x", *, base_url="https://embed.test", **fields):
    provider = {"type": kind, "api_key": "${secrets.KEY}"}
    provider |= {"base_url": base_url} if base_url else {}
    alias = {"provider": "p", "model": model, "dimensions": 2, **fields}
    return {"embedding": {"providers": {"p": provider}, "models": {"e": alias}}}


def google_item(model, text, **fields):
    content = {"parts": [{"text": text}]}
    return {"model": f"models/{model}", "content": content, "outputDimensionality": 2, **fields}


TEXTS = ["a", "bb"]
FORMATS = [
    (
        block("voyage", "voyage-4"),
        "/v1/embeddings",
        {"model": "voyage-4", "input": TEXTS, "truncation": False}
        | {"input_type": "document", "output_dimension": 2},
    ),
    (block("openai"), "/v1/embeddings", {"model": "x", "input": TEXTS, "encoding_format": "float"}),
    (
        block("jina", "jina-embeddings-v3"),
        "/v1/embeddings",
        {"model": "jina-embeddings-v3", "input": TEXTS, "truncate": False}
        | {"task": "retrieval.passage", "dimensions": 2},
    ),
    (
        block("google", "models/gemini-embedding-001"),
        "/v1beta/models/gemini-embedding-001:batchEmbedContents",
        {
            "requests": [
                google_item("gemini-embedding-001", text, taskType="RETRIEVAL_DOCUMENT")
                for text in TEXTS
            ]
        },
    ),
    (
        block("google", "gemini-embedding-2"),
        "/v1beta/models/gemini-embedding-2:batchEmbedContents",
        {
            "requests": [
                google_item("gemini-embedding-2", f"title: none | text: {t}") for t in TEXTS
            ]
        },
    ),
    (
        block("huggingface", document_prompt_name="passage"),
        "/embed",
        {"inputs": TEXTS, "truncate": False, "prompt_name": "passage", "dimensions": 2},
    ),
]


@pytest.mark.parametrize(("blueprint", "path", "body"), FORMATS)
def test_each_format_gives_unit_float32_vectors_in_order(server, blueprint, path, body):
    harness = Harness(server, blueprint)
    packed = struct.pack("<2f", 0.6, 0.8)
    assert harness.value(
        """const e = embedding.embed("e", ["a", "bb"], "document");
        e.vector(0).pop();
        return [e.count, e.dimensions, e.model, e.vector(0), e.vector(1), [...e.bytes(0)]];"""
    ) == [2, 2, "e", list(struct.unpack("<2f", packed)), [0, 1], list(packed)]
    (request,) = server.requests
    assert (request.target, request.json()) == (path, body)
    key = request.headers.get("x-goog-api-key") or request.headers["authorization"][7:]
    assert key == KEY
    assert harness.result.calls[0].context == {"model": "e", "input_count": 2}


def test_openai_and_google_agree_with_their_sdks(server):
    from google.genai import types
    from openai.types import CreateEmbeddingResponse, EmbeddingCreateParams

    tokens = 'return embedding.embed("e", ["a"], "query").inputTokens;'
    reply = indexed([[1.0, 0.0]], prompt_tokens=6, total_tokens=7)
    server.handler = lambda request: checked_reply(CreateEmbeddingResponse, reply)
    assert Harness(server, block("openai", "text-embedding-3-small")).value(tokens) == 6
    check_request(EmbeddingCreateParams, server.requests[0].json())

    reply = {"embeddings": [{"values": [1.0, 0.0]}], "usageMetadata": {"promptTokenCount": 4}}
    server.handler = lambda request: checked_reply(types.EmbedContentResponse, reply)
    assert Harness(server, block("google", "gemini-embedding-001")).value(tokens) == 4
    (item,) = server.requests[1].json()["requests"]
    types.Content.model_validate(item.pop("content"))
    types.EmbedContentConfig.model_validate({key: item[key] for key in item.keys() - {"model"}})


@pytest.mark.parametrize(
    ("kind", "key", "expected"),
    [
        ("voyage", "pa-1", "https://api.voyageai.com/v1/embeddings"),
        ("voyage", "al-1", "https://ai.mongodb.com/v1/embeddings"),
        ("openai", "k", "https://api.openai.com/v1/embeddings"),
        ("jina", "k", "https://api.jina.ai/v1/embeddings"),
        (
            "huggingface",
            "k",
            "https://router.huggingface.co/hf-inference/models/org/a%23b/pipeline/feature-extraction",
        ),
    ],
)
def test_the_default_url_of_a_provider(kind, key, expected):
    data = {"name": "t", "secrets": {"KEY": {"store": "key"}}} | block(
        kind, "org/a#b", base_url=None
    )
    alias = submilli.Blueprint.from_dict(data).embedding_models["e"]
    assert locate(WIRES[kind].route(alias, key), None).href == expected


def test_a_call_is_split_to_the_providers_caps_with_four_in_flight(server):
    together = threading.Barrier(4, timeout=20)
    server.handler = lambda request: (together.wait(), by_length(request))[1]
    firsts = Harness(server, block("huggingface")).value(
        """const texts = Array.from({ length: 100 }, (_, i) => (i % 3 ? "bb" : "a"));
        const e = embedding.embed("e", texts, "query");
        return [e.inputTokens, texts.map((_, i) => e.vector(i)[0] > 0)];"""
    )
    assert firsts == [None, [i % 3 == 0 for i in range(100)]]
    assert sorted(len(request.json()["inputs"]) for request in server.requests) == [4, 32, 32, 32]


def test_a_call_is_split_by_tokens_too(server):
    body = 'return embedding.embed("e", new Array<string>(5).fill("x".repeat(90000)), "query")'
    assert Harness(server, block("voyage")).value(body + ".inputTokens;") == 12
    assert sorted(len(request.json()["input"]) for request in server.requests) == [1, 4]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ('"other", []', "PermissionDeniedError"),
        ('"typo", []', "RangeError"),
        ('"e", new Array<string>(129).fill("a")', "RangeError"),
        ('"typo", ["x".repeat(2097153)]', "RangeError"),
        ('"typo", ["a"]', 'Error: embedding.embed: there is no model "typo"; use one of: e'),
        ('"e", ["a", "é".repeat(16)]', "RangeError: embedding.embed: texts[1] is 32 bytes"),
        ('"e", [""]', "RangeError: embedding.embed: texts[0] is empty"),
    ],
)
def test_refusals_come_in_order_and_before_any_request(server, arguments, words):
    blueprint = block(max_input_tokens=10) | allowing(("embedding.embed", 'not model glob "oth*"'))
    assert (
        Harness(server, blueprint)
        .error(f'embedding.embed({arguments}, "query");')
        .startswith(words)
    )
    assert server.connections == 0


@pytest.mark.parametrize("index", ["2", "-1", "0.5", "NaN"])
@pytest.mark.parametrize("method", ["vector", "bytes"])
def test_a_bad_index_is_a_range_error(server, method, index):
    assert (
        Harness(server, block()).error(f"{EMBED[:-1]}.{method}({index});").startswith("RangeError")
    )


def with_second(vector):
    return Reply(f'{{"data": [{{"index": 0, "embedding": [1, 0]}}, {vector}]}}')


@pytest.mark.parametrize(
    ("reply", "start"),
    [
        (Reply({"detail": "provider body"}, 429), "Error: embedding.embed: rate-limited"),
        (Reply("provider body", 503), "Error: embedding.embed: provider-unavailable"),
        (Reply({"detail": KEY}, 401), "Error: embedding.embed: request-rejected"),
        (Reply({"detail": "provider body"}, 400), "Error: embedding.embed: request-rejected"),
        (Reply(status=302, headers={"location": "/"}), "Error: embedding.embed: transport"),
        (Raw(), "Error: embedding.embed: transport"),
        (Reply({"error": {"message": "private text is too long"}}, 400), "RangeError"),
        (Reply({"error": "`inputs` must have less than 512 tokens"}, 413), "RangeError"),
        (Reply("provider body"), "TypeError"),
        (Reply(indexed([[1, 0]])), "TypeError"),
        *[
            (with_second(f'{{"index": {index}, "embedding": {vector}}}'), "TypeError")
            for index, vector in [
                *[(index, "[1, 0]") for index in ("0", "2", "true", "null")],
                *[(1, vector) for vector in ("[1]", "[0, 0]", "[NaN, 1]", "[1e999, 1]", "null")],
                *[(1, vector) for vector in ('["1", 0]', "[true, 0]", "[[1], [0]]")],
                (1, f"[{10**400}, 1]"),
            ]
        ],
    ],
)
def test_a_failure_throws_and_quotes_nothing(server, reply, start):
    server.handler = lambda request: reply
    harness = Harness(server, block())
    assert harness.error(EMBED).startswith(start)
    for private in ("s3cret", "private text", "provider body"):
        assert private not in harness.everything_shown()


def test_a_blocked_provider_is_recorded_without_its_secret_url(server):
    harness = Harness(
        server,
        block(base_url="https://${secrets.KEY}.test"),
        secret_store={"key": "s3cret"},
        network=attrs.evolve(LOCAL, allow_localhost=False),
    )
    assert "blocked-by-network-policy" in harness.error(EMBED)
    assert harness.decisions()[-1]["source"] == "egress_guard"
    assert "s3cret" not in harness.everything_shown()


def test_the_runs_timeout_ends_a_dripping_reply(server):
    server.handler = lambda request: Reply(server.drip())
    harness = Harness(server, block(), limits=submilli.Limits(timeout=0.3))
    assert harness.run(EMBED).error.kind == "timeout"


@pytest.mark.parametrize(
    ("limits", "kind", "size", "sent"),
    [
        ({"embedding_tokens": 16}, "openai", 30, 2),
        ({"embedding_requests": 3}, "openai", 30, 3),
        ({"runtime_embedding_tokens": 9}, "openai", 30, 0),
        ({}, "huggingface", 240_000, 3),  # Reports no usage, so each request stays held.
    ],
)
def test_budgets(server, limits, kind, size, sent):
    harness = Harness(
        server, block(kind, max_input_tokens=80_000), limits=submilli.Limits(**limits)
    )
    error = harness.error(f'for (;;) embedding.embed("e", ["x".repeat({size})], "query");')
    assert error.startswith("QuotaExceededError")
    assert len(server.requests) == sent
    assert harness.decisions()[-1]["source"] == "quota"


def test_vectors_count_as_memory_while_they_are_kept(server):
    server.handler = lambda request: Reply(indexed([[1] * 8192] * 8))
    limits = submilli.Limits(memory=1_500_000)
    harness = Harness(server, block(dimensions=8192), limits=limits)
    loop = """const kept: embedding.Embeddings[] = [];
        for (let i = 0; i < 10; i++) {
            kept.push(embedding.embed("e", [..."abcdefgh"], "query")); %s
        }"""
    assert harness.run(loop % "kept.pop();").ok
    assert harness.run(loop % "").error.kind == "memory_exhausted"


def test_models_describes_an_alias_with_the_identity_of_its_results(server):
    (listed,), identity = Harness(server, block(description="Notes.")).value(
        f"return [embedding.models(), {EMBED[:-1]}.identity];"
    )
    assert listed == {
        "name": "e",
        "description": "Notes.",
        "dimensions": 2,
        "identity": identity,
        "maxInputBytes": 3 * 8192,
        "maxInputTokens": 8192,
    }
    assert Harness(server, block() | allowing()).value("return embedding.models();") == []


def test_identity_follows_the_vector_space_and_nothing_else(server):
    def identity(*arguments, **fields):
        harness = Harness(server, block(*arguments, **fields))
        return harness.value("return embedding.models()[0].identity;")

    assert identity() == identity(base_url="https://b.test", max_input_tokens=9, description="d")
    different = [
        identity(),
        identity("jina"),
        identity(model="y"),
        identity(dimensions=3),
        identity("huggingface"),
        identity("huggingface", base_url="https://b.test"),
        identity("huggingface", query_prompt_name="q"),
    ]
    assert len(set(different)) == len(different)
