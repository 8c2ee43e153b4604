"""A clone of 5,000 files over loopback, and `status` on it: `python -m benchmarks.git`."""

import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from dulwich import porcelain

from tests.gitpeer import GitServer, commit, git
from tests.servers import LOCAL
from tests.support import allowing, open_session, program

ROUNDS = 5
IDENTITY = {"identity": {"name": "Bench", "email": "bench@example.invalid"}}


def cpu_seconds(work):
    started = time.process_time()
    work()
    return time.process_time() - started


def source_files(count):
    """About 4 KB each, fifty to a directory."""
    chance = random.Random(1)
    words = [chance.randbytes(4).hex() for _ in range(2_000)]
    return {
        f"src/{number // 50}/{number}.txt": "\n".join(chance.choices(words, k=450))
        for number in range(count)
    }


def measure(top, count):
    commit(top / "origin", source_files(count))
    git(top / "origin", "gc")
    root = top / "root"
    root.mkdir()
    blueprint = allowing("git.clone", git=IDENTITY)
    with GitServer(top) as server, open_session(blueprint, root=root, network=LOCAL) as session:

        def run(body):
            result = session.run(program(f'import {{ Repository }} from "submilli:git"; {body}'))
            result.raise_for_error()
            return result.value

        def ours():
            assert run('return Repository.open("/repo").status().clean;')

        def dulwich():
            assert not porcelain.status(root / "repo").unstaged

        spent = cpu_seconds(lambda: run(f'Repository.clone("{server.url}/origin", "/repo");'))
        print(f"clone of {count:,} files under the default 50 MB limit: {spent:.2f} s of CPU")
        ratio = statistics.median(cpu_seconds(ours) / cpu_seconds(dulwich) for _ in range(ROUNDS))
        print(f"status on that clone: {ratio:.2f}x the time of dulwich's own")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        measure(Path(directory), int(sys.argv[1]) if sys.argv[1:] else 5_000)
