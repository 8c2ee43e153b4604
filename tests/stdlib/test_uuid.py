import uuid

import pytest

from tests.support import value_of

IMPORT = 'import * as uuid from "submilli:uuid";'
SAMPLE = "0189f7e0-7c1a-7b3e-9f00-5a6b7c8d9e0f"


@pytest.mark.parametrize("version", [4, 7])
def test_versions(version):
    made = value_of(f"{IMPORT} return Array.from({{ length: 500 }}, () => uuid.v{version}())")
    parsed = [uuid.UUID(text) for text in made]
    assert {(each.version, each.variant) for each in parsed} == {(version, uuid.RFC_4122)}
    assert [str(each) for each in parsed] == made
    assert len(set(made)) == 500
    assert (made == sorted(made)) == (version == 7)


def test_validate():
    valid = [SAMPLE, SAMPLE.upper(), f"{{{SAMPLE}}}", f"urn:uuid:{SAMPLE}", SAMPLE.replace("-", "")]
    invalid = ["", SAMPLE + "\n", f"{{{SAMPLE}", SAMPLE[:-1] + "g", SAMPLE.replace("-", "", 1)]
    answers = value_of(f"{IMPORT} return {valid + invalid}.map(text => uuid.validate(text))")
    assert answers == [True] * len(valid) + [False] * len(invalid)
