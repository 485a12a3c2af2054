"""What a cell's outputs record: verdicts, errors and pictures."""

import re
from typing import Any

from helpers.verdicts import CheckError, fingerprint
from workbook.reading.notebook import Cell, Notebook, Output
from workbook.reading.roles import is_code, tagged

# The runner's names for a cell that it interrupted, and for one that ended the run.
INTERRUPTED, STOPPED = "Interrupted", "Stopped"


def verdict_in(output: Output) -> dict[str, Any] | None:
    verdict = output.get("metadata", {}).get("verdict")
    if isinstance(verdict, dict) and {"part", "status", "detail"} <= verdict.keys():
        return verdict
    return None


def verdicts(cell: Cell) -> list[dict[str, Any]]:
    return [v for output in cell.get("outputs", []) if (v := verdict_in(output))]


def error_in(cell: Cell) -> Output | None:
    """What a cell raised, unless it is meant to, or a verdict has said it already."""
    outputs: list[Output] = cell.get("outputs", [])
    for output in outputs:
        if output["output_type"] == "error" and output["ename"] != CheckError.__name__:
            is_ours = output["ename"] in (INTERRUPTED, STOPPED)
            if is_ours or not tagged(cell, "raises-exception"):
                return output
    return None


def describe(error: Output) -> str:
    if error["ename"] in (INTERRUPTED, STOPPED):
        return str(error["evalue"])
    message = re.sub(r"\((?:\d+\.py|<[^>]*>), ", "(", error["evalue"])  # the kernel's file
    return f"it raised {error['ename']}: {message}".removesuffix(": ")


def is_picture(output: Output) -> bool:
    data = output.get("data", {})
    if any(kind.startswith("image/") or "plotly" in kind for kind in data):
        return True
    return bool(re.search(r"<img|<svg|plotly", data.get("text/html", "")))


def has_run(cell: Cell) -> bool:
    needs_running = is_code(cell) and cell["source"].strip()
    return not needs_running or cell.get("execution_count") is not None


def is_current(verdict: dict[str, Any], notebook: Notebook, index: int) -> bool:
    """Whether a verdict saved in this cell is on the code that the notebook holds now.

    Each cell above it, each that ran before it and each that defines a judged function
    must be, to the letter, what the kernel had run under that number when it judged.
    """
    ran = dict(enumerate(str(verdict.get("ran", "")).split(), start=1))
    undefined = set(verdict.get("functions", []))
    for position, cell in enumerate(notebook.cells):
        if not is_code(cell) or not cell["source"].strip():
            continue
        defined = set(re.findall(r"^(?:def +)?(\w+) *[(=]", cell["source"], re.MULTILINE))
        judged = defined.intersection(verdict.get("functions", []))
        count = cell.get("execution_count")
        matters = position <= index or count in ran or judged
        if matters and ran.get(count or 0) != fingerprint(cell["source"]):
            return False
        undefined -= judged
    return not undefined
