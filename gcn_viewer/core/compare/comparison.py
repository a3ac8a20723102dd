"""Two traces side by side, as a third trace whose steps show one minus the other."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from gcn_viewer.core.arrays import first_non_finite, frozen, largest_cell
from gcn_viewer.core.compare.operations import Difference
from gcn_viewer.core.compare.variant import PRIME, Variant
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.engine.trace import Step, Trace
from gcn_viewer.core.maths.expression import Cell
from gcn_viewer.core.maths.notation import Word, row
from gcn_viewer.core.maths.rounding import concise
from gcn_viewer.core.messages import Message, tr
from gcn_viewer.core.model.convention import LIBRARY_TITLES, PRESETS, Library

_Pair = tuple[Step | None, Step | None]


@dataclass(frozen=True)
class Parting:
    """The first step at which two computations differ."""

    step: Step
    cell: Cell | None
    """Where they differ most. None if one of them stops."""
    sentence: Message


@dataclass(frozen=True)
class Rival:
    """A variant to show beside the project, with a title that fits above a matrix."""

    variant: Variant
    title: Message
    preset: Library | Literal[""] = ""

    @classmethod
    def of_preset(cls, name: str) -> Rival:
        variant = Variant.of_preset(name)
        return cls(variant, variant.title, PRESETS[name].library)

    def beside(self, ours: Trace, earlier: Trace | None = None) -> Comparison:
        theirs = self.variant.trace(ours.project, earlier, primed=True)
        conventions = {layer.convention for layer in ours.project.layers}
        # The project goes by its library's name only while it is just that library's preset.
        named = (LIBRARY_TITLES[each.library] for each in PRESETS.values() if {each} == conventions)
        return Comparison(ours, theirs, next(named, Message("Project")), self.title)


@dataclass(frozen=True, eq=False)
class Comparison:
    ours: Trace
    theirs: Trace
    our_title: Message
    their_title: Message

    @cached_property
    def parting(self) -> Parting | None:
        for our_step, their_step in self._pairs:
            for step, title in ((our_step, self.our_title), (their_step, self.their_title)):
                if step and step.stops:
                    return Parting(
                        step,
                        None,
                        Message(
                            "They first part at {step}, where {title} stops. {cause}",
                            step=step.heading.title,
                            title=title,
                            cause=step.sentence,
                        ),
                    )
            gaps = self._difference(our_step, their_step)
            if gaps and any(gaps.extent) and (step := our_step or their_step):
                cell = Cell(gaps, *largest_cell(gaps.values))
                return Parting(step, cell, self._parting_sentence(step, cell))
        return None

    @property
    def sentence(self) -> Message:
        if self.parting:
            return self.parting.sentence
        return Message(
            "On this graph {ours} and {theirs} agree at every step.",
            ours=self.our_title,
            theirs=self.their_title,
        )

    @cached_property
    def trace(self) -> Trace:
        steps = tuple(self._step(*pair) for pair in self._pairs)
        shown = {matrix.name: matrix for step in steps for matrix in step.matrices}
        return replace(self.ours, matrices={**self.ours.matrices, **shown}, steps=steps)

    @cached_property
    def _pairs(self) -> list[_Pair]:
        """Every step of either, in order, with its counterpart."""
        ours, theirs = (
            {step.key: step for step in side.steps} for side in (self.ours, self.theirs)
        )
        keys, place = list(ours), 0
        for key in theirs:
            if key not in ours:
                keys.insert(place, key)
            place = keys.index(key) + 1
        # A layer may have a preparation of its own on one side, and share the first on the other.
        return [
            (
                ours.get(key) or ours.get((None, key[1])),
                theirs.get(key) or theirs.get((None, key[1])),
            )
            for key in keys
        ]

    def _step(self, our_step: Step | None, their_step: Step | None) -> Step:
        own = [step for step in (our_step, their_step) if step]
        step = max(own, key=lambda each: each.key[0] is not None)
        behind = tuple(matrix for each in own for matrix in each.matrices)
        code = next((each.heading.code for each in own[::-1] if each.heading.code), "")
        if (gaps := self._difference(our_step, their_step)) is None:
            alone = next((each for each in own if each.stops), step)
            title = self.our_title if alone is our_step else self.their_title
            sentence = Message("{title} alone: {sentence}", title=title, sentence=alone.sentence)
            return replace(alone, sentence=sentence)
        assert isinstance(gaps.operation, Difference)
        first, second = gaps.operation.first, gaps.operation.second
        return replace(
            step,
            heading=replace(step.heading, code=code),
            sentence=self._sentence_at(step, their_step),
            formula=row(gaps.link, "=", first.link, "−", second.link),
            layout=(first, "−", second, "=", gaps),
            result=gaps,
            captions={first: self.our_title, second: self.their_title},
            behind=behind,
        )

    def _sentence_at(self, step: Step, theirs: Step | None) -> Message:
        """Where the two part, what the other side does there is the reason."""
        if not (self.parting and self.parting.step.key == step.key and theirs):
            return self.sentence
        ours = next((each for each in self.ours.steps if each.key == step.key), None)
        if ours and str(ours.sentence) == str(theirs.sentence):
            return self.sentence
        return Message(
            "{sentence} {title}: {reason}",
            sentence=self.sentence,
            title=self.their_title,
            reason=theirs.sentence,
        )

    @cached_property
    def _differences(self) -> dict[_Pair, Matrix | None]:
        return {}

    def _difference(self, our_step: Step | None, their_step: Step | None) -> Matrix | None:
        """Of the step's result, unless only another of its matrices differs."""
        if (our_step, their_step) not in self._differences:
            found = None
            for first, second in self._counterparts(our_step, their_step):
                if (gaps := _subtracted(first, second)) and (found is None or any(gaps.extent)):
                    found = gaps
                    if any(gaps.extent):
                        break
            self._differences[our_step, their_step] = found
        return self._differences[our_step, their_step]

    def _counterparts(self, ours: Step | None, theirs: Step | None) -> list[tuple[Matrix, Matrix]]:
        if any(step and step.stops for step in (ours, theirs)):
            return []
        if ours and theirs and ours.result and theirs.result:
            named = {matrix.name.removesuffix(PRIME): matrix for matrix in theirs.matrices}
            new = [each for each in ours.matrices if self.ours.home(each) is ours]
            pairs = [(ours.result, theirs.result)]
            if ours.key[1] == "degree":  # A sender's degree may be a matrix of its own.
                pairs.append((_senders_degree(ours), _senders_degree(theirs)))
            return pairs + [(each, named[each.name]) for each in new if each.name in named]
        # Where only one side turns A round, the other goes on with A itself.
        if (step := ours or theirs) and step.result and step.key[1] in ("transpose", "symmetrise"):
            our_graph, their_graph = (self._oriented(side) for side in (self.ours, self.theirs))
            return [(step.result, their_graph) if ours else (our_graph, step.result)]
        return []

    def _oriented(self, trace: Trace) -> Matrix:
        return next(trace.matrices[name] for name in ("A_T", "A_sym", "A") if name in trace)

    def _parting_sentence(self, step: Step, cell: Cell) -> Message:
        operation = cell.matrix.operation
        assert isinstance(operation, Difference)
        rows, columns = self.ours.labels(operation.first)
        values = [side.at(cell.row, cell.column) for side in (operation.first, operation.second)]
        digits = next(
            (
                count
                for count in range(3, 17)
                if len({concise(value, count) for value in values}) > 1
            ),
            3,
        )
        return Message(
            "They first part at {step}: {name}[{row}, {column}] is "
            "{first} ({ours}) against {second} ({theirs})."
            if (other := operation.second.name.removesuffix(PRIME)) == operation.first.name
            else "They first part at {step}: {name}[{row}, {column}] is "
            "{first} ({ours}), where {other} has {second} ({theirs}).",
            other=other,
            step=step.heading.title,
            name=operation.first.name,
            row=rows[cell.row],
            column=columns[cell.column],
            first=concise(values[0], digits),
            second=concise(values[1], digits),
            ours=self.our_title,
            theirs=self.their_title,
        )


def _senders_degree(step: Step) -> Matrix:
    assert step.result
    return next((each for each in step.matrices if each.name.startswith("D_col")), step.result)


def _subtracted(first: Matrix, second: Matrix) -> Matrix | None:
    if first.shape != second.shape:
        return None
    operation = Difference(first, second)
    with np.errstate(all="ignore"):
        values = frozen(operation.compute())
    meaning = Message("The first matrix minus the second")
    gaps = Matrix(f"{first.name}_difference", Word(tr("difference")), meaning, operation, values)
    return gaps if first_non_finite(values) is None else None
