"""The lognormal family."""

import numpy as np
from scipy import special

from mas713._numerics.arrays import where
from mas713._numerics.special import exp, log, log1p, sqrt
from mas713.domain import POSITIVE, REAL
from mas713.errors import require, unless_all_equal
from mas713.families._quantiles import match_line, quantiles_within
from mas713.family import Moments, Quantiles, Real, Rows, Sample, Values
from mas713.model import Model


class LogNormal(Model):
    """log X is normal, with mean `mu` and standard deviation `sigma`."""

    parameters = {"mu": REAL, "sigma": POSITIVE}
    support = POSITIVE
    formula = "exp(-(log(x) - mu)**2 / (2*sigma**2)) / (x * sigma * sqrt(2*pi))"
    example = {"mu": 1.0, "sigma": 0.5}
    sufficient = ("mean_log", "variance_log")
    translations = {
        "meanlog": "mu=...",
        "sdlog s": "sigma=...",
        "scale": "mu=log(scale)",
    }

    def log_likelihood(self, x: Sample, mu: Real, sigma: Real) -> Real:
        mean_square = (x.variance_log + (x.mean_log - mu) ** 2) / sigma**2
        return -x.n * (mean_square / 2 + x.mean_log + log(sigma * sqrt(2 * np.pi)))

    def log_survival(self, x: Real, mu: Real, sigma: Real) -> Real:
        return special.log_ndtr((mu - log(x)) / sigma)  # ndtr is Φ.

    def inverse(self, level: Real, mu: Real, sigma: Real) -> Real:
        return exp(mu + sigma * special.ndtri(level))

    def moments(self, mu: Real, sigma: Real) -> Moments:
        mean, cv = exp(mu + sigma**2 / 2), sqrt(np.expm1(sigma**2))
        kurtosis = cv**8 + 6 * cv**6 + 15 * cv**4 + 16 * cv**2
        return Moments(mean, mean * cv, cv**3 + 3 * cv, kurtosis)

    def information(self, mu: Real, sigma: Real) -> Rows:
        return [[1 / sigma**2, 0], [0, 2 / sigma**2]]

    def maximise(self, x: Sample, mu: Real = None, sigma: Real = None) -> Values:
        mu = x.mean_log if mu is None else mu
        if sigma is None:
            offset = x.mean_log - mu
            # An offset that is only rounding mustn't pass for spread.
            offset = where(abs(offset) > 1e-15 * abs(mu), offset, 0)
            square = x.variance_log + offset**2
            sigma = sqrt(unless_all_equal(square, "as sigma falls to 0", fix="sigma"))
        return mu, sigma

    def by_moments(self, x: Sample, mu: Real = None, sigma: Real = None) -> Values:
        """The mean is exp(μ + σ²/2), and (sd/mean)² is exp(σ²) − 1."""
        if mu is not None:
            return mu, require(sqrt(2 * (log(x.mean) - mu)), log(x.mean) > mu, _TOO_LOW)
        if sigma is None:
            sigma = sqrt(log1p((unless_all_equal(x.sd) / x.mean) ** 2))
        return log(x.mean) - sigma**2 / 2, sigma

    def by_quantiles(self, q: Quantiles, mu: Real = None, sigma: Real = None) -> Values:
        logs = log(quantiles_within(q, 0, np.inf))
        return match_line(special.ndtri(q.levels), logs, mu, sigma)


_TOO_LOW = (
    "No moment estimate exists: a lognormal mean exceeds exp(mu), and the sample mean "
    "doesn't. Try mle, or leave mu unknown."
)
