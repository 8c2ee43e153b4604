import pytest

from submilli import BlueprintError
from submilli.policy.editing import Draft

RULE = "{capability: a, action: deny}"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "blueprint.yaml"


def edited(file, text, change):
    file.write_bytes(text.encode())
    draft = Draft(file)
    change(draft)
    draft.save()
    return file.read_bytes().decode()


def add_rule(draft):
    draft.add_rule("main", "b")


def declare(draft):
    draft.set(("variables", "no"), {})


def list_package(draft):
    draft.append(("packages",), "@a/c")


def remove(*path):
    return lambda draft: draft.remove(path)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("before", "change", "after"),
    [
        ("", add_rule, "permissions:\n  main:\n  - capability: b\n    action: allow\n"),
        (
            "permissions:\n  main: []  # é\n",
            add_rule,
            "permissions:\n  main:  # é\n  - capability: b\n    action: allow\n",
        ),
        (
            f"permissions:\n    main:\n      - {RULE} # why\n\n# end\n",
            add_rule,
            f"permissions:\n    main:\n      - {RULE} # why\n"
            "      - capability: b\n        action: allow\n\n# end\n",
        ),
        (
            f"permissions: {{main: [{RULE}]}}\n",
            add_rule,
            f"permissions: {{main: [{RULE}, {{capability: b, action: allow}}]}}\n",
        ),
        ("variables:\nvfs: none\n", declare, "variables:\n  'no': {}\nvfs: none\n"),
        (
            "variables:\n  a:\n    description: |\n      text\n\nvfs: none\n",
            declare,
            "variables:\n  a:\n    description: |\n      text\n  'no': {}\n\nvfs: none\n",
        ),
        ("packages:\n  '@a/b': 1\n", list_package, "packages:\n  '@a/b': 1\n  '@a/c': {}\n"),
        ("vfs: none # why\n", lambda d: d.set(("vfs",), "ephemeral"), "vfs: ephemeral # why\n"),
        ("variables: {a: {}, b: {}}\n", remove("variables", "a"), "variables: {b: {}}\n"),
        ("variables: {a: {}, b: {}}\n", remove("variables", "b"), "variables: {a: {}}\n"),
        ("variables: {a: {},}\n", remove("variables", "a"), "variables: {}\n"),
        ("packages:\n# why\n- '@a/b'\n", remove("packages", 0), "packages: []\n# why\n"),
        ("vfs: none\n# why\ndefault: deny\n", remove("vfs"), "# why\ndefault: deny\n"),
        ("vfs: none\n", lambda draft: None, "vfs: none\n"),
    ],
)
def test_an_edit_touches_only_its_own_lines(file, newline, before, change, after):
    def saved(text):
        return f"\ufeff# 😀 é\nname: x\n{text}".replace("\n", newline)

    assert edited(file, saved(before), change) == saved(after)


@pytest.mark.parametrize("value", ["a: b # c", "'\"", "line\nbreak", " é ", "null", "1.10", ""])
@pytest.mark.parametrize("text", ["name: x", "{name: x, variables: {}}"])
def test_a_value_stays_text(file, text, value):
    edited(file, text, lambda draft: draft.set(("variables", "v", "default"), value))
    assert Draft(file).blueprint.variables["v"].default == value


@pytest.mark.parametrize(
    ("text", "change", "words"),
    [
        (f"permissions:\n  main: &r\n  - {RULE}\n  '@a/b': *r\n", add_rule, "by hand"),
        ("variables:\n  a: &v {}\n  b: *v\n", remove("variables", "a"), "by hand"),
        ("", lambda draft: draft.set(("default",), "maybe"), "unknown default"),
    ],
)
def test_a_refused_edit_changes_nothing(file, text, change, words):
    with pytest.raises(BlueprintError, match=words):
        edited(file, f"name: x\n{text}", change)
    assert file.read_text() == f"name: x\n{text}"


def test_another_writer_is_not_overwritten(file):
    with pytest.raises(BlueprintError, match="changed meanwhile"):
        edited(file, "name: x\n", lambda draft: file.write_text("name: y\n"))


def test_a_link_and_a_mode_survive(file):
    target = file.with_name("real.yaml")
    target.touch(0o640)
    file.symlink_to(target)
    edited(file, "name: x\n", declare)
    assert file.is_symlink() and target.stat().st_mode & 0o777 == 0o640
    assert sorted(file.parent.iterdir()) == [file, target]
