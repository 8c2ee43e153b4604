"""`submilli builtins`"""

import pytest

from submilli.lang.builtins import GLOBAL_NAMES, listing
from tests.support import cli


def test_the_list_names_every_global_and_each_has_a_declaration(tmp_path):
    names = cli("builtins", cwd=tmp_path).stdout.split()
    assert GLOBAL_NAMES | {"Iterator"} <= set(names)
    assert all(name in listing.declaration(name) for name in names)


def test_a_global_comes_with_its_static_members(tmp_path):
    printed = cli("builtins", "Map", "Math.abs", cwd=tmp_path).stdout
    assert "interface Map<K, V>" in printed and "groupBy" in printed
    assert printed.endswith("\n\nabs(x: number): number;\n")


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("Map.get", "get(key: K)"),
        ("Array.isArray", "isArray(value: any)"),
        ("Array.push", "/** Gives the new length. */\npush("),
        ("console.log", "log("),
        ("Temporal.Instant.epochMilliseconds", "readonly epochMilliseconds"),
    ],
)
def test_a_dotted_name_gives_that_member_alone(name, start):
    text = listing.declaration(name)
    assert start in text and text.count(";") == 1


@pytest.mark.parametrize(("name", "nearest"), [("json", "JSON"), ("Map.gett", "Map.get")])
def test_an_unknown_name_gets_the_nearest(name, nearest, tmp_path):
    done = cli("builtins", "Set", name, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert f"did you mean `{nearest}`?" in done.stderr
