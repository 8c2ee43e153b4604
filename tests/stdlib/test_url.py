"""`submilli:url`"""

import json

import pytest

import submilli

NO_QUERY = "new Map<string, string>()"


def run(expression):
    return submilli.run(
        f'import * as url from "submilli:url";\nfunction main() {{ return {expression}; }}'
    )


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("https://a.test", ["https", "a.test", None, "/", None]),
        ("HTTPS://u:p@A.Test..:443/x%20y/../é#", ["https", "a.test", None, "/%C3%A9", ""]),
        ("http://bücher.test:8080/?a#b c", ["http", "xn--bcher-kva.test", 8080, "/", "b%20c"]),
        ("https://[::0:1]:0/", ["https", "[::1]", 0, "/", None]),
        ("https://a.test\\@b.test/", ["https", "a.test", None, "/@b.test/", None]),
        ("postgres://DB.test:5432/app", ["postgres", "db.test", 5432, "/app", None]),
    ],
)
def test_parse(text, parts):
    fields = "u => [u.protocol, u.host, u.port, u.path, u.fragment]"
    assert run(f"[url.parse({json.dumps(text)})].map({fields})[0]").value == parts


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ('[...url.parse("https://a.test/?q=a+b&q=%C3%A9+").query]', [["q", "é "]]),
        ('[...url.decodeQuery("?a=1=2&&b&c=%zz;d")]', [["a", "1=2"], ["b", ""], ["c", "%zz;d"]]),
        ('url.encodeQuery(new Map([["b c", "&="], ["a", ""]]))', "b%20c=%26%3D&a="),
        ('url.encodeComponent("..!*\'()/😀\\ud800")', "..%21%2A%27%28%29%2F%F0%9F%98%80%EF%BF%BD"),
        ('url.decodeComponent("a+b%2f%F0%9F%98%80😀")', "a+b/😀😀"),
        ('url.decodeComponent("%F0%9F%98%80").length', 2),
        (f'url.build("HTTPS", "A.test", 443, "", {NO_QUERY}, null)', "https://a.test/"),
        (f'url.build("http", "[::1]", 81, "//x", {NO_QUERY}, "")', "http://[::1]:81//x#"),
        (
            'url.build("https", "a.test", null, "a b?c#d", new Map([["q", "x y"]]), "#top")',
            "https://a.test/a%20b%3Fc%23d?q=x%20y##top",
        ),
    ],
)
def test_results(expression, expected):
    result = run(expression)
    assert (result.error, result.value) == (None, expected)


@pytest.mark.parametrize(
    "expression",
    ['url.parse("/relative")', 'url.parse("https://")', 'url.parse("https://a.test:99999")']
    + [f'url.decodeComponent("{text}")' for text in ("%", "%4", "%zz", "%C3", "%ED%A0%80")]
    + [
        f"url.build({', '.join(map(json.dumps, parts))}, {NO_QUERY}, null)"
        for parts in [
            ("https:", "a.test", None, "/"),
            ("", "a.test", None, "/"),
            *[("https", host, None, "/") for host in ("", "a/b", "a\\b", "a?", "a#", "a@b", "a:1")],
            *[("https", "a.test", port, "/") for port in (-1, 1.5, 65536)],
            *[
                ("https", "a.test", None, p)
                for p in ("..", "/a/./b", "/%2E%2e/", "/a\\..", "/.\t.")
            ],
        ]
    ],
)
def test_malformed_input_is_a_type_error(expression):
    assert run(expression).error.name == "TypeError"


@pytest.mark.parametrize("function", ["encodeComponent", "decodeQuery"])
def test_work_is_paid_for_before_it_is_done(function):
    assert run(f'url.{function}("a&".repeat(15_000_000)) === null').error.kind in (
        "memory_exhausted",
        "fuel_exhausted",
    )
