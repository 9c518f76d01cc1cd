"""The Cauchy family, whose location likelihood can have several peaks."""

import numpy as np
from scipy import special

from mas713._numerics.arrays import where
from mas713._numerics.cauchy import is_two_values, location_peaks, solve_both
from mas713._numerics.roots import solve
from mas713._numerics.special import log
from mas713.domain import POSITIVE, REAL
from mas713.errors import require
from mas713.families._quantiles import match_line
from mas713.family import Quantiles, Real, Rows, Sample, Values
from mas713.model import Model


class Cauchy(Model):
    """Density 1 / (π scale (1 + z²)), where z = (x − location)/scale."""

    parameters = {"location": REAL, "scale": POSITIVE}
    support = REAL
    formula = "1 / (pi * scale * (1 + ((x - location)/scale)**2))"
    example = {"location": 1.0, "scale": 2.0}
    has_mean = False
    translations = {"loc mean median": "location=..."}

    def log_density(self, x: Real, location: Real, scale: Real) -> Real:
        return -log(np.pi * scale) - 2 * log(np.hypot(1, (x - location) / scale))

    def distribution(self, x: Real, location: Real, scale: Real) -> Real:
        return np.arctan2(scale, location - x) / np.pi  # That is 1/2 + arctan(z)/π.

    def log_survival(self, x: Real, location: Real, scale: Real) -> Real:
        return log(self.distribution(-x, -location, scale))

    def inverse(self, level: Real, location: Real, scale: Real) -> Real:
        return location - scale * special.cotdg(180 * level)  # cot(πτ), in degrees.

    def information(self, location: Real, scale: Real) -> Rows:
        return [[1 / (2 * scale**2), 0], [0, 1 / (2 * scale**2)]]

    def observed_information(self, x: Sample, location: Real, scale: Real) -> Rows:
        if "location" in self.unknown:  # Refit about 0, where it has more digits.
            x = x.with_values(x.values - x.median)
            location = self.maximise(x, **self.known)[0]
        z = (x.values - location) / scale
        weight = 1 / (1 + z**2)
        first = x.average(2 * weight * (2 * weight - 1))
        first = where(first > 1e-9, first, 0.0)  # A flat peak, but for rounding.
        cross, second = 4 * x.average(z * weight**2), 4 * x.average((z * weight) ** 2)
        return np.array([[first, cross], [cross, second]]) / scale**2

    def maximise(self, x: Sample, location: Real = None, scale: Real = None) -> Values:
        if scale is not None:
            return location_peaks(x, scale).best, scale  # The highest of them all.
        if location is not None:
            d = abs(x.values - location)
            start = x.with_values(d).middle_values[0]  # The lower median of d.
            start = require(start, start > 0, _COLLAPSES)
            # The score for the scale is 0 where 1/(1 + z²) has mean 1/2.
            scale = solve(lambda s: 1 / 2 - x.average(1 / (1 + (d / s) ** 2)), start)
            return location, scale
        # Count the ties at the middle: only there can half of the values coincide.
        ties = np.maximum(*(x.total(1 * (x.values == m)) for m in x.middle_values))
        exists = require(1, (2 * ties < x.n) | is_two_values(x), _COLLAPSES)
        return solve_both(x, exists)  # By Newton's method, as ℓ has only one summit.

    def other_maximum(self, x: Sample, location: Real, scale: Real) -> Values | None:
        if "scale" in self.known:
            left = location_peaks(x, scale).first  # The leftmost peak that is as high.
            return where(location - left > 1e-4 * scale, left, np.nan), scale
        # Every point of the semicircle over two values is a maximum; 0.6² + 0.8² = 1.
        on_semicircle = where(is_two_values(x), location + 0.6 * scale, np.nan)
        return None if self.known else (on_semicircle, 0.8 * scale)

    def outer_peaks(self, x: Sample, margin: float) -> Values | None:
        scale = self.known.get("scale")  # Only a known scale allows several peaks.
        return None if scale is None else location_peaks(x, scale, margin)[1:]

    def by_quantiles(self, q: Quantiles, **known: Real) -> Values:
        return match_line(self.inverse(q.levels, 0, 1), q.values, **known)


_COLLAPSES = (
    "No MLE exists: half or more of the values coincide (at the location, if that is "
    "known), so the likelihood keeps rising as the scale falls to 0. Fix the scale."
)
