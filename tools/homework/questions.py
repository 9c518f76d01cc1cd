"""An exercise as plain data: all that its paper, its marking and its feedback need."""

import json
import re
from functools import cache
from html import escape

from mas713.workbook import text
from mas713.workbook.exercise import Exercise
from mas713.workbook.formula import Formula
from mas713.workbook.function import Function
from mas713.workbook.numeric import Number
from mas713.workbook.steps import Choice, SelfCheck, Step
from mas713.workbook.verdict import Mark
from tools.homework.folder import Json
from tools.homework.marker import step_of
from tools.site.boxes import fields, proof_field
from tools.site.exercises import symbols_of
from tools.site.maths import keep_punctuation_attached_in_html


@cache
def block(markdown: str) -> str:
    """HTML for a page that travels alone, where a link into the book is only text."""
    html = re.sub(r'<a href="(?!https?:)[^>]*>(.*?)</a>', r"\1", text.block(markdown))
    return keep_punctuation_attached_in_html(html)


def version_of(exercise: Exercise, question: int) -> Json:
    """Texts are HTML, but for code. `question` is the exercise's number."""
    return {
        "statement": block(exercise.statement),
        "setup": exercise.setup,
        "parts": [_part(exercise, question, k) for k in range(len(exercise.steps))],
        "opening": block(exercise.opening),
        "closing": block(exercise.closing),
    }


def _part(exercise: Exercise, question: int, index: int) -> Json:
    step, label = exercise.steps[index], f"{question}.{index + 1}"
    by_hand = isinstance(step, SelfCheck | Function)
    if isinstance(step, SelfCheck):
        box = proof_field(label, f"question {label}", "Type your proof here")
    else:
        box = fields(step, label, f"Answer to question {label}")
    return {
        "label": label,
        "name": step.name,
        "marks": step.marks,
        "prompt": block(step.prompt),
        "symbols": symbols_of(exercise.steps[:index], step),
        "box": box,
        "options": {k: text.inline(option) for k, option in step.options.items()}
        if isinstance(step, Choice)
        else {},
        "stub": step.stub() if isinstance(step, Function) else "",
        "key": None if by_hand else step.key(),
        "answer": _answer(step),
        "solution": block(exercise.solutions.get(step.name, "")),
    }


def _answer(step: Step) -> str:
    if isinstance(step, Function):
        return f"<pre>{escape(step.source())}</pre>"
    if isinstance(step, SelfCheck):
        share = f"{step.marks / len(step.answer):.3g}"
        points = (f"<li>{text.inline(p)} <b>[{share}]</b></li>" for p in step.answer)
        return f"<ul>{''.join(points)}</ul>"
    if isinstance(step, Choice):
        return block(f"({step.model_answer()}) {step.answer}")
    remark = ""
    if isinstance(step, Formula) and (step.up_to_constant or step.up_to_factor):
        remark = f", up to a {'constant' if step.up_to_constant else 'factor'}"
    if isinstance(step, Number):
        if not _is_decimal(step.answer):
            remark = f", that is {', '.join(f'{v:.6g}' for v in step.values)}"
        remark += f", to within {step.tolerance:g}" * bool(step.tolerance)
    return block(_typeset(step, step.answer) + remark)


def slips(step: Step) -> list[tuple[str, str]]:
    """Each listed wrong number or formula, with the mistake that leads to it."""
    return [
        (text.inline(_typeset(step, wrong)), text.inline(Mark.for_mistake(m).message))
        for wrong, m in (step.mistakes if isinstance(step, Number | Formula) else [])
    ]


def _is_decimal(answer: str) -> bool:
    return bool(re.fullmatch(r"[-\d., ]+", answer))


def _typeset(step: Step, answer: str) -> str:
    short = re.sub(r"\d*\.\d{6,}", lambda number: f"{float(number[0]):.6g}", answer)
    if isinstance(step, Formula):  # A step that has read its symbols is far quicker.
        step = step_of(json.dumps(step.key()))
    return rf"$\displaystyle {tex}$" if (tex := step.preview(short)) else f"`{short}`"


def parts_of(homework: Json, student: Json) -> dict[str, Json]:
    """The parts of a student's paper, by their labels."""
    questions = questions_of(homework, student)
    return {part["label"]: part for q in questions for part in q["parts"]}


def questions_of(homework: Json, student: Json) -> list[Json]:
    return [
        question | question["versions"][version]
        for question, version in zip(
            homework["questions"], student["versions"], strict=True
        )
    ]
