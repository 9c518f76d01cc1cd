"""A small edition of the book, with a title of its own and most pages left out."""

import re
import subprocess
import sys
from html import unescape
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from sphinx.errors import ConfigError

from mas713.workbook.library import load
from tools.notebooks import ROOT
from tools.site.leave_out import pages_named
from tools.site.progress import report


@pytest.fixture(scope="module")
def edition(tmp_path_factory):
    site = tmp_path_factory.mktemp("edition") / "html"
    settings = {
        "html_title": "Fits <b>& Starts",
        "leave_out": [1, *range(3, 18), "mock-exam-2", "mock-exam-3", "solutions/2"],
        "nb_execution_mode": "off",
    }
    call = f"build.build(build.Path({str(site)!r}), **{settings})"
    command = [sys.executable, "-c", f"from tools import build; {call}"]
    subprocess.run(command, cwd=ROOT, check=True)  # Any warning fails it.
    return site


def parse(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def test_the_title_is_one_setting(edition):
    page = parse(edition / "chapters/welcome.html")
    assert page.select_one(".logo__title").text == "Fits <b>& Starts"
    assert page.select_one("article h1").text.rstrip("#") == "Fits <b>& Starts"
    assert page.title.text.endswith("— Fits <b>& Starts")
    assert not page.select(".bd-sidebar-primary b")


def test_what_is_left_out_is_nowhere_and_breaks_no_link(edition):
    notebooks = {
        path.relative_to(edition / "_sources/chapters").as_posix()
        for path in edition.rglob("*.ipynb")
    }
    assert notebooks == {
        "welcome.ipynb",
        *("02-maximum-likelihood.ipynb", "workbook/02-maximum-likelihood.ipynb"),
        *("workbook/mock-exam-1.ipynb", "solutions/mock-exam-1.ipynb"),
    }
    broken = [
        (page.name, link)
        for page in (edition / "chapters").rglob("*.html")
        # The second form is in the data from which the progress page makes its links.
        for link in re.findall(r'href(?:="|": ")([^":]*)"', page.read_text("utf-8"))
        if not (page.parent / unquote(urlsplit(link).path)).exists()
    ]
    assert not broken
    chapter = parse(edition / "chapters/02-maximum-likelihood.html").article.text
    assert "Chapter 3 (not in this edition)" in chapter


def test_the_index_and_the_search_have_only_this_edition(edition):
    index = parse(edition / "chapters/appendix/index.html").article.text
    assert "likelihood equation" in index
    assert not re.search("Basu|CRLB|not in this edition", index)
    searched = (edition / "_static/data/search.js").read_text("utf-8")
    assert set(re.findall(r'"chapters/(\d\d)-', searched)) == {"02"}


def test_a_solution_that_is_left_out_is_in_no_file(edition):
    texts = (p for p in edition.rglob("*") if p.suffix in (".html", ".js", ".ipynb"))
    site = unescape("".join(path.read_text("utf-8") for path in texts))

    def phrases(sheet):
        """Runs of plain words, which read the same in Markdown, HTML and JSON."""
        for exercise in load(sheet).exercises:
            public = " ".join([exercise.wording, *exercise.hints, str(exercise.steps)])
            found = re.findall(r"(?: [a-z]+,?){10}", exercise.solution)
            yield from (phrase for phrase in found if phrase not in public)

    assert all(phrase in site for phrase in phrases("mock-exam-1"))
    hidden = [*phrases("02-maximum-likelihood"), *phrases("04-cramer-rao")]
    assert len(hidden) > 20
    assert not [phrase for phrase in hidden if phrase in site]


@pytest.mark.parametrize("entry", [4, "4", "04", "04-cramer-rao"])
def test_a_chapter_takes_its_sheet_and_solutions_with_it(entry):
    folders = ("", "workbook/", "solutions/")
    assert pages_named(entry) == {f"chapters/{f}04-cramer-rao" for f in folders}


def test_solutions_means_every_sheet_and_the_practice_page():
    pages = pages_named("solutions")
    assert pages > pages_named("solutions/4") | pages_named("solutions/mock-exam-3")
    assert "chapters/solutions/practice" in pages


@pytest.mark.parametrize("entry", [99, "", "solution", "welcome", "mo", "16, 17"])
def test_a_mistyped_entry_is_refused(entry):
    with pytest.raises(ConfigError, match=f"names '{entry}'"):
        pages_named(entry)


def test_a_log_gets_ten_lines_of_progress(capsys):
    for done in range(1, 39):
        report("Running", done, 38)
    lines = capsys.readouterr().err.splitlines()
    assert (len(lines), lines[-1]) == (10, "Running: 38 of 38")
