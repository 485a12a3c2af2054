"""One submission's row: a mark for each of the sheet's parts."""

import functools
import os
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from helpers.verdicts import NOT_ATTEMPTED, PASSED, WRONG, fingerprint
from workbook.errors import WorkbookError
from workbook.marking.examination import UNHEARD, Run, examine
from workbook.marking.scheme import ProblemScheme, Scheme
from workbook.marking.submission import copy_to, furnish, notebooks_for
from workbook.practice.standing import Evidence, gather, standing
from workbook.reading.given import Given, Needs
from workbook.reading.notebook import Notebook, read
from workbook.reading.parts import Edition, problem_in
from workbook.reading.roles import Role, is_code, tagged
from workbook.running.preloading import libraries_in
from workbook.running.runner import Runner

MISSING = "missing"
_LONGEST_DETAIL = 500


class Mark(NamedTuple):
    status: str
    detail: str = ""
    # Whether the code that the sheet asks for has judges, and passed them all.
    code_passed: bool = False
    # Whether it has writing or a plot that the sheet asks for, or code with no judge.
    awaits_reader: bool = False
    points: float = 0


@dataclass
class Row:
    # In the order of the scheme's columns.
    marks: list[Mark] = field(default_factory=list)
    # What could not be read, and the first error of each part.
    faults: list[str] = field(default_factory=list)
    is_unreadable: bool = False

    @property
    def points_for_a_reader(self) -> float:
        return sum(mark.points for mark in self.marks if mark.awaits_reader)

    def notes(self, columns: list[str]) -> list[str]:
        """The faults, and why each wrong part is wrong."""
        marks = zip(columns, self.marks, strict=True)
        wrong = [f"{label}: {mark.detail}" for label, mark in marks if mark.status == WRONG]
        said = "\n".join(wrong)
        return [*(f for f in self.faults if f.removesuffix(".") not in said), *wrong]


def row_for(runner: Runner, submission: Path, scheme: Scheme, *, seconds: int) -> Row:
    """After `seconds` in all, no further cell is started."""
    deadline = time.monotonic() + seconds
    run = _run_for(runner, scheme, deadline)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as private:
        scratch = Path(private, "submission")
        try:
            copy_to(scratch, submission)
            found = notebooks_for(scheme, scratch)
        except Exception as error:  # nothing in one submission may stop the class
            cause = _cause(error, scratch)
            return Row([Mark(MISSING, cause) for _ in scheme.columns], [cause], True)
        row = Row(faults=[_short(f"{name} was not marked") for name in found.others])
        for problem in scheme.problems:
            try:
                if not (path := found.answering.get(problem.file_name)):
                    raise WorkbookError(f"{problem.file_name} is not there")
                furnish(path.parent, scheme)  # again, since a notebook may have changed it
                _add_marks(row, run, read(path), problem)
            except Exception as error:
                cause = _cause(error, scratch)
                row.marks += [Mark(MISSING, cause) for _ in problem.labels]
                row.faults.append(cause)
    if time.monotonic() > deadline:
        row.faults.append(f"it ran for over {seconds} s in all")
    return row


def _run_for(runner: Runner, scheme: Scheme, deadline: float) -> Run:
    code = (content for file, content in scheme.files.items() if file.suffix == ".py")
    libraries = libraries_in(b"\n".join(code).decode(errors="replace"))
    return functools.partial(runner.run, deadline=deadline, preload=libraries)


def _add_marks(row: Row, run: Run, notebook: Notebook, problem: ProblemScheme) -> None:
    given = _given_to(notebook, problem.given)
    findings = examine(run, problem_in(notebook, given=given), problem)
    evidence = gather(problem_in(notebook, given=given))
    for label, failure in findings.failures.items():
        if failure != UNHEARD or evidence[label].code:
            evidence[label].errors.append(failure)
    for label, found in evidence.items():
        place = label if label in problem.labels else notebook.path.name
        row.faults += [_short(f"{place}: {error}") for error in found.errors[:1]]
    for needs in given.parts:
        verdicts = findings.verdicts.get(needs.label, [])
        mark = _mark(needs, evidence[needs.label], verdicts)
        row.marks.append(mark._replace(points=problem.points[needs.label]))


def _cause(error: Exception, scratch: Path) -> str:
    cause = str(error)
    if not isinstance(error, WorkbookError | OSError):
        cause = f"it could not be marked ({type(error).__name__}: {error})"
    return _short(cause.replace(f"{scratch}{os.sep}", ""))


def _given_to(notebook: Notebook, by_the_sheet: Given) -> Given:
    """The sheet's parts. An edited check or an earlier wording is no student's work.

    The notebook's own record may say what else was given: that can only take credit away.
    """
    checks = [c["source"] for c in notebook.cells if is_code(c) and tagged(c, "check")]
    cells, lines = dict.fromkeys(map(fingerprint, checks), Role.CHECK), by_the_sheet.lines
    with suppress(WorkbookError):
        if recorded := problem_in(notebook).given:
            cells, lines = cells | recorded.cells, lines | recorded.lines
    return Given(by_the_sheet.parts, cells | by_the_sheet.cells, lines)


def _mark(needs: Needs, evidence: Evidence, verdicts: list[dict[str, Any]]) -> Mark:
    if needs.code and not needs.functions and not evidence.code:
        # An answer that is a variable has no stub, so its judge takes a blank for wrong.
        verdicts = [verdict for verdict in verdicts if verdict["status"] != WRONG]
    is_attempted = any(verdict["status"] != NOT_ATTEMPTED for verdict in verdicts)
    if not evidence.has_heading and not is_attempted and not evidence.errors:
        return Mark(MISSING, f"there is no heading `## {needs.label}`")
    evidence.verdicts = {str(place): verdict for place, verdict in enumerate(verdicts)}
    evidence.failed_checks = []
    found = standing(needs, evidence, Edition.PRACTICE)

    optional = [v for v in verdicts if _is_optional(v["functions"], needs)]
    required = [v["status"] for v in verdicts if v not in optional] if needs.code else []
    has_unjudged_code = (
        needs.code and evidence.code and not required and not evidence.errors
    )
    has_writing_or_plot = evidence.writing or evidence.figure
    return Mark(
        found.status,
        _short(found.detail),
        code_passed=set(required) == {PASSED},
        awaits_reader=has_unjudged_code
        or ((needs.writing or needs.figure) and has_writing_or_plot),
    )


def _is_optional(functions: list[str], needs: Needs) -> bool:
    """A judge with no parameters does not say what it judges, so it counts."""
    return bool(functions and needs.functions) and set(functions).isdisjoint(
        needs.functions
    )


def _short(text: str) -> str:
    """One printable line: it may be a student's text, on its way to a terminal."""
    printable = "".join(c if c.isprintable() else " " for c in text[:_LONGEST_DETAIL])
    return " ".join(printable.split())
