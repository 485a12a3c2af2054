"""Small notebooks to export, and ways to read the result."""

import base64
import io
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image
from pypdf import PdfReader
from pypdfium2 import PdfDocument

from helpers.locations import NOTEBOOKS
from workbook.errors import WorkbookError
from workbook.handin.export import export as export_notebooks
from workbook.pdf import pandoc
from workbook.reading.notebook import parse

BIN = Path(sys.executable).parent
SOLVED = sorted(NOTEBOOKS.glob("*/*.ipynb"))
every_notebook = pytest.mark.parametrize("path", SOLVED, ids=lambda path: path.stem)


def notebook(*cells):
    """A string stands for a Markdown cell."""
    return new_notebook(
        cells=[new_markdown_cell(c) if isinstance(c, str) else c for c in cells]
    )


def save(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(nbformat.from_dict(notebook(*cells)), path)
    return path


def showing(bundle):
    return new_code_cell(
        "show()", execution_count=1, outputs=[new_output("display_data", bundle)]
    )


def printing(text):
    return new_code_cell(
        "show()", execution_count=1, outputs=[new_output("stream", text=text)]
    )


def png(colour):
    Image.new("RGB", (40, 20), colour).save(data := io.BytesIO(), "png")
    return base64.b64encode(data.getvalue()).decode()


def typeset_cells(*cells, name="", folder=Path()):
    parsed = parse(
        nbformat.writes(nbformat.from_dict(notebook(*cells))), folder / "mine.ipynb"
    )
    return export_notebooks([parsed], sheet="mine", name=name).printed


def export(*cells, name="", folder=Path()):
    return typeset_cells(*cells, name=name, folder=folder).pdf


def faults_of(*cells, folder=Path()):
    with pytest.raises(WorkbookError) as refusal:
        export(*cells, folder=folder)
    return str(refusal.value).split("\n")


def pages(pdf):
    return PdfReader(io.BytesIO(pdf)).pages


def squashed(text):
    """Without spaces, and with mathematical letters as plain ones."""
    return "".join(unicodedata.normalize("NFKC", text).replace("\ufe00", "").split())


def texts_of(pdf):
    """Of each page, by PDFium: pypdf takes seconds over a page with a drawing."""
    with PdfDocument(pdf) as document:
        return [squashed(page.get_textpage().get_text_range()) for page in document]


def text_of(pdf, first=1):
    return "".join(texts_of(pdf)[first:])


def pictures_of(pdf, folder):
    """The pages after the first, in colour at 72 pixels an inch."""
    if not shutil.which("pdftoppm"):
        pytest.skip("needs pdftoppm")
    subprocess.run(
        ["pdftoppm", "-r", "72", "-f", "2", "-", folder / "page"], input=pdf, check=True
    )
    return [Image.open(path).copy() for path in sorted(folder.glob("page*.ppm"))]


def converted(kind, texts):
    """Pandoc's answers, all at once."""
    with pandoc.converting(kind, texts) as answers:
        return {text: answers[text] for text in texts}
