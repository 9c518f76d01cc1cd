"""A model in symbols: its density, support and parameters, read from text."""

from collections.abc import Mapping
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
import sympy
from sympy import Expr, Symbol

from mas713._numerics.arrays import Array, quietly
from mas713._numerics.quadrature import Integrand
from mas713.domain import Domain
from mas713.symbolic.functions import Is, numerical
from mas713.symbolic.logarithm import SignOf, log_of, stabilised
from mas713.symbolic.parser import parse

PROBES = 12
_OFFSETS = [0.7, 1.15, 1.6, 2.3, 2.7, 3.4, 4.6, 5.3, 6.1, 7.2, 8.3, 9.4]
_FRACTIONS = [0.02, 0.11, 0.19, 0.27, 0.36, 0.44, 0.57, 0.63, 0.72, 0.81, 0.9, 0.98]
CORNERS = (sympy.Abs, sympy.sign, sympy.Min, sympy.Max)
JUMPS = (sympy.sign, sympy.floor, sympy.ceiling)


class Definition:
    """Numerical methods take parameters as an array, one row for each parameter.

    `probes` holds a spread of parameter values, at which claims are tested.
    """

    def __init__(
        self,
        formula: str | Mapping[int, str],
        support: Domain,
        domains: Mapping[str, Domain],
    ) -> None:
        self.domains, self.discrete = domains, support.integer
        self.symbols = {name: _symbol(name, d) for name, d in domains.items()}
        self.low, self.high = (self._end(end) for end in support[:2])
        self.ends = self.function([self.low, self.high], of_x=False)
        self.in_support = self.names_in(self.low, self.high)
        #: An end of a discrete support is a whole number, and so are its parameters.
        self.whole = [
            name
            for name, domain in domains.items()
            if domain.integer or (self.discrete and name in self.in_support)
        ]

        kind = "nonnegative" if self.discrete else "positive"
        self.x = sympy.Symbol(
            "x", **{kind if self.low.is_nonnegative else "real": True}
        )
        if isinstance(formula, str):
            self.density = parse(formula, {**self.symbols, "x": self.x})
        else:
            masses = {k: parse(str(p), self.symbols) for k, p in formula.items()}
            self.density = sympy.Mul(*(p ** Is(self.x, k) for k, p in masses.items()))
        with quietly():
            self.probes = self.probes_given({})
            self.sign = self.sign_given({})
            self.log_density = log_of(self.density, self.sign)
            self.stable_log = stabilised(self.log_density, self.sign)
        self.f, self.log_f = map(self.function, (self.density, self.stable_log))

    def _end(self, end: Any) -> Expr:
        return parse(end, self.symbols) if isinstance(end, str) else exact(end)

    def function(self, expression: Any, of_x: bool = True) -> Any:
        """A NumPy function of x, if asked for, and of every parameter."""
        leading = [self.x] if of_x else []
        return numerical([*leading, *self.symbols.values()], expression)

    def names_in(self, *expressions: Expr) -> tuple[str, ...]:
        return tuple(
            name
            for name, s in self.symbols.items()
            if any(e.has(s) for e in expressions)
        )

    def describe(self, values: Array, names: Any = None) -> str:
        pairs = zip(self.symbols, values, strict=True)
        return ", ".join(f"{k} = {v:.6g}" for k, v in pairs if k in (names or [k]))

    @cached_property
    def integrand(self) -> Integrand:
        return Integrand(
            self.log_f, self.discrete, self.ends, self.centres, self.f, self.locations
        )

    def support(self, params: Array) -> Array:
        """The two ends, for each column of parameters."""
        return np.array(np.broadcast_arrays(*self.ends(*params), params[0])[:2], float)

    def probes_given(self, known: Mapping[str, float], far: bool = False) -> Array:
        """Moderate values of the unknown parameters, and extreme ones if `far`."""
        rng, rows = np.random.default_rng(713), []
        for name, domain in self.domains.items():
            values = _spread(domain.low, domain.high, far)
            values = np.round(values) if name in self.whole else values
            shuffled = np.concatenate([rng.permutation(values) for _ in range(8)])
            rows.append(
                np.full_like(shuffled, known[name]) if name in known else shuffled
            )
        probes = np.array(rows)
        # One end of the support may have to clear the other, wherever that is fixed.
        moving = np.isin([*self.domains], [*set(self.in_support) - set(known)])
        for end in (self.low, self.high):
            if end.is_finite and set(self.names_in(end)) <= set(known):
                place = self.function(end, of_x=False)(*probes[:, 0])
                moved = np.array(rows) + place * moving[:, None]
                inside = map(Domain.reaches, self.domains.values(), moved)
                if place and moving.any():
                    probes = np.hstack([probes, moved[:, np.all([*inside], 0)]])
        low, high = self.support(probes)
        usable = low <= high if self.discrete else low < high
        if not usable.any():
            raise ValueError(
                f"The support is empty: {self.low} must be less than {self.high}."
            )
        return probes[:, usable][:, : None if far else PROBES]

    def points_at(self, probes: Array, far: bool = False) -> Array:
        """Points of the support, one row for each probe."""
        points = np.array(
            [_spread(ends[0], ends[1], far) for ends in self.support(probes).T]
        )
        low = self.support(probes)[0][:, None]
        return np.hstack([low, np.round(points)]) if self.discrete else points

    def sign_given(self, known: Mapping[str, float]) -> SignOf:
        """A test for the sign that an expression keeps at every probe, near or far."""
        probes = self.probes_given(known, far=True)
        points = self.points_at(probes, far=True)

        def sign(expression: Expr) -> int:
            if expression.is_nonnegative or expression.is_nonpositive:
                return 1 if expression.is_nonnegative else -1
            with quietly():
                values = self.function(expression)(points, *probes[..., None])
            return int(np.any(values > 0)) - int(np.any(values < 0))

        return sign

    @quietly()
    def _zeros(self, expression: Expr) -> list[Expr]:
        """The values of x, inside the support, at which an expression is 0."""
        probes, found = self.probes_given({}, far=True), []
        low, high = self.support(probes)
        for root in set(undo(expression, self.x, sympy.S.Zero)):
            root = sympy.cancel(root) if root.is_rational_function() else root
            if not root.has(sympy.I, sympy.zoo, sympy.nan):
                at = self.function(root, of_x=False)(*probes) + 0 * probes[0]
                near = at * (1 + np.array([[0], [1e-3]])) + [[0], [1e-9]]
                on, off = abs(self.function(expression)(near, *probes))
                found += [root] * bool(
                    np.any((low < at) & (at < high) & (on < off / 99))
                )
        return found

    @cached_property
    def _switches(self) -> list[Expr]:
        """Expressions whose signs choose among the pieces of the formula."""
        pairs = (
            pair
            for part in self.density.atoms(*CORNERS)
            for pair in [*combinations(part.args, 2)] or [(part.args[0], 0)]
        )
        return [a - b for a, b in pairs if (a - b).has(self.x)]

    @cached_property
    def corners(self) -> list[Expr]:
        """The values of x at which the formula changes pieces, where that is plain."""
        found = {zeros[0] for e in self._switches if len(zeros := self._zeros(e)) == 1}
        return sorted(found, key=sympy.default_sort_key)

    @cached_property
    def centres(self) -> Any:
        """A function for every corner, and points such as μ in x − μ."""
        parts = {piece for e in self._switches for piece in _pieces(e)}
        parts = set() if self.discrete else parts | self.density.atoms(sympy.Add)
        places = {zero for e in parts if e.has(self.x) for zero in self._zeros(e)}
        endless = self.low.is_infinite and self.high.is_infinite
        return self.function(sorted(places, key=str) or [0] * bool(endless), of_x=False)

    @cached_property
    def locations(self) -> list[bool]:
        """For each parameter, whether it only shifts the distribution."""
        line = bool(self.low.is_infinite and self.high.is_infinite)
        return [
            line and not self.density.xreplace({self.x: self.x + s}).has(s)
            for s in self.symbols.values()
        ]

    def _moved_by(self, functions: Any) -> tuple[str, ...]:
        parts = self.density.atoms(*functions)
        return self.names_in(*(part for part in parts if part.has(self.x)))

    @cached_property
    def in_corners(self) -> tuple[str, ...]:
        return self._moved_by(CORNERS)

    @cached_property
    @quietly()
    def in_edges(self) -> tuple[str, ...]:
        """The parameters that move the support, in its ends or as in max(0, θ − x)."""
        moving = []
        for i, name in enumerate(self.symbols):
            if name in self.in_corners:
                law, other = self.integrand.law(self.probes), self.probes.copy()
                other[i] = np.roll(other[i], 1)
                lost = self.log_f(law.points, *other[..., None]) == -np.inf
                moving += [name] * bool(np.sum(law.weights * lost) > 1e-6)
        return (*self.in_support, *moving)

    @cached_property
    def in_jumps(self) -> tuple[str, ...]:
        return self._moved_by(JUMPS)

    @cached_property
    def oscillates(self) -> bool:
        """Whether a sine or cosine of x can go through any number of cycles."""
        waves = [w for w in self.density.atoms(sympy.sin, sympy.cos) if w.has(self.x)]
        if self.low.is_infinite or self.high.is_infinite:
            return bool(waves)
        rates = (wave.args[0].diff(self.x) for wave in waves)
        return not set(self.names_in(*rates)) <= set(self.in_support)


