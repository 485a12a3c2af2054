"""Pandoc's processes, and the Markdown extensions that it turns on text by text."""

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kit import converted, export

from workbook.errors import WorkbookError
from workbook.pdf import pandoc


def running():
    return [child for child in psutil.Process().children() if "pandoc" in child.name()]


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("a|b\n-|-\n1|2", "<table"),
        ("~~a~~", "<del>a"),
        ("- [ ] a", 'type="checkbox"'),
        ("- [X] a", "checked"),
        ("see https://example.org", 'href="https://example.org"'),
        ("see www.example.org", 'href="http://www.example.org"'),
        ("ask ta@example.org", 'href="mailto:ta@example.org"'),
    ],
)
def test_each_extension_works_as_the_only_one_in_its_text(typed, html):
    assert html in converted("markdown", [typed])[typed]


def test_an_early_start_serves_one_document_and_leaves_no_process():
    with pandoc.started_early():
        assert len(running()) == 2
        assert converted("markdown", ["a"]) == {"a": "<p>a</p>"}
        assert len(running()) == 1
        assert converted("markdown", ["b"]) == {"b": "<p>b</p>"}
    assert running() == []


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.lists(st.integers(0, 70), min_size=30, max_size=90), st.randoms())
def test_each_formula_gets_its_own_answer_in_any_order_of_asking(numbers, random):
    # Repeats, several batches, and some that pandoc complains of.
    formulas = {n: rf"\bad{{{n}}}" if n % 30 == 29 else f"x+{n}" for n in numbers}
    with pandoc.converting("formulas", map(formulas.get, numbers)) as answers:
        for n in random.sample(numbers, len(numbers)):
            expected = f"bad{{{n}}}" if n % 30 == 29 else f"<mn>{n}</mn>"
            assert expected in answers[formulas[n]]


def test_more_than_a_pipe_holds_goes_in_and_out_though_little_is_looked_up():
    texts = [f"{number} {'word ' * 4000}end" for number in range(10)]
    with pandoc.converting("markdown", texts) as answers:
        assert answers[texts[1]] == f"<p>{texts[1]}</p>"
    assert running() == []


@pytest.mark.parametrize(
    "script",
    [
        'error("broken")',
        'io.read("a") io.write([["<p>cut]]) io.flush() error("broken")',
        'io.read("a") io.write([["<p>a</p>"]], "\\n") error(("broken "):rep(20000))',
    ],
    ids=["before reading", "within an answer", "after one answer, at length"],
)
def test_a_failing_pandoc_stops_the_export_and_is_reported_once(
    monkeypatch, tmp_path, script
):
    (tmp_path / "broken.lua").write_text(script)
    monkeypatch.setattr(pandoc, "_SCRIPT", str(tmp_path / "broken.lua"))
    with pytest.raises(WorkbookError, match="broken") as failure:
        export("one $x$", "two " * 30_000, "three $y$")
    assert str(failure.value).count("pandoc failed") == 1
    assert running() == []
