"""The normal family."""

import numpy as np
from scipy import special

from mas713._numerics.arrays import where
from mas713._numerics.special import log, sqrt
from mas713.domain import POSITIVE, REAL
from mas713.errors import require
from mas713.families._quantiles import match_line
from mas713.family import Moments, Quantiles, Real, Rng, Rows, Sample, Values
from mas713.model import Model


class Normal(Model):
    """N(mean, variance). The second parameter is the variance, not the sd."""

    parameters = {"mean": REAL, "variance": POSITIVE}
    support = REAL
    formula = "exp(-(x - mean)**2 / (2*variance)) / sqrt(2*pi*variance)"
    example = {"mean": 1.0, "variance": 4.0}
    sufficient = ("mean", "variance")
    translations = {"sd std sigma scale": "variance=sd**2", "mu loc": "mean=..."}

    def log_likelihood(self, x: Sample, mean: Real, variance: Real) -> Real:
        mean_square = x.variance + x.mean_minus(mean) ** 2
        return -x.n / 2 * (log(2 * np.pi * variance) + mean_square / variance)

    def log_survival(self, x: Real, mean: Real, variance: Real) -> Real:
        return special.log_ndtr((mean - x) / sqrt(variance))  # ndtr is Φ.

    def inverse(self, level: Real, mean: Real, variance: Real) -> Real:
        return mean + sqrt(variance) * special.ndtri(level)  # ndtri is Φ⁻¹.

    def draw(self, rng: Rng, n: int, mean: Real, variance: Real) -> Real:
        return rng.normal(mean, sqrt(variance), n)

    def moments(self, mean: Real, variance: Real) -> Moments:
        return Moments(mean, sqrt(variance), skewness=0, excess_kurtosis=0)

    def information(self, mean: Real, variance: Real) -> Rows:
        return [[1 / variance, 0], [0, 1 / (2 * variance**2)]]

    def maximise(self, x: Sample, mean: Real = None, variance: Real = None) -> Values:
        """x̄, and the mean square about it or about the known mean."""
        if variance is None:
            offset = 0 if mean is None else x.mean_minus(mean)
            square = require(x.variance + offset**2, x.sd + abs(offset) > 0, _CONSTANT)
            variance = where(square > 1e-308, square, np.nan)  # Too small for a float.
        return x.mean if mean is None else mean, variance

    # With the mean known, it is the second moment about that mean that is matched.
    by_moments = maximise

    def by_quantiles(
        self, q: Quantiles, mean: Real = None, variance: Real = None
    ) -> Values:
        sd = None if variance is None else sqrt(variance)
        mean, sd = match_line(special.ndtri(q.levels), q.values, mean, sd)
        return mean, sd**2


_CONSTANT = (
    "No estimate exists: every value equals the mean, so the likelihood grows without "
    "bound as the variance falls to 0. Fix the variance, or collect values that differ."
)
