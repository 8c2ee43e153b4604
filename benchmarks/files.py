"""File costs beside plain Python: `python -m benchmarks.files`."""

import difflib
import os
import random
import re
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path

import submilli

ROUNDS = 7
MEGABYTE = 2**20
IMPORTS = 'import * as fs from "submilli:fs"; import * as code from "submilli:code";'


def seconds(work):
    started = time.process_time()
    work()
    return time.process_time() - started


def ratio(ours, theirs):
    return statistics.median(seconds(ours) / seconds(theirs) for _ in range(ROUNDS))


def runner(session, body):
    def run():
        result = session.run(f"{IMPORTS}\nfunction main() {{ {body} }}")
        result.raise_for_error()
        return result

    return run


def source_lines(chance, count):
    """Code-like text: about a third of the lines are blank or close a block."""
    for _ in range(count):
        statement = (
            f"  const v{chance.randrange(10**6)} = compute(items[{chance.randrange(99)}]);\n"
        )
        yield chance.choice([statement] * 4 + ["}\n", "\n"])


def resident_megabytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (MEGABYTE if sys.platform == "darwin" else 1024)


def lines(root, session, megabytes=500):
    block = b"".join(b"%07d,%s\n" % (number, b"x" * 119) for number in range(MEGABYTE // 128))
    with open(root / "big.csv", "wb") as file:
        file.writelines([block] * megabytes)

    def plain():
        with open(root / "big.csv", encoding="utf-8") as file:
            return sum(len(line) - 1 for line in file)

    body = 'let n = 0; for (const line of fs.lines("big.csv")) n += line.length; return n;'
    runner(session, "")()
    before, started = resident_megabytes(), time.process_time()
    result = runner(session, body)()
    elapsed, grown = time.process_time() - started, resident_megabytes() - before
    assert result.value == plain()
    print(
        f"fs.lines over {megabytes} MB under the default 50 MB limit: "
        f"{elapsed / seconds(plain):.1f}x the time of a Python loop, "
        f"the process grew by {grown:.0f} MB, fuel {result.usage.fuel:,}"
    )


def search(root, session, count=5000, pattern=r"v12\d+ = compute\(items\[7\]"):
    chance = random.Random(1)
    for number in range(count):
        path = root / f"package{number // 500}" / f"module{number // 25}" / f"file{number}.ts"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(source_lines(chance, 100)))
    (root / ".gitignore").write_text("node_modules/\ndist/\n*.log\n")
    compiled = re.compile(pattern)

    def plain():
        found = []
        for directory, _, names in os.walk(root):
            for name in names:
                with open(os.path.join(directory, name), encoding="utf-8") as file:
                    text = file.read()
                if compiled.search(text):
                    found += filter(compiled.search, text.split("\n"))
        return len(found)

    ours = runner(session, f"return code.search({pattern!r}).matches.length;")
    assert ours().value == plain()
    print(f"code.search over {count:,} files: {ratio(ours, plain):.1f}x a Python walk with re")


def diff(root, session, count=10_000):
    chance = random.Random(2)
    old = list(source_lines(chance, count))
    (root / "old").write_text("".join(old))

    def plain():
        sides = [(root / name).read_text().splitlines(keepends=True) for name in ("old", "new")]
        return "".join(difflib.unified_diff(*sides))

    ours = runner(session, 'return code.diffFiles("old", "new").length;')
    for changes in (10, 100, 2000):
        new = old.copy()
        for _ in range(changes):
            start = chance.randrange(len(new))
            new[start : start + chance.randrange(3)] = source_lines(chance, chance.randrange(3))
        (root / "new").write_text("".join(new))
        speed = 1 / ratio(ours, plain)
        print(
            f"a diff of {count:,} lines with {changes:,} changes: {speed:.1f}x as fast as difflib"
        )


if __name__ == "__main__":
    for benchmark in (lines, search, diff):
        with (
            tempfile.TemporaryDirectory() as directory,
            submilli.Runtime().session(root=directory) as session,
        ):
            benchmark(Path(directory), session)
