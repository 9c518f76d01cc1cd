"""An exercise or a quick check as HTML: each part once, with its box under it."""

from collections.abc import Sequence
from html import escape

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from mas713.workbook.exercise import Exercise, marks_in_words
from mas713.workbook.forms import copy_name
from mas713.workbook.formula import Formula
from mas713.workbook.function import Function
from mas713.workbook.keys import from_key
from mas713.workbook.steps import SelfCheck, Step
from mas713.workbook.text import block, inline
from tools.site.boxes import answer_box, proof_box, scratch_box
from tools.site.python.jobs import Json

VARIANTS = 5


def copies(exercise: Exercise) -> list[Exercise]:
    """The book's numbers, then each of the first few variants that is new."""
    distinct: dict[tuple[str, ...], Exercise] = {}
    for seed in [None, *range(1, VARIANTS + 1)]:
        copy = exercise.variant(seed)
        distinct.setdefault((copy.wording, copy.setup), copy)
    return list(distinct.values())


def exercise_html(
    versions: Sequence[Exercise], label: str, solution_link: str, solutions: bool = True
) -> str:
    """`versions` come from `copies`, and `label` is such as "Exercise 4.1"."""
    book, *variants = versions
    facts = [book.level.capitalize(), book.kind, marks_in_words(book.marks)]
    facts.append(f"about {book.minutes} minutes")
    reread = ""
    if book.section:
        target = book.section.replace("#", ".ipynb#")
        reread = f'<a href="../{target}">Reread the section</a>'
    whole = f'<a href="{solution_link}">Full solution</a>' if solution_link else ""
    templates = "".join(
        f'<template data-seed="{v.seed}">{_body(v, label, reread, solutions)}'
        "</template>"
        for v in variants
    )
    return (
        f'<div class="wb-exercise" data-exercise="{book.name}" data-copy="{book.name}" '
        f'data-seed=""><p class="wb-facts">{" · ".join(facts)}</p>'
        f'<div class="wb-body">{_body(book, label, reread + whole, solutions)}</div>'
        f"{templates}{_variant_menu(variants, label)}</div>"
    )


def quick_check_html(check: Json) -> str:
    """`check` has the `question`, the step's `key`, a `hint` and an `explanation`."""
    name = copy_name(check["question"])
    step = from_key(check["key"])
    box = answer_box(
        step, f"{name}.answer", "the quick check", praise=check["explanation"]
    )
    hints = _hints([check["hint"]] if check["hint"] else [])
    return (
        f'<div class="wb-quick" data-copy="{name}"><p class="wb-title">Quick check</p>'
        f"{block(check['question'])}{box}{hints}</div>"
    )


def _body(exercise: Exercise, label: str, links: str, solutions: bool) -> str:
    numbers = range(1, len(exercise.steps) + 1)
    whole = ""
    if solutions and not _is_solved_by_parts(exercise):
        codes = [s.source() for s in exercise.steps if isinstance(s, Function)]
        whole = _solution("all", "Solution", block(exercise.solution) + _code(*codes))
    return (
        block(exercise.statement)
        + _given(exercise.setup)
        + "".join(_part(exercise, number, label, solutions) for number in numbers)
        + _hints(exercise.hints)
        + whole
        + _scratch(exercise, label)
        + f'<p class="wb-links">{links}</p>'
    )


def _given(setup: str) -> str:
    caption = "<p>Your code starts with this already run:</p>"
    return f'<div class="wb-given">{caption}{_code(setup)}</div>' if setup else ""


def _part(exercise: Exercise, number: int, label: str, solutions: bool) -> str:
    step, several = exercise.steps[number - 1], len(exercise.steps) > 1
    name = f"{exercise.name}.{step.name}"
    label += f", part {number}" * several
    marks = f'<span class="wb-marks">[{marks_in_words(step.marks)}]</span>' * several
    prompt = block(step.prompt).rstrip()
    if prompt.endswith("</p>"):
        prompt = f"{prompt.removesuffix('</p>')} {marks}</p>"
    else:
        prompt += f"<p>{marks}</p>"
    if several:
        prompt = f'<b class="wb-number">{number}.</b><div>{prompt}</div>'
    box = answer_box(step, name, label, exercise.setup)
    if isinstance(step, SelfCheck):
        box = (
            f'{proof_box(step, name, label)}<details class="wb-list"><summary>Marking '
            f"list: when your proof is written, tick what it shows</summary>{box}"
            "</details>"
        )
    return (
        f'<div class="wb-part"><div class="wb-prompt">{prompt}</div>'
        f"{symbols_of(exercise.steps[: number - 1], step)}{box}"
        f"{_part_solution(exercise, number) if solutions else ''}</div>"
    )


def symbols_of(earlier: Sequence[Step], step: Step) -> str:
    """What may be typed, unless the last formula said the same."""
    said = [s.known.description() for s in (*earlier, step) if isinstance(s, Formula)]
    if not isinstance(step, Formula) or said[-2:-1] == said[-1:]:
        return ""
    return f'<p class="wb-symbols">{inline(said[-1])}</p>'


def _is_solved_by_parts(exercise: Exercise) -> bool:
    return all(exercise.solutions.get(step.name) for step in exercise.steps)


def _part_solution(exercise: Exercise, number: int) -> str:
    if not _is_solved_by_parts(exercise):
        return ""
    step, last = exercise.steps[number - 1], len(exercise.steps)
    html = (
        block(exercise.opening) * (number == 1)
        + block(exercise.solutions[step.name])
        + (_code(step.source()) if isinstance(step, Function) else "")
        + block(exercise.closing) * (number == last)
    )
    return _solution(step.name, "Solution" + f" to part {number}" * (last > 1), html)


def _solution(step: str, title: str, html: str) -> str:
    return (
        f'<details class="wb-solution" data-step="{step}"><summary>{title}</summary>'
        f"<template><div>{html}</div></template></details>"
    )


def _code(*sources: str) -> str:
    formatter = HtmlFormatter(cssclass="highlight tex2jax_ignore")
    return "".join(highlight(source, PythonLexer(), formatter) for source in sources)


def _scratch(exercise: Exercise, label: str) -> str:
    has_code = any(isinstance(step, Function) for step in exercise.steps)
    box = scratch_box(exercise.name, label, exercise.setup)
    needed = exercise.setup or exercise.kind == "simulate"
    return (
        f'<details class="wb-scratch"{" open" * bool(needed)}>'
        '<summary>Scratch cell</summary><p class="wb-symbols">Python, with NumPy as '
        f"<code>np</code>{', and your code from above' * has_code}. The value of the "
        f"last line is shown.</p>{box}</details>"
    )


def _hints(hints: Sequence[str]) -> str:
    """Each hint is folded inside the one before, so they open in order."""
    html = ""
    for number, text in reversed(list(enumerate(hints, start=1))):
        title = f"Hint {number} of {len(hints)}" if len(hints) > 1 else "Hint"
        html = (
            f'<details class="wb-hint"><summary>{title}</summary>'
            f"<div>{block(text)}</div>{html}</details>"
        )
    return html


def _variant_menu(variants: Sequence[Exercise], label: str) -> str:
    if not variants:
        return ""
    options = "".join(
        f'<option value="{variant.seed}">Variant {number} of {len(variants)}</option>'
        for number, variant in enumerate(variants, start=1)
    )
    return (
        '<p class="wb-variants"><button type="button" class="wb-button">Try another'
        f'</button> <select autocomplete="off" aria-label="Numbers of {escape(label)}">'
        f'<option value="">As in the book</option>{options}</select></p>'
    )
