"""`Network`: what the embedder lets programs reach, and how. No Blueprint can widen it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from attrs import field, frozen

from submilli.net.errors import InvalidRequest, NetworkSettingError

if TYPE_CHECKING:
    from ipaddress import IPv4Network, IPv6Network
    from socket import socket
    from ssl import SSLContext

    from submilli.net.urls import Url


def _ranges(entries: str | Iterable[object]) -> tuple[IPv4Network | IPv6Network, ...]:
    if not entries:
        return ()
    from ipaddress import ip_network

    try:
        listed = [entries] if isinstance(entries, str) else entries
        return tuple(ip_network(str(entry).strip(), strict=False) for entry in listed)
    except ValueError as error:
        raise NetworkSettingError(f"allow_ip takes addresses and CIDR ranges: {error}") from None


def _proxy_url(proxy: str | Url | None) -> Url | None:
    if not isinstance(proxy, str):
        return proxy
    from submilli.net.urls import parse_url

    try:
        url = parse_url(proxy)
        if url.scheme == "http":
            return url
    except InvalidRequest:
        pass
    raise NetworkSettingError("proxy must have the form http://[user:password@]host:port")


def _existing_file(path: str | os.PathLike[str] | None) -> str | None:
    if path is None:
        return None
    if not os.path.isfile(path):
        raise NetworkSettingError(f"ca_file {os.fspath(path)} is not a file")
    return os.path.abspath(path)


@frozen(kw_only=True)
class Network:
    """By default programs reach public addresses only, and no environment variable is read."""

    allow_localhost: bool = False
    """Open `127.0.0.0/8` and `::1`."""
    allow_private: bool = False
    """Open the private ranges, such as `10.0.0.0/8`. Link-local addresses stay closed."""
    allow_ip: tuple[IPv4Network | IPv6Network, ...] = field(default=(), converter=_ranges)
    """Addresses and CIDR ranges to open, whatever their kind."""
    ca_file: str | None = field(default=None, converter=_existing_file)
    """A PEM file of certificate authorities to trust beside the public ones."""
    proxy: Url | None = field(default=None, converter=_proxy_url)
    """An HTTP proxy that is asked for a tunnel to each tested public address."""
    resolver: Callable[[str], Iterable[str]] | None = None
    """Gives a name's addresses in place of the system's DNS. Its answers are still tested."""
    dialer: Callable[[str, int], socket] | None = None
    """Opens the TCP connection to an address and port in place of the system."""

    def __attrs_post_init__(self) -> None:
        if self.ca_file is not None:
            try:
                _ = self.tls_context
            except OSError as error:
                raise NetworkSettingError(
                    f"ca_file {self.ca_file} holds no readable PEM certificate"
                ) from error

    @cached_property
    def tls_context(self) -> SSLContext:
        """Verifies servers. It keeps no TLS session, so sessions can share it."""
        import ssl

        import certifi

        context = ssl.create_default_context(cafile=certifi.where())
        if self.ca_file is not None:
            context.load_verify_locations(self.ca_file)
        return context
