"""The `llm` and `embedding` blocks: providers, and the models that programs may name."""

import re
import unicodedata
from collections.abc import Mapping
from typing import TypeVar

from attrs import evolve

from submilli.policy.blueprint import Blueprint
from submilli.policy.embedding import SHARED_TOKEN_MARGIN, EmbeddingModel, EmbeddingProvider
from submilli.policy.loading.document import Node
from submilli.policy.loading.values import (
    Fields,
    boolean,
    check_declared,
    filled_text,
    integer,
    one_of,
    text,
    with_secrets,
)
from submilli.policy.references import SECRET
from submilli.policy.services import DEFAULT_OUTPUT_RESERVE, LlmModel, LlmProvider

Provider = TypeVar("Provider")

MAX_DIMENSIONS = 8192
MAX_DESCRIPTION = 512
MAX_PROMPT_NAME = 128

_LLM = "invalid_llm"
_EMBEDDING = "invalid_embedding"
_llm_type = one_of("type", ("anthropic", "google", "openai", "openai-compatible"), _LLM)
_embedding_type = one_of("type", ("voyage", "openai", "google", "jina", "huggingface"), _EMBEDDING)


def read_models(top: Fields, blueprint: Blueprint) -> Blueprint:
    if "llm" in top:
        block = Fields(top["llm"], "providers", "models")
        vendors = block.each("providers", lambda name, node: _llm_provider(name, node, blueprint))
        models = block.each("models", lambda name, node: _llm_model(name, node, vendors))
        blueprint = evolve(blueprint, llm_models=models)
    if "embedding" in top:
        block = Fields(top["embedding"], "providers", "models")
        hosts = block.each("providers", lambda name, node: _embedder(name, node, blueprint))
        aliases = block.each("models", lambda name, node: _embedding_model(name, node, hosts))
        blueprint = evolve(blueprint, embedding_models=aliases)
    return blueprint


def _llm_provider(name: str, node: Node, blueprint: Blueprint) -> LlmProvider:
    fields = Fields(node, "type", "base_url", "api_key", "supports_structured_outputs")
    provider = LlmProvider(
        name,
        _llm_type(fields["type"]),
        fields.get("base_url", lambda value: _base_url(value, blueprint, _LLM)),
        fields.get("api_key", lambda value: with_secrets(value, blueprint.secrets, _LLM)),
        fields.get("supports_structured_outputs", boolean, True),
    )
    if provider.type == "openai-compatible" and provider.base_url is None:
        raise node.error("an `openai-compatible` provider needs a `base_url`", "add one", _LLM)
    return provider


def _llm_model(name: str, node: Node, providers: Mapping[str, LlmProvider]) -> LlmModel:
    def tokens(value: Node) -> int:
        return _bounded(value, 0, None, _LLM)

    fields = Fields(node, "provider", "context_window", "output_reserve", "description", "pricing")
    _check_pricing(fields, ("input", "output"), ("cache_read", "cache_write"), _LLM)
    return LlmModel(
        name,
        _provider_of(fields, providers, _LLM),
        fields.get("context_window", tokens),
        fields.get("output_reserve", tokens, DEFAULT_OUTPUT_RESERVE),
        fields.get("description", lambda value: _line(value, MAX_DESCRIPTION, _LLM)),
    )


def _embedder(name: str, node: Node, blueprint: Blueprint) -> EmbeddingProvider:
    fields = Fields(node, "type", "base_url", "api_key")
    provider = EmbeddingProvider(
        name,
        _embedding_type(fields["type"]),
        fields.get("base_url", lambda value: _base_url(value, blueprint, _EMBEDDING)),
        fields.get("api_key", lambda value: with_secrets(value, blueprint.secrets, _EMBEDDING)),
    )
    fix = "declare a secret, and write `api_key: ${secrets.NAME}`"
    if provider.api_key is None:
        if not provider.dedicated:
            raise node.error("this provider needs an `api_key`", fix, _EMBEDDING)
    elif not SECRET.search(provider.api_key):
        error = fields["api_key"].error("the key may not be written in the file", fix, _EMBEDDING)
        error.excerpt = None  # It would show the key.
        raise error
    return provider


