import re
import unicodedata

from pypdf import PdfReader

from tools.build import built_pages
from tools.notebooks import CHAPTERS, code_cells, read
from tools.pdf.answers import TITLE, answers
from tools.pdf.binding import SCREEN_PAGES, read_article
from tools.pdf.printing import page_numbers, print_book


def squash(text):
    return "".join(unicodedata.normalize("NFKC", text).split())


def test_the_printed_book(browser, site, tmp_path, capsys):
    print_book(browser, site, tmp_path / "book.pdf")
    book = PdfReader(tmp_path / "book.pdf")
    chapters = [entry for entry in book.outline if not isinstance(entry, list)][1:]
    starts = {c.title: book.get_destination_page_number(c) + 1 for c in chapters}
    assert len(chapters) == len({*built_pages()} - {*SCREEN_PAGES}) + len([TITLE])
    assert "solutions" in chapters[-1].title.lower()
    assert f"[2/{len(chapters)}]" in capsys.readouterr().err

    def text(first, last=None):
        pages = book.pages[first - 1 : last or first]
        return squash("".join(page.extract_text() for page in pages))

    def whole(title):
        first = starts[title]
        return range(first, min(s for s in starts.values() if s > first))

    contents = text(2, min(starts.values()) - 1)
    for title, start in starts.items():
        assert squash(f"{title}{start}") in contents

    # A running head and a number, on a page in the middle of a chapter.
    middle = starts["4. The Cramér–Rao bound"] + 3
    assert squash("4. The Cramér–Rao bound") in text(middle)
    assert str(middle) in book.pages[middle - 1].extract_text().splitlines()

    # A cross-reference gives the page on which its target is printed.
    revision = [text(number) for number in whole("Revision sheet")]
    cited = int(re.search(r"Factorisation\[p\.(\d+)\]", revision[0])[1])
    assert "factorisation" in text(cited).lower()
    assert cited in whole("1. Estimators, risk and sufficiency")

    # Every revision card ends on the page where it starts.
    assert sum(page.count("regular?") for page in revision) >= 16
    for page in revision[1:]:
        assert page.count("regular?") == len(re.findall(r"sufficient.*?MoM", page))
        assert "regular?" not in page.partition("support")[0]

    asked = sum(
        cell.source.count("quick_check(")
        for path in CHAPTERS.glob("*.ipynb")
        for cell in code_cells(read(path))
    )
    places = page_numbers(book)
    answered = [n for name, n in places.items() if re.search(r"check-\d+-answer", name)]
    assert len(answered) == asked and {*answered} <= {*whole(TITLE)}

    links = [a.get_object() for p in book.pages for a in p.annotations or []]
    assert not [a for a in links if a.get("/A", {}).get("/URI", "").startswith("file:")]


def test_the_quick_checks_are_answered(site):
    chapter = read_article(site, "chapters/04-cramer-rao.html")
    lines = [line.text for line in answers([chapter]).select("p")]
    assert lines[0].startswith("4A 0.25. ")  # λ/n, with λ = 5 and n = 20
    assert re.match(r"4C \(\w\) It is biased\. The model is regular", lines[2])
    assert "Quick check 4C" in chapter.text


def test_a_printed_exam_gives_nothing_away(site):
    exam = read_article(site, "chapters/workbook/mock-exam-1.html")
    sheet = read_article(site, "chapters/workbook/04-cramer-rao.html")
    assert "Question 1" in exam.text
    assert "Hint 1" not in exam.text
    assert "Hint 1" in sheet.text
    assert "Marking list" not in sheet.text
    assert not sheet.select("template, [type=text], [type=checkbox], textarea")
    assert sheet.select("[type=radio]")
