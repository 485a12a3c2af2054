"""The forms of the PDF. Each is a choice of roles."""

import re
from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from helpers.verdicts import PASSED
from workbook.handin.tidy import is_out_of_date
from workbook.pdf.contents import Chapter, Excerpt, Frame, Section
from workbook.reading import format_1
from workbook.reading.given import PROMPT
from workbook.reading.notebook import Cell, Output
from workbook.reading.outputs import is_picture, verdict_in
from workbook.reading.parts import Edition, Part, Piece, Problem
from workbook.reading.roles import Role, functions_in, is_code


class Form(StrEnum):
    HAND_IN = "hand-in"
    FULL = "full"
    KEY = "key"
    HANDOUT = "handout"

    @property
    def is_for_staff(self) -> bool:
        return self in (Form.KEY, Form.HANDOUT)


_ASKED = {Role.QUESTION, Role.SETUP, Role.FIGURE}
_ANSWERED = _ASKED | {Role.WORK, Role.SOLUTION, Role.RESULT, Role.CHECK}
_ROLES = {
    Form.HANDOUT: _ASKED,
    Form.HAND_IN: _ANSWERED,
    Form.KEY: _ANSWERED | {Role.RUBRIC},
    Form.FULL: set(Role) - {Role.HINT, Role.RUBRIC},
}
_FRAMED = {Form.HAND_IN, Form.KEY}
_FRAMES = {Role.QUESTION: Frame.QUESTION, Role.RUBRIC: Frame.NOTE}
_NAMES = {
    Role.BLANK: "unused answer cells",
    Role.HINT: "hints",
    Role.CHECK: "checks",
    Role.SETUP: "set-up and asides",
    Role.ASIDE: "set-up and asides",
    Role.EXTRA: "extras",
    Role.RUBRIC: "marking notes",
}


def chapter(problem: Problem, form: Form, gaps: Mapping[str, str]) -> Chapter:
    """`gaps` maps a part's label to the words that mark it as unanswered."""
    sections = []
    for part in problem.parts:
        section = Section(part.heading, part.level, problem.place(part))
        section.gap = gaps.get(part.label, "")
        for piece in part.pieces:
            if cell := as_printed(problem, part, piece, form):
                frame = _FRAMES.get(piece.role) if form in _FRAMED else None
                section.excerpts.append(Excerpt(cell, problem.place(part, piece), frame))
        if section.heading or section.excerpts:
            sections.append(section)
    return Chapter(problem.notebook.path, problem.notebook.language, sections)


def as_printed(problem: Problem, part: Part, piece: Piece, form: Form) -> Cell | None:
    role, cell = piece.role, piece.cell
    if role not in _ROLES[form]:
        return None
    if form is Form.FULL or problem.edition is Edition.OWN:
        return cell
    if problem.given and role is Role.SETUP:
        return None
    source = _source(problem, piece)
    outputs = [o for o in cell.get("outputs", []) if _is_handed_in(o, problem, part, role)]
    return cell | {"source": source, "outputs": outputs} if source or outputs else None


def needs_outputs(problem: Problem, piece: Piece, form: Form) -> bool:
    """Whether the PDF would lack something if this cell had never been run."""
    is_given_and_idle = problem.given and piece.role in (Role.SETUP, Role.CHECK)
    return form is Form.FULL or (piece.role in _ROLES[form] and not is_given_and_idle)


def left_out(problems: list[Problem], form: Form) -> str:
    """In a few words, what the PDF does not hold."""
    counts = Counter(
        _NAMES[piece.role]
        for problem in problems
        for part, piece in problem.pieces()
        if piece.role in _NAMES and not as_printed(problem, part, piece, form)
    )
    return ", ".join(f"{name} ({count})" for name, count in counts.items())


def _source(problem: Problem, piece: Piece) -> str:
    source: str = piece.cell["source"]
    if piece.role in (Role.FIGURE, Role.RESULT, Role.CHECK):
        return ""
    if piece.role is Role.RUBRIC and not source.startswith("**Marking"):
        return f"**Marking.**\n\n{source}"
    if problem.given and piece.role is Role.QUESTION:
        return format_1.without_asides(
            source, problem.notebook.cells[piece.index]["source"]
        )
    if problem.given and piece.role is Role.WORK:
        if is_code(piece.cell):
            return problem.given.without_stubs(source)
        return re.sub(f"(?m)^{re.escape(PROMPT)}", "**Answer.**", source, count=1)
    return source


def _is_handed_in(output: Output, problem: Problem, part: Part, role: Role) -> bool:
    if is_out_of_date(output):
        return False
    if verdict := verdict_in(output):
        # A verdict means something to a grader only beside the code that it judged.
        return verdict["status"] == PASSED and (role is Role.WORK or _shows(part, verdict))
    if problem.given and role is Role.CHECK:
        return is_picture(output)
    return True


def _shows(part: Part, verdict: dict[str, Any]) -> bool:
    """Whether the part's solution has, in sight, the code that the verdict is on."""
    solutions = [p.cell for p in part.pieces if p.role is Role.SOLUTION and is_code(p.cell)]
    shown = {f.name for cell in solutions for f in functions_in(cell["source"])}
    return bool(solutions) and shown.issuperset(verdict.get("functions", []))
