"""Profiles and intervals of a function of the parameters."""

from math import inf

import numpy as np
import pytest
from scipy import optimize, stats

from mas713 import (
    Binomial,
    Cauchy,
    Density,
    EstimationError,
    Gamma,
    NegativeBinomial,
    Normal,
    Uniform,
    Weibull,
    mle,
)

D = np.array([1.0, 2, 3, 6])
CUT = stats.chi2.ppf(0.9, 1) / 2


@pytest.mark.parametrize(("unit", "shift"), [(1, 0), (1e-9, 0), (1, 1e4)])
def test_width_of_a_uniform(unit, shift):
    width = mle(Uniform(), D * unit + shift).profile(lambda lower, upper: upper - lower)
    widths = unit * np.array([5.001, 6, 60])
    assert width(widths) == pytest.approx(-4 * np.log(widths), rel=1e-9)
    assert width(4.99 * unit) == -np.inf
    assert width.maximum == pytest.approx(-4 * np.log(5 * unit))


def test_many_to_one_function_takes_the_better_branch():
    model, roots = Normal(variance=1), np.array([0, 0.01, 1, 3, 8])
    square = mle(model, -D).profile(lambda mean: mean**2)
    assert square(roots**2) == pytest.approx(model.loglik(-D, mean=-roots), rel=1e-7)
    assert square(-0.1) == -np.inf


def test_a_pole_is_not_a_crossing():
    model, values = Normal(variance=1), np.array([-2, -0.1, 0.1, 5])
    reciprocal = mle(model, D).profile(lambda mean: 1 / mean)
    assert reciprocal(values) == pytest.approx(
        model.loglik(D, mean=1 / values), rel=1e-9
    )


def test_mean_of_a_gamma_against_a_reparameterised_search():
    fit = mle(Gamma(), D)
    for mean in (1, 2.9, 12):
        best = optimize.minimize_scalar(
            lambda a, mean=mean: -stats.gamma.logpdf(D, a, scale=mean / a).sum(),
            bounds=(0.01, 20),
        )
        found = fit.profile(lambda shape, scale: shape * scale)(mean)
        assert found == pytest.approx(-best.fun, abs=1e-8)


def test_intervals_are_invariant():
    fit = mle(Weibull(), D)
    logged = fit.interval(lambda scale: np.log(scale))
    assert logged == pytest.approx(np.log(fit.interval("scale")), rel=1e-8)


@pytest.mark.parametrize(
    "x", [[100, 101, 102, 99.5], Gamma(300, 1).sample(3, rng=1), D]
)
def test_a_function_follows_the_curved_gamma_ridge(x):
    fit = mle(Gamma(), x)
    shapes = np.array(fit.interval("shape"))
    assert fit.interval(lambda shape: shape**-0.5) == pytest.approx(
        shapes[::-1] ** -0.5
    )
    assert fit.interval(lambda scale: scale) == pytest.approx(fit.interval("scale"))
    induced = fit.profile(lambda shape: shape)(shapes)
    assert induced == pytest.approx(fit.profile("shape")(shapes), abs=1e-7)
    means = fit.interval(lambda shape, scale: shape * scale, level=0.9)
    heights = fit.profile(lambda shape, scale: shape * scale).relative(means)
    assert heights == pytest.approx(-CUT, abs=1e-6)


def test_a_pole_among_the_likely_values_makes_an_end_infinite():
    fit = mle(Normal(variance=1), [-1, 0.5, 2, 0.1])
    assert fit.interval(lambda mean: 1 / mean) == (-inf, inf)
    least = (0.4 + stats.norm.ppf(0.975) / 2) ** -2
    assert fit.interval(lambda mean: mean**-2) == (pytest.approx(least), inf)
    for wild in (lambda mean: np.log(mean), lambda mean: np.log(abs(mean))):
        with pytest.raises(EstimationError, match="undefined, or may be unbounded"):
            fit.interval(wild)


