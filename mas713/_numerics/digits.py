"""Where floats would lose the answer, run the same formula again in mpmath.

This is what lets a family's formulas stand as the lecture writes them.
"""

import functools
import importlib
from collections.abc import Callable
from typing import Any

import numpy as np

from mas713._numerics.arrays import Array, Real

Formula = Callable[..., Any]
_mpmath = functools.partial(importlib.import_module, "mpmath")
#: Below this firmness, an inverse matrix worked out in floats has under ten digits.
FIRM = 1e-5


def is_lengthened(value: Real) -> bool:
    return type(value) is np.ndarray and value.dtype == object


def lengthened(values: Real) -> Array:
    """The same numbers, as an array of mpmath's."""
    return np.frompyfunc(_mpmath().mpmathify, 1, 1)(np.atleast_1d(values))


def in_either_precision(in_floats: Formula, in_mpmath: Formula) -> Formula:
    """A function of floats or of mpmath's numbers; `in_mpmath` gets mpmath first."""

    def function(*args: Real) -> Real:
        if not any(map(is_lengthened, args)):
            return in_floats(*args)
        exact = functools.partial(in_mpmath, _mpmath())
        return np.frompyfunc(exact, len(args), 1)(*args)

    return function


def with_enough_digits(formula: Formula, args: Any, doubt: Formula) -> Any:
    """`formula(*args)`, redone wherever `doubt` of its result in floats is true.

    The arguments are numbers, arrays or samples. The result may be a tuple.
    """
    rough = formula(*args)
    if not np.count_nonzero(doubtful := doubt(rough)):
        return rough
    several = isinstance(rough, tuple)
    mask, *results = np.broadcast_arrays(doubtful, *(rough if several else [rough]))

    def chosen(arg: Any) -> Any:
        places = np.arange(np.prod(np.shape(arg), dtype=int)).reshape(np.shape(arg))
        rows = [0] if places.size == 1 else np.broadcast_to(places, mask.shape)[mask]
        if hasattr(arg, "in_extra_digits"):
            return (arg if places.size == 1 else arg.take(rows)).in_extra_digits
        return lengthened(np.ravel(arg)[rows])

    # A formula loses about as many digits as its arguments have, up to four times over.
    size = max(np.nanmax(np.abs(a)) for a in args if not hasattr(a, "in_extra_digits"))
    with _mpmath().workdps(50 + min(350, 4 * np.log10(1 + size))):
        exact = formula(*map(chosen, args))
    results = [np.array(result) for result in results]
    for result, entries in zip(results, exact if several else [exact], strict=True):
        found = np.asarray(entries, dtype=complex)
        result[mask] = found if np.iscomplexobj(result) else found.real
    return tuple(result[()] for result in results) if several else results[0][()]
