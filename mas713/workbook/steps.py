"""What every step of an exercise has, and the two kinds that need no arithmetic."""

import hashlib
import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields
from string import ascii_lowercase
from typing import Any, ClassVar, Self

from mas713.symbolic.notation import MAX_LENGTH, ParseError
from mas713.workbook.verdict import BLANK, RIGHT, Mark

KEY_VERSION = 1
Key = dict[str, Any]

NO_MATCH = Mark("wrong", "Go through your working again, or take a hint.")
SWAPPED = Mark("wrong", "These values are in the wrong order.")
WRONG_SIGN = Mark.for_mistake("lost-minus-sign")


@dataclass(frozen=True)
class Step:
    """One thing to hand in.

    `wrong` maps plausible wrong answers to mistakes, or is a sequence of such pairs.
    `labels` names each value of the answer, with other names for it after a "|".
    """

    name: str
    prompt: str
    _: KW_ONLY
    answer: Any
    wrong: Any = field(default_factory=dict)
    labels: Sequence[str] = ()
    marks: int = 0

    blank: ClassVar[str] = '""'  # what stands in the student's notebook

    def mark(self, given: object) -> Mark:
        if is_blank(given):
            return BLANK
        try:
            return self._mark(given)
        except ParseError as error:
            return Mark("unreadable", detail=str(error))

    def _mark(self, given: Any) -> Mark:
        raise NotImplementedError

    def model_answer(self) -> Any:
        """The right answer, as a student would hand it to `check`."""
        return self.answer

    def preview(self, text: str) -> str:
        """The TeX of typed text as it would be read, or "" if it can't be."""
        return ""

    @property
    def mistakes(self) -> list[tuple[Any, str]]:
        """Each listed wrong answer, with its mistake."""
        pairs = self.wrong.items() if isinstance(self.wrong, Mapping) else self.wrong
        return [(wrong, mistake) for wrong, mistake in pairs]

    def key(self) -> Key:
        """All that marking needs, fit for JSON. `keys.from_key` reverses this."""
        return {
            "version": KEY_VERSION,
            "kind": type(self).__name__,
            "name": self.name,
            "marks": self.marks,
            "labels": list(self.labels),
            **self._key(),
        }

    def _key(self) -> Key:
        return {"answer": self.answer, "wrong": list(map(list, self.mistakes))}

    @classmethod
    def _from_key(cls, key: Key) -> Self:
        return cls(**cls._fields(key))

    @classmethod
    def _fields(cls, key: Key) -> Key:
        return {f.name: key[f.name] for f in fields(cls) if f.name in key} | {
            "prompt": ""
        }

    def fingerprint(self) -> str:
        """Eight hex digits that change when the right answer does, and only then."""
        essence = [_rounded(v) if isinstance(v, float) else v for v in self._essence()]
        text = json.dumps([type(self).__name__, essence])
        return hashlib.sha256(text.encode()).hexdigest()[:8]

    def _essence(self) -> list[Any]:
        """The numbers or texts that say what is right."""
        raise NotImplementedError


def _rounded(value: float) -> str:
    """Five figures. The factor moves tidy numbers off the edges between roundings."""
    return "0" if abs(value) < 1e-12 else f"{value * math.e:.4e}"


def _short(given: Any) -> str:
    """A letter or a list of points, as text."""
    if isinstance(given, range) and len(given) < MAX_LENGTH:
        given = list(given)
    if isinstance(given, int) and given.bit_length() > MAX_LENGTH:
        raise ParseError("This number has too many digits.")
    return str(given)[: 2 * MAX_LENGTH]


def is_blank(given: object) -> bool:
    if isinstance(given, str):
        return given.strip() in ("", "...", "…", "?")
    if isinstance(given, list | tuple):
        return all(map(is_blank, given))
    return given is None or given is Ellipsis


@dataclass(frozen=True)
class Choice(Step):
    """Pick one option: `answer` is the right one and `wrong` holds the others."""

    @property
    def options(self) -> dict[str, str]:
        """The options by letter, sorted so that position tells nothing."""
        texts = sorted(sorted([self.answer, *dict(self.mistakes)]), key=_natural_order)
        return dict(zip(ascii_lowercase, texts, strict=False))

    @property
    def listing(self) -> str:
        """The options as Markdown, one to a line."""
        return "\\\n".join(
            f"({letter}) {text}" for letter, text in self.options.items()
        )

    def letter(self, given: object) -> str | None:
        """The letter of the option meant, by its letter or by its text."""
        text = _short(given).strip()
        exact = {option: k for k, option in self.options.items() if len(option) > 1}
        loose = {option.strip().lower(): k for k, option in self.options.items()}
        letter = text.lower().strip("(). ")
        # Options such as $X$ and $x$ differ only in case.
        return exact.get(text) or (
            letter if letter in self.options else loose.get(text.lower())
        )

    def _mark(self, given: Any) -> Mark:
        chosen = self.options.get(self.letter(given) or "")
        if chosen is None:
            raise ParseError(f"Give one of the letters {', '.join(self.options)}.")
        if chosen == self.answer:
            return RIGHT
        return Mark.for_mistake(dict(self.mistakes)[chosen])

    def _essence(self) -> list[Any]:
        return [
            self.model_answer(),
            *(" ".join(t.split()) for t in self.options.values()),
        ]

    def model_answer(self) -> str:
        return next(key for key, text in self.options.items() if text == self.answer)


def _natural_order(text: str) -> str:
    return re.sub(r"(?<![.\d])\d+", lambda digits: digits[0].zfill(9), text.lower())


@dataclass(frozen=True)
class SelfCheck(Step):
    """A proof, which the student marks against the list of points in `answer`."""

    blank = "[]"

    def _mark(self, given: Any) -> Mark:
        typed = set(re.findall(r"[^][(){},;\s']+", _short(given))) - {"and"}
        numbers = [str(number) for number in self.model_answer()]
        if not typed:
            return BLANK
        if not typed <= set(numbers):
            raise ParseError(
                "Compare your proof with the marking list, then give the numbers of "
                f"the points that it makes, from 1 to {len(numbers)}, in a list."
            )
        missing = [number for number in numbers if number not in typed]
        if missing:
            points = " ".join(f"({k}) {self.answer[int(k) - 1]}" for k in missing)
            return Mark(
                "wrong", f"Still to show: {points}", earned=len(typed) / len(numbers)
            )
        return Mark("right", "That is by your own marking.")

    def model_answer(self) -> list[int]:
        return list(range(1, len(self.answer) + 1))

    def _key(self) -> Key:
        return {"answer": list(self.answer)}

    def _essence(self) -> list[Any]:
        return [" ".join(point.split()) for point in self.answer]
