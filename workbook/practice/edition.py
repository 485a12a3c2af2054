"""Derive the practice edition from a solved notebook."""

import ast
import itertools

from helpers.verdicts import fingerprint
from workbook.reading.given import PROMPT, Given, Needs, line_prints
from workbook.reading.notebook import Cell, Notebook
from workbook.reading.outputs import is_picture
from workbook.reading.parts import Part, Problem
from workbook.reading.roles import Role, functions_in, is_code, role_by_tags, tagged

_WELCOME = (
    "> **This is a practice notebook.** Choose **Run > Run All Cells** once. Then "
    "double-click a **Your answer** cell, write in Markdown with LaTeX maths, and press "
    "Shift+Enter. A pasted photo, or `![](proof.pdf)`, is an answer too."
)
_GETTING_UNSTUCK = (
    "\n>\n> Stuck? Unfold the part's hint. After that, a new code cell with "
    '`reveal("{label}", "marking")` shows the notes to judge your proof by, and '
    '`reveal("{label}", "solution")` our solution. None of it reaches your hand-in.'
)
_START = (
    "from helpers.practice import {names}\n\n"
    "start_practice()  # checks report instead of raising, and random draws repeat"
)


def unsolved(solved: Problem, *, with_help: bool = True) -> Notebook:
    """Without help it has no hints, and does not offer to reveal anything."""
    needs = [_needs(part) for part in solved.parts if _is_solved(part)]
    prompts = {index for part in solved.parts for index in _prose(part)[:1]}
    kept: list[tuple[Cell, Role]] = []
    for index, cell in enumerate(solved.notebook.cells):
        role = role_by_tags(cell)
        if index in prompts:
            kept.append((_answer_cell(cell, PROMPT), Role.BLANK))
        elif tagged(cell, "answer") and is_code(cell):
            stubs = enumerate(_stubs(cell["source"]))
            kept += [(_answer_cell(cell, text, copy), Role.BLANK) for copy, text in stubs]
        elif not _gives_away(cell) and (with_help or role is not Role.HINT):
            kept.append((cell, role))

    has_title = solved.parts[1:] and solved.parts[1].level == 1 and solved.parts[1].pieces
    top = 1 if has_title and not is_code(kept[0][0]) else 0
    kept[top:top] = [(cell, Role.ASIDE) for cell in _opening(needs, with_help)]
    given = Given(
        needs,
        {fingerprint(cell["source"]): role for cell, role in kept},
        line_prints("\n".join(cell["source"] for cell, _ in kept if not is_code(cell))),
    )
    cells = [_never_run(cell) for cell, _ in kept]
    practice = solved.notebook.with_cells(cells, practice=given.to_metadata())
    # Widgets keep their state, and so a solution's results, in the metadata.
    practice.content["metadata"].pop("widgets", None)
    practice.content["nbformat_minor"] = 5
    return practice


def stub(source: str) -> str:
    return "\n\n\n".join(_stubs(source))


def _stubs(source: str) -> list[str]:
    """Each function's signature and docstring; or else the cell's opening comment."""
    stubs = []
    for function in functions_in(source):
        docstring = function.body[:1] if ast.get_docstring(function) else []
        function.body = [*docstring, ast.Raise(ast.Name("NotImplementedError"))]
        function.decorator_list = []
        stubs.append(ast.unparse(function))
    comment = itertools.takewhile(lambda line: line.startswith("#"), source.split("\n"))
    return stubs or ["\n".join(comment) or "# Your code."]


def _gives_away(cell: Cell) -> bool:
    return any(tagged(cell, tag) for tag in ("solution", "answer", "rubric"))


def _is_solved(part: Part) -> bool:
    roles = {piece.role for piece in part.pieces}
    return bool(part.label and roles & {Role.SOLUTION, Role.RESULT})


def _prose(part: Part) -> list[int]:
    solutions = (piece for piece in part.pieces if piece.role is Role.SOLUTION)
    return [piece.index for piece in solutions if not is_code(piece.cell)]


def _needs(part: Part) -> Needs:
    needs = Needs(part.label)
    for cell in (piece.cell for piece in part.pieces if piece.role is Role.SOLUTION):
        if not is_code(cell):
            needs.writing |= not tagged(cell, "remark")
        elif functions := functions_in(cell["source"]):
            needs.code = True
            needs.functions += [function.name for function in functions]
        elif any(map(is_picture, cell["outputs"])):
            needs.figure = True
        else:
            needs.code = True
    return needs


def _answer_cell(solution: Cell, source: str, copy: int = 0) -> Cell:
    cell = {"cell_type": solution["cell_type"], "source": source}
    name = solution.get("id", fingerprint(solution["source"]))
    cell["id"] = f"{name}-{copy}" if copy else name
    return cell | {"metadata": {"tags": ["answer"]}}


def _opening(needs: list[Needs], with_help: bool) -> list[Cell]:
    welcome, names = _WELCOME, "start_practice"
    if with_help and needs:
        welcome += _GETTING_UNSTUCK.format(label=needs[0].label)
        names = "reveal, start_practice"
    aside = {"metadata": {"tags": ["aside"]}}
    return [
        aside | {"cell_type": "markdown", "id": "welcome", "source": welcome},
        aside | {"cell_type": "code", "id": "start", "source": _START.format(names=names)},
    ]


def _never_run(cell: Cell) -> Cell:
    cell = {"id": fingerprint(cell["source"])} | cell
    return cell | {"outputs": [], "execution_count": None} if is_code(cell) else cell
