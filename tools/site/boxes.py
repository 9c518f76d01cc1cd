"""A step's box as HTML, with the verdicts that Python can write in advance.

`box.js` saves any box. `marking.js` marks those that have `data-marking`.
"""

import base64
import hashlib
import json
import re
import sys
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

from mas713.workbook.formula import Formula
from mas713.workbook.function import Function
from mas713.workbook.numeric import Number
from mas713.workbook.steps import Choice, SelfCheck, Step
from mas713.workbook.text import inline
from mas713.workbook.verdict import HEADINGS, Mark
from tools.site.python.jobs import Json

AS_TYPED = (
    'autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false"'
)
EDITING = "Shift+Enter runs it. Tab indents; Escape, then Tab, moves on."


def answer_box(
    step: Step, name: str, label: str, setup: str = "", praise: str = ""
) -> str:
    """`label` is such as "Exercise 4.1, part 2". `praise` follows a right answer."""
    runs = isinstance(step, Function)
    check = _button("Run and check" if runs else "Check", "wb-check")
    controls = fields(step, name, f"Answer to {label}")
    if isinstance(step, Number | Formula):
        controls = f'<div class="wb-line">{controls}{check}</div>'
        controls += '<div class="wb-preview"></div>'
    elif not isinstance(step, SelfCheck):
        controls += check
    marking = {"key": step.key(), "headings": HEADINGS, **_lookup(step, praise)}
    return _form(
        f"answer/*/{step.name}/{step.fingerprint()}",
        f'{controls}{_feedback(runs)}<div class="wb-verdict" role="status"></div>'
        '<p class="wb-earlier"></p>',
        label,
        {**marking, "setup": setup} if runs else marking,
    )


def scratch_box(name: str, label: str, setup: str) -> str:
    editor = _editor(f"{name}.scratch", f"Scratch cell of {label}", "")
    controls = editor + _button("Run", "wb-run") + _feedback(runs=True)
    return _form("scratch/*", controls, label, {"setup": setup})


def proof_box(step: Step, name: str, label: str) -> str:
    field = proof_field(name, label, "Write your proof here, or on paper")
    return _form(f"proof/*/{step.name}", field, label)


def proof_field(name: str, label: str, invitation: str) -> str:
    return (
        f'<textarea name="{escape(name)}.proof" aria-label="Proof for {escape(label)}" '
        f'rows="4" placeholder="{invitation}"></textarea>'
    )


def fields(step: Step, name: str, label: str) -> str:
    """What the student types in or ticks."""
    named = f'name="{escape(name)}"'
    if isinstance(step, Function):
        return _editor(name, label, step.stub())
    if isinstance(step, Choice):
        kind = "radio"
        options = {k: f"({k}) {inline(text)}" for k, text in step.options.items()}
    elif isinstance(step, SelfCheck):
        kind = "checkbox"
        options = {str(k): inline(point) for k, point in enumerate(step.answer, 1)}
    else:
        return (
            f'<input type="text" {named} aria-label="{escape(label)}" {AS_TYPED} '
            f'enterkeyhint="go" placeholder="{_wanted(step)}">'
        )
    labels = "".join(
        f'<label><input type="{kind}" {named} value="{value}"> '
        f"<span>{text}</span></label>"
        for value, text in options.items()
    )
    return f'<fieldset aria-label="{escape(label)}">{labels}</fieldset>'


def _wanted(step: Step) -> str:
    is_number = isinstance(step, Number)
    count = len(step.values if isinstance(step, Number) else step.labels)
    noun = "number" if is_number else "formula"
    return f"{count} {noun}s, with commas" if count > 1 else f"A {noun}"


def _editor(name: str, label: str, code: str) -> str:
    return (
        f'<textarea class="wb-code" name="{escape(name)}" aria-label="{escape(label)}" '
        f'aria-description="{EDITING}" rows="4" wrap="off" {AS_TYPED}>'
        f"{escape(code)}</textarea>"
    )


