"""Move each explorer's frames out of its page into files, and make the gallery."""

import base64
import json
import re
from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import ExtensionError
from sphinx.util.osutil import relative_uri

from tools.notebooks import explorer_name, explorer_title

GALLERY = "chapters/appendix/explorers"
FIGURE = '<figure class="book-figure explorer">'
FRAMES = re.compile(r'<script type="application/json">(.*?)</script>')
OPENING = re.compile(r'<img src="(.*?)"')


def file_frames(app: Sphinx, doctree: nodes.document) -> None:
    page = app.env.docname
    explorers = app.env.metadata[page]["explorers"] = {}
    for cell in doctree.findall(nodes.container):
        if "cell" not in cell["classes"]:
            continue
        code = "".join(block.astext() for block in cell.findall(nodes.literal_block))
        name, title = explorer_name(page, code), explorer_title(code)
        figures = [r for r in cell.findall(nodes.raw) if r.astext().startswith(FIGURE)]
        if not (title or figures):
            continue
        if name in explorers or len(figures) > 1:
            raise ExtensionError(f"{page}: give each explorer its own cell and `draw`")
        html = ""  # If the notebook wasn't run.
        for raw in figures:
            html = _write(raw.astext(), Path(app.outdir), f"explorers/{name}")
            raw[:] = [nodes.Text(_seen_from(page, html))]
        explorers[name] = {
            "title": title or name,
            "anchor": _anchor(cell),
            "html": html,
        }


def _anchor(node: nodes.Element) -> str:
    return node["ids"][0] if isinstance(node, nodes.section) else _anchor(node.parent)


def _write(html: str, site: Path, folder: str) -> str:
    (site / folder).mkdir(parents=True, exist_ok=True)
    frames = json.loads(FRAMES.findall(html)[0])
    for number, frame in enumerate(frames):
        picture = base64.b64decode(frame.partition(",")[2])
        (site / folder / f"{number}.webp").write_bytes(picture)
    opening = frames.index(OPENING.findall(html)[0])
    return OPENING.sub(f'<img src="{folder}/{opening}.webp"', FRAMES.sub("", html))


def _seen_from(page: str, html: str) -> str:
    return OPENING.sub(lambda found: f'<img src="{relative_uri(page, found[1])}"', html)


def declare_anchors(_app: Sphinx, env: BuildEnvironment) -> None:
    """Let a link such as `explorers.md#04-information` find its card."""
    if GALLERY in env.all_docs:
        for page in env.all_docs:
            for name, explorer in env.metadata[page]["explorers"].items():
                env.metadata[GALLERY]["myst_slugs"][name] = (0, name, explorer["title"])


def fill_gallery(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if docname != GALLERY:
        return
    cards = [
        _card(app, page, name, **explorer)
        for page in app.env.collect_relations()  # These are in the book's order.
        for name, explorer in app.env.metadata[page]["explorers"].items()
    ]
    html = f'<div class="gallery">{"".join(cards)}</div>'
    doctree += nodes.raw("", html, format="html")


def _card(app: Sphinx, page: str, name: str, title: str, anchor: str, html: str) -> str:
    place = f"{app.builder.get_relative_uri(GALLERY, page)}#{anchor}"
    chapter = escape(app.env.titles[page].astext())
    return (
        f'<div class="gallery-card" id="{name}">'
        f'<p><a class="gallery-title" href="#{name}">{escape(title)}</a>'
        f'<a href="{place}">{chapter}</a></p>{_seen_from(GALLERY, html)}</div>'
    )


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", file_frames)
    app.connect("env-updated", declare_anchors)
    app.connect("doctree-resolved", fill_gallery)
    app.add_css_file("explorer.css")
    app.add_js_file("explorer.js")
    app.add_js_file("enlarge.js")
