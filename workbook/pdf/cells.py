"""Cells as Typst, in two steps: all are read, then each is written as pandoc answers."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from lxml.etree import _Element as Element

from workbook.errors import WorkbookError
from workbook.pdf import html, outputs, pandoc, plotly_figures, quotes
from workbook.pdf.formulas import Formulas
from workbook.pdf.html import HtmlWriter
from workbook.pdf.pictures import Size
from workbook.reading.notebook import Cell

# Gives Typst in stretches that can each be typeset alone.
Pending = Callable[[HtmlWriter], list[str]]

_MAY_HOLD_MATHS = re.compile("[$\\\\\ue000]")


@dataclass
class CellReader:
    """What it hands out may be called while `converting`."""

    formulas: Formulas = field(default_factory=Formulas)
    _markdown: list[str] = field(default_factory=list)
    _html: Mapping[str, str] = field(default_factory=dict)
    _plotly: list[dict[str, Any]] = field(default_factory=list)
    _plotly_pictures: list[bytes | WorkbookError] = field(default_factory=list)
    _figures: int = 0

    @contextmanager
    def converting(self) -> Iterator[None]:
        with (
            pandoc.converting("markdown", self._markdown) as self._html,
            pandoc.converting("formulas", self.formulas.to_convert()) as mathml,
        ):
            self.formulas.mathml = mathml
            self._plotly_pictures = plotly_figures.draw(self._plotly)
            yield

    def prose(self, markdown: str) -> Callable[[], Element]:
        parsed = self._parsed(markdown)
        return lambda: quotes.curl_prose(parsed())

    def source(self, cell: Cell, language: str) -> Pending:
        if cell["cell_type"] == "markdown":
            tree = self.prose(cell["source"])
            return lambda writer: _blocks(tree(), writer)
        is_code = cell["cell_type"] == "code"
        return lambda _: [html.code_block(cell["source"], language if is_code else "")]

    def output(self, shown: outputs.Shown) -> Pending:
        match shown:
            case outputs.Text():
                return partial(_text, shown)
            case outputs.Line(text):
                return lambda writer: [writer.media.stand_in(text)]
            case outputs.Pages(pdf):
                return lambda writer: [writer.media.pages(pdf)]
            case outputs.Markdown(text):
                tree = self._parsed(text)
                return lambda writer: _blocks(tree(), writer)
            case outputs.Latex(text):
                lifted = self.formulas.lift_from_text(text)
                return lambda writer: [writer.text(lifted)]
            case outputs.Html(body):
                self._lift_maths(body)
                return partial(_html, shown)
            case outputs.Picture(content, size, caption):
                caption = quotes.curled(self.formulas.lift_from_text(caption))
                return partial(self._figure, content, size, caption)
            case outputs.Plotly(figure):
                self._plotly.append(figure)
                return partial(self._plotly_figure, len(self._plotly) - 1)

    def _parsed(self, markdown: str) -> Callable[[], Element]:
        lifted = self.formulas.lift_from_markdown(markdown, html_tags=html.MARKDOWN_TAGS)
        self._markdown.append(lifted)
        return lambda: html.parse_markdown(self._html[lifted])

    def _lift_maths(self, body: Element) -> None:
        for element in body.iter():
            for side in ("text", "tail"):
                if _MAY_HOLD_MATHS.search(text := getattr(element, side) or ""):
                    setattr(element, side, self.formulas.lift_from_text(text))

    def _figure(
        self, picture: bytes, size: Size, caption: str, writer: HtmlWriter
    ) -> list[str]:
        self._figures += 1
        drawing = writer.media.album.add(picture, size)
        return [f"#numbered-figure({self._figures})[{drawing}][{writer.text(caption)}]"]

    def _plotly_figure(self, number: int, writer: HtmlWriter) -> list[str]:
        picture = self._plotly_pictures[number]
        if isinstance(picture, WorkbookError):
            raise picture
        width = self._plotly[number].get("layout", {}).get("width")
        return self._figure(picture, Size(width or plotly_figures.SCREEN_WIDTH), "", writer)


def _blocks(body: Element, writer: HtmlWriter) -> list[str]:
    stretches = [writer.text(body.text)]
    stretches += [writer.element(child) + writer.text(child.tail) for child in body]
    return [stretch for stretch in stretches if stretch]


def _text(shown: outputs.Text, writer: HtmlWriter) -> list[str]:
    if shown.is_fallback:
        writer.media.notes.append("an interactive output is printed as its text")
    if not shown.text.strip():
        return []
    return [html.printed_block(shown.text, is_error=shown.is_error)]


def _html(shown: outputs.Html, writer: HtmlWriter) -> list[str]:
    if shown.lost_scripts:
        writer.media.notes.append("an output is printed without its scripts and buttons")
    return [writer.inside(shown.body)]
