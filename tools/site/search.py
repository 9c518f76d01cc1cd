"""Cut the site into the passages that `static/searchtools.js` searches.

That script takes the place of Sphinx's, which ranks whole pages and has to fetch
their excerpts. Pagefind fetches too, so neither will do for a page opened from disk.
"""

import re
from collections.abc import Iterator
from posixpath import dirname, join, normpath
from typing import Any

from bs4 import BeautifulSoup, Tag
from docutils import nodes
from sphinx.application import Sphinx

from tools.references.index import settings
from tools.references.labels import LABEL
from tools.site.built import articles, write_data
from tools.site.references import INDEX

Passage = dict[str, Any]

#: How much a match counts, by folder. The chapters teach.
WEIGHTS = {"appendix": 0.7, "workbook": 0.5, "solutions": 0.3}
#: Tags and classes: controls, folded code, printed output and an exercise's trimmings.
NOT_SEARCHED = {
    *("script", "style", "form", "button", "summary", "headerlink"),
    *("explorer-controls", "hide", "doctest", "stream", "text_plain", "mas713-result"),
    *("wb-quick", "wb-facts", "wb-marks", "wb-number"),
}
BLOCKS = {"p", "div", "li", "td", "th", "dt", "dd", "figcaption"}


def skip_sphinx_index(app: Sphinx, _doctree: nodes.document) -> None:
    app.env.metadata[app.env.docname]["nosearch"] = True


def write_passages(app: Sphinx, failure: Exception | None) -> None:
    if failure:
        return
    found: dict[str, Passage] = {}
    entries: list[tuple[str, str, bool]] = []
    for name, article in articles(app):
        if name == INDEX:
            entries = list(_entries(article))
        found |= {passage["address"]: passage for passage in _passages(name, article)}
    for term, address, teaches in entries:
        found[address]["terms"].append([term, teaches])
    abbreviations = settings()["abbreviations"]
    data = {"passages": list(found.values()), "abbreviations": abbreviations}
    write_data(app, "search", data)


def _entries(index: BeautifulSoup) -> Iterator[tuple[str, str, bool]]:
    """Each term with each of its addresses, and whether that one is the first."""
    for entry in index.select("#terms li"):
        for term in entry.select("strong"):
            for order, link in enumerate(entry.select("a")):
                address = normpath(join(dirname(INDEX), str(link["href"])))
                yield term.text, address, order == 0


def _passages(name: str, article: BeautifulSoup) -> Iterator[Passage]:
    """Each section, statement, numbered equation and documented name."""
    folder = name.split("/")[1]
    for tag in article.find_all():
        kinds = {tag.name, *tag.get_attribute_list("class")}
        if kinds & NOT_SEARCHED or (folder == "workbook" and tag.name == "details"):
            tag.extract()
        elif tag.name in BLOCKS:
            tag.append(" ")
        elif tag.name == "br":
            tag.replace_with("; ")  # Two formulas would otherwise read as one.
    page = _words(article.h1)
    # An excerpt from the solutions would give an answer away.
    titles_only = folder == "solutions" or name == INDEX
    places = article.find_all("section", id=True, limit=1 if titles_only else None)
    places += article.find_all("div", id=re.compile(f"^{LABEL}$"))
    places += article.find_all("dt", class_="py", id=True)
    for place in places:
        section = place.find_parent("section", id=True)
        title, text = _title_and_text(place)
        yield {
            "address": f"{name}.html#{place['id']}",
            "within": section and f"{name}.html#{section['id']}",
            "page": page,
            "title": title,
            "text": "" if titles_only else text,
            "weight": WEIGHTS.get(folder, 1),
            "terms": [],
        }


def _title_and_text(place: Tag) -> tuple[str, str]:
    if place.name == "dt":
        name = str(place["id"]).rpartition(".")[2]
        return name, _words(place.find_next_sibling("dd"))
    if "math" in place.get_attribute_list("class"):
        tag = re.findall(r"\\tag\{(.*?)\}", place.text)[0]
        return f"Equation ({tag})", _words(place)
    children = place.find_all(recursive=False)
    title, *rest = (
        child for child in children if child.name not in ("section", "span")
    )
    return _words(title), " ".join(map(_words, rest))


def _words(element: Tag | None) -> str:
    return " ".join(element.text.split()) if element else ""


def add_ranking(app: Sphinx, page: str, *_context: object) -> None:
    if page == "search":
        app.add_js_file("ranking.js")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("html-page-context", add_ranking)
    app.connect("doctree-read", skip_sphinx_index)
    app.connect("build-finished", write_passages)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
