"""Run an AI agent's TypeScript inside Python, with every effect checked against a Blueprint.

>>> import submilli
>>> submilli.run("function main() { return 6 * 7 }").value
42

Each name is loaded when it is first used, so importing this package costs next to nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from submilli.errors import PackageError, SessionError, SubmilliError
    from submilli.lang.syntax.diagnostics import Diagnostic
    from submilli.net import Network
    from submilli.packages.analysis.reach import Operation
    from submilli.packages.package import Package
    from submilli.packages.python.context import Context, ToolError
    from submilli.policy import (
        ApprovalRequest,
        AuditSink,
        Blueprint,
        BlueprintError,
        Call,
        Deny,
        Filter,
        SecretStore,
    )
    from submilli.policy.audit import JsonLinesSink
    from submilli.policy.local_store import LocalSecretStore
    from submilli.runtime.limits import Limits
    from submilli.runtime.result import ProgramError, Result, RunError, Usage
    from submilli.runtime.runtime import Runtime, run
    from submilli.runtime.session import Session
    from submilli.runtime.tool import Answer, ModelTool, Tool
    from submilli.stdlib.llm.functions import ModelReply, ModelRequest
    from submilli.stdlib.session.state import StateStore
    from submilli.vfs import FileError, Files, Volume

__all__ = [
    "Answer",
    "ApprovalRequest",
    "AuditSink",
    "Blueprint",
    "BlueprintError",
    "Call",
    "Context",
    "Deny",
    "Diagnostic",
    "FileError",
    "Files",
    "Filter",
    "JsonLinesSink",
    "Limits",
    "LocalSecretStore",
    "ModelReply",
    "ModelRequest",
    "ModelTool",
    "Network",
    "Operation",
    "Package",
    "PackageError",
    "ProgramError",
    "Result",
    "RunError",
    "Runtime",
    "SecretStore",
    "Session",
    "SessionError",
    "StateStore",
    "SubmilliError",
    "Tool",
    "ToolError",
    "Usage",
    "Volume",
    "run",
]

_HOMES = {
    "errors": "PackageError SessionError SubmilliError",
    "lang.syntax.diagnostics": "Diagnostic",
    "net": "Network",
    "packages.analysis.reach": "Operation",
    "packages.package": "Package",
    "packages.python.context": "Context ToolError",
    "policy": "ApprovalRequest AuditSink Blueprint BlueprintError Call Deny Filter SecretStore",
    "policy.audit": "JsonLinesSink",
    "policy.local_store": "LocalSecretStore",
    "runtime.limits": "Limits",
    "runtime.result": "ProgramError Result RunError Usage",
    "runtime.runtime": "Runtime run",
    "runtime.session": "Session",
    "runtime.tool": "Answer ModelTool Tool",
    "stdlib.llm.functions": "ModelReply ModelRequest",
    "stdlib.session.state": "StateStore",
    "vfs": "FileError Files Volume",
}

if not TYPE_CHECKING:  # Hidden, so that a type checker still reports a misspelt name.

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                globals()[name] = found = getattr(import_module(f"{__name__}.{home}"), name)
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
