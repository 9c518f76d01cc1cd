"""The Pareto family, with its lower end at 1."""

import numpy as np

from mas713._numerics.special import exp, log, log1p, sqrt
from mas713.domain import POSITIVE, Domain
from mas713.errors import require
from mas713.families._quantiles import quantiles_within
from mas713.family import Moments, Quantiles, Real, Rows, Sample, Values
from mas713.model import Model


class Pareto(Model):
    """Density shape × x^(−shape−1) for x ≥ 1."""

    parameters = {"shape": POSITIVE}
    support = Domain(1, np.inf, closed=True)
    formula = "shape * x**(-shape - 1)"
    example = {"shape": 5.0}
    sufficient = ("mean_log",)
    translations = {
        "alpha beta b": "shape=...",
        "scale": "Pareto(), and divide the data by their known lower end",
    }

    def log_likelihood(self, x: Sample, shape: Real) -> Real:
        return x.n * (log(shape) - (shape + 1) * x.mean_log)

    def log_survival(self, x: Real, shape: Real) -> Real:
        return -shape * log(x)

    def inverse(self, level: Real, shape: Real) -> Real:
        return exp(-log1p(-level) / shape)

    def moments(self, shape: Real) -> Moments:
        shape = require(shape, np.real(shape) > 2, _NO_VARIANCE)
        return Moments(1 + 1 / (shape - 1), sqrt(shape / (shape - 2)) / (shape - 1))

    def information(self, shape: Real) -> Rows:
        return [[1 / shape**2]]

    def maximise(self, x: Sample) -> Values:
        return (require(1 / x.mean_log, x.mean_log > 0, _ALL_ONES),)

    def by_moments(self, x: Sample) -> Values:
        excess = x.mean_minus(1)
        return (require(x.mean / excess, excess > 0, _ALL_ONES),)

    def by_quantiles(self, q: Quantiles) -> Values:
        (value,) = quantiles_within(q, 1, np.inf)
        return (-log1p(-q.levels[0]) / log(value),)


_ALL_ONES = (
    "No estimate exists: every value is 1, so the fit improves without end as the "
    "shape grows. Record the values more finely."
)
_NO_VARIANCE = (
    "The moment estimator has no standard error: with a shape of 2 or less the "
    "variance is infinite. Try mle."
)
