"""Values with counts: a column for each sample, and no counts if each occurs once.

Columns are padded to one length by values whose count is 0.
"""

from typing import Any

import numpy as np
from scipy import special

from mas713._numerics.arrays import Array

Table = tuple[Array, Array | None]
#: A search runs on a condensed table if there are more distinct values than this.
LONG = 1500


def columns(array: Array, chosen: Any) -> Array:
    """Some columns, laid out so that NumPy's inner loop is long and copies little."""
    flat = array.reshape(len(array), -1)
    if isinstance(chosen, slice):
        return flat[:, chosen]
    by_rows = flat.flags.c_contiguous and len(chosen) >= len(array)
    return flat.take(chosen, 1) if by_rows else flat.T[chosen].T


def in_order(values: Array, counts: Array | None) -> Table:
    if (values[:-1] <= values[1:]).all():
        return values, counts
    if counts is None:
        return np.sort(values, axis=0), None
    order = values.argsort(axis=0)
    return np.take_along_axis(values, order, 0), np.take_along_axis(counts, order, 0)


def at_ranks(ordered: Array, counts: Array | None, ranks: Array) -> Array:
    """`ranks` has a row for each order statistic, and may differ between samples."""
    if counts is None:
        return ordered[ranks.astype(int) - 1]
    if counts.ndim == 1:
        return ordered[np.searchsorted(counts.cumsum(), ranks)]
    below = counts.cumsum(axis=0)
    places = np.array([(below[:-1] < rank).sum(axis=0) for rank in ranks])
    return np.take_along_axis(ordered, places, 0)


def select(values: Array, counts: Array | None, wanted: Array) -> Table:
    if values[0].size == 1 and wanted.any():
        flags = wanted.ravel()
        return values[flags], None if counts is None else counts[flags]
    order = np.argsort(~wanted, axis=0, kind="stable")[: wanted.sum(0).max(initial=1)]
    kept = np.take_along_axis(wanted * (1.0 if counts is None else counts), order, 0)
    values = np.take_along_axis(values, order, 0)
    return np.where(kept > 0, values, values[0]), kept


def join(observed: Table, censored: Table) -> tuple[Array, Array, Array]:
    counts = [np.ones_like(v) if c is None else c for v, c in (observed, censored)]
    flags = [np.zeros_like(observed[0], bool), counts[1] > 0]
    return (
        np.concatenate([observed[0], censored[0]]),
        np.concatenate(counts),
        np.concatenate(flags),
    )


def collapse(ordered: Array, counts: Array | None) -> Table:
    """List each distinct value once, if that shortens the table by a tenth."""
    flat = ordered.reshape(len(ordered), -1)
    new = flat[1:] != flat[:-1]
    rows, width = 1 + new.sum(axis=0).max(), flat.shape[1]
    if rows > 0.9 * len(flat):
        return ordered, counts
    cell = np.vstack([np.zeros(width, int), new.cumsum(axis=0)]) * width + range(width)
    values = np.tile(flat[-1], rows)
    values[cell] = flat
    weights = None if counts is None else counts.ravel()
    totals = np.bincount(cell.ravel(), weights, len(values)).astype(float)
    shape = (rows, *ordered.shape[1:])
    return values.reshape(shape), totals.reshape(shape)


def condense(ordered: Array, counts: Array | None) -> Table:
    """Put two values for each run of neighbours, with the run's mean and variance.

    Runs shorten towards the ends, so that the extreme values stay as they are.
    """
    x, shape = ordered.ravel(), (-1, *ordered.shape[1:])
    if len(x) <= LONG:
        return ordered, counts
    logits = np.linspace(-1, 1, 150) * np.log(len(x))
    starts = np.unique(
        np.append((len(x) * special.expit(logits)).astype(int), len(x) - 1)
    )
    lengths, weights = (
        np.diff(starts, append=len(x)),
        1 if counts is None else counts.ravel(),
    )
    sizes = lengths if counts is None else np.add.reduceat(weights, starts)
    above = x - x[starts].repeat(lengths)
    mean = np.add.reduceat(terms := weights * above, starts) / sizes
    terms *= above
    sd = np.sqrt(np.maximum(np.add.reduceat(terms, starts) / sizes - mean * mean, 0))
    last = x[starts + lengths - 1]
    pairs = (x[starts] + [mean - sd, mean + sd]).clip(x[starts], last)
    return pairs.T.reshape(shape), (sizes / 2).repeat(2).reshape(shape)
