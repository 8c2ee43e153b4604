"""The one way out to the network, shared by `http`, `git`, `llm` and `embedding`.

Every connection goes to an address that passed the private-address block, every call has a total
deadline, and every body has a bound. Importing this package loads no HTTP or TLS code.
"""

from submilli.net.client import Client
from submilli.net.deadline import Deadline
from submilli.net.errors import (
    BlockedAddress,
    InvalidRequest,
    NetError,
    NetworkSettingError,
    TimedOut,
    TooLarge,
    TransportError,
)
from submilli.net.network import Network

__all__ = [
    "BlockedAddress",
    "Client",
    "Deadline",
    "InvalidRequest",
    "NetError",
    "Network",
    "NetworkSettingError",
    "TimedOut",
    "TooLarge",
    "TransportError",
]
