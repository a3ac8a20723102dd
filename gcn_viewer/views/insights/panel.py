"""The panel that takes the stage's place while a plot is shown."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QSlider, QStackedWidget

from gcn_viewer.core.messages import tr
from gcn_viewer.core.teaching.spectra import DEEPEST
from gcn_viewer.state.tasks import Worker
from gcn_viewer.state.trainer import Trainer
from gcn_viewer.state.workspace import Workspace
from gcn_viewer.views.kit.controls import STRETCH, Controls, Panel, beside, label, paragraph
from gcn_viewer.views.kit.theme import Appearance

if TYPE_CHECKING:
    from gcn_viewer.views.insights.embedding import EmbeddingPlot
    from gcn_viewer.views.insights.smoothing import SmoothingPlot

PLOTTED = "embedding", "smoothing", "training"
_PATIENCE = 0.03


def new_plot(insight: str) -> EmbeddingPlot | SmoothingPlot:
    from gcn_viewer.views.insights.embedding import EmbeddingPlot
    from gcn_viewer.views.insights.smoothing import SmoothingPlot
    from gcn_viewer.views.insights.training import TrainingPlot

    if insight == "smoothing":
        return SmoothingPlot()
    return TrainingPlot() if insight == "training" else EmbeddingPlot()


class InsightPanel(Panel):
    def __init__(
        self, workspace: Workspace, appearance: Appearance, controls: Controls, trainer: Trainer
    ) -> None:
        super().__init__()
        self._workspace, self._appearance, self._trainer = workspace, appearance, trainer
        self.plots: dict[str, EmbeddingPlot | SmoothingPlot] = {}
        self._subject: tuple[EmbeddingPlot | SmoothingPlot, object] | None = None
        self._worker = Worker(self)
        self._worker.finished.connect(self._arrive)
        self._pages = QStackedWidget()
        self._title, self.sentence = label(kind="title"), paragraph("", "muted")
        self._depth_label = label(tr("Depth"))
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.valueChanged.connect(self._slide)
        self._run = controls.button("run")
        self.chrome = [controls.button("insight-off")]
        self.hold(
            beside(
                self._title,
                STRETCH,
                self._depth_label,
                self.slider,
                8,
                self._run,
                *self.chrome,
                margins=(8, 2),
            ),
            beside(self.sentence, margins=(8, 0)),
            self._pages,
        )
        workspace.changed.connect(self._follow)
        appearance.changed.connect(self._follow)
        trainer.changed.connect(self._follow)
        self._follow()

    @property
    def is_busy(self) -> bool:
        return self._worker.task is not None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A point stands for its node, as on the canvas."""
        if not isinstance(event, QMouseEvent):
            return False
        workspace = self._workspace
        node = self.plots[workspace.outlook.insight].node_at(event.position())
        found = None if node is None else workspace.selection.with_nodes(workspace.project, [node])
        if event.type() == QEvent.Type.MouseMove:
            workspace.preview(found)
        elif found and event.type() == QEvent.Type.MouseButtonPress:
            workspace.select(found)
        return True

    def _follow(self) -> None:
        outlook, scene, theme = (
            self._workspace.outlook,
            self._workspace.scene,
            self._appearance.theme,
        )
        if outlook.insight not in PLOTTED:
            self._worker.cancel()
            self._subject = None
            return
        if (plot := self.plots.get(outlook.insight)) is None:
            self.plots[outlook.insight] = plot = new_plot(outlook.insight)
            plot.viewport().installEventFilter(self)
            plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._pages.addWidget(plot)
        self._pages.setCurrentWidget(plot)
        if (subject := (plot, plot.subject(scene))) != self._subject:
            self._subject = subject
            plot.take(self._worker.start(plot.work_for(scene), _PATIENCE))
        plot.show_scene(scene, outlook.depth, theme)
        self._title.setText(plot.title(scene))
        is_pending = plot.numbers is None or scene.trace.is_pending
        self.sentence.setText(tr("Updating…") if is_pending else plot.sentence(scene))
        self.slider.setFixedWidth(theme.px(200))
        self._place_slider()

    def _place_slider(self) -> None:
        """It is the depth of the smoothing, or the epoch of the latest run."""
        outlook, is_training = (
            self._workspace.outlook,
            self._workspace.outlook.insight == "training",
        )
        run, name = (
            self._trainer.run if is_training else None,
            tr("Epoch" if is_training else "Depth"),
        )
        with QSignalBlocker(self.slider):
            self.slider.setRange(*((run.first, run.epoch) if run else (0, DEEPEST)))
            self.slider.setValue(self._workspace.project.training.epoch if run else outlook.depth)
        self.slider.setAccessibleName(name)
        self._depth_label.setText(name)
        self._run.setVisible(is_training)
        for widget in (self.slider, self._depth_label):
            widget.setVisible(outlook.insight == "smoothing" or run is not None)

    def _arrive(self, numbers: object) -> None:
        assert self._subject
        self._subject[0].take(numbers)
        self._follow()

    def _slide(self, value: int) -> None:
        if self._workspace.outlook.insight == "training":
            self._trainer.wind_to(value)
        else:
            self._workspace.look(replace(self._workspace.outlook, depth=value))
