"""The error raised when an answer doesn't exist, and the ways to raise it."""

import numpy as np

from mas713._numerics.arrays import Real


class EstimationError(ValueError):
    """The estimate, standard error or bound that was asked for doesn't exist."""


def require(value: Real, condition: Real, reason: str) -> Real:
    """Return `value` where `condition` holds.

    Where it fails, one sample raises `EstimationError` and a batch gets NaN.
    """
    if type(condition) is np.ndarray and condition.ndim:
        return np.where(condition, value, np.nan)
    if not condition:
        raise EstimationError(reason)
    return value


def unless_all_equal(spread: Real, grows: str = "", fix: str = "") -> Real:
    """A measure of spread, for an estimate that doesn't exist if it is 0.

    For an MLE, say how the likelihood `grows` then, and which parameter to `fix`.
    """
    fix += "" if " or " in fix else ", or collect values that differ"
    reason = (
        "No MLE exists: all the values are equal, so the likelihood grows without "
        f"bound {grows}. Fix {fix}."
        if grows
        else "No moment estimate exists: all the values are equal, and every member of "
        f"this family has a positive variance. Fix one parameter{fix}."
    )
    return require(spread, spread > 0, reason)
