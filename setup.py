"""Adds the parse table to a wheel, for installs that are read-only. The rest is pyproject.toml."""

import subprocess
import sys

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithTable(build_py):
    def run(self):
        super().run()
        if not self.editable_mode:
            command = [sys.executable, "-B", "-m", "submilli.lang.syntax.table"]
            subprocess.run(command, cwd=self.build_lib, check=True)


setup(cmdclass={"build_py": BuildWithTable})
