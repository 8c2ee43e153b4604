"""The outside services that a Blueprint names: credentials, Git, MCP servers and language models.

Header and query values, `base_url` and `api_key` may hold `${secrets.NAME}`: they are expanded at
each use, and kept out of `repr` in case one was written in full.
"""

from base64 import b64encode
from collections.abc import Mapping

from attrs import field, frozen

from submilli.policy.secrets import Secrets

DEFAULT_OUTPUT_RESERVE = 4096


@frozen
class AuthProxy:
    """Credentials for the program's own requests to one host.

    `bearer` is a secret's name; `basic` is a user name and a secret's name.
    """

    host: str
    allow_insecure_http: bool
    bearer: str | None
    basic: tuple[str, str] | None
    headers: Mapping[str, str] = field(repr=False)
    query: Mapping[str, str] = field(repr=False)

    def credentials(self, secrets: Secrets) -> tuple[dict[str, str], dict[str, str]]:
        """The headers and the query parameters to add. Raises `SecretUnavailable`."""
        headers = {name: secrets.expand(value) for name, value in self.headers.items()}
        if self.bearer is not None:
            headers["Authorization"] = f"Bearer {secrets.require(self.bearer)}"
        if self.basic is not None:
            username, password = self.basic
            pair = f"{username}:{secrets.require(password)}"
            token = b64encode(pair.encode(errors="replace")).decode()
            secrets.conceal(token)
            headers["Authorization"] = f"Basic {token}"
        return headers, {name: secrets.expand(value) for name, value in self.query.items()}


@frozen
class GitIdentity:
    """The author of every commit, and the user name that goes with the secret `GIT_TOKEN`."""

    name: str
    email: str
    username: str | None


@frozen
class McpServer:
    url: str
    headers: Mapping[str, str] = field(repr=False)
    oauth: bool


@frozen
class LlmProvider:
    """A `base_url` of `None` is the vendor's own."""

    name: str
    type: str
    base_url: str | None
    api_key: str | None = field(repr=False)
    supports_structured_outputs: bool


@frozen
class LlmModel:
    name: str
    provider: LlmProvider
    context_window: int | None
    output_reserve: int
    description: str | None
