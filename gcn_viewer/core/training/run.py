"""A run of many epochs: one epoch's record, computed again and again with the new weights."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import replace
from typing import Any

import numpy as np

from gcn_viewer.core.arrays import Array, Floats, dense
from gcn_viewer.core.engine.forward import forward
from gcn_viewer.core.engine.matrix import Axis, Matrix, made_from
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.graph import TRAIN, VALIDATION, Targets
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.model.table import Table
from gcn_viewer.core.model.training import CURVES, Moments
from gcn_viewer.core.progress import report_progress
from gcn_viewer.core.training.backward import epoch_of, logits_in, trained_parameters
from gcn_viewer.core.training.loss import losses
from gcn_viewer.core.training.trimming import trimmed

MEMORY_CAP = 128 * 2**20

State = dict[str, Array]
"""The parameters and Adam's averages, by name."""


class _Replay:
    """The operations that lead from what changes to `results`. It owns its matrices."""

    def __init__(self, results: Iterable[Matrix], changing: Iterable[str]) -> None:
        order, names = made_from(results), set(changing)
        self._inputs = [matrix for matrix in order if matrix.name in names]
        stale, self._steps = set(self._inputs), []
        for matrix in order:
            if hasattr(matrix.operation, "epoch") or not stale.isdisjoint(
                matrix.operation.operands
            ):
                stale.add(matrix)
                self._steps.append(matrix)

    def run(self, state: State, epoch: int) -> None:
        for matrix in self._inputs:
            matrix.overwrite(state[matrix.name])
        for matrix in self._steps:
            operation: Any = matrix.operation
            if hasattr(operation, "epoch"):
                operation = replace(operation, epoch=epoch)
            matrix.overwrite(operation.compute())


