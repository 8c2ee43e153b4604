import hashlib
import hmac

import pytest

from tests.support import allowing, error_of, value_of

IMPORT = 'import crypto from "submilli:crypto";'


@pytest.mark.parametrize(
    ("call", "digest"),
    [
        ('sha256("é😀\\ud800")', hashlib.sha256("é😀\ufffd".encode())),
        ("sha512(new Uint8Array([0, 1, 2, 3]).subarray(1, 3))", hashlib.sha512(b"\1\2")),
        ('hmacSha256(new Uint8Array(0), "é")', hmac.new(b"", "é".encode(), "sha256")),
        (
            "hmacSha256(new Uint8Array(99).subarray(9), new Uint8Array([7]))",
            hmac.new(bytes(90), b"\7", "sha256"),
        ),
    ],
)
def test_digests_need_no_rule(call, digest):
    assert value_of(f"{IMPORT} return crypto.{call}.toHex()", allowing()) == digest.hexdigest()


def test_random_bytes_differ_and_compare():
    assert value_of(
        f"{IMPORT} const a = crypto.randomBytes(16), equal = crypto.timingSafeEqual;"
        "return [equal(a, a.slice()), equal(a, crypto.randomBytes(16)), equal(a, a.subarray(1)),"
        "crypto.randomBytes(0).length, crypto.randomBytes(1048576).length]"
    ) == [True, False, False, 0, 1 << 20]


@pytest.mark.parametrize("length", ["-1", "1.5", "NaN", "Infinity", "1048577"])
def test_a_length_out_of_range(length):
    assert error_of(f"{IMPORT} crypto.randomBytes({length})").name == "RangeError"


def test_arguments_are_checked_whatever_their_static_type():
    error = error_of(f"{IMPORT} crypto.sha256(JSON.parse('[1]'))")
    assert (error.name, error.message.partition(":")[0]) == ("TypeError", "crypto.sha256")
