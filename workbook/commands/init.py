"""`workbook init`: a working copy of the sheets. It never overwrites a file."""

import os
from collections.abc import Sequence
from pathlib import Path

from helpers.locations import NOTEBOOKS, SOLUTIONS_SUFFIX
from workbook.commands.terminal import listed
from workbook.errors import WorkbookError
from workbook.files import write_whole
from workbook.lab.start_page import write_start_page
from workbook.practice.copies import practice_copy, sheet_files, solved_copy
from workbook.reading.sheets import Sheet, find_sheets


def init(folder: Path, *, practice: bool, sheets: Sequence[str], solutions: bool) -> bool:
    if not solutions and not practice:
        raise WorkbookError("--no-solutions goes with --practice")
    home = folder / "notebooks"
    files: dict[Path, bytes] = {}
    for sheet in find_sheets([*map(_sheet_folder, sheets)] or [NOTEBOOKS]):
        if not solutions:
            _require_no_earlier_copy(home / sheet.name)
        copy = practice_copy(sheet, with_help=solutions) if practice else solved_copy(sheet)
        files |= {home / sheet.name / path: content for path, content in copy.items()}
        _list_what_stays_behind(sheet, copy)

    new = {path: content for path, content in files.items() if not os.path.lexists(path)}
    for path, content in new.items():
        write_whole(path, content)
    written = sum(path.suffix == ".ipynb" for path in new)
    print(f"New {'practice' if practice else 'solved'} notebooks in {home}: {written}")
    if kept := sum(path.suffix == ".ipynb" for path in files) - written:
        print(f"Already there, and left as they are: {kept}")
    print(f"To begin, open {write_start_page(folder)}, or run `workbook lab` in {folder}")
    return True


def _sheet_folder(name: str) -> Path:
    """A plain name is one of the workbook's sheets, if it has one of that name."""
    ours = [sheet.name for sheet in find_sheets([NOTEBOOKS])]
    if name in ours:
        return NOTEBOOKS / name
    if not Path(name).is_dir():
        raise WorkbookError(f"{name} is neither a folder nor one of {', '.join(ours)}")
    return Path(name)


def _require_no_earlier_copy(target: Path) -> None:
    if any(target.glob("*.ipynb")) or any(target.rglob(f"*{SOLUTIONS_SUFFIX}")):
        raise WorkbookError(
            f"{target} has an earlier copy, which may hold solutions: name a new folder"
        )


def _list_what_stays_behind(sheet: Sheet, copy: dict[Path, bytes]) -> None:
    behind = [file.as_posix() for file in sheet_files(sheet) if file not in copy]
    if behind and sheet.folder.parent != NOTEBOOKS:
        print(f"Not copied from {sheet.name}, in case it is a solution: {listed(behind)}")
