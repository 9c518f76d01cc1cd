"""An unbounded likelihood keeps its interior peak, and the fit says what is higher."""

from functools import cache
from math import inf

import mpmath
import numpy as np
import pytest
from scipy import special, stats

from mas713 import Cauchy, Density, EstimationError, mle

P, R = (0, inf), (-inf, inf)
STUDENT = "(1 + ((x - m)/s)^2/v)^(-(v + 1)/2) / (s*sqrt(v)*B(v/2, 1/2))"
LOGNORMAL = "exp(-(log(x - c) - m)^2/(2*s^2))/((x - c)*s*sqrt(2*pi))"
GAMMA = "(x - c)^(a - 1)*exp(-(x - c)/s)/(gamma(a)*s^a)"
MIXTURE = "(exp(-(x - m)^2/(2*s^2))/s + exp(-x^2/2))/(2*sqrt(2*pi))"
MODELS = {
    "student": (STUDENT, R, {"v": P, "m": R, "s": P}),
    "known tails": (STUDENT.replace("v", "3"), R, {"m": R, "s": P}),
    "lognormal": (LOGNORMAL, ("c", inf), {"c": P, "m": R, "s": P}),
    "gamma": (GAMMA, ("c", inf), {"a": P, "c": R, "s": P}),
    "mild gamma": (GAMMA, ("c", inf), {"a": (1, inf), "c": R, "s": P}),
    "mixture": (MIXTURE, R, {"m": R, "s": P}),
    "precision": (
        "(sqrt(t)*exp(-t*(x - m)^2/2) + exp(-x^2/2))/(2*sqrt(2*pi))",
        R,
        {"m": R, "t": P},
    ),
    "mild mixture": (MIXTURE, R, {"m": R, "s": (0.1, inf)}),
}
SAMPLES = 50


@cache
def typed(name):
    return Density(*MODELS[name])


@pytest.mark.parametrize(
    ("name", "how"),
    [
        ("student", "as s shrinks to 0 with m on one observation"),
        ("mixture", "as s shrinks to 0 with m on one observation"),
        ("precision", "as t grows with m on one observation"),
        ("lognormal", "as c approaches the smallest observation"),
        ("gamma", "as c approaches the smallest observation"),
        ("known tails", None),
        ("mild gamma", None),
        ("mild mixture", None),
    ],
)
@pytest.mark.parametrize("n", [40, 4000])
def test_a_spike_is_named_if_there_is_one(name, how, n):
    shown = repr(mle(typed(name), stats.lognorm.rvs(0.5, 1, size=n, random_state=3)))
    assert shown.startswith("Local")
    assert f"without limit {how}" in shown if how else "spike" not in shown


def test_the_lognormal_s_spike_is_real_though_floats_cannot_reach_it():
    x = stats.lognorm.rvs(0.5, 1, size=40, random_state=3)
    gap = mpmath.mpf("1e-1000")
    logs = [mpmath.log(gap + (value - x.min())) for value in x]
    m = sum(logs) / 40
    s = mpmath.sqrt(sum((y - m) ** 2 for y in logs) / 40)
    height = sum(mpmath.log(mpmath.npdf(y, m, s)) - y for y in logs)
    assert height > mle(typed("lognormal"), x).loglik + 1000


def check(name, samples, peaks):
    """`peaks` is the height of a peak found by other means, or −∞."""
    model, batch = typed(name), mle(typed(name), samples, axis=-1)
    known = peaks > -inf
    assert known.sum() > SAMPLES / 3
    assert (batch.loglik[known] >= peaks[known] - 1e-6).all()
    for x, height in zip(samples[::8], batch.loglik[::8], strict=True):
        if np.isnan(height):
            with pytest.raises(EstimationError, match="No MLE"):
                mle(model, x)
        else:
            assert mle(model, x).loglik == pytest.approx(height)
    return batch


def test_a_mixture_has_the_peak_that_em_finds():
    x = np.random.default_rng(0).normal(size=(20, SAMPLES)) + [[0], [2]] * 10
    m, s, other = 2, 1, np.exp(-(x**2) / 2)
    with np.errstate(all="ignore"):
        for _ in range(1000):
            own = np.exp(-(((x - m) / s) ** 2) / 2) / s
            m = np.average(x, 0, own / (own + other))
            s = np.average((x - m) ** 2, 0, own / (own + other)) ** 0.5
        heights = np.log((stats.norm.pdf(x, m, s) + stats.norm.pdf(x)) / 2).sum(0)
    batch = check("mixture", x.T, np.where(s > 0.01, heights, -inf))
    assert np.nanmin(batch.params["s"]) > 1e-4


