"""Each fixed limit from both sides: a value at it passes, and one more fails with its class."""

import pytest

from submilli import Blueprint, Limits
from tests.support import run

BLUEPRINT = Blueprint.parse("""\
name: limits
default: allow
git: {identity: {name: Bot, email: bot@example.invalid}}
""")
PRELUDE = (
    "".join(
        f'import * as {name} from "submilli:{name}";'
        for name in ("code", "crypto", "fs", "git", "llm", "session")
    )
    + """
const text = (units: number) => "a".repeat(units);
const nested = (depth: number): unknown => (depth ? [nested(depth - 1)] : 0);
const file = (path = "/f") => { fs.writeText(path, "a"); return path; };
const repo = () => {
    const made = git.Repository.init("/");
    made.add([file().slice(1)]);
    made.commit("first");
    return made;
};
const fill = (keys: number, bytes: number) => {
    for (let i = 0; i < keys; i++) session.set(String.fromCharCode(65 + i), text(bytes / 2 - 3));
};
"""
)


@pytest.mark.parametrize(
    ("code", "limit", "name"),
    [
        ("text(N)", 33_554_432, "RangeError"),
        ("''.padStart(N)", 33_554_432, "RangeError"),
        ("[text(1 << 24), text(N - (1 << 24) - 1)].join()", 33_554_432, "RangeError"),
        ("JSON.parse('['.repeat(N) + ']'.repeat(N))", 128, "SyntaxError"),
        ("JSON.stringify(nested(N))", 128, "RangeError"),
        ("crypto.randomBytes(N)", 1_048_576, "RangeError"),
        ("fs.readBytes(file(), 0, N)", 52_428_800, "RangeError"),
        ("code.search('a', { limit: N })", 1000, "Error"),
        ("code.search('a', { context: N })", 1000, "Error"),
        ("code.edit((fs.writeText('/f', text(N)), '/f'), 'a', 'b')", 1000, "Error"),
        ("repo().log({ limit: N })", 1000, "Error"),
        ("repo().add(Array(N).fill('f'))", 10_000, "Error"),
        ("repo().createBranch(text(N))", 250, "Error"),
        ("repo().addRemote(text(N), 'https://git.test/a')", 250, "Error"),
        (
            "fs.mkdir('/d'.repeat(N), true); file('/d'.repeat(N) + '/f'); repo().add(['.'])",
            64,
            "Error",
        ),
        ("llm.batch('m', Array(N).fill('a'))", 128, "RangeError"),
        ("llm.call('m', 'é' + text(N - 2))", 262_144, "RangeError"),
        ("session.set(text(N), 1)", 256, "RangeError"),
        ("session.set('k', text(N - 2))", 1_048_576 // 2, "RangeError"),
        ("session.set('k', nested(N))", 128, "TypeError"),
        ("session.list('', N, null)", 1000, "RangeError"),
        ("fill(N, 6)", 1024, "QuotaExceededError"),
        ("fill(N, 1 << 20)", 16, "QuotaExceededError"),
    ],
)
def test_a_limit(code, limit, name):
    def error(size):
        source = f"{PRELUDE} function main() {{ const N: number = {size}; {code}; }}"
        models = {"m": lambda request: "reply"}
        return run(source, BLUEPRINT, models=models, limits=Limits(memory=200 << 20)).error

    assert error(limit) is None
    assert error(limit + 1).name == name
