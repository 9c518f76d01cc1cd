"""Functions of an estimate, and their standard errors."""

import math

import numpy as np
import pytest
from scipy import stats

from mas713 import (
    Binomial,
    Exponential,
    Gamma,
    Normal,
    Poisson,
    mle,
)

D = [1, 2, 3, 6]
Z = stats.norm.ppf(0.975)


@pytest.mark.parametrize("unit", [1, 1e-150, 1e150])
def test_delta_method(unit):
    fit = mle(Gamma(), unit * np.array(D))
    mean = fit.transform(lambda shape, scale: shape * scale)
    assert mean.value == pytest.approx(3 * unit, rel=1e-12, abs=0)
    exact = 3 * unit / math.sqrt(4 * fit.params["shape"])
    assert mean.se == pytest.approx(exact, rel=1e-9, abs=0)


def test_transform_of_a_batch_by_a_function_written_for_numbers():
    fit = mle(Exponential(), [D, [2, 2, 2, 2]], axis=-1)
    logged = fit.transform(lambda mean: math.log(mean))
    np.testing.assert_allclose(logged.value, np.log([3, 2]))
    np.testing.assert_allclose(logged.se, 0.5, rtol=1e-9)


def test_a_function_that_reduces_over_its_arguments_sees_one_sample_at_a_time():
    fit = mle(Normal(), [[1, 3], [0, 8], [2, 2]], axis=-1)
    larger = fit.transform(lambda mean, variance: np.max([mean, variance]))
    np.testing.assert_array_equal(larger.value, [2, 16, np.nan])
    np.testing.assert_array_equal(
        fit.transform(lambda mean: 1 if mean > 3 else 0).value, [0, 1, np.nan]
    )


def test_a_wald_interval_stops_where_the_function_s_range_does():
    variance = mle(Binomial(trials=10), [4]).transform(lambda p: p * (1 - p))
    assert variance.interval() == (pytest.approx(0.24 - Z * 0.2 * 0.024**0.5), 0.25)
    fit = mle(Normal(), [-1, 1, 2])
    ratio = fit.transform(lambda mean, variance: mean**2 / variance)
    assert ratio.interval()[0] == 0
    positive = fit.transform(
        lambda mean, variance: stats.norm.cdf(mean / variance**0.5)
    )
    assert positive.interval()[1] == 1
    # A hump beside the estimate is not the end of the range.
    wavy = fit.transform(lambda mean: 3 * np.sin(mean) - mean / 2)
    assert wavy.interval()[1] == pytest.approx(wavy.value + Z * wavy.se)


def test_a_batch_of_wald_intervals_stays_in_range():
    fit = mle(Poisson(), [[0, 1], [0, 0], [5, 6]], axis=-1)
    low, high = fit.transform(lambda mean: np.exp(-mean)).interval()
    np.testing.assert_allclose(low, [np.exp(-0.5) * (1 - Z / 2), np.nan, 0])
    np.testing.assert_allclose(high, [1, np.nan, np.exp(-5.5) * (1 + Z * 2.75**0.5)])
