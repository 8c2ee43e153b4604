"""Runs each NAME.ts under `cases/`, and compares the outcome with NAME.json.

Set-up keys: `blueprint`, `variables`, `secrets`, `limits`, `files`, `packages`. Expectations:
`text`, `console`, and `error` with `kind` (a list of acceptable ones), `name`, `line`, `contains`.
"""

import json
from pathlib import Path

import pytest

import submilli
from tests.support import open_session

CASES = Path(__file__).parent / "cases"
PROGRAMS = sorted(CASES.glob("*/*.ts"))


def execute(source, case, root):
    for name, text in case.get("files", {}).items():
        file = root / name.lstrip("/")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode())
    with open_session(
        case.get("blueprint"),
        limits=submilli.Limits(**case.get("limits", {})),
        packages=[submilli.Package.from_source(*item) for item in case.get("packages", {}).items()],
        variables=case.get("variables", {}),
        secrets=case.get("secrets", {}),
        root=root if "files" in case else None,
    ) as session:
        return session.run(source)


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_case(program, tmp_path):
    case = json.loads(program.with_suffix(".json").read_bytes())
    result = execute(program.read_bytes().decode(), case, tmp_path)
    error, wanted = result.error, case.get("error")
    if error is not None and error.kind == "internal_error":
        raise error.cause
    if wanted is None:
        assert error is None, error.message
        assert result.text == case.get("text")
    else:
        assert error is not None, result.text
        assert error.kind in wanted["kind"], error.message
        assert error.line == wanted.get("line", error.line), error.message
        assert error.name == wanted.get("name", error.name)
        assert wanted.get("contains", "") in error.message
    assert list(result.console) == case.get("console", list(result.console))
