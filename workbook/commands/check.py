"""`workbook check`: a line for each part."""

from collections.abc import Sequence
from pathlib import Path

from helpers.verdicts import WRONG
from workbook.commands.loading import load
from workbook.commands.terminal import standing_line, strays
from workbook.errors import WorkbookError
from workbook.files import absolute
from workbook.practice.standing import Standing, sheet_standings


def check(paths: Sequence[Path], *, timeout: int) -> bool:
    everything: list[Standing] = []
    for loaded in load(paths, run=True, timeout=timeout):
        parts = [Standing(p.stem, WRONG, str(error)) for p, error in loaded.errors.items()]
        parts += sheet_standings(loaded.results)
        for standing in parts:
            print(standing_line(absolute(loaded.sheet.folder).name, standing))
        for line in strays(result.problem for result in loaded.results):
            print(line)
        everything += parts
    if not everything:
        raise WorkbookError("there is nothing to check: a part begins with a ## heading")
    done = sum(standing.done for standing in everything)
    is_finished = all(standing.done or standing.is_waived for standing in everything)
    rest = ", and the rest is a bonus" if is_finished and done < len(everything) else ""
    print(
        f"{done} of {len(everything)} parts done{rest}. "
        "Only code is checked: no proof is graded."
    )
    return is_finished
