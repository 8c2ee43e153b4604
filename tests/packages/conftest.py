import pytest


@pytest.fixture
def store(tmp_path, monkeypatch):
    """The directory of an empty store. The test runs in an empty directory of its own."""
    (tmp_path / "work é").mkdir()
    monkeypatch.chdir(tmp_path / "work é")
    monkeypatch.setenv("SUBMILLI_HOME", str(tmp_path / "home"))
    for name in ("GH_TOKEN", "GITHUB_TOKEN", "SUBMILLI_DENY_WARNINGS"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home" / "packages"
