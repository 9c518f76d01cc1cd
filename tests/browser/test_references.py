"""Following a reference, looking at it first, and coming back."""

import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tools.build import SITE, built_pages
from tools.references.links import NAME

CHAPTER = "chapters/04-cramer-rao.html"
INDEX = "chapters/appendix/index.html"
TOP = "element => Math.round(element.getBoundingClientRect().top)"
TYPESET = "MathJax.startup.promise.then(() => {})"


def test_every_number_is_a_link_to_what_bears_it():
    pages = {name: (SITE / name).read_text(encoding="utf-8") for name in built_pages()}
    text = "".join(pages.values())
    statements = re.findall(
        r'id="([\w-]+)">\n<p class="admonition-title">(.*?) \(', text
    )
    tags = re.findall(r'id="(eq-[\w-]+)">[^<]*\\tag\{(.*?)\}', text)
    names = dict(statements) | {label: f"({tag})" for label, tag in tags}
    links = re.findall(r'<a [^>]*href="[^"]*#([\w-]+)"[^>]*>(.*?)</a>', text)
    shown = [
        (label, found[0]) for label, words in links if (found := NAME.search(words))
    ]
    assert len(shown) > 300
    assert [(label, name) for label, name in shown if names.get(label) != name] == []

    article = BeautifulSoup(pages[CHAPTER], "html.parser").article
    for other in article.select("a, pre, script, .math, .admonition-title"):
        other.extract()
    assert not NAME.findall(article.text)


def test_hover_shows_a_theorem_of_another_page_and_a_click_lands_on_it(visit):
    page = visit(INDEX)
    link = page.locator("#results").get_by_role("link", name="Theorem 1.14")
    link.hover()
    preview = page.locator("#preview")
    expect(preview).to_contain_text("Theorem 1.14 (Exponential families)")
    expect(preview.locator("mjx-container").first).to_be_visible()
    expect(preview).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(preview).to_have_count(0)
    link.click()
    page.wait_for_url("**/01-estimators.html#*")
    page.evaluate(TYPESET)
    title = page.locator(".admonition-title", has_text="Theorem 1.14")
    assert 40 < title.evaluate(TOP) < 150


def test_a_first_tap_shows_an_equation_and_a_second_goes_there(visit):
    phone = {"viewport": {"width": 375, "height": 700}, "has_touch": True}
    page = visit(CHAPTER, **phone)
    link = page.locator("figcaption").get_by_role("link", name="(4.3)")
    link.tap()
    expect(page.locator("#preview mjx-container")).to_contain_text("(4.3)")
    expect(page.locator("#preview")).to_be_in_viewport(ratio=1)
    assert "#" not in page.url
    link.tap()
    expect(page.locator("div.math:target")).to_contain_text("(4.3)")
    expect(page.locator("div.math:target")).to_be_in_viewport(ratio=1)
    expect(page.locator("#preview")).to_have_count(0)


def test_back_returns_to_the_same_line_with_the_same_proofs_open(visit):
    page = visit(CHAPTER, reduced_motion="reduce")
    proof = page.locator("details.sd-dropdown", has_text="to each component")
    proof.locator("summary").click()
    link = proof.get_by_role("link", name="(4.3)")
    link.scroll_into_view_if_needed()
    before = link.evaluate(TOP)

    def is_as_it_was():
        expect(link).to_be_in_viewport()
        expect(page.locator("details.sd-dropdown[open]")).to_have_count(1)
        assert link.evaluate(TOP) == pytest.approx(before, abs=2)

    link.click()
    expect(link).not_to_be_in_viewport()
    page.go_back()
    is_as_it_was()
    page.locator(".bd-docs-nav a[href$='bibliography.html']").click()
    page.wait_for_url("**/bibliography.html")
    page.go_back()
    page.evaluate(TYPESET)
    is_as_it_was()


def test_the_sidebar_shows_the_chapters_and_appendices(visit):
    page = visit(INDEX, viewport={"width": 1440, "height": 900})
    sidebar = page.locator(".bd-docs-nav")
    for link in ("a[href^='../01-']", "a[href^='../17-']", "a.current"):
        expect(sidebar.locator(link)).to_be_in_viewport()
    sheet = sidebar.locator("a[href^='../workbook/04-']")
    expect(sheet).to_be_hidden()
    sidebar.get_by_text("Workbook", exact=True).click()
    expect(sheet).to_be_visible()
