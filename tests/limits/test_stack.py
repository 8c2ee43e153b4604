"""The whole stack limit can be used by every route, wherever the host runs the program."""

import sys
import threading

import pytest

from tests.support import run

ROUTES = {
    "direct": (1, "f(n - 1)"),
    "map": (1, "[n - 1].map(f)[0]"),
    "sort": (2, "([1, 2].sort(() => (r = f(n - 1))), r)"),
    "replace": (2, '+"a".replace("a", () => "" + f(n - 1))'),
    "replace with a pattern": (2, '+"a".replace(/a/g, () => "" + f(n - 1))'),
    "getter": (2, "({ get x() { return f(n - 1); } }).x"),
    "toJSON": (2, "+JSON.stringify({ toJSON: () => f(n - 1) })"),
    "toString": (2, "+`${[{ toString: () => '' + f(n - 1) }]}`"),
    "constructor": (2, "new Link(n - 1).depth"),
    "iterator": (1, "[...[n - 1].values().map(f)][0]"),
    "bind": (1, "f.bind(null, n - 1)()"),
}
"""The calls that one level takes, and how it reaches the next."""


def descend(route, calls):
    per_level, step = ROUTES[route]
    return run(f"""
        class Link {{ depth: number; constructor(n: number) {{ this.depth = f(n); }} }}
        function f(n: number): number {{ let r = 0; return n === 1 ? 1 : 1 + {step}; }}
        function main() {{ return f({calls // per_level}); }}""")


def on_this_thread(work):
    return work()


def on_a_small_stack(work):
    results = []
    usual = threading.stack_size(256 * 1024)  # The threads that a run starts get it too.
    try:
        thread = threading.Thread(target=lambda: results.append(work()))
        thread.start()
        thread.join()
    finally:
        threading.stack_size(usual)
    return results[0]


def from_a_deep_host(work):
    try:
        sys._getframe(sys.getrecursionlimit() - 120)
    except ValueError:
        return from_a_deep_host(work)
    return work()


@pytest.mark.parametrize("host", [on_this_thread, on_a_small_stack, from_a_deep_host])
@pytest.mark.parametrize("route", ROUTES)
def test_five_thousand_calls_work(route, host, monkeypatch):
    monkeypatch.delattr(sys, "setrecursionlimit")
    result = host(lambda: descend(route, 5000))
    result.raise_for_error()
    assert result.value == 5000 // ROUTES[route][0]


@pytest.mark.parametrize("route", ROUTES)
def test_more_calls_end_the_run_and_its_threads(route):
    threads = threading.active_count()
    assert descend(route, 5004).error.kind == "stack_exhausted"
    assert threading.active_count() <= threads
