from fractions import Fraction

import numpy as np
import pytest

from mas713 import EstimationError, Uniform, quantile_match


def rank(level, n):
    fit = quantile_match(Uniform(lower=0), range(1, n + 1), levels=[level])
    return round(fit.params["upper"] * float(level))


@pytest.mark.parametrize("n", [25, 50, 100])
def test_every_percentile_takes_the_exact_ceiling(n):
    assert [rank(k / 100, n) for k in range(1, 100)] == [
        -(-k * n // 100) for k in range(1, 100)
    ]


def test_levels_however_they_were_made():
    assert rank(5 / 6, 6) == rank(Fraction(5, 6), 6) == 5
    assert rank(np.float32(0.28), 25) == 7
    assert rank(0.1 * 3, 10) == 3
    assert rank(0.2800000001, 25) == 8


def test_levels_in_either_order():
    first, second = (
        quantile_match(Uniform(), [1, 2, 3, 6], pair)
        for pair in ([0.25, 0.75], (0.75, 0.25))
    )
    assert first.params == second.params == {"lower": 0, "upper": 4}


def test_a_standard_error_far_from_zero_is_right_or_refused():
    x = np.linspace(0.1, 0.9, 20)
    fit = quantile_match(Uniform(lower=1e9), 1e9 + x, levels=[0.3])
    exact = (fit.params["upper"] - 1e9) * (0.7 / (0.3 * 20)) ** 0.5
    assert fit.se["upper"] == pytest.approx(exact, rel=3e-5)
    with pytest.raises(EstimationError, match="rounding"):
        _ = quantile_match(Uniform(lower=1e13), 1e13 + x, levels=[0.3]).se
