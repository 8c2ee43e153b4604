"""The manual's code blocks work, and its links lead somewhere."""

import re
import socket
from pathlib import Path

import pytest
import yaml
from attrs import evolve

import submilli
from tests.servers import CA_FILE
from tests.support import REPOSITORY, allowing, cli

PAGES = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]
BLOCK = re.compile(r"(?ms)^```(\w*)(?: title=(\S+))?\n(.*?)^```$")

# In place of the MCP server in agents.md: `@tools` is declared from schemas in the same way.
CREDIT = {"customer": {"type": "string"}, "cents": {"type": "integer"}}
CRM = submilli.Package.from_schemas(
    [{"name": "add-credit", "inputSchema": {"type": "object", "properties": CREDIT}}], print
)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def readers_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("used the network"))
    Path("data/notes").mkdir(parents=True)
    Path("sales.csv").write_text("region,cents\n")
    Path("company-ca.pem").write_bytes(CA_FILE.read_bytes())


def compile_errors(source, names):
    """A block with no `main` is a Package."""
    packages = [each for each in names.values() if isinstance(each, submilli.Package)]
    blueprint = names["blueprint"]
    if "@mcp/crm" in source:
        source, packages = source.replace("@mcp/crm", "@tools"), [CRM]
    elif "function main" not in source:
        packages = [submilli.Package.from_source("@docs/block", source)]
        source = 'import * as block from "@docs/block"; function main() {}'
        blueprint = evolve(blueprint, packages=("@docs/block",))
    found = submilli.Runtime(blueprint, packages=packages).check(source)
    return [each.render() for each in found]


@each_page
def test_python_runs_and_yaml_and_typescript_compile(page):
    """Blocks see what those above have defined. Those of YAML with no `name` are one Blueprint."""
    names = {"__name__": "manual", "submilli": submilli, "blueprint": allowing()}
    fragments = "name: manual\n"
    for language, title, code in BLOCK.findall(page.read_text("utf-8")):
        if title:
            continue
        if language == "python":
            exec(compile(code, page, "exec"), names)
        elif language == "yaml":
            if "name" not in yaml.safe_load(code):
                code = fragments = fragments + code
            names["blueprint"] = submilli.Blueprint.parse(code)
        elif language in ("ts", "typescript"):
            assert compile_errors(code, names) == []


def test_the_blocks_with_a_title_make_a_package(tmp_path):
    blocks = BLOCK.findall((REPOSITORY / "docs/packages.md").read_text("utf-8"))
    files = {title: code for _, title, code in blocks if title}
    expected = yaml.safe_load(files.pop("capabilities.yaml"))
    cli("build", "init", "@acme/orders", cwd=tmp_path)
    for name, code in files.items():
        Path(name).write_text(code)
    config = {"baseUrl": "https://shop.example"}
    done = cli("build", "check", "--config", f"baseUrl={config['baseUrl']}", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert yaml.safe_load(Path("capabilities.yaml").read_text())["requires"] == expected["requires"]

    # `build test` would run this file, and so call the shop.
    package = submilli.Package.from_directory(tmp_path, config=config)
    runtime = submilli.Runtime(
        allowing(packages=[package.name]), packages=[package], _tested=package.name
    )
    assert list(runtime.check(files["tests/lib.test.ts"])) == []


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in prose(PAGES[0])] == []
