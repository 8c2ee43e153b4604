import pytest

from submilli import Blueprint, BlueprintError
from submilli.policy import Mount, Secret, Variable, Vfs

WHOLE = """\
kind: blueprint
name: support-agent  # Für Kundinnen
allow_insecure_http: true
idle_timeout: 2h
tool_call_timeout: 90s
admin_approval_timeout: 5m
variables:
  user: {required: true, description: Qui êtes-vous ?, example: kim}
  owner: {alias: user}
  version: {default: 1.10}
  country: {default: no}
secrets:
  TOKEN: {store: api/token}
  SESSION:
    harness: {required: true}
vfs:
  mode: per_session
  size_limit: 100MB
  path_limit: 0x10
  grace_period: 1m
  cwd: /home/${vars.user}
  mounts:
    /docs: {mode: named, volume: docs, subPath: 'u/${vars.user}', access: read_only}
    /out: {mode: named, volume: docs}
packages: ['@acme/billing']
auth_proxy:
  - host: API.Example.com.
    auth: {bearer: TOKEN}
    query: {key: '${secrets.TOKEN}'}
  - host: '::1'
    auth:
      basic: {username: kim, password: TOKEN}
git:
  identity: {name: 'Bot ${vars.user}', email: bot@example.com}
  username: bot
mcp:
  crm: {url: 'https://crm.test/mcp', transport: sse, headers: {X-Key: '${secrets.TOKEN}'}}
  wiki:
    url: https://wiki.test
    auth: {type: oauth2, client_id: '${secrets.TOKEN}', scopes: [read]}
llm:
  providers:
    local: {type: openai-compatible, base_url: 'http://localhost:1/v1'}
    hidden: {type: openai, base_url: '${secrets.TOKEN}'}
  models:
    small:
      provider: local
      context_window: 010
      description: Rápido
      pricing: {input: 0.5, output: 2, cache_read: .1}
embedding:
  providers:
    own: {type: huggingface, base_url: 'https://own.test'}
  models:
    notes: {provider: own, model: e5, dimensions: 8, query_prompt_name: query}
permissions:
  main:
    - capability: fs.read
      name: résumés
      filter: path glob "/docs/é*" and
        path != "/docs/${vars.user}"
      action: allow
    - {capability: mcp.crm, action: ask-human}
    - {capability: llm.call, filter: model == "small", action: allow}
    - {capability: embedding.embed, filter: model == "notes", action: allow}
    - {capability: acme.com/pick, filter: model == "other", action: allow}
  '@acme/billing':
"""


def fault(text):
    with pytest.raises(BlueprintError) as caught:
        Blueprint.parse(text)
    return caught.value


def test_every_key_is_read():
    blueprint = Blueprint.parse(WHOLE)
    assert repr(blueprint) == "<Blueprint support-agent>"
    waits = blueprint.idle_timeout, blueprint.tool_call_timeout, blueprint.admin_approval_timeout
    assert waits == (7200, 90, 300)
    assert blueprint.variables["version"] == Variable(default="1.10")
    assert blueprint.variables["country"].default == "no"
    assert blueprint.secrets == {"TOKEN": Secret("api/token"), "SESSION": Secret(required=True)}
    mounts = Mount("/docs", "docs", "u/${vars.user}", "read_only"), Mount("/out", "docs")
    assert blueprint.vfs == Vfs("per_session", 104_857_600, "/home/${vars.user}", mounts=mounts)
    assert [entry.host for entry in blueprint.auth_proxy] == ["api.example.com", "[::1]"]
    assert [server.oauth for server in blueprint.mcp.values()] == [False, True]
    small = blueprint.llm_models["small"]
    assert (small.context_window, small.output_reserve) == (10, 4096)
    assert blueprint.permissions["main"][0].name == "résumés"
    assert blueprint.permissions["@acme/billing"] == ()


def test_a_name_alone_denies_everything():
    blueprint = Blueprint.parse("name: x")
    assert (blueprint.default, blueprint.permissions, blueprint.vfs) == ("deny", {}, Vfs())
    assert not blueprint.is_open("fs.read")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("none", Vfs("none")),
        ("{}", Vfs()),
        ("{size_limit: 7}", Vfs(size_limit=7)),
        ("{size_limit: 2 kib, cwd: /}", Vfs(size_limit=2048)),
        ("{size_limit: 1T}", Vfs(size_limit=2**40)),
        ("{mode: named, volume: v, subPath: a/b}", Vfs("named", volume="v", sub_path="a/b")),
    ],
)
def test_vfs_forms(text, expected):
    assert Blueprint.parse(f"name: x\nvfs: {text}").vfs == expected


def test_packages_may_be_a_map():
    assert Blueprint.parse("name: x\npackages: {'@a/b': 1.0}").packages == ("@a/b",)


