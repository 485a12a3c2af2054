"""The PDF against JupyterLab itself: its Markdown, its sanitizer and its MathJax."""

import itertools
import json
import re
from pathlib import Path

import nbformat
import pytest
from kit import SOLVED, converted, export, notebook, showing, squashed, text_of
from system.mathjax import generated, outline, typed
from system.mathjax.written import handed_to_typst

from workbook.errors import WorkbookError
from workbook.pdf import html, tables
from workbook.pdf.maths import complaints


@pytest.fixture(scope="module")
def tab(lab, shared_page):
    nbformat.write(notebook(), lab.folder / "blank.ipynb")
    shared_page.evaluate((Path(__file__).parent / "mathjax/render.js").read_text("utf-8"))
    return shared_page


@pytest.fixture(scope="module")
def vocabulary(tab):
    return tab.evaluate("vocabulary")


def rendered(tab, sources, mime="text/markdown"):
    return json.loads(
        tab.evaluate("job => render(job)", {"sources": sources, "mime": mime})
    )


def differences(tab, cells):
    """How the PDF's formulas differ from JupyterLab's, in words."""
    found = []
    both = zip(cells, rendered(tab, cells), handed_to_typst(cells), strict=True)
    for cell, shown, written in both:
        if len(shown["formulas"]) != len(written):
            found.append(
                f"{cell}\n  has {len(shown['formulas'])} formulas, not {len(written)}"
            )
            continue
        for formula, markup in zip(shown["formulas"], written, strict=True):
            if difference := difference_of(formula, markup):
                found.append(f"{formula['tex']}\n  {difference}")
    return found


def difference_of(formula, markup):
    try:
        theirs = outline.comparable(outline.of_mathjax(formula["tree"]))
    except outline.Unshown:
        return "JupyterLab shows an error"
    if isinstance(markup, WorkbookError):
        return f"is refused: {markup}"
    if not markup:
        return f"prints nothing, not {theirs}" if theirs else ""
    ours, display = outline.of_typst(markup)
    if outline.comparable(ours) != theirs:
        return f"JupyterLab: {theirs}\n  the PDF:    {outline.comparable(ours)}"
    return "" if display == formula["display"] else "only one of them displays it"


def require_none(found):
    assert not found, f"{len(found)} differ:\n" + "\n".join(found[:40])


def prose_of(path):
    """A notebook's Markdown, typed or put out by its code."""
    texts = []
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "markdown":
            texts.append(cell.source)
        bundles = (output.get("data", {}) for output in cell.get("outputs", []))
        texts += [
            bundle["text/markdown"] for bundle in bundles if "text/markdown" in bundle
        ]
    return texts


@pytest.mark.parametrize("path", SOLVED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_formula_of_the_workbook(tab, path):
    require_none(differences(tab, prose_of(path)))


def test_generated_formulas(tab):
    cells = generated.formulas(seed=1, count=200)
    require_none(differences(tab, cells))
    assert export(*cells).startswith(b"%PDF")


def test_hard_formulas(tab):
    require_none(differences(tab, typed.FORMULAS))
    assert export(*typed.FORMULAS).startswith(b"%PDF")


def test_dollars_pair_up_alike(tab):
    require_none(differences(tab, typed.DOLLARS))


def test_every_symbol_is_the_same_character(tab, vocabulary):
    commands = vocabulary["commands"]
    symbols = [f"\\{name}" for name, sign in commands.items() if sign and name.isalpha()]
    printable = sorted(set(symbols) - complaints.unprintable())
    assert len(printable) > 400
    require_none(differences(tab, [f"${symbol}$" for symbol in printable]))


def test_nothing_that_mathjax_knows_is_called_undefined(vocabulary):
    commands = [name for name in vocabulary["commands"] if name.isalpha()]
    environments = vocabulary["environments"]
    assert len(commands) > 800 and len(environments) > 50
    uses = {f"\\{name}": rf"$\{name}{{a}}{{b}}{{c}}{{d}}$" for name in commands}
    uses |= {name: rf"$\begin{{{name}}}{{c}}a\end{{{name}}}$" for name in environments}
    answers = zip(uses, handed_to_typst(list(uses.values())), strict=True)
    undefined = [
        name for name, (answer,) in answers if f"{name} is not defined" in str(answer)
    ]
    assert not undefined, (
        f"print these, or list them in unprintable.txt: {' '.join(undefined)}"
    )


@pytest.mark.parametrize(
    ("mime", "sources"), [("text/markdown", typed.MARKDOWN), ("text/html", typed.HTML)]
)
def test_the_same_words_are_seen(tab, mime, sources):
    cells = [s if mime == "text/markdown" else showing({mime: s}) for s in sources]
    between = "NEXT"
    printed = text_of(export(*itertools.chain(*((between, c) for c in cells)), between))
    # A page's number and running head may fall anywhere.
    ours = re.sub(r"show\(\)|\d+mine", "", printed).split(between)[1:-1]
    theirs = [squashed(shown["text"]) for shown in rendered(tab, sources, mime)]
    assert dict(zip(sources, ours, strict=True)) == dict(zip(sources, theirs, strict=True))


def test_the_same_words_are_struck_out(tab):
    pages = map(html.parse_markdown, converted("markdown", typed.TILDES).values())
    ours = [[part.text_content() for part in page.iter("del")] for page in pages]
    theirs = [shown["struck"] for shown in rendered(tab, typed.TILDES)]
    assert dict(zip(typed.TILDES, ours, strict=True)) == dict(
        zip(typed.TILDES, theirs, strict=True)
    )


def places_on_screen(cells):
    """Each cell's column, row, width and height, on the grid of the cells' edges."""
    lefts, tops = (
        sorted({round(cell[edge]) for cell in cells}) for edge in ("left", "top")
    )
    places = {}
    for cell in cells:
        columns = [
            x for x, edge in enumerate(lefts) if cell["left"] - 1 < edge < cell["right"] - 2
        ]
        rows = [
            y for y, edge in enumerate(tops) if cell["top"] - 1 < edge < cell["bottom"] - 2
        ]
        places[cell["text"]] = [columns[0], rows[0], len(columns), len(rows)]
    return places


def test_table_cells_lie_on_the_same_grid(tab):
    sources = typed.TABLES + generated.tables(seed=1, count=30)
    for source, shown in zip(sources, rendered(tab, sources, "text/html"), strict=True):
        typst = tables.table(html.parse(source)[0], lambda cell: cell.text, [])
        cells = re.findall(r"\((\d+,\d+,\d+,\d+),\w+,\w+,\[(?:#strong\[)?(\w+)", typst)
        ours = {text: [int(n) for n in place.split(",")] for place, text in cells}
        assert ours == places_on_screen(shown["tables"][0]), source


def test_redefinitions(tab):
    """This comes last, since MathJax keeps them for as long as the tab is open."""
    require_none(differences(tab, typed.REDEFINITIONS))
