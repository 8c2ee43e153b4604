import asyncio
import re
from typing import TypedDict

import pytest

import submilli
from tests.support import allowing, cli, program


class Receipt(TypedDict):
    refunded: int


shop = submilli.Package("@acme/shop", "Orders.")


@shop.function(capability="shop/orders")
def order_ids() -> list[str]:
    """Newest first."""
    return ["a"]


@shop.function(capability="shop/refund")
def refund(order: str) -> Receipt:
    return {"refunded": 1}


def runtime_allowing(*capabilities, **keys):
    blueprint = allowing(*capabilities, packages=["@acme/shop"], **keys)
    return submilli.Runtime(blueprint, packages=[shop])


def test_the_example_in_the_instructions_runs_under_any_blueprint():
    runtime = runtime_allowing()
    instructions = runtime.tool().instructions
    example = re.search(r"```ts\n.*?```", instructions, re.DOTALL)[0]
    imports = re.search(r"`(import .*?)`", instructions)[1]
    assert runtime.run(example).value == {"ada": 1200}
    assert runtime.check(f"{imports}; function main() {{}}") == []


def test_only_what_the_blueprint_can_allow_is_declared():
    text = runtime_allowing("shop/orders", "fs.read").tool().instructions
    for shown in ("function orderIds(", "Newest first.", "function readText(", "function sha256("):
        assert shown in text
    for hidden in (
        "refund",
        "Receipt",
        "writeText(",
        "FileWriter",
        "submilli:http",
        "submilli:git",
    ):
        assert hidden not in text
    assert "/** Newest first. */\nexport function orderIds(" in text
    assert "Receipt {" in runtime_allowing("shop/refund").tool().instructions
    assert "@acme/shop" not in runtime_allowing().tool().instructions


def test_host_tools_are_declared_once_a_rule_can_allow_them():
    tools = submilli.Package.from_schemas([{"name": "ping"}], lambda name, args: None)
    for capabilities in ([], ["tools.call"]):
        text = submilli.Runtime(allowing(*capabilities), packages=[tools]).tool().instructions
        assert ("function ping(" in text) == bool(capabilities)


@pytest.mark.parametrize(
    ("filters", "sentence"),
    [
        ([], "cannot make HTTP requests"),
        (['host == "b.test"', 'host glob "*.a.test" and path == "/x"'], "only *.a.test, b.test."),
        (['host == "b.test" or path == "/x"'], "that the policy allows"),
        (['host == "b.test"', "host == ${vars.site}"], "that the policy allows"),
        (['host != "b.test"'], "that the policy allows"),
    ],
)
def test_reachable_hosts_are_named_when_all_are_known(filters, sentence):
    rules = [{"capability": "http.get", "action": "allow", "filter": text} for text in filters]
    runtime = runtime_allowing(permissions={"main": rules}, variables={"site": {}})
    assert sentence in runtime.tool().instructions


def test_a_model_that_is_a_python_function_can_be_discovered():
    runtime = submilli.Runtime(allowing("llm.call"), models={"small": repr})
    assert "`models()` of `submilli:llm`" in runtime.tool().instructions


def test_the_text_is_the_same_in_every_process_and_holds_no_users_value(tmp_path):
    text = "name: t\ndefault: allow\nvariables: {user: {default: ada-lovelace}}\n"
    text += "vfs: {mode: named, volume: data, subPath: '${vars.user}'}"
    (tmp_path / "blueprint.yaml").write_text(text)
    runtime = submilli.Runtime(submilli.Blueprint.parse(text), volumes={"data": tmp_path})
    printed = cli("blueprint", "prompt", cwd=tmp_path, env={"PYTHONHASHSEED": "7"}).stdout
    assert printed == runtime.tool().instructions + "\n"
    assert "ada-lovelace" not in printed


def test_the_prompt_of_no_file_is_the_default_blueprints(tmp_path):
    printed = cli("blueprint", "prompt", cwd=tmp_path).stdout
    assert printed == submilli.Runtime().tool().instructions + "\n"
    assert cli("blueprint", "prompt", "--blueprint", "blueprint.yaml", cwd=tmp_path).returncode == 1


def test_declarations_past_the_budget_move_to_a_second_tool():
    runtime = runtime_allowing("shop/orders", "fs.read")
    assert runtime.tool().docs is None
    tool = runtime.tool(name="code", docs_chars=300)
    assert [each.name for each in tool.tools] == ["code", "code_docs"]
    assert "orderIds(" in tool.instructions
    assert "readText(" not in tool.instructions
    assert "- `submilli:fs`: " in tool.instructions
    declarations = asyncio.run(tool.docs.acall({"name": "submilli:fs"})).text
    assert "readText(" in declarations and "writeText(" not in declarations
    assert not tool.docs.call({"name": "submilli:http"}).ok


@pytest.mark.parametrize(
    "code",
    [
        "```typescript\nfunction main() { return `a` }\n```",
        "\n```\r\nfunction main() { return `a` }\r\n```\n",
        "````ts\nfunction main() { return '```'.length && `a` }\n````",
        "function main() { return '```'.length && `a` } // ```",
    ],
)
def test_a_markdown_fence_is_removed(code):
    assert submilli.Runtime().tool().call({"code": code})[:2] == (True, "a")


@pytest.mark.parametrize("arguments", [{}, {"code": 1}, "", "[1]", "{", '{"program": "x"}'])
def test_malformed_arguments_get_an_answer(arguments):
    answer = submilli.Runtime().tool().call(arguments)
    assert answer == (False, 'error: call run_typescript with {"code": "..."}', None)


def test_an_answer_is_bounded_and_the_application_gets_the_whole_result():
    answer = (
        submilli.Runtime().tool(result_chars=100).call({"code": program('return "x".repeat(500)')})
    )
    assert (len(answer.text), len(answer.result.text)) == (100, 500)
