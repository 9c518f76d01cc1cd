"""Bind the site's pages into one HTML document with a cover and contents."""

import html
import re
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from bs4 import BeautifulSoup, Tag

from tools.pdf.answers import answers
from tools.site.maths import mathjax_file

FIRST_PAGE = "chapters/welcome.html"
LAST_PART = "Solutions"
SCREEN_ONLY = (
    "script, .headerlink, .toctree-wrapper, .figure-buttons,"
    # The folded code that draws the pictures and checks the results.
    ".cell details.hide,"
    # The workbook's boxes, unless they hold options or the start of a function.
    ".wb-box:not(.wb-runs, :has([type=radio])), .wb-scratch, .wb-symbols, .wb-exam,"
    # On paper nothing folds, so leave out what would give an answer away.
    "template, .wb-list, .wb-solution"
)
SCREEN_PAGES = (
    *("chapters/workbook/progress.html", "chapters/workbook/practice.html"),
    *("chapters/appendix/explorers.html", "chapters/appendix/source.html"),
)
# A page number after a citation would be taken for a page of the work cited.
CITATION = "#chapters--appendix--bibliography--"
# Measuring the text round each formula is slow, and its size is known.
MATHJAX = """window.MathJax = {
  startup: {typeset: false},
  chtml: {matchFontHeight: false, scale: 1.05},
  options: {
    enableMenu: false,
    menuOptions: {settings: {assistiveMml: false}},
    processHtmlClass: "tex2jax_process|mathjax_process|math|output_area",
  },
}"""


def bind(site: Path) -> str:
    """Return the document. Its links have `.page-number` slots, yet to be filled."""
    first = BeautifulSoup((site / FIRST_PAGE).read_text("utf-8"), "html.parser")
    parts = {
        part: [read_article(site, page) for page in pages if page not in SCREEN_PAGES]
        for part, pages in [("", [FIRST_PAGE]), *_parts(first)]
    }
    last = parts.setdefault(LAST_PART, [])
    last.insert(0, answers([article for part in parts.values() for article in part]))
    articles = [article for part in parts.values() for article in part]
    _finish_links(articles)

    sheets = "".join(map(str, first.select("head > link[rel=stylesheet]")))
    title = first.select(".logo__title")[0].text
    # This bundle sets mathematics in fonts, which a PDF holds once, not as outlines.
    mathjax = mathjax_file("tex-chtml-full.js").as_uri()
    return f"""<!DOCTYPE html><html lang="en" data-theme="light"><head>
        <meta charset="utf-8"><title>{html.escape(title)}</title>{sheets}
        <script>{MATHJAX}</script><script defer src="{mathjax}"></script>
        <style>{Path(__file__).with_name("print.css").read_text("utf-8")}
        {_running_heads(title, articles)}</style>
        </head><body class="bd-content">
        <header class="cover"><img src="../_static/logo.svg" alt="">
        <p>{html.escape(title)}</p></header>
        <nav class="printed-contents"><h1>Contents</h1>{_contents(parts)}</nav>
        {"".join(map(str, articles))}</body></html>"""


def _parts(first: BeautifulSoup) -> list[tuple[str, list[str]]]:
    """Read the parts and their pages from the sidebar, and put the solutions last."""
    captions = first.select(".bd-docs-nav p.caption")
    lists = first.select(".bd-docs-nav summary + ul")
    parts = [
        (caption.text, [urljoin(FIRST_PAGE, str(a["href"])) for a in links.select("a")])
        for caption, links in zip(captions, lists, strict=True)
    ]
    return sorted(parts, key=lambda part: part[0] == LAST_PART)


def _anchor(page: str, fragment: str = "") -> str:
    """Name a place uniquely, although many pages have a section called `summary`."""
    return f"{page.removesuffix('.html')}/{unquote(fragment)}".replace("/", "--")


def read_article(site: Path, page: str) -> Tag:
    """Return what paper keeps of a page, with ids and links for the whole book."""
    text = (site / page).read_text(encoding="utf-8")
    text = text[text.index('<article class="bd-article') : text.rindex("</article>")]
    article = BeautifulSoup(text, "html.parser").select("article", limit=1)[0]
    exam_hints = ", .wb-hint" * ('class="wb-exam' in text)
    for check in article.select(".wb-quick"):
        check["data-marking"] = check.select("[data-marking]")[0]["data-marking"]
    for tag in article.select(SCREEN_ONLY + exam_hints):
        tag.extract()
    for editor in article.find_all("textarea"):
        editor.name, editor.attrs = "pre", {}
    for tag in article.find_all("details"):
        tag["open"] = ""
    for tag in article.find_all("img"):
        tag["src"] = urljoin((site / page).as_uri(), str(tag["src"]))
        tag["loading"] = "eager"
    for tag in article.find_all(id=True):
        tag["id"] = _anchor(page, str(tag["id"]))
    for tag in article.find_all("style"):
        tag.string = re.sub(r"#(?=[\w-]+[^{};]*\{)", "#" + _anchor(page), tag.text)
    for tag in article.find_all("a", href=True):
        target = urlsplit(urljoin(page, str(tag["href"])))
        if not target.scheme:
            tag["href"] = "#" + _anchor(target.path, target.fragment)
    article["id"] = _anchor(page)
    return article


def _finish_links(articles: list[Tag]) -> None:
    """Give a page number to each link out of its section, and undo those to nowhere."""
    places = {
        f"#{tag['id']}": tag
        for article in articles
        for tag in [article, *article.find_all(id=True)]
    }
    for article in articles:
        for link in article.find_all("a", href=re.compile("^#")):
            target = places.get(str(link["href"]))
            if target is None:
                link.unwrap()
            elif not str(link["href"]).startswith(CITATION) or target.name == "article":
                section = link.find_parent("section")
                if section is None or target.css.closest("section") is not section:
                    slot = '<span class="page-number"></span>'
                    link.append(BeautifulSoup(slot, "html.parser"))


def _running_heads(title: str, articles: list[Tag]) -> str:
    """Each article has its own kind of page, which carries its heading."""

    def head(side: str, words: str) -> str:
        escaped = "".join(rf"\{ord(character):06x}" for character in words)
        return f'@top-{side} {{ content: "{escaped}"; }}'

    return "".join(
        f"#{article['id']} {{ page: {article['id']}; }} @page {article['id']} {{"
        f"{head('left', title)} {head('right', article.select('h1')[0].text)} }}"
        for article in articles
    )


def _contents(parts: dict[str, list[Tag]]) -> str:
    entries = []
    for part, articles in parts.items():
        if part:
            entries.append(f'<p class="part">{html.escape(part)}</p>')
        for article in articles:
            entries.append(_entry("chapter", article, article.select("h1")[0]))
            if str(article["id"]).count("--") == 2:  # Not in a folder of chapters/.
                entries += [
                    _entry("section", heading.parent, heading)
                    for heading in article.find_all("h2")
                    if heading.parent
                ]
    return "".join(entries)


def _entry(kind: str, target: Tag, heading: Tag) -> str:
    return (
        f'<a class="{kind}" href="#{target["id"]}">'
        f'<span>{html.escape(heading.text)}</span><span class="page-number"></span></a>'
    )
