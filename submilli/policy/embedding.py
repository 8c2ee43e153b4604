"""Embedding models, and what each vendor accepts in one request."""

from attrs import field, frozen

_BYTES_PER_TOKEN = 3
SHARED_TOKEN_MARGIN = 16
"""Shared Hugging Face inference truncates in silence, so room is left for its special tokens."""


@frozen
class VendorLimits:
    """One row of the vendors' table, for the models whose id fits one of `models`.

    `models` and `dimensions_for` hold ids, or prefixes that end in `*`.
    """

    kind: str
    models: tuple[str, ...]
    default_input_tokens: int
    texts_per_request: int
    tokens_per_request: int | None = None
    dimensions_for: tuple[str, ...] = ()
    input_bytes_cap: int | None = None


_ANY = ("*",)
_VOYAGE_SIZED = ("voyage-3.5*", "voyage-4*", "voyage-3-large", "voyage-code-3")
_JINA_SIZED = ("jina-embeddings-v3*", "jina-embeddings-v4*", "jina-embeddings-v5*")
_VOYAGE_LITE = ("voyage-4-lite", "voyage-3.5-lite")

VENDOR_LIMITS = (
    VendorLimits("voyage", _VOYAGE_LITE, 32_000, 1_000, 1_000_000, _VOYAGE_SIZED),
    VendorLimits("voyage", ("voyage-4", "voyage-3.5"), 32_000, 1_000, 320_000, _VOYAGE_SIZED),
    VendorLimits("voyage", _ANY, 32_000, 1_000, 120_000, _VOYAGE_SIZED),
    VendorLimits("openai", _ANY, 8_192, 2_048, 300_000, ("text-embedding-3-*",)),
    VendorLimits("google", ("gemini-embedding-2",), 8_192, 100, None, _ANY, 8_147),
    VendorLimits("google", _ANY, 2_048, 100, None, ("gemini-embedding*",), 2_032),
    VendorLimits("jina", _ANY, 8_192, 512, None, _JINA_SIZED),
    VendorLimits("huggingface dedicated", _ANY, 512, 32, None, _ANY),
    VendorLimits("huggingface shared", _ANY, 512, 32),
)


@frozen
class EmbeddingProvider:
    """`base_url` and `api_key` may hold `${secrets.NAME}`."""

    name: str
    type: str
    base_url: str | None
    api_key: str | None = field(repr=False)

    @property
    def dedicated(self) -> bool:
        """Whether this is a Hugging Face endpoint of the operator's own."""
        return self.type == "huggingface" and self.base_url is not None

    @property
    def shared(self) -> bool:
        """Whether this is Hugging Face's shared inference."""
        return self.type == "huggingface" and self.base_url is None

    def limits(self, model: str) -> VendorLimits:
        kind = self.type + (" dedicated" if self.dedicated else " shared" if self.shared else "")
        rows = [row for row in VENDOR_LIMITS if row.kind == kind and self.fits(model, row.models)]
        return rows[0]

    def fits(self, model: str, patterns: tuple[str, ...]) -> bool:
        if self.type == "google":
            model = model.removeprefix("models/")
        return any(
            model.startswith(pattern[:-1]) if pattern.endswith("*") else model == pattern
            for pattern in patterns
        )


@frozen
class EmbeddingModel:
    """`name` is the alias that programs pass, and `model` the vendor's id."""

    name: str
    provider: EmbeddingProvider
    model: str
    dimensions: int
    max_input_tokens: int
    description: str | None
    query_prompt_name: str | None
    document_prompt_name: str | None

    @property
    def max_input_bytes(self) -> int:
        if self.provider.shared:
            return self.max_input_tokens - SHARED_TOKEN_MARGIN
        size = self.max_input_tokens * _BYTES_PER_TOKEN
        return min(size, self.provider.limits(self.model).input_bytes_cap or size)

    @property
    def texts_per_request(self) -> int:
        return self.provider.limits(self.model).texts_per_request

    @property
    def tokens_per_request(self) -> int | None:
        return self.provider.limits(self.model).tokens_per_request

    @property
    def sends_dimensions(self) -> bool:
        """Whether the vendor lets a request choose this model's size."""
        return self.provider.fits(self.model, self.provider.limits(self.model).dimensions_for)
