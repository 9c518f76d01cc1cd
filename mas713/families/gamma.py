"""The gamma family, by shape α and scale β."""

from scipy import special

from mas713._numerics.roots import solve
from mas713._numerics.special import (
    digamma,
    exp,
    log,
    log_gamma,
    log_minus_digamma,
    sqrt,
    trigamma,
)
from mas713._numerics.statistics import log_mean_minus_mean_log
from mas713.domain import POSITIVE
from mas713.errors import unless_all_equal
from mas713.families._quantiles import match_gamma
from mas713.family import Moments, Real, Rng, Rows, Sample, Values
from mas713.model import Model


class Gamma(Model):
    """Density x^(shape−1) exp(−x/scale) / (Γ(shape) scale^shape) for x > 0."""

    parameters = {"shape": POSITIVE, "scale": POSITIVE}
    support = POSITIVE
    formula = "x**(shape - 1) * exp(-x/scale) / (gamma(shape) * scale**shape)"
    example = {"shape": 3.0, "scale": 2.0}
    sufficient = ("mean", "mean_log")
    cancels_for_large = ("shape",)
    translations = {
        "rate": "scale=1/rate",
        "beta": "scale=...",
        "alpha a k": "shape=...",
    }

    def log_likelihood(self, x: Sample, shape: Real, scale: Real) -> Real:
        constant = log_gamma(shape) + shape * log(scale)
        return x.n * ((shape - 1) * x.mean_log - x.mean / scale - constant)

    def distribution(self, x: Real, shape: Real, scale: Real) -> Real:
        return special.gammainc(shape, x / scale)

    def inverse(self, level: Real, shape: Real, scale: Real) -> Real:
        return scale * special.gammaincinv(shape, level)

    def draw(self, rng: Rng, n: int, shape: Real, scale: Real) -> Real:
        return rng.gamma(shape, scale, n)

    def moments(self, shape: Real, scale: Real) -> Moments:
        return Moments(shape * scale, sqrt(shape) * scale, 2 / sqrt(shape), 6 / shape)

    def information(self, shape: Real, scale: Real) -> Rows:
        return [[trigamma(shape), 1 / scale], [1 / scale, shape / scale**2]]

    def maximise(self, x: Sample, shape: Real = None, scale: Real = None) -> Values:
        if scale is not None:
            target = x.mean_log - log(scale)  # The score for α is 0 where ψ(α) is this.
            start = exp(target) + 1 / 2  # Since ψ(α) ≈ log(α − 1/2).
            return solve(lambda a: target - digamma(a), start), scale
        if shape is None:
            # With β = x̄/α, the score is 0 where log α − ψ(α) = log x̄ − mean(log x).
            gap = log_mean_minus_mean_log(x)
            gap = unless_all_equal(gap, "with the shape", fix="the shape or the scale")
            # This start, from Minka's "Estimating a Gamma distribution", is within 2%.
            start = (3 - gap + sqrt((gap - 3) ** 2 + 24 * gap)) / (12 * gap)
            shape = solve(lambda a: log_minus_digamma(a) - gap, start)
        return shape, x.mean / shape

    def by_moments(self, x: Sample, shape: Real = None, scale: Real = None) -> Values:
        if scale is not None:
            return x.mean / scale, scale
        if shape is None:
            shape = (x.mean / unless_all_equal(x.sd)) ** 2
        return shape, x.mean / shape

    by_quantiles = staticmethod(match_gamma)