class Run:
    """Goes on from the project's weights. Raises TraceStopped if that cannot begin."""

    def __init__(self, project: Project, epochs: int | None = None) -> None:
        own = project.training.settings
        self._project, self.settings = (
            project,
            own if epochs is None else replace(own, epochs=epochs),
        )
        (trace := epoch_of(project)).require_complete()
        of_graphs = logits_in(trace).axes[0] is Axis.GRAPH
        self._targets = [
            project.nodes.targets(split, of_graphs=of_graphs) for split in (TRAIN, VALIDATION)
        ]
        measured = np.concatenate([each.rows for each in self._targets])
        self._logits = logits_in(trimmed(forward(project, trace), measured))
        trace = trimmed(trace, self._targets[0].rows)
        self._parameters = [*trained_parameters(project)]
        self._next = {name: trace.matrices[f"new_{name}"] for name, *_ in self._parameters}
        self._next |= {
            f"old_{name}": each for name, each in trace.matrices.items() if f"old_{name}" in trace
        }
        self._epoch = _Replay(self._next.values(), self._next)
        self._test = _Replay([self._logits], self._next)

        self.first = self.epoch = self._best = project.training.epoch
        self._state = self._best_state = {name: trace[name] for name in self._next}
        self._curves = np.full((self.first + self.settings.epochs + 1, len(CURVES)), -1.0)
        earlier = project.training.curves[: self.first]
        self._curves[: len(earlier)], self._curves[self.first] = (
            earlier,
            self._measured(self._state),
        )
        self.kept = {self.epoch: self._state}
        """Earlier epochs. Past the memory cap, every other one goes."""
        self._stride = 1
        self._ahead: State | None = None
        self.ending: Message | None = None if self.settings.epochs else self._finished()
        self.has_diverged = False

    def advance(self, epochs: int) -> None:
        with np.errstate(all="ignore"), ThreadPoolExecutor(1) as helper:
            for _ in range(epochs):
                if self.ending:
                    return
                report_progress(Message("Training"), self.epoch - self.first, self.settings.epochs)
                self._step(helper)

    def result(self) -> Project:
        """As it stands, or after stopping early, as it was at its best."""
        is_early = self.ending and self._has_stalled()
        return self._with(
            *((self._best, self._best_state) if is_early else (self.epoch, self._state))
        )

    def at(self, epoch: int) -> Project:
        """At the nearest epoch that is kept."""
        kept = {**self.kept, self.epoch: self._state}
        nearest = min(kept, key=lambda each: abs(each - epoch))
        return self._with(nearest, kept[nearest])

    def _updated(self, state: State, epoch: int) -> State:
        self._epoch.run(state, epoch)
        return {name: matrix.values for name, matrix in self._next.items()}

    def _step(self, helper: Executor) -> None:
        state = self._ahead or self._updated(self._state, self.epoch)
        # Another core measures the new weights, while this one already updates them again.
        measuring = helper.submit(copy_context().run, self._measured, state)
        is_last = self.epoch + 2 == len(self._curves)
        self._ahead = None if is_last else self._updated(state, self.epoch + 1)
        measures = measuring.result()
        if not np.isfinite(
            [*measures, *(each.sum() for each in (self._logits.values, *state.values()))]
        ).all():
            self.has_diverged = True
            self.ending = Message(
                "Training diverged in epoch {epoch}: the numbers grew past 1.8e308. The weights "
                "from before it are kept. Try a lower learning rate.",
                epoch=self.epoch + 1,
            )
            return
        self.epoch, self._state = self.epoch + 1, state
        self._curves[self.epoch] = measures
        if measures[1] < self._curves[self._best, 1]:
            self._best, self._best_state = self.epoch, state
        self._keep()
        if self._has_stalled():
            self.ending = Message(
                "Stopped early in epoch {epoch}. The weights are those of epoch {best}, where the "
                "validation loss was lowest.",
                epoch=self.epoch,
                best=self._best,
            )
        elif self.epoch == len(self._curves) - 1:
            self.ending = self._finished()

    def _finished(self) -> Message:
        return Message("Trained up to epoch {epoch}.", epoch=self.epoch)

    def _has_stalled(self) -> bool:
        return (
            bool(len(self._targets[1].rows))
            and 0 < self.settings.patience <= self.epoch - self._best
        )

    def _measured(self, state: State) -> list[float]:
        self._test.run(state, 0)
        pairs = [score(dense(self._logits.values), targets) for targets in self._targets]
        return [pair[place] for place in (0, 1) for pair in pairs]

    def _keep(self) -> None:
        if (self.epoch - self.first) % self._stride == 0:
            self.kept[self.epoch] = self._state
        if 8 * sum(each.size for each in self._state.values()) * len(self.kept) > MEMORY_CAP:
            self._stride *= 2
            self.kept = dict([*self.kept.items()][::2])

    def _with(self, epoch: int, state: State) -> Project:
        layers, moments = {layer.id: layer for layer in self._project.layers}, []
        for name, layer, key in self._parameters:
            layers[layer.id] = layers[layer.id].with_parameter(key, Table(state[name]))
            if f"old_m_{name}" in state:
                moments.append(
                    Moments(
                        layer.id, key, dense(state[f"old_m_{name}"]), dense(state[f"old_v_{name}"])
                    )
                )
        curves = self._curves[: self.epoch + 1].copy()
        training = replace(
            self._project.training, epoch=epoch, moments=tuple(moments), curves=curves
        )
        kept = self._project.layers if epoch == self.first else tuple(layers.values())
        return replace(self._project, layers=kept, training=training)


def score(logits: Floats, targets: Targets) -> tuple[float, float]:
    """The loss and the accuracy, or −1 for both if there are no targets, or too few columns."""
    if not len(targets.rows) or targets.classes.max() >= logits.shape[1]:
        return -1.0, -1.0
    is_right = logits.take(targets.rows, axis=0).argmax(axis=1) == targets.classes
    return float(losses(logits, targets).mean()), float(is_right.mean())
