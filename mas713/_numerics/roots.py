"""Equations in one or two unknowns, solved for one sample or across a whole batch."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mas713._numerics.arrays import Real, where
from mas713._numerics.digits import FIRM, Formula, with_enough_digits

MAX_STEPS = 200
# Beyond this, exp(t) has left the range of floats: there is no root to find.
RUNAWAY = 1500.0


def solve(function: Callable[[Real], Real], start: Real) -> Real:
    """The positive value at which a function falls through 0, as a score does."""
    found = find_root(lambda t: (-function(start * np.exp(t)), None), 0.0, first=0.01)
    return start * np.exp(found)


def find_root(
    equation: Callable[[Real], tuple[Real, Real]],
    start: Real,
    low: Real = -np.inf,
    high: Real = np.inf,
    tolerance: float = 1e-13,
    first: float | None = None,
) -> Real:
    """Find where an increasing function crosses zero; NaN if it never does.

    `equation(t)` returns the value and the slope. A slope of None asks for the
    secant, which starts from slope 1, or with a step of length `first`. A step that
    would leave the bracket found so far gives way to bisection. The root should be
    of order 1. SciPy's `elementwise.find_root` takes 7 to 50 times as long.
    """
    t: Real = np.float64(start)
    done: Real = np.False_
    last: tuple[Real, Real] | None = None
    reach = 2.0
    for count in range(MAX_STEPS):
        value, slope = equation(t)
        if slope is not None:
            span = -value / slope
        elif last is None:
            span, slope = 1.0, abs(value) / first if first else 1.0
        else:
            span = t - last[0]
            slope = (value - last[1]) / span
        last, step = (t, value), -value / slope
        proposal = t + step
        low, high = where(value < 0, t, low), where(value > 0, t, high)
        inside = (proposal >= low) & (proposal <= high) & (slope < np.inf)
        # The error left after a step is about its length times the slope's span.
        close = inside & (abs(step * span) < tolerance) & (abs(span) < 1e-3)
        # A slow iteration bisects every other step, so that it must end.
        longest = reach if count < 20 or count % 2 else 0
        trusted = close | inside & (abs(step) <= longest)
        if np.count_nonzero(~(trusted | done)):
            width = high - low
            leap = where(value < 0, t + reach, t - reach)
            fallback = where(width < np.inf, low + width / 2, leap)
            proposal = where(trusted, proposal, where(value == 0, t, fallback))
            lost = (value != value) | (abs(t) > RUNAWAY)
            proposal = where(lost, np.float64(np.nan), proposal)
            close = close | lost | (value == 0) | (width < 4e-16 * (1 + abs(t)))
            reach *= 2
        t = where(done, t, proposal)
        done = done | close
        if not np.count_nonzero(~done):
            return t
    return where(done, t, np.float64(np.nan))


def iterate(
    improve: Callable[[Real, Real], tuple[Real, Real, Real]], first: Real, second: Real
) -> tuple[Real, Real]:
    """Repeat a two-parameter Newton step until it settles; NaN if it never does.

    `improve` returns the new pair and the relative length of its step.
    """
    done: Real = np.False_
    for _ in range(MAX_STEPS):
        new_first, new_second, length = improve(first, second)
        first, second = where(done, first, new_first), where(done, second, new_second)
        done = done | (length < 3e-7) | (length != length)
        if not np.count_nonzero(~done):
            return first, second
    return where(done, first, np.nan), where(done, second, np.nan)


def newton(
    score: Formula, information: Formula, x: Any, start: Any
) -> tuple[Real, Real]:
    """Two positive parameters at which the score is 0, by steps of I⁻¹ × score."""

    def steps(x: Any, first: Real, second: Real) -> tuple[Real, Real, Real]:
        (a, b), (_, d) = information(first, second)
        u, v = score(x, first, second)
        firmness = 1 - (b / a) * (b / d)
        across, up = u / a - b / a * (v / d), v / d - b / d * (u / a)
        return across / firmness / first, up / firmness / second, firmness

    def improve(first: Real, second: Real) -> tuple[Real, Real, Real]:
        def doubt(rough: Real) -> Real:
            size = first + second
            return (~(rough[2] > FIRM) | (size > 1e140)) & np.isfinite(size)

        across, up, _ = with_enough_digits(steps, (x, first, second), doubt)
        length = abs(across) + abs(up)
        # Stepping in the reciprocals, where the score is nearly linear, stays positive.
        damping = where(length > 0.8, 0.8 / length, 1.0)
        return first / (1 - damping * across), second / (1 - damping * up), length

    return iterate(improve, *start)


def least_count(cdf: Callable[[Real], Real], level: Real, start: Real) -> Real:
    """The least whole k from `start` on with cdf(k) ≥ level, by bisection."""
    low = np.full(np.shape(level), start - 1.0)
    high = low + 1
    while (short := cdf(high) < level).any():
        high = np.where(short, 2 * high - start + 1, high)
    for _ in range(int(np.max(high - low).clip(0, 1e308)).bit_length()):
        middle = np.ceil((low + high) / 2)
        short = cdf(middle) < level
        low, high = np.where(short, middle, low), np.where(short, high, middle)
    return high + 0.0
