"""Depth, length, stopping a parse, and sharing the table."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import submilli
from submilli.lang.syntax.diagnostics import CompileError
from submilli.lang.syntax.nodes.base import deepest
from submilli.lang.syntax.parser import parse
from submilli.lang.syntax.source import Source

NESTINGS = [
    ("x = ", "(", "1", ")"),
    ("x = ", "[", "1", "]"),
    ("x = ", "{a:", "1", "}"),
    ("x = ", "f(", "1", ")"),
    ("x = ", "`${", "1", "}`"),
    ("x = ", "() => {", "1", "}"),
    ("x = ", "a => ", "1", ""),
    ("x = ", "!", "1", ""),
    ("x = ", "2 ** ", "1", ""),
    ("x = ", "a ? ", "1", " : 2"),
    ("", "a = ", "1", ""),
    ("", "if (a) ", "b", ""),
    ("", "for (let i = 0; i < 1; i++) {", "", "}"),
    ("type T = ", "A<", "B", ">"),
    ("type T = ", "() => ", "B", ""),
]
CHAINS = [
    ("a", " + a"),
    ("a", " && a"),
    ("a", ".b()"),
    ("a", "?.b[0]"),
    ("a", ", a"),
    ("a", " ? b : a"),
    ("if (a) {}", " else if (a) {}"),
    ("type T = A", " | A"),
]


def tree(text, tick=None):
    return parse(Source("main.ts", text), tick)


def limit_passed(text):
    with pytest.raises(CompileError) as caught:
        tree(text)
    return caught.value.diagnostics[0].code == "source-limit"


@pytest.mark.parametrize(("head", "opening", "inner", "closing"), NESTINGS)
def test_nesting_is_limited(head, opening, inner, closing):
    assert tree(head + opening * 200 + inner + closing * 200).body
    assert limit_passed(head + opening * 3000 + inner + closing * 3000)


@pytest.mark.parametrize(("opening", "closing"), ["()", "[]", ("A<", ">")])
def test_brackets_nest_200_deep_and_no_more(opening, closing):
    assert limit_passed("type T = " + opening * 201 + "B" + closing * 201)


@pytest.mark.parametrize(("head", "link"), CHAINS)
def test_a_flat_chain_of_2000_links_parses(head, link):
    assert len(tree(head + link * 2000).body) == 1


@pytest.mark.parametrize("link", [" + a", ".b", "()", "!"])
def test_a_chain_too_deep_for_later_phases_is_refused(link):
    assert limit_passed("a" + link * 6000)


def test_ticks_count_every_token():
    counts = []
    module = tree("f(a);" * 500, counts.append)
    assert sum(counts) == module.token_count == 2501
    assert max(counts) < 600


def test_a_tick_can_stop_the_parse():
    def stop(_count):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        tree("f(a);" * 500, stop)


def test_threads_share_the_table():
    def depth(count):
        return deepest(tree("for (;;) { break }" * 50 + "a" + ".b" * count))[0]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(depth, range(10, 50))) == [count + 3 for count in range(10, 50)]


def start_parsing(cache, directory=None):
    """A new process with its caches in `cache`. It prints whether it had to build the table."""
    script = (
        "import sys, submilli.lang.syntax.parser as p;"
        "assert p.parse(p.Source('a', 'a + 1')).body;"
        "print('submilli.lang.syntax.table_builder' in sys.modules)"
    )
    environment = {**os.environ, "PYTHONPYCACHEPREFIX": str(cache)}
    command = [sys.executable, "-c", script]
    return subprocess.Popen(command, env=environment, cwd=directory, stdout=subprocess.PIPE)


def built_table(process):
    return {b"True\n": True, b"False\n": False}[process.communicate()[0]]


def test_the_table_is_kept_between_processes_and_rebuilt_if_damaged(tmp_path):
    racing = [start_parsing(tmp_path), start_parsing(tmp_path)]
    assert True in [built_table(process) for process in racing]
    assert not built_table(start_parsing(tmp_path))
    (kept,) = tmp_path.rglob("*.lalr")
    kept.write_bytes(kept.read_bytes()[:-9])
    assert built_table(start_parsing(tmp_path))


def test_an_install_that_came_with_the_table_needs_no_cache(tmp_path):
    shutil.copytree(Path(submilli.__file__).parent, tmp_path / "submilli")
    subprocess.run([sys.executable, "-m", "submilli.lang.syntax.table"], cwd=tmp_path, check=True)
    assert not built_table(start_parsing(tmp_path / "empty", tmp_path))


def test_parsing_works_where_the_table_cannot_be_kept(tmp_path):
    (tmp_path / "file").touch()
    assert built_table(start_parsing(tmp_path / "file"))
