import json
import math
import stat
from hashlib import sha256

import pytest

from submilli import Blueprint, BlueprintError, Deny, JsonLinesSink, SessionError
from submilli.policy import NO_ANSWER, AuditFailure, Denied, Policy, SecretUnavailable
from submilli.policy.capabilities import Capability, Field, PackageFacts
from submilli.policy.explain import allowing_lines


def blueprint(*rules, caller="main", **keys):
    """Each rule is `action capability` or `action capability filter`."""
    names = ("action", "capability", "filter")
    listed = [dict(zip(names, rule.split(" ", 2), strict=False)) for rule in rules]
    return Blueprint.from_dict({"name": "test", "permissions": {caller: listed}, **keys})


def gate(*rules, ask=None, audit=None, **keys):
    return Policy(blueprint(*rules, **keys), audit=audit).open().gate(ask)


def denial(check, *call):
    with pytest.raises(Denied) as caught:
        check(*call)
    return caught.value


def test_the_first_matching_rule_decides():
    door = gate("allow pay n < 5", "deny pay n < 50", "allow pay n < 500")
    assert [door.check("main", "pay", {"n": n}).index for n in (1, 100)] == [0, 2]
    assert denial(door.check, "main", "pay", {"n": 10}).source == "policy"
    assert denial(door.check, "main", "pay", {"n": 1000}).source == "policy"
    assert [call.allowed for call in door.calls] == [True, True, False, False]


@pytest.mark.parametrize("default", ["deny", "ask-human"])
def test_lists_do_not_inherit_and_names_are_exact(default):
    door = gate("allow pay", "allow fs.*", default=default, ask=lambda *_: True)
    denial(door.check, "@a/b", "pay", {})
    denial(door.check, "main", "Pay", {})
    denial(door.check, "main", "fs.read", {"path": "/a"})


def test_default_allow_covers_packages_but_no_invariant():
    door = gate("allow secrets.get", default="allow")
    assert door.check("@a/b", "secrets.get", {"name": "KEY"}) is None
    for capability, context in [
        ("secrets.get", {"name": "KEY"}),
        ("variables.get", {"name": "x"}),
        ("fs.read", {}),
        ("fs.read", {"path": "/a\0"}),
        ("fs.read", {"path": "/../a"}),
        ("fs.move", {"from": "/a", "to": 1.0}),
        ("pay", {"n": math.nan}),
        ("pay", {"order": {"lines": [1.0, -math.inf]}}),
    ]:
        assert denial(door.check, "main", capability, context).source == "invariant"
    assert door.calls[-1].context == {"order": {"lines": [1, "-inf"]}}


@pytest.mark.parametrize(
    ("path", "seen"),
    [("/a/../b", "/b"), ("a//b/", "/w/a/b"), ("", "/w"), ("..", "/"), ("/.x", "/.x"), ("/", "/")],
)
def test_rules_see_normal_paths(path, seen):
    context = {"path": path}
    gate(f'allow fs.read path == "{seen}"', vfs={"cwd": "/w"}).check("main", "fs.read", context)
    assert context == {"path": seen}


def test_a_denial_shows_paths_and_field_names_only():
    door = gate('deny pay tier == "gold"')
    message = str(denial(door.check, "main", "pay", {"tier": "gold"}))
    assert "caller=main capability=pay" in message
    assert "tier" in message and "report it" in message and "gold" not in message
    assert "/a to /b" in denial(door.check, "main", "fs.move", {"from": "a", "to": "b"}).reason
    assert "report it" not in str(door.refuse("main", "fs.write", {}, "read_only", "no"))


def test_calls_are_bounded_and_do_not_change():
    door = gate("allow pay")
    for n in range(2000):
        door.check("main", "pay", {"n": float(n)}, n)
    assert (len(door.calls), door.calls_omitted) == (1000, 1000)
    assert (door.calls[0].line, door.calls[-1].context) == (0, {"n": 1999})
    items = [0.5]
    for _ in range(600):
        door.check("main", "pay", {"items": items})
    items.append(1.5)
    assert door.calls[-1].context == {"items": [0.5]}
    door.check("main", "pay", {"text": "x" * 9999, "odd": b"", "many": [None] * 9999, "last": 1})
    assert len(json.dumps(door.calls[-1].context)) < 4096
    assert door.calls[-1].context["odd"] == "<bytes>"


