"""Verdicts from the stored keys, in a second process that can be stopped."""

import json
import multiprocessing
import time
from collections.abc import Callable
from functools import lru_cache
from multiprocessing.pool import Pool
from typing import Any

from mas713.workbook.formula import INEXACT
from mas713.workbook.keys import from_key
from mas713.workbook.numeric import CLOSE, TOO_FEW_DIGITS
from mas713.workbook.steps import NO_MATCH, Step, is_blank
from mas713.workbook.verdict import Mark
from tools.homework.folder import Json, digest

SECONDS = 5  # for one hand-in, which usually takes a hundredth of that
# In the book, the student would be asked to try these again.
NEAR_MISSES = (TOO_FEW_DIGITS, CLOSE, INEXACT)


class Worker:
    """Spawned, not forked, and stopped from outside, so it is the same on Windows."""

    def __init__(self) -> None:
        self._pool: Pool | None = None

    def start(self) -> Pool:
        if self._pool is None:
            self._pool = multiprocessing.get_context("spawn").Pool(1)
            self._pool.apply(_ready)
        return self._pool

    def call(self, seconds: float, function: Callable[..., Any], *values: Any) -> Any:
        try:
            return self.start().apply_async(function, values).get(seconds)
        except multiprocessing.TimeoutError:
            self.close()
            raise TimeoutError from None

    def close(self) -> None:
        if self._pool:
            self._pool.terminate()
        self._pool = None


def _ready() -> None:
    """By the time that this has run, the worker has made its imports."""


def verdicts(parts: Json, answers: Json, known: Json, worker: Worker) -> Json:
    """By label. The status is right, wrong, blank, or referred to the lecturer.

    `known` keeps each mark once given, so that a later marker can't change it.
    """
    found, left = {}, float(SECONDS)
    for label, part in parts.items():
        text = answers.get(label, "")
        name = digest(part["key"], text)
        if is_blank(text) or text.split() == part["stub"].split():
            verdict = {"status": "blank"}
        elif not part["key"]:
            verdict = {"status": "referred"}
        elif not (verdict := known.get(name, {})):
            verdict = {"status": "referred", "detail": "The marker ran out of time."}
            if left > 0:
                worker.start()
                begun = time.monotonic()
                try:
                    verdict = worker.call(left, _judge, json.dumps(part["key"]), text)
                    left -= time.monotonic() - begun
                except TimeoutError:
                    left = 0
            if verdict["status"] != "referred":
                known[name] = verdict
        found[label] = verdict | {"text": text}
    return found


@lru_cache(maxsize=256)
def step_of(key: str) -> Step:
    """From a key as JSON. Most students' formulas have the same key."""
    return from_key(json.loads(key))


def _judge(key: str, text: str) -> Json:
    try:
        step = step_of(key)
        mark = step.mark(text)
    except Exception as error:  # One answer mustn't stop the class's marking.
        return {"status": "referred", "detail": f"The marker failed: {error!r:.200}"}
    is_referred = mark.status == "unreadable" or mark in NEAR_MISSES
    listed = [Mark.for_mistake(mistake) for _, mistake in step.mistakes]
    return {
        "status": "referred" if is_referred else mark.status,
        "message": "" if mark == NO_MATCH else mark.message,
        "detail": mark.detail,
        "tex": mark.tex,
        # The words of an exercise's own mistake may quote a student's numbers.
        "mistake": mark.mistake or (listed.index(mark) + 1 if mark in listed else None),
    }
