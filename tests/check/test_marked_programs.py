"""Each program marks its errors with `// error: code`, on the lines where `tsc --strict` has them.

Those in `programs/own` are about the rules that differ on purpose. An unmarked line must be clean.
"""

import re
from pathlib import Path

import pytest

from submilli.lang.check.code import module

PROGRAMS = sorted(Path(__file__).with_name("programs").rglob("*.ts"))


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_errors_are_on_the_marked_lines(path, errors_in, monkeypatch):
    monkeypatch.setattr(module, "MAX_ERRORS", 1000)
    text = path.read_text("utf-8")
    marked = {
        number: mark[1]
        for number, line in enumerate(text.split("\n"), 1)
        if (mark := re.search(r"// error: ([\w-]+)$", line))
    }
    found = {error.line: error.code for error in reversed(errors_in(text))}
    assert found == marked