def test_a_function_spans_peaks_that_are_far_apart():
    # The ends solve (1 + (t − 50)²)(1 + (t + 50)²) = 10⁴ exp(CUT), a quadratic in t².
    squares = np.sort(np.roots([1, -2 * 2499, 2501**2 - 1e4 * np.exp(CUT)]))
    fit = mle(Cauchy(scale=1), [-50, 50])
    assert fit.interval(lambda location: location**2, 0.9) == pytest.approx(squares)
    assert fit.interval(lambda location: location**3, 0.9) == pytest.approx(
        squares[1] ** 1.5 * np.array([-1, 1])
    )


@pytest.mark.parametrize("names", ["wa", "aw"])
def test_a_function_of_two_parameters_spans_a_second_peak(names):
    formula = "(w*exp(-(x - a)^2/2) + (1 - w)*exp(-x^2/2))/sqrt(2*pi)"
    ranges = {name: [0, 1] if name == "w" else (-inf, inf) for name in names}
    x = np.append(stats.norm.ppf((np.arange(20) + 0.5) / 20), [-4, 4.2])
    fit = mle(Density(formula, (-inf, inf), ranges), x)
    w, a = np.meshgrid(np.linspace(0, 0.25, 500), np.linspace(-7, 7, 300), sparse=True)
    heights = sum(
        np.log(w * stats.norm.pdf(v - a) + (1 - w) * stats.norm.pdf(v)) for v in x
    )
    likely = (w * a)[heights > fit.loglik - CUT]
    ends = fit.interval(lambda w, a: w * a, 0.9)
    assert ends == pytest.approx((likely.min(), likely.max()), abs=3e-3)


def test_a_function_takes_its_limit_where_the_region_is_endless():
    counts = np.array([2, 3, 4, 4, 2, 2, 1, 1, 1])
    fit = mle(NegativeBinomial(), range(9), counts=counts)
    least = pytest.approx(1.36658, rel=1e-5)
    low, high = fit.interval(lambda size: 1 / size)
    assert (low, 1 / high) == (0, least)
    low, high = fit.interval(lambda size: np.log(size))
    assert (np.exp(low), high) == (least, inf)
    # The least variance is that of the Poisson limit.
    low, _ = fit.interval(lambda mean, size: mean + mean**2 / size)
    fall = fit.loglik - counts @ stats.poisson.logpmf(range(9), low)
    assert fall == pytest.approx(stats.chi2.ppf(0.95, 1) / 2, abs=1e-6)


def test_a_long_sample_keeps_its_digits():
    fit = mle(Weibull(), Weibull(0.5, 3).sample(3000, rng=2))
    assert fit.interval(lambda scale: scale) == pytest.approx(
        fit.interval("scale"), rel=1e-7
    )


def test_a_small_level_set_between_the_rays_is_found():
    fit = mle(Normal(), D)
    circle = fit.profile(lambda mean, variance: (mean - 6) ** 2 + (variance - 9) ** 2)
    around = 6 + 9j + 0.01 * np.exp(1j * np.linspace(0, 7, 2000))[:, None]
    best = stats.norm.logpdf(D, around.real, around.imag**0.5).sum(1).max()
    assert circle(1e-4) == pytest.approx(best, abs=1e-6)


def test_profile_up_to_the_end_of_a_function_s_domain():
    model, x, roots = Normal(variance=1), [-1, 0.5, 2, 0.1], np.array([0.01, 0.1, 1])
    found = mle(model, x).profile(lambda mean: np.sqrt(mean))(roots)
    assert found == pytest.approx(model.loglik(x, mean=roots**2))


def test_interval_of_a_function_that_is_tiny_or_flat():
    fit = mle(Binomial(trials=10), [5])
    low, high = fit.interval("p")
    assert fit.interval(lambda p: p**40) == pytest.approx(
        (low**40, high**40), abs=0, rel=1e-9
    )
    assert fit.interval(lambda p: p * (1 - p)) == pytest.approx(
        (low * (1 - low), 1 / 4)
    )
