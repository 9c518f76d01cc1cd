"""The Weibull's moments and moment equations, which cancel at a large shape."""

import numpy as np
from scipy import special

from mas713._numerics.arrays import Real, patch, where
from mas713._numerics.digits import with_enough_digits
from mas713._numerics.roots import solve
from mas713._numerics.special import exp, log_gamma, sqrt
from mas713.errors import require
from mas713.sample import Sample

#: Γ(1 + u) is least here.
_TROUGH = 0.46163214496836236
_SERIES = [(-1) ** k * special.zeta(k) / k for k in range(12, 1, -1)]


def standard_moments(shape: Real) -> tuple[Real, ...]:
    """The mean, sd, skewness and excess kurtosis, from E Xᵏ = Γ(1 + k/shape)."""

    def moments(a: Real) -> tuple[Real, ...]:
        logs = [log_gamma(1 + k / a) for k in range(5)]
        two, three, four = (exp(logs[k] - k * logs[1]) for k in (2, 3, 4))
        skewness = (three - 3 * two + 2) / (two - 1) ** 1.5
        kurtosis = (four - 4 * three + 6 * two - 3) / (two - 1) ** 2
        return exp(logs[1]), exp(logs[1]) * sqrt(two - 1), skewness, kurtosis - 3

    return with_enough_digits(moments, [shape], lambda _: np.real(shape) > 50)


def above_tangent(u: Real) -> Real:
    """log Γ(1 + u) + γu, which is about π²u²/12 near 0."""
    rough = special.gammaln(1 + u) + np.euler_gamma * u
    return patch(rough, u < 0.04, lambda: u * u * np.polyval(_SERIES, u))


def _log_mean(a: Real) -> Real:
    """log Γ(1 + 1/a)."""
    return above_tangent(1 / a) - np.euler_gamma / a


def _log_moment_ratio(a: Real) -> Real:
    """log Γ(1 + 2/a) − 2 log Γ(1 + 1/a)."""
    return above_tangent(2 / a) - 2 * above_tangent(1 / a)


def shape_with_cv(cv: Real) -> Real:
    """Solve Γ(1 + 2/a) / Γ(1 + 1/a)² = 1 + cv²."""
    target = np.log1p(cv**2)
    start = np.pi / (np.sqrt(6 * target) + 1.4 * target)
    return solve(lambda a: np.log(_log_moment_ratio(a) / target), start)


def shapes_with_mean(x: Sample, scale: Real) -> tuple[Real, Real]:
    """Solve Γ(1 + 1/a) = mean/scale. Of two roots, the sd picks the first."""
    target = np.log1p(x.mean_minus(scale) / scale)
    target = require(
        target,
        target > _log_mean(1 / _TROUGH),
        "No moment estimate exists: a Weibull mean is at least 0.8856 times the scale, "
        "and the sample mean is less. Try mle, or leave the scale unknown.",
    )
    # Each root is sought by its distance from the trough, on its own side.
    heavy = 1 / (_TROUGH + solve(lambda d: target - _log_mean(1 / (_TROUGH + d)), 1.0))
    beyond = solve(lambda d: np.log(_log_mean(1 / _TROUGH + d) / target), -0.5 / target)
    light = where(target < 0, 1 / _TROUGH + beyond, np.nan)
    seen = np.log1p((x.sd / x.mean) ** 2) if np.any(target < 0) else 0.0
    swap = abs(_log_moment_ratio(light) - seen) < abs(_log_moment_ratio(heavy) - seen)
    return where(swap, light, heavy), where(swap, heavy, light)
