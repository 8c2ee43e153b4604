"""A new process that runs one program: `python -m benchmarks.cold_start`.

Every process uses a fresh copy of the package, as installing the wheel leaves it. Figures are
median wall milliseconds of interleaved rounds.
"""

import compileall
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import submilli
from benchmarks.compare import WORKLOADS, median_milliseconds
from benchmarks.tables import print_table

BASELINE = "import lark, attrs, click"


def install(directory: Path) -> None:
    source = Path(submilli.__file__).parent
    shutil.copytree(source, directory / "submilli", ignore=shutil.ignore_patterns("__pycache__"))
    process(directory, "-m", "submilli.lang.syntax.table")()
    compileall.compile_dir(directory, quiet=1)


def process(directory: Path, *arguments: str):
    command = [sys.executable, *arguments]
    return lambda: subprocess.run(command, cwd=directory, check=True, capture_output=True)


def main() -> None:
    one_line = ("-m", "submilli", "run", str(WORKLOADS / "one_line" / "sum.ts"))
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        install(directory)
        samples = {
            f'`python -c "{BASELINE}"`': process(directory, "-c", BASELINE),
            "`python -m submilli run`, one line": process(directory, *one_line),
        }
        times = median_milliseconds(samples, seconds_each=5)
    baseline = next(iter(times.values()))
    rows = ([name, f"{ms:.0f}", f"{ms / baseline:.1f}x"] for name, ms in times.items())
    print_table(["Cold start", "ms", "Ratio"], rows)


if __name__ == "__main__":
    main()
