"""What the autograder runs on Gradescope: mark one submission, and write results.json."""

import json
import sys
from pathlib import Path
from typing import Any, NamedTuple

from helpers.verdicts import PASSED, WRONG
from workbook.files import files_under, write_whole
from workbook.marking.marks import Mark, Row, row_for
from workbook.marking.scheme import Scheme
from workbook.running.run import share_out
from workbook.running.runner import TIMEOUT_ADVICE

SCHEME_FILE, SETTINGS_FILE, SHEET_FOLDER = "scheme.json", "settings.json", "sheet"
# By default Gradescope allows 600 s and 768 MB, and scores 0 past either.
_SECONDS, _MEGABYTES = 510, 500


class Settings(NamedTuple):
    # By column: what the code of each scored part is worth.
    scores: dict[str, float]
    # The seconds that one cell may run.
    timeout: int


def results(row: Row, columns: list[str], scores: dict[str, float]) -> dict[str, Any]:
    tests = [
        _test(column, mark, scores.get(column, 0))
        for column, mark in zip(columns, row.marks, strict=True)
    ]
    note = "Only code is scored here. Proofs and plots await a reader."
    return {
        "score": sum(test["score"] for test in tests),
        "output": "\n".join([*row.faults, note]),
        "tests": tests,
    }


def _test(column: str, mark: Mark, worth: float) -> dict[str, Any]:
    is_right = mark.code_passed if worth else mark.status == PASSED
    is_for_a_reader = not worth and mark.awaits_reader and mark.status != WRONG
    return {
        "name": column,
        "score": worth if is_right else 0,
        "max_score": worth,
        "status": "passed" if is_right or is_for_a_reader else "failed",
        "output": f"{mark.status}: {mark.detail}".removesuffix(": "),
        "visibility": "visible",
    }


def main(root: Path) -> None:
    source = root / "source"
    sheet = source / SHEET_FOLDER
    files = {file.relative_to(sheet): file.read_bytes() for file in files_under(sheet)}
    scheme = Scheme.from_json((source / SCHEME_FILE).read_bytes(), files)
    scores, timeout = Settings(**json.loads((source / SETTINGS_FILE).read_bytes()))
    # The last cell to start may take its whole time.
    seconds = max(timeout, _SECONDS - timeout)

    def write(row: Row) -> None:
        text = json.dumps(results(row, scheme.columns, scores), indent=1)
        text = text.replace(TIMEOUT_ADVICE, "")  # a student cannot follow it here
        write_whole(root / "results" / "results.json", text.encode())

    share_out(
        [root / "submission"],
        lambda runner, submission: row_for(runner, submission, scheme, seconds=seconds),
        timeout=timeout,
        megabytes=_MEGABYTES,
        finished=write,
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
