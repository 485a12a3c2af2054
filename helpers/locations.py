"""Where the workbook's own files are: inside the package in a wheel, else beside it."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
_ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
DATA = _ROOT / "data"
NOTEBOOKS = _ROOT / "notebooks"
# Of the packed solutions that lie beside a practice copy's judges.
SOLUTIONS_SUFFIX = ".solutions.gz"
