"""Let links reach statements and equations, and show them on the way."""

import re
from functools import partial
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from tools.notebooks import read
from tools.references.index import index, settings
from tools.references.labels import LABEL
from tools.references.links import NAME
from tools.site.boxes import rewrite_feedback
from tools.site.built import articles, write_data

INDEX = "chapters/appendix/index"
# What is left alone: a tag, a link, a script, a choice's label and mathematics.
NOT_PROSE = r"<(a|script|style|label)\b.*?</\1>|<[^>]*>|\\\(.*?\\\)|\\\[.*?\\\]"
PIECES = re.compile(f"{NOT_PROSE}|{NAME.pattern}", re.DOTALL)


def record_labels(app: Sphinx, doctree: nodes.document) -> None:
    """List them with the headings, since MyST looks only there for `page#anchor`."""
    anchors = app.env.metadata[app.env.docname].setdefault("myst_slugs", {})
    for node in doctree.findall(nodes.Element):
        for label in filter(re.compile(LABEL).fullmatch, node["ids"]):
            if isinstance(node, nodes.admonition):
                anchors[label] = (node.line, label, node[0].astext())
            elif tag := re.search(r"\\tag\{(.*?)\}", node.astext()):
                anchors[label] = (node.line, label, f"({tag[1]})")


def link_outputs(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Link the numbers in captions and quick checks, which are plain text."""
    addresses = {
        name[0]: f"{app.builder.get_relative_uri(docname, page)}#{label}"
        for page, metadata in app.env.metadata.items()
        for label, (_, _, title) in metadata.get("myst_slugs", {}).items()
        if re.fullmatch(LABEL, label) and (name := NAME.match(title))
    }

    def link(found: re.Match[str]) -> str:
        address = addresses.get(found[0])
        return f'<a href="{address}">{found[0]}</a>' if address else found[0]

    link_all = partial(PIECES.sub, link)
    for raw in doctree.findall(nodes.raw):
        if re.search("<figcaption|wb-quick", html := raw.astext()):
            raw[:] = [nodes.Text(rewrite_feedback(link_all(html), link_all))]


def index_this_edition(app: Sphinx, docname: str, source: list[str]) -> None:
    """Index only the chapters that are being built."""
    if docname == INDEX:
        names = sorted(filter(re.compile(r"chapters/\d").match, app.env.found_docs))
        paths = [Path(app.env.doc2path(name)) for name in names]
        source[0] = index({path: read(path) for path in paths}, settings())


def write_previews(app: Sphinx, failure: Exception | None) -> None:
    if failure:
        return
    previews = {}
    for _, article in articles(app, r"chapters/\d"):
        for block in article.find_all(id=re.compile(f"^{LABEL}$")):
            # A copy can keep neither its ids nor its relative links.
            html = re.sub(r' id="[^"]*"|</?a\b[^>]*>', "", str(block))
            previews[block["id"]] = html
    write_data(app, "previews", previews)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("source-read", index_this_edition)
    app.connect("doctree-read", record_labels)
    app.connect("doctree-resolved", link_outputs, priority=600)  # After quick checks.
    app.connect("build-finished", write_previews)
    app.add_css_file("finding.css")
    for script in ("data.js", "previews.js", "place.js"):
        app.add_js_file(script)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