def _embedding_model(
    name: str, node: Node, providers: Mapping[str, EmbeddingProvider]
) -> EmbeddingModel:
    fields = Fields(
        node,
        *("provider", "model", "dimensions", "max_input_tokens", "description", "pricing"),
        *("query_prompt_name", "document_prompt_name"),
    )
    provider = _provider_of(fields, providers, _EMBEDDING)
    model = filled_text(fields["model"], _EMBEDDING)
    limits = provider.limits(model)
    is_fixed_size = (provider.type, model) == ("openai", "text-embedding-ada-002")
    sizes = (1536, 1536) if is_fixed_size else (1, MAX_DIMENSIONS)
    _check_pricing(fields, ("input",), (), _EMBEDDING)

    def input_tokens(value: Node) -> int:
        least = SHARED_TOKEN_MARGIN + 1 if provider.shared else 1
        cap = limits.tokens_per_request
        return _bounded(value, least, cap and cap // 2, _EMBEDDING)

    def prompt_name(value: Node) -> str:
        if not provider.dedicated:
            message = "prompt names are only for a `huggingface` provider with a `base_url`"
            raise value.error(message, "remove it", _EMBEDDING)
        filled_text(value, _EMBEDDING)
        return _line(value, MAX_PROMPT_NAME, _EMBEDDING)

    return EmbeddingModel(
        name,
        provider,
        model,
        _bounded(fields["dimensions"], *sizes, _EMBEDDING),
        fields.get("max_input_tokens", input_tokens, limits.default_input_tokens),
        fields.get("description", lambda value: _line(value, MAX_DESCRIPTION, _EMBEDDING)),
        fields.get("query_prompt_name", prompt_name),
        fields.get("document_prompt_name", prompt_name),
    )


def _provider_of(fields: Fields, providers: Mapping[str, Provider], code: str) -> Provider:
    name = text(fields["provider"])
    check_declared(fields["provider"], "provider", name, providers, code)
    return providers[name]


def _base_url(node: Node, blueprint: Blueprint, code: str) -> str:
    url = with_secrets(node, blueprint.secrets, code)
    if SECRET.match(url):  # Its scheme is known, and checked, only when it is used.
        return url
    found = re.fullmatch(r"(?i)(https?)://[^\s/?#]\S*", url)
    if found is None:
        raise node.error("`base_url` must be an absolute URL", "start it with `https://`", code)
    if found[1].lower() == "http" and not blueprint.allow_insecure_http:
        fix = "use `https://`, or set `allow_insecure_http: true` for a local server"
        raise node.error("`base_url` is not encrypted", fix, code)
    return url


def _bounded(node: Node, least: int, most: int | None, code: str) -> int:
    number = integer(node)
    if number < least or (most is not None and number > most):
        span = f"{least} or more" if most is None else f"a number from {least} to {most}"
        fix = f"write {least if least == most else span}"
        raise node.error(f"{number} is out of range", fix, code)
    return number


def _line(node: Node, longest: int, code: str) -> str:
    line = text(node)
    if len(line) > longest:
        raise node.error(f"this is over {longest} characters", "shorten it", code)
    for character in line:
        if unicodedata.category(character) in ("Cc", "Cf", "Zl", "Zp"):
            fix = "write one line of visible text; a folded block needs `>-`"
            raise node.error(f"this holds the character {character!r}", fix, code)
    return line


def _check_pricing(
    model: Fields, required: tuple[str, ...], optional: tuple[str, ...], code: str
) -> None:
    if "pricing" not in model:
        return
    fields = Fields(model["pricing"], *required, *optional)
    for name in (*required, *(name for name in optional if name in fields)):
        if not re.fullmatch(
            r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?", text(fields[name])
        ):
            raise fields[name].error("a price is a decimal, 0 or more", "write it as `2.50`", code)
