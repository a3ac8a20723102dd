"""Over-smoothing: how far apart the nodes stay with depth, and the eigenvalues that decide it."""

from collections.abc import Callable

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt

from gcn_viewer.core.arrays import Floats
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.engine.normalising import WORDINGS
from gcn_viewer.core.maths.rounding import concise
from gcn_viewer.core.messages import tr
from gcn_viewer.core.model.convention import Normalisation
from gcn_viewer.core.teaching.spectra import DEEPEST, MOST_COLUMNS, eigenvalues, spreads
from gcn_viewer.state.scene import Scene
from gcn_viewer.views.insights.plots import TOO_LARGE, Plots, is_too_large
from gcn_viewer.views.kit.theme import Theme

_Numbers = tuple[dict[Normalisation, Floats], Floats | None]

_MOST_BARS = 600
_HEADROOM = 1.7
_STROKES = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine


class SmoothingPlot(Plots):
    def __init__(self) -> None:
        super().__init__(2)
        self._depth = 0

    def title(self, scene: Scene) -> str:
        return tr("Over-smoothing")

    def sentence(self, scene: Scene) -> str:
        if any(map(is_too_large, self.subject(scene))):
            return str(TOO_LARGE)
        layers = scene.project.layers
        if not layers or (own := self.spreads.get(layers[0].convention.normalisation)) is None:
            return tr("There is nothing to show while A_norm is missing or any value is hidden.")
        return tr(
            "X is aggregated again and again, with no weights. "
            "At depth {depth} the nodes are {now} apart, from {start}."
            if scene.project.features.shape[1] <= MOST_COLUMNS
            else "Along the {count} leading directions of X, the nodes are {now} apart after "
            "{depth} aggregations, from {start}.",
            count=MOST_COLUMNS,
            depth=self._depth,
            now=concise(float(own[self._depth]), 3),
            start=concise(float(own[0]), 3),
        )

    def node_at(self, point: QPointF) -> int | None:
        return None

    def show_scene(self, scene: Scene, depth: int, theme: Theme) -> None:
        if (key := (depth, theme)) == self.drawn:
            return
        self.drawn = key
        self._depth = depth = min(depth, DEEPEST)
        plot = self.dress(0, tr("depth"), tr("distance between the nodes"), theme)
        self.legend(plot, theme)
        # With no normalisation the distance soon leaves the plot, and would flatten the others.
        highest = _HEADROOM * max((each[0] for each in self.spreads.values()), default=0) or 1.0
        inks = theme.link, theme.hot, theme.neighbour, theme.quiet
        for (name, values), ink, stroke in zip(self.spreads.items(), inks, _STROKES, strict=False):
            plot.plot(
                np.minimum(values, 10 * highest),
                pen=pg.mkPen(ink, width=2.5 * theme.scale, style=stroke),
                name=str(WORDINGS[name].title),
            )
        plot.addItem(pg.InfiniteLine(depth, pen=pg.mkPen(theme.text, width=1.5)))
        plot.setRange(xRange=(0, DEEPEST), yRange=(0, highest), padding=0.03)
        values = self.numbers[1] if self.numbers else np.empty(0)
        title = tr(
            "no eigenvalues: the graph is too large"
            if values is None
            else "eigenvalues of A_norm, largest in size first"
        )
        plot, values = self.dress(1, title, "", theme), np.empty(0) if values is None else values
        places = np.arange(1, len(values) + 1)[:: len(values) // _MOST_BARS + 1]
        values = values[places - 1]
        left = (values / (np.abs(values).max(initial=0) or 1)) ** depth
        self.legend(plot, theme)
        plot.addItem(
            pg.BarGraphItem(
                x=places,
                height=left,
                width=0.7 * np.diff(places).max(initial=1),
                pen=None,
                brush=theme.positive,
                name=tr("share left at this depth"),
            )
        )
        plot.addItem(
            pg.ScatterPlotItem(
                places,
                values,
                size=theme.px(8 if len(places) < 50 else 3),
                pen=None,
                brush=theme.text,
                name=tr("eigenvalue"),
            )
        )
        plot.autoRange(padding=0.06)
        self.letter(theme)

    def subject(self, scene: Scene) -> tuple[Matrix | None, ...]:
        matrices = scene.trace.matrices
        is_veiled = any(each.has_hidden or each.is_pending for each in matrices.values())
        return () if is_veiled else (matrices.get("A_norm"), matrices["X"])

    def work_for(self, scene: Scene) -> Callable[[], _Numbers]:
        project, A_norm = scene.project, scene.trace.matrices.get("A_norm")
        subject = self.subject(scene)
        if not (subject and A_norm and A_norm.shape[0]) or any(map(is_too_large, subject)):
            return lambda: ({}, np.empty(0))
        return lambda: (spreads(project), eigenvalues(A_norm.values))

    @property
    def spreads(self) -> dict[Normalisation, Floats]:
        found: dict[Normalisation, Floats] = self.numbers[0] if self.numbers else {}
        return found
