"""The parameters that give a family the sample's quantiles. None marks an unknown."""

import numpy as np
from scipy import special

from mas713._numerics.arrays import Real, patch
from mas713._numerics.roots import solve
from mas713._numerics.special import log_ratio
from mas713.errors import require
from mas713.family import Quantiles, Values

_TIED = (
    "No quantile estimate exists: the two sample quantiles are equal, and no "
    "continuous distribution has equal quantiles. Try levels further apart."
)
_UNMATCHED = (
    "No quantile estimate exists: with the known parameters as given, no member of "
    "the family has this quantile at this level. Try another level."
)


def quantiles_within(q: Quantiles, low: float, high: float) -> Real:
    """The sample quantiles, for a family that needs them distinct and off its ends."""
    values = require(q.values, (q.values[0] > low) & (q.values[-1] < high), _UNMATCHED)
    return require(values, (values[1:] > values[:-1]).all(axis=0), _TIED)


def match_line(
    standard: Real, values: Real, location: Real = None, scale: Real = None
) -> Values:
    """Solve value = location + scale × standard quantile."""
    if location is None and scale is None:
        scale = (values[1] - values[0]) / (standard[1] - standard[0])
        scale = require(scale, scale > 0, _TIED)
    elif scale is None:
        scale = require(
            (values[0] - location) / standard[0],
            standard[0] != 0,
            "No quantile estimate exists: the quantile at this level is the same "
            "whatever the unknown parameter. Try another level, such as 0.75.",
        )
        scale = require(scale, scale > 0, _UNMATCHED)
    return values[0] - scale * standard[0] if location is None else location, scale


def match_power(
    standard: Real, q: Quantiles, shape: Real = None, scale: Real = None
) -> Values:
    """Solve value = scale × standard quantile^(1/shape): a line, in logarithms."""
    values = quantiles_within(q, 0, np.inf)
    unit = values[0] if scale is None else scale
    known = None if scale is None else 0, None if shape is None else 1 / shape
    intercept, slope = match_line(np.log(standard), log_ratio(values, unit), *known)
    return 1 / slope, unit * np.exp(intercept)


def match_gamma(q: Quantiles, shape: Real = None, scale: Real = None) -> Values:
    """The ratio of two quantiles is free of the scale, and falls with the shape."""
    values = quantiles_within(q, 0, np.inf)

    def log_over_mean(a: Real, which: int = 0) -> Real:
        level = q.levels[which]
        quantile = special.gammaincinv(a, level)
        value = patch(
            np.log(quantile / a),
            quantile < 1e-20,  # The cdf is a pure power here, and this may underflow.
            lambda: (np.log(level) + special.gammaln(a + 1)) / a - np.log(a),
        )
        # Wilson and Hilferty's approximation is exact to ten digits out here.
        cube_root = special.ndtri(level) / (3 * np.sqrt(a)) - 1 / (9 * a)
        return patch(value, a > 1e10, lambda: 3 * np.log1p(cube_root))

    if scale is not None:
        target, start = log_ratio(values[0], scale), 1 + values[0] / scale
        return solve(lambda a: target - np.log(a) - log_over_mean(a), start), scale
    if shape is None:
        spread = log_ratio(values[1], values[0])
        shape = solve(
            lambda a: np.log((log_over_mean(a, 1) - log_over_mean(a)) / spread),
            (1 + 1 / spread) / spread,
        )
    return shape, np.exp(np.log(values[0] / shape) - log_over_mean(shape))


def match_beta(q: Quantiles, alpha: Real = None, beta: Real = None) -> Values:
    """For each alpha, one beta matches the lower quantile; the upper picks alpha."""
    values = quantiles_within(q, 0, 1)
    odds = values[0] / (1 - values[0])

    def excess(a: Real, b: Real, which: int) -> Real:
        """How far the cdf is above its level; it falls with a and rises with b."""
        reached = special.betainc(a, b, values[which])
        return special.ndtri(reached) - special.ndtri(q.levels[which])

    def beta_for(a: Real) -> Real:
        return solve(lambda b: -excess(a, b, 0), a / odds)

    if beta is not None:
        return solve(lambda a: excess(a, beta, 0), beta * odds), beta
    if alpha is None:
        spread = special.logit(values[1]) - special.logit(values[0])
        start = (1 + (1 + odds) / spread) / spread
        alpha = solve(lambda a: -excess(a, beta_for(a), 1), start)
    return alpha, beta_for(alpha)
