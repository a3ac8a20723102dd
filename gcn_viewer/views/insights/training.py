"""Training: the loss and the accuracy by epoch, beside the embedding as it is now."""

import math
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from gcn_viewer.core.arrays import Floats
from gcn_viewer.core.maths.rounding import concise
from gcn_viewer.core.messages import tr
from gcn_viewer.core.model.training import Training
from gcn_viewer.core.training.outcome import measures_of
from gcn_viewer.state.scene import Scene
from gcn_viewer.views.insights.embedding import EmbeddingPlot, embedded
from gcn_viewer.views.insights.plots import LARGEST
from gcn_viewer.views.kit.theme import Theme


class TrainingPlot(EmbeddingPlot):
    def __init__(self) -> None:
        super().__init__(3)
        embedding, loss, accuracy = self.plots
        self.ci.clear()
        self.ci.addItem(loss, 0, 0)
        self.ci.addItem(accuracy, 1, 0)
        self.ci.addItem(embedding, 0, 1, rowspan=2)
        self._theme: Theme | None = None
        self._training: Training | None = None
        self._lines: list[Any] = []
        self._marks: list[Any] = []
        self._is_projected = False

    def title(self, scene: Scene) -> str:
        return tr("Training: epoch {epoch}", epoch=scene.project.training.epoch)

    def sentence(self, scene: Scene) -> str:
        trace = scene.trace
        if not len(scene.project.training.curves):
            return tr("Nothing has been trained yet.")
        if trace.stop or scene.trace.matrix("output").has_hidden:
            return ""
        measures = measures_of(trace)
        splits = {"train": tr("training"), "validation": tr("validation"), "test": tr("test")}
        shares = (
            f"{title} {share:.1%}"
            for name, title in splits.items()
            if (share := measures[f"{name}_accuracy"]) is not None
        )
        loss = concise(measures["train_loss"] or 0, 3)
        return tr("Training loss: {loss}. Accuracy: {shares}.", loss=loss, shares=", ".join(shares))

    def take(self, numbers: Floats | None) -> None:
        """An axis keeps its direction from one epoch to the next."""
        if numbers is not None and numbers.shape == self.points.shape and self._is_projected:
            numbers = numbers * np.where((numbers * self.points).sum(axis=0) < 0, -1, 1)
        super().take(numbers)

    def show_scene(self, scene: Scene, depth: int, theme: Theme) -> None:
        self._is_projected = embedded(scene).shape[1] > 2
        super().show_scene(scene, depth, theme)
        if theme != self._theme:
            self._theme, self._training = theme, None
            self._dress_curves(theme)
        if (training := scene.project.training) is not self._training:
            self._training = training
            self._draw_curves(training)

    def frame_points(self) -> None:
        """Only once they outgrow the view or shrink within it, so that they are seen to move."""
        if len(self.points):
            view = np.array(self.plots[0].viewRange()).T
            low, high = self.points.min(axis=0), self.points.max(axis=0)
            is_inside = (view[0] <= low).all() and (high <= view[1]).all()
            if not is_inside or (high - low < 0.4 * (view[1] - view[0])).any():
                self.plots[0].autoRange(padding=0.25)

    def _dress_curves(self, theme: Theme) -> None:
        splits = (
            (tr("training"), theme.link, Qt.PenStyle.SolidLine),
            (tr("validation"), theme.hot, Qt.PenStyle.DashLine),
        )
        self._lines, self._marks = [], []
        for index, title in enumerate((tr("loss"), tr("accuracy"))):
            plot = self.dress(index + 1, tr("epoch") * index, title, theme)
            if not index:
                self.legend(plot, theme)
            for name, ink, stroke in splits:
                pen = pg.mkPen(ink, width=2 * theme.scale, style=stroke)
                self._lines.append(pg.PlotCurveItem(pen=pen, name=name, connect="finite"))
                plot.addItem(self._lines[-1])
            self._marks.append(pg.InfiniteLine(pen=pg.mkPen(theme.quiet)))
            plot.addItem(self._marks[-1])
        self.letter(theme)

    def _draw_curves(self, training: Training) -> None:
        curves, length = np.minimum(training.curves, LARGEST), max(training.settings.epochs, 1)
        for line, values in zip(self._lines, curves.T, strict=True):
            line.setData(
                np.where(values < 0, np.nan, values) if (values >= 0).any() else values[:0]
            )
        # Room for the whole run, so that the axes stand still.
        end = max(math.ceil((len(curves) - 1) / length), 1) * length
        tops = float(curves[:, :2].max(initial=0)) or 1.0, 1.0
        for plot, mark, top in zip(self.plots[1:], self._marks, tops, strict=True):
            mark.setValue(training.epoch)
            plot.setRange(xRange=(0, end), yRange=(0, top), padding=0.04)
