"""Put believable wrong answers, and unusual right ones, to every part's check.

The answers are in answers/<sheet>/<notebook>.toml. No kernel is started: the cells of the
practice edition run in this process.
"""

import functools
import re
import tomllib
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import pytest
from kit import SOLVED

from helpers.locations import NOTEBOOKS
from helpers.publish.cells import ANSWER, CHECK, SOLUTION, tagged
from helpers.publish.notebook import read
from helpers.publish.practice import lenient, stub

ANSWERS = Path(__file__).parent / "answers"


@functools.cache
def load(name):
    """A notebook's set-up with every answer blank, and each part's (answer, check)."""
    set_up, parts, answer = [], {}, ""
    for cell in read(NOTEBOOKS / f"{name}.ipynb").cells:
        if cell["cell_type"] != "code":
            continue
        if tagged(cell, ANSWER):
            set_up.append(stub(cell["source"]))
            answer += cell["source"] + "\n"
        elif label := re.search(r'^@check\("(.*?)"', cell["source"], flags=re.MULTILINE):
            parts[label[1]], answer = (answer, lenient(cell["source"])), ""
        elif not tagged(cell, SOLUTION) and not tagged(cell, CHECK):
            set_up.append(cell["source"])
    return set_up, parts


@functools.cache
def blank_namespace(name):
    namespace = {}
    with patch("helpers.plots._png", return_value=""):
        exec("\n".join(load(name)[0]), namespace)
    return namespace


def verdict(name, part, code):
    with (
        patch.dict(blank_namespace(name)) as names,
        patch("IPython.display.display") as shown,
    ):
        exec(code + "\n" + load(name)[1][part][1], names)
    return shown.call_args.kwargs["metadata"]["verdict"]


def attempts(name, kind):
    path = ANSWERS / f"{name}.toml"
    return tomllib.loads(path.read_text("utf-8")).get(kind, []) if path.exists() else []


NAMES = [f"{path.parent.name}/{path.stem}" for path in SOLVED]
PARTS = [(name, part) for name in NAMES for part in load(name)[1]]


def each(kind):
    return [
        pytest.param(name, attempt, id=f"{name}-{attempt['part']}-{attempt['why']}")
        for name in NAMES
        for attempt in attempts(name, kind)
    ]


def test_every_part_of_the_five_sheets_has_a_check():
    checked = Counter(name.partition("/")[0] for name, _ in PARTS)
    assert checked >= Counter(ucsb=21, bu=9, eth=7, northeastern=3, waterloo=5)


@pytest.mark.parametrize(("name", "part"), PARTS)
def test_a_part_stands_alone_and_is_put_to_the_test(name, part):
    assert verdict(name, part, "")["status"] == "not attempted"
    solved = verdict(name, part, load(name)[1][part][0])
    assert solved["status"] == "passed", solved["detail"]
    assert sum(attempt["part"] == part for attempt in attempts(name, "wrong")) >= 2
    assert any(attempt["part"] == part for attempt in attempts(name, "right"))


def judged(name, attempt):
    """The attempt's functions replace the solution's functions of the same name."""
    solution = load(name)[1][attempt["part"]][0]
    return verdict(name, attempt["part"], solution + attempt["code"])


@pytest.mark.parametrize(("name", "attempt"), each("wrong"))
def test_a_wrong_answer_is_rejected_for_the_right_reason(name, attempt):
    result = judged(name, attempt)
    assert result["status"] == "wrong"
    assert attempt["says"] in result["detail"]
    assert "your answer led to" not in result["detail"]


@pytest.mark.parametrize(("name", "attempt"), each("right"))
def test_a_right_answer_passes_however_it_is_written(name, attempt):
    result = judged(name, attempt)
    assert result["status"] == "passed", result["detail"]
