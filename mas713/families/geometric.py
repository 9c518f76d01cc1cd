"""The geometric family."""

from mas713._numerics.special import k_log_1_minus, log, sqrt
from mas713.domain import COUNTS, PROBABILITY
from mas713.family import Moments, Real, Rng, Rows, Sample, Values
from mas713.model import Model


class Geometric(Model):
    """P(X = x) = p (1 − p)^(x−1) for x = 1, 2, …: the trials up to a first success."""

    parameters = {"p": PROBABILITY._replace(half_open=True)}
    support = COUNTS._replace(low=1)
    formula = "p * (1 - p)**(x - 1)"
    example = {"p": 0.3}
    sufficient = ("mean",)
    translations = {"prob theta": "p=...", "mean": "p=1/mean"}

    def log_likelihood(self, x: Sample, p: Real) -> Real:
        return x.n * (log(p) + k_log_1_minus(x.mean - 1, p))

    def log_survival(self, x: Real, p: Real) -> Real:
        return k_log_1_minus(x, p)

    def draw(self, rng: Rng, n: int, p: Real) -> Real:
        return rng.geometric(p, n)

    def moments(self, p: Real) -> Moments:
        return Moments(1 / p, sqrt(1 - p) / p)

    def information(self, p: Real) -> Rows:
        return [[1 / (p**2 * (1 - p))]]

    def maximise(self, x: Sample) -> Values:
        return (1 / x.mean,)

    by_moments = maximise
