"""A typed model's likelihood surface, with SymPy's derivatives, ends and corners.

An end of the support or a corner that involves several unknowns takes the place of one
of them, so that the search still has a box.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import sympy
from sympy import Expr, Symbol

from mas713._numerics.arrays import Array, Real
from mas713._numerics.surface import Placing, Surface, at_the_value
from mas713.domain import REAL
from mas713.errors import EstimationError
from mas713.model import Model
from mas713.sample import Sample
from mas713.symbolic.averages import Averages
from mas713.symbolic.definition import Definition, exact, undo
from mas713.symbolic.functions import Sign, numerical, slope
from mas713.symbolic.logarithm import split
from mas713.symbolic.working.signs import between

_BRACKETS = " To allow an estimate on the edge, write its range in square brackets."


class TypedSurface(Surface):
    def __init__(
        self, model: Model, formulas: Definition, unknown: tuple[str, ...]
    ) -> None:
        super().__init__(model, unknown)
        self._formulas = formulas
        if any(not d.closed and d != REAL for d in self.domains):
            self.advice = _BRACKETS
        # SymPy can't differentiate these by their first argument.
        hard = formulas.density.atoms(sympy.zeta, sympy.besseli, sympy.polygamma)
        self._by_differences = any(self._moving(each.args[0]) for each in hard)
        self._symbols = list(formulas.symbols.values())
        self._free = [formulas.symbols[name] for name in unknown]
        self._changes: dict[Symbol, Expr] = {}
        self.limits, self.corners = [], []
        log_f = formulas.stable_log
        places = [
            *((c, None) for c in formulas.corners),
            (formulas.low, 0),
            (formulas.high, 1),
        ]
        for place, which in sorted(places, key=lambda pair: self._turn(*pair)):
            i, placing = self._coordinate(place)
            if placing and which is None:
                self.corners.append((i, placing))
            elif placing and which is not None:
                own = self._free[i] in formulas.symbols.values()
                falls = own and formulas.sign(place.diff(self._free[i])) <= 0
                self.limits.append((i, which if falls else 1 - which, which, placing))
            elif which is not None and self._moving(place):
                if self._turn(place, which) < 3:
                    raise EstimationError(
                        f"Make the end {place} a parameter in its own right."
                    )
                log_f += sympy.log(Sign((-1) ** which * (formulas.x - place)))
        originals = [s.xreplace(self._changes) for s in formulas.symbols.values()]
        self._originals = numerical(self._symbols, originals)
        self._averages = Averages(
            log_f.xreplace(self._changes), formulas.x, self._symbols, self._free
        )
        self.smooth = not (self.limits or self.has_corners)

    def _turn(self, place: Expr, which: int | None) -> int:
        """An end where the density is 0 stops no climb, so it is the last served."""
        several, formulas = len(self._moving(place)) > 1, self._formulas
        if which is None:
            return 1 + several
        ends = formulas.support(formulas.probes)[which]
        return 3 * (
            several and np.allclose(formulas.f(ends, *formulas.probes), 0, atol=1e-6)
        )

    def _moving(self, place: Expr) -> list[int]:
        names = self._formulas.names_in(place)
        return [i for i, name in enumerate(self.unknown) if name in names]

    def _placing(self, place: Expr, i: int) -> Any:
        """A function for the value of coordinate i at which `place` is x."""
        formulas, symbol, target = self._formulas, self._free[i], sympy.Dummy(real=True)
        for root in undo(place, symbol, target):
            undone = formulas.function([root.subs(target, place), symbol], of_x=False)
            if np.allclose(*undone(*formulas.probes)):
                return numerical(
                    [formulas.x, *self._symbols], root.subs(target, formulas.x)
                )
        raise EstimationError(
            f"The likelihood can't be searched: {place} must only rise or only fall "
            f"with {symbol}. Make it a parameter in its own right."
        )

    def _coordinate(self, place: Expr) -> tuple[int, Placing | None]:
        """The coordinate that moves an end or a corner: an unknown, or the place."""
        moving, changed = self._moving(place), place.xreplace(self._changes)
        if len(moving) == 1 and changed == place:
            return moving[0], self._placing(place, moving[0])
        taken = [i for i, *_ in [*self.limits, *self.corners]]
        for i in sorted(range(len(self._free)), key=lambda i: self.domains[i] != REAL):
            old, new = self._free[i], sympy.Dummy(real=True)
            roots = undo(changed, old, new) if changed.has(old) else []
            if i not in taken and roots and (len(roots) == 1 or old.is_positive):
                change = {old: roots[0]}
                self._changes = {
                    k: v.xreplace(change) for k, v in self._changes.items()
                }
                self._changes |= change
                self._free[i] = self._symbols[self.places[i]] = new
                self.domains[i] = REAL
                return i, at_the_value
        return 0, None

    @cached_property
    def proved(self) -> bool:  # type: ignore[override]
        """Whether the model is a full exponential family, with log f = Σ ηⱼ Tⱼ + ⋯.

        ℓ is concave in the ηⱼ. If their Jacobian is never 0, a point at which the score
        is 0 is stationary in them too, and so is the global maximum.
        """
        x, log_f = self._formulas.x, self._formulas.log_density
        powers = [abs(p.exp) for p in log_f.atoms(sympy.Pow) if p.exp.is_Number]
        if not self.smooth or self.whole.any() or max(powers, default=0) > 4:
            return False
        terms = split(sympy.expand(log_f, log=False), x).items()
        natural = [c for g, c in terms if g.has(x) and c.has(*self._free)]
        if len(natural) != len(self._free) or any(g.has(*self._free) for g, _ in terms):
            return False
        jacobian = sympy.Matrix(natural).jacobian(self._free).det(method="laplace")
        inside = {
            s: between(exact(d.low), exact(d.high))
            for s, d in zip(self._free, self.domains, strict=True)
        }
        return bool(sympy.factor(jacobian.xreplace(inside)).is_nonzero)

    def originals(self, *params: Real) -> Sequence[Real]:
        return self._originals(*params)

    # SymPy has no formula for the survival function, so censored data go without it.

    def value(self, x: Sample, params: Sequence[Real]) -> tuple[Real, Real]:
        if x.censored is None:
            return self._averages.value(x.against(*params), params)
        value, noise = super().value(x, params)
        return value, 100 * noise

    def slopes(self, x: Sample, params: Sequence[Real], box: Real) -> Sequence[Array]:
        if x.censored is None and not self._by_differences:
            return self._averages.slopes(x, params)
        return super().slopes(x, params, box)

    @cached_property
    def _scores(self) -> Callable[..., list[Array]]:
        log_f, symbols = self._formulas.stable_log, self._formulas.symbols
        return self._formulas.function([slope(log_f, symbols[k]) for k in self.unknown])

    def density_scores(
        self, points: Array, weights: Array, params: Array
    ) -> list[Array]:
        if self._by_differences:
            return super().density_scores(points, weights, params)
        return [
            score + np.zeros_like(points) for score in self._scores(points, *params)
        ]
