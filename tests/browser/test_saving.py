"""Taking a page away, on paper or as its notebook."""

import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tools.notebooks import CHAPTERS


@pytest.mark.both_ways
def test_a_notebook_downloads_as_a_file(visit):
    page = visit("chapters/welcome.html")
    page.locator(".dropdown-download-buttons > button").click()
    with page.expect_download() as download:
        page.locator("a.btn-download-source-button").click()
    assert download.value.suggested_filename == "welcome.ipynb"
    saved = download.value.path().read_bytes()
    assert saved == (CHAPTERS / "welcome.ipynb").read_bytes()


def test_a_printed_page_has_its_folded_proofs(visit):
    page = visit("chapters/welcome.html")
    page.locator("article h1").evaluate(
        """title => title.insertAdjacentHTML("afterend", `
          <details class="sd-dropdown"><summary>Proof</summary>Obvious.</details>`)"""
    )
    printed = PdfReader(io.BytesIO(page.pdf(page_ranges="1")))
    assert "Obvious." in printed.pages[0].extract_text()
    expect(page.locator("details.sd-dropdown[open]")).to_have_count(0)
