"""Drives a real JupyterLab on loopback. With COPSE_SCREENSHOTS set to a folder, it leaves pictures there."""

import json
import os
import shutil
import subprocess
import sys
import time
from base64 import b64decode
from contextlib import contextmanager
from pathlib import Path
from urllib.request import urlopen

import nbformat
import pytest
from conftest import SAMPLES
from nbconvert import HTMLExporter
from nbconvert.preprocessors import ExecutePreprocessor
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect, sync_playwright

PORT = int(os.environ.get("COPSE_PORT", 4173)) + 50
PATIENCE_MS = 120_000
expect.set_options(timeout=PATIENCE_MS)

# No split names the notes, and the source has them in two halves, so only the rows hold this.
SECRET = "confidential"
LOAD = f"""import copse, pandas as pd
frame = pd.read_json({str(SAMPLES / "penguins.json")!r}).assign(note="confi" + "dential")"""
COMPARE = 'result = copse.compare(frame, target="Species", learners=["metatree", "cart"]{})\nresult'
OWN = """from sklearn.tree import DecisionTreeClassifier
X = frame.select_dtypes("number")
mine = DecisionTreeClassifier(max_depth=2, random_state=0).fit(X[::2], frame.Species[::2])
copse.compare(frame[::2], "Species", test=frame[1::2], learners=["cart"], trees={"scikit-learn": mine})"""
FIT = 'copse.TreeClassifier("cart").fit(X, frame.Species)'
ASK = """open("trees.json", "w").write("[" + ",".join(t.to_json() for t in result.trees.values()) + "]")
print(result.trees["CART (edited)"].to_rules())"""


def notebook(*sources):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    return new_notebook(cells=[new_code_cell(source) for source in sources], metadata=kernel)


def executed(*sources):
    """Run as a docs build does, which saves every widget's state."""
    return ExecutePreprocessor().preprocess(notebook(*sources))[0]


def buffers_in(saved):
    [widgets] = saved.metadata.widgets.values()
    models = widgets["state"].values()
    return b"".join(b64decode(buffer["data"]) for model in models for buffer in model.get("buffers", []))


def screenshot(page, name):
    if folder := os.environ.get("COPSE_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png")


@contextmanager
def server(*arguments, folder):
    private = {
        name: str(folder / ".home")
        for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "XDG_CONFIG_HOME", "JUPYTER_DATA_DIR")
    }
    with subprocess.Popen(
        [sys.executable, "-m", *arguments],
        cwd=folder,
        env=os.environ | private | {"MARIMO_SKIP_UPDATE_CHECK": "1"},
    ) as process:
        try:
            for _ in range(600):
                try:
                    urlopen(f"http://127.0.0.1:{PORT}/", timeout=10).close()
                    break
                except OSError:
                    time.sleep(0.1)
            yield f"http://127.0.0.1:{PORT}"
        finally:
            process.terminate()


