"""Numerical answers, which may be rounded."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

from mas713.symbolic.tree import Node
from mas713.workbook.answers import chains
from mas713.workbook.arithmetic import evaluate
from mas713.workbook.steps import NO_MATCH, SWAPPED, WRONG_SIGN, Key
from mas713.workbook.typed import Reading, Side, Typed
from mas713.workbook.verdict import RIGHT, Mark

CLOSENESS = 0.005

UNEQUAL = Mark("wrong", "The numbers on the two sides of an = sign are not the same.")
TOO_FEW_DIGITS = Mark("wrong", "Give at least three significant figures.")
CLOSE = Mark(
    "wrong", "Close, but not the same number. Did you round part of the way through?"
)


@dataclass(frozen=True, kw_only=True)
class Number(Typed):
    """A number, or a tuple of them. Text such as "3*log(2)" keeps a value exact.

    `tolerance` is the absolute error allowed in a simulation's result. The solution
    notebook hands in the Python expression `computed_as`, if there is one.
    """

    tolerance: float = 0.0
    computed_as: str = ""

    blank = "..."

    @cached_property
    def values(self) -> list[float]:
        """The right answer."""
        return self._numbers(self.answer)

    @cached_property
    def _slips(self) -> list[tuple[list[float], Mark]]:
        return [(self._numbers(w), Mark.for_mistake(m)) for w, m in self.mistakes]

    def _numbers(self, listed: Any) -> list[float]:
        return [evaluate(tree) for tree in self._trees(listed)]

    def _key(self) -> Key:
        wrong = [[self._numbers(w), mistake] for w, mistake in self.mistakes]
        return {"answer": self.values, "wrong": wrong, "tolerance": self.tolerance}

    def _essence(self) -> list[Any]:
        return self.values

    def bands(self) -> list[tuple[float, float, Mark]]:
        """The verdict on one value is that of the first (low, high, mark) round it."""
        if len(self.values) > 1:
            return []
        right = self.values[0]
        near = CLOSENESS * abs(right)
        return [
            *(
                (*span, m)
                for (v,), m in self.known_answers()
                for span in self._spans(v)
            ),
            *((*span, TOO_FEW_DIGITS) for span in _roundings(right, 2)),
            (right - near, right + near, CLOSE),
            (-math.inf, math.inf, NO_MATCH),
        ]

    def _spans(self, target: float) -> list[tuple[float, float]]:
        """The intervals in which a value passes for `target`."""
        error = 1e-5 * abs(target) or 1e-9
        if target.is_integer():  # a count is exact
            error = max(min(error, 0.499), self.tolerance)
            return [(target - error, target + error)]
        error = max(error, self.tolerance)
        return [
            (target - error, target + error),
            *_roundings(target, 3),
            # From four figures on, cutting the digits off is as good as rounding.
            *_roundings(target, 4, slack=0.999),
            *_roundings(target, 5, slack=0.999),
        ]

    def known_answers(self) -> list[tuple[list[float], Mark]]:
        """The answers that have a verdict of their own, the right one first."""
        right = self.values
        return [
            (right, RIGHT),
            *self._slips,
            (right[::-1], SWAPPED),
            ([-value for value in right], WRONG_SIGN),
        ]

    def _judge(self, reading: Reading) -> Mark:
        if not all(map(_are_equal, reading)):
            return UNEQUAL
        deciding = [_most_exact(sides) for sides in reading]
        halves = _centre_and_margin(reading)
        for targets, mark in self.known_answers():
            if all(map(self._agrees, deciding, targets)):
                return mark
            exact = (sum(targets) / 2, (targets[-1] - targets[0]) / 2)
            if halves and all(map(_within, halves, map(self._spans, exact))):
                return mark
        agreed = list(map(self._agrees, deciding, self.values))
        misses = [
            (evaluate(sides[0].tree), target)
            for sides, target, ok in zip(deciding, self.values, agreed, strict=True)
            if not ok
        ]
        if all(_within(value, _roundings(target, 2)) for value, target in misses):
            return TOO_FEW_DIGITS
        if all(
            abs(value - target) <= CLOSENESS * abs(target) for value, target in misses
        ):
            return CLOSE
        return self._which_is_wrong(agreed)

    def _agrees(self, sides: list[Side], target: float) -> bool:
        for side in sides:
            value = evaluate(side.tree)
            cut = side.cut and abs(value) <= abs(target)
            spans = _roundings(target, 3, slack=0.999) if cut else []
            if _within(value, self._spans(target) + spans):
                return True
        return False

    def model_answer(self) -> Any:
        typed = [chain[-1] for chain in chains(self.answer, 0)]
        return typed[0] if len(typed) == 1 else tuple(typed)


def _centre_and_margin(reading: Reading) -> list[float]:
    """Those of an answer "a ± b", in which it is a and b that were rounded."""
    if [[side.tree.kind for side in sides] for sides in reading] != [["+"], ["+"]]:
        return []
    low, high = (sides[0].tree.args for sides in reading)
    is_symmetric = low == (high[0], Node("neg", "", high[1:]))
    return list(map(evaluate, high)) if is_symmetric else []


def _digits(tree: Node) -> str:
    """The text of a plain decimal, whatever its sign, and "" for anything else."""
    tree = tree.args[0] if tree.kind == "neg" else tree
    return tree.text if tree.kind == "number" else ""


def _figures(tree: Node) -> int:
    """The most significant figures in any of its numbers."""
    numbers = (
        n.text.lower().partition("e")[0] for n in tree.walk() if n.kind == "number"
    )
    return max((len(n.replace(".", "").lstrip("0")) for n in numbers), default=0)


def _is_exact(tree: Node) -> bool:
    """Whether this is arithmetic with no decimal in it."""
    return not _digits(tree) and not any("." in node.text for node in tree.walk())


def _doubt(side: Side) -> float:
    """How far from its value the number that it stands for may be."""
    value = abs(evaluate(side.tree))
    shown = side.tree.args[0] if side.tree.kind == "%" else side.tree
    figures, digits = _figures(shown), _digits(shown)
    if _is_exact(shown) or value == 0 or (digits.isdigit() and figures == 1):
        return 1e-9 * value + 1e-15
    if not digits or digits.endswith("0"):  # rounded working, or a round number
        figures = min(figures, 3) if digits else 3
    unit = 10.0 ** (math.floor(math.log10(value)) - figures + 1)
    return unit * (0.999 if figures > 1 else 0.500001)  # cut off, or rounded


def _are_equal(sides: list[Side]) -> bool:
    """Whether, of any two sides, one is the other or a rounding of it."""
    pairs = combinations([(evaluate(side.tree), _doubt(side)) for side in sides], 2)
    return all(abs(a - b) <= max(doubt, other) for (a, doubt), (b, other) in pairs)


def _most_exact(sides: list[Side]) -> list[Side]:
    """The sides that decide the verdict. The others are only roundings of them."""
    exact = [side for side in sides if _is_exact(side.tree)]
    fine = [s for s in sides if not _digits(s.tree) or _figures(s.tree) > 2]
    return exact or fine or [min(sides, key=_doubt)]


def _roundings(
    target: float, figures: int, slack: float = 0.500001
) -> list[tuple[float, float]]:
    """A sliver round each number with that many figures that is near `target`."""
    if target == 0:
        return []
    unit = 10.0 ** (math.floor(math.log10(abs(target))) - figures + 1)
    below = math.floor(target / unit)
    return [
        ((count - 1e-6) * unit, (count + 1e-6) * unit)
        for count in (below, below + 1)
        if abs(count - target / unit) <= slack
    ]


def _within(value: float, spans: list[tuple[float, float]]) -> bool:
    return any(low <= value <= high for low, high in spans)
