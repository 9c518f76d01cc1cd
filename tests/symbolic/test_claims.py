"""A fit claims what has been established, and takes no rounding for mathematics."""

import pickle
from math import inf

import numpy as np
import pytest
from scipy import stats

from mas713 import (
    Cauchy,
    Density,
    EstimationError,
    Exponential,
    Gamma,
    MassFunction,
    NegativeBinomial,
    Summary,
    crlb,
    mle,
    mom,
)
from mas713._numerics.moments import moments

P, R = (0, inf), (-inf, inf)


def test_only_a_maximum_known_to_be_global_is_called_valid():
    student = Density(
        "(1 + ((x - m)/s)^2/v)^(-(v + 1)/2) / (s*sqrt(v)*B(v/2, 1/2))",
        R,
        {"m": R, "s": P, "v": P},
    )
    x = np.random.default_rng(3).standard_t(3, 30)
    fit = mle(student, x)
    assert student.loglik(x, m=x[0], s=1e-100, v=0.003) > fit.loglik
    assert repr(fit).startswith("Local maximum likelihood estimate")
    assert "without limit as s shrinks to 0" in repr(fit)
    assert "have a local maximum" in repr(mle(student, [x, x], axis=-1))

    times, running = [1, 2, 3, 6], [False, False, False, True]
    assert repr(mle(Gamma(), times, censored=running)).startswith("Local")
    assert repr(mle(Exponential(), times, censored=running)).startswith("Valid")
    assert repr(mom(Density("t*exp(-t*x)", P, {"t": P}), times)).startswith("Valid")


@pytest.mark.parametrize(
    "formula",
    ["2*max(0, t - x)/t^2", "(t - x + abs(t - x))/t^2", "-2*min(0, x - t)/t^2"],
)
def test_an_edge_written_into_the_formula_is_a_moving_support(formula):
    model = Density(formula, P, {"t": P})
    fit = mle(model, [1, 2, 3])
    for call in (lambda: fit.se, lambda: crlb(model, {"t": 2}, n=1)):
        with pytest.raises(EstimationError, match="support depends"):
            call()


@pytest.mark.parametrize("m", [0, 1, -37.3, 1e6])
def test_the_information_at_a_corner_is_the_same_everywhere(m):
    for cusp in ("exp(-sqrt(abs(x - m)))/4", "abs(x - m)*exp(-abs(x - m))/2"):
        with pytest.raises(EstimationError, match="infinite"):
            crlb(Density(cusp, R, {"m": R}), {"m": m}, n=1)
    laplace = Density("exp(-abs(x - m))/2", R, {"m": R})
    assert crlb(laplace, {"m": m}, n=1)["m"] == pytest.approx(1)


@pytest.mark.parametrize("names", ["cms", "msc", "scm"])
def test_mass_within_a_rounding_of_an_end_is_not_missing(names):
    formula = "exp(-(log(x - c) - m)^2/(2*s^2))/((x - c)*s*sqrt(2*pi))"
    model = Density(formula, ("c", inf), {k: P if k == "s" else R for k in names})
    assert model.given(c=1, m=0, s=1).cdf(2) == pytest.approx(0.5)


def test_a_wald_interval_stops_at_the_edge_of_the_parameter_space():
    fit = mom(Gamma(), [1, 2, 9])
    high = 24 / 19 + stats.norm.ppf(0.975) * fit.se["shape"]
    assert fit.interval("shape") == (0, pytest.approx(high))


def test_an_interval_can_be_endless():
    x = np.array([0.2, 0.5, 1.1, 0.9, 0.3, 0.4])
    flat = Density("exp(-(x - max(a, 0))^2/2)/sqrt(2*pi)", R, {"a": R})
    high = x.mean() + stats.norm.ppf(0.975) / 6**0.5
    assert mle(flat, x).interval("a") == (-inf, pytest.approx(high))

    fit = mle(NegativeBinomial(), range(9), counts=[2, 3, 4, 4, 2, 2, 1, 1, 1])
    assert fit.interval("size") == (pytest.approx(1.36658, rel=1e-5), inf)


def test_an_interval_spans_a_second_peak():
    formula = "(w*exp(-(x - a)^2/2) + (1 - w)*exp(-x^2/2))/sqrt(2*pi)"
    x = np.append(stats.norm.ppf((np.arange(20) + 0.5) / 20), [-4, 4.2])
    fit = mle(Density(formula, R, {"w": [0, 1], "a": R}), x)
    low, high = fit.interval("a")
    assert low < -4 and high > 4.2
    w = np.linspace(0, 1, 10001)[:, None]
    for a in (low, high):
        mixed = w * stats.norm.pdf(x - a) + (1 - w) * stats.norm.pdf(x)
        fall = fit.loglik - np.log(mixed).sum(1).max()
        assert fall == pytest.approx(stats.chi2.ppf(0.95, 1) / 2, abs=1e-4)