def undo(place: Expr, symbol: Symbol, value: Expr) -> list[Expr]:
    """Candidates for the symbol, if place = value. Unlike `solve`, it always ends."""
    if place == symbol:
        return [value]
    inner, *others = (part for part in place.args if part.has(symbol))
    if others:
        top = sympy.numer(sympy.together(place - value)).as_poly(symbol)
        return list(sympy.roots(top)) if top is not None and top.degree() <= 2 else []
    values = []
    if place.is_Add:
        values = [value - (place - inner)]
    elif place.is_Mul:
        values = [value / place.as_independent(symbol)[0]]
    elif place.func is sympy.exp:
        values = [sympy.log(value)]
    elif place.is_Pow and inner == place.exp:
        values = [sympy.log(value) / sympy.log(place.base)]
    elif place.is_Pow:
        root, reflected = (v ** (1 / place.exp) for v in (value, -value))
        values = [root, -root, -reflected]
    elif hasattr(place, "inverse"):
        values = [place.inverse()(value)]
    return [found for each in values for found in undo(inner, symbol, each)]


def _pieces(expression: Expr) -> set[Expr]:
    """Every form that an expression takes between its corners."""
    for part in expression.atoms(*CORNERS):
        inner = part.args[0]
        forms = {sympy.Abs: (inner, -inner), sympy.sign: (1, -1)}.get(
            part.func, part.args
        )
        changed = (expression.xreplace({part: sympy.S(form)}) for form in forms)
        return {piece for each in changed for piece in _pieces(each)}
    return {expression}


def exact(value: float) -> Expr:
    """The number that was meant: 1/3 for 0.333…, and 2π for 6.283…."""
    if not np.isfinite(value):
        return sympy.S(value)
    for unit in (sympy.S.One, sympy.pi):
        guess = unit * sympy.Rational(value / float(unit)).limit_denominator(100)
        if abs(value) < 100 and float(guess) == value:
            return guess
    return sympy.Rational(str(value))


def _symbol(name: str, domain: Domain) -> sympy.Symbol:
    kind = "positive" if domain.low >= 0 else "negative" if domain.high <= 0 else "real"
    return sympy.Symbol(name, **{kind: True})


def _spread(low: float, high: float, far: bool) -> Array:
    extremes = np.geomspace(1e-5, 1e7, 10 * far)
    if np.isfinite(low) and np.isfinite(high):
        return low + (high - low) * np.append(_FRACTIONS, extremes / (1 + extremes))
    if np.isfinite(low) or np.isfinite(high):
        offsets = np.append(_OFFSETS, extremes)
        return low + offsets if np.isfinite(low) else high - offsets
    return np.append(
        0.6 * np.array(_OFFSETS) - 2.5, extremes * np.resize([1, -1], 10 * far)
    )
