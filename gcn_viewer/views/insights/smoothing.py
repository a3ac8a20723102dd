"""Over-smoothing: how far apart the nodes stay with depth, and the eigenvalues that decide it."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt

from gcn_viewer.core.arrays import Floats
from gcn_viewer.core.engine.normalising import WORDINGS
from gcn_viewer.core.maths.rounding import concise
from gcn_viewer.core.messages import tr
from gcn_viewer.core.model.convention import Normalisation
from gcn_viewer.core.teaching.spectra import DEEPEST, MOST_COLUMNS, eigenvalues, spreads
from gcn_viewer.state.scene import Scene
from gcn_viewer.views.insights.plots import Plots
from gcn_viewer.views.kit.theme import Theme

_HEADROOM = 1.7
_STROKES = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine


class SmoothingPlot(Plots):
    def __init__(self) -> None:
        super().__init__(2)
        self.spreads: dict[Normalisation, Floats] = {}
        self.eigenvalues: Floats = np.empty(0)
        self._computed: object = None
        self._depth = 0

    def title(self, scene: Scene) -> str:
        return tr("Over-smoothing")

    def sentence(self, scene: Scene) -> str:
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
        self._compute(scene)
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
        plot = self.dress(1, tr("eigenvalues of A_norm, largest in size first"), "", theme)
        places, values = np.arange(1, len(self.eigenvalues) + 1), self.eigenvalues
        left = (values / (np.abs(values).max(initial=0) or 1)) ** depth
        self.legend(plot, theme)
        plot.addItem(
            pg.BarGraphItem(
                x=places,
                height=left,
                width=0.7,
                pen=None,
                brush=theme.positive,
                name=tr("share left at this depth"),
            )
        )
        plot.addItem(
            pg.ScatterPlotItem(
                places, values, size=theme.px(8), pen=None, brush=theme.text, name=tr("eigenvalue")
            )
        )
        plot.autoRange(padding=0.06)

    def _compute(self, scene: Scene) -> None:
        matrices = scene.trace.matrices
        if (
            key := (
                A_norm := matrices.get("A_norm"),
                matrices["X"],
                is_veiled := any(each.has_hidden for each in matrices.values()),
            )
        ) == self._computed:
            return
        self._computed, self.spreads, self.eigenvalues = key, {}, np.empty(0)
        if A_norm and A_norm.shape[0] and not is_veiled:
            self.spreads, self.eigenvalues = spreads(scene.project), eigenvalues(A_norm.values)