@pytest.mark.parametrize("width", [1, 100, 1000])
def test_a_nested_context_is_recorded_as_it_was_and_must_be_finite(width):
    door = gate("allow pay")
    lines = [{"cents": 1.5}] + [None] * width
    door.check("main", "pay", {"note": "a", "lines": lines})
    lines[0]["cents"] = math.inf
    assert door.calls[0].context["lines"][0] == {"cents": 1.5}
    for context in ({"lines": lines}, {"cents": math.nan, "lines": []}):
        assert denial(door.check, "main", "pay", context).source == "invariant"


def test_denials_are_bounded_too():
    door = gate()
    for _ in range(1600):
        denial(door.check, "main", "pay", {})
    assert (len(door.calls), door.calls_omitted) == (1000, 600)


def test_a_context_that_holds_itself_is_cut():
    context = {}
    context["self"] = context
    door = gate("allow pay")
    door.check("main", "pay", context)
    assert "…" in str(door.calls[0].context)


@pytest.mark.parametrize(
    ("rules", "allowed", "asked"),
    [
        (["allow http.post"], True, 0),
        (['allow http.request method == "POST"'], True, 0),
        (['allow http.request method == "GET"', "allow http.post"], False, 0),
        (["allow http.request", "deny http.post"], False, 0),
        (["allow http.request", "ask-human http.post"], True, 1),
        (["deny http.request", "ask-human http.post"], False, 0),
    ],
)
def test_http_request_stands_in_for_grants_only(rules, allowed, asked):
    questions = []
    door = gate(*rules, ask=lambda request, wait: questions.append(request) or True)
    call = ("main", "post", {"host": "a.test", "path": "/"})
    assert door.check_request(*call) if allowed else denial(door.check_request, *call)
    assert len(questions) == asked


def test_a_listing_never_asks():
    records = []
    rules = ('allow session.read key == "a"', "ask-human session.read")
    for door in gate(*rules, ask=pytest.fail), gate(*rules, audit=records.append):
        shown = [door.permits("main", "session.read", {"key": key}) for key in ("a", "b", math.nan)]
        assert (shown, door.calls) == ([True, False, False], ())
    assert [record["decision"] for record in records] == ["allow", "deny", "deny"]


def test_each_call_is_put_to_the_approver():
    seen = []
    waits = {"tool_call_timeout": "3s", "admin_approval_timeout": "1m"}
    door = gate("ask-human a", "ask-admin b", ask=lambda *got: seen.append(got) or True, **waits)
    for capability in "aab":
        door.check("main", capability, {"n": 1.0})
    assert [(request.approver, request.rule.index, wait) for request, wait in seen] == [
        ("human", 0, 3),
        ("human", 0, 3),
        ("admin", 1, 60),
    ]
    assert (seen[0][0].context, door.calls[-1].source) == ({"n": 1}, "admin")


@pytest.mark.parametrize(
    ("ask", "source", "words"),
    [
        (None, "policy", "nobody"),
        (lambda *_: False, "human", "declined"),
        (lambda *_: Deny("too much"), "human", "too much"),
        (lambda *_: Deny("é" * 5000), "human", "é" * 512),
        (lambda *_: NO_ANSWER, "human", "600 s"),
        (lambda *_: "yes", "policy", "not understood"),
        (lambda *_: 1 / 0, "policy", "failed"),
    ],
    ids=range(7),
)
def test_only_true_approves(ask, source, words):
    denied = denial(gate("ask-human pay", ask=ask).check, "main", "pay", {})
    assert denied.source == source
    assert words in denied.reason and len(denied.reason) < 600
    assert not Deny()


@pytest.mark.parametrize(
    ("test", "pinned"),
    [
        ('remote == "a"', True),
        ('remote glob "a*" and branch == "b"', True),
        ('remote == "a" or branch == "b"', False),
        ('remote != "a"', False),
        ('not (remote != "a" or branch == "b")', True),
    ],
)
def test_whether_a_rule_pins_a_field(test, pinned):
    assert blueprint(f"allow git.fetch {test}").permissions["main"][0].pins("remote") is pinned


