"""Runs programs whose every connection ends at one loopback server."""

import json

import submilli
from tests.servers import network_to

IMPORTS = "".join(
    f'import * as {name} from "submilli:{name}";\n' for name in ("http", "llm", "embedding", "fs")
)
KEY = "s3cret/key+value"


def program(body):
    return f"{IMPORTS}function main() {{\n{body}\n}}"


class Harness:
    """A Runtime that allows everything unless `blueprint` says otherwise, and keeps its audit."""

    def __init__(self, server, blueprint=(), **settings):
        self.audit = []
        blueprint = {
            "name": "test",
            "default": "allow",
            "vfs": "per_session",
            "secrets": {"KEY": {"store": "key"}},
            **dict(blueprint),
        }
        settings = {"network": network_to(server), "secret_store": {"key": KEY}, **settings}
        self.runtime = submilli.Runtime(
            submilli.Blueprint.from_dict(blueprint), audit=self.audit.append, **settings
        )

    def run(self, body):
        self.result = self.runtime.run(program(body))
        return self.result

    def value(self, body):
        result = self.run(body)
        assert result.ok, result.error
        return result.value

    def error(self, body):
        """The uncaught error, as `Name: message`."""
        error = self.run(body).error
        assert error is not None, self.result.value
        assert error.kind in ("runtime_error", "permission_denied"), error
        return f"{error.name}: {error.message}"

    def decisions(self):
        return [record for record in self.audit if record["type"] == "decision"]

    def model_tokens(self):
        return [record for record in self.audit if "model_tokens" in record][-1]["model_tokens"]

    def everything_shown(self):
        """All that the last run tells the model, the embedder and the audit sink."""
        result = self.result
        return json.dumps([self.audit, result.for_model(), repr(result.calls), repr(result.error)])


def allowing(*rules):
    """Blueprint keys that allow `main` only these `(capability, filter)` pairs."""
    listed = [
        {"capability": capability, "action": "allow", **({"filter": test} if test else {})}
        for capability, test in rules
    ]
    return {"default": "deny", "permissions": {"main": listed}}
