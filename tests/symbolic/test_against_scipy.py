"""Typed models against SciPy's densities and a brute-force search.

Each class is a unit of work for xdist.
"""

import numpy as np
import pytest

from mas713 import EstimationError, mle
from mas713._numerics.search import LARGE_BATCH, search
from tests.symbolic.scipy_laws import LAWS, brute_force, draw, loglik, typed

N = 30


def attempt(model, x):
    try:
        return mle(model, x)
    except EstimationError:
        return None


class Checks:
    def test_nothing_is_higher_unless_the_fit_says_so(self, name):
        model = typed(name)
        for x in draw(name, (2, N), seed=1):
            best, inside = brute_force(name, x, reach=4)
            if fit := attempt(model, x):
                # An end that is a sum of estimates can miss its value by a rounding.
                values = np.outer([*fit.params.values()], [1, 1 + 1e-14])
                values[0, 1] = values[0, 0]
                assert fit.loglik == pytest.approx(loglik(name, x, values).max())
                spike = not inside and "without limit" in repr(fit)
                assert fit.loglik >= best - 1e-7 or spike
            else:  # A refusal is true if the highest ground is at a limit of the model.
                with np.errstate(all="ignore"):
                    top = search(model, model.read(x), {}).params
                gaps = abs(top[:, None] - [0, 1, x.min(), x.max()])
                assert gaps.min() < 1e-6 or gaps.max() > 1e3
                assert not inside or loglik(name, x, top[:, None]) > best

    def test_a_batch_equals_its_rows(self, name):
        model = typed(name)
        # Only a smooth model is treated differently in a large batch.
        rows = LARGE_BATCH if model.surface({}).smooth else 4
        samples = draw(name, (rows, N), seed=2)
        batch = mle(model, samples, axis=-1)
        assert batch.ok.any()
        for i in {0, 1, 2, batch.ok.argmin()}:
            fit = attempt(model, samples[i])
            assert batch.ok[i] == bool(fit)
            if fit:
                row = {key: values[i] for key, values in batch.params.items()}
                assert row == pytest.approx(fit.params, rel=1e-6)

    def test_units_and_origin_change_nothing_else(self, name):
        model, x = typed(name), draw(name, N, seed=3)
        if "s" not in model.unknown:
            assert attempt(model, x[::-1]).params == pytest.approx(mle(model, x).params)
            return
        fit = attempt(model, x)
        for shift, scale in [(1e3, 1e-3), (-3e7, 1e5)]:
            shift *= "m" in model.unknown
            moved = attempt(model, shift + scale * x)
            assert bool(moved) == bool(fit)
            if fit:
                back = moved.params | {"s": moved.params["s"] / scale}
                back |= {"m": (back["m"] - shift) / scale} if shift else {}
                assert back == pytest.approx(fit.params, rel=1e-6, abs=1e-6)
                assert moved.unique == fit.unique
                assert ("spike" in repr(moved)) == ("spike" in repr(fit))


def part(index):
    return pytest.mark.parametrize("name", [*LAWS][index::4])


@part(0)
class TestFirstQuarter(Checks): ...


@part(1)
class TestSecondQuarter(Checks): ...


@part(2)
class TestThirdQuarter(Checks): ...


@part(3)
class TestFourthQuarter(Checks): ...
