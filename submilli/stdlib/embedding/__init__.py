"""`submilli:embedding`: texts to unit vectors, kept by the runtime at four bytes a number."""

import struct
from pathlib import Path

from submilli.lang.utf16 import from_units
from submilli.lang.values.errors import describe, error, range_error
from submilli.lang.values.hostdata import to_guest
from submilli.lang.values.model import Bytes, HostObject, Value
from submilli.net import InvalidRequest
from submilli.net.urls import parse_url
from submilli.policy import SecretUnavailable
from submilli.policy.embedding import EmbeddingModel
from submilli.stdlib.context import SessionRun
from submilli.stdlib.embedding.requests import fetch_vectors
from submilli.stdlib.embedding.wire import identity
from submilli.stdlib.module import Module
from submilli.stdlib.providers.access import ModelCall, usable_models, utf8_size

module = Module("submilli:embedding", Path(__file__).with_name("embedding.d.ts"))

CAPABILITY = "embedding.embed"
MAX_TEXTS = 128
MAX_TOTAL_BYTES = 2_097_152


class Embeddings(HostObject):
    __slots__ = ("dimensions", "identity", "input_tokens", "model", "vectors")

    def __init__(
        self, model: str, identity: str, dimensions: int, vectors: bytearray, tokens: int | None
    ) -> None:
        self.model = model
        self.identity = identity
        self.dimensions = dimensions
        self.vectors = vectors
        self.input_tokens = tokens

    @property
    def count(self) -> int:
        return len(self.vectors) // (4 * self.dimensions)

    def packed(self, method: str, index: float) -> bytearray:
        if not (index.is_integer() and 0 <= index < self.count):
            raise range_error(
                f"Embeddings.{method}: the index must be an integer from 0 to {self.count - 1}, "
                f"not {describe(index)}"
            )
        width = 4 * self.dimensions
        return self.vectors[int(index) * width : (int(index) + 1) * width]


@module.function("embed")
def embed(run: SessionRun, model: str, texts: list[str], purpose: str) -> Embeddings:
    run.meter.scan(len(model))
    call = ModelCall(run, "embedding.embed", CAPABILITY, from_units(model), len(texts))
    call.check()
    if not 1 <= len(texts) <= MAX_TEXTS:
        raise range_error(f"embedding.embed: pass 1 to {MAX_TEXTS} texts, not {len(texts)}")
    sizes = [utf8_size(run, text, MAX_TOTAL_BYTES) for text in texts]
    if sum(sizes) > MAX_TOTAL_BYTES:
        raise range_error(
            f"embedding.embed: the texts are over {MAX_TOTAL_BYTES} bytes in all; use several calls"
        )
    alias = run.blueprint.embedding_models.get(call.model)
    if alias is None:
        raise call.unknown_model(run.blueprint.embedding_models)
    _check_sizes(alias, sizes)
    vectors, tokens = fetch_vectors(call, alias, texts, sizes, purpose)
    run.meter.new_object(5)
    return Embeddings(model, _identity(run, alias), alias.dimensions, vectors, tokens)


def _check_sizes(alias: EmbeddingModel, sizes: list[int]) -> None:
    for index, size in enumerate(sizes):
        if size > alias.max_input_bytes:
            raise range_error(
                f"embedding.embed: texts[{index}] is {size} bytes, and the `maxInputBytes` of "
                f"`{alias.name}` is {alias.max_input_bytes}; split it"
            )
        if size == 0 and alias.provider.type == "openai":
            raise range_error(f"embedding.embed: texts[{index}] is empty, which OpenAI refuses")


@module.function("models")
def list_models(run: SessionRun) -> Value:
    aliases = run.blueprint.embedding_models
    listed = [
        {
            "name": alias.name,
            "description": alias.description and " ".join(alias.description.split()),
            "dimensions": alias.dimensions,
            "identity": _identity(run, alias),
            "maxInputBytes": alias.max_input_bytes,
            "maxInputTokens": alias.max_input_tokens,
        }
        for alias in (aliases[name] for name in usable_models(run, CAPABILITY, aliases))
    ]
    return to_guest(run, listed)


def _identity(run: SessionRun, alias: EmbeddingModel) -> str:
    provider = alias.provider
    if not provider.dedicated:
        return identity(alias, None)
    try:
        return identity(alias, parse_url(run.bindings.secrets.expand(provider.base_url or "")).host)
    except (SecretUnavailable, InvalidRequest) as cause:
        raise error(f"embedding: the provider `{provider.name}` cannot be used: {cause}") from None


embeddings = module.type("Embeddings", Embeddings)
embeddings.getter("count")(lambda run, this: float(this.count))
embeddings.getter("dimensions")(lambda run, this: float(this.dimensions))
embeddings.getter("model")(lambda run, this: this.model)
embeddings.getter("identity")(lambda run, this: this.identity)
embeddings.getter("inputTokens")(lambda run, this: to_guest(run, this.input_tokens))


@embeddings.method("vector")
def vector(run: SessionRun, this: Embeddings, index: float) -> list[float]:
    run.meter.new_array(this.dimensions)
    run.meter.spend(this.dimensions >> 2)
    return list(struct.unpack(f"<{this.dimensions}f", this.packed("vector", index)))


@embeddings.method("bytes")
def vector_bytes(run: SessionRun, this: Embeddings, index: float) -> Bytes:
    run.meter.allocate(160 + 4 * this.dimensions)
    return Bytes(this.packed("bytes", index))
