"""Each embedding provider's request and reply."""

import hashlib
import json
from collections.abc import Callable

from attrs import frozen

from submilli.policy.embedding import EmbeddingModel
from submilli.stdlib.providers.endpoints import (
    OPENAI_BASE_URL,
    Json,
    Route,
    dig,
    google_route,
    model_in_path,
    token_count,
)

_GEMINI_PREFIXES = {"query": "task: search result | query: ", "document": "title: none | text: "}
_JINA_TASKS = {"query": "retrieval.query", "document": "retrieval.passage"}
_EMBEDDINGS = "/v1/embeddings"


@frozen
class Wire:
    route: Callable[[EmbeddingModel, str | None], Route]
    """Takes the alias and its key."""
    request: Callable[[EmbeddingModel, list[str], str], Json]
    """Takes the alias, the texts and their purpose."""
    vectors: Callable[[object], object]
    """From a reply, what should be a list of vectors in the order of the texts."""
    tokens: Callable[[object], int | None]


def identity(alias: EmbeddingModel, host: str | None) -> str:
    """Names the space of an alias's vectors. `host` is that of a dedicated endpoint.

    Users store this beside their vectors, so a change here orphans those.
    """
    kind = alias.provider.type
    model = alias.model.removeprefix("models/") if kind == "google" else alias.model
    prompts = [alias.query_prompt_name, alias.document_prompt_name]
    facts = json.dumps([kind, model, alias.dimensions, prompts, _takes_prefix(alias), host])
    return f"v1:{hashlib.sha256(facts.encode()).hexdigest()[:32]}"


def _size(alias: EmbeddingModel, field: str) -> Json:
    return {field: alias.dimensions} if alias.sends_dimensions else {}


def _by_index(data: object) -> object:
    """A repeated or stray index leaves a gap, which no check of a vector passes."""
    items = dig(data, "data")
    if not isinstance(items, list):
        return None
    placed = {
        index: dig(item, "embedding") for item in items if type(index := dig(item, "index")) is int
    }
    return [placed.get(index) for index in range(len(items))]


def _voyage_route(alias: EmbeddingModel, key: str | None) -> Route:
    from_atlas = key is not None and key.startswith("al-")
    return Route(
        "https://ai.mongodb.com" if from_atlas else "https://api.voyageai.com", _EMBEDDINGS
    )


def _voyage_request(alias: EmbeddingModel, texts: list[str], purpose: str) -> Json:
    body: Json = {"model": alias.model, "input": texts, "truncation": False, "input_type": purpose}
    return body | _size(alias, "output_dimension")


def _openai_request(alias: EmbeddingModel, texts: list[str], purpose: str) -> Json:
    body: Json = {"model": alias.model, "input": texts, "encoding_format": "float"}
    return body | _size(alias, "dimensions")


def _jina_request(alias: EmbeddingModel, texts: list[str], purpose: str) -> Json:
    task = _JINA_TASKS[purpose]
    body: Json = {"model": alias.model, "input": texts, "truncate": False, "task": task}
    return body | _size(alias, "dimensions")


def _takes_prefix(alias: EmbeddingModel) -> bool:
    model = alias.model.removeprefix("models/")
    return alias.provider.type == "google" and model.startswith("gemini-embedding-2")


def _google_request(alias: EmbeddingModel, texts: list[str], purpose: str) -> Json:
    shared: Json = {"model": "models/" + alias.model.removeprefix("models/")}
    shared |= _size(alias, "outputDimensionality")
    if _takes_prefix(alias):
        texts = [_GEMINI_PREFIXES[purpose] + text for text in texts]
    else:
        shared["taskType"] = f"RETRIEVAL_{purpose.upper()}"
    return {"requests": [{**shared, "content": {"parts": [{"text": text}]}} for text in texts]}


def _google_vectors(data: object) -> object:
    items = dig(data, "embeddings")
    return [dig(item, "values") for item in items] if isinstance(items, list) else None


def _hugging_face_route(alias: EmbeddingModel, key: str | None) -> Route:
    if alias.provider.dedicated:
        return Route("", "/embed")
    model = model_in_path(alias.model, safe="/")
    return Route(
        "https://router.huggingface.co", f"/hf-inference/models/{model}/pipeline/feature-extraction"
    )


def _hugging_face_request(alias: EmbeddingModel, texts: list[str], purpose: str) -> Json:
    body: Json = {"inputs": texts, "truncate": False}
    if name := alias.query_prompt_name if purpose == "query" else alias.document_prompt_name:
        body["prompt_name"] = name
    return body | _size(alias, "dimensions")


def _usage(section: str, name: str) -> Callable[[object], int | None]:
    return lambda data: token_count(dig(data, section), name) or None  # 0 means unreported.


WIRES = {
    "voyage": Wire(_voyage_route, _voyage_request, _by_index, _usage("usage", "total_tokens")),
    "openai": Wire(
        lambda alias, key: Route(OPENAI_BASE_URL, _EMBEDDINGS),
        _openai_request,
        _by_index,
        _usage("usage", "prompt_tokens"),
    ),
    "jina": Wire(
        lambda alias, key: Route("https://api.jina.ai", _EMBEDDINGS),
        _jina_request,
        _by_index,
        _usage("usage", "total_tokens"),
    ),
    "google": Wire(
        lambda alias, key: google_route(alias.model, "batchEmbedContents"),
        _google_request,
        _google_vectors,
        _usage("usageMetadata", "promptTokenCount"),
    ),
    "huggingface": Wire(
        _hugging_face_route, _hugging_face_request, lambda data: data, lambda data: None
    ),
}
