"""The `workbook` command line."""

__lazy_modules__ = ["workbook.commands.terminal", "workbook.handin.forms", "workbook.pdf"]

import argparse
import atexit
import gc
import importlib
import io
import os
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from workbook.commands.terminal import report_error
from workbook.errors import WorkbookError
from workbook.handin.forms import Form
from workbook.pdf import pandoc

DEFAULT_TIMEOUT = 120
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def seconds(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(
            f"{text} is not a positive whole number of seconds"
        )
    return int(text)


def _parser() -> argparse.ArgumentParser:
    running = argparse.ArgumentParser(add_help=False)
    running.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        default=[Path("notebooks" if Path("notebooks").is_dir() else ".")],
        help="a notebook, a sheet's folder or a folder of sheets (default: notebooks)",
    )
    _add_timeout(running)
    parser = argparse.ArgumentParser(
        prog="workbook", description="Practise, check, hand in."
    )
    choices = parser.add_subparsers(required=True, metavar="COMMAND")

    _add_pdf(
        choices.add_parser("pdf", parents=[running], help="write a PDF for each sheet")
    )
    checking = choices.add_parser(
        "check", parents=[running], help="say how each part stands"
    )
    checking.set_defaults(command=_imported_late("check"))
    _add_init(choices.add_parser("init", help="write a working copy; never overwrites"))
    _add_lab(choices.add_parser("lab", help="open this folder in JupyterLab"))
    _add_mark(choices.add_parser("mark", help="mark a class by a sheet's own judges"))
    _add_autograder(choices.add_parser("autograder", help="write a Gradescope autograder"))
    return parser


def _add_timeout(parser: argparse.ArgumentParser, default: int = DEFAULT_TIMEOUT) -> None:
    parser.add_argument(
        "--timeout",
        type=seconds,
        default=default,
        metavar="SECONDS",
        help="the longest that one cell may run (default: %(default)s)",
    )


def _add_out(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, default="build", metavar="DIR", help="default: build"
    )


def _add_pdf(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(command=_pdf)
    _add_out(parser)
    parser.add_argument(
        "--name",
        default=os.environ.get("WORKBOOK_NAME", ""),
        metavar="TEXT",
        help="your name, for the first page (default: $WORKBOOK_NAME, or a blank line)",
    )
    parser.add_argument(
        "--form",
        choices=[*map(str, Form)],
        default=Form.HAND_IN,
        help="hand-in: questions and answers (the default); full: what JupyterLab shows; "
        "key: with marking notes; handout: the questions alone",
    )
    parser.add_argument(
        "--include",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="add a file or folder to the code archive; may be repeated",
    )
    parser.add_argument(
        "--no-run", dest="run", action="store_false", help="use the saved outputs"
    )


def _add_lab(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(command=_imported_late("lab"))
    parser.add_argument(
        "options", nargs="*", metavar="-- OPTION", help="passed on to `jupyter lab`"
    )


def _add_init(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(command=_imported_late("init"))
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--practice", action="store_true", help="leave the answers blank")
    parser.add_argument(
        "--sheet",
        dest="sheets",
        action="append",
        default=[],
        metavar="SHEET",
        help="only this sheet: a name such as ucsb, or a solved sheet's folder",
    )
    parser.add_argument(
        "--no-solutions",
        dest="solutions",
        action="store_false",
        help="a practice copy to give out: no hints, marking notes or solutions",
    )


def _add_mark(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(command=_imported_late("mark"))
    parser.description = (
        "This runs students' code with your rights, in no sandbox. "
        "For isolation, use `workbook autograder`."
    )
    parser.add_argument("sheet", type=Path, metavar="SHEET", help="a solved sheet's folder")
    parser.add_argument(
        "submissions",
        nargs="+",
        type=Path,
        metavar="SUBMISSION",
        help="a code archive or a folder",
    )
    parser.add_argument(
        "--csv", type=Path, metavar="FILE", help="write the table there too"
    )
    _add_timeout(parser)


def _add_autograder(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(command=_imported_late("autograder"))
    parser.add_argument("sheet", type=Path, metavar="SHEET", help="a solved sheet's folder")
    _add_out(parser)
    _add_timeout(parser, default=30)  # Gradescope allows ten minutes in all


def _imported_late(name: str) -> Callable[..., bool]:
    """So that no command waits for the others to load."""

    def command(**options: object) -> bool:
        module = importlib.import_module(f"workbook.commands.{name}")
        return bool(getattr(module, name)(**options))

    return command


def _pdf(**options: object) -> bool:
    with pandoc.started_early():
        return _imported_late("pdf")(**options)


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a cp1252 console has no ε
    # Nearly all that a command makes lives to its end, so looking for garbage is waste.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    options = vars(_parser().parse_args(arguments))
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        return 0 if options.pop("command")(**options) else 1
    except (WorkbookError, OSError) as error:
        report_error(error)
        return 1
    except KeyboardInterrupt:
        print(
            "\nInterrupted. Any PDF that is there may be from an older export.",
            file=sys.stderr,
        )
        return 130
