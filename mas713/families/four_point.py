"""The lectures' four-point family."""

import numpy as np

from mas713._numerics.special import k_log, k_log_1_minus, log, sqrt
from mas713.domain import COUNTS, PROBABILITY
from mas713.family import Moments, Real, Rows, Sample, Values
from mas713.model import Model


class FourPoint(Model):
    """P(0, 1, 2, 3) = (2θ, θ, 2(1 − θ), 1 − θ) / 3."""

    parameters = {"theta": PROBABILITY}
    support = COUNTS._replace(high=3)
    # floor(x/2) is 0 for the values 0 and 1, and 1 for the values 2 and 3.
    formula = (
        "(2 - x + 2*floor(x/2))/3 * theta**(1 - floor(x/2)) * (1 - theta)**floor(x/2)"
    )
    example = {"theta": 0.4}
    sufficient = ("fraction_low",)

    def log_likelihood(self, x: Sample, theta: Real) -> Real:
        low = x.statistic("fraction_low", lambda k: k <= 1)
        # The factor that is free of θ is 2/3 for the values 0 and 2, and otherwise 1/3.
        constant = x.statistic("mean_log_constant", lambda k: log((2 - k % 2) / 3))
        return x.n * (constant + k_log(low, theta) + k_log_1_minus(1 - low, theta))

    def distribution(self, x: Real, theta: Real) -> Real:
        return np.select([x < 1, x < 2], [2 * theta / 3, theta], (2 + theta) / 3)

    def moments(self, theta: Real) -> Moments:
        return Moments(7 / 3 - 2 * theta, sqrt(4 * theta * (1 - theta) + 2 / 9))

    def information(self, theta: Real) -> Rows:
        return [[1 / (theta * (1 - theta))]]

    def maximise(self, x: Sample) -> Values:
        return (x.statistic("fraction_low", lambda k: k <= 1),)

    def by_moments(self, x: Sample) -> Values:
        # 7/6 − mean/2, written so that the ends 0 and 1 come out exactly.
        return ((7 - 3 * x.mean) / 6,)
