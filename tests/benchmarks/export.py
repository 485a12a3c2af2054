"""Time `workbook pdf` beside nbconvert and Quarto: whole processes, taking turns."""

import argparse
import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from homework import write_homework
from student import WORKBOOK, answered_sheet

from helpers.locations import NOTEBOOKS
from workbook.pdf.pandoc import executable
from workbook.running.cores import workers

BIN = WORKBOOK.parent
# For vector figures nbconvert would start Inkscape; this gives it a lighter converter.
SVG_TO_PDF = "rsvg-convert -f pdf -o {to_filename} {from_filename}"
SAVED = [
    "eth/3_robustness.ipynb",
    "ucsb/3_privacy_loss.ipynb",
    "ucsb/4_covid_release.ipynb",
]


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    # Of the largest process.
    megabytes: float


def measure(command: list[object]) -> Cost:
    path = os.pathsep.join([str(BIN), str(Path(executable()).parent), os.environ["PATH"]])
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), stdout=log, stderr=log, env=os.environ | {"PATH": path}
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            log.seek(0)
            sys.exit(f"{command} failed:\n{log.read()[-2000:].decode(errors='replace')}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def race(title: str, commands: dict[str, list[object]], rounds: int) -> None:
    """Print medians, and how many times as long as the first command each one takes."""
    print(title, flush=True)
    turns = [[*map(measure, commands.values())] for _ in range(rounds)]
    for place, name in enumerate(commands):
        cost = Cost(*map(median, zip(*(turn[place] for turn in turns), strict=True)))
        ratio = median(turn[place].seconds / turn[0].seconds for turn in turns)
        print(
            f"  {name:<28} {cost.seconds:7.2f} s {ratio:5.1f}× "
            f"{cost.processor_seconds:7.2f} CPU-s {cost.megabytes:5.0f} MB",
            flush=True,
        )


def nbconvert(*arguments: object) -> list[object]:
    options = ["--to", "pdf", "--output-dir", "out"]
    options.append(f"--SVG2PDFPreprocessor.command={SVG_TO_PDF}")
    return [BIN / "jupyter", "nbconvert", *options, *arguments]


def quarto(notebook: object) -> list[object]:
    return ["quarto", "render", notebook, "--to", "typst"]


def saved(
    rival: Callable[[object], list[object]], rounds: int, notebooks: list[Path]
) -> None:
    """One saved notebook in full. Quarto writes beside it, so each is a copy."""
    ours = [NOTEBOOKS / name for name in SAVED]
    Path("own").mkdir()
    for path in notebooks or [*ours, write_homework(Path("own/homework.ipynb"), 8)]:
        copy = shutil.copy(path, ".")
        commands = {
            "workbook pdf": [WORKBOOK, "pdf", copy, "--no-run", "--form", "full"],
            rival.__name__: rival(copy),
        }
        race(f"{path.parent.name}/{path.name}, saved, in full", commands, rounds)


def whole(rounds: int, notebooks: list[Path]) -> None:
    everything = notebooks or sorted(NOTEBOOKS.glob("*/*.ipynb"))
    ours = [WORKBOOK, "pdf", *(notebooks or [NOTEBOOKS])]
    commands = {
        "workbook pdf": ours,
        "workbook pdf --form full": [*ours, "--form", "full"],
        "nbconvert --execute --to pdf": nbconvert("--execute", *everything),
    }
    race(f"{len(everything)} notebooks, run and exported", commands, rounds)


def student(rounds: int, _: list[Path]) -> None:
    sheet = answered_sheet(Path("practice"))
    commands = {
        "workbook check": [WORKBOOK, "check", sheet],
        "workbook pdf": [WORKBOOK, "pdf", sheet],
    }
    race("An answered practice copy of UCSB", commands, rounds)


def long(rounds: int, _: list[Path]) -> None:
    paths = {size: write_homework(Path(f"long-{size}.ipynb"), size) for size in (20, 200)}
    commands = {
        f"{n} exercises": [WORKBOOK, "pdf", p, "--no-run"] for n, p in paths.items()
    }
    race("Long notebooks, saved", commands, rounds)


# With the rounds that each takes by default, and the other programs that it needs.
SECTIONS = {
    # Runs this short scatter by a tenth, so their median needs many.
    "quarto": (partial(saved, quarto), 21, ["quarto"]),
    "nbconvert": (partial(saved, nbconvert), 3, ["xelatex", "rsvg-convert"]),
    "whole": (whole, 2, ["xelatex", "rsvg-convert"]),
    "student": (student, 3, []),
    "long": (long, 3, []),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=[*SECTIONS])
    parser.add_argument("--rounds", type=int)
    parser.add_argument(
        "--notebooks", nargs="+", type=Path, default=[], help="others, to set beside rivals"
    )
    options = parser.parse_args()
    chosen = [SECTIONS[name] for name in options.only]
    for program in (program for *_, programs in chosen for program in programs):
        if not shutil.which(program):
            sys.exit(f"{program} is not on the PATH: see docs/speed.md")
    notebooks = [path.absolute() for path in options.notebooks]
    print(f"{workers()} workers")
    for section, rounds, _ in chosen:
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            section(options.rounds or rounds, notebooks)


if __name__ == "__main__":
    main()
