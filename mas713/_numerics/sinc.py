"""The highest of the sinc-squared likelihood's infinitely many peaks."""

import numpy as np
from scipy import special

from mas713._numerics.arrays import Array, Real
from mas713._numerics.peaks import find_peaks
from mas713.sample import Sample


def sinc(u: Array) -> Array:
    """sin(u)/u, and 1 at 0."""
    return np.where(u == 0, 1.0, np.sin(u) / u)


def sinc_squared_tail(u: Array) -> Array:
    """The integral of sinc²/π from u to ∞."""
    return 0.5 - (special.sici(2 * u)[0] - np.sin(u) * sinc(u)) / np.pi


def highest_peak(x: Sample, surplus: Real) -> Real:
    """The scale there, or NaN. `surplus` is how far non-zeros outnumber zeros."""
    unit = x.observed.with_values(abs(x.observed.values)).middle_values[1]
    x, landscape = x.with_values(x.values / unit), _Landscape()
    reached, seen = landscape.height(x, 0.85), x.observed
    # sin²u ≤ u² bounds the rate t = 1/scale from below, and sin²u ≤ 1 from above.
    least = np.log(np.pi) + reached / seen.n
    logs = seen.total(np.log(abs(seen.values) + (seen.values == 0)))
    most = (-reached - seen.n * np.log(np.pi) - 2 * logs) / surplus
    cuts = np.exp(np.linspace(least - 0.01, most + 0.01, 9))
    return unit / find_peaks(landscape, x, cuts, 0.85, 0.0).best


def _log_tails(x: Sample, low: Real, high: Real) -> Real:
    """The most that censored values add to ℓ between two values of t."""
    if x.censored is None:
        return 0.0
    least = np.minimum(x.bounds.values * low, x.bounds.values * high)
    return x.bounds.total(np.log(sinc_squared_tail(least)))


class _Landscape:
    """ℓ as a function of t = 1/scale. It is concave between the zeros of sin(xt)."""

    def height(self, x: Sample, t: Real) -> Array:
        each = np.log(sinc(x.observed.values * t) ** 2 * (t / np.pi))
        return x.observed.total(each) + _log_tails(x, t, t)

    def slope(self, x: Sample, t: Array) -> Array:
        u = x.observed.values * t
        u_cot_u = np.where(u == 0, 1.0, u / np.tan(u))
        slope = x.observed.total(2 * u_cot_u - 1) / t
        if x.censored is None:
            return slope
        u = x.bounds.values * t
        hazards = sinc(u) ** 2 / np.pi / sinc_squared_tail(u)
        return slope - x.bounds.total(u * hazards) / t

    def ceiling_and_concavity(
        self, x: Sample, low: Array, high: Array
    ) -> tuple[Array, Real]:
        sizes = abs(x.observed.values)
        start, end = sizes * (low / np.pi), sizes * (high / np.pi)  # In half-turns.
        start, end = start - np.floor(start), end - np.floor(start)
        # sin² is greatest at the point of the interval nearest to a crest.
        from_crest = np.maximum(np.minimum(start - 0.5, 1.5 - end), 0.5 - end)
        highest = np.cos(np.pi * np.maximum(from_crest, 0)) ** 2 + 1e-15
        density = np.minimum(highest / (sizes * sizes * low), high)
        ceiling = x.observed.total(np.log(density / np.pi)) + _log_tails(x, low, high)
        # Censored values spoil the proof of concavity, so look more closely then.
        narrow = x.censored is None or high < 1.01 * low
        return ceiling, (end < 1).all(axis=0) & narrow
