"""Awkward likelihoods, refusals, and the rest of the package on a typed model."""

from functools import partial
from math import inf

import mpmath
import numpy as np
import pytest
from scipy import stats

from mas713 import (
    Density,
    EstimationError,
    Gamma,
    MassFunction,
    bootstrap,
    compare,
    crlb,
    mle,
    mom,
    quantile_match,
)

P, R = (0, inf), (-inf, inf)
GAMMA = "x^(shape - 1) * exp(-x/scale) / (gamma(shape) * scale^shape)"
NORMAL = "exp(-(x - m)^2/(2*s^2)) / (s*sqrt(2*pi))"
CAUCHY = "1/(pi*(1 + (x - t)^2))"
STUDENT = "(1 + ((x - m)/s)^2/v)^(-(v + 1)/2) / (s*sqrt(v)*B(v/2, 1/2))"
X = np.array([1.3, 2.9, 0.7, 4.4, 2.2, 6.1, 1.8, 3.5])


@pytest.fixture(scope="module")
def gamma():
    return Density(GAMMA, P, {"shape": P, "scale": P})


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
@pytest.mark.parametrize(
    "method", [mle, mom, partial(quantile_match, levels=[0.25, 0.75])]
)
def test_a_typed_gamma_agrees_with_the_built_in_one(gamma, method, scale):
    ours, theirs = method(gamma, X * scale), method(Gamma(), X * scale)
    assert ours.params == pytest.approx(theirs.params, rel=1e-7)
    assert ours.se == pytest.approx(theirs.se, rel=1e-5)
    assert ours.loglik == pytest.approx(theirs.loglik)


def test_profiles_and_intervals(gamma):
    ours, theirs = mle(gamma, X), mle(Gamma(), X)
    for of in ("shape", "scale", lambda shape, scale: shape * scale):
        assert ours.interval(of) == pytest.approx(theirs.interval(of), rel=1e-6)
    grid = [-1, 0.5, 2, 9]
    assert ours.profile("shape")(grid) == pytest.approx(theirs.profile("shape")(grid))
    samples = Gamma(3, 2).sample((2, 30, 12), rng=0)
    ends = (mle(m, samples, axis=-1).interval("shape") for m in (gamma, Gamma()))
    np.testing.assert_allclose(*ends, rtol=1e-6)


def test_known_parameters(gamma):
    typed = Density(GAMMA, P, {"shape": P, "scale": P}, shape=2)
    for model in (typed, gamma.given(shape=2)):
        assert mle(model, X).params == pytest.approx({"scale": X.mean() / 2})
        assert crlb(model, {"scale": 3}, n=5) == pytest.approx({"scale": 0.9})
    assert gamma.unknown == ("shape", "scale")


def test_simulation(gamma):
    model, methods = gamma.given(shape=2), {"MLE": mle, "MoM": mom}
    result = compare(model, methods, {"scale": 3}, n=5, replicates=2000, rng=0)
    for risk in (result["MLE"], result["MoM"]):
        assert risk.failed == 0 and abs(risk.mse - 0.9) < 4 * risk.mse_se
    ours, theirs = (bootstrap(mle(m, X), 200, rng=0).se for m in (gamma, Gamma()))
    assert ours == pytest.approx(theirs)


@pytest.mark.parametrize(
    ("model", "exact"),
    [
        (
            partial(Density, NORMAL, R, {"m": R, "s": P}, m=1e6, s=0.01),
            stats.norm(1e6, 0.01),
        ),
        (partial(Density, CAUCHY, R, {"t": R}, t=2), stats.cauchy(2)),
        (partial(Density, "a*x^(a - 1)", (0, 1), {"a": P}, a=0.1), stats.beta(0.1, 1)),
        (
            partial(MassFunction, "exp(-t)*t^x/x!", P, {"t": P}, t=5e4),
            stats.poisson(5e4),
        ),
    ],
)
def test_distribution_functions(model, exact):
    levels = np.array([1e-4, 0.2, 0.5, 0.93, 0.9999])
    points = exact.ppf(levels)
    np.testing.assert_allclose(model().quantile(levels), points, rtol=1e-6)
    np.testing.assert_allclose(model().cdf(points), exact.cdf(points), rtol=1e-6)


