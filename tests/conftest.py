import signal
import time

import pytest


@pytest.fixture
def store(tmp_path, monkeypatch):
    """The directory of an empty store. The test runs in an empty directory of its own."""
    (tmp_path / "Café agent").mkdir()
    monkeypatch.chdir(tmp_path / "Café agent")
    monkeypatch.setenv("SUBMILLI_HOME", str(tmp_path / "home"))
    for name in ("GH_TOKEN", "GITHUB_TOKEN", "SUBMILLI_DENY_WARNINGS"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home" / "packages"


@pytest.fixture
def ctrl_c():
    """Lets SIGINT through, here and in children. A suite in a shell's background ignores it."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, earlier)


@pytest.fixture
def slow_approver(monkeypatch):
    """Says yes after an hour, by the clock that deadlines read."""

    def approve(request):
        clock = time.monotonic
        monkeypatch.setattr(time, "monotonic", lambda: clock() + 3600)
        return True

    return approve