@pytest.mark.parametrize(
    "statistics",
    [
        {"n": 1, "mean": 3, "mean_log": 0},
        {"n": 1, "minimum": 1, "maximum": 2},
        {"n": 5, "mean": 3, "variance": 0, "mean_log": 0},
        {"n": 5, "variance": 1, "variance_log": 0},
        {"n": 5, "minimum": 2, "mean_log": 0},
    ],
)
def test_a_summary_that_no_sample_has_is_refused(statistics):
    with pytest.raises(ValueError, match="No sample has"):
        Summary(**statistics)


def test_two_cauchy_values_give_no_standard_error():
    pairs = np.random.default_rng(0).normal(size=(200, 2)) + [[0], [1000]] * 100
    fit = mle(Cauchy(), pairs, axis=-1)
    assert fit.ok.all() and np.isnan(fit.se["location"]).all()


def test_a_moment_that_is_matched_only_in_the_limit_gives_no_estimate():
    logit = MassFunction("exp(t*x)/(1 + exp(t))", (0, 1), {"t": R})
    log_mean = MassFunction("exp(t*x - exp(t))/x!", P, {"t": R})
    for model, x in ((logit, [1]), (logit, [0, 0, 0]), (log_mean, [0, 0])):
        with pytest.raises(EstimationError, match="No moment estimate"):
            mom(model, x)
    rare = mom(logit, [0, 1], counts=[1, 10**6])
    assert rare.params["t"] == pytest.approx(np.log(1e6))
    batch = mom(log_mean, [[0, 0], [1, 2]] * 30, axis=-1)
    np.testing.assert_allclose(batch.params["t"], [np.nan, np.log(1.5)] * 30)


def test_a_moment_estimate_on_a_closed_edge_is_exact():
    model = MassFunction({0: "1 - t^2", 1: "t^2"}, parameters={"t": [0, 1]})
    fit = mom(model, [0, 0])
    assert fit.params == {"t": 0} and fit.on_edge


@pytest.mark.parametrize(
    ("mass", "high"),
    [
        ("((1 + erf(m/(s*sqrt(2))))/2)", inf),
        ("(erfc(-m/(s*sqrt(2)))/2)", inf),
        ("Phi(m/s)", inf),
        ("(1 - Phi(-m/s))", inf),
        ("(Phi((5 - m)/s) - Phi(-m/s))", 5),
    ],
)
def test_a_normal_tail_does_not_round_to_nothing(mass, high):
    formula = f"exp(-(x - m)^2/(2*s^2))/(s*sqrt(2*pi)*{mass})"
    model = Density(formula, (0, high), {"m": R, "s": P})
    x = [0.4, 0.9, 1.3, 1.7, 2, 2.2, 2.6, 3.1, 3.9]

    def law(m, s):
        return stats.truncnorm(-m / s, (high - m) / s, m, s)

    # In an exponential family, the MLE matches the sufficient statistics.
    assert law(**mle(model, x).params).stats() == pytest.approx((np.mean(x), np.var(x)))
    for m in (-40, 40):
        assert model.loglik(x, m=m, s=1) == pytest.approx(law(m, 1).logpdf(x).sum())


@pytest.mark.parametrize(
    ("formula", "below"),
    [("max(0, 1 - abs(x - t))", 1 / 8), ("3*max(0, 1 - (x - t)^2)/4", 5 / 32)],
)
def test_a_formula_is_integrated_between_its_own_edges(formula, below):
    model = Density(formula, R, {"t": R})
    assert model.given(t=7).cdf(6.5) == pytest.approx(below)
    assert mle(model, [6.6, 7, 7.4]).params["t"] == pytest.approx(7)
    assert "support depends" in model.irregular


def test_a_number_beyond_floats_is_refused_in_words():
    with pytest.raises(ValueError, match=r"index 1 is .* too large"):
        mle(Gamma(), [1, 10**400])
    with pytest.raises(ValueError, match="finite number"):
        Gamma(shape=10**400)


