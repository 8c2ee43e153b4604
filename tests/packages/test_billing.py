"""The example project, through every command that its user would type."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import submilli
from tests.commands import attempt, do
from tests.support import REPOSITORY

EXAMPLE = REPOSITORY / "examples" / "billing"
RUN = "run credit.ts --blueprint blueprint.yaml --allow-localhost --env-var BILLING_API_KEY"

DECLARATIONS = """\
// @acme/billing — Credits for one customer of Acme's billing service.

/**
 * Add a goodwill credit to a customer's account.
 * @param customerId The customer's id in the billing system, such as `cus_northwind`.
 * @param amount The credit, in cents; must be positive.
 * @capability acme.com/credits.apply { customerId: string, customerClass: string, amount: number }
 * @returns The credit as recorded.
 */
function applyCredit(customerId: string, amount: number): Credit;

/**
 * A credit applied to a customer's account.
 */
interface Credit {
  /**
   * Amount in cents.
   */
  amount: number;
  /**
   * The customer credited.
   */
  customerId: string;
}
"""


@pytest.fixture(scope="module")
def api():
    command = [sys.executable, EXAMPLE / "api.py", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().strip()
        server.terminate()


@pytest.fixture(autouse=True)
def example(store, monkeypatch):
    shutil.copytree(EXAMPLE, ".", dirs_exist_ok=True)
    monkeypatch.setenv("BILLING_API_KEY", "sample-key")


def test_it_builds_cleanly_and_its_generated_file_is_current():
    assert do("build check --deny-warnings").stdout == "checked @acme/billing v0.1.0\n"
    generated = "package/capabilities.yaml"
    assert Path(generated).read_text() == (EXAMPLE / generated).read_text()


def test_a_field_that_the_tag_lacks_is_pointed_at():
    source = Path("package/src/lib.ts")
    source.write_text(source.read_text().replace("customerClass: string, ", ""))
    assert do("build check").stderr.rstrip().splitlines() == [
        "warning: payload key `customerClass` missing from `@capability` binding",
        "  --> package/src/lib.ts:24:37",
        "   |",
        "23 |     const customerClass = lookUpClass(customerId);",
        '24 |     check("acme.com/credits.apply", { customerId, customerClass, amount });',
        "   |                                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^",
    ]


def test_search_and_docs():
    do("build publish-local")
    line = "@acme/billing — Credits for one customer of Acme's billing service.\n"
    assert do("search billing").stdout == line
    assert do("docs @acme/billing").stdout == DECLARATIONS
    do("blueprint lint blueprint.yaml --deny-warnings")


def test_a_credit_is_applied_or_denied(api):
    do(f"build publish-local --config baseUrl={api}")
    assert do(f"{RUN} --var customerId=cus_northwind").stdout == "credited 1500 cents\n"
    denied = attempt(f"{RUN} --var customerId=cus_contoso")
    assert (denied.exit_code, denied.stdout) == (3, "")
    assert "PermissionDeniedError" in denied.stderr
    assert "caller=main capability=acme.com/credits.apply" in denied.stderr
    assert "@acme/billing/lib.ts:24:" in denied.stderr
    assert "sample-key" not in denied.stderr and api not in denied.stderr


def test_its_own_tests_pass(api):
    result = do(f"build test --allow-localhost --env-var BILLING_API_KEY --config baseUrl={api}")
    assert result.stdout.endswith("\n4 passed, 0 failed across 3 files\n")


def test_it_can_be_embedded_without_being_installed(api):
    package = submilli.Package.from_directory("package", config={"baseUrl": api})
    runtime = submilli.Runtime(
        submilli.Blueprint.load("blueprint.yaml"),
        packages=[package],
        network=submilli.Network(allow_localhost=True),
    )
    result = runtime.run(
        Path("credit.ts").read_text(),
        variables={"customerId": "cus_northwind"},
        secrets={"BILLING_API_KEY": "sample-key"},
    )
    assert result.text == "credited 1500 cents"
    assert [each.name for each in runtime.search("GOODWILL")] == ["@acme/billing"]
    readme, declarations = runtime.docs("@acme/billing").split("\n## Declarations\n")
    assert readme == Path("package/docs/readme.md").read_text()
    assert DECLARATIONS in declarations
