"""From notebooks that have outputs to a PDF, or to a list of all that stands in its way."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from helpers.verdicts import PASSED
from workbook.errors import WorkbookError
from workbook.handin.archive import Archive
from workbook.handin.forms import Form, chapter, needs_outputs
from workbook.handin.tidy import tidied
from workbook.pdf.contents import Contents, Printed, ShownFiles
from workbook.pdf.typeset import typesetting
from workbook.practice.standing import standings
from workbook.reading.notebook import Notebook
from workbook.reading.outputs import STOPPED, describe, error_in, has_run, verdicts
from workbook.reading.parts import Edition, Problem, problem_in
from workbook.reading.roles import Role

# It gets the problems as printed, so the archive holds nothing that the PDF had to lose.
Packer = Callable[[list[Problem], ShownFiles], Archive]


class Export(NamedTuple):
    printed: Printed
    problems: list[Problem]
    archive: Archive | None


def export(
    notebooks: Sequence[Notebook],
    *,
    sheet: str,
    name: str = "",
    form: Form = Form.HAND_IN,
    ran: bool = False,
    pack: Packer | None = None,
) -> Export:
    """`ran` says that the outputs are from a fresh run, not those that were saved."""
    problems = [problem_in(tidied(n, ran=ran), solved=form.is_for_staff) for n in notebooks]
    if not any(cell["source"].strip() for n in notebooks for cell in n.cells):
        raise WorkbookError(f"{notebooks[0].path}: it is empty")
    faults = [fault for problem in problems for fault in _faults(problem, form, ran)]
    courses = [str(n.settings["course"]) for n in notebooks if "course" in n.settings]
    contents = Contents(
        title=courses[0] if courses else sheet,
        name=None if form.is_for_staff else name.strip(),
        chapters=[chapter(problem, form, _gaps(problem)) for problem in problems],
        page_per_part=form is not Form.HANDOUT,
        stamp="Marking key" if form is Form.KEY else "",
    )
    try:
        with typesetting(contents) as job:
            try:
                archive = pack(problems, job.files) if pack and not faults else None
            finally:  # the PDF's faults come first, since they name the cell
                printed = job.printed.result()
    except WorkbookError as error:
        faults.append(str(error))
    if faults:
        raise WorkbookError("\n".join(faults))
    return Export(printed, problems, archive)


def _gaps(problem: Problem) -> dict[str, str]:
    return {s.part: s.gap for s in standings(problem)} if problem.given else {}


def _faults(problem: Problem, form: Form, ran: bool) -> Iterator[str]:
    if form.is_for_staff and problem.edition is not Edition.SOLVED:
        yield (
            f"{problem.notebook.path}: a {form} is made from solved notebooks, "
            "whose answers are tagged `solution`"
        )
        return
    for part, piece in problem.pieces():
        place, error = problem.place(part, piece), error_in(piece.cell)
        # What a practice check finds goes to the terminal, and holds up nothing.
        is_forgiven = problem.given and piece.role is Role.CHECK
        if error and (not is_forgiven or error["ename"] == STOPPED):
            yield f"{place}: {describe(error)}"
        if problem.edition is not Edition.PRACTICE:
            failed = (v for v in verdicts(piece.cell) if v["status"] != PASSED)
            yield from (f"{place}: its check failed: {v['detail']}" for v in failed)
        if not ran and not has_run(piece.cell) and needs_outputs(problem, piece, form):
            yield f"{place}: it has not been run; run all cells and save"
