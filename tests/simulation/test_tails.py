from functools import partial

import numpy as np
import pytest
from scipy import stats

from benchmarks.tails import ESTIMATORS
from mas713 import (
    Cauchy,
    Density,
    EstimationError,
    Exponential,
    Normal,
    Pareto,
    Poisson,
    compare,
    mle,
)
from mas713.simulation.tails import finite_moments, inherited_index


@pytest.mark.parametrize("name", ESTIMATORS)
def test_the_rule_seldom_errs_on_known_tails(name):
    index, draw = ESTIMATORS[name]
    rng = np.random.default_rng(0)
    found = np.array([finite_moments(draw(rng, 10_000)) for _ in range(20)])
    for order in (1, 2):
        if index <= order:
            assert np.mean(found >= order) <= 0.1
        elif index > 2 * order and "log-normal" not in name:
            assert np.mean(found < order) <= 0.1


@pytest.mark.parametrize("degrees", [1, 2, 3, 30])
def test_the_verdict_ignores_location_units_and_sign(degrees):
    x = stats.t.ppf((np.arange(10_000) + 0.5) / 10_000, degrees)
    for moved in (x, 1e9 + x, -1e-150 * x, 1e150 * x):
        assert finite_moments(moved) == {1: 0, 2: 1, 3: 2, 30: 4}[degrees]


def test_constants_and_rare_bounded_jumps_are_not_tails():
    rng = np.random.default_rng(0)
    rare = rng.random(10_000) < 0.005
    for x in (np.ones(50), 1.0 * rare, rare + rng.normal(0, 1e-3, rare.size)):
        assert finite_moments(x) == 4


def test_a_cauchy_mean_has_only_a_median_error():
    rivals = {"mean": np.mean, "median": np.median}
    result = compare(Cauchy(scale=1), rivals, {"location": 0}, n=15, rng=2)
    mean = result["mean"]
    for figure in ("bias", "variance", "mse"):
        with pytest.raises(EstimationError, match="may be infinite"):
            getattr(mean, figure)
        assert getattr(mean, f"{figure}_se") == np.inf
    # |Cauchy| has median 1, and density 1/π there.
    assert mean.median_absolute_error == pytest.approx(1, abs=4 * np.pi / 200)
    assert mean.median_absolute_error_se == pytest.approx(np.pi / 200, rel=0.3)
    assert mean.cells()[:3] == ["may not exist", "may be infinite", "may be infinite"]
    assert "median |error|" in repr(result)
    assert result["median"].mse < 1


@pytest.mark.parametrize("degrees", [2, 4, 5])
def test_an_average_does_not_hide_the_population_s_tail(degrees):
    formula = "(1 + ((x - m)/s)^2/v)^(-(v + 1)/2) / (s*sqrt(v)*B(v/2, 1/2))"
    line = (-np.inf, np.inf)
    student = Density(formula, line, {"m": line}, v=degrees, s=1e-9)
    rivals = {"mean": np.mean, "median": np.median, "square": lambda x: x @ x}
    result = compare(student, rivals, {"m": 0}, n=30, replicates=200, rng=0)
    # Student's t has the moments below its degrees of freedom, and so has a mean.
    assert (result["mean"].cells()[2] == "may be infinite") == (degrees <= 2)
    assert np.isinf(result["mean"].mse_se) == (degrees <= 4)
    assert (result["square"].cells()[2] == "may be infinite") == (degrees <= 4)
    assert np.isfinite(result["median"].mse_se)


@pytest.mark.parametrize("k", [1, 2, 5])
def test_a_median_of_a_few_cauchy_values_is_heavy_too(k):
    # That of 2k − 1 values has the moments of order below k.
    cauchy = Cauchy(location=0, scale=1)
    x = cauchy.sample((100, 2 * k - 1), rng=0)

    def medians(samples):
        return np.median(samples, axis=1)[None]

    assert inherited_index(cauchy, medians, x[0], medians(x)) == pytest.approx(
        k, rel=1e-3
    )


def test_the_pareto_mle_gains_its_moments_one_by_one():
    study = partial(compare, Pareto(), {"MLE": mle}, {"shape": 1}, rng=0)
    two, four, twenty = (study(n=n, replicates=40_000) for n in (2, 4, 20))
    assert two["MLE"].cells()[0].endswith("± ?")
    assert two["MLE"].cells()[1:3] == ["may be infinite"] * 2
    assert two["MLE"].bias == pytest.approx(1, rel=0.1)
    assert abs(four["MLE"].bias - 1 / 3) < 4 * four["MLE"].bias_se < 0.1
    assert (four["MLE"].mse, four["MLE"].mse_se) == (pytest.approx(1, rel=0.2), np.inf)
    assert abs(twenty["MLE"].mse - 22 / (19 * 18)) < 4 * twenty["MLE"].mse_se < 0.01
    assert "median" not in repr(twenty)


@pytest.mark.parametrize("estimator", [mle, lambda x: 1 / x.mean()])
def test_an_infinite_estimate_is_not_dropped(estimator):
    rate = {"target": lambda mean: 1 / mean, "replicates": 2000, "rng": 0}
    risk = compare(Poisson(), {"": estimator}, {"mean": 1}, n=4, **rate)[""]
    assert risk.failed == 0 and risk.median_absolute_error == pytest.approx(1 / 3)
    with pytest.raises(EstimationError, match="may be infinite"):
        _ = risk.mse


@pytest.mark.parametrize("model", [Normal(variance=1), Exponential()])
def test_a_short_run_of_a_light_tail_keeps_its_figures(model):
    for seed in range(10):
        result = compare(model, {"": mle}, {"mean": 1}, n=10, replicates=100, rng=seed)
        assert result[""].mse == pytest.approx(0.1, rel=0.6)
