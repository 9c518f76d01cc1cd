"""Make each reference a link to a label, which shows that label's number."""

import os
import re
from pathlib import Path

from nbformat import NotebookNode

from tools.references.labels import KINDS, LABEL, Target

# A third number, as in Theorem 7.2.10, belongs to another book.
NAME = re.compile(
    rf"\b(?:{KINDS})\s\d+\.\d+\b(?!\.\d)|(?<![\w\])])\([1-9]\d?\.[1-9]\d?\)"
)
# Code, mathematics, an exercise's fields, headings and the titles of blocks.
VERBATIM = r"(`+).*?\1|\$\$.*?\$\$|\$.*?\$|<<.*?>>|^ *(?:#+ |:::)[^\n]*"
TEXT = re.compile(
    rf"{VERBATIM}|\[(?P<words>[^][]*)\]\((?P<address>[^()\s]*)\)"
    rf"|(?P<bare>{NAME.pattern})|(?P<several>\b(?:{KINDS}|Corollarie)s \d+\.\d+)",
    re.DOTALL | re.MULTILINE,
)


class Linker:
    """Rewrites the references of one page, whose links start from `page`'s folder."""

    def __init__(self, page: Path, targets: list[Target]) -> None:
        self.page, self.targets = page, targets
        self.linked: dict[str, set[Target]] = {}  # by the name that the link showed

    def rewrite(self, notebook: NotebookNode) -> None:
        texts = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
        for cell in texts:
            cell.source = TEXT.sub(self._in_text, cell.source)
        # Code can hold no link, so a number there follows the text's link that showed
        # it. Where there is none, one is added out of sight.
        for cell in notebook.cells:
            if cell.cell_type == "code":
                for name in NAME.findall(cell.source):
                    if name not in self.linked:
                        link = self._link(name, "")
                        texts[-1].source += f"\n\n<!-- the code cites {link} -->"
                cell.source = NAME.sub(self._in_code, cell.source)

    def _in_text(self, found: re.Match[str]) -> str:
        if found["several"]:
            raise ValueError(f'in "{found[0]}", name each statement in full')
        words, address = found["bare"] or found["words"] or "", found["address"] or ""
        if "://" in address or "bibliography" in address:
            return found[0]
        if NAME.search(words) or re.search(f"#{LABEL}$", address):
            return self._link(words, address)
        return found[0]

    def _in_code(self, found: re.Match[str]) -> str:
        return _only(list(self.linked[found[0]]), found[0]).name

    def _link(self, words: str, address: str) -> str:
        """Go by the label if there is one, and otherwise by the number shown."""
        label = address.partition("#")[2]
        name = " ".join(shown[0].split()) if (shown := NAME.search(words)) else ""
        if re.fullmatch(LABEL, label):
            target = _only([t for t in self.targets if t.label == label], label)
        else:
            target = _only([t for t in self.targets if t.old_name == name], name)
        self.linked.setdefault(name, set()).add(target)
        path = Path(os.path.relpath(target.page, self.page.parent)).as_posix()
        words = NAME.sub(target.name, words, count=1) or target.name
        return f"[{words}]({path * (target.page != self.page)}#{target.label})"


def _only(targets: list[Target], name: str) -> Target:
    if not targets:
        raise ValueError(f"{name} is no statement or equation of the book")
    if len(targets) > 1:
        labels = " or ".join(sorted(target.label for target in targets))
        raise ValueError(f"{name} could be {labels}: link to one by its label")
    return targets[0]