def summits(profile):
    """The highest inner peak in each column, unless the last row is higher."""
    inner = (profile[1:-1] > profile[:-2]) & (profile[1:-1] > profile[2:])
    best = np.where(inner, profile[1:-1], -inf).max(0)
    return np.where(best > profile[-1], best, -inf)


def test_student_s_t_has_the_peak_of_its_profile():
    x = np.random.default_rng(0).standard_t(3, (30, 1, SAMPLES))
    v, m, s = np.geomspace(0.3, 1e4, 40)[:, None], 0, 1
    for _ in range(150):  # EM, for each v.
        weights = (v + 1) / (v + ((x - m) / s) ** 2)
        m = (weights * x).sum(0) / weights.sum(0)
        s = (weights * (x - m) ** 2).mean(0) ** 0.5
    check("student", x[:, 0].T, summits(stats.t.logpdf(x, v, m, s).sum(0)))


@pytest.mark.parametrize("n", [8, 30])
def test_a_threshold_has_the_peak_of_its_profile(n):
    x = np.random.default_rng(0).gamma(4, size=(n, 1, SAMPLES)) + 1e4
    y = x - x.min(0) + np.geomspace(1e-6, 1e3, 200)[:, None]
    logs = np.log(y)
    profile = (stats.norm.logpdf(logs, logs.mean(0), logs.std(0)) - logs).sum(0)
    check("lognormal", x[:, 0].T, summits(profile))
    if n == 30:
        gap = np.log(y.mean(0)) - logs.mean(0)
        a = 0.5 / gap
        for _ in range(8):
            a -= (np.log(a) - special.psi(a) - gap) / (1 / a - special.polygamma(1, a))
        profile = stats.gamma.logpdf(y, a, scale=y.mean(0) / a).sum(0)
        check("gamma", x[:, 0].T, summits(profile))


@pytest.mark.parametrize("centre", [0, 1.3, 10, -1e6])
def test_a_peak_with_no_curvature_is_the_built_in_family_s(centre):
    model, x = Density("1/(pi*(1 + (x - t)^2))", R, {"t": R}), [centre - 1, centre + 1]
    fit = mle(model, x)
    assert fit.params["t"] == pytest.approx(centre, abs=1e-6, rel=0) and fit.unique
    assert fit.loglik == pytest.approx(mle(Cauchy(scale=1), x).loglik)
    with pytest.raises(EstimationError, match="no curvature"):
        fit.interval("t", method="wald")
    batch = mle(model, [x, [0, 1]], axis=-1)
    assert batch.params["t"] == pytest.approx([fit.params["t"], 0.5], abs=1e-7)
    assert np.isnan(batch.se["t"]).tolist() == [True, False]


def test_a_peak_can_lack_curvature_in_one_direction_alone():
    formula = "exp(-(x - t^2)^2/(2*s^2))/(s*sqrt(2*pi))"
    fit = mle(Density(formula, R, {"t": R, "s": P}), [-3, 1, 2])
    assert fit.params == pytest.approx({"t": 0, "s": (14 / 3) ** 0.5}, abs=1e-6)


@pytest.mark.parametrize(
    ("formula", "support", "names"),
    [
        ("2*min((x - a)/(p*(b - a)), (b - x)/((1 - p)*(b - a)))/(b - a)", "a b", "abp"),
        ("2*min((x - a)/(p*s), (1 - (x - a)/s)/(1 - p))/s", "a a+s", "psa"),
        ("2*min((x - c + u)/u, (c + v - x)/v)/(u + v)", "c-u c+v", "ucv"),
        ("2*min((x - a)/u, (a + u + v - x)/v)/(u + v)", "a a+u+v", "auv"),
    ],
)
def test_a_corner_that_several_unknowns_move(formula, support, names):
    ranges = {"a": R, "b": R, "c": R, "p": (0, 1)}
    model = Density(formula, support.split(), {k: ranges.get(k, P) for k in names})
    fit = mle(model, stats.triang.rvs(0.3, 1, 3, size=30, random_state=1))
    assert fit.loglik == pytest.approx(-27.017393, abs=1e-6)
    ends = model.support_at(fit.params)[:2]
    assert ends == pytest.approx((0.8887, 3.8186), abs=1e-4)