@pytest.mark.parametrize(
    ("capability", "context"),
    [("http.get", {"host": "a.test", "path": "/"}), ("fs.read", {"path": '/é "a"'}), ("pay", {})],
)
def test_the_suggested_lines_allow_the_call(capability, context):
    door = gate()
    denial(door.check, "main", capability, dict(context))
    wider = Blueprint.parse("name: x\n" + allowing_lines(door.calls[0]))
    assert Policy(wider).open().gate().check("main", capability, context)


def test_no_lines_are_suggested_for_an_invariant():
    door = gate()
    denial(door.check, "main", "secrets.get", {"name": "KEY"})
    assert allowing_lines(door.calls[0]) == ""


class TestBinding:
    def test_the_default_blueprint_keeps_to_files_and_state(self):
        builtin = Blueprint.builtin()
        assert Policy(builtin).open().gate().check("main", "fs.read", {"path": "/a"})
        assert builtin.is_open("session.write") and not builtin.is_open("http.get")
        with pytest.raises(BlueprintError, match="`@a/b` is not installed"):
            Policy(Blueprint.builtin(["@a/b"]))

    def test_a_filter_on_a_field_that_is_never_reported_is_refused(self):
        with pytest.raises(BlueprintError, match="did you mean `path`"):
            Policy(blueprint('deny fs.read paht == "/a"'))

    @pytest.mark.parametrize("fields", [(Field("tenant"),), None])
    def test_a_package_adds_fields_to_a_standard_name(self, fields):
        facts = PackageFacts("@a/b", (Capability("fs.read", fields=fields),), (), ("@a/b",))
        fitting = blueprint('allow fs.read tenant == "t" and path == "/a"', packages=["@a/b"])
        assert Policy(fitting, find_package={"@a/b": facts}.get).blueprint is fitting

    def test_a_missing_dependency_names_its_user(self):
        find = {"@a/b": PackageFacts("@a/b", dependencies=("@a/c",))}.get
        with pytest.raises(BlueprintError, match="`@a/c`, which `@a/b` depends on"):
            Policy(blueprint(packages=["@a/b"]), find_package=find)

    def test_volumes_are_declared_and_never_widened(self):
        named = blueprint(vfs={"mode": "named", "volume": "v", "access": "read_write"})
        assert Policy(named, volumes={"v": "read_write"}).open().vfs.volume == "v"
        for volumes, words in [({}, "--volume v=DIR"), ({"v": "read_only"}, "widen")]:
            with pytest.raises(BlueprintError, match=words):
                Policy(named, volumes=volumes)


class TestOpening:
    policy = Policy(
        blueprint(
            variables={
                "user": {"required": True},
                "owner": {"alias": "user"},
                "author": {"alias": "owner"},
                "region": {"default": "eu"},
                "team": {},
            },
            secrets={"KEY": {"harness": {"required": True}}, "STORED": {"store": "k"}},
            vfs={"cwd": "/home/${vars.owner}"},
            git={"identity": {"name": "${vars.user}", "email": "e"}, "username": "u-${vars.user}"},
        )
    )

    def test_aliases_and_defaults_are_filled_in(self):
        bound = self.policy.open({"user": "kim", "region": "", "team": ""}, {"KEY": "k"})
        assert bound.variables == {"user": "kim", "owner": "kim", "author": "kim", "region": "eu"}
        assert (bound.vfs.cwd, bound.git.name, bound.git.username) == ("/home/kim", "kim", "u-kim")

    @pytest.mark.parametrize(
        ("variables", "secrets", "words"),
        [
            ({"user": ""}, {}, "`user` is required"),
            ({"usr": "a"}, {}, "did you mean `user`"),
            ({"owner": "a"}, {}, "alias"),
            ({"user": 7}, {}, "not int"),
            ({"user": ".."}, {}, "one directory's name"),
            ({"user": "a/b"}, {}, "one directory's name"),
            ({"user": "a" * 5000}, {}, "4096 bytes"),
            ({"user": "a>"}, {}, "Git name"),
            ({}, {"KEY": ""}, "`KEY` is required"),
            ({}, {"OTHER": "x"}, "does not declare"),
            ({}, {"STORED": "x"}, "from the store"),
        ],
    )
    def test_what_is_refused(self, variables, secrets, words):
        with pytest.raises(SessionError, match=words):
            self.policy.open({"user": "kim", **variables}, {"KEY": "k", **secrets})


