"""The Poisson family."""

from scipy import special

from mas713._numerics.special import k_log, log_gamma, sqrt
from mas713.domain import COUNTS, NON_NEGATIVE
from mas713.family import Moments, Real, Rng, Rows, Sample, Values
from mas713.model import Model


class Poisson(Model):
    """P(X = x) = exp(−mean) mean^x / x! for x = 0, 1, 2, …"""

    parameters = {"mean": NON_NEGATIVE}
    support = COUNTS
    formula = "exp(-mean) * mean**x / factorial(x)"
    example = {"mean": 3.5}
    sufficient = ("mean",)
    cancels_for_large = ("mean",)
    translations = {"rate lam lambda mu": "mean=..."}

    def log_likelihood(self, x: Sample, mean: Real) -> Real:
        constant = x.statistic("mean_log_factorial", lambda k: log_gamma(k + 1))
        return x.n * (k_log(x.mean, mean) - mean - constant)

    def distribution(self, x: Real, mean: Real) -> Real:
        return special.pdtr(x, mean)

    def draw(self, rng: Rng, n: int, mean: Real) -> Real:
        return rng.poisson(mean, n)

    def moments(self, mean: Real) -> Moments:
        return Moments(mean, sqrt(mean))

    def information(self, mean: Real) -> Rows:
        return [[1 / mean]]

    def maximise(self, x: Sample) -> Values:
        return (x.mean,)

    by_moments = maximise
