"""The `auth_proxy`, `git` and `mcp` blocks."""

import re
from collections.abc import Collection, Mapping

from attrs import evolve

from submilli.policy.blueprint import Blueprint
from submilli.policy.loading.document import Node
from submilli.policy.loading.values import (
    Fields,
    boolean,
    check_declared,
    filled_text,
    items,
    key_error,
    one_of,
    text,
    with_secrets,
    with_variables,
)
from submilli.policy.references import VARIABLE, git_field_fault
from submilli.policy.services import AuthProxy, GitIdentity, McpServer

_PROXY = "invalid_auth_proxy"
_GIT = "invalid_git"
_MCP = "invalid_mcp"


def read_services(fields: Fields, blueprint: Blueprint) -> Blueprint:
    secrets = blueprint.secrets
    return evolve(
        blueprint,
        auth_proxy=tuple(_proxy(node, secrets) for node in fields.get("auth_proxy", items) or ()),
        git=fields.get("git", lambda node: _git(node, blueprint.variables)),
        mcp=fields.each("mcp", lambda name, node: _server(name, node, secrets)),
    )


def normal_host(host: str) -> str | None:
    """`host` as a request's URL would report it, or `None` if it is more or less than a host."""
    import ada_url

    if host.count(":") > 1 and not host.startswith("["):
        host = f"[{host}]"
    if not re.fullmatch(r"\[[^\]]+\]|[^\s/\\:@?#*\ud800-\udfff]+", host):
        return None
    try:
        return ada_url.URL(f"https://{host}/").hostname.rstrip(".") or None
    except ValueError:
        return None


def _proxy(node: Node, secrets: Collection[str]) -> AuthProxy:
    fields = Fields(node, "host", "allow_insecure_http", "auth", "headers", "query")
    host = normal_host(text(fields["host"]))
    if host is None:
        fix = "write one host, such as `api.example.com`, with no scheme, port, path or wildcard"
        raise fields["host"].error(f"`{text(fields['host'])}` is not a host", fix, _PROXY)
    headers = _headers(fields, secrets, _PROXY)
    query = fields.each("query", lambda name, value: with_secrets(value, secrets, _PROXY))
    if "auth" not in fields and not headers and not query:
        raise node.error("this entry adds nothing", "give it `auth`, `headers` or `query`", _PROXY)
    if "auth" in fields and "authorization" in map(str.lower, headers):
        message = "`auth` and an `Authorization` header cannot go together"
        raise key_error(fields["auth"], message, "remove one of them", _PROXY)
    bearer, basic = fields.get("auth", lambda value: _auth(value, secrets)) or (None, None)
    insecure = fields.get("allow_insecure_http", boolean, False)
    return AuthProxy(host, insecure, bearer, basic, headers, query)


def _auth(node: Node, secrets: Collection[str]) -> tuple[str | None, tuple[str, str] | None]:
    def secret_name(value: Node) -> str:
        if text(value).startswith("${"):
            raise value.error("this takes a secret's bare name", "remove `${secrets.}`", _PROXY)
        check_declared(value, "secret", text(value), secrets, _PROXY)
        return text(value)

    fields = Fields(node, "bearer", "basic")
    if ("bearer" in fields) == ("basic" in fields):
        raise node.error("`auth` needs exactly one of `bearer` and `basic`", None, _PROXY)
    if "bearer" in fields:
        return secret_name(fields["bearer"]), None
    basic = Fields(fields["basic"], "username", "password")
    return None, (text(basic["username"]), secret_name(basic["password"]))


def _headers(fields: Fields, secrets: Collection[str], code: str) -> Mapping[str, str]:
    def header(name: str, node: Node) -> str:
        if not re.fullmatch(r"[A-Za-z0-9!#$%&'*+.^_`|~-]+", name):
            raise key_error(node, f"`{name}` is not a header's name", "remove spaces and `:`", code)
        if re.search(r"[\0\r\n]", text(node)):
            raise node.error("a header cannot hold a line break", "write it on one line", code)
        return with_secrets(node, secrets, code)

    return fields.each("headers", header)


def _git(node: Node, variables: Collection[str]) -> GitIdentity:
    def read(value: Node) -> str:
        template = with_variables(value, variables, _GIT)
        sample = VARIABLE.sub("x", template)
        if "${" in sample:
            raise value.error("only `${vars.NAME}` can be used here", None, _GIT)
        if fault := git_field_fault(str(value.path[-1]), sample):
            raise value.error(f"this {fault}", None, _GIT)
        return template

    fields = Fields(node, "identity", "username")
    identity = Fields(fields["identity"], "name", "email")
    return GitIdentity(
        read(identity["name"]), read(identity["email"]), fields.get("username", read)
    )


def _server(name: str, node: Node, secrets: Collection[str]) -> McpServer:
    if not name:
        raise key_error(node, "an MCP server needs a name", None, _MCP)
    fields = Fields(node, "url", "transport", "headers", "auth")
    fields.get("transport", one_of("transport", ("streamable_http", "sse"), _MCP))
    headers = _headers(fields, secrets, _MCP)
    if "auth" in fields:
        if headers:
            message = "`auth` and `headers` cannot go together"
            raise key_error(fields["auth"], message, "remove one of them", _MCP)
        _check_oauth(fields["auth"], secrets)
    return McpServer(filled_text(fields["url"], _MCP), headers, oauth="auth" in fields)


def _check_oauth(node: Node, secrets: Collection[str]) -> None:
    texts = ("client_id", "authorization_endpoint", "token_endpoint")
    fields = Fields(node, "type", *texts, "scopes")
    one_of("auth type", ["oauth2"], _MCP)(fields["type"])
    given = [fields[name] for name in texts if name in fields]
    for value in given + (fields.get("scopes", items) or []):
        with_secrets(value, secrets, _MCP)
