import json

import pytest

import submilli
from tests.support import allowing, open_session, program, run

WRITE = 'import fs from "submilli:fs"; try { fs.writeText("a", "x") } catch {}'


def test_a_session_its_runs_and_their_decisions_are_recorded_in_order():
    records = []
    with open_session(audit=records.append) as session:
        result = session.run(program(WRITE))
        session.run("not a program")
    assert [(each["type"], each.get("event"), each.get("error_class")) for each in records] == [
        ("session", "created", None),
        ("execution", "started", None),
        ("decision", None, None),
        ("execution", "finished", None),
        ("execution", "started", None),
        ("execution", "finished", "compile_error"),
        ("session", "deleted", None),
    ]
    assert (records[3]["outcome"], records[3]["fuel"]) == ("ok", result.usage.fuel)
    assert len({each["session_id"] for each in records}) == 1


def test_no_effect_goes_unrecorded(tmp_path):
    def sink(record):
        if record["type"] == "decision":
            raise OSError("the disk is full")

    error = run(WRITE, root=tmp_path, audit=sink).error
    assert (error.kind, type(error.cause)) == ("internal_error", OSError)
    assert list(tmp_path.iterdir()) == []


CANARY = "canary/s3cr3t+é"
CARELESS = """
import secrets from "submilli:secrets";
import fs from "submilli:fs";
import session from "submilli:session";
import { check } from "submilli:security";
const key = secrets.get("KEY")!;
export function logs(): void { console.log({ key }, encodeURIComponent(key)) }
export function throws(): void { throw new Error(`bad key ${key}`) }
export function throwsData(): void { throw { key } }
export function names(): void { const e = new Error(); e.name = key; throw e }
export function checks(): void { check("acme/use", { key, nested: [{ [key]: key }] }) }
export function asks(): void { check("acme/ask", { key }) }
export function checksByName(): void { check(key, {}) }
export function reads(): void { fs.readText(key) }
export function stores(): void { session.set(key, 1) }
export function casts(): void { (key as unknown) as number }
"""


@pytest.mark.parametrize("stored", [False, True])
@pytest.mark.parametrize(
    "function",
    [
        "logs",
        "throws",
        "throwsData",
        "names",
        "checks",
        "asks",
        "checksByName",
        "reads",
        "stores",
        "casts",
    ],
)
def test_a_secret_is_in_no_result_error_request_or_record(function, stored):
    blueprint = allowing(
        packages=["@acme/careless"],
        secrets={"KEY": {"store": "key"} if stored else {"harness": {}}},
        permissions={
            "main": [{"capability": "acme/ask", "action": "ask-human"}],
            "@acme/careless": [
                {"capability": name, "action": "allow"} for name in ("secrets.get", "fs.read")
            ],
        },
    )
    seen = []
    with open_session(
        blueprint,
        packages=[submilli.Package.from_source("@acme/careless", CARELESS)],
        secret_store={"key": CANARY},
        secrets={} if stored else {"KEY": CANARY},
        audit=seen.append,
        approve=lambda request: seen.append(request.context),
    ) as session:
        source = program(f'import api from "@acme/careless"; api.{function}()')
        result = session.run(source, on_console=seen.append)
    everything = json.dumps([seen, result.to_dict(), result.for_model(), repr(result)])
    assert "[secret]" in everything
    assert "s3cr3t" not in everything
