"""Cursors for `session.list`. A page may end on a key that its reader is not allowed to see."""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV

from submilli.lang.utf16 import to_units

_PADDED_TO = 64
"""Hides a key's length."""


class Cursors:
    """Seals keys for one session, each bound to the prefix that was listed."""

    def __init__(self) -> None:
        self._cipher = AESSIV(AESSIV.generate_key(256))

    def seal(self, key: str, prefix: str) -> str:
        plain = _as_bytes(key)
        plain += b" " * (-len(plain) % _PADDED_TO)
        return urlsafe_b64encode(self._cipher.encrypt(plain, [_as_bytes(prefix)])).decode()

    def open(self, cursor: str, prefix: str) -> str | None:
        """`None` if `seal` did not make this cursor for this prefix."""
        try:
            plain = self._cipher.decrypt(urlsafe_b64decode(cursor), [_as_bytes(prefix)])
        except (InvalidTag, ValueError):
            return None
        return to_units(json.loads(plain))


def _as_bytes(units: str) -> bytes:
    return json.dumps(units).encode()
