"""A session's secrets: reading them, and keeping their values out of what is reported."""

from collections.abc import Mapping
from typing import Protocol

from submilli.policy.blueprint import NOTHING, Secret
from submilli.policy.errors import SecretUnavailable

_MASK = "[secret]"


class SecretStore(Protocol):
    """Where `store:` secrets live. A `dict` is one. It is read at each use, from any thread."""

    def get(self, key: str, /) -> str | None: ...


class Secrets:
    """The values behind the names that a Blueprint declares. Nothing here is gated."""

    __slots__ = ("_concealed", "_declared", "_store", "_supplied")

    def __init__(
        self,
        declared: Mapping[str, Secret],
        store: SecretStore | None,
        supplied: Mapping[str, str] = NOTHING,
    ) -> None:
        self._declared = declared
        self._store = store
        self._supplied = supplied
        self._concealed = set(filter(None, supplied.values()))

    def get(self, name: str) -> str | None:
        """The value, or `None` if the secret is undeclared or has none."""
        secret = self._declared.get(name)
        if secret is None:
            return None
        value = self._supplied.get(name) if secret.store is None else self._read(name, secret.store)
        if not value:
            return None
        self.conceal(value)
        return value

    def require(self, name: str) -> str:
        value = self.get(name)
        if value is None:
            raise SecretUnavailable(f"the secret `{name}` has no value")
        return value

    def expand(self, template: str) -> str:
        """Fill in each `${secrets.NAME}`."""
        from submilli.policy.references import SECRET

        return SECRET.sub(lambda reference: self.require(reference[1]), template)

    def conceal(self, value: str) -> None:
        """Mask this text from now on, also as `encodeURIComponent` would spell it."""
        if value not in self._concealed or not value.isalnum():
            from urllib.parse import quote

            self._concealed |= {value, quote(value, safe="!'()*", errors="replace")}

    def mask(self, text: str) -> str:
        """`text` without the value of any secret that was supplied or has been read."""
        # The longest first, so that a secret which holds another leaves nothing behind.
        for value in sorted(self._concealed, key=len, reverse=True):
            text = text.replace(value, _MASK)
        return text

    def _read(self, name: str, key: str) -> str | None:
        if self._store is None:
            raise SecretUnavailable(f"the secret `{name}` needs a secret store, and none is set up")
        try:
            value = self._store.get(key)
        except SecretUnavailable:
            raise
        except Exception as error:  # Its message may hold anything, so only the host sees it.
            raise SecretUnavailable(f"the secret store failed to give `{name}`") from error
        if not isinstance(value, str | None):
            raise SecretUnavailable(f"the secret store's value for `{name}` is not a string")
        return value
