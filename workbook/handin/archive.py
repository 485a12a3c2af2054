"""The code archive. Nothing goes in on a guess: here the input may be the private data."""

__lazy_modules__ = ["importlib.metadata", "zipfile"]

import io
import os
import zipfile
from collections.abc import Mapping, Sequence
from importlib.metadata import requires
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from helpers.locations import DATA, PACKAGE, SOLUTIONS_SUFFIX
from workbook.errors import WorkbookError, at
from workbook.files import absolute, files_under
from workbook.handin.scrub import (
    scrubbed_bundle,
    scrubbed_pages,
    scrubbed_picture,
    scrubbed_text,
)
from workbook.reading.notebook import Cell, Notebook, read_file
from workbook.reading.parts import Problem
from workbook.reading.roles import Role

_PICTURE_SUFFIXES = {".png", ".jpg", ".jpeg", ".gif", ".webp", ".tif", ".tiff", ".heic"}


class Archive(NamedTuple):
    content: bytes
    # Both as paths from the sheet's folder.
    packed: list[str]
    left: list[str]


def included_files(paths: Sequence[Path]) -> list[Path]:
    """What `--include` names. A folder stands for its files, hidden ones apart."""
    files = []
    for path in map(absolute, paths):
        if not path.exists():
            raise WorkbookError(f"--include: {path} does not exist")
        below = [file for file in files_under(path) if _is_own(file, path)]
        files += below if path.is_dir() else [path]
    return files


def code_archive(
    name: str,
    problems: Sequence[Problem],
    shown: Mapping[Path, set[int]],
    *,
    include: Sequence[Path],
    out: Path,
) -> Archive:
    """`shown` are the pictures and pages that the cells show; `out` is not looked into."""
    folder = absolute(problems[0].notebook.path.parent)
    present = _present(folder, absolute(out))
    contents = {file: _content(file) for file in _python_files(folder, present)}
    contents |= {
        absolute(file): _shown_content(file, pages) for file, pages in shown.items()
    }
    contents |= {file: _content(file) for file in include}
    for problem in problems:
        with at(problem.notebook.path):
            contents[absolute(problem.notebook.path)] = (
                _handed_in(problem).to_json().encode()
            )

    def named(files: set[Path]) -> list[str]:
        return sorted(Path(os.path.relpath(file, folder)).as_posix() for file in files)

    packed, left = named(set(contents)), named(set(present) - set(contents))
    # Our package would shadow a student's own of the same name.
    if not {folder / "helpers.py", folder / "helpers/__init__.py"} & contents.keys():
        contents = _helpers(folder / "helpers") | contents
        packed.append("helpers/")
    top = Path(os.path.commonpath([folder, *contents]))
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
        for file, content in contents.items():
            entry = zipfile.ZipInfo((name / file.relative_to(top)).as_posix())
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return Archive(zipped.getvalue(), packed, left)


def _present(folder: Path, out: Path) -> list[Path]:
    """The files that the user would expect to hear about."""
    is_inside = out != folder and out.is_relative_to(folder)
    return [
        file
        for file in files_under(folder)
        if not (is_inside and file.is_relative_to(out))
        and not file.is_relative_to(PACKAGE)
        and not file.name.endswith(SOLUTIONS_SUFFIX)
    ]


def _python_files(folder: Path, present: list[Path]) -> list[Path]:
    other_sheets = {file.parent for file in present if file.suffix == ".ipynb"} - {folder}
    return [
        file
        for file in present
        if file.suffix == ".py"
        and _is_own(file, folder)
        and other_sheets.isdisjoint(file.parents)
    ]


def _is_own(file: Path, folder: Path) -> bool:
    """Not hidden, and not a link to somewhere else."""
    is_inside = file.resolve().is_relative_to(folder.resolve())
    return is_inside and file.is_file() and not file.name.startswith(".")


def _content(file: Path) -> bytes:
    with at(file):
        content = read_file(file)
        is_picture = file.suffix.lower() in _PICTURE_SUFFIXES
        return scrubbed_picture(content) if is_picture else content


def _shown_content(file: Path, pages: set[int]) -> bytes:
    with at(file):
        content = read_file(file)
        return scrubbed_pages(content, pages) if pages else scrubbed_picture(content)


def _helpers(package: Path) -> dict[Path, bytes]:
    modules = (
        m for m in PACKAGE.rglob("*.py") if "bundled" not in m.relative_to(PACKAGE).parts
    )
    files = {package / module.relative_to(PACKAGE): module for module in sorted(modules)}
    files |= {package / "bundled/data" / t.name: t for t in sorted(DATA.glob("*.*"))}
    needed = [line for line in requires("dp-workbook") or [] if "extra ==" not in line]
    contents = {place: file.read_bytes() for place, file in files.items()}
    return contents | {package / "requirements.txt": "\n".join([*needed, ""]).encode()}


def _handed_in(problem: Problem) -> Notebook:
    """Without hints or marking notes, in its cells or its metadata."""
    cells = [
        _scrubbed(cell)
        for cell, role in problem.cells
        if role not in (Role.HINT, Role.RUBRIC) and cell["source"].strip()
    ]
    if problem.given:
        return problem.notebook.with_cells(cells, practice=problem.given.to_metadata())
    return problem.notebook.with_cells(cells)


def _scrubbed(cell: Cell) -> Cell:
    cell = cell | {"source": scrubbed_text(cell["source"])}
    if "attachments" in cell:
        # Deleting a pasted picture's link leaves the picture in the cell.
        cell["attachments"] = {
            name: scrubbed_bundle(bundle)
            for name, bundle in cell["attachments"].items()
            if f"attachment:{name}" in unquote(cell["source"]) + cell["source"]
        }
    if "outputs" in cell:
        cell["outputs"] = [
            output | {"data": scrubbed_bundle(output["data"])}
            if "data" in output
            else output
            for output in cell["outputs"]
        ]
    return cell
