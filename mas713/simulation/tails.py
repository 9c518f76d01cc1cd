"""Which moments of an estimator a simulation can vouch for."""

import contextlib
from collections.abc import Callable

import numpy as np
from scipy.special import gammaincinv

from mas713._numerics.arrays import Array, quietly
from mas713.model import Model

# Where P(|T| > t) falls as t^(−α), the moment of order p is finite if 1/α < 1/p. The
# first two limits leave room for the noise in an estimate of 1/α.
_LIMITS = {1: 0.77, 2: 0.77 / 2, 4: 1 / 4}


def finite_moments(estimates: Array, index: float = np.inf) -> int:
    """The highest order, of 0, 1, 2 and 4, at which the moment seems to be finite.

    It estimates 1/α by Hill's method, from the √R largest of the R distances from the
    median. docs/speed-and-accuracy.md says how often it errs. `index` is a known upper
    bound on α.
    """
    if np.isinf(estimates).any():
        return 0
    distances = abs(estimates - np.median(estimates)) if estimates.size else estimates
    logs = np.log(np.sort(distances[distances > 0])[::-1])
    if logs.size < 2:
        return 4
    k = np.arange(1, int(logs.size**0.5) + 1)
    excess = np.cumsum(k * (logs[k - 1] - logs[k]))  # For a power tail, Gamma(k, 1/α).
    # Rare jumps to a bounded place aren't a tail: the few largest then cap 1/α.
    cap = (excess / gammaincinv(k, 1e-4))[4:].min(initial=np.inf)
    heaviness = min(excess[-1] / k[-1], cap)
    noise = 1.8 / k[-1] ** 0.5  # What a light tail can reach in a short run.
    light = (p for p in _LIMITS if heaviness < max(_LIMITS[p], noise))
    return max((p for p in light if p < 0.98 * index), default=0)


@quietly()
def inherited_index(
    population: Model, estimate: Callable[[Array], Array], x: Array, found: Array
) -> Array:
    """A bound on each estimate's α, from a power tail of the population.

    An average hides such a tail from a simulation, so outliers are put into a sample
    x. If k of them, of size t, have chance t^(−ka) and move an estimate by tᵖ, then
    α ≤ ka/p. `found` has a row of usual estimates for each quantity.
    """
    bound, sizes = np.full(len(found), np.inf), np.array([[1e6], [1e9]])
    low, middle, high = np.quantile(np.nan_to_num(found), [0.1, 0.5, 0.9], axis=1)
    for side in (-1, 1):
        points = side * sizes * (abs(x).max() or 1) * np.linspace(1, 2, 10_000)
        points = np.round(points) if population.support.integer else points
        chances = population.pdf(points).mean(-1) * sizes[:, 0]
        tail = np.log(chances[0] / chances[1]) / np.log(1e3)
        for k in range(1, min(len(x), 8) + 1) if 0 < tail < 20 else ():
            samples = np.hstack([points[:, : 1000 * k : 1000], [x[k:]] * 2])
            with contextlib.suppress(ValueError, ArithmeticError):
                near, further = abs(estimate(samples).T - middle) + high - low
                power = np.log(further / near) / np.log(1e3)
                bound = np.fmin(bound, np.where(power > 0.2, k * tail / power, np.inf))
    return bound
