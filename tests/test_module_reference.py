import re

import pytest

from docs import generate
from submilli.stdlib import NAMES, find_module


def test_the_page_is_current():
    assert generate.PAGE.read_text("utf-8") == generate.render(), "run python -m docs.generate"


@pytest.mark.parametrize("name", NAMES)
def test_every_export_and_capability_is_listed(name):
    module = find_module(name)
    section = generate.module_section(module)
    assert [export for export in module.exports if not re.search(rf"`{export}\b", section)] == []
    for capability in re.findall(r"@capability (\S+)", module.declarations):
        assert f"`{capability} " in section
