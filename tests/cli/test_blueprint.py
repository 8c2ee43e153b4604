import os
import shlex
from pathlib import Path

import pytest

from submilli import Blueprint
from tests import commands

FILE = Path("blueprint.yaml")


def attempt(line, **options):
    return commands.attempt(f"blueprint {line}", **options)


def do(*lines):
    return commands.do(*(f"blueprint {line}" for line in lines))


@pytest.fixture(autouse=True)
def project(store):
    assert do("init").stdout == "✓ created blueprint.yaml\n"


def test_a_file_that_cannot_be_written_is_named(monkeypatch):
    def refuse(path, *_):  # Root may write anywhere, so a mode would not do.
        raise PermissionError(13, "Permission denied", path)

    monkeypatch.setattr(os, "mkdir", refuse)
    assert attempt("init").stderr == "error: blueprint.yaml: Permission denied\n"


def test_init_denies_everything_and_is_named_after_the_directory():
    blueprint = Blueprint.load(FILE)
    assert (blueprint.name, blueprint.default) == ("Cafe-agent", "deny")
    assert do("lint blueprint.yaml --deny-warnings").stdout == "✓ blueprint.yaml is valid\n"


def test_the_full_scaffold_and_its_sample_filters_are_valid():
    do("init all --full --blueprint full.yaml", "lint full.yaml --deny-warnings")
    Path("full.yaml").write_text(Path("full.yaml").read_text().replace("# filter", "filter"))
    do("lint full.yaml")
    assert all(rule.filter for rule in Blueprint.load("full.yaml").permissions["main"])


def test_declarations_come_and_go_and_comments_stay():
    comments = [line for line in FILE.read_text().splitlines() if line.startswith("#")]
    do("variable add user --required", "variable add region --default no")
    assert do("variable list").stdout == 'user (required)\nregion (optional, default "no")\n'
    do("secret add A --store a/b", "secret add B --harness --required")
    assert do("secret list").stdout == "A (store: a/b)\nB (harness, required)\n"
    do("auth-proxy add --host a.test --bearer A --header X-Key=canary --allow-insecure-http")
    do("auth-proxy add --host b.test --basic-username u --basic-password B --query k=canary")
    assert do("auth-proxy list").stdout.splitlines() == [
        "a.test (bearer A, header X-Key, also over http://)",
        "b.test (basic u with B, query k)",
    ]
    do("git set --name Bot --email b@a.test --username u", "git set --name Zoë --email z@a.test")
    assert do("git show").stdout == "name: Zoë\nemail: z@a.test\nusername: u\n"
    do("git set --name Zoë --email z@a.test --clear-username")
    assert Blueprint.load(FILE).git.username is None
    do("git remove", "auth-proxy remove --host A.test", "secret remove A", "variable remove user")
    blueprint = Blueprint.load(FILE)
    assert (list(blueprint.secrets), list(blueprint.variables)) == (["B"], ["region"])
    assert "not configured" in do("git show").stdout
    assert [line for line in FILE.read_text().splitlines() if line.startswith("#")] == comments


def test_rules_are_added_listed_and_removed():
    do("""capability add fs.read --filter 'path glob "/a/*"'""", "capability add fs.read")
    assert "never reached" in do("capability add fs.read --action deny").stderr
    do("capability add own/thing --force --caller @a/b")
    assert '    main, rule 0: allow when path glob "/a/*"' in do("capability list fs").stdout
    assert "submilli:http\n  http.get — " in do("capability list").stdout
    assert do("capability list --unconfigured").stdout == ""
    assert do("capability list uuid").stdout == "submilli:uuid has no capabilities\n"
    assert "3 rules" in do("capability remove fs.read").stdout
    assert Blueprint.load(FILE).permissions["main"] == ()


