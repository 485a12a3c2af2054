"""Notebooks as plain dicts. Importing nbformat would take as long as a whole export."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from helpers.publish.errors import WorkbookError, at

Cell: TypeAlias = dict[str, Any]
Output: TypeAlias = dict[str, Any]

MAX_MEGABYTES = 50


@dataclass
class Notebook:
    path: Path
    content: dict[str, Any]

    @property
    def cells(self) -> list[Cell]:
        cells: list[Cell] = self.content["cells"]
        return cells

    @property
    def settings(self) -> dict[str, Any]:
        """The workbook's own entry in the notebook's metadata."""
        settings: dict[str, Any] = self.content["metadata"].get("workbook", {})
        return settings

    @property
    def is_practice(self) -> bool:
        return "practice" in self.settings

    def place(self, index: int) -> str:
        """Name a cell so that it can be found: its position and its first words."""
        opening = self.cells[index]["source"].strip().partition("\n")[0]
        return f"{self.path}, cell {index + 1} ({opening[:40]}{'…' * (len(opening) > 40)})"

    def to_json(self) -> str:
        return json.dumps(self.content, indent=1, sort_keys=True)


def read_file(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise WorkbookError("there is no such file")
        if path.stat().st_size > MAX_MEGABYTES * 10**6:
            raise WorkbookError(f"the file is over the limit of {MAX_MEGABYTES} MB")
        return path.read_bytes()
    except OSError as error:
        raise WorkbookError(f"the file cannot be read: {error.strerror}") from None


def read(path: Path) -> Notebook:
    with at(path):
        return parse(read_file(path), path)


def parse(text: bytes | str, path: Path) -> Notebook:
    """Check a notebook's structure, and join texts that are stored as lists of lines."""
    try:
        content = json.loads(text)
        if content["nbformat"] != 4:
            raise WorkbookError("it is not in notebook format 4; save it from JupyterLab")
        _expect(dict, content.setdefault("metadata", {}), "metadata")
        _expect(dict, content["metadata"].get("workbook", {}), "workbook metadata")
        for cell in _expect(list, content["cells"], "cell list"):
            _tidy_cell(cell)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise WorkbookError(f"it is damaged, or is not a notebook ({cause})") from None
    return Notebook(path, content)


def _expect(kind: type, value: Any, name: str) -> Any:
    if not isinstance(value, kind):
        raise ValueError(f"the {name} is not a {kind.__name__}")
    return value


def _tidy_cell(cell: Cell) -> None:
    if cell["cell_type"] not in ("markdown", "code", "raw"):
        raise ValueError(f"unknown cell type {cell['cell_type']!r}")
    cell["source"] = "".join(cell["source"]).replace("\r\n", "\n")
    _expect(list, cell.setdefault("metadata", {}).get("tags", []), "tag list")
    bundles = list(cell.get("attachments", {}).values())
    for output in cell["outputs"] if cell["cell_type"] == "code" else []:
        if output["output_type"] == "stream":
            output["text"] = "".join(output["text"])
            _expect(str, output["name"], "stream name")
        elif output["output_type"] == "error":
            _expect(str, output["ename"] + output["evalue"], "error")
        else:
            _expect(dict, output.setdefault("metadata", {}), "output metadata")
            bundles.append(output["data"])
    for bundle in bundles:
        bundle.update({k: "".join(v) for k, v in bundle.items() if not k.endswith("json")})
