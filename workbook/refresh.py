"""For maintainers: `make refresh` runs the solved notebooks and saves their outputs."""

import sys
from pathlib import Path

import nbformat

from helpers.verdicts import WRONG
from workbook.cli import DEFAULT_TIMEOUT
from workbook.commands.loading import load
from workbook.files import write_whole
from workbook.lab.kernel import kernel_metadata
from workbook.practice.standing import standings


def refresh(paths: list[Path]) -> str | None:
    """Returns what went wrong, if anything; such a notebook is left as it was."""
    faults: list[str] = []
    for loaded in load(paths, run=True, timeout=DEFAULT_TIMEOUT):
        faults += map(str, loaded.errors.values())
        for result in loaded.results:
            notebook = result.problem.notebook
            failed = [part for part in standings(*result) if part.status == WRONG]
            faults += [f"{notebook.path}, {part.part}: {part.detail}" for part in failed]
            if not failed:
                notebook.content["metadata"] |= kernel_metadata()
                text = nbformat.writes(nbformat.from_dict(notebook.content))
                write_whole(notebook.path, f"{text}\n".encode())
    return "\n".join(faults) or None


if __name__ == "__main__":
    sys.exit(refresh([Path(argument) for argument in sys.argv[1:]]))
