import json

import pytest

from submilli import Blueprint, LocalSecretStore
from submilli.policy import Policy, SecretUnavailable


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.delenv("SUBMILLI_SECRET_KEY", raising=False)
    return LocalSecretStore(tmp_path / "secrets")


def test_values_are_private_and_stay_in_the_directory(store, tmp_path):
    assert (store.keys(), store.get("a")) == ([], None)
    store.put("../../up", "canary é")
    store.put("api/key", "canary")
    assert store.get("../../up") == "canary é"
    assert (store.keys(), store.keys("api/")) == (["../../up", "api/key"], ["api/key"])
    (directory,) = tmp_path.iterdir()
    assert directory.stat().st_mode & 0o777 == 0o700
    for file in directory.iterdir():
        assert file.stat().st_mode & 0o777 == 0o600
        assert b"canary" not in file.read_bytes()
    assert [store.delete("api/key"), store.delete("api/key")] == [True, False]


def test_the_wrong_master_key_is_named(store, monkeypatch):
    monkeypatch.setenv("SUBMILLI_SECRET_KEY", "a phrase")
    store.put("a", "value")
    blueprint = Blueprint.parse("name: x\nsecrets: {A: {store: a}}")
    secrets = Policy(blueprint, secret_store=store).open().secrets
    assert secrets.get("A") == "value"
    monkeypatch.setenv("SUBMILLI_SECRET_KEY", "another")
    with pytest.raises(SecretUnavailable, match="SUBMILLI_SECRET_KEY"):
        secrets.get("A")


@pytest.mark.parametrize(("content", "words"), [({"version": 2}, "format 2"), ([], "damaged")])
def test_a_file_that_cannot_be_read_is_explained(store, tmp_path, content, words):
    store.put("a", "value")
    (file,) = tmp_path.glob("secrets/*.secret")
    file.write_text(json.dumps(content))
    with pytest.raises(SecretUnavailable, match=words):
        store.get("a")


@pytest.mark.parametrize("key", ["", " ", "a\nb"])
def test_a_key_is_printable(store, key):
    with pytest.raises(SecretUnavailable, match="printable"):
        store.put(key, "value")
