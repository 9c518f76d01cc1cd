"""The uniform family, whose support moves with its parameters."""

from collections.abc import Mapping

import numpy as np

from mas713._numerics.special import log
from mas713.domain import REAL, Domain
from mas713.errors import require, unless_all_equal
from mas713.families._quantiles import match_line
from mas713.family import Moments, Quantiles, Real, Sample, Values
from mas713.model import Model


class Uniform(Model):
    """Uniform on the closed interval [lower, upper]."""

    parameters = {"lower": REAL, "upper": REAL}
    support = Domain("lower", "upper", closed=True)
    formula = "1 / (upper - lower)"
    example = {"lower": 1.0, "upper": 4.0}
    sufficient = ("minimum", "maximum")
    irregular = "its support depends on the unknown parameter"
    translations = {
        "a min low loc": "lower=...",
        "b max high theta": "upper=...",
        "scale": "upper=loc + scale",
    }

    def check(self, params: Mapping[str, float]) -> None:
        if params.get("lower", -np.inf) >= params.get("upper", np.inf):
            raise ValueError("lower must be less than upper.")

    def log_density(self, x: Real, lower: Real, upper: Real) -> Real:
        return -log(upper - lower)

    def log_likelihood(self, x: Sample, lower: Real, upper: Real) -> Real:
        # The data were checked against a known end when they were read.
        above = "lower" in self.known or lower <= x.minimum
        below = "upper" in self.known or x.maximum <= upper
        covers = above & below & (lower < upper)
        return np.where(covers, -x.n * log(upper - lower), -np.inf)[()]

    def distribution(self, x: Real, lower: Real, upper: Real) -> Real:
        return (x - lower) / (upper - lower)

    def log_survival(self, x: Real, lower: Real, upper: Real) -> Real:
        return log((upper - x) / (upper - lower))

    def inverse(self, level: Real, lower: Real, upper: Real) -> Real:
        return lower + level * (upper - lower)

    def moments(self, lower: Real, upper: Real) -> Moments:
        return Moments((lower + upper) / 2, (upper - lower) / 12**0.5, 0, -6 / 5)

    def maximise(self, x: Sample, lower: Real = None, upper: Real = None) -> Values:
        """The shortest interval that covers the data."""
        return _with_width(
            x.minimum if lower is None else lower, x.maximum if upper is None else upper
        )

    def by_moments(self, x: Sample, lower: Real = None, upper: Real = None) -> Values:
        if lower is not None:
            return _with_width(lower, x.mean + x.mean_minus(lower))  # 2x̄ − lower
        if upper is not None:
            return _with_width(x.mean + x.mean_minus(upper), upper)
        reach = 3**0.5 * unless_all_equal(x.sd)  # Half the width is √3 × sd.
        return x.mean - reach, x.mean + reach

    def by_quantiles(
        self, q: Quantiles, lower: Real = None, upper: Real = None
    ) -> Values:
        if upper is not None:  # The quantile at level τ is upper + (τ − 1) × width.
            _, width = match_line(q.levels - 1, q.values, location=upper)
            return upper - width, upper
        lower, width = match_line(q.levels, q.values, location=lower)
        return lower, lower + width


def _with_width(lower: Real, upper: Real) -> Values:
    reason = (
        "No estimate exists: all the values are equal, so the interval shrinks to a "
        "point and the likelihood grows without bound. Collect values that differ."
    )
    return lower, require(upper, upper > lower, reason)