class TestSecrets:
    declared = blueprint(
        secrets={"A": {"store": "a"}, "B": {"harness": {}}},
        auth_proxy=[
            {"host": "a.test", "auth": {"bearer": "A"}, "query": {"k": "<${secrets.A}>"}},
            {"host": "b.test", "auth": {"basic": {"username": "u", "password": "A"}}},
        ],
    )

    def secrets(self, store):
        return Policy(self.declared, secret_store=store).open().secrets

    def test_the_store_is_read_at_each_use(self):
        store = {"a": "one"}
        secrets = self.secrets(store)
        assert (secrets.get("A"), secrets.get("B"), secrets.get("C")) == ("one", None, None)
        assert secrets.require("A") == "one"
        store["a"] = "one two"
        assert secrets.require("A") == "one two"
        assert secrets.mask("one two, one%20two, one") == "[secret], [secret], [secret]"

    def test_credentials_are_filled_in_once_and_masked(self):
        secrets = self.secrets({"a": "${secrets.B}"})
        bearer, basic = (entry.credentials(secrets) for entry in self.declared.auth_proxy)
        assert bearer == ({"Authorization": "Bearer ${secrets.B}"}, {"k": "<${secrets.B}>"})
        assert secrets.mask(basic[0]["Authorization"]) == "Basic [secret]"

    def test_a_failing_store_gives_nothing_away(self):
        class Broken:
            def get(self, key):
                raise OSError("canary")

        for store in (None, Broken(), {"a": b"canary"}, {}):
            with pytest.raises(SecretUnavailable) as caught:
                self.secrets(store).require("A")
            assert "canary" not in str(caught.value)


class TestAudit:
    text = """\
name: audited
variables: {user: {}, API_Key: {}, short: {alias: API_Key}}
secrets: {S: {harness: {}}}
permissions:
  main: [{capability: fs.write, action: allow, name: notes}, {capability: pay, action: allow}]
"""

    def opened(self, sink):
        policy = Policy(Blueprint.parse(self.text), audit=sink)
        return policy.open({"user": "kim", "API_Key": "canary-1"}, {"S": "canary-2"})

    def test_a_session_is_recorded_without_anything_private(self, tmp_path):
        file = tmp_path / "audit.jsonl"
        bound = self.opened(JsonLinesSink(file))
        bound.audit.session_event("created")
        door = bound.gate()
        door.audit.started("canary-3 é")
        door.check("main", "fs.write", {"path": "a", "diff": "canary-4"})
        url = "https://u:canary-5@a.test/p?canary-6#canary-7"
        denial(door.check, "main", "other", {"url": url, "canary-2": ["canary-2"]})
        door.audit.finished("timeout", fuel=1, memory_peak=2, model_tokens=3, wall_ms=4.4)

        assert "canary" not in file.read_text()
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        session, started, allow, deny, finished = map(json.loads, file.read_text().splitlines())
        assert session["vars"] == {"user": "kim", "API_Key": "[redacted]", "short": "[redacted]"}
        assert session["blueprint_hash"] == sha256(self.text.encode()).hexdigest()
        assert (started["source_size"], finished["outcome"]) == (11, "timeout")
        assert allow["context"] == {"path": "/a", "diff": 8}
        assert (allow["rule"], allow["rule_name"], deny["rule"]) == (0, "notes", "default")
        assert deny["context"]["url"] == "https://a.test/p"
        assert started["execution_id"] == deny["execution_id"]

    @pytest.mark.parametrize(("count", "truncated"), [(1000, False), (3000, True)])
    def test_a_record_stays_under_a_mebibyte(self, count, truncated):
        records = []
        self.opened(records.append).gate().check("main", "pay", {"rows": ["x" * 600] * count})
        assert records[0].get("truncated", False) is truncated
        assert len(json.dumps(records[0])) < 2**20

    def test_a_sink_that_raises_stops_the_call(self):
        with pytest.raises(AuditFailure):
            self.opened(lambda record: 1 / 0).gate().check("main", "pay", {})
