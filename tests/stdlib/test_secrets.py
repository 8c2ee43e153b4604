import pytest

import submilli
from tests.support import error_of, run

BLUEPRINT = """
name: secrets
packages: ["@acme/api"]
secrets: {KEY: {harness: {}}, UNSET: {harness: {}}, STORED: {store: stored}, OTHER: {harness: {}}}
permissions:
  main:
  - {capability: secrets.get, action: allow}
  "@acme/api":
  - {capability: secrets.get, filter: name != "OTHER", action: allow}
"""
API = """import secrets from "submilli:secrets";
export function size(name: string): number | null { return secrets.get(name)?.length ?? null }"""


def size_of(name, **options):
    return run(
        f'import {{ size }} from "@acme/api"; return size("{name}")',
        BLUEPRINT,
        packages=[submilli.Package.from_source("@acme/api", API)],
        secrets={"KEY": "key-😀", "OTHER": "other"},
        **options,
    )


@pytest.mark.parametrize(
    ("name", "text"), [("KEY", "6"), ("STORED", "4"), ("UNSET", "null"), ("UNDECLARED", "null")]
)
def test_a_package_reads_what_its_rules_allow(name, text):
    assert size_of(name, secret_store={"stored": "four"}).text == text


def test_a_package_is_denied_the_rest():
    error = size_of("OTHER").error
    assert (error.kind, error.caller) == ("permission_denied", "@acme/api")


def test_a_failing_store_throws_without_its_message():
    class Down:
        def get(self, key):
            raise ConnectionError("token=abc")

    error = size_of("STORED", secret_store=Down()).error
    assert (error.name, type(error.cause)) == ("Error", ConnectionError)
    assert "abc" not in str(error)


def test_no_rule_lets_a_program_read_a_secret_or_learn_its_name():
    blueprint = "{name: t, default: allow, secrets: {KEY: {harness: {}}}}"
    declared, undeclared = (
        error_of(f'import {{ get }} from "submilli:secrets"; get("{name}")', blueprint)
        for name in ("KEY", "NONE")
    )
    assert (declared.kind, declared.source) == ("permission_denied", "invariant")
    assert declared.message == undeclared.message
