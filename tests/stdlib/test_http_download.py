"""`http.download`"""

import gzip

import pytest
from backports import zstd

import submilli
from tests.net.programs import Harness, allowing, program
from tests.servers import Raw, Reply, Server

TEXT = b"a,b\n1,2\n" * 100


@pytest.fixture
def server():
    with Server(lambda request: Reply(TEXT, headers={"content-type": "Text/CSV"})) as server:
        yield server


@pytest.fixture
def download(server, tmp_path):
    """Runs one download with `tmp_path` as the root."""

    def run(options="null", *, url="https://a.test/data", path="out", blueprint=(), **settings):
        body = f"""const d = http.download("{url}", "{path}", {options});
            return [d.status, d.path, d.bytesWritten, d.contentType, d.finalUrl, `${{d}}`];"""
        with Harness(server, blueprint, **settings).runtime.session(root=tmp_path) as session:
            return session.run(program(body))

    return run


def test_the_file_is_saved_after_both_checks(download, tmp_path):
    result = download(blueprint=allowing(("http.download", None), ("fs.write", None)))
    described = "Download(200, 800 bytes -> out)"
    assert result.value == [200, "out", 800, "text/csv", "https://a.test/data", described]
    assert (tmp_path / "out").read_bytes() == TEXT
    defaults = {"max_bytes": 52_428_800, "overwrite": False, "decompress": False}
    assert [(call.capability, call.context) for call in result.calls] == [
        ("http.download", {"host": "a.test", "url_path": "/data", "vfs_path": "/out", **defaults}),
        ("fs.write", {"path": "/out", "max_bytes": 52_428_800}),
    ]


def test_main_can_return_the_result(server):
    result = Harness(server).value('return http.download("https://a.test/data", "out");')
    assert (result["path"], result["bytesWritten"], len(result)) == ("out", 800, 6)


def test_an_error_status_is_saved_too(server, download, tmp_path):
    server.handler = lambda request: Reply("gone", 410)
    assert download().value[:4] == [410, "out", 4, ""]
    assert (tmp_path / "out").read_text() == "gone"


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        ({"blueprint": allowing(("http.download", None))}, "PermissionDeniedError"),
        ({"blueprint": allowing(("fs.write", None), ("http.get", None))}, "PermissionDeniedError"),
        ({"path": "old"}, "Error"),
        ({"path": "missing/out"}, "Error"),
        ({"path": ".git/config"}, "Error"),
        ({"path": "folder", "options": "{ overwrite: true }"}, "Error"),
        ({"options": "{ maxBytes: -1 }"}, "RangeError"),
        ({"options": "{ timeout: 1.5 }"}, "RangeError"),
        ({"options": "{ maxBytes: NaN }"}, "RangeError"),
    ],
)
def test_what_cannot_work_is_refused_before_any_request(
    server, download, tmp_path, arguments, name
):
    (tmp_path / "old").write_text("old")
    (tmp_path / "folder").mkdir()
    (tmp_path / ".git").mkdir()
    assert download(**arguments).error.name == name
    assert server.connections == 0


@pytest.mark.parametrize(
    ("suffix", "encoding", "body"),
    [
        ("", "gzip", gzip.compress(TEXT)),
        ("", "X-GZIP", gzip.compress(TEXT)),
        (".gz", "zstd", zstd.compress(TEXT)),
        (".gz?v=1", None, gzip.compress(TEXT)),
        (".zst", None, zstd.compress(TEXT)),
        (".csv", None, TEXT),
    ],
    ids=range(6),
)
def test_decompression_goes_by_header_then_suffix(
    server, download, tmp_path, suffix, encoding, body
):
    headers = {"content-encoding": encoding} if encoding else {}
    server.handler = lambda request: Reply(body, headers=headers)
    url = f"https://a.test/data{suffix}"
    assert download("{ decompress: true, maxBytes: 800 }", url=url).value[2] == 800
    assert (tmp_path / "out").read_bytes() == TEXT
    assert download("{ overwrite: true }", url=url).ok
    assert (tmp_path / "out").read_bytes() == body


def test_the_error_page_of_a_compressed_file_is_saved_as_it_is(server, download):
    server.handler = lambda request: Reply("not found", 404)
    assert download("{ decompress: true }", url="https://a.test/data.gz").value[:3] == [
        404,
        "out",
        9,
    ]


GZIP = {"content-encoding": "gzip"}
FAILURES = {
    "too large": (lambda server: Reply(iter([bytes(600)] * 2)), "RangeError"),
    "inflates too far": (lambda server: Reply(gzip.compress(bytes(1001)), 200, GZIP), "RangeError"),
    "corrupt": (lambda server: Reply(gzip.compress(TEXT)[:-6], 200, GZIP), "Error"),
    "cut short": (lambda server: Raw(b"HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\nabc"), "Error"),
    "too slow": (lambda server: Reply(server.drip()), "Error"),
    "over quota": (lambda server: Reply(bytes(999)), "QuotaExceededError"),
}


@pytest.mark.parametrize(("reply", "name"), FAILURES.values(), ids=FAILURES)
def test_a_failure_leaves_the_old_file_and_no_other(server, download, tmp_path, reply, name):
    (tmp_path / "out").write_text("old")
    server.handler = lambda request: reply(server)
    timeout = 300 if reply is FAILURES["too slow"][0] else 60_000
    size_limit = 900 if name == "QuotaExceededError" else 10_000
    result = download(
        f"{{ overwrite: true, decompress: true, maxBytes: 1000, timeout: {timeout} }}",
        blueprint={"vfs": {"mode": "per_session", "size_limit": size_limit}},
    )
    assert result.error.name == name
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"out": "old"}


def test_each_hop_is_checked_as_a_download(server, download, tmp_path):
    server.handler = lambda request: Reply(status=302, headers={"location": "https://b.test/"})
    result = download(blueprint=allowing(("http.download", 'host == "a.test"'), ("fs.write", None)))
    assert result.error.capability == "http.download"
    assert len(server.requests) == 1
    assert not any(tmp_path.iterdir())


def test_a_file_may_be_larger_than_memory(server, download):
    server.handler = lambda request: Reply(bytes(2**20) for _ in range(20))
    assert download(limits=submilli.Limits(memory=2 * 2**20)).value[2] == 20 * 2**20
