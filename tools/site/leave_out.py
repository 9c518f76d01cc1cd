"""Build without the pages that `leave_out` names, and without the links to them."""

from pathlib import Path

import yaml
from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError
from sphinx.util.matching import patfilter

from mas713.workbook.library import PRACTICE, sheet_names
from tools.notebooks import CHAPTERS, ROOT
from tools.site.explorers import GALLERY

NOTE = " (not in this edition)"


def pages_named(entry: object) -> set[str]:
    """Return the pages that one entry of the setting stands for."""
    text, sheets = str(entry), sheet_names()
    if text == "solutions":
        # The practice page holds its own solutions, and there is no page of them.
        return {f"chapters/solutions/{name}" for name in [*sheets, PRACTICE]}
    folder, _, wanted = text.rpartition("/")
    folders = {"": ["", "workbook/", "solutions/"], "solutions": ["solutions/"]}
    for name in {*sheets, *(path.stem for path in CHAPTERS.glob("[0-9]*.ipynb"))}:
        if folder in folders and wanted.zfill(2) in (
            name,
            name[:2] * name[0].isdigit(),
        ):
            return {f"chapters/{each}{name}" for each in folders[folder]}
    raise ConfigError(
        f"leave_out in _config.yml names {text!r}, which the book doesn't have. It "
        "takes a list such as [16, mock-exam-3, solutions/4], or [solutions]"
    )


def is_left_out(config: Config, docname: str) -> bool:
    return docname in config.left_out_pages


def drop_pages(app: Sphinx, config: Config) -> None:
    entries = config.leave_out or []
    entries = entries if isinstance(entries, list) else [entries]
    config.left_out_pages = sorted(set().union(*map(pages_named, entries)))
    config.exclude_patterns = [
        *config.exclude_patterns,
        *(f"{page}.ipynb" for page in config.left_out_pages),
    ]
    files = (path.relative_to(Path(app.srcdir)) for path in CHAPTERS.rglob("*.ipynb"))
    pages = [path.with_suffix("").as_posix() for path in files]

    def is_emptied(item: object) -> bool:
        found = patfilter(pages, str(item))
        return bool(found) and all(is_left_out(config, page) for page in found)

    for document in config.external_site_map.values():
        for part in document.subtrees:
            part.items = [item for item in part.items if not is_emptied(item)]
        document.subtrees = [part for part in document.subtrees if part.items]


def unlink(app: Sphinx, doctree: nodes.document) -> None:
    for link in list(doctree.findall(addnodes.pending_xref)):
        page = link["reftarget"]
        if (
            page == GALLERY and link["reftargetid"]
        ):  # It starts with a chapter's number.
            chapter = f"chapters/{link['reftargetid'][:2]}-*"
            page = next(iter(patfilter(app.config.left_out_pages, chapter)), page)
        if is_left_out(app.config, page):
            link.replace_self([*link[0].children, nodes.Text(NOTE)])


def setup(app: Sphinx) -> None:
    # Jupyter Book passes on only the top-level settings that it knows.
    wanted = yaml.safe_load((ROOT / "_config.yml").read_bytes()).get("leave_out")
    app.add_config_value("leave_out", wanted, "env", (list, str, int))
    app.add_config_value("left_out_pages", [], "env")
    app.connect("config-inited", drop_pages, priority=950)  # After _toc.yml is read.
    app.connect("doctree-read", unlink, priority=100)