def test_a_typed_fit_can_be_pickled():
    density = Density("k*t*exp(-k*t*x)", P, {"t": P, "k": P}).given(k=2)
    table = MassFunction({0: "1 - k*t", 1: "k*t"}, parameters={"t": [0, 0.5]}, k=2)
    for fit in (mle(density, [1, 2, 3]), mle(table, [0, 1, 1])):
        shown, restored = repr(fit), pickle.loads(pickle.dumps(fit))
        assert repr(restored) == shown
        assert restored.interval("t") == pytest.approx(fit.interval("t"))


def test_a_spike_does_not_hide_a_mixtures_interior_peak():
    formula = "(exp(-(x - a)^2/(2*s^2))/s + exp(-x^2/2))/(2*sqrt(2*pi))"
    model = Density(formula, R, {"a": R, "s": P})
    x = np.random.default_rng(7).normal(size=20) + np.tile([0, 2], 10)
    fit = mle(model, x)
    assert repr(fit).startswith("Local") and "spike" in repr(fit)
    # The peak is a fixed point of EM.
    a, s = fit.params.values()
    own = stats.norm.pdf(x, a, s)
    shares = own / (own + stats.norm.pdf(x))
    assert np.average(x, weights=shares) == pytest.approx(a)
    assert np.average((x - a) ** 2, weights=shares) == pytest.approx(s**2)
    assert mle(model, [x, x], axis=-1).params["a"] == pytest.approx([a, a])


def test_a_batch_of_wide_counts_has_the_moments_of_its_rows():
    model = MassFunction("p*(1 - p)^x", P, {"p": (0, 1)})
    p = np.geomspace(1e-3, 0.5, 200)
    with np.errstate(all="ignore"):
        found = moments(model, p[None], 2)
    np.testing.assert_allclose(found, [(1 - p) / p, (1 - p) / p**2], rtol=1e-10)


@pytest.mark.parametrize(
    ("kind", "formula", "support", "ranges", "title"),
    [
        (
            Density,
            "exp(-(x - m)^2/(2*s^2))/(s*sqrt(2*pi))",
            R,
            {"m": R, "s": P},
            "Valid",
        ),
        (Density, "b^a*x^(a - 1)*exp(-b*x)/gamma(a)", P, {"a": P, "b": P}, "Valid"),
        (MassFunction, "p*(1 - p)^x", P, {"p": [0, 1]}, "Valid"),
        # Two statistics for one parameter, a fold, no statistic, and a moving end.
        (Density, "exp(-(x - t)^2/(2*t^2))/sqrt(2*pi*t^2)", R, {"t": P}, "Local"),
        (Density, "exp(-(x - t^2)^2/2)/sqrt(2*pi)", R, {"t": R}, "Not unique: local"),
        (Density, "1/(pi*(1 + (x - t)^2))", R, {"t": R}, "Local"),
        (Density, "t*exp(-t*(x - t))", ("t", inf), {"t": P}, "Local"),
    ],
)
def test_a_full_exponential_family_has_a_global_peak(
    kind, formula, support, ranges, title
):
    assert repr(mle(kind(formula, support, ranges), [1, 2, 3, 6])).startswith(title)


def test_an_overflow_is_not_an_infinite_likelihood():
    rice = "x/s^2*exp(-(x^2 + v^2)/(2*s^2))*besseli(0, x*v/s^2)"
    x = stats.rice.rvs(100, size=30, random_state=1)
    fit = mle(Density(rice, P, {"v": P, "s": P}), x)
    # So far from 0, the Rice distribution is nearly normal.
    assert fit.params == pytest.approx({"v": x.mean(), "s": x.std()}, rel=1e-3)

    truncated = Density("t*exp(-t*x)/(1 - exp(-t))", (0, 1), {"t": R})
    assert mle(truncated, [0.999, 0.9998]).params["t"] == pytest.approx(-1 / 0.0006)


LOGITS = ["t", "t - 1000", "t/1000000", "-50*t"]


@pytest.mark.parametrize(
    ("formula", "ends"),
    [
        *((f"exp(({logit})*x)/(1 + exp({logit}))", R) for logit in LOGITS),
        ("(1 - exp(-t))^x * exp(-t*(1 - x))", P),
    ],
)
def test_a_rise_that_levels_off_has_no_peak(formula, ends):
    """With only successes, the slope rounds to 0 long before the curvature does."""
    model = MassFunction(formula, (0, 1), {"t": ends})
    for x in ([1], [0, 0], [1] * 40):
        with pytest.raises(EstimationError, match="still rising, or is flat"):
            mle(model, x)
    batch = mle(model, [[1, 1], [0, 1], [0, 0]], axis=-1)
    assert batch.ok.tolist() == [False, True, False]
    assert batch.loglik[1] == pytest.approx(2 * np.log(1 / 2))
