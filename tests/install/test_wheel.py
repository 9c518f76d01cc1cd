"""The wheel alone, in an empty environment, runs what a reader would try first."""

import re
import shutil

import pytest

from tools.notebooks import CHAPTERS, ROOT

# Beside Binder's tests, which take longest.
pytestmark = pytest.mark.xdist_group("newest")


@pytest.fixture(scope="module", autouse=True)
def wheel(checkout, run):
    run("pip", "wheel", "--no-deps", "--wheel-dir=dist", ".", cwd=checkout)
    (built,) = checkout.glob("dist/*.whl")
    needs = (built, "ipykernel", "nbclient")
    run("pip", "install", "--no-compile", *needs, cwd=checkout.parent)
    shutil.rmtree(checkout)


def test_the_readme_s_example(run, tmp_path):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)
    assert examples
    where = "import mas713; print(mas713.__file__)"
    output = run("python", "-c", "\n".join([*examples, where]), cwd=tmp_path)
    assert "site-packages" in output.splitlines()[-1]


@pytest.mark.parametrize("folder", [".", "workbook"])
def test_a_downloaded_notebook(run, tmp_path, folder):
    copy = shutil.copy(CHAPTERS / folder / "08-real-data.ipynb", tmp_path)
    run("jupyter-execute", copy, cwd=tmp_path)
