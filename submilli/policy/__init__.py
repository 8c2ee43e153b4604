"""The Blueprint, and the gate that holds every effect of a program to it.

A `Blueprint` is loaded from YAML, bound to what the embedder supplies (`Policy`), opened with one
user's variables and secrets (`Bindings`), and asked about each call of a run (`Gate`). What is
imported here is all that a run without a Blueprint file needs; the rest loads on first use.
"""

from submilli.policy.approvals import NO_ANSWER, ApprovalRequest, Ask, Deny
from submilli.policy.binding import AuditSink, Bindings, Policy
from submilli.policy.blueprint import MAIN, Blueprint, Mount, Rule, Secret, Variable, Vfs
from submilli.policy.calls import Call
from submilli.policy.errors import AuditFailure, BlueprintError, Denied, SecretUnavailable
from submilli.policy.filters import Filter
from submilli.policy.gate import Gate
from submilli.policy.secrets import Secrets, SecretStore

__all__ = [
    "MAIN",
    "NO_ANSWER",
    "ApprovalRequest",
    "Ask",
    "AuditFailure",
    "AuditSink",
    "Bindings",
    "Blueprint",
    "BlueprintError",
    "Call",
    "Denied",
    "Deny",
    "Filter",
    "Gate",
    "Mount",
    "Policy",
    "Rule",
    "Secret",
    "SecretStore",
    "SecretUnavailable",
    "Secrets",
    "Variable",
    "Vfs",
]
