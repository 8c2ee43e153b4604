"""Run the named benchmarks, or all of them: `python -m benchmarks [NAME...]`.

Each has a process of its own, so that none is measured with another's heap or imports.
"""

import os
import pkgutil
import platform
import subprocess
import sys

import benchmarks

SUPPORT = {"__main__", "peers", "shop", "tables"}


def main() -> int:
    modules = pkgutil.iter_modules(benchmarks.__path__)
    names = sys.argv[1:] or [module.name for module in modules if module.name not in SUPPORT]
    print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores")
    failed = []
    for name in names:
        print(f"\n## {name}\n", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode:
            failed.append(name)
    if failed:
        print(f"\nFailed: {', '.join(failed)}", file=sys.stderr)
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
