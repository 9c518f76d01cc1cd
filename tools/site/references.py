"""Let links reach statements and equations, and link the numbers that code prints."""

import re

from docutils import nodes
from sphinx.application import Sphinx

from tools.references.labels import LABEL
from tools.references.links import NAME

# What is left alone: a tag, a link, a script, a choice's label and mathematics.
NOT_PROSE = r"<(a|script|style|label)\b.*?</\1>|<[^>]*>|\\\(.*?\\\)|\\\[.*?\\\]"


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

    for raw in doctree.findall(nodes.raw):
        if re.search("<figcaption|wb-quick", html := raw.astext()):
            linked = re.sub(f"{NOT_PROSE}|{NAME.pattern}", link, html, flags=re.DOTALL)
            raw[:] = [nodes.Text(linked)]