@pytest.mark.parametrize(("centre", "spread"), [(0, 1e-6), (1e6, 1), (-3e6, 1e6)])
def test_any_location_and_scale(centre, spread):
    x = centre + spread * X
    fit = mle(Density(NORMAL, R, {"m": R, "s": P}), x)
    assert abs(fit.params["m"] - x.mean()) < 1e-8 * spread
    assert fit.params["s"] == pytest.approx(x.std(), rel=1e-8)


def test_the_highest_of_several_peaks_is_found():
    samples = stats.cauchy.rvs(scale=6, size=(200, 5), random_state=0)
    fit = mle(Density(CAUCHY, R, {"t": R}), samples, axis=-1)
    for x, height in zip(samples, fit.loglik, strict=True):
        grid = (x + np.linspace(-1, 1, 401)[:, None]).reshape(-1, 1)
        assert height >= stats.cauchy.logpdf(x - grid).sum(-1).max() - 1e-9


def test_an_interval_spans_every_high_peak():
    fit = mle(Density(CAUCHY, R, {"t": R}), [-5, 5])
    assert not fit.unique and abs(fit.params["t"]) == pytest.approx(24**0.5)
    low, high = fit.interval("t")
    assert low == pytest.approx(-high) and high > 5


def test_a_flat_top_gives_its_middle_and_says_so():
    laplace = Density("exp(-abs(x - t))/2", R, {"t": R})
    uniform = Density("1", ("t", "t + 1"), {"t": R})
    for model, x, middle in [(laplace, [1, 2, 4, 9], 3), (uniform, [2.2, 2.8], 2)]:
        fit = mle(model, x)
        assert fit.params["t"] == pytest.approx(middle) and not fit.unique
    x = np.random.default_rng(0).laplace(size=2001)
    assert mle(laplace, x).params["t"] == np.median(x)


def test_three_parameters():
    x = stats.t.rvs(3, 5, 2, size=80, random_state=1)
    found = list(mle(Density(STUDENT, R, {"v": P, "m": R, "s": P}), x).params.values())

    def loglik(v, m, s):
        constant = -mpmath.log(mpmath.beta(v / 2, 0.5) * mpmath.sqrt(v) * s)
        return sum(
            constant - (v + 1) / 2 * mpmath.log(1 + ((a - m) / s) ** 2 / v) for a in x
        )

    for orders in np.eye(3, dtype=int).tolist():
        assert abs(mpmath.diff(loglik, found, orders)) < 1e-7
    assert loglik(*found) >= loglik(*stats.t.fit(x)) - 1e-9


def test_rounding_is_not_taken_for_a_peak():
    # With tails this light, the likelihood rises for ever with the degrees of freedom.
    samples = np.random.default_rng(0).uniform(size=(30, 40))
    model = Density(STUDENT, R, {"v": P, "m": R, "s": P})
    assert not mle(model, samples, axis=-1).ok.any()


def test_rounding_is_not_taken_for_the_end_of_an_interval():
    # The exponential limit fits these data nearly as well, so no large a is ruled out.
    model = Density("a*b^a/(x + b)^(a + 1)", P, {"a": P, "b": P})
    x = np.array([0.1, 0.3, 0.6, 1.2, 2, 7])
    fit = mle(model, x)
    limit = stats.expon.logpdf(x, scale=x.mean()).sum()
    assert fit.loglik - limit < stats.chi2.ppf(0.95, 1) / 2
    assert fit.interval("a")[1] == inf


