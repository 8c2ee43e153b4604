"""How a request fails. A program may read any `NetError`: none quotes a header, query or body."""

from submilli.errors import SubmilliError


class NetworkSettingError(SubmilliError, ValueError):
    """`Network(...)` was given a value that it cannot use."""


class NetError(Exception):
    """A request did not get its whole answer."""


class InvalidRequest(NetError):
    """The URL or a header cannot be sent. Nothing was."""


class BlockedAddress(NetError):
    """Every address of the host is one that the embedder has not opened."""

    def __init__(self, host: str, kind: str, grant: str) -> None:
        super().__init__(
            f"the network policy blocks {host}, which is at a {kind} address; "
            f"only the embedder can open it, with `{grant}` (--{grant.replace('_', '-')})"
        )


class TimedOut(NetError):
    """The call's deadline passed."""


class TooLarge(NetError):
    """A body passed its bound."""

    def __init__(self, limit: int) -> None:
        super().__init__(f"the response is larger than {limit} bytes")


class TransportError(NetError):
    """The name, connection, TLS handshake or reply was unusable."""