def test_aliases_and_core_tags_work():
    rules = "&rules [{capability: !!str fs.read, action: allow}]"
    blueprint = Blueprint.parse(f"name: x\npermissions:\n  main: {rules}\n  '@a/b': *rules")
    assert blueprint.permissions["@a/b"] == blueprint.permissions["main"] != ()


def rule(fields):
    return f"permissions: {{main: [{{{fields}}}]}}"


def mount(path, fields="mode: named, volume: v"):
    return f"vfs: {{mounts: {{'{path}': {{{fields}}}}}}}"


def proxy(fields):
    return f"secrets: {{S: {{harness: {{}}}}}}\nauth_proxy: [{{{fields}}}]"


def git(name, more=""):
    return f"git: {{identity: {{name: {name}, email: e}}, {more}}}"


def llm(provider="type: openai", model="provider: p"):
    return f"llm: {{providers: {{p: {{{provider}}}}}, models: {{m: {{{model}}}}}}}"


def embedding(kind="openai", model="model: m, dimensions: 8", key="api_key: '${secrets.S}'"):
    return (
        "secrets: {S: {harness: {}}}\nembedding: "
        f"{{providers: {{p: {{type: {kind}, {key}}}}}, models: {{m: {{provider: p, {model}}}}}}}"
    )


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(25))
MANY_MOUNTS = ", ".join(f"/m{n}: {{mode: named, volume: v}}" for n in range(17))
FAULTS = {
    "parse_error": [
        ("permisions: {}", "did you mean `permissions`"),
        ("name: y", "repeated"),
        ("---\nname: y", "one YAML document"),
        ("? [a]\n: b", "key must be text"),
        ("vfs: !!python/object:a {}", "tag"),
        ("vfs: *missing", "anchor"),
        ("vfs: " + "[" * 40 + "]" * 40, "nested"),
        (LAUGHS, "too much data"),
        ("vfs: \x07", "cannot be in a YAML file"),
        ("vfs:\n\tmode: none", "not tabs"),
        ("packages:\n- @a/b", "in quotes"),
        ("```", "Markdown fence"),
        ("vfs: a: b", "indentation"),
        ("variables: [a]", "expected a map, found a list"),
        ("auth_proxy: {a: b}", "expected a list, found a map"),
        ("default: [deny]", "expected text"),
        ("default: permit", "`deny`, `allow`"),
        ("allow_insecure_http: yes", "`true` or `false`"),
        ("allow_insecure_http: 'true'", "without quotes"),
        ("idle_timeout: 60", "duration"),
        ("idle_timeout: 1d", "duration"),
        ("tool_call_timeout: 0s", "above 0"),
        ("vfs: {size_limit: 1.5MB}", "size"),
        ("vfs: {path_limit: 4k}", "whole number"),
        ("vfs: {path_limit: -1}", "negative"),
        ("vfs: named", "needs a `volume`"),
        ("vfs: {mode: named}", "`volume` is missing"),
        ("vfs: persistent", "mode: named"),
        ("vfs: {path: /tmp}", "mode: named"),
        ("vfs: {mode: none, cwd: /a}", "`cwd` does not apply to mode `none`"),
        (mount("/"), "below `/`"),
        (mount("/a" * 65), "64 components"),
        (mount("/a/.GIT"), "`.git`"),
        (mount("/a/"), "trail"),
        (mount("/a", "volume: v"), "`mode` is missing"),
        (mount("/a", "mode: ephemeral"), "must be `named`"),
        ("vfs: {mounts: {/a: {mode: named, volume: v}, /A/b: {}}}", "overlaps `/a`"),
        (f"vfs: {{mounts: {{{MANY_MOUNTS}}}}}", "over 16"),
        ("secrets: {S: {env: S}}", "`store`, `harness`"),
        ("secrets: {S: {store: k, harness: {}}}", "exactly one source"),
        ("packages: ['@a/b', '@a/b']", "twice"),
        (rule("capability: a"), "`action` is missing"),
        (rule("capability: a, action: alow"), "did you mean `allow`"),
        (rule("capability: a, action: allow, filter: ''"), "bad filter"),
    ],
    "invalid_kind": [("kind: package", "`blueprint`")],
    "invalid_packages": [
        ("packages: ['submilli:fs']", "needs no entry"),
        ("packages: ['@mcp/x']", "under `mcp:`"),
        ("packages: ['@a/b@1']", "no version"),
        ("packages: ['@a--b/c']", "@org/name"),
        ("packages: ['@a/..']", "@org/name"),
    ],
    "invalid_variables": [
        ("variables: {'': {}}", "needs a name"),
        ("variables: {a: {required: true, default: x}}", "`required: true`"),
        ("variables: {a: {}, b: {alias: a, default: x}}", "`alias`"),
        ("variables: {a: {alias: b}}", "`b` is not a declared"),
        ("variables: {a: {alias: b}, b: {alias: a}}", "a -> b -> a"),
        (rule("capability: a, action: allow, filter: 'a == ${vars.x}'"), "there are no declared"),
    ],
    "invalid_vfs": [
        ("vfs: {cwd: a}", "absolute"),
        ("vfs: {cwd: /a/../b}", "normal form"),
        (f"vfs: {{cwd: /{'é' * 2048}}}", "4096 bytes"),
        ("vfs: {cwd: '/${vars.x'}", "malformed"),
        ("variables: {x: {}}\nvfs: {cwd: '/u-${vars.x}'}", "whole component"),
        ("vfs: {mode: named, volume: v, subPath: /a}", "relative"),
    ],
    "invalid_permissions": [
        ("permissions: {'': []}", "caller"),
        ("permissions: {“main”: []}", "curly quotes"),
        (rule("capability: “fs.read”, action: deny"), "curly quotes"),
        (rule("capability: '', action: deny"), "empty"),
        (rule("capability: a, action: deny, name: ''"), "empty"),
    ],
    "invalid_auth_proxy": [
        (proxy("host: '*.a.test'"), "wildcard"),
        (proxy("host: 'a.test:443'"), "port"),
        (proxy("host: 'a<b'"), "not a host"),
        (proxy("host: a"), "adds nothing"),
        (proxy("host: a, auth: {}"), "exactly one"),
        (proxy("host: a, auth: {bearer: T}"), "`T` is not declared"),
        (proxy("host: a, auth: {bearer: '${secrets.S}'}"), "bare name"),
        (proxy("host: a, auth: {bearer: S}, headers: {AUTHORIZATION: x}"), "together"),
        (proxy("host: a, headers: {'a b': x}"), "header's name"),
        (proxy(r'host: a, headers: {a: "x\ny"}'), "line break"),
    ],
    "invalid_git": [
        (git("'a <b>'"), "'<'"),
        (git("' '"), "empty"),
        (git("'${secrets.S}'"), "only `${vars.NAME}`"),
        (git("a", "username: 'a:b'"), "':'"),
    ],
    "invalid_mcp": [
        ("mcp: {'': {url: u}}", "needs a name"),
        ("mcp: {a: {url: u, transport: stdio}}", "streamable_http"),
        ("mcp: {a: {url: u, headers: {a: b}, auth: {type: oauth2}}}", "together"),
        (rule("capability: mcp.a, action: allow"), "`a` is not declared"),
        (rule("capability: mcp.a/find, action: allow"), 'tool == "find"'),
    ],
    "invalid_llm": [
        (llm("type: openai-compatible"), "needs a `base_url`"),
        (llm("type: openai, base_url: a.test"), "absolute"),
        (llm("type: openai, base_url: 'http://a.test'"), "allow_insecure_http"),
        (llm(model="provider: q"), "`q` is not declared"),
        (llm(model="provider: p, output_reserve: -1"), "0 or more"),
        (llm(model=f"provider: p, description: {'a' * 513}"), "512"),
        (llm(model=r'provider: p, description: "a\u202eb"'), "visible text"),
        (llm(model="provider: p, pricing: {input: -1, output: 1}"), "price"),
        (rule('capability: llm.call, action: allow, filter: model == "m"'), "`m` is not declared"),
    ],
    "invalid_embedding": [
        (embedding(key=""), "needs an `api_key`"),
        (embedding(model="model: m, dimensions: 8193"), "1 to 8192"),
        (embedding(model="model: text-embedding-ada-002, dimensions: 8"), "write 1536"),
        (embedding(model="model: m, dimensions: 8, max_input_tokens: 150001"), "150000"),
        (embedding("huggingface", "model: m, dimensions: 8, max_input_tokens: 16"), "17 or more"),
        (embedding(model="model: m, dimensions: 8, query_prompt_name: q"), "only for"),
    ],
}


