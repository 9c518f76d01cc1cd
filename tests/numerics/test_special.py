import mpmath as mp
import numpy as np
import pytest

from mas713 import NegativeBinomial, crlb
from mas713._numerics import special
from mas713._numerics.weibull import above_tangent

SHAPES = [1e-8, 0.01, 0.5, 1, 5.9, 29.9, 30.1, 299, 301, 1e3, 1e6, 1e18]
SMALL = [1e-12, 1e-6, 9e-4, 2e-3, 0.0099, 0.0101, 0.039, 0.041, 0.5, 3]


@pytest.mark.parametrize(
    ("ours", "exact", "points"),
    [
        (special.log_minus_digamma, lambda a: mp.log(a) - mp.psi(0, a), SHAPES),
        (special.trigamma, lambda a: mp.psi(1, a), SHAPES),
        (
            lambda a: special.log_multichoose(a, 3),
            lambda a: mp.log(mp.rf(a, 3) / 6),
            [a for a in SHAPES if a != 1],
        ),
        (
            lambda a: special.change_in(special.digamma, a, by=3),
            lambda a: mp.psi(0, a + 3) - mp.psi(0, a),
            SHAPES,
        ),
        (
            lambda a: -special.change_in(special.trigamma, a, by=3),
            lambda a: mp.psi(1, a) - mp.psi(1, a + 3),
            SHAPES,
        ),
        (above_tangent, lambda u: mp.loggamma(1 + u) + mp.euler * u, SMALL),
        (
            lambda d: special.x_minus_log1p(d, np.log1p(d)),
            lambda d: d - mp.log1p(d),
            SMALL,
        ),
    ],
)
def test_twelve_digits_on_both_sides_of_each_switch(ours, exact, points):
    with mp.workdps(80):
        expected = [float(exact(mp.mpf(point))) for point in points]
    np.testing.assert_allclose(ours(np.array(points)), expected, rtol=1e-12)
    np.testing.assert_allclose(
        [ours(np.float64(p)) for p in points], expected, rtol=1e-12
    )


@pytest.mark.parametrize("size", [1e-3, 2.5, 1e6])
@pytest.mark.parametrize("mean", [1e-3, 4, 1e6])
def test_the_information_in_a_negative_binomial_s_size(mean, size):
    """By another route than the package's: through the generating function of X."""
    with mp.workdps(50):
        m, r = mp.mpf(mean), mp.mpf(size)

        def integrand(t):  # Its integral is E[ψ′(r) − ψ′(r + X)].
            u = -mp.expm1(-t)
            return t * mp.exp(-r * t) * (1 - (1 + u * m / r) ** -r) / u

        fall = mp.quad(integrand, [0, *(10.0**k for k in range(-10, 6))])
        exact = float(fall - 1 / r + 1 / (r + m))
    bound = crlb(NegativeBinomial(), {"mean": mean, "size": size}, n=1)
    assert bound["size"] == pytest.approx(1 / exact, rel=1e-9)
