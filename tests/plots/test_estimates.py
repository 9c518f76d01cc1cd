import matplotlib.pyplot as plt
import numpy as np
import pytest
from scipy import stats

from mas713 import (
    Exponential,
    Gamma,
    Poisson,
    Uniform,
    compare,
    datasets,
    mle,
    mom,
    plots,
)

X = datasets.births()


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def test_fits_are_drawn_in_their_methods_colours():
    ax = plots.plot_fit(mle(Gamma(), X), mom(Gamma(), X))
    assert [line.get_color() for line in ax.lines] == [
        plots.COLORS[k] for k in ("mle", "mom")
    ]
    x, y = ax.lines[1].get_data()
    exact = stats.gamma.pdf(x, X.mean() ** 2 / X.var(), scale=X.var() / X.mean())
    np.testing.assert_allclose(y, exact)


def test_a_discrete_fit_is_drawn_at_whole_numbers_out_to_its_tail():
    x, y = mle(Poisson(), [0, 1, 1, 4]).plot().lines[0].get_data()
    np.testing.assert_allclose([x, y], [range(7), stats.poisson.pmf(range(7), 1.5)])


def test_qq_plot():
    x, y = plots.plot_qq(mle(Exponential(), [3, 1])).lines[0].get_data()
    np.testing.assert_allclose([x, y], [-2 * np.log([0.75, 0.25]), [1, 3]])


def test_profile_shows_its_peak_and_interval():
    fit = mle(Gamma(), X)
    curve, _, interval = fit.profile("shape").plot().lines
    assert curve.get_xdata()[curve.get_ydata().argmax()] == fit.params["shape"]
    assert max(curve.get_ydata()[[0, -1]]) < -4
    np.testing.assert_allclose(interval.get_ydata(), -stats.chi2.ppf(0.95, 1) / 2)


def test_an_irregular_profile_has_no_interval():
    curve, _ = mle(Uniform(), X).profile("upper").plot().lines
    # The curve goes far enough past the maximum to be seen to fall.
    assert -20 < curve.get_ydata()[-1] < -4


def test_comparison_has_a_panel_for_each_parameter():
    result = compare(
        Gamma(), {"MLE": mle, "MoM": mom}, {"shape": 3, "scale": 2}, n=20, rng=0
    )
    for ax, truth in zip(result.plot(), (3, 2), strict=True):
        heights, edges, _ = ax.patches[0].get_data()
        assert heights @ np.diff(edges) == pytest.approx(0.99, abs=0.01)
        assert ax.lines[0].get_xdata()[0] == truth


def test_a_heavy_tail_is_counted_but_left_off_the_plot():
    ax = mle(Exponential(), [*range(1, 50), 1e6]).plot()
    heights, edges, _ = ax.patches[0].get_data()
    assert (edges[-1], heights @ np.diff(edges)) == pytest.approx((49, 49 / 50))
    assert ax.patches[0].get_label() == "data (1 off the plot)"