def test_a_mixture_whose_weight_can_vanish():
    formula = "w*0^x + (1 - w)*exp(-t)*t^x/x!"
    model = MassFunction(formula, P, {"w": [0, 1], "t": P})
    assert mle(model, [1, 2, 3, 6]).params == pytest.approx({"w": 0, "t": 3})
    w, t = mle(model, [0, 0, 0, 2, 3, 7]).params.values()
    assert [w + (1 - w) * np.exp(-t), (1 - w) * t] == pytest.approx([1 / 2, 2])


def test_an_edge_counts_only_if_the_range_is_closed():
    geometric = partial(MassFunction, "p*(1 - p)^(x - 1)", (1, inf))
    fit = mle(geometric({"p": [0, 1]}), [1, 1, 1])
    assert fit.params == {"p": 1} and fit.on_edge and fit.loglik == 0
    with pytest.raises(EstimationError, match="square brackets"):
        mle(geometric({"p": (0, 1)}), [1, 1, 1])
    batch = mle(geometric({"p": (0, 1)}), [[1, 1], [1, 3]], axis=-1)
    assert batch.ok.tolist() == [False, True]


def test_a_whole_number_parameter():
    formula = "binomial(m, x) * p^x * (1 - p)^(m - x)"
    model = MassFunction(formula, (0, "m"), {"m": (1, inf), "p": (0, 1)}, p=0.3)
    x = [4, 7, 5, 6, 3]
    best = max(range(7, 200), key=lambda m: stats.binom.logpmf(x, m, 0.3).sum())
    assert mle(model, x).params == {"m": best}
    urn = "binomial(K, x) * binomial(50 - K, 5 - x) / binomial(50, 5)"
    # From one draw of 5 from 50, the MLE is the whole part of 51x/5.
    assert mle(MassFunction(urn, (0, 5), {"K": range(51)}), [2]).params == {"K": 20}


@pytest.mark.parametrize(
    ("formula", "support", "parameters", "x", "reason"),
    [
        (NORMAL, R, {"m": R, "s": P}, [2, 2, 2], "No MLE"),
        ("a*b^a/(x + b)^(a + 1)", P, {"a": P, "b": P}, [1, 2, 3], "still rising"),
        ("a*b*exp(-a*b*x)", P, {"a": P, "b": P}, X, "flat"),
        ("1/t", ("t", "2*t"), {"t": P}, [1, 3], "likelihood is 0"),
        ("x*exp(-x/t)/t^2", P, {"t": P}, [1, 0, 2], "index 1 is 0"),
        (
            "k*(x - m)^(k - 1)*exp(-(x - m)^k)",
            ("m", inf),
            {"k": P, "m": R},
            X,
            "infinite",
        ),
    ],
)
def test_no_point_is_returned_where_there_is_no_maximum(
    formula, support, parameters, x, reason
):
    with pytest.raises(EstimationError, match=reason):
        mle(Density(formula, support, parameters), x)


def test_a_moment_estimate_can_leave_the_parameter_space():
    fit = mom(Density("(1 + t*x)/2", (-1, 1), {"t": [-1, 1]}), [0.2, 0.6])
    assert fit.params["t"] == pytest.approx(1.2) and not fit.plausible


