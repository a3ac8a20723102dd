"""The search for the simplest variant of a project that gives the observed numbers."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial
from itertools import chain, product

import numpy as np

from gcn_viewer.core.arrays import Floats, shape_text
from gcn_viewer.core.compare import rewrites
from gcn_viewer.core.compare.fitting import extra_bias, other_weights
from gcn_viewer.core.compare.observed import Observed
from gcn_viewer.core.compare.slips import PROPAGATION_TOPICS, go_together, slips_for
from gcn_viewer.core.compare.variant import Change, Variant
from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.messages import InputError, Message
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.progress import report_progress

# A slip costs 1. So a slip that gives every digit comes before rounding that comes close,
# and a missing activation comes before the guess that Z was given in place of the output.
_BY_HAND_COST, _OTHER_MATRIX_COST = 1.25, 1.5
_BIAS_COST = 1.4
"""Its free numbers fit more easily than a slip that has none."""
_NEAR = 0.25
"""Rounding by hand is tried only on results that are off by less than this share."""
_CLOSER = 0.2
_ROUNDED_BY_HAND = "D_.*inv", "A_norm", "D_.*inv|A_norm|[MTZH]"
_MOST_DECIMALS_BY_HAND = 4
_MOST_PLACES_BY_HAND = 50
_DIGITS_THAT_IDENTIFY = 4


class Fit(Enum):
    EVERY_DIGIT = auto()
    BY_HAND = auto()
    """Every digit, once something is rounded on the way."""
    CLOSE = auto()
    """No further off than rounding on the way can lead."""


@dataclass(frozen=True, eq=False)
class Match:
    variant: Variant
    matrix: str
    values: Floats
    """What the variant gives in the place of the observed numbers."""
    cost: float
    fit: Fit
    places: int
    """In how many places the numbers were looked for."""
    free: int = 0
    """How many of the variant's numbers were fitted to them."""


