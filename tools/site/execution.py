"""Run the notebooks side by side, ahead of MyST-NB, which runs them one at a time."""

import hashlib
import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.errors import ExtensionError

from mas713.explorer import STATIC_VARIABLE
from mas713.workbook.library import SHEETS
from mas713.workbook.record import FOLDER_VARIABLE
from tools.notebooks import ROOT, WORKBOOK, code_cells, execute, read
from tools.site.progress import report

RUNNING = "Running the notebooks"


def package_fingerprint(package: Path = ROOT / "mas713") -> str:
    """Return a digest that changes whenever the package does, its exercises aside."""
    digest = hashlib.sha256()
    for drawing in sorted(ROOT.glob("tools/frame*.py")):  # The kernels run these too.
        digest.update(drawing.read_bytes())
    for path in sorted(package.rglob("*")):
        if path.is_file() and not {"__pycache__", SHEETS.name} & {
            *path.relative_to(package).parts
        }:
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def exercises_fingerprint(notebook: NotebookNode, sheets: Path = SHEETS) -> str:
    """Return a digest of the exercises that a notebook's code names."""
    code = "\n".join(cell.source for cell in code_cells(notebook))
    names = set(re.findall(r"""["']([\w-]+)["']""", code))
    folders = {path.parent for path in sheets.glob("*/*.md") if path.stem in names}
    # Its whole folder, since an exercise may share a data block with its neighbours.
    files = sorted(path for folder in folders for path in folder.glob("*.md"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:12]


def choose_cache(app: Sphinx, config: Config) -> None:
    """Keep outputs per version of the package: the cache sees only notebooks' code."""
    cache = Path(app.outdir).parent / ".jupyter_cache" / package_fingerprint()
    config.nb_execution_cache_path = str(cache)


def fill_cache(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """Run each notebook about to be read whose outputs are missing or out of date."""
    if app.config.nb_execution_mode != "cache":
        return
    # Every kernel inherits these, as do any that MyST-NB starts for a fresh edit.
    os.environ.update({STATIC_VARIABLE: "tools.frames:predraw", FOLDER_VARIABLE: ""})
    os.environ["PYTHONPATH"] = os.pathsep.join(
        filter(None, [str(ROOT), os.environ.get("PYTHONPATH")])
    )
    cache = get_cache(app.config.nb_execution_cache_path)
    pending = {}
    for path in (Path(env.doc2path(name)) for name in docnames):
        if path.suffix == ".ipynb" and path.parent != WORKBOOK:  # see sheets.lay_out
            notebook = read(path)
            exercises = {"exercises": exercises_fingerprint(notebook)}
            try:
                cached = cache.match_cache_notebook(notebook).data
            except KeyError:
                cached = None
            if cached != exercises:
                pending[path] = exercises
    if pending:
        report(RUNNING, 0, len(pending))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        notebooks = zip(pending, pool.map(_run, pending), strict=True)
        for done, (path, notebook) in enumerate(notebooks, start=1):
            report(RUNNING, done, len(pending))
            cache.cache_notebook_bundle(
                CacheBundleIn(notebook, str(path), data=pending[path]),
                check_validity=False,
                overwrite=True,
            )


def _run(path: Path) -> NotebookNode:
    notebook = read(path)
    metadata = notebook.metadata.copy()
    try:
        execute(notebook, path.parent)
    except CellExecutionError as error:
        raise ExtensionError(f"{path} failed.\n{error}") from None
    notebook.metadata = metadata  # It is part of the cache's key.
    return notebook
