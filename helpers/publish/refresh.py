"""For maintainers: `make refresh` runs the solved notebooks and saves their outputs."""

import sys
from pathlib import Path

import nbformat

from helpers.publish.cli import DEFAULT_TIMEOUT
from helpers.publish.files import write_whole
from helpers.publish.notebook import read
from helpers.publish.run import run_all
from helpers.publish.sheets import find_sheets


def refresh(paths: list[Path]) -> str | None:
    """Returns what went wrong, if anything; such a notebook is left as it was."""
    notebooks = [read(path) for sheet in find_sheets(paths) for path in sheet.paths]
    errors = run_all(notebooks, timeout=DEFAULT_TIMEOUT)
    for notebook in notebooks:
        if notebook.path not in errors:
            write_whole(notebook.path, f"{nbformat.writes(notebook.content)}\n".encode())
    return "\n".join(map(str, errors.values())) or None


if __name__ == "__main__":
    sys.exit(refresh([Path(argument) for argument in sys.argv[1:]]))
