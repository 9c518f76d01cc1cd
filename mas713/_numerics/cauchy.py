"""The Cauchy likelihood equations, which plain Newton steps can't be trusted with."""

import numpy as np

from mas713._numerics.arrays import Array, Real, where
from mas713._numerics.digits import with_enough_digits
from mas713._numerics.peaks import Peaks, find_peaks
from mas713._numerics.roots import iterate
from mas713.errors import require
from mas713.sample import Sample

# Where the search for peaks starts, in scales from the median.
_FIRST_CUTS = np.array([-np.inf, -4, -1.2, -0.3, 0.3, 1.2, 4, np.inf])


def is_two_values(x: Sample) -> Real:
    """Whether half the sample is at one value and half at another."""
    low, high = x.middle_values
    return (x.minimum == low) & (low < high) & (high == x.maximum)


def solve_both(x: Sample, exists: Real) -> tuple[Real, Real]:
    """The location and scale at which both scores are 0; NaN where `exists` is.

    Seen as a point of the hyperbolic half-plane, (location, scale) has a concave
    log-likelihood. So Newton's method moves along that plane's geodesics.
    """
    centred, level = x.with_values(x.values - x.median), is_two_values(x)

    def improve(location: Real, scale: Real) -> tuple[Real, Real, Real]:
        def doubt(rough: Real) -> Real:  # Between two tight clusters ℓ is nearly level.
            sure = rough[2] * (1e-6 + np.hypot(*rough[:2])) > 1e-12
            return ~sure & np.isfinite(location + scale)

        across, up, _ = with_enough_digits(_step, (centred, location, scale), doubt)
        length = np.hypot(across, up)
        distance = length / np.hypot(1, length)
        stretch = where(length > 0, np.sinh(distance) / length, 0.0)
        new_scale = scale / (np.cosh(distance) - stretch * up)
        return location + new_scale * stretch * across, new_scale, length

    spread = x.with_values(abs(centred.values)).middle_values[1]
    shift, scale = iterate(improve, 0 * spread, spread * where(level, np.nan, exists))
    shift = require(
        where(level, 0.0, shift),  # That is the top of a semicircle of maxima.
        level | (shift == shift),
        "The MLE can't be located: the data form two equal clusters, so tight that the "
        "likelihood between them is level to within rounding. Fix the scale.",
    )
    return x.median + shift, where(level, spread, scale)


def _step(x: Sample, location: Real, scale: Real) -> tuple[Real, Real, Real]:
    """Newton's step, in scales, and the determinant of the curvature."""
    z = (x.values - location) / scale
    weight = 2 / (1 + z * z)
    sine, cosine = z * weight, 1 - weight  # The two scores are a point on a circle.
    u, v, square, cross = map(x.average, (sine, cosine, sine * sine, sine * cosine))
    determinant = square * (1 - square) - cross * cross
    across, up = square * u + cross * v, cross * u + (1 - square) * v
    return across / determinant, up / determinant, determinant


def location_peaks(x: Sample, scale: Real, margin: float = 0.0) -> Peaks:
    """Every high peak of the likelihood of the location."""
    z = x.with_values((x.values - x.median) / scale)
    cuts = np.array([np.clip(c, z.minimum - 1, z.maximum + 1) for c in _FIRST_CUTS])
    found = find_peaks(_Landscape(), z, cuts, 0.0, margin)
    # Rounding blurs a peak with no curvature, as for ±1; its slope is still exactly 0.
    level = abs(_Landscape().slope(z, 0.0)) < 1e-15
    places = (where(level & (abs(t) < 1e-4), 0.0, t) for t in found)
    return Peaks(*(x.median + scale * place for place in places))


class _Landscape:
    """ℓ(t) = −Σ log(1 + (x − t)²)."""

    def height(self, x: Sample, t: Array) -> Array:
        return -x.total(np.log1p((x.values - t) ** 2))

    def slope(self, x: Sample, t: Real) -> Array:
        z = x.values - t
        return 2 * x.total(z / (1 + z * z))

    def ceiling_and_concavity(
        self, x: Sample, low: Array, high: Array
    ) -> tuple[Array, Array]:
        below, above = x.values - low, high - x.values
        nearest = np.minimum(np.minimum(below, above), 0) ** 2
        # A term's curvature is greatest at a squared distance of 3.
        worst = np.minimum(np.maximum(nearest, 3), np.maximum(below, above) ** 2)
        concave = x.total((worst - 1) / (1 + worst) ** 2) < 0
        # Where the slope can't reach 0 there is no peak, however high the ground.
        slope = self.slope(x, (low + high) / 2)
        monotone = abs(slope) > x.total((high - low) / (1 + nearest))
        ceiling = np.where(monotone, -np.inf, -x.total(np.log1p(nearest)))
        # A peak with no curvature, as for the data ±1, is never proved concave.
        return ceiling, concave | (high - low < 1e-6)
