"""Estimation by matching quantiles."""

import contextlib
import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np
from scipy import special

from mas713._numerics.arrays import Array, Real, Rows, matrix, stacked
from mas713._numerics.derivatives import derivative, power_of_two
from mas713._numerics.equations import solutions
from mas713._numerics.surface import Ground
from mas713.errors import EstimationError, require
from mas713.family import Quantiles, Values
from mas713.fit import Fit, fit_model
from mas713.inputs import as_level
from mas713.method import Method, Solution
from mas713.model import Model
from mas713.moments import NOT_FOUND
from mas713.sample import Sample


def exact_level(level: Any) -> Fraction:
    """The fraction that a float stands for, so that ⌈0.28 × 25⌉ is 7 and not 8.

    >>> exact_level(0.28), exact_level(5 / 6), exact_level(0.1 + 0.2)
    (Fraction(7, 25), Fraction(5, 6), Fraction(3, 10))
    """
    as_level(level, "A level")
    typed = Fraction(str(level))
    simple = typed.limit_denominator(10**6)
    return simple if abs(simple - typed) < 1e-15 * typed else typed


class QuantileMatching(Method):
    key = "quantile_match"
    title = "quantile"

    def __init__(self, levels: Any) -> None:
        listed = levels if isinstance(levels, Iterable) else [levels]
        self.exact = sorted(map(exact_level, listed))
        self.levels = [float(level) for level in self.exact]
        if len(set(self.exact)) < len(self.exact):
            raise ValueError(f"The levels must differ, but they are {self.levels}.")

    def _order_statistics(self, x: Sample) -> Array:
        rank = np.vectorize(lambda level, n: math.ceil(level * int(n)))
        return x.order_statistics([rank(level, x.n) for level in self.exact])

    def _match(self, model: Model, values: Array) -> Values:
        """The parameters with these quantiles: by the family's formula, or a search."""
        levels = np.array(self.levels)
        stated = model.by_quantiles(Quantiles(levels, values), **model.known)
        if stated is not None:
            return stated
        ground, shape = Ground.of(model, Sample(values), model.known)
        flat = values.reshape(len(values), -1)

        def misfit(rows: Array, params: Array) -> Array:
            reached = model.F(flat[:, rows], *params)
            return special.logit(reached) - special.logit(levels)[:, None]

        found = solutions(ground, misfit, False, False)[..., 0].reshape(-1, *shape)
        reason = NOT_FOUND.format(self.title)
        return tuple(require(value, np.isfinite(value), reason) for value in found)

    def solve(self, model: Model, x: Sample) -> Solution:
        if model.support.integer:
            raise EstimationError(
                f"No quantile estimate exists: {model!r} is discrete, so whole ranges "
                "of its parameter share the same quantile. Try mle or mom."
            )
        wanted = len(model.unknown)
        if len(self.levels) != wanted:
            example = np.linspace(0, 1, 2 * wanted + 1)[1::2].round(2).tolist()
            raise ValueError(
                f"Give one level for each unknown ({', '.join(model.unknown)}), "
                f"such as levels={example}."
            )
        return Solution(self._match(model, self._order_statistics(x)))

    def covariance_root(
        self, model: Model, x: Sample, params: Mapping[str, Real]
    ) -> Rows:
        """The delta method, with the sample quantiles' covariance under the fit."""
        values = self._order_statistics(x)
        each = [self._slopes(model, values, i, params) for i in range(len(values))]
        slopes, blurs = np.swapaxes(each, 0, 1)
        slopes = require(
            slopes,
            (blurs.max(0) < 1e-4 * abs(slopes).max(0)).all(0),
            "There is no standard error: a sample quantile is so near the other, or an "
            "end of the support, that rounding hides how the estimate depends on it.",
        )
        bridge = [[min(s, t) - s * t for s in self.levels] for t in self.levels]
        root = np.linalg.cholesky(matrix(bridge))
        return list(np.einsum("ij...,ik->jk...", slopes, root) / x.n**0.5)

    def _slopes(
        self, model: Model, values: Array, which: int, params: Mapping[str, Real]
    ) -> Real:
        """How the unknowns move with one quantile, per unit of probability, ± what."""
        level, value = self.levels[which], values[which]
        density = np.exp(model.log_f(np.asarray(value), *model.listed(params)))[()]
        density = require(
            density, density > 0, "There is no standard error: the density is 0 there."
        )
        others = [*model.support_at(params)[:2], *values[:which], *values[which + 1 :]]
        room = stacked([abs(other - value) for other in others]).min(0)
        step = power_of_two(np.minimum(room, level * (1 - level) / density)) / 128
        step = np.maximum(step, 2 * np.spacing(abs(value)))
        grain = np.spacing(abs(stacked([params[name] for name in model.unknown])))

        def estimates(shift: Real) -> Real:
            moved = stacked([*values[:which], value + shift, *values[which + 1 :]])
            found = stacked(self._match(model, moved))
            return found[model.surface(model.known).places]

        slopes = np.nan * grain
        with contextlib.suppress(EstimationError):
            slopes = derivative(estimates, step)
            # Far from 0 a longer step beats rounding, if the estimator is straight.
            longer = power_of_two(np.minimum(room / 32, 1e-6 * abs(value)))
            rough = (longer > step) & (grain > 1e-8 * step * abs(slopes))
            if rough.any():
                better = derivative(estimates, longer)
                rough &= abs(better - slopes) < 100 * grain / step
                slopes, step = (
                    np.where(rough, better, slopes),
                    np.where(rough, longer, step),
                )
        return slopes / density, grain / step / density


def quantile_match(
    model: Model,
    x: Any,
    levels: Any,
    *,
    axis: int | None = None,
    counts: Any = None,
    censored: Any = None,
) -> Fit:
    """Estimate by equating the quantile at each level τ to the ⌈τn⌉-th smallest value.

    Give one level for each unknown parameter. Nothing is interpolated. Standard
    errors come from the delta method under the fitted model. The data are as for
    `mle`, except that censored values are refused.

    >>> from mas713 import Exponential
    >>> fit = quantile_match(Exponential(), [1, 2, 3, 6], levels=[0.5])
    >>> round(fit.params["mean"], 4)
    2.8854
    """
    return fit_model(QuantileMatching(levels), model, x, axis, counts, censored)
