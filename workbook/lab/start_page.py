"""The page that JupyterLab opens on: a folder's problems, in an order to study them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from helpers.verdicts import fingerprint
from workbook.errors import WorkbookError
from workbook.files import write_whole
from workbook.reading.notebook import read
from workbook.reading.parts import problem_in
from workbook.reading.sheets import find_sheets

NAME = "START.md"
_STUDY_ORDER = {
    "The definition": ["ucsb/1", "eth/1", "bu/1", "bu/4"],
    "Noise and sensitivity": ["waterloo/1", "bu/5", "waterloo/2", "waterloo/3"],
    "Attacks and limits": ["ucsb/2", "bu/6", "bu/3"],
    "Composition": ["bu/2", "ucsb/3", "northeastern/1"],
    "Applications": ["eth/2", "eth/3", "ucsb/4"],
}
_PRACTISING = """\
Open a problem, choose **Run > Run All Cells**, and write in its **Your answer** cells. \
Save. Then, in a terminal (**File > New > Terminal**) in this folder, the first command \
says how each part stands, and the second writes a PDF for each sheet:

```sh
workbook check {home}notebooks
workbook pdf {home}notebooks --out {home}build --name "Your name"
```"""
_READING = """\
Each notebook has a problem, its proof and a numeric check. To solve them yourself first, \
run `workbook init practice --practice` in a terminal (**File > New > Terminal**), and \
open `practice/START.md`."""
_CAUTION = (
    "The proofs are model-written, so read them critically. Your course's rules on "
    "outside help apply, and this workbook is outside help."
)
_SEAL = "\n<!-- Rewritten by `workbook` until you edit it: {} -->\n"


class _Entry(NamedTuple):
    # As in the study order, such as "ucsb/1".
    key: str
    title: str
    link: str
    is_practice: bool


def write_start_page(folder: Path) -> Path:
    """A page that someone has edited is left as it is."""
    path = folder / NAME
    if not path.exists() or _is_untouched(path.read_text("utf-8", errors="replace")):
        page = _page(folder)
        write_whole(path, (page + _SEAL.format(fingerprint(page))).encode())
    return path


def _is_untouched(text: str) -> bool:
    page = text.rpartition("\n<!--")[0]
    return text == page + _SEAL.format(fingerprint(page))


def _page(folder: Path) -> str:
    own, practice = list(_entries(folder, "notebooks")), []
    if (folder / "practice/notebooks").is_dir():
        practice = list(_entries(folder, "practice/notebooks"))
    advice = _READING
    if practice or any(entry.is_practice for entry in own):
        advice = _PRACTISING.format(home="practice/" if practice else "")
    blocks = ["# Differential privacy workbook", advice]
    for topic, entries in _by_topic(practice or own).items():
        solved = {entry.key: entry.link for entry in own} if practice else {}
        blocks += [f"### {topic}", "\n".join(_line(entry, solved) for entry in entries)]
    if (folder / "docs/using.md").exists():
        blocks.append(
            "The manual: [using the workbook](docs/using.md), "
            "[handing in](docs/handing-in.md) and [the rest](README.md)."
        )
    return "\n\n".join([*blocks, _CAUTION]) + "\n"


def _by_topic(entries: list[_Entry]) -> dict[str, list[_Entry]]:
    topics = {
        topic: [entry for key in keys for entry in entries if entry.key == key]
        for topic, keys in _STUDY_ORDER.items()
    }
    placed = [entry for found in topics.values() for entry in found]
    topics["Also" if placed else "Problems"] = [e for e in entries if e not in placed]
    return {topic: found for topic, found in topics.items() if found}


def _line(entry: _Entry, solved: dict[str, str]) -> str:
    line = f"- [{entry.title}]({entry.link})"
    return f"{line} · [solved]({solved[entry.key]})" if entry.key in solved else line


def _entries(folder: Path, below: str) -> Iterator[_Entry]:
    for sheet in find_sheets([folder / below]):
        course = sheet.name.upper() if len(sheet.name) <= 4 else sheet.name.capitalize()
        for path in sheet.paths:
            title, is_practice = path.stem, False
            with suppress(WorkbookError):  # a damaged notebook is listed by its name
                problem = problem_in(read(path))
                title = next((p.heading for p in problem.parts if p.heading), title)
                is_practice = problem.given is not None
            yield _Entry(
                key=f"{sheet.name}/{path.stem.partition('_')[0]}",
                title=re.sub(
                    r"[\[\]]", r"\\\g<0>", f"{course} {title.removeprefix('Problem ')}"
                ),
                link=quote(path.relative_to(folder).as_posix()),
                is_practice=is_practice,
            )
