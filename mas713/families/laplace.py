"""The Laplace, or double exponential, family."""

import numpy as np

from mas713._numerics.arrays import where
from mas713._numerics.special import exp, log, log1p, sqrt
from mas713.domain import POSITIVE, REAL
from mas713.errors import unless_all_equal
from mas713.families._quantiles import match_line
from mas713.family import Moments, Quantiles, Real, Rows, Sample, Values
from mas713.model import Model


class Laplace(Model):
    """Density exp(−|x − location|/scale) / (2 scale)."""

    parameters = {"location": REAL, "scale": POSITIVE}
    support = REAL
    formula = "exp(-abs(x - location)/scale) / (2*scale)"
    example = {"location": 1.0, "scale": 2.0}
    corners = ("location",)
    translations = {"loc mean median mu": "location=...", "b": "scale=..."}

    def log_density(self, x: Real, location: Real, scale: Real) -> Real:
        return -abs(x - location) / scale - log(2 * scale)

    def log_survival(self, x: Real, location: Real, scale: Real) -> Real:
        z = (x - location) / scale
        return np.where(z > 0, -z - log(2), log1p(-exp(z) / 2))

    def inverse(self, level: Real, location: Real, scale: Real) -> Real:
        z = np.where(level < 0.5, log(2 * level), -log(2 - 2 * level))
        return location + scale * z

    def moments(self, location: Real, scale: Real) -> Moments:
        return Moments(location, sqrt(2) * scale, 0, 3)

    def information(self, location: Real, scale: Real) -> Rows:
        return [[1 / scale**2, 0], [0, 1 / scale**2]]

    def maximise(self, x: Sample, location: Real = None, scale: Real = None) -> Values:
        location = x.median if location is None else location
        if scale is None:
            scale = x.average(abs(x.values - location))
            scale = unless_all_equal(scale, "as the scale falls to 0", fix="the scale")
        return location, scale

    def other_maximum(self, x: Sample, location: Real, scale: Real) -> Values:
        """ℓ is level between the two middle values."""
        low, high = x.middle_values
        return where((low < high) & ("location" in self.unknown), low, np.nan), scale

    def by_moments(
        self, x: Sample, location: Real = None, scale: Real = None
    ) -> Values:
        location = x.mean if location is None else location
        if scale is None:  # The mean square about the location is 2 scale².
            scale = unless_all_equal(np.hypot(x.sd, x.mean_minus(location))) / sqrt(2)
        return location, scale

    def by_quantiles(self, q: Quantiles, **known: Real) -> Values:
        return match_line(self.inverse(q.levels, 0, 1), q.values, **known)
