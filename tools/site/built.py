"""Read the finished pages, and write data for their scripts."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup
from sphinx.application import Sphinx

SPAN = re.compile(r"</?span\b[^>]*>")
TEMPLATE = re.compile(r"<template\b(?:[^<]++|<(?!/?template\b))*+</template>")


def articles(app: Sphinx, pattern: str = "") -> Iterator[tuple[str, BeautifulSoup]]:
    """Yield the name and the article of each page whose name matches."""
    for name in sorted(filter(re.compile(pattern).match, app.env.all_docs)):
        html = Path(app.outdir, f"{name}.html").read_text(encoding="utf-8")
        article = html[html.index("<article") : html.rindex("</article>")]
        yield name, BeautifulSoup(_without_bulk(article), "html.parser")


def _without_bulk(html: str) -> str:
    """Drop hidden answers, variants and code's colours, which are slow to parse."""
    html = re.sub(r"<pre>.*?</pre>", lambda m: SPAN.sub("", m[0]), html, flags=re.S)
    count = 1
    while count:  # They nest, so the innermost go first.
        html, count = TEMPLATE.subn("", html)
    return html


def write_data(app: Sphinx, name: str, value: object) -> None:
    """Write what `loadData` in data.js gives."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    path = Path(app.outdir, "_static", "data", f"{name}.js")
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"document.currentScript.data = {text};\n", encoding="utf-8")
