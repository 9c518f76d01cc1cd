"""Find a chapter's statements and equations, and number them in order."""

import re
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode

KINDS = "Definition|Theorem|Lemma|Corollary|Proposition|Example"
LABEL = r"(?:def|thm|lem|cor|prop|ex|eq)-[a-z0-9-]+"
STATEMENT = re.compile(
    rf"\{{admonition\}} (?P<kind>{KINDS})\b(?P<number>(?: [\d.]+)?)"
    r"(?: \((?P<title>.*)\))?.*\n"
    r"(?: *:name: *(?P<label>\S*) *\n| *:\w+:.*\n)*"
)
EQUATION = re.compile(
    r"(?:\((?P<label>\S*)\)=\s*)?\$\$"
    r"(?:(?:(?!\$\$).)*?\\tag\{(?P<number>[^}]*)\})?.*?\$\$",
    re.DOTALL,
)


@dataclass(frozen=True)
class Target:
    """`name` is such as "Theorem 4.4" or "(4.2)". `old_name` is what the file said."""

    label: str
    page: Path
    name: str
    old_name: str


def chapter_number(page: Path) -> int:
    return int(page.name.partition("-")[0])


def number(page: Path, notebook: NotebookNode) -> list[Target]:
    """Write the right number on each statement and equation, and return them."""
    chapter = chapter_number(page)
    targets: list[Target] = []
    counts = {STATEMENT: 0, EQUATION: 0}

    def renumber(found: re.Match[str]) -> str:
        label, old, is_statement = (
            found["label"],
            found["number"],
            found.re is STATEMENT,
        )
        if old is None:
            if label:
                raise ValueError(rf"{page.name}: the equation {label} needs a \tag{{}}")
            return found[0]
        counts[found.re] += 1
        new = " " * is_statement + f"{chapter}.{counts[found.re]}"
        form = found["kind"] + "{}" if is_statement else "({})"
        if not re.fullmatch(LABEL, label or ""):
            example = ":name: thm-basu" if is_statement else "(eq-score)="
            raise ValueError(
                f"{page.name}: {form.format(old)} needs a label, such as {example}"
            )
        targets.append(Target(label, page, form.format(new), form.format(old)))
        start, end = (place - found.start() for place in found.span("number"))
        return found[0][:start] + new + found[0][end:]

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = EQUATION.sub(renumber, STATEMENT.sub(renumber, cell.source))
    return targets