@dataclass
class Search:
    project: Project
    observed: Observed
    matches: list[Match] = field(default_factory=list)
    refitted: list[Variant] = field(default_factory=list)
    """Variants that match with other weights."""
    tried: list[int] = field(default_factory=lambda: [0, 0, 0])
    """How many variants of no slip, one and two."""

    def __post_init__(self) -> None:
        # A layer's other order of products has matrices of its own, T for M or M for T.
        layers = (
            replace(each, transform_first=not each.transform_first) for each in self.project.layers
        )
        self.reordered = Variant().trace(replace(self.project, layers=tuple(layers)))
        self.own = Variant().trace(self.project)
        if self.observed.matrix not in self.own and self.observed.matrix in self.reordered:
            self.project, self.own, self.reordered = (
                self.reordered.project,
                self.reordered,
                self.own,
            )
        self._slips = slips_for(self.project)
        # If the project stops, a variant that does not has to say which shapes there are.
        variants = (self._trace(Variant((slip,)), self.own) for slip in self._slips)
        self._whole = next(
            (each for each in chain([self.own], variants) if each and not each.stop), self.own
        )
        self._costs = self._fitting_matrices()

    @property
    def nearest_matrix(self) -> str:
        """The one that the numbers were most likely meant to be."""
        return min(self._costs, key=lambda name: self.own_error(name) * (1 + 5 * self._costs[name]))

    @property
    def other_names(self) -> list[str]:
        """Of the matrices that only the other order has, those that the numbers may be."""
        if self.observed.matrix is not None or self.observed.values.size == 1:
            return []
        return [name for name in self.reordered.matrices if name not in self.own.matrices]

    def own_error(self, name: str) -> float:
        """How far the numbers are from the project's matrix, in the place where they fit best."""
        candidates = self.observed.candidates(self.own.matrix(name)) if name in self.own else None
        if candidates is None:
            return np.inf
        return float(np.abs(candidates - self.observed.values).max(axis=(1, 2)).min())

    def run(self) -> Search:
        slips = self._slips
        self._try(Variant(), self.own)
        for name in self.other_names:
            cost = _OTHER_MATRIX_COST * ("output" in self._costs)
            self._check(Variant(), self.reordered, name, cost, roughly=False)
        for done, slip in enumerate(slips):
            report_progress(Message("Trying single slips"), done, len(slips))
            self._try(Variant((slip,)), self.own)
        for done, first in enumerate(slips):
            if any(match.cost < 2 for match in self.matches):
                break
            # The slips are in the order of the computation, so a pair reuses its first's start.
            earlier = self._trace(Variant((first,)), self.own)
            for second in slips[done + 1 :] if earlier else ():
                report_progress(Message("Trying pairs of slips"), done, len(slips))
                if go_together(self.project, first, second):
                    self._try(Variant((first, second)), earlier)
        return self

    def _fitting_matrices(self) -> dict[str, float]:
        """The names that the numbers may have, each with the cost of supposing so."""
        own, observed = self._whole, self.observed
        if observed.matrix is not None and observed.matrix not in own and not own.stop:
            raise InputError(
                "There is no matrix {name}. There are: {known}.",
                name=observed.matrix,
                known=", ".join(own),
            )
        if observed.matrix not in own:
            own.require_complete()
        names = (
            [observed.matrix]
            if observed.matrix
            else [name for name in own if name != f"H{len(self.project.layers)}"]
        )
        fitting = {
            name: found
            for name in names
            if (found := observed.candidates(own.matrix(name))) is not None
        }
        if not fitting:
            raise InputError(
                "The numbers are {given}, which is no part of {name}: that is {shape}. "
                "Give a whole matrix, one row, one column or one cell.",
                given=shape_text(observed.values.shape),
                name=(name := observed.matrix or "output"),
                shape=shape_text(own.matrix(name).shape),
            )
        if (
            observed.values.size == 1
            and observed.significant < _DIGITS_THAT_IDENTIFY
            and "output" in fitting
        ):
            return {"output": 0}  # A short number is in some matrix or other by chance.
        return {
            name: _OTHER_MATRIX_COST * (name != "output" and "output" in fitting)
            for name in fitting
        }

    def _trace(self, variant: Variant, earlier: Trace | None) -> Trace | None:
        with suppress(InputError):
            return variant.trace(self.project, earlier)
        return None

    def _try(self, variant: Variant, earlier: Trace | None) -> None:
        if (trace := self._trace(variant, earlier)) is None:
            return
        count = len(variant.changes)
        self.tried[count] += 1
        for name, cost in self._costs.items():
            if name not in trace or self._check(variant, trace, name, count + cost):
                continue
            is_linear = all(change.topic in PROPAGATION_TOPICS for change in variant.changes)
            bias = (
                extra_bias(trace, name, self.observed)
                if count < 2 and is_linear and not cost
                else None
            )
            if bias and (biased := self._trace(variant.plus(bias), trace)):
                free = self.observed.values.shape[1]
                self._check(
                    variant.plus(bias), biased, name, count + _BIAS_COST, roughly=False, free=free
                )
            if is_linear and not cost and (weights := other_weights(trace, name, self.observed)):
                self.refitted.append(variant.plus(weights))

    def _check(
        self,
        variant: Variant,
        trace: Trace,
        name: str,
        cost: float,
        *,
        roughly: bool = True,
        free: int = 0,
    ) -> bool:
        observed = self.observed
        if name not in trace or (candidates := observed.candidates(trace.matrix(name))) is None:
            return False
        misfit, place = observed.misfit(candidates)
        fit = Fit.EVERY_DIGIT if misfit <= 1 else None
        if (
            fit is None
            and roughly
            and (fit := self._rough_fit(variant, trace, name, candidates, place))
        ):
            cost += _BY_HAND_COST
        if fit:
            self.matches.append(
                Match(variant, name, candidates[place], cost, fit, len(candidates), free)
            )
        return fit is not None

    def _rough_fit(
        self, variant: Variant, trace: Trace, name: str, candidates: Floats, place: int
    ) -> Fit | None:
        observed, exact = self.observed, candidates[place]
        errors = np.abs(exact - observed.values) - observed.lenient
        if errors.max() <= 0:
            return Fit.BY_HAND
        if observed.decimals is None or len(candidates) > _MOST_PLACES_BY_HAND:
            return None
        if errors.max() > _NEAR * np.abs(exact).max():
            return None
        straying = 0.0
        for rounding, is_typical in _roundings(observed.decimals):
            rough = self._trace(variant.plus(rounding), trace)
            found = observed.candidates(rough.matrix(name)) if rough and name in rough else None
            if found is None or found.shape != candidates.shape:
                continue
            if observed.misfit(found[place : place + 1])[0] <= 1:
                return Fit.BY_HAND
            if is_typical:
                straying = max(straying, float(np.abs(found[place] - exact).max()))
        # Coming close is no evidence for a slip, unless the project itself is much further off.
        is_telling = not variant.changes or errors.max() < _CLOSER * self.own_error(name)
        return Fit.CLOSE if errors.max() <= straying and is_telling else None


def _roundings(given: int) -> Iterator[tuple[Change, bool]]:
    """Each with whether someone who gives that many decimals would typically work so."""
    most = min(max(given, 2), _MOST_DECIMALS_BY_HAND)
    typical = max(given - (given > 3), 2)
    for decimals, names, cutting in product(range(1, most + 1), _ROUNDED_BY_HAND, (False, True)):
        rewrite = partial(rewrites.rounded, names, decimals, cutting)
        yield (
            Change(Message("rounding"), rewrite=rewrite),
            decimals == typical and not cutting,
        )
