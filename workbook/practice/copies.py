"""The files of a working copy of a sheet, by their paths inside its folder."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from helpers.checks.judges import FOLDER
from helpers.locations import SOLUTIONS_SUFFIX
from workbook.errors import WorkbookError
from workbook.files import files_under
from workbook.lab.kernel import kernel_metadata
from workbook.practice.edition import unsolved
from workbook.practice.solutions import packed_solutions
from workbook.reading.notebook import Notebook, read
from workbook.reading.parts import Edition, Problem, problem_in
from workbook.reading.roles import is_code, statements
from workbook.reading.sheets import Sheet

_PICTURE = re.compile(
    r"""!\[[^\]]*\]\(<?([^)>#?"]+?)>?[)#? ]|<img[^>]*\bsrc=["']([^"']+)"""
)


def sheet_files(sheet: Sheet) -> list[Path]:
    files = (file.relative_to(sheet.folder) for file in files_under(sheet.folder))
    return [file for file in files if not file.name.startswith(".")]


def solved_copy(sheet: Sheet) -> dict[Path, bytes]:
    return {file: (sheet.folder / file).read_bytes() for file in sheet_files(sheet)}


def practice_copy(sheet: Sheet, *, with_help: bool) -> dict[Path, bytes]:
    """With the judges, and what its cells import or show. Other files may be solutions."""
    present = sheet_files(sheet)
    wanted = {f for f in present if f.parts[0] == FOLDER and f.suffix != ".gz"}
    made = {}
    for path in sheet.paths:
        solved = solved_problem(path)
        practice = unsolved(solved, with_help=with_help)
        if practice.language == "python":
            practice.content["metadata"] |= kernel_metadata()
        made[Path(path.name)] = practice.to_json().encode()
        if with_help:
            made[Path(FOLDER, path.stem + SOLUTIONS_SUFFIX)] = packed_solutions(solved)
        wanted.update(_used_by(practice))
    copied = {f: (sheet.folder / f).read_bytes() for f in present if f in wanted}
    return copied | made


def solved_problem(path: Path) -> Problem:
    problem = problem_in(read(path), solved=True)
    if problem.edition is not Edition.SOLVED:
        raise WorkbookError(
            f"{path} is not a solved notebook: none of its cells is tagged `solution`"
        )
    return problem


def _used_by(notebook: Notebook) -> Iterator[Path]:
    for cell in notebook.cells:
        if not is_code(cell):
            links = _PICTURE.findall(cell["source"])
            yield from (Path(unquote("".join(link))) for link in links)
        for statement in statements(cell["source"]) if is_code(cell) else []:
            if isinstance(statement, ast.ImportFrom):
                yield Path(f"{statement.module}.py")
            elif isinstance(statement, ast.Import):
                yield from (Path(f"{alias.name}.py") for alias in statement.names)
