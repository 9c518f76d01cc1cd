"""The binomial family, with a known number of trials."""

from scipy import special

from mas713._numerics.special import k_log, k_log_1_minus, log_choose, sqrt
from mas713.domain import COUNTS, PROBABILITY
from mas713.family import Moments, Real, Rng, Rows, Sample, Values
from mas713.model import Model


class Binomial(Model):
    """Each observation counts the successes in `trials` trials of probability p."""

    parameters = {"trials": COUNTS._replace(low=1), "p": PROBABILITY}
    support = COUNTS._replace(high="trials")
    formula = "binomial(trials, x) * p**x * (1 - p)**(trials - x)"
    example = {"trials": 20, "p": 0.3}
    sufficient = ("mean",)
    must_be_known = ("trials",)
    cancels_for_large = ("trials",)
    translations = {"n m size": "trials=...", "prob": "p=..."}

    def log_likelihood(self, x: Sample, trials: Real, p: Real) -> Real:
        m = self.known["trials"]
        ways = x.statistic("mean_log_choose", lambda k: log_choose(m, k))
        return x.n * (ways + k_log(x.mean, p) + k_log_1_minus(trials - x.mean, p))

    def distribution(self, x: Real, trials: Real, p: Real) -> Real:
        return special.betaincc(x + 1, trials - x, p)

    def draw(self, rng: Rng, n: int, trials: Real, p: Real) -> Real:
        return rng.binomial(int(trials), p, n)

    def moments(self, trials: Real, p: Real) -> Moments:
        return Moments(trials * p, sqrt(trials * p * (1 - p)))

    def information(self, trials: Real, p: Real) -> Rows:
        # The first row and column belong to `trials`, and are never used.
        return [[None, None], [None, trials / (p * (1 - p))]]

    def maximise(self, x: Sample, trials: Real) -> Values:
        return trials, x.mean / trials

    by_moments = maximise