@pytest.mark.parametrize(
    ("kind", "formula", "support", "parameters", "reason"),
    [
        (Density, "2*t*exp(-t*x)", P, {"t": P}, "integrates to 2, not 1"),
        (Density, "t/(2*x^(t + 1))", (1, inf), {"t": (0, 1)}, "integrates to"),
        (Density, "t/x", (1, inf), {"t": P}, "integrates to ∞"),
        (Density, "(1 + t*x)/2", (-1, 1), {"t": R}, "negative at x"),
        (Density, "(1 + t*x)/2", (-1, 1), {"t": (-1.02, 1.02)}, "negative at x"),
        (Density, "(2*t - 1)/x^(2*t)", (1, inf), {"t": P}, "negative at x"),
        (Density, "(t + 3)*x^(t + 2)", (0, 1), {"t": R}, "negative at x"),
        (MassFunction, "(t/10)^x*(1 - t/10)", P, {"t": P}, "negative at x"),
        (MassFunction, {0: "t/10", 1: "1 - t/10"}, None, {"t": P}, "negative at x"),
        (Density, "k*exp(-t*x)", P, {"t": P}, "'k'"),
        (Density, "t*exp(-t*x)", P, {"t": P, "u": P}, "u is in neither"),
        (Density, "t*exp(-t*x)", P, {"t": (1, 0)}, "empty"),
        (Density, "1/t", ("t", 0), {"t": P}, "support is empty"),
        (Density, "1/(b - a)", ("a", "b"), {"a": R, "b": ("a", inf)}, "two numbers"),
        (Density, "t*exp(-t*x)", 0, {"t": P}, "two ends"),
        (Density, "n*exp(-n*x)", P, {"n": P}, "sample size"),
        (Density, "t*sin(x/t)^2/(pi*x^2)", R, {"t": P}, "oscillates"),
        (MassFunction, "p*(1 - p)^x", (1, inf), {"p": (0, 1)}, "sums to"),
        (MassFunction, {0: "p", 2: "1 - p"}, None, {"p": (0, 1)}, "consecutive"),
    ],
)
def test_a_bad_model_is_refused(kind, formula, support, parameters, reason):
    with pytest.raises(ValueError, match=reason):
        kind(formula, support, parameters)


def test_a_steep_density_is_accepted_and_fitted():
    model = Density("(1 - x)^(1/t - 1)/t", (0, 1), {"t": P})
    assert mle(model, X / 7).params["t"] == pytest.approx(-np.log(1 - X / 7).mean())
    with pytest.raises(ValueError, match="can't be computed accurately"):
        model.given(t=10).sample(5)


def test_data_outside_the_support_are_refused(gamma):
    with pytest.raises(ValueError, match="index 1 is -2"):
        mle(gamma, [1, -2, 3])
    with pytest.raises(ValueError, match=r"index 0 is 1\.5"):
        mle(MassFunction("1/N", (1, "N"), {"N": (1, inf)}), [1.5, 2])


@pytest.mark.parametrize("end", ["oo", "+inf", "Infinity", "np.inf", "∞"])
def test_ends_as_students_write_them(end):
    model = Density("exp(-x/t)/t", ("0", end), {"t": ("1/2", end)})
    assert model.parameters["t"][:2] == (0.5, inf)
    assert mle(model, X).params == pytest.approx({"t": X.mean()})


def test_a_known_constant_needs_no_range():
    weibull = partial(Density, "r*x^(r - 1)*exp(-x^r/t)/t", P, {"t": P})
    assert mle(weibull(r=3), X).params == pytest.approx({"t": np.mean(X**3)})
    with pytest.raises(ValueError, match="s is in neither"):
        weibull(r=3, s=2)


def test_a_support_can_be_a_range():
    model = MassFunction("binomial(5, x)*p^x*(1 - p)^(5 - x)", range(6), {"p": (0, 1)})
    assert mle(model, [0, 5, 1]).params == pytest.approx({"p": 0.4})


def test_one_end_of_the_support_can_be_fixed_far_from_zero():
    model = Density("1/(b - a)", ("a", "b"), {"a": R, "b": R}, a=100)
    assert mle(model, [101, 104]).params == {"b": 104}
    assert mom(model, [101, 104]).params == pytest.approx({"b": 105})


def test_a_moment_estimate_can_fall_between_whole_numbers():
    urn = "binomial(10, x)*binomial(N - 10, 20 - x)/binomial(N, 20)"
    model = MassFunction(urn, (0, 10), {"N": range(30, 1000)})
    assert mom(model, [3]).params == pytest.approx({"N": 200 / 3}, rel=1e-8)
    model = Density("x^(1/t - 1)/t", (0, 1), {"t": range(1, 3)})
    assert mom(model, [0.3, 0.5]).params == pytest.approx({"t": 1.5})
