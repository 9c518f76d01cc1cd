import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tools.notebooks import CHAPTERS, read
from tools.references.book import corrections
from tools.references.index import settings
from tools.references.labels import LABEL


def theorem(number, label):
    return f":::{{admonition}} Theorem{number} (A title)\n:name: {label}\nTrue.\n:::"


def equation(number, label):
    return f"({label})=\n$$\nx = 1\n\\tag{{{number}}}\n$$"


FIRST = [theorem(" 1.1", "thm-old"), "$$\ny\n$$", equation("1.1", "eq-old")]


@pytest.fixture
def book(tmp_path):
    chapters, sheets = tmp_path / "chapters", tmp_path / "sheets"
    (chapters / "appendix").mkdir(parents=True)
    sheets.mkdir()

    class Book:
        sheet = sheets / "exercise.md"
        index = chapters / "appendix" / "index.md"

        def __init__(self):
            self.terms = {"bold": {}, "places": {}, "abbreviations": {}}

        def write(self, name, *texts, code=""):
            cells = [
                *map(new_markdown_cell, [f"# {name}", *texts]),
                new_code_cell(code),
            ]
            nbformat.write(new_notebook(cells=cells), chapters / f"{name}.ipynb")

        def cells(self, name):
            return [cell.source for cell in read(chapters / f"{name}.ipynb").cells][1:]

        def update(self):
            for path, text in corrections(self.terms, chapters, sheets).items():
                path.write_text(text, encoding="utf-8")
            assert not corrections(self.terms, chapters, sheets)

    made = Book()
    made.write("01-a", *FIRST)
    return made


def test_the_book_is_up_to_date():
    stale = [path.name for path in corrections(settings())]
    assert not stale, "run python -m tools.references"


def test_a_link_that_names_a_result_goes_to_it_and_not_to_its_section():
    result = "theorem|lemma|criterion|representation|delta method|large numbers"
    to_section = re.compile(rf"\[[^][]*(?:{result})\]\(\d[^)#]*#(?!{LABEL}\))[^)]*\)")
    texts = (path.read_text(encoding="utf-8") for path in CHAPTERS.glob("*.ipynb"))
    assert [link for text in texts for link in to_section.findall(text)] == []


@pytest.mark.parametrize("renumbered_by_hand", [False, True])
def test_references_follow_their_labels_after_an_insertion(book, renumbered_by_hand):
    book.write("02-b", "By Theorem 1.1.", code='hint = "Use (1.1), not log(1.1)."')
    book.sheet.write_text("By (1.1).")
    book.update()
    old = [s.replace("1.1", "1.2") for s in FIRST] if renumbered_by_hand else FIRST
    book.write("01-a", theorem("", "thm-new"), equation("", "eq-new"), *old)
    book.update()

    assert book.cells("01-a")[:5] == [
        theorem(" 1.1", "thm-new"),
        equation("1.1", "eq-new"),
        *(source.replace("1.1", "1.2") for source in FIRST),
    ]
    text, code = book.cells("02-b")
    assert text.startswith("By [Theorem 1.2](01-a.ipynb#thm-old).")
    assert code == 'hint = "Use (1.2), not log(1.1)."'
    assert book.sheet.read_text() == "By [(1.2)](../01-a.ipynb#eq-old)."


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("[](#thm-old)", "[Theorem 1.1](01-a.ipynb#thm-old)"),
        ("[Lemma 9.9](#thm-old)", "[Theorem 1.1](01-a.ipynb#thm-old)"),
        ("[the result](#thm-old)", "[the result](01-a.ipynb#thm-old)"),
        ("[identity (1.1)](01-a.ipynb#part)", "[identity (1.1)](01-a.ipynb#eq-old)"),
        ("$(1.1)$, `Theorem 3.3`, Theorem 7.2.10", None),
        ("[Theorem 3.3](appendix/bibliography.md#rao-1945)", None),
    ],
)
def test_ways_to_type_a_reference(book, typed, written):
    book.write("02-b", typed)
    book.update()
    assert book.cells("02-b")[0] == (written or typed)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("By Lemma 1.1.", "02-b.ipynb: Lemma 1.1 is no statement"),
        ("[this](#thm-gone)", "thm-gone is no statement"),
        ("Theorems 1.1 and 1.2", "name each statement in full"),
        (theorem("", "thm-old"), "thm-old is used 2 times"),
        (theorem(" 1.1", "thm-copy") + "\nTheorem 1.1", "thm-copy or thm-old"),
        (":::{admonition} Lemma 2.1\nTrue.\n:::", "Lemma 2.1 needs a label"),
        ("$$\nx \\tag{2.1}\n$$", r"\(2.1\) needs a label"),
        ("(eq-bare)=\n$$\nx\n$$", "eq-bare needs a"),
    ],
)
def test_a_mistake_is_named(book, text, message):
    book.write("02-b", text)
    with pytest.raises(ValueError, match=message):
        book.update()


def test_the_index_gives_the_place_that_teaches_first(book):
    definition = ":::{admonition} Definition\n:name: def-z\nA **zeta**, **one**.\n:::"
    later = "## Its use\n\n**Proof.** An **éta** and a **zeta**."
    book.write("02-b", definition, later, "## Summary\n\nA **zeta**.")
    book.terms = {
        "bold": {2: {"one": None}},
        "places": {"thm-old": ["zeta"]},
        "abbreviations": {"F": "éta"},
    }
    book.update()
    theorem, use = "[Theorem 1.1](../01-a.ipynb#thm-old)", "(../02-b.ipynb#its-use)"
    assert [
        line for line in book.index.read_text().splitlines() if "- " in line[:2]
    ] == [
        f"- **éta**: [Its use (ch. 2)]{use}",
        f"- **F**: see *éta*, [Its use (ch. 2)]{use}",
        f"- **zeta**: {theorem}, [Definition 2.1](../02-b.ipynb#def-z), "
        f"[Its use (ch. 2)]{use}",
        f"- {theorem} A title",
    ]
    book.terms["places"]["2#renamed"] = ["zeta"]
    with pytest.raises(ValueError, match="names 2#renamed"):
        book.update()
