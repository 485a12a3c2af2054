"""A sheet's sections as Typst, with every fault that can be seen before typesetting."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, NoReturn

from workbook.errors import WorkbookError
from workbook.pdf import outputs
from workbook.pdf.cells import CellReader, Pending
from workbook.pdf.contents import Chapter, Contents, Excerpt, Frame, Section, ShownFiles
from workbook.pdf.html import HtmlWriter
from workbook.pdf.media import Media
from workbook.pdf.pictures import Album
from workbook.pdf.typst_code import boolean, quoted
from workbook.reading.notebook import Cell, Output
from workbook.reading.points import without_points, worth_in

MAX_CHARACTERS = 2_000_000
# The Typst of a paragraph that is short enough to be carried over to the next page.
_SHORT_PARAGRAPH = 2000


class Passage(NamedTuple):
    """Typst that can be set alone, or the fault that stands in its place."""

    place: str
    typst: str = ""
    fault: str = ""


@dataclass
class Document:
    cover: Passage
    passages: list[Passage] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    files: ShownFiles = field(default_factory=dict)


@dataclass
class _Item:
    """A heading, a cell's source or an output, read but not yet written."""

    place: str
    media: Media
    write: Pending
    is_prose: bool = False
    is_output: bool = False
    frame: Frame | None = None
    # Prose that introduces the section's last output, which must not be alone on a page.
    keeps_with_next: bool = False


def compose(contents: Contents, album: Album) -> Document:
    reader = CellReader()
    items = [
        item
        for chapter in contents.chapters
        for item in _ChapterReader(reader, album, chapter).items(contents.page_per_part)
    ]
    document = Document(_cover(contents))
    with reader.converting():
        for item in items:
            document.passages += _written(item, HtmlWriter(reader.formulas, item.media))
            document.notes += [f"{item.place}: {note}" for note in item.media.notes]
            for path, pages in item.media.files.items():
                document.files.setdefault(path, set()).update(pages)
    document.notes = list(dict.fromkeys(document.notes))
    return document


def _cover(contents: Contents) -> Passage:
    name = "none" if contents.name is None else quoted(contents.name)
    options = (
        f"{quoted(contents.title)},name:{name},stamp:{quoted(contents.stamp)},"
        f"page-per-part:{boolean(contents.page_per_part)}"
    )
    return Passage("the name or the course title", f"#show: hand-in.with({options})\n")


def _written(item: _Item, writer: HtmlWriter) -> list[Passage]:
    stretches: list[str] = []
    try:
        stretches = item.write(writer)
    except WorkbookError as error:
        writer.faults.append(str(error))
    except RecursionError:
        writer.faults.append("it is nested too deeply")
    if stretches:
        if item.frame:
            stretches = [f"#{item.frame}[{''.join(stretches)}]"]
        if item.keeps_with_next and len(stretches[-1]) <= _SHORT_PARAGRAPH:
            stretches[-1] = f"#keep-with-next[{stretches[-1]}]"
        stretches[-1] += "\n\n"
    faults = [Passage(item.place, fault=fault) for fault in writer.faults]
    return faults + [Passage(item.place, typst) for typst in stretches]


@dataclass
class _ChapterReader:
    reader: CellReader
    album: Album
    chapter: Chapter
    characters: int = 0

    def items(self, page_per_part: bool) -> Iterator[_Item]:
        self.reader.formulas.start_notebook()
        level_above = 0
        for section in self.chapter.sections:
            # A problem's opening shares the page of its first part.
            starts_page = page_per_part and not (level_above == 1 and section.level == 2)
            level_above = section.level
            heading = _deferred(partial(self._heading, section, starts_page))
            yield _Item(section.place, self._media({}), heading)
            body = [item for excerpt in section.excerpts for item in self._cell(excerpt)]
            if len(body) > 1 and body[-1].is_output and body[-2].is_prose:
                body[-2].keeps_with_next = True
            yield from body

    def _cell(self, excerpt: Excerpt) -> Iterator[_Item]:
        cell, place = excerpt.cell, excerpt.place
        if self.characters > MAX_CHARACTERS:
            return
        if cell["source"].strip():
            source = _deferred(partial(self._source, cell))
            media = self._media(cell.get("attachments", {}))
            is_prose = cell["cell_type"] == "markdown"
            yield _Item(place, media, source, is_prose=is_prose, frame=excerpt.frame)
        for output in cell.get("outputs", []):
            if self.characters <= MAX_CHARACTERS:
                shown = _deferred(partial(self._output, output))
                yield _Item(place, self._media({}), shown, is_output=True)

    def _source(self, cell: Cell) -> Pending:
        self._count(cell["source"])
        return self.reader.source(cell, self.chapter.language)

    def _output(self, output: Output) -> Pending:
        match shown := outputs.shown(output):
            case outputs.Text(text) | outputs.Markdown(text) | outputs.Latex(text):
                self._count(text)
            case outputs.Html(body):
                self._count(body.text_content())
        return self.reader.output(shown)

    def _count(self, text: str) -> None:
        self.characters += len(re.sub(r"base64,[\w+/=]+", "", text))
        if self.characters > MAX_CHARACTERS:
            raise WorkbookError(f"the notebook passes {MAX_CHARACTERS:,} characters")

    def _media(self, attachments: dict[str, dict[str, str]]) -> Media:
        return Media(self.album, self.chapter.path.parent, attachments)

    def _heading(self, section: Section, starts_page: bool) -> Pending:
        options = (
            f"level:{section.level},points:{quoted(worth_in(section.heading))},"
            f"gap:{quoted(section.gap)},starts-page:{boolean(starts_page)}"
        )
        if not section.heading:  # it is listed by its file's name
            return lambda _: [f"#section({quoted(self.chapter.path.stem)},{options})[]"]
        whole = self.reader.prose(f"{'#' * section.level} {section.heading}")
        short = self.reader.prose(f"# {without_points(section.heading)}")

        def write(writer: HtmlWriter) -> list[str]:
            title, heading = writer.inside(short()[0]), writer.inside(whole())
            return [f"#section([{title}],{options})[{heading}]"]

        return write


def _deferred(read: Callable[[], Pending]) -> Pending:
    """A fault in reading waits until writing, so that faults come in the cells' order."""
    try:
        return read()
    except (WorkbookError, RecursionError) as error:
        return partial(_raise, error)


def _raise(error: Exception, _: HtmlWriter) -> NoReturn:
    raise error
