"""The private-address block: which addresses of a host a program may connect to.

The table is explicit because `ipaddress.is_private` and `is_global` draw other lines, and move
them between Python versions.
"""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from submilli.net.deadline import Deadline
from submilli.net.errors import BlockedAddress, TransportError
from submilli.net.network import Network
from submilli.threads import in_background

Address = IPv4Address | IPv6Address

_CLOSED = {
    "loopback": "127.0.0.0/8 ::1",
    "private": "10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 100.64.0.0/10 fc00::/7",
    "link-local": "169.254.0.0/16 fe80::/10",
    "reserved": "0.0.0.0/8 192.0.0.0/24 198.18.0.0/15 240.0.0.0/4 :: fec0::/10",
    "multicast": "224.0.0.0/4 ff00::/8",
}
_RANGES = [(ip_network(text), kind) for kind, texts in _CLOSED.items() for text in texts.split()]
_GRANTS = {"loopback": "allow_localhost", "private": "allow_private"}
_NAT64 = ip_network("64:ff9b::/96")


def resolve(network: Network, host: str, deadline: Deadline) -> list[str]:
    """The addresses of `host` that are open. Connect to one of these, never to the name."""
    addresses = _look_up(network, host, deadline)
    refusals = [_refusal(network, address) for address in addresses]
    if all(refusals):
        kind = refusals[0]
        raise BlockedAddress(host, kind, _GRANTS.get(kind, "allow_ip"))
    return [str(address) for address, kind in zip(addresses, refusals, strict=True) if not kind]


def is_public(address: str) -> bool:
    return not _closed_kind(ip_address(address))


def _look_up(network: Network, host: str, deadline: Deadline) -> list[Address]:
    try:
        return [ip_address(host.strip("[]"))]
    except ValueError:
        pass
    resolver = network.resolver or _system_resolver
    try:
        answers = deadline.wait(in_background(lambda: dict.fromkeys(resolver(host))))
    except (OSError, UnicodeError):  # The second is for a label that DNS cannot carry.
        answers = {}
    if not answers:
        raise TransportError(f"the host name {host} does not resolve")
    return [ip_address(answer) for answer in answers]


def _system_resolver(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def _refusal(network: Network, address: Address) -> str:
    """The kind of address that keeps this one closed, or "" if it is open."""
    kind = _closed_kind(address)
    granted = (
        (kind == "loopback" and network.allow_localhost)
        or (kind == "private" and network.allow_private)
        or any(address in opened or _unwrapped(address) in opened for opened in network.allow_ip)
    )
    return "" if granted else kind


def _closed_kind(address: Address) -> str:
    address = _unwrapped(address)
    return next((kind for closed, kind in _RANGES if address in closed), "")


def _unwrapped(address: Address) -> Address:
    """The IPv4 address that an IPv6 one carries, if it carries one."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address
