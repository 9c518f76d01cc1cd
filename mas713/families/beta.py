"""The beta family."""

from scipy import special

from mas713._numerics.roots import newton, solve
from mas713._numerics.special import change_in, digamma, exp, log_gamma, sqrt, trigamma
from mas713._numerics.statistics import one_minus_geometric_means, pq_minus_variance
from mas713.domain import POSITIVE, Domain
from mas713.errors import require, unless_all_equal
from mas713.families._quantiles import match_beta
from mas713.family import Moments, Real, Rng, Rows, Sample, Values
from mas713.model import Model


class Beta(Model):
    """Density x^(alpha−1) (1−x)^(beta−1) / B(alpha, beta) for 0 < x < 1."""

    parameters = {"alpha": POSITIVE, "beta": POSITIVE}
    support = Domain(0, 1)
    formula = (
        "gamma(alpha + beta) / (gamma(alpha) * gamma(beta))"
        " * x**(alpha - 1) * (1 - x)**(beta - 1)"
    )
    example = {"alpha": 2.0, "beta": 3.5}
    sufficient = ("mean_log", "mean_log_complement")
    cancels_for_large = ("alpha", "beta")
    translations = {"a shape1 theta": "alpha=...", "b shape2": "beta=..."}

    def log_likelihood(self, x: Sample, alpha: Real, beta: Real) -> Real:
        log_b = log_gamma(alpha) + log_gamma(beta) - log_gamma(alpha + beta)
        powers = (alpha - 1) * x.mean_log + (beta - 1) * x.mean_log_complement
        return x.n * (powers - log_b)

    def distribution(self, x: Real, alpha: Real, beta: Real) -> Real:
        return special.betainc(alpha, beta, x)

    def inverse(self, level: Real, alpha: Real, beta: Real) -> Real:
        return special.betaincinv(alpha, beta, level)

    def draw(self, rng: Rng, n: int, alpha: Real, beta: Real) -> Real:
        return rng.beta(alpha, beta, n)

    def moments(self, alpha: Real, beta: Real) -> Moments:
        p, q, total = 1 / (1 + beta / alpha), 1 / (1 + alpha / beta), alpha + beta
        sd = sqrt(p * q) / sqrt(total + 1)  # Here p = α/(α + β) and q = 1 − p.
        skewness = 2 * (q - p) / (sd * (total + 2))
        kurtosis = (1.5 * skewness**2 * (total + 2) - 6) / (total + 3)
        return Moments(p, sd, skewness, kurtosis)

    def score(self, x: Sample, alpha: Real, beta: Real) -> Values:  # ℓ′/n
        for_alpha = x.mean_log + change_in(digamma, alpha, by=beta)
        return for_alpha, x.mean_log_complement + change_in(digamma, beta, by=alpha)

    def information(self, alpha: Real, beta: Real) -> Rows:
        first, cross = -change_in(trigamma, alpha, by=beta), -trigamma(alpha + beta)
        return [[first, cross], [cross, -change_in(trigamma, beta, by=alpha)]]

    def maximise(self, x: Sample, alpha: Real = None, beta: Real = None) -> Values:
        if alpha is None and beta is None:
            gap = one_minus_geometric_means(x)  # 1 − GM(x) − GM(1 − x)
            gap = unless_all_equal(gap, grows="with alpha + beta", fix="one of them")
            logs = x.mean_log, x.mean_log_complement
            start = [(1 + exp(m) / gap) / 2 for m in logs]  # Takes ψ(a) ≈ log(a − 1/2).
            return newton(self.score, self.information, x, start)
        # Either unknown, a, solves ψ(a + b) − ψ(a) = −m. The left is roughly b/a.
        b, m = (alpha, x.mean_log_complement) if beta is None else (beta, x.mean_log)
        found = solve(lambda a: m + change_in(digamma, a, by=b), -b / m)
        return (found, beta) if alpha is None else (alpha, found)

    def by_moments(self, x: Sample, alpha: Real = None, beta: Real = None) -> Values:
        p, q = x.mean, -x.mean_minus(1)  # These estimate α/(α + β) and β/(α + β).
        if beta is not None:
            return beta * p / q, beta
        if alpha is not None:
            return alpha, alpha * q / p
        # The variance is pq/(α + β + 1), so α + β = (pq − variance)/variance.
        total = pq_minus_variance(x) / unless_all_equal(x.sd) / x.sd
        total = require(total, total > 0, _TOO_SPREAD)
        return total * p, total * q

    by_quantiles = staticmethod(match_beta)


_TOO_SPREAD = (
    "No moment estimate exists: the variance is mean × (1 − mean) or more, and every "
    "beta distribution has less. For 0s and 1s, try Binomial(trials=1)."
)