def test_a_new_mcp_server_starts_denied():
    do("secret add T --harness")
    do("add-mcp crm https://crm.test/mcp --authorization-bearer T --header 'X-Team: a:b'")
    blueprint = Blueprint.load(FILE)
    assert blueprint.mcp["crm"].headers == {"X-Team": "a:b", "Authorization": "Bearer ${secrets.T}"}
    assert [rule.action for rule in blueprint.rules_for("main", "mcp.crm")] == ["deny"]
    assert "tool: string" in do("capability list crm").stdout


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("init", 1, "exists already"),
        ("init 'a b' --blueprint other.yaml", 1, "not a valid name"),
        ("variable list --blueprint none.yaml", 1, "blueprint init"),
        ("variable add user", 1, "declared already"),
        ("variable add a.b", 1, "not a variable's name"),
        ("variable add v --required --default x", 1, "cannot go with"),
        ("variable remove user", 1, "in use at permissions.main[0].filter"),
        ("variable remove usr", 1, "did you mean `user`"),
        ("secret add T --harness", 1, "declared already"),
        ("secret add U", 2, "either"),
        ("secret add U --store k --required", 2, "--harness"),
        ("secret remove T", 1, "in use at auth_proxy[0]"),
        ("capability add fs.raed", 1, "did you mean `fs.read`"),
        ("capability add fs.read --filter 'size > 1'", 1, "never reports"),
        ("capability add fs.read --filter 'path = 1'", 1, "`==`"),
        ("capability remove fs.write", 1, "no rule"),
        ("capability list nothing", 1, "no library"),
        ("auth-proxy add --host b.test", 1, "--bearer"),
        ("auth-proxy add --host a.test --bearer T", 1, "already"),
        ("auth-proxy add --host b.test --bearer U", 1, "`U` is not declared"),
        ("auth-proxy add --host b.test --basic-username u", 2, "together"),
        ("auth-proxy add --host b.test --header a", 2, "NAME=VALUE"),
        ("auth-proxy remove --host b.test", 1, "no entry"),
        ("git remove", 1, "no `git` block"),
        ("git set --name 'a<' --email e", 1, "'<'"),
        ("add-mcp a https://a.test --header a", 2, "NAME: VALUE"),
        ("add-mcp a https://a.test --authorization-bearer U", 1, "`U` is not declared"),
        ("explain fs.read path=/a --var usr=a", 1, "did you mean `user`"),
        ("explain pay a=1 a.b=2", 2, "has a value"),
    ],
)
def test_a_refused_command_says_why_and_changes_nothing(line, code, words):
    do("variable add user", "secret add T --harness", "auth-proxy add --host a.test --bearer T")
    do("capability add session.read --filter 'key == ${vars.user}'")
    before = FILE.read_bytes()
    result = attempt(line)
    assert (result.exit_code, result.stdout) == (code, "")
    assert words in result.stderr
    assert FILE.read_bytes() == before


def test_lint_fails_on_errors_and_on_warnings_when_asked():
    FILE.write_text("name: x\ndefault: allow\n")
    assert do("lint blueprint.yaml").stderr.startswith("warning: blueprint.yaml: ")
    assert attempt("lint blueprint.yaml", env={"SUBMILLI_DENY_WARNINGS": "1"}).exit_code == 1
    for text in ("name: [x]", "name: x\npackages: ['@a/b']"):
        FILE.write_text(text)
        result = attempt("lint blueprint.yaml")
        assert (result.exit_code, result.stdout) == (1, "")
        assert result.stderr.startswith("error: blueprint.yaml: ")
    do("lint blueprint.yaml --external @a/b")


class TestExplain:
    @pytest.fixture(autouse=True)
    def rules(self, project):
        do("variable add user")
        for action, test in [
            ("deny", 'args.amount > 100 and tool == "pay"'),
            ("allow", "not (args.to != ${vars.user} or args.rush == true)"),
            ("ask-human", 'tool == "pay"'),
        ]:
            do(f"capability add tools.call --action {action} --filter {shlex.quote(test)}")
        with FILE.open("a") as file:
            file.write("vfs: {mounts: {/docs: {mode: named, volume: v, access: read_only}}}")

    def test_each_earlier_rule_has_its_reason(self):
        result = do("explain tools.call tool=pay args.amount=50 args.to=al --var user=kim")
        assert result.stdout.splitlines() == [
            'main calls tools.call {"tool": "pay", "args": {"amount": 50, "to": "al"}}',
            '  no match, rule 0: deny when args.amount > 100 and tool == "pay"',
            "    `args.amount > 100` is false: args.amount is 50",
            "  no match, rule 1: allow when not (args.to != ${vars.user} or args.rush == true)",
            '    `args.to != ${vars.user}` is true: args.to is "al", vars.user is "kim"',
            '  match, rule 2: ask-human when tool == "pay"',
            "ask-human, by rule 2 of main",
        ]

    @pytest.mark.parametrize(
        ("call", "outcome"),
        [
            ("tools.call tool=a args.rush=true", "by default: no rule of main matches"),
            ("fs.write path=/a --caller @a/b", "by default: no rule of @a/b names it"),
            ("secrets.get name=A", "before any rule: a program can never read a secret"),
            (
                "fs.copy from=/a to=x/../docs/a",
                "before any rule: /docs/a is in the read-only mount",
            ),
        ],
    )
    def test_a_denial_that_no_rule_makes(self, call, outcome):
        assert f"deny, {outcome}" in do(f"explain {call}").stdout
