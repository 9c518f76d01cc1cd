"""The step that finds the moments and the moment estimator."""

from collections.abc import Iterator
from itertools import product, tee

import numpy as np
import sympy
from sympy import Expr, Symbol

from mas713.moments import mom
from mas713.symbolic.working.equations import crossing
from mas713.symbolic.working.estimates import Formulas, conditions, present
from mas713.symbolic.working.expectations import Expectations, Infinite
from mas713.symbolic.working.integrals import NotInTable
from mas713.symbolic.working.problem import Problem
from mas713.symbolic.working.sums import VARIANCE, N
from mas713.symbolic.working.typeset import Lines, label, line

_HIGHEST = 6


def moments(problem: Problem) -> Lines:
    x, sums, expect = problem.x, problem.sums, Expectations(problem)
    found: dict[int, Expr] = {}
    equations: list[Expr] = []
    for order in range(1, _HIGHEST + 1):
        try:
            found[order] = expect.of(x**order)
        except (Infinite, NotInTable) as reason:
            proved = isinstance(reason, Infinite) or not problem.model.has_mean
            yield _missing(expect, x, order, proved)
            return
        problem.results["moments"] = found
        name = label("E[#]", r"\mathbb{E}[#]", Symbol("X") ** order)
        yield line(name, "=", found[order])
        if exists := conditions(problem, expect.needs):
            yield f"This moment exists only if {exists}."
        # As in `mom`: about the sample mean, unless the model's mean is known.
        mean = found[1]
        power = x if order == 1 else sympy.expand((x - mean) ** order)
        central = problem.tidy(power.xreplace({x**k: m for k, m in found.items()}))
        if not central.has(*problem.unknown):
            if order == 1:
                yield "The mean says nothing of the unknowns, so use moments about it."
        elif order <= 2 and mean.has(*problem.unknown):
            equations.append(central - (sums.mean if order == 1 else VARIANCE))
        else:
            equations.append(central - sums.total(power) / N)
        if len(equations) == len(problem.unknown):
            break
    partial, ways = tee(_solutions(problem, equations, {}))
    solved, left = next((way for way in ways if not way[1]), None) or next(partial)
    yield "Put the sample's moments in place of the model's."
    yield from present(problem, solved, left, mom)
    if left:
        yield "For a sample x, mom(model, x) finds the estimate numerically."


def _missing(expect: Expectations, x: Symbol, order: int, proved: bool) -> str:
    if not (proved or np.isinf(expect.numeric(x**order)).all()):
        return "No closed form was found for the next moment. Use mom(model, x)."
    subject = "The" if proved else "Numerical integration suggests that the"
    lacking = "no mean" if order == 1 else f"no moment of order {order}"
    return (
        f"{subject} distribution has {lacking}, so the method of moments has too "
        "little to match. Try mle or quantile_match."
    )


def _solutions(
    problem: Problem, equations: list[Expr], solved: Formulas
) -> Iterator[tuple[Formulas, list[Expr]]]:
    """Eliminate, in each order, the parameters that have just one root in range."""
    width = (problem.high - problem.low).subs(solved)
    for equation, symbol in product(equations, problem.unknown):
        low, high = problem.ranges[symbol]
        rate = width.diff(symbol) if width.is_finite else sympy.S.Zero
        if low.is_infinite and rate.is_Number and rate > 0:  # The ends can't cross.
            low = sympy.expand(symbol - width / rate)
        if found := crossing(problem, equation, symbol, (low, high)):
            step = {symbol: found.parameter(found.root)}
            rest = [e.subs(step) for e in equations if e != equation]
            yield from _solutions(
                problem, rest, {s: e.subs(step) for s, e in solved.items()} | step
            )
    yield solved, equations
