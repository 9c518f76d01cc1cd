"""The functions that a family's formulas use, written to keep their digits."""

from collections.abc import Sequence

import numpy as np
from scipy import special

from mas713._numerics.arrays import Real, patch
from mas713._numerics.digits import Formula, in_either_precision, is_lengthened

# Stirling's series for log Γ, ψ and ψ′, which serve from here on.
_LARGE = 30.0
_LOG_GAMMA = (1 / 1188, -1 / 1680, 1 / 1260, -1 / 360, 1 / 12)
_DIGAMMA = (1 / 132, -1 / 240, 1 / 252, -1 / 120, 1 / 12)
_TRIGAMMA = (7 / 6, -691 / 2730, 5 / 66, -1 / 30, 1 / 42, -1 / 30, 1 / 6)
_LOG = tuple((-1) ** k / k for k in range(10, 1, -1))


def _series(coefficients: Sequence[float], x: Real) -> Real:
    """A polynomial with its constant last; `np.polyval` is five times as slow."""
    total: Real = coefficients[0]
    for coefficient in coefficients[1:]:
        total = total * x + coefficient
    return total


def _trigamma_excess(a: Real) -> Real:
    """ψ′(a) − 1/a. SciPy's ψ′ would take most of the time of a batch of beta fits."""
    # Six steps of ψ′(a) = 1/a² + ψ′(a + 1) reach the range of the series.
    total = 0.0
    for _ in range(6):
        total, a = total + 1 / (a * a * (a + 1)), a + 1
    return total + (0.5 + _series(_TRIGAMMA, 1 / (a * a)) / a) / (a * a)


exp = in_either_precision(np.exp, lambda mp, x: mp.exp(x))
log = in_either_precision(np.log, lambda mp, x: mp.log(x))
log1p = in_either_precision(np.log1p, lambda mp, x: mp.log1p(x))
sqrt = in_either_precision(np.sqrt, lambda mp, x: mp.sqrt(x))
log_gamma = in_either_precision(special.loggamma, lambda mp, x: mp.loggamma(x))
digamma = in_either_precision(special.psi, lambda mp, x: mp.psi(0, x))
trigamma = in_either_precision(
    lambda x: 1 / x + _trigamma_excess(x), lambda mp, x: mp.psi(1, x)
)
#: k log p and k log(1 − p), which are 0 if k is.
k_log = in_either_precision(special.xlogy, lambda mp, k, p: k and k * mp.log(p))
k_log_1_minus = in_either_precision(
    lambda k, p: special.xlog1py(k, -p), lambda mp, k, p: k and k * mp.log1p(-p)
)


def log_choose(m: Real, k: Real) -> Real:
    m = m + 0 * k  # So that m has extra digits if k has.
    return log_gamma(m + 1) - log_gamma(k + 1) - log_gamma(m - k + 1)


def log_multichoose(r: Real, k: Real) -> Real:
    """log Γ(r + k) − log Γ(r) − log k!, even if one of them is far the larger."""
    a, b = np.maximum(r, k + 1), np.minimum(r, k + 1)

    def stirling() -> Real:
        rests = [_series(_LOG_GAMMA, 1 / (z * z)) / z for z in (a + b, a)]
        return (a - 0.5) * np.log1p(b / a) + b * np.log(a + b) - b + rests[0] - rests[1]

    rise = patch(special.gammaln(a + b) - special.gammaln(a), a > _LARGE, stirling)
    return rise - special.gammaln(b) - np.log(r + k)


def log_ratio(x: Real, y: Real) -> Real:
    """log(x/y), even when x and y are nearly equal or very far apart."""
    relative = (x - y) / y
    return patch(np.log1p(relative), abs(relative) > 0.5, lambda: np.log(x) - np.log(y))


def x_minus_log1p(x: Real, log1p_x: Real) -> Real:
    """x − log(1 + x), which is about x²/2 near 0."""
    return patch(x - log1p_x, abs(x) < 0.01, lambda: x * x * _series(_LOG, x))


def log_minus_digamma(a: Real) -> Real:
    """log a − ψ(a), which is about 1/(2a) for large a."""
    return patch(
        np.log(a) - special.psi(a),
        a > _LARGE,
        lambda: (0.5 + _series(_DIGAMMA, 1 / (a * a)) / a) / a,
    )


def change_in(f: Formula, a: Real, by: Real) -> Real:
    """f(a + by) − f(a), where f is ψ or ψ′, however small the step."""
    if is_lengthened(a):
        return f(a + by) - f(a)
    if f is trigamma:
        return _trigamma_excess(a + by) - _trigamma_excess(a) - by / a / (a + by)
    return patch(
        f(a + by) - f(a),
        by < a / 100,
        lambda: np.log1p(by / a) + (log_minus_digamma(a) - log_minus_digamma(a + by)),
    )


def size_information(mean: float, size: float) -> float:
    """Of a negative binomial: E[ψ′(size) − ψ′(size + X)] − 1/size + 1/(size + mean).

    That is ∫ exp(−size t) (−log(1 − v) − v)/u dt over t > 0, where u = 1 − exp(−t) and
    v = u mean/(size + mean). Nothing in it cancels. This sums it over steps in log t.
    """
    t = np.exp(np.arange(-2500, 200) / 50) / size
    u = -np.expm1(-t)
    v = u * mean / (size + mean)
    logs = -np.log1p(u * mean / (size + mean * np.exp(-t)))
    return np.sum(np.exp(-size * t) * x_minus_log1p(-v, logs) / u * t) / 50