@pytest.mark.parametrize(
    ("code", "text", "words"),
    [(code, *row) for code, rows in FAULTS.items() for row in rows],
    ids=lambda value: value[:30],
)
def test_a_fault_has_its_code_place_and_cause(code, text, words):
    error = fault(f"name: x\n{text}")
    assert error.code == code
    assert words in str(error)
    assert error.line >= 2


@pytest.mark.parametrize(
    ("text", "words"),
    [("", "empty"), ("# nothing", "empty"), ("{}", "`name` is missing"), ("name: é", "ASCII")],
)
def test_a_blueprint_needs_a_name(text, words):
    assert words in str(fault(text))


def test_a_literal_embedding_key_is_refused_without_being_shown():
    assert "sk-123" not in str(fault("name: x\n" + embedding(key="api_key: sk-123")))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_bad_filter_is_pointed_at_in_the_file(tmp_path, newline):
    file = tmp_path / "b.yaml"
    text = "\ufeffname: x # 😀é\npermissions:\n  main:\n  - capability: é\n    filter: a = 1\n"
    file.write_text(text + "    action: deny\n", encoding="utf-8", newline=newline)
    with pytest.raises(BlueprintError) as caught:
        Blueprint.load(file)
    assert str(caught.value).splitlines() == [
        "permissions.main[0].filter: bad filter: unexpected '=' [parse_error]",
        f"  --> {file}:5:15",
        "   |     filter: a = 1",
        "   |               ^",
        "help: compare with `==`",
    ]


