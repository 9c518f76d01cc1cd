"""The exponential family, by its mean."""

from mas713._numerics.special import log, log1p
from mas713.domain import NON_NEGATIVE, POSITIVE
from mas713.errors import require
from mas713.families._quantiles import match_line
from mas713.family import Moments, Quantiles, Real, Rng, Rows, Sample, Values
from mas713.model import Model


class Exponential(Model):
    """Density exp(−x/mean)/mean for x ≥ 0. The parameter is the mean, not the rate."""

    parameters = {"mean": POSITIVE}
    support = NON_NEGATIVE
    formula = "exp(-x/mean) / mean"
    example = {"mean": 5.0}
    sufficient = ("mean",)
    translations = {"rate": "mean=1/rate", "scale": "mean=scale"}

    def log_likelihood(self, x: Sample, mean: Real) -> Real:
        return -x.n * (log(mean) + x.mean / mean)

    def log_survival(self, x: Real, mean: Real) -> Real:
        return -x / mean

    def inverse(self, level: Real, mean: Real) -> Real:
        return -mean * log1p(-level)

    def draw(self, rng: Rng, n: int, mean: Real) -> Real:
        return rng.exponential(mean, n)

    def moments(self, mean: Real) -> Moments:
        return Moments(mean, sd=mean)

    def information(self, mean: Real) -> Rows:
        return [[1 / mean**2]]

    def maximise(self, x: Sample) -> Values:
        """x̄. With censoring: the total time, over the number that were observed."""
        return (require(x.mean * (x.n / x.observed.n), x.mean > 0, _ALL_ZEROS),)

    by_moments = maximise_censored = maximise

    def by_quantiles(self, q: Quantiles) -> Values:
        return match_line(self.inverse(q.levels, 1), q.values, location=0)[1:]


_ALL_ZEROS = (
    "No estimate exists: every value is 0, so the likelihood grows without bound as "
    "the mean falls to 0. Record the values more finely."
)
