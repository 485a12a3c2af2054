"""What a notebook that has run says about each of its parts."""

from collections import defaultdict
from typing import Any, NamedTuple

from helpers.publish.cells import prose_lines
from helpers.publish.notebook import Cell, Notebook

PASSED, WRONG = "passed", "wrong"
NOT_ATTEMPTED, WRITTEN_ONLY = "not attempted", "written only"


class Standing(NamedTuple):
    part: str
    status: str
    detail: str
    done: bool = False
    # What the PDF prints under the part's heading.
    gap: str = ""


def verdicts(cell: Cell) -> list[dict[str, Any]]:
    found = (
        output.get("metadata", {}).get("verdict") for output in cell.get("outputs", [])
    )
    return [verdict for verdict in found if verdict]


def failure(cell: Cell) -> str | None:
    """The exception that a cell raised, unless it is tagged as meant to."""
    for output in cell.get("outputs", []):
        expected = "raises-exception" in cell["metadata"].get("tags", [])
        if output["output_type"] == "error" and not expected:
            return f"{output['ename']}: {output['evalue']}".removesuffix(": ")
    return None


def standings(notebook: Notebook) -> list[Standing]:
    practice = notebook.settings.get("practice", {})
    given = practice.get("given", "")
    written: dict[str, bool] = dict.fromkeys(practice.get("parts", []), False)
    latest: dict[str, dict[str, Any]] = {}
    raised: dict[str, list[str]] = defaultdict(list)
    part = ""
    for index, cell in enumerate(notebook.cells):
        for line, label in prose_lines(cell):
            if label and (label in written or not practice):
                part = label
                written.setdefault(part, False)
            elif part and line.strip() not in given:
                written[part] = True
        latest |= {verdict["part"]: verdict for verdict in verdicts(cell)}
        if error := failure(cell):
            raised[part].append(f"cell {index + 1} raised {error}")
    checked = practice.get("checked", latest)
    early = [Standing("set-up", WRONG, error) for error in raised[""][:1]]
    return early + [
        _standing(
            part, latest.get(part), raised[part], written.get(part, False), part in checked
        )
        for part in written | dict.fromkeys(latest)
    ]


def _standing(
    part: str,
    verdict: dict[str, Any] | None,
    errors: list[str],
    written: bool,
    checked: bool,
) -> Standing:
    gap = "" if written else "No written answer"
    status, detail = (
        (verdict["status"], verdict["detail"]) if verdict else (NOT_ATTEMPTED, "")
    )
    if errors:
        return Standing(part, WRONG, errors[0], gap=gap)
    if status == WRONG:
        return Standing(part, WRONG, detail, gap=gap)
    if status == PASSED:
        proof = "the written answer is not graded" if written else "no written answer yet"
        return Standing(part, PASSED, f"the code checks out; {proof}", written, gap)
    if checked and not verdict:
        detail = (
            "its check did not run; if you deleted it, copy it from a fresh `workbook init`"
        )
        return Standing(part, NOT_ATTEMPTED, detail, gap=gap)
    if written and checked:
        return Standing(
            part, WRITTEN_ONLY, "the text is not graded; the code is still to do"
        )
    if written:
        return Standing(part, WRITTEN_ONLY, "the text is not graded", done=True)
    return Standing(part, NOT_ATTEMPTED, "", gap="Not answered")
