"""The global searches, against brute force."""

from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from mas713 import Cauchy, EstimationError, SincSquared, mle


def sinc_loglik(x, scales):
    scales = np.asarray(scales)[..., None]
    return np.log(scales * np.sin(x / scales) ** 2 / (np.pi * x**2)).sum(axis=-1)


@pytest.mark.parametrize("n", [1, 2, 5, 30])
def test_no_scale_on_a_fine_grid_beats_the_sinc_squared_mle(n):
    samples = SincSquared(2).sample((15, n), rng=n)
    grid = np.geomspace(0.01, 300, 20_000)
    for x, scale in zip(
        samples, mle(SincSquared(), samples, axis=-1).params["scale"], strict=True
    ):
        assert sinc_loglik(x, scale) >= sinc_loglik(x, grid).max() - 1e-9


def test_sinc_squared_survives_a_far_outlier():
    x = np.append(SincSquared(2).sample(20, rng=0), 1e9)
    scale = mle(SincSquared(), x).params["scale"]
    near = scale * (1 + np.linspace(-1e-3, 1e-3, 100_001))
    assert sinc_loglik(x, scale) >= sinc_loglik(x, near).max() - 1e-6


def test_sinc_squared_with_zeros():
    assert mle(SincSquared(), [0, 1, 2]).ok
    with pytest.raises(EstimationError, match="half or more"):
        mle(SincSquared(), [0, 0, 2])


def test_no_location_on_a_fine_grid_beats_the_cauchy_mle():
    samples = np.random.default_rng(0).uniform(-30, 30, (60, 5))
    grid = np.linspace(-30, 30, 20_001)[:, None]
    fit = mle(Cauchy(scale=1), samples, axis=-1)
    for x, loglik in zip(samples, fit.loglik, strict=True):
        assert loglik >= stats.cauchy.logpdf(x, grid).sum(axis=1).max() - 1e-12


def test_two_level_cauchy_peaks_are_reported():
    fit = mle(Cauchy(scale=1), [-2, 2])
    assert abs(fit.params["location"]) == pytest.approx(3**0.5, rel=1e-12)
    assert not fit.unique
    assert "-1.73205" in repr(fit)


def test_cauchy_interval_spans_every_peak_above_the_cut():
    x = np.array([-20.0, -19.0, 19.0, 20.5])
    fit, grid = mle(Cauchy(scale=1), x), np.linspace(-30, 30, 60_001)
    heights = stats.cauchy.logpdf(x, grid[:, None]).sum(axis=1)
    inside = grid[heights >= fit.loglik - stats.chi2.ppf(0.95, 1) / 2]
    assert fit.interval("location") == pytest.approx((inside[0], inside[-1]), abs=2e-3)


def test_flat_cauchy_peak_is_exact_and_has_no_standard_error():
    fit = mle(Cauchy(scale=1), [2, 4])
    assert fit.params == {"location": 3}
    with pytest.raises(EstimationError, match="no curvature"):
        fit.se  # noqa: B018


@pytest.mark.parametrize("x", [[0.3, 2.3], [1000.3, 1002.3], [-0.9, 1.1] * 3])
@pytest.mark.parametrize("model", [Cauchy(scale=1), Cauchy()], ids=repr)
def test_rounding_gives_a_level_cauchy_peak_no_curvature(model, x):
    with pytest.raises(EstimationError, match="no curvature"):
        mle(model, x).se  # noqa: B018


def test_cauchy_with_both_unknown_and_tied_data():
    ridge = mle(Cauchy(), [1, 5])
    assert ridge.params == {"location": 3, "scale": 2}
    assert not ridge.unique
    for x in ([1, 1, 1, 2, 3], [1, 1, 2, 3], [4]):
        with pytest.raises(EstimationError, match="coincide"):
            mle(Cauchy(), x)


def test_cauchy_with_an_outlier_near_the_largest_float():
    # Four points have a closed form, whose limit as the last recedes is (2, 1).
    fit = mle(Cauchy(), [1, 2, 3, 1e300])
    assert fit.params == pytest.approx({"location": 2, "scale": 1})


@pytest.mark.parametrize("gap", [1e-2, 1e-5, 1e-7])
def test_cauchy_between_two_tight_clusters(gap):
    x = [0, gap, 1, 1 + 2 * gap]
    a, b, c, d = map(Fraction, x)
    location = (b * d - a * c) / (d - c + b - a)
    assert mle(Cauchy(), x).params["location"] == pytest.approx(location, rel=1e-8)
