"""Training: the loss and the accuracy by epoch, beside the embedding as it is now."""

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
from gcn_viewer.views.kit.theme import Theme


class TrainingPlot(EmbeddingPlot):
    def __init__(self) -> None:
        super().__init__(3)
        embedding, loss, accuracy = self.plots
        self.ci.clear()
        self.ci.addItem(loss, 0, 0)
        self.ci.addItem(accuracy, 1, 0)
        self.ci.addItem(embedding, 0, 1, rowspan=2)
        self._curves: tuple[Training, Theme] | None = None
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
        if self._curves == (training := scene.project.training, theme):
            return
        self._curves = training, theme
        splits = (
            (tr("training"), theme.link, Qt.PenStyle.SolidLine),
            (tr("validation"), theme.hot, Qt.PenStyle.DashLine),
        )
        for index, title in enumerate((tr("loss"), tr("accuracy"))):
            plot = self.dress(index + 1, tr("epoch") * index, title, theme)
            if not index:
                self.legend(plot, theme)
            for values, (name, ink, stroke) in zip(
                training.curves.T[2 * index :], splits, strict=False
            ):
                if (values >= 0).any():
                    line = pg.mkPen(ink, width=2 * theme.scale, style=stroke)
                    plot.plot(np.where(values < 0, np.nan, values), pen=line, name=name)
            plot.addItem(pg.InfiniteLine(training.epoch, pen=pg.mkPen(theme.quiet)))
            highest = 1.0 if index else float(training.curves[:, :2].max(initial=0)) or 1.0
            plot.setRange(
                xRange=(0, max(len(training.curves) - 1, 1)), yRange=(0, highest), padding=0.04
            )
        self.letter(theme)
