"""Lists that are kept in two places agree, and the manual's links lead somewhere."""

import re
import tomllib
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parent.parent
# conda-forge's names; pandoc comes from a different build on each route.
ON_PYPI = {"matplotlib-base": "matplotlib", "typst-py": "typst"}


def test_conda_and_pip_install_the_same_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pip = {*project["dependencies"], *project["optional-dependencies"]["test"]}
    *listed, through_pip = yaml.safe_load((ROOT / "environment.yml").read_text())[
        "dependencies"
    ]
    conda = {re.sub(r"^[\w-]+", lambda m: ON_PYPI.get(m[0], m[0]), line) for line in listed}
    differing = {
        re.match(r"[\w-]+", line)[0] for line in pip ^ {*conda, *through_pip["pip"]}
    }
    assert differing == {"python", "pip", "pandoc", "pypandoc-binary"}


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("d*/*.md"))], ids=str
)
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!http)([^)"#]+)', page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
