import pytest

from submilli import LocalSecretStore
from tests.commands import attempt


@pytest.fixture
def secret(store):
    def invoke(line, stdin=None):
        result = attempt(f"secret {line}", input=stdin)
        assert "canary" not in result.output
        return result

    return invoke


@pytest.mark.parametrize(
    ("piped", "stored"),
    [("canary\n", "canary"), ("\ufeffcanary é\r\n", "canary é"), (" canary\n\n", " canary\n")],
)
def test_one_line_break_is_dropped(secret, store, piped, stored):
    assert secret("put api/key", piped.encode()).exit_code == 0
    assert LocalSecretStore(store.parent / "secrets").get("api/key") == stored


def test_keys_are_listed_and_deleted(secret):
    secret("put b", "canary")
    secret("put a/b", "canary")
    assert secret("list").stdout == "a/b\nb\n"
    assert secret("list --prefix a/").stdout == "a/b\n"
    assert [secret("delete b").exit_code, secret("delete b").exit_code] == [0, 0]
    assert secret("list").stdout == "a/b\n"


@pytest.mark.parametrize(
    ("line", "piped", "code"),
    [
        ("put a canary", "", 2),
        ("put a --value=canary", "", 2),
        ("put a", "\n", 1),
        ("put a", b"\xff", 1),
    ],
)
def test_nothing_is_stored_from_a_mistake(secret, line, piped, code):
    assert secret(line, piped).exit_code == code
    assert secret("list").stdout == ""
