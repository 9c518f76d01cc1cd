"""Print the bound document: once blank, to learn the page numbers, then with them."""

import io
import sys
from pathlib import Path
from urllib.parse import unquote

from playwright.sync_api import Browser
from pypdf import PdfReader

from tools.pdf.binding import FIRST_PAGE, bind

TYPESET = """(article) => {
  MathJax.typeset([article]);
  MathJax.typesetClear();
  return article.querySelector("h1").textContent;
}"""
SHRINK_WHAT_OVERFLOWS = """async () => {
  await Promise.allSettled([...document.fonts].map((font) => font.load()));
  document.body.classList.add("measuring");
  const boxes = "div.math, .text_html, .text_latex, .pst-scrollable-table-container";
  // All are measured before any is changed, or each would cost a new layout.
  const fits = [...document.querySelectorAll(boxes)]
    .filter((box) => box.scrollWidth > box.clientWidth + 1)
    .map((box) => [box, box.clientWidth / box.scrollWidth]);
  for (const [box, fit] of fits) box.style.zoom = 0.98 * fit;
  document.body.classList.remove("measuring");
}"""
FILL_IN_PAGE_NUMBERS = """(numbers) => {
  for (const slot of document.querySelectorAll(".page-number"))
    slot.textContent = numbers[slot.parentElement.getAttribute("href").slice(1)];
}"""


def print_book(browser: Browser, site: Path, target: Path) -> None:
    page = browser.new_page()
    page.set_default_timeout(0)
    _say("Binding the site's pages")
    # Served in the first page's place, the document finds that page's styles.
    address = (site / FIRST_PAGE).as_uri()
    document = bind(site)
    page.route(
        address, lambda route: route.fulfill(content_type="text/html", body=document)
    )
    page.goto(address)
    page.evaluate("MathJax.startup.promise.then(() => {})")
    articles = page.query_selector_all("body > article")
    for count, article in enumerate(articles, start=1):
        _say(f"[{count}/{len(articles)}] Typeset {article.evaluate(TYPESET)}")
    page.evaluate(SHRINK_WHAT_OVERFLOWS)

    _say("Finding the page numbers")
    page.evaluate("document.body.classList.add('blank')")
    draft = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True)))
    page.evaluate("document.body.classList.remove('blank')")
    _say(f"Printing {len(draft.pages)} pages, which is the longest step")
    page.evaluate(FILL_IN_PAGE_NUMBERS, page_numbers(draft))
    book = page.pdf(
        prefer_css_page_size=True, print_background=True, outline=True, tagged=True
    )
    target.write_bytes(book)
    page.close()


def page_numbers(book: PdfReader) -> dict[str, int]:
    """The page of each place that is linked to."""
    return {
        unquote(name.lstrip("/")): index + 1
        for name, destination in book.named_destinations.items()
        if (index := book.get_destination_page_number(destination)) is not None
    }


def _say(news: str) -> None:
    print(news, file=sys.stderr, flush=True)