def test_a_filter_that_yaml_rewrote_is_shown_as_it_was_read():
    error = fault("name: x\n" + rule(r'capability: a, action: deny, filter: "a = \"b\""'))
    assert (error.line, error.excerpt) == (2, ('a = "b"', 2))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "   \n"),
        lambda text: text.replace(": ", ":   "),
        lambda text: f"\n\n---\n{text.rstrip()}\n...",
    ],
)
def test_the_way_a_file_was_saved_changes_nothing(tmp_path, save):
    (tmp_path / "b.yaml").write_bytes(save(WHOLE).encode())
    assert (
        Blueprint.load(tmp_path / "b.yaml").document.data()
        == Blueprint.parse(WHOLE).document.data()
    )


@pytest.mark.parametrize(
    ("plain", "pasted"),
    [
        ("capability: fs.read", "capability: fs.read\u00a0"),
        ("capability: fs.read", "capability: \u200bfs.read"),
        ("capability: fs.read", "capability:\u00a0fs.read"),
        ("  main:", "\u00a0\u00a0main:"),
        ("      action: allow", "  \u00a0\u00a0  action: allow"),
        ("    - capability", "    -\u00a0capability"),
        ("kind: blueprint", "kind:\u00a0blueprint"),
        ("idle_timeout: 2h", "idle_timeout:\u202f2h"),
    ],
)
def test_an_invisible_character_is_named(plain, pasted):
    error = fault(WHOLE.replace(plain, pasted))
    assert "invisible U+" in error.message
    assert error.line == WHOLE[: WHOLE.index(plain)].count("\n") + 1


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named(tmp_path, encoding):
    (tmp_path / "b.yaml").write_text(WHOLE, encoding=encoding)
    with pytest.raises(BlueprintError, match="save it as UTF-8"):
        Blueprint.load(tmp_path / "b.yaml")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(BlueprintError, match=r"cannot read .*none\.yaml"):
        Blueprint.load(tmp_path / "none.yaml")


def test_data_is_held_to_the_same_rules():
    data = {"name": "x", "allow_insecure_http": True, "vfs": {"size_limit": 5}, "git": None}
    assert Blueprint.from_dict(data).vfs.size_limit == 5
    endless = {}
    endless["vfs"] = endless
    bad_filter = {"main": [{"capability": "a", "action": "deny", "filter": "a ="}]}
    for more, words in [
        ({"allow_insecure_http": "true"}, "boolean"),
        ({"packages": {"@a/b"}}, "cannot hold a set"),
        (endless, "nested"),
        ({"permissions": bad_filter}, r"permissions\.main\[0\]\.filter: bad filter"),
    ]:
        with pytest.raises(BlueprintError, match=words):
            Blueprint.from_dict({"name": "x", **more})


@pytest.mark.parametrize(
    ("kind", "model", "expected"),
    [
        ("voyage", "voyage-4-lite", (96_000, 1000, 1_000_000, True)),
        ("voyage", "voyage-3.5", (96_000, 1000, 320_000, True)),
        ("voyage", "voyage-law-2", (96_000, 1000, 120_000, False)),
        ("openai", "text-embedding-3-small", (24_576, 2048, 300_000, True)),
        ("google", "models/gemini-embedding-2", (8147, 100, None, True)),
        ("google", "text-embedding-004", (2032, 100, None, False)),
        ("jina", "jina-embeddings-v4", (24_576, 512, None, True)),
        ("huggingface", "e5", (496, 32, None, False)),
        ("huggingface, base_url: 'https://a.test'", "e5", (1536, 32, None, True)),
    ],
)
def test_each_embedding_vendor_has_its_limits(kind, model, expected):
    text = "name: x\n" + embedding(kind, f"model: {model}, dimensions: 8")
    found = Blueprint.parse(text).embedding_models["m"]
    sizes = found.max_input_bytes, found.texts_per_request, found.tokens_per_request
    assert (*sizes, found.sends_dimensions) == expected