@pytest.fixture
def lab(tmp_path):
    flags = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={PORT}", "--ServerApp.port_retries=0"),
        *("--IdentityProvider.token=", "--LabApp.expose_app_in_browser=True", "--LabApp.news_url=None"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    with server("jupyterlab", *flags, folder=tmp_path) as address:
        yield address


@pytest.fixture
def page():
    """A page that can reach nothing but loopback."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1300, "height": 2300})
        page.set_default_timeout(PATIENCE_MS)
        page.route(
            lambda url: url.startswith("http") and "//127.0.0.1" not in url, lambda route: route.abort()
        )
        yield page
        screenshot(page, "last")
        browser.close()


def command(page, name, **arguments):
    page.evaluate(
        "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, arguments]
    )


def open_in_lab(page, address, name):
    page.goto(f"{address}/lab/tree/{name}?reset")
    expect(page.get_by_text("Python 3 (ipykernel) | Idle")).to_be_visible()
    command(page, "application:toggle-left-area")


def test_jupyterlab_shows_live_trees_hands_back_an_edit_and_saves_no_rows(page, lab, tmp_path):
    nbformat.write(notebook(LOAD, COMPARE.format(""), OWN, FIT, ""), tmp_path / "trees.ipynb")
    open_in_lab(page, lab, "trees.ipynb")
    cells = page.locator(".jp-CodeCell")
    command(page, "notebook:run-all-cells")
    first, second = (page.locator("copse-notebook").nth(place) for place in range(2))
    expect(first.locator('[data-learner="metatree"][data-state="done"]')).to_contain_text("Gentoo")
    expect(second.locator('.copse-card[data-state="done"]')).to_have_count(2)
    expect(cells.nth(1).locator("img:visible")).to_have_count(0)
    expect(cells.nth(3).locator("img.copse-light")).to_be_visible()
    live = first.evaluate("element => element.trees")
    screenshot(page, "light")

    first.get_by_role("button", name="Edit the CART tree").click()
    editor = first.get_by_role("dialog")
    editor.get_by_role("button", name="Prune to a leaf").click()
    expect(editor.get_by_label("Predict", exact=True)).to_be_visible()
    page.keyboard.press("Control+z")
    editor.get_by_label("Cut at", exact=True).fill("199")
    page.keyboard.press("Enter")
    expect(editor.locator(".copse-large")).to_contain_text("199")
    screenshot(page, "editor")
    editor.get_by_role("button", name="Close").click()
    cells.nth(4).locator(".cm-content").click()
    page.keyboard.insert_text(ASK)
    command(page, "notebook:run-cell")
    expect(cells.nth(4).locator(".jp-OutputArea")).to_contain_text("≤ 199")
    in_python = {tree["learner"]: tree["nodes"] for tree in json.loads((tmp_path / "trees.json").read_text())}
    for tree in live:
        assert [node.get("split") for node in tree["nodes"]] == [
            node.get("split") for node in in_python[tree["learner"]]
        ]

    # A cell that is moved leaves the page for a moment.
    cells.nth(1).locator(".jp-InputPrompt").click()
    command(page, "notebook:move-cell-down")
    command(page, "notebook:move-cell-up")
    expect(first.get_by_role("region", name="CART (edited)")).to_contain_text("199")
    expect(first.locator('.copse-card[data-state="done"]')).to_have_count(3)

    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    expect(first.locator('.frame[data-theme="dark"]')).to_be_visible()
    expect(cells.nth(3).locator("img.copse-dark")).to_be_visible()
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)
    screenshot(page, "dark")

    command(page, "docmanager:save")
    shutil.copy(tmp_path / "trees.ipynb", tmp_path / "later.ipynb")
    assert SECRET not in (tmp_path / "later.ipynb").read_text()
    open_in_lab(page, lab, "later.ipynb")
    expect(cells.nth(1).locator("img:visible")).to_have_count(3)
    expect(cells.nth(1).get_by_role("img", name="CART (edited)")).to_be_visible()
    expect(page.get_by_text("model not found").first).to_be_hidden()
    screenshot(page, "reopened")


def test_a_page_built_from_a_notebook_shows_the_trees_and_holds_no_rows(page, tmp_path):
    saved = executed(LOAD, COMPARE.format(""))
    assert buffers_in(saved) == b""
    html = HTMLExporter().from_notebook_node(saved)[0]
    assert SECRET not in html
    (tmp_path / "page.html").write_text(html)
    page.goto((tmp_path / "page.html").as_uri())
    for name in ("MetaTree", "CART"):
        expect(page.get_by_role("img", name=name)).to_be_visible()
    screenshot(page, "built")


def test_a_notebook_that_saves_its_rows_is_live_without_the_kernel_that_ran_it(page, lab, tmp_path):
    saved = executed(LOAD, COMPARE.format(", save_rows=True"))
    assert SECRET.encode() in buffers_in(saved)
    nbformat.write(saved, tmp_path / "kept.ipynb")
    open_in_lab(page, lab, "kept.ipynb")
    expect(page.get_by_role("img", name="MetaTree").first).to_be_visible()
    screenshot(page, "untrusted")
    page.evaluate("void jupyterapp.commands.execute('notebook:trust')")
    page.get_by_role("button", name="Confirm Trusting this notebook").click()
    expect(page.locator('copse-notebook [data-learner="metatree"][data-state="done"]')).to_contain_text(
        "Gentoo"
    )


def test_marimo_shows_live_trees_and_hands_back_an_edit(page, tmp_path):
    source = f"{LOAD}\nimport marimo as mo\n{COMPARE.format('')}".replace("\n", "\n    ")
    (tmp_path / "app.py").write_text(f"""import marimo
app = marimo.App()
@app.cell
def _():
    {source}
    return
@app.cell
def _():
    button = mo.ui.run_button(label="Ask Python")
    button
    return
@app.cell
def _():
    mo.plain_text(f"Python has {{list(result.trees)}}" if button.value else "")
    return
""")
    with server(
        "marimo", "run", "app.py", "--headless", "--host=127.0.0.1", f"--port={PORT}", folder=tmp_path
    ) as address:
        page.goto(address)
        expect(page.locator('[data-learner="metatree"][data-state="done"]')).to_contain_text("Gentoo")
        page.get_by_role("button", name="Edit the CART tree").click()
        page.get_by_role("dialog").get_by_role("button", name="Close").click()
        page.get_by_role("button", name="Ask Python").click()
        expect(page.get_by_text("Python has")).to_contain_text("CART (edited)")
        screenshot(page, "marimo")