def _button(words: str, kind: str) -> str:
    return f'<button class="wb-button {kind}">{words}</button>'


def _feedback(runs: bool) -> str:
    output = '<pre class="wb-output" aria-live="polite"></pre>' * runs
    return f'{output}<div class="wb-status" role="status"></div>'


def _form(entry: str, html: str, label: str, marking: Json | None = None) -> str:
    data = f'data-entry="{escape(entry)}" data-label="{escape(label)}"'
    if marking:
        data += f" {_attribute(marking)}"
    kind = "wb-box wb-runs" if marking and "setup" in marking else "wb-box"
    return f'<form class="{kind}" autocomplete="off" {data}>{html}</form>'


def _attribute(marking: Json) -> str:
    """Encoded so that neither a search nor a glance at the source spoils the answer."""
    text = json.dumps(marking, separators=(",", ":"), allow_nan=False)
    return f'data-marking="{base64.b64encode(text.encode()).decode()}"'


def rewrite_feedback(html: str, change: Callable[[str], str]) -> str:
    """Change the HTML that the boxes will show once they have marked an answer."""

    def rewrite(attribute: re.Match[str]) -> str:
        marking = json.loads(base64.b64decode(attribute[1]))
        marking["messages"] = [(k, change(shown)) for k, shown in marking["messages"]]
        return _attribute({**marking, "praise": change(marking["praise"])})

    return re.sub(r'data-marking="([^"]*)"', rewrite, html)


def move_large_keys(html: str, folder: Path) -> str:
    """Put each key that holds much trial data in a script, loaded when it is used."""

    def move(attribute: re.Match[str]) -> str:
        marking = json.loads(base64.b64decode(attribute[1]))
        key = json.dumps(marking["key"])
        name = f"key_{hashlib.sha256(key.encode()).hexdigest()[:12]}"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.js").write_text(
            f"wb.python.bundles.{name} = {key};", "utf-8"
        )
        return _attribute({**marking, "key": None, "keyScript": name})

    return re.sub(r'data-marking="([^"]{30000,})"', move, html)


def _lookup(step: Step, praise: str) -> Json:
    """Tables that lead from what is typed or ticked to a place in `verdicts`."""
    verdicts: list[Json] = []

    def place(mark: Mark) -> int:
        if mark.entry() not in verdicts:
            verdicts.append(mark.entry())
        return verdicts.index(mark.entry())

    tables: dict[str, Any] = {}
    if isinstance(step, Choice):
        tables["letters"] = {k: place(step.mark(k)) for k in step.options}
    elif isinstance(step, SelfCheck):
        # The share depends on how many points are ticked, and the boxes show which.
        points = step.model_answer()
        marks = (step.mark(points[:count]) for count in points)
        tables["ticks"] = [place(Mark(m.status, earned=m.share)) for m in marks]
    elif isinstance(step, Number):
        tables["bands"] = [(spans, place(mark)) for spans, mark in _bands(step)]
    messages = {Mark.for_mistake(mistake).message for _, mistake in step.mistakes}
    return {
        **tables,
        "verdicts": verdicts,
        "messages": [(message, inline(message)) for message in sorted(messages)],
        "praise": inline(praise),
    }


def _bands(step: Number) -> list[tuple[list[tuple[float, float]], Mark]]:
    """An interval for each value, and the verdict there. The first that fits holds."""
    if bands := step.bands():
        largest = sys.float_info.max  # JSON has no infinity.
        return [([(max(a, -largest), min(b, largest))], mark) for a, b, mark in bands]
    # Of several values, only the listed answers and their usual roundings are known.
    listed = (
        tuple(float(f"{value:.{figures}g}") for value in values)
        for values, _ in step.known_answers()
        for figures in (17, 4, 3)
    )
    return [([(v, v) for v in row], step.mark(row)) for row in dict.fromkeys(listed)]
