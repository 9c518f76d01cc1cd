"""The negative binomial family, for counts that vary more than a Poisson's."""

from scipy import special

from mas713._numerics.roots import solve
from mas713._numerics.special import (
    change_in,
    digamma,
    log1p,
    log_multichoose,
    size_information,
    sqrt,
    trigamma,
)
from mas713.domain import COUNTS, POSITIVE
from mas713.errors import require
from mas713.family import Moments, Real, Rng, Rows, Sample, Values
from mas713.model import Model


class NegativeBinomial(Model):
    """Counts 0, 1, 2, … with this mean, and variance mean + mean²/size."""

    parameters = {"mean": POSITIVE, "size": POSITIVE}
    support = COUNTS
    formula = (
        "gamma(x + size) / (gamma(size) * factorial(x))"
        " * (size/(size + mean))**size * (mean/(size + mean))**x"
    )
    example = {"mean": 4.0, "size": 2.5}
    translations = {
        "mu": "mean=...",
        "n r k": "size=...",
        "p prob": "mean=size*(1 - p)/p",
    }

    def log_density(self, x: Real, mean: Real, size: Real) -> Real:
        ways = log_multichoose(size, x)  # log Γ(x + size) − log Γ(size) − log x!
        return ways - size * log1p(mean / size) - x * log1p(size / mean)

    def distribution(self, x: Real, mean: Real, size: Real) -> Real:
        return special.betaincc(x + 1, size, mean / (size + mean))

    def draw(self, rng: Rng, n: int, mean: Real, size: Real) -> Real:
        return rng.poisson(rng.gamma(size, mean / size, n))  # A gamma mixture.

    def moments(self, mean: Real, size: Real) -> Moments:
        variance = mean + mean**2 / size
        skewness = (1 + 2 * mean / size) / sqrt(variance)
        return Moments(mean, sqrt(variance), skewness, 6 / size + 1 / variance)

    def information(self, mean: Real, size: Real) -> Rows:
        return [[1 / (mean + mean**2 / size), 0], [0, size_information(mean, size)]]

    def observed_information(self, x: Sample, mean: Real, size: Real) -> Rows:
        for_mean, total = 1 / (mean + mean**2 / size), size + mean
        for_size = -x.average(change_in(trigamma, size, by=x.values))
        for_size -= mean / (size * total) + (x.mean - mean) / total**2
        return [[for_mean, 0], [0, for_size]]

    def maximise(
        self, x: Sample, mean: Real = None, size: Real = None
    ) -> Values | None:
        if mean is not None:
            return None  # ℓ may have several peaks, which is a job for the search.
        mean, start = self.by_moments(x, size=size)  # The MLE of the mean is x̄ too.
        if size is not None:
            return mean, size
        x = x.collapsed  # Each distinct count once, with its frequency, for speed.

        def score(r: Real) -> Real:  # ℓ′/n for the size r, with the mean at x̄.
            return x.average(change_in(digamma, r, by=x.values)) - log1p(mean / r)

        return mean, solve(score, start)

    def by_moments(self, x: Sample, mean: Real = None, size: Real = None) -> Values:
        mean = require(x.mean, x.mean > 0, _ALL_ZEROS) if mean is None else mean
        if size is None:  # An excess below 10⁻¹⁴ × mean is 0, but for rounding.
            excess = x.variance + (x.mean - mean) ** 2 - mean  # Estimates mean²/size.
            size = require(mean**2 / excess, excess > 1e-14 * mean, _LIKE_POISSON)
        return mean, size


_ALL_ZEROS = "No estimate exists: every value is 0, and the mean must be positive."
_LIKE_POISSON = (
    "No estimate exists: the variance is no more than the mean, so the fit improves "
    "without end as the size grows. Try Poisson, which is that limit."
)
