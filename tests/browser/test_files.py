"""The built files: links, weight, alt text and downloads."""

import math
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import url2pathname

import pytest
from bs4 import BeautifulSoup

from tools.build import SITE, built_pages
from tools.notebooks import ROOT, notebook_paths

every_page = pytest.mark.parametrize("name", built_pages())


@cache
def parse(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@every_page
def test_internal_links_lead_somewhere(name):
    dead = []
    for link in parse(SITE / name).select("a[href]"):
        target = urlsplit(urljoin((SITE / name).as_uri(), link["href"]))
        if target.scheme == "file":
            path, anchor = Path(url2pathname(target.path)), unquote(target.fragment)
            if not path.is_file() or (anchor and not parse(path).find(id=anchor)):
                dead.append(link["href"])
    assert dead == []


@every_page
def test_a_page_with_its_pictures_is_under_3_mb(name):
    page = SITE / name
    files = {img["src"] for img in parse(page).select("img:not([src^='data:'])")}
    assert (
        sum(f.stat().st_size for f in [page, *map(page.parent.joinpath, files)]) < 3e6
    )


@every_page
def test_figures_have_captions_and_real_alt_text(name):
    for picture in parse(SITE / name).select("article img"):
        figure = picture.find_parent("figure")
        assert figure, "a figure wasn't passed to plots.show"
        assert len(picture["alt"].split()) >= 5, picture["alt"]
        assert picture["alt"] != figure.figcaption.text


@pytest.mark.parametrize(
    "path", notebook_paths(), ids=lambda p: str(p.relative_to(ROOT))
)
def test_every_notebook_is_a_page_and_can_be_downloaded(path):
    page = SITE / path.relative_to(ROOT).with_suffix(".html")
    link = parse(page).select_one("a.btn-download-source-button")
    assert (page.parent / link["href"]).read_bytes() == path.read_bytes()


def test_the_gallery_has_every_explorer_with_every_frame():
    gallery = SITE / "chapters/appendix/explorers.html"
    cards = parse(gallery).select(".gallery-card")
    pages = [parse(SITE / name) for name in built_pages() if SITE / name != gallery]
    assert sum(len(page.select("figure.explorer")) for page in pages) == len(cards) > 20
    for card in cards:
        count = math.prod(int(slider["max"]) + 1 for slider in card.select("input"))
        frames = (gallery.parent / card.img["src"]).parent.iterdir()
        assert {frame.name for frame in frames} == {f"{k}.webp" for k in range(count)}
