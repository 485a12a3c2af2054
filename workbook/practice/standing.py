"""How each part of a notebook that has run stands: what is there, and what is missing."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from helpers.verdicts import NOT_ATTEMPTED, PASSED, WRONG
from workbook.reading.given import Needs, line_prints
from workbook.reading.notebook import Cell
from workbook.reading.outputs import (
    INTERRUPTED,
    STOPPED,
    describe,
    error_in,
    is_picture,
    verdicts,
)
from workbook.reading.parts import Edition, Piece, Problem
from workbook.reading.points import is_bonus
from workbook.reading.roles import Role, is_code
from workbook.reading.sheets import distinct_labels

WRITTEN_ONLY = "written only"
_OPENING = "set-up"


class Standing(NamedTuple):
    part: str
    status: str
    detail: str
    done: bool = False
    # What the PDF stamps under the part's heading.
    gap: str = ""
    # A bonus part that was left alone is not done, and need not be.
    is_waived: bool = False


@dataclass
class Evidence:
    """What one part holds."""

    has_heading: bool = False
    is_bonus: bool = False
    writing: bool = False
    code: bool = False
    figure: bool = False
    # The latest of each judge.
    verdicts: dict[str, dict[str, Any]] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)
    # Errors in a check's own cell, which matter only if no verdict came of it later.
    failed_checks: list[str] = field(default_factory=list)


def sheet_standings(
    judged: Iterable[tuple[Problem, Iterable[dict[str, Any]]]],
) -> list[Standing]:
    """Of several problems, each with its closing verdicts, under names that differ."""
    found = [(p.notebook.path, s) for p, closing in judged for s in standings(p, closing)]
    names = distinct_labels([(path, standing.part) for path, standing in found])
    return [s._replace(part=name) for (_, s), name in zip(found, names, strict=True)]


def standings(problem: Problem, closing: Iterable[dict[str, Any]] = ()) -> list[Standing]:
    """`closing` are verdicts given after the last cell; they replace earlier ones."""
    needs = {part.label: part for part in problem.given.parts} if problem.given else {}
    found = gather(problem)
    for verdict in closing:
        _record(found, verdict)
    return [
        standing(needs.get(label, Needs(label)), evidence, problem.edition)
        for label, evidence in found.items()
        if label != _OPENING or evidence.errors
    ]


def gather(problem: Problem) -> dict[str, Evidence]:
    expected = [part.label for part in problem.given.parts] if problem.given else []
    found = {label: Evidence() for label in [_OPENING, *expected]}
    stopped_in = ""
    for part in problem.parts:
        label = part.label or _OPENING
        evidence = found.setdefault(label, Evidence())
        evidence.has_heading = True
        evidence.is_bonus |= is_bonus(part.heading)
        if stopped_in:
            evidence.failed_checks.append(
                f"it was not run: the run stopped in {stopped_in}"
            )
        for piece in part.pieces:
            _note_work(evidence, piece, problem)
            for verdict in verdicts(piece.cell):
                _record(found, verdict)
            if error := error_in(piece.cell):
                _note_error(evidence, piece, error)
                stopped_in = label if error["ename"] == STOPPED else stopped_in
    return found


def standing(needs: Needs, evidence: Evidence, edition: Edition) -> Standing:
    heard = list(evidence.verdicts.values())
    wrong = [v for v in heard if v["status"] == WRONG]
    passed = [v for v in heard if v["status"] == PASSED]
    unwritten = [v for v in heard if v["status"] == NOT_ATTEMPTED]

    def is_required(verdict: dict[str, Any]) -> bool:
        if edition is not Edition.PRACTICE:
            return True
        named = set(verdict.get("functions") or needs.functions)
        return not named.isdisjoint(needs.functions)

    missing = _missing(needs, evidence, list(filter(is_required, unwritten)))
    errors = evidence.errors or ([] if heard else evidence.failed_checks)
    has_work = evidence.writing or evidence.code or evidence.figure
    if errors or wrong:
        status = WRONG
        notes = [*errors, *(_wrong_note(v, is_required(v)) for v in wrong)]
    elif passed and not any(map(is_required, unwritten)):
        status, notes = PASSED, ["the code checks out"]
    else:
        status, notes = WRITTEN_ONLY if has_work else NOT_ATTEMPTED, []
    if status != WRONG and (evidence.writing or evidence.figure):
        notes.append(f"the {'writing' if evidence.writing else 'plot'} is not graded")

    is_sound = not errors and not any(map(is_required, wrong))
    done = is_sound and not missing and status != NOT_ATTEMPTED
    detail = "; ".join(note.removesuffix(".") for note in [*notes, *missing])
    gap = _gap(needs, evidence)
    if status == NOT_ATTEMPTED and evidence.is_bonus:
        return Standing(needs.label, status, "it is a bonus", gap=gap, is_waived=True)
    return Standing(needs.label, status, detail, done, gap)


def _missing(
    needs: Needs, evidence: Evidence, unwritten: list[dict[str, Any]]
) -> list[str]:
    if not evidence.has_heading and (needs.writing or needs.code or needs.figure):
        return [f"its heading is missing: put back `## {needs.label}`"]
    missing = [verdict["detail"] for verdict in unwritten]
    if needs.code and not evidence.code and not evidence.verdicts:
        missing.append("no code yet")
    if needs.writing and not evidence.writing:
        missing.append("no written answer yet")
    if needs.figure and not evidence.figure:
        missing.append("no plot yet")
    return missing


def _wrong_note(verdict: dict[str, Any], is_required: bool) -> str:
    return str(verdict["detail"]) if is_required else f"(optional) {verdict['detail']}"


def _gap(needs: Needs, evidence: Evidence) -> str:
    if not (evidence.writing or evidence.code or evidence.figure):
        return "Not answered"
    return "No written answer" if needs.writing and not evidence.writing else ""


def _record(found: dict[str, Evidence], verdict: dict[str, Any]) -> None:
    evidence = found.setdefault(verdict["part"], Evidence())
    evidence.verdicts[verdict.get("judge", "")] = verdict


def _note_error(evidence: Evidence, piece: Piece, error: dict[str, Any]) -> None:
    message = f"{piece.name}: {describe(error)}"
    if piece.role is Role.CHECK and error["ename"] not in (INTERRUPTED, STOPPED):
        evidence.failed_checks.append(message)
    else:
        evidence.errors.append(message)


def _note_work(evidence: Evidence, piece: Piece, problem: Problem) -> None:
    cell, source = piece.cell, piece.cell["source"]
    drawn = any(map(is_picture, _own_outputs(cell)))
    if piece.role is Role.CHECK:
        evidence.figure |= drawn  # a given cell that plots the student's own result
    if piece.role not in (Role.WORK, Role.SOLUTION):
        return
    if is_code(cell):
        evidence.code |= bool(re.search(r"^[ \t]*[^#\s]", source, re.MULTILINE))
        evidence.figure |= drawn
        evidence.writing |= any(map(_is_shown_writing, _own_outputs(cell)))
    else:
        given = problem.given
        evidence.writing |= (
            given.has_own_words(source) if given else bool(line_prints(source))
        )
        evidence.figure |= bool(re.search(r"!\[.*\]\(|<img\b", source))


def _own_outputs(cell: Cell) -> list[dict[str, Any]]:
    return [o for o in cell.get("outputs", []) if not o.get("metadata", {}).get("revealed")]


def _is_shown_writing(output: dict[str, Any]) -> bool:
    """A photo or a proof that code shows, with IPython's Image, Markdown, Latex or Math."""
    return "IPython.core.display." in output.get("data", {}).get("text/plain", "")
