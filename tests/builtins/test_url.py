"""What `URL` and `URLSearchParams` cost."""

from submilli import Limits
from tests.support import error_of, run


def test_appending_to_a_urls_query_is_linear():
    def fuel(count):
        result = run(f"""
            const url = new URL("https://a.test/");
            for (let i = 0; i < {count}; i++) url.searchParams.append("id", "7");
            return url.search.length""")
        assert result.value == 5 * count
        return result.usage.fuel

    assert fuel(4000) < 11 * fuel(400)


def test_hoarded_urls_count_as_memory():
    source = """
        const text = "https://a.test/" + "x".repeat(50000), all = [];
        for (let i = 0; i < 100; i++) all.push(new URL(text))"""
    assert error_of(source, limits=Limits(memory=2 << 20)).kind == "memory_exhausted"


def test_a_query_that_repeats_one_long_value_pays_for_its_text():
    source = """
        const value = "x".repeat(100000), params = new URLSearchParams();
        for (let i = 0; i < 100; i++) params.append("v", value);
        return params.toString().length"""
    assert error_of(source, limits=Limits(memory=2 << 20)).kind == "memory_exhausted"
