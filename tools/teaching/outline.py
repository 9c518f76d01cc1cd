"""What the chapters hold, and which of their sections others rely on."""

import re
from dataclasses import dataclass
from functools import cache

from myst_parser.mdit_to_docutils.base import default_slugify

from tools.notebooks import CHAPTERS, explorer_name, explorer_title, read

CLOSING = ("Pitfalls", "Summary", "Exercises")
LINK = re.compile(r"\]\((?:\.\./)?(\d\d)-[\w-]+\.ipynb(?:#([\w-]+))?\)")
HEADING = re.compile(r"^##+ (.*)", re.MULTILINE)
LABEL = re.compile(r"^(?::(?:name|label): |\$\$ \(|\()([\w-]+)(?:\)=?)?$", re.MULTILINE)
# Stands for an explorer's cell among the text.
EXPLORER = re.compile(r"<!-- explorer (.+) -->")


@dataclass(frozen=True)
class Section:
    chapter: int
    file: str
    title: str
    text: str

    @property
    def slug(self) -> str:
        return default_slugify(self.title)

    @property
    def anchors(self) -> set[str]:
        """Everything in it that a link can lead to."""
        headings = map(default_slugify, HEADING.findall(self.text))
        return {self.slug, *headings, *LABEL.findall(self.text)}

    @property
    def explorers(self) -> list[str]:
        """Markdown links to the gallery."""
        return EXPLORER.findall(self.text)

    def is_cited_in(self, text: str) -> bool:
        anchors = self.anchors
        return any(
            int(n) == self.chapter and a in anchors for n, a in LINK.findall(text)
        )


@dataclass(frozen=True)
class Chapter:
    number: int
    name: str
    title: str
    text: str

    @property
    def sections(self) -> list[Section]:
        _opening, *rest = re.split(r"^## (.*)", self.text, flags=re.MULTILINE)
        return [
            Section(self.number, f"{self.name}.ipynb", title, text)
            for title, text in zip(rest[::2], rest[1::2], strict=True)
            if title not in CLOSING
        ]

    @property
    def builds_on(self) -> list[int]:
        cited = {int(number) for number, _ in LINK.findall(self.text)}
        return sorted(number for number in cited if number < self.number)


def _mark(page: str, code: str) -> str:
    title, name = explorer_title(code), explorer_name(page, code)
    return f"<!-- explorer [{title}](explorers.md#{name}) -->" if title else ""


@cache
def chapters() -> list[Chapter]:
    found = []
    for path in sorted(CHAPTERS.glob("[0-9]*.ipynb")):
        text = "\n\n".join(
            cell.source
            if cell.cell_type == "markdown"
            else _mark(path.stem, cell.source)
            for cell in read(path).cells
        )
        title = text.partition("\n")[0].removeprefix("# ")
        found.append(Chapter(int(path.stem[:2]), path.stem, title, text))
    return found


def find_section(chapter: int, anchor: str) -> Section:
    for section in (s for c in chapters() if c.number == chapter for s in c.sections):
        if anchor in section.anchors:
            return section
    raise ValueError(f"chapter {chapter} has no section {anchor!r}")


def is_core(section: Section) -> bool:
    """Whether the lecture map sends a topic of the two lectures to this section."""
    text = (CHAPTERS / "appendix" / "lecture-map.md").read_text(encoding="utf-8")
    return section.is_cited_in(text.partition("## Beyond the lectures")[0])


def used_in(section: Section) -> list[int]:
    later = (chapter for chapter in chapters() if chapter.number > section.chapter)
    return [chapter.number for chapter in later if section.is_cited_in(chapter.text)]
