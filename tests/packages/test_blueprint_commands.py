"""`blueprint add-package`, `lint --fix` and `capability list`, with installed Packages."""

from pathlib import Path

import pytest

from submilli import Blueprint
from tests.commands import do, failure
from tests.packages.projects import create, project

TOP = """\
import { read } from "@a/base";
/** @capability a/buy { id } */ export function buy(id: string) { read(); }
/** @capability a/sell */ export function sell() {}
"""
BASE = """\
import secrets from "submilli:secrets";
/** @capability a/read */ export function read() { secrets.get("KEY"); }
"""


@pytest.fixture(autouse=True)
def installed(store):
    create(project({"@a/top": TOP, "@a/base": BASE}) | {"blueprint.yaml": "name: x # mine\n"})
    do("build publish-local")


def rules():
    return {
        caller: [f"{rule.action} {rule.capability} {rule.filter or ''}".strip() for rule in listed]
        for caller, listed in Blueprint.load("blueprint.yaml").permissions.items()
    }


def test_a_package_and_its_dependencies_get_their_rules():
    result = do("blueprint add-package @a/top --capabilities a/buy")
    assert rules() == {
        "@a/top": ["allow a/read"],
        "@a/base": ['allow secrets.get name == "KEY"'],
        "main": ["allow a/buy"],
    }
    assert Blueprint.load("blueprint.yaml").packages == ("@a/top",)
    assert Path("blueprint.yaml").read_text().startswith("name: x # mine\ndefault: deny\n")
    assert "the secret `KEY`" in result.stderr and "  main: allow a/buy" in result.stdout
    assert "a/buy" not in do("blueprint capability list --unconfigured").stdout
    assert "already" in failure("blueprint add-package @a/top")


@pytest.mark.parametrize(
    ("default", "flags", "expected"),
    [
        ("deny", "", None),
        ("deny", "--all-capabilities", ["allow a/buy", "allow a/sell"]),
        ("allow", "--capabilities a/sell", ["deny a/buy", "allow a/sell"]),
        ("allow", "--no-capabilities", ["deny a/buy", "deny a/sell"]),
    ],
)
def test_the_program_gets_only_what_is_selected(default, flags, expected):
    create({"blueprint.yaml": f"name: x\ndefault: {default}\n"})
    result = do(f"blueprint add-package @a/top {flags}")
    assert rules().get("main") == expected
    assert ("note: no capability" in result.stderr) is not bool(flags)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("@a/none", "not installed"),
        ("@a/top@1.0.0", "has a version"),
        ("@a/top --capabilities a/read", "`a/buy`, `a/sell`"),
    ],
)
def test_a_refusal_changes_nothing(arguments, words):
    assert words in failure(f"blueprint add-package {arguments}")
    assert Path("blueprint.yaml").read_text() == "name: x # mine\n"


@pytest.mark.parametrize("command", ["lint blueprint.yaml --fix", "add-package @a/top"])
def test_missing_rules_are_added_and_a_narrowed_one_is_left(command):
    listed = "packages: ['@a/top']\n" * command.startswith("lint")
    narrowed = "permissions:\n  '@a/base': [{capability: secrets.get, action: deny}]\n"
    create({"blueprint.yaml": f"name: x\n{listed}{narrowed}"})
    do(f"blueprint {command}", "blueprint lint blueprint.yaml")
    assert rules() == {"@a/base": ["deny secrets.get"], "@a/top": ["allow a/read"]}


def test_a_filter_on_a_field_that_the_tag_lacks_is_an_error():
    do("blueprint add-package @a/top")
    assert "`id`" in failure("blueprint capability add a/buy --filter 'di == 1'")
