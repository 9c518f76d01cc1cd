"""JupyterLab, as Binder and `tools.lab` each start it, read in a browser."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools.notebooks import notebook_paths, read

CHAPTER = "04-cramer-rao.ipynb"
# From the frozen environment for Python 3.12 in jupyter-repo2docker 2026.4.0.
BINDER_HAS = [
    *("jupyterlab==4.4.9", "jupyterlab_server==2.27.3", "jupyter_server==2.17.0"),
    *("ipykernel==7.0.1", "ipython==9.6.0"),
    *("ipywidgets==8.1.7", "jupyterlab_widgets==3.0.15"),
]
CLIPPED_DISPLAYS = Path(__file__).with_name("clipped.js").read_text(encoding="utf-8")
PATIENCE = 180_000  # in milliseconds: only a failing test waits this long
expect.set_options(timeout=PATIENCE)
# The two servers are read side by side.
BINDER = pytest.param("binder", marks=pytest.mark.xdist_group("binder"))
NEWEST = pytest.param("newest", marks=pytest.mark.xdist_group("newest"))
on_binder_alone = pytest.mark.parametrize("server", [BINDER], indirect=True)


def as_binder_does(checkout, programs, run):
    needs = (*BINDER_HAS, "-r", "binder/requirements.txt")
    run("pip", "install", "--no-compile", *needs, cwd=checkout)
    run("python", "binder/postBuild", cwd=checkout)
    return [checkout / "binder/start", programs / "jupyter-lab"]


@pytest.fixture(scope="module", params=[BINDER, NEWEST])
def server(request, checkout, programs, run, tmp_path_factory):
    """The newest JupyterLab is the one that requirements.txt installed."""
    if request.param == "binder":
        start, folder = as_binder_does(checkout, programs, run), "chapters/"
        pages = checkout / "chapters"
    else:
        start, folder = [sys.executable, "-m", "tools.lab"], ""
        pages = checkout / "my-work"
    home = tmp_path_factory.mktemp("home")
    command = [
        *start,
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--LabApp.extension_manager=readonly",
        "--LabApp.expose_app_in_browser=True",
    ]
    environment = {
        "HOME": str(home),
        "JUPYTER_RUNTIME_DIR": str(home),
        "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
    }
    with subprocess.Popen(command, cwd=checkout, env=environment) as process:
        try:
            # This page is written once the server is listening.
            while not list(home.glob("jpserver-*-open.html")):
                assert process.poll() is None, "JupyterLab didn't start"
                time.sleep(0.2)
            details = json.loads(next(home.glob("jpserver-*.json")).read_bytes())
            yield {**details, "folder": folder, "pages": pages}
        finally:
            process.terminate()


@pytest.fixture
def open_notebook(browser, server):
    # Tall, because JupyterLab leaves the cells that are out of sight undrawn.
    # Painting so much in full detail would take most of the tests' time.
    page = browser.new_page(device_scale_factor=0.25)
    page.set_default_timeout(PATIENCE)

    def open_path(path, height=30_000):
        page.set_viewport_size({"width": 1100, "height": height})
        page.goto(
            "{url}lab/tree/{folder}{0}?token={token}&reset".format(path, **server)
        )
        expect(page.locator(".myst h1:visible")).to_be_visible()
        # Until it has finished starting, JupyterLab may move the focus or the cells.
        page.evaluate("jupyterapp.restored.then(() => {})")
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext?.ready")
        return page

    yield open_path
    page.close()


def test_a_chapter_reads_as_it_does_on_the_site(open_notebook):
    page = open_notebook(CHAPTER)
    expect(page.locator(".myst aside", has_text="Theorem").first).to_be_visible()
    expect(page.locator(".myst details", has_text="Proof").first).to_be_visible()
    expect(page.locator(".myst details[open]")).to_have_count(0)
    expect(page.locator(".jp-InputPlaceholder").first).to_be_visible()
    expect(page.locator(".myst .katex-display").first).to_be_visible()
    expect(page.get_by_title("Link to this Equation").first).to_be_hidden()
    expect(page.locator(".myst", has_text=re.compile(r":::|\$"))).to_have_count(0)

    chapter = page.evaluate("jupyterapp.shell.currentWidget.id")
    for target, title in [
        ("appendix/bibliography.md", "Bibliography"),
        ("workbook/04-cramer-rao.ipynb", "Exercises 4"),
    ]:
        page.evaluate("id => jupyterapp.shell.activateById(id)", chapter)
        link = page.locator(f".myst a[href*='/{target}']:visible").first
        link.dispatch_event("click")  # Not by position: cells shift as they are drawn.
        expect(page.locator(".myst h1", has_text=title)).to_be_visible()


def test_a_link_lands_on_its_statement_or_equation(open_notebook):
    page = open_notebook("appendix/index.md", height=600)
    for label, target in [
        (
            "thm-efficiency-criterion",
            page.locator(".myst aside", has_text="Theorem 4.6 ("),
        ),
        ("eq-cramer-rao", page.locator("#eq-cramer-rao")),
    ]:
        link = page.locator(f".myst a[href$='#{label}']:visible").first
        link.dispatch_event("click")
        expect(target).to_be_in_viewport()


def test_the_api_page_is_spelt_out(open_notebook):
    page = open_notebook("appendix/api.md", height=800)
    expect(page.locator(".myst h3", has_text="mle(model, x,")).to_be_visible()
    expect(
        page.locator(".myst", has_text=re.compile("autoclass|eval-rst"))
    ).to_have_count(0)


@on_binder_alone
def test_no_display_in_the_book_is_clipped(open_notebook, server):
    texts = [cell.source for path in notebook_paths() for cell in read(path).cells]
    texts += [path.read_text("utf-8") for path in server["pages"].glob("*/*.md")]
    displays = {*re.findall(r"^\$\$\n.*?^\$\$$", "\n".join(texts), re.M | re.S)}
    assert len(displays) > 300
    whole = "\n\n".join(["# Displays", *sorted(displays)])
    (server["pages"] / "displays.md").write_text(whole, "utf-8")
    page = open_notebook("displays.md", height=800)
    expect(page.locator(".katex-display:visible")).to_have_count(len(displays))
    assert page.evaluate(CLIPPED_DISPLAYS) == []
    page.add_style_tag(content=".myst .katex-display { padding: 0 !important }")
    assert page.evaluate(CLIPPED_DISPLAYS)


def test_run_all_goes_on_after_the_data_are_changed(open_notebook, server):
    original = (server["pages"] / "welcome.ipynb").read_text("utf-8")
    notebook = json.loads(original.replace("(), datasets.births())", "(), [1, 2, 6])"))
    last = {**notebook["cells"][1], "id": "last", "source": "print(6 * 7, 'at last')"}
    notebook["cells"].append(last)
    (server["pages"] / "changed.ipynb").write_text(json.dumps(notebook), "utf-8")
    page = open_notebook("changed.ipynb", height=6000)
    execute(page, "notebook:run-all-cells")
    expect(page.get_by_text("42 at last")).to_be_visible()
    expect(page.get_by_text("If you changed the data")).to_be_visible()

    # Its explorer is live.
    picture = page.locator(".jupyter-widgets img").first
    opening = picture.get_attribute("src")
    slider = page.locator(".noUi-handle").first
    at_start = float(slider.get_attribute("aria-valuenow")) == 0
    slider.press("End" if at_start else "Home")
    expect(picture).not_to_have_attribute("src", opening)
    expect(picture).to_be_visible()

    # Saved, it reopens as its picture, and not as a widget whose kernel has gone.
    execute(page, "docmanager:save")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page = open_notebook("changed.ipynb", height=6000)
    expect(page.get_by_text("run this cell to use its sliders")).to_be_visible()
    expect(page.locator(".jp-OutputArea img")).to_have_attribute("src", opening)


def execute(page, command):
    page.evaluate(f"jupyterapp.commands.execute('{command}').then(() => {{}})")


def restart(page):
    session = "jupyterapp.shell.currentWidget.sessionContext"
    page.evaluate(f"{session}.restartKernel().then(() => {{}})")


def test_answers_in_the_boxes_survive_run_all_and_a_restart(open_notebook, server):
    page = open_notebook("workbook/02-maximum-likelihood.ipynb")
    execute(page, "notebook:run-all-cells")
    panel = page.locator(".wb-panel", has_text="Part 3: mle").first
    score, mle = (panel.locator("input[type=text]").nth(k) for k in (1, 2))
    mle.press_sequentially(r"\frac{1}{\bar x}")
    expect(panel.locator(".wb-feedback mjx-container")).to_be_visible()
    score.fill("n/p - ")
    mle.press("Enter")
    expect(panel.locator(".wb-right mjx-container")).to_be_visible()

    for restarting in (False, True):
        before = mle.get_attribute("id")
        if restarting:
            restart(page)
            expect(mle).to_be_hidden()  # Nothing would save what was typed there.
        execute(page, "notebook:run-all-cells")
        expect(mle).not_to_have_attribute("id", before)
        expect(mle).to_have_value(r"\frac{1}{\bar x}")
        expect(score).to_have_value("n/p - ")
        expect(panel.locator(".wb-right")).to_be_visible()
        expect(page.get_by_text("geometric-mle: 1 of 4 steps")).to_be_visible()
    assert (server["pages"] / "mas713-record.json").exists()


@on_binder_alone
def test_a_quick_check_is_marked_by_the_kernel(open_notebook):
    page = open_notebook("02-maximum-likelihood.ipynb")
    execute(page, "notebook:run-all-cells")
    panel = page.locator(".wb-panel", has=page.locator("input[type=text]")).first
    panel.locator("input").fill("sqrt(2)")
    panel.get_by_role("button", name="Check").click()
    expect(panel.locator(".wb-wrong mjx-container")).to_be_visible()
