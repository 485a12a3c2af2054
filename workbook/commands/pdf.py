"""`workbook pdf`: a PDF for each sheet, and its code archive."""

import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from helpers.verdicts import WRONG
from workbook.commands.loading import Loaded, load
from workbook.commands.terminal import listed, progress, report_error, standing_line, strays
from workbook.errors import WorkbookError
from workbook.files import write_whole
from workbook.handin.archive import code_archive, included_files
from workbook.handin.export import Export, export
from workbook.handin.forms import Form, left_out
from workbook.practice.standing import sheet_standings
from workbook.running.cores import workers


@dataclass
class _Request:
    out: Path
    name: str
    form: Form
    include: list[Path]
    ran: bool

    def pdf_for(self, sheet: str) -> Path:
        suffix = f"-{self.form}" if self.form.is_for_staff else ""
        return self.out / f"{sheet}{suffix}.pdf"


@dataclass
class _Written:
    notes: list[str]
    files: list[str]


def pdf(
    paths: Sequence[Path],
    *,
    out: Path,
    name: str,
    form: str,
    include: Sequence[Path],
    run: bool,
    timeout: int,
) -> bool:
    request = _Request(out, name, Form(form), included_files(include), run)
    sheets = load(paths, run=run, timeout=timeout)
    progress("Typesetting")
    with ThreadPoolExecutor(workers()) as pool:
        exports = [pool.submit(_write, loaded, request) for loaded in sheets]
    progress("")
    files, all_written = [], True
    for loaded, outcome in zip(sheets, exports, strict=True):
        try:
            written = outcome.result()
        except WorkbookError as error:
            all_written = False
            report_error(error)
            _warn_of_no_pdf(loaded.sheet.name, request)
            continue
        for note in written.notes:
            print(note)
        files += written.files
    if files:
        print(
            "Written:" if request.form.is_for_staff else "Upload to Gradescope:",
            *files,
            sep="\n  ",
        )
    return all_written


def _write(loaded: Loaded, request: _Request) -> _Written:
    sheet = loaded.sheet.name
    exported = _export(loaded, request)
    pdf_path = request.pdf_for(sheet)
    written = _Written(list(_notes(loaded, exported, request.form)), [str(pdf_path)])
    if archive := exported.archive:
        write_whole(zip_path := request.out / f"{sheet}-code.zip", archive.content)
        written.files.append(f"{zip_path} (if the course asks for code)")
        written.notes.append(f"{zip_path.name} holds: {listed(archive.packed)}")
        if archive.left:
            written.notes.append(
                f"{zip_path.name} leaves out: {listed(archive.left)} (see --include)"
            )
    write_whole(pdf_path, exported.printed.pdf)
    return written


def _export(loaded: Loaded, request: _Request) -> Export:
    """An unreadable notebook stops the sheet, but the others' faults are told with it."""
    faults = [str(error) for error in loaded.errors.values()]
    pack = partial(
        code_archive, loaded.sheet.name, include=request.include, out=request.out
    )
    try:
        if loaded.results:
            exported = export(
                [result.problem.notebook for result in loaded.results],
                sheet=loaded.sheet.name,
                name=request.name,
                form=request.form,
                ran=request.ran,
                pack=None if request.form.is_for_staff else pack,
            )
    except WorkbookError as error:
        faults.append(str(error))
    if faults:
        raise WorkbookError("\n".join(faults))
    return exported


def _notes(loaded: Loaded, exported: Export, form: Form) -> Iterator[str]:
    sheet = loaded.sheet.name
    pairs = zip(exported.problems, loaded.results, strict=True)
    parts = sheet_standings((p, run.closing) for p, run in pairs if p.given)
    if open_parts := [part for part in parts if not part.done or part.status == WRONG]:
        yield "Exported, but not finished:"
        yield from (f"  {standing_line(sheet, part)}" for part in open_parts)
    yield from strays(exported.problems)
    yield from exported.printed.notes
    if form is Form.HAND_IN and (omitted := left_out(exported.problems, form)):
        yield f"{sheet}.pdf has left out: {omitted}. --form full prints more."


def _warn_of_no_pdf(sheet: str, request: _Request) -> None:
    message = f"No PDF was written for {sheet}."
    if (old := request.pdf_for(sheet)).exists():
        message += f" {old} is from an older export: do not upload it."
    print(message, file=sys.stderr)
