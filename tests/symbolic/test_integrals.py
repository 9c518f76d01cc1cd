"""Sums and integrals of typed models: corners, steep ends and heavy tails."""

from math import gamma, inf

import mpmath
import numpy as np
import pytest
from scipy import special, stats

from mas713 import (
    Density,
    EstimationError,
    MassFunction,
    crlb,
    fisher_information,
    mle,
    mom,
)

P, R = (0, inf), (-inf, inf)


@pytest.mark.parametrize(
    ("formula", "x", "below"),
    [
        ("max(0, min(x, 2*t - x))/t^2", 1, 1 / 8),
        ("max(0, min(1, 2 - abs(x - t - 2)))/3", 3, 1 / 6),
        ("4*max(0, 1 - (x/t)^3)/(3*t)", 1, 31 / 48),
        ("3*max(0, 1 - sqrt(x/t))/t", 0.5, 1 / 2),
        ("2*max(0, 1 - t/x)*t/x^2", 4, 1 / 4),
        ("(1 + abs(t - x)/(t - x))/(2*t)", 0.5, 1 / 4),
    ],
)
def test_an_edge_is_found_however_it_is_written(formula, x, below):
    model = Density(formula, P, {"t": P})
    assert model.given(t=2).cdf(x) == pytest.approx(below)
    assert "support depends" in model.irregular


@pytest.mark.parametrize(
    "formula", ["exp(-abs(log(x/m)))/(2*x)", "min(x/m, m/x)/(2*x)"]
)
def test_a_corner_in_a_ratio(formula):
    # Log x is Laplace, about log m.
    fit = mle(Density(formula, P, {"m": P}), [1, 2, 3, 7, 20])
    assert (fit.params["m"], fit.se["m"]) == pytest.approx((3, 3 / 5**0.5))


def test_a_corner_that_is_not_found_is_named_as_a_possible_cause():
    edge = mpmath.findroot(lambda u: 2 - u - mpmath.exp(u), 0.4)
    area = mpmath.quad(lambda u: 2 - u - mpmath.exp(u), [0, edge])
    with pytest.raises(ValueError, match="a corner wasn't located"):
        Density(f"max(0, 2 - x/t - exp(x/t))/(t*{area})", P, {"t": P})


def test_a_finite_information_at_a_cusp_is_the_same_everywhere():
    model = Density("exp(-abs(x - m)^0.6)/(2*gamma(1 + 1/0.6))", R, {"m": R})
    exact = 0.6**2 * gamma(2 - 1 / 0.6) / gamma(1 / 0.6)
    for m in (0, 1, 1e9):
        assert fisher_information(model, {"m": m}, n=1) == pytest.approx(exact)


@pytest.mark.parametrize(
    "formula",
    [
        "exp(-abs(x - m))*abs(x - m)^(-0.8)/(2*gamma(0.2))",
        "exp(-abs(x - m))*(2 + abs(x - m)/(x - m))/4",
    ],
)
def test_a_pole_or_a_jump_inside_the_support_gives_no_bound(formula):
    model = Density(formula, R, {"m": R})
    with pytest.raises(EstimationError, match="infinite"):
        crlb(model, {"m": 1}, n=1)


def test_information_at_a_steep_end():
    beta = Density("x^(a - 1)*(1 - x)^(b - 1)/B(a, b)", (0, 1), {"a": P, "b": P})
    exact = np.diag(special.polygamma(1, [2, 0.5])) - special.polygamma(1, 2.5)
    found = fisher_information(beta, {"a": 2, "b": 0.5}, n=1)
    np.testing.assert_allclose(found, exact, rtol=1e-5)


def test_a_total_that_is_out_of_reach_is_not_called_infinite():
    x = np.array([55.0, 60, 70])
    slow = Density("a/x^(a + 1)", (1, inf), {"a": (0, 0.05)})
    assert slow.loglik(x, a=0.01) == pytest.approx(stats.pareto.logpdf(x, 0.01).sum())
    formula = "k*x^(k - 1)*exp(-(x/s)^k)/(s^k*exp(-(50/s)^k))"
    law = stats.truncweibull_min(2, 50 / 60, inf, scale=60)
    truncated = Density(formula, (50, inf), {"k": P, "s": P})
    assert truncated.given(k=2, s=60).cdf(x) == pytest.approx(law.cdf(x))
    with pytest.raises(ValueError, match="integrates to 2,"):
        Density("2*a/x^(a + 1)", (1, inf), {"a": (0, 0.05)})


@pytest.mark.parametrize("unit", [50, 1e4])
def test_moments_that_exist_on_part_of_the_range(unit):
    pareto = Density(f"(a/{unit})/x^(a/{unit} + 1)", (1, inf), {"a": P})
    fit = mom(pareto, [[1.1, 1.5, 2, 3], [1, 2, 3, 6]], axis=-1)
    means = np.array([1.9, 3])
    assert fit.params["a"] == pytest.approx(unit * means / (means - 1))


def test_moments_that_are_nowhere_found_are_not_said_not_to_exist():
    with pytest.raises(EstimationError, match="was found: at the values tried"):
        mom(Density("1/(pi*(1 + (x - t)^2))", R, {"t": R}), [1, 2, 3])


def test_a_moment_that_only_just_exists():
    pareto = Density("a/x^(a + 1)", (1, inf), {"a": P})
    for a in (2.05, 2.005):
        fit = mom(pareto, [1, 2 * a / (a - 1) - 1])
        assert 2 * fit.se["a"] ** 2 == pytest.approx(a * (a - 1) ** 2 / (a - 2))
    with pytest.raises(EstimationError, match="infinite"):
        _ = mom(pareto, [1, 3]).se

    # The Lomax law's variance is a/(a − 2) times the square of its mean.
    x = np.append(np.full(100, 0.01), 1e4)
    a = mom(Density("a*b^a/(x + b)^(a + 1)", P, {"a": P, "b": P}), x).params["a"]
    assert a / (a - 2) == pytest.approx(x.var() / x.mean() ** 2)


def test_a_sum_that_only_just_converges():
    yule = MassFunction("a*B(x, a + 1)", (1, inf), {"a": P})  # Its mean is a/(a − 1).
    assert mom(yule, [1, 41]).params["a"] == pytest.approx(21 / 20)
