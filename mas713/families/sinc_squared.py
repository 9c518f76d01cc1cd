"""The sinc-squared family, whose likelihood has infinitely many peaks."""

import numpy as np

from mas713._numerics.roots import solve
from mas713._numerics.sinc import highest_peak, sinc, sinc_squared_tail
from mas713._numerics.special import log
from mas713.domain import POSITIVE, REAL
from mas713.errors import require
from mas713.families._quantiles import match_line
from mas713.family import Quantiles, Real, Rng, Sample, Values
from mas713.model import Model


class SincSquared(Model):
    """Density scale × sin²(x/scale) / (πx²) on the whole real line."""

    parameters = {"scale": POSITIVE}
    support = REAL
    formula = "scale * sin(x/scale)**2 / (pi * x**2)"
    example = {"scale": 2.0}
    irregular = "its Fisher information is infinite"
    has_mean = False

    def log_density(self, x: Real, scale: Real) -> Real:
        return log(sinc(x / scale) ** 2 / (np.pi * scale))  # sinc(u) is sin(u)/u.

    def distribution(self, x: Real, scale: Real) -> Real:
        return sinc_squared_tail(-x / scale)

    def log_survival(self, x: Real, scale: Real) -> Real:
        return log(sinc_squared_tail(x / scale))

    def inverse(self, level: Real, scale: Real) -> Real:
        tail = np.minimum(level, 1 - level)
        size = solve(lambda u: log(sinc_squared_tail(u) / tail), 0.2 / tail)
        return scale * np.where(level == 0.5, 0, size * np.sign(level - 0.5))

    def draw(self, rng: Rng, n: int, scale: Real) -> Real:
        # The density is at most 1.5 times the Cauchy's, so thin out Cauchy draws.
        wanted = int(np.prod(n))
        kept = np.empty(0)
        while kept.size < wanted:
            c = rng.standard_cauchy(2 * (wanted - kept.size))
            accepted = 1.5 * rng.random(c.size) < (1 + c * c) * sinc(c) ** 2
            kept = np.concatenate([kept, c[accepted]])
        return scale * kept[:wanted].reshape(n)

    def maximise(self, x: Sample) -> Values:
        """ℓ is −∞ wherever some sin(x/scale) is 0, and has a peak in each gap."""
        seen = x.observed
        surplus = seen.n - 2 * seen.total(1.0 * (seen.values == 0))
        scale = highest_peak(x, require(surplus, surplus > 0, _TOO_MANY_ZEROS))
        return (require(scale, scale > 0, _TOO_MANY_PEAKS),)

    maximise_censored = maximise

    def by_quantiles(self, q: Quantiles) -> Values:
        return match_line(self.inverse(q.levels, 1), q.values, location=0)[1:]


_TOO_MANY_ZEROS = (
    "No MLE exists: half or more of the values are 0, so the likelihood doesn't die "
    "away as the scale falls to 0. Record them more finely."
)
_TOO_MANY_PEAKS = (
    "The global maximum can't be located: the largest values are so far beyond the "
    "rest that the likelihood has too many peaks to search. Try quantile_match with "
    "levels=[0.75]."
)
