"""JupyterLab in headless Chromium, on loopback. Screenshots go to build/screenshots."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlparse

import pytest
from playwright.sync_api import expect, sync_playwright
from pypdf import PdfReader

from helpers.locations import NOTEBOOKS

SHOTS = Path(__file__).parents[2] / "build/screenshots"
NAMES = sorted(
    path.relative_to(NOTEBOOKS).as_posix() for path in NOTEBOOKS.glob("*/*.ipynb")
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """The address and token of a server on a copy of the notebooks."""
    home, token = tmp_path_factory.mktemp("lab"), secrets.token_hex()
    shutil.copytree(NOTEBOOKS, home / "notebooks")
    # Every cell is drawn, so that all the maths can be inspected.
    settings = home / "config/lab/user-settings/@jupyterlab/notebook-extension"
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    folders = {
        f"JUPYTER_{d.upper()}_DIR": str(home / d) for d in ("config", "data", "runtime")
    }
    command = [
        sys.executable,
        "-m",
        "jupyterlab",
        "--no-browser",
        "--allow-root",
        "--expose-app-in-browser",
    ]
    command += ["--ip=127.0.0.1", "--LabApp.extension_manager=readonly"]
    with subprocess.Popen(
        command,
        cwd=home / "notebooks",
        env=os.environ | folders | {"JUPYTER_TOKEN": token, "WORKBOOK_NAME": "Zoë"},
        stderr=subprocess.DEVNULL,
    ) as server:
        try:
            while not (found := list(home.glob("runtime/jpserver-*.json"))):
                assert server.poll() is None, "JupyterLab did not start"
                time.sleep(0.2)
            time.sleep(1)
            yield json.loads(found[0].read_text())["url"], token
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    assert chromium, "put chromium on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser, lab):
    context = browser.new_context(viewport={"width": 1300, "height": 950})
    outside, errors = [], []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    context.route(lambda url: urlparse(url).hostname != "127.0.0.1", refuse)
    page = context.new_page()
    page.goto(f"{lab[0]}lab?reset&token={lab[1]}")
    page.on("pageerror", lambda error: errors.append(str(error)))
    expect(page.locator(".jp-Launcher")).to_be_visible()
    yield page
    context.close()
    assert outside == []
    # JupyterLab raises this one for any notebook that is opened without a kernel.
    assert set(errors) <= {"Cannot read properties of null (reading 'kernel')"}


def command(page, name, **arguments):
    call = "([name, args]) => jupyterapp.commands.execute(name, args).then(() => null)"
    page.evaluate(call, [name, arguments])


def open_notebook(page, name, *, kernel=False):
    preference = {"shouldStart": kernel, "canStart": kernel}
    command(page, "docmanager:open", path=name, kernelPreference=preference)
    return page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)")


def test_all_maths_renders(page):
    for name in NAMES:
        panel = open_notebook(page, name)
        cells = json.loads((NOTEBOOKS / name).read_bytes())["cells"]
        prose = [
            "".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"
        ]
        rendered = panel.locator(".jp-MarkdownCell .jp-RenderedMarkdown")
        expect(rendered).to_have_count(len(prose))
        expect(rendered.filter(has=page.locator("mjx-container"))).to_have_count(
            sum("$" in text for text in prose)
        )
        expect(panel.locator(".jp-RenderedMarkdown", has_text="$")).to_have_count(0)
        # MathJax prints an unknown command in red, and other faults in an error box.
        expect(panel.locator("mjx-merror, mjx-mtext[style*='red']")).to_have_count(0)


def live_figure(page, panel, index):
    """Plotly's output is a still picture until the pointer touches it."""
    output = panel.locator(".jp-RenderedPlotly").nth(index)
    output.scroll_into_view_if_needed()
    output.hover()
    expect(output.locator(".scatterlayer .trace").first).to_be_visible()
    return output


@pytest.mark.parametrize("theme", ["Light", "Dark"])
@pytest.mark.parametrize(
    ("name", "index"), [("ucsb/4_covid_release", 1), ("bu/1_region", 0)]
)
def test_a_slider_redraws_its_figure_with_no_kernel(page, theme, name, index):
    command(page, "apputils:change-theme", theme=f"JupyterLab {theme}")
    expect(page.locator("body")).to_have_attribute(
        "data-jp-theme-name", f"JupyterLab {theme}"
    )
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)
    figure = live_figure(page, open_notebook(page, f"{name}.ipynb"), index)
    drawing, label = figure.locator(".scatterlayer"), figure.locator(".slider-label").first
    shapes = "layer => [...layer.querySelectorAll('path')].map(p => p.getAttribute('d'))"
    before, epsilon = drawing.evaluate(shapes), label.text_content()
    page.screenshot(path=SHOTS / f"{Path(name).name}-{theme}.png")
    figure.locator(".slider-rail-touch-rect").click(position={"x": 3, "y": 10})
    expect(label).not_to_have_text(epsilon)
    page.wait_for_timeout(500)
    assert drawing.evaluate(shapes) != before
    page.screenshot(path=SHOTS / f"{Path(name).name}-{theme}-moved.png")


def test_the_maps_draw_every_state_and_name_it_on_hover(page):
    panel = open_notebook(page, "ucsb/4_covid_release.ipynb")
    expect(
        live_figure(page, panel, 0).locator(".trace").nth(1).locator(".point")
    ).to_have_count(51)
    page.screenshot(path=SHOTS / "opening-map.png")
    figure = live_figure(page, panel, 1)
    figure.locator(".trace").nth(2).locator(".point").nth(1).hover(force=True)
    for text in ["Alaska", "New cases: 1,273", "Release", "173.75 per 100,000"]:
        expect(figure.locator(".hovertext")).to_contain_text(text)


def test_the_export_menu_returns_a_pdf(page):
    panel = open_notebook(page, "eth/1_singletons.ipynb", kernel=True)
    expect(panel.locator("mjx-container").first).to_be_visible()
    page.get_by_role("menuitem", name="File", exact=True).click()
    page.get_by_text("Save and Export Notebook As").click()
    with page.expect_download() as download:
        page.get_by_role("menuitem", name="Gradescope").click()
    assert download.value.suggested_filename == "1_singletons.pdf"
    assert "Zoë" in PdfReader(download.value.path()).pages[0].extract_text()
