"""The encrypted secret store on this machine, behind `submilli secret`.

Each secret is one JSON file, named by the hash of its key so that no key can name another path.
The value is sealed with AES-GCM and bound to its key, so files cannot be swapped for one another.
"""

import json
import os
from base64 import b64decode, b64encode
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from submilli.hostfiles import write_whole
from submilli.policy.errors import SecretUnavailable

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

FORMAT_VERSION = 1
KEY_VARIABLE = "SUBMILLI_SECRET_KEY"

_FIELDS = ("key", "salt", "nonce", "sealed")


class LocalSecretStore:
    """Secrets in `directory`, encrypted under `SUBMILLI_SECRET_KEY` or else a key file there.

    Raises `SecretUnavailable` for a file that cannot be understood or decrypted.
    """

    def __init__(self, directory: str | os.PathLike[str]) -> None:
        self._directory = Path(directory).absolute()

    def get(self, key: str, /) -> str | None:
        from cryptography.exceptions import InvalidTag

        record = _read_record(self._file(key), f"`{key}`")
        if record is None:
            return None
        try:
            salt, nonce, sealed = (b64decode(record[name]) for name in _FIELDS[1:])
            return _cipher(self._master_key(), salt).decrypt(nonce, sealed, _utf8(key)).decode()
        except (InvalidTag, ValueError, FileNotFoundError):
            raise SecretUnavailable(
                f"the stored secret `{key}` cannot be decrypted: set {KEY_VARIABLE} as it was "
                "when the secret was stored, or store it again"
            ) from None

    def put(self, key: str, value: str) -> None:
        if not key.isprintable() or not key.strip():
            raise SecretUnavailable("a secret's key must be printable text, and not blank")
        self._directory.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._directory.mkdir(mode=0o700, exist_ok=True)
        salt, nonce = os.urandom(16), os.urandom(12)
        cipher = _cipher(self._master_key(create=True), salt)
        parts = (salt, nonce, cipher.encrypt(nonce, value.encode(), _utf8(key)))
        fields = zip(_FIELDS, (key, *(b64encode(part).decode() for part in parts)), strict=True)
        record = {"version": FORMAT_VERSION, **dict(fields)}
        write_whole(self._file(key), json.dumps(record).encode(), 0o600)

    def delete(self, key: str) -> bool:
        """Gives whether there was such a secret."""
        try:
            self._file(key).unlink()
        except FileNotFoundError:
            return False
        return True

    def keys(self, prefix: str = "") -> list[str]:
        records = (_read_record(file, f"in {file}") for file in self._directory.glob("*.secret"))
        return sorted(each["key"] for each in records if each and each["key"].startswith(prefix))

    def _file(self, key: str) -> Path:
        return self._directory / f"{sha256(_utf8(key)).hexdigest()}.secret"

    def _master_key(self, create: bool = False) -> bytes:
        if given := os.environ.get(KEY_VARIABLE):
            return os.fsencode(given)
        file = self._directory / "key"
        if create:
            with suppress(FileExistsError):
                write_whole(file, os.urandom(32).hex().encode(), 0o600, replace=False)
        return file.read_bytes().strip()


def _read_record(file: Path, name: str) -> dict[str, str] | None:
    try:
        record = json.loads(file.read_bytes())
        version = record["version"]
        if version == FORMAT_VERSION:
            return {field: str(record[field]) for field in _FIELDS}
    except FileNotFoundError:
        return None
    except (ValueError, LookupError, TypeError):
        raise SecretUnavailable(f"the stored secret {name} is damaged: store it again") from None
    raise SecretUnavailable(
        f"the stored secret {name} has format {version}, and this release reads format "
        f"{FORMAT_VERSION}: upgrade Submilli, or store it again"
    )


@lru_cache(maxsize=256)
def _cipher(master_key: bytes, salt: bytes) -> "AESGCM":
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM
    from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

    # The master key may be a phrase that a person chose, so it is stretched.
    return AESGCM(Scrypt(salt, length=32, n=2**14, r=8, p=1).derive(master_key))


def _utf8(key: str) -> bytes:
    return key.encode(errors="surrogatepass")
