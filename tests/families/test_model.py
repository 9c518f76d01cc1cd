"""Mistakes in naming a model get a message that says what to write."""

import math

import pytest

from mas713 import (
    Binomial,
    Exponential,
    Gamma,
    Normal,
    Pareto,
    Uniform,
    bootstrap,
    compare,
    crlb,
    fisher_information,
    mle,
    mom,
    quantile_match,
)

D = [1, 2, 3, 6]


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: Gamma(shpe=3), "Did you mean 'shape'"),
        (lambda: Gamma(rate=2), r"Write scale=1/rate"),
        (lambda: Exponential(rate=2), r"Write mean=1/rate"),
        (lambda: Normal(sd=2), r"Write variance=sd\*\*2"),
        (lambda: Normal(mu=2), "Write mean="),
        (lambda: crlb(Normal(), at={"mean": 0, "sd": 1}, n=1), "Write variance="),
        (lambda: Gamma(shape=-1), r"must lie in \(0, ∞\)"),
        (lambda: Gamma(shape="3"), "one finite number"),
        (lambda: Gamma(shape=float("nan")), "one finite number"),
        (lambda: Gamma(1, 2, 3), "takes shape, scale"),
        (lambda: Gamma(1, shape=2), "just once"),
        (lambda: Binomial(), r"write Binomial\(trials=...\)"),
        (lambda: Binomial(trials=2.5), "trials must lie in"),
        (lambda: Uniform(3, 1), "lower must be less"),
        (lambda: Gamma().sample(3), "needs a value for shape and scale"),
        (lambda: Gamma(1, 1).sample((10**6, 10**6)), "past the limit"),
        (lambda: Pareto(0.001).sample(50, rng=0), "too large for a float"),
        (lambda: Gamma(1, 1).quantile(50), "between 0 and 1"),
        (lambda: mle(Gamma(3, 2), D), "nothing to estimate"),
        (lambda: crlb(Gamma(), at={"shape": 3}, n=1), "needs a value for scale"),
        (lambda: crlb(Gamma(), at=[3, 2], n=1), "by name"),
        (
            lambda: crlb(Gamma(scale=1), at={"shape": 3, "scale": 2}, n=1),
            "already fixes",
        ),
        (lambda: crlb(Exponential(), at={"mean": 3}, n=0), "whole number"),
        (lambda: mle(Gamma(), D).interval("shape", level=95), "write 0.95"),
        (lambda: mle(Gamma(), D).interval("rate"), "Write scale="),
        (lambda: mle(Gamma(scale=1), D).interval("scale"), "is known"),
        (
            lambda: mle(Gamma(), D).interval("shape", method="bca"),
            '"profile" or "wald"',
        ),
        (lambda: mle(Gamma(), D).transform(lambda a, b: a * b), "it has shape, scale"),
        (lambda: mom(Gamma(), D).profile("shape"), r"write mle\("),
        (lambda: quantile_match(Exponential(), D, levels=[50]), "write 0.5"),
        (lambda: quantile_match(Gamma(), D, levels=[0.5]), r"levels=\[0.25, 0.75\]"),
        (lambda: quantile_match(Gamma(), D, levels=[0.5, 0.5]), "must differ"),
    ],
)
def test_bad_value(call, advice):
    with pytest.raises(ValueError, match=advice):
        call()


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: mle(Gamma, D), r"write mle\(Gamma\(\), ...\)"),
        (lambda: crlb(Gamma, at={}, n=1), r"write crlb\(Gamma\(\), ...\)"),
        (lambda: mom(D, Gamma()), "The model comes first"),
        (lambda: quantile_match(D, Gamma(), [0.5]), "The model comes first"),
        (lambda: compare({"MLE": mle}, Gamma(), n=3), "The model comes first"),
        (lambda: bootstrap(D), r"write bootstrap\(mle"),
        (lambda: fisher_information(Exponential(), at={"mean": 1}), "'n'"),
    ],
)
def test_bad_type(call, advice):
    with pytest.raises(TypeError, match=advice):
        call()


def test_loglik_broadcasts_and_is_minus_infinity_outside_the_space():
    heights = Uniform(lower=0).loglik([1, 2], upper=[-1, 1.5, 2, 4])
    assert heights[:2].tolist() == [-float("inf")] * 2
    assert heights[2:] == pytest.approx([-1.3862943611, -2.7725887222])
    assert Gamma().loglik(D, shape=[[1], [2], [3]], scale=[1, 2]).shape == (3, 2)


def test_loglik_at_another_value_of_a_known_end():
    heights = Uniform(0, 7).loglik(D, upper=[5, 10])
    assert heights == pytest.approx([-math.inf, -4 * math.log(10)])
    exact = math.log(math.comb(9, 2) / 2**9)
    assert Binomial(5, 0.5).loglik([2], trials=9) == pytest.approx(exact)


def test_a_binomial_with_very_many_trials_keeps_its_digits():
    # The central term is 1/√(πk) × (1 − 1/(8k) + …) for 2k trials.
    k = 5 * 10**8
    model, exact = Binomial(2 * k, 0.5), -math.log(math.pi * k) / 2 - 1 / (8 * k)
    assert [model.logpdf(k), model.loglik([k])] == pytest.approx([exact] * 2, rel=1e-13)
