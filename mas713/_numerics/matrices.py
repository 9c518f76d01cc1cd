"""The inverse of an information matrix."""

import functools
from collections.abc import Callable, Sequence

import numpy as np

from mas713._numerics.arrays import Real, Rows, where
from mas713._numerics.digits import FIRM, is_lengthened, with_enough_digits
from mas713._numerics.special import sqrt


def inverse_root(rows: Rows) -> tuple[Rows, Real]:
    """S with SSᵀ the inverse of a symmetric matrix, by Cholesky's elimination.

    Also the matrix's firmness: 1 if it is diagonal, and 0 or NaN if it is singular,
    or beyond the range of floats. The entries may be mpmath's numbers.
    """
    k = len(rows)
    left = [list(row) for row in rows]
    root: list[list[Real]] = [[1.0 * (i == j) for j in range(k)] for i in range(k)]
    firmness: Real = 1.0
    for i in range(k):
        pivot = left[i][i]
        firmness = np.minimum(firmness, pivot / abs(rows[i][i]))
        if not is_lengthened(pivot):
            firmness = where(pivot > 1e-305, firmness, 0.0)
        for j in range(i + 1, k):
            ratio = left[i][j] / pivot
            left[j] = [a - ratio * b for a, b in zip(left[j], left[i], strict=True)]
            for row in root:
                row[j] = row[j] - ratio * row[i]
        for row in root:
            row[i] = row[i] / sqrt(pivot)
    return root, firmness


def exact_inverse_root(formula: Callable[..., Rows], params: Sequence[Real]) -> Rows:
    """`inverse_root` of a formula's matrix, in as many digits as that takes."""

    def entries(*params: Real) -> tuple[Real, ...]:
        root, firmness = inverse_root(formula(*params))
        return firmness, *(entry for row in root for entry in row)

    finite = np.isfinite(sum(params))
    _, *flat = with_enough_digits(
        entries, params, lambda rough: ~np.greater(rough[0], FIRM) & finite
    )
    k = round(len(flat) ** 0.5)
    return [flat[i : i + k] for i in range(0, len(flat), k)]


def length(row: Sequence[Real]) -> Real:
    """The Euclidean length, even where its square would overflow."""
    return functools.reduce(np.hypot, row, 0.0)
