import subprocess
import sys

from tests.support import REPOSITORY


def test_the_demo_allows_one_credit_denies_one_and_catches_a_misspelling():
    shown = subprocess.check_output(
        [sys.executable, "examples/demo/run.py"], cwd=REPOSITORY
    ).decode()
    first, second = shown.split("misspelt.ts", 1)
    assert "ticket 101: credited 1500 cents to cus_northwind" in first
    assert "ticket 103: denied for cus_contoso" in first
    assert "'customerClass': 'standard'" in first
    assert "`ammount`" in second
    assert "`amount`" in second
    assert "Gated calls: 0" in second
