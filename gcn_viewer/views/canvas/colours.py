"""The colour of each node: by class, degree, prediction, or one column of a matrix."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gcn_viewer.core.arrays import Floats, Ints, column_of, dense
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.maths.rounding import concise
from gcn_viewer.core.messages import tr
from gcn_viewer.core.model.graph import NO_CLASS, Edges, Nodes
from gcn_viewer.state.scene import Scene
from gcn_viewer.views.kit.drawing import LEFT, colour, draw_text, pen
from gcn_viewer.views.kit.easel import Pixels
from gcn_viewer.views.kit.fonts import elided, text_width
from gcn_viewer.views.kit.theme import Theme
from gcn_viewer.views.kit.values import SHADES, palette, shades_within, strengthened


@dataclass(frozen=True)
class Groups:
    """By class, or with an `output` by its largest column."""

    nodes: Nodes
    output: Matrix | None = None

    def inks(self, rows: Ints, theme: Theme, *, vivid: bool) -> Pixels:
        groups = self.nodes.classes[rows]
        if self.output:
            groups = dense(self.output.values[rows]).argmax(axis=1)
        hues = (*theme.class_dots, theme.quiet) if vivid else (*theme.classes, theme.panel)
        table = np.array([_argb(hue) for hue in hues], dtype=np.uint32)
        return table[np.where(groups == NO_CLASS, -1, groups % (len(hues) - 1))]

    def key(self, theme: Theme) -> list[tuple[str, int]]:
        names = self.nodes.class_names
        if self.output and self.output.shape[1] != len(names):
            names = tuple(f"h{column}" for column in range(self.output.shape[1]))
        return [*zip(names, map(_argb, theme.class_dots), strict=False)]


@dataclass(frozen=True)
class Amounts:
    """By a column of a matrix, or by the number of edges on a logarithmic scale."""

    title: str
    source: Matrix | Edges
    column: int
    """For edges, the number of nodes."""

    @cached_property
    def values(self) -> Floats:
        if isinstance(self.source, Edges):
            return self.source.counts(self.column).astype(np.float64)
        matrix = self.source.values
        is_diagonal = self.source.operation.is_diagonal
        return np.nan_to_num(matrix.diagonal() if is_diagonal else column_of(matrix, self.column))

    @cached_property
    def ends(self) -> Floats:
        return np.array([self.values.min(), self.values.max()])

    def inks(self, rows: Ints, theme: Theme, *, vivid: bool) -> Pixels:
        return self._inks(self.values[rows], theme, vivid)

    def key(self, theme: Theme) -> list[tuple[str, int]]:
        low, high = (concise(end, 3) for end in self.ends.tolist())
        texts = low, tr("{value}: {title}", value=high, title=self.title)
        return [*zip(texts, self._inks(self.ends, theme, True).tolist(), strict=True)]

    def _inks(self, values: Floats, theme: Theme, vivid: bool) -> Pixels:
        is_count = isinstance(self.source, Edges) or self.source.operation.is_diagonal
        scaled, ends = (np.arcsinh(each) if is_count else each for each in (values, self.ends))
        shades = shades_within(scaled, float(np.abs(ends).max()))
        shades = strengthened(shades) if vivid else shades
        inks: Pixels = palette(theme, vivid)[shades]
        return np.where(shades == SHADES, np.uint32(_argb(theme.line)), inks) if vivid else inks


Colours = Groups | Amounts


def colours_of(scene: Scene, *, as_dots: bool) -> Colours:
    """Unless the user has chosen, dots show the step's values, for which they have no labels."""
    nodes, matrices, choice = scene.project.nodes, scene.trace.matrices, scene.colouring
    if not len(nodes):
        return Groups(nodes)
    if choice == "degree":
        return _kept(Amounts(tr("edges"), scene.project.edges, len(nodes)))
    if choice == "prediction":
        output = matrices.get("output")
        is_known = output and output.axes[0].is_node and not output.has_hidden
        return Groups(nodes, output if is_known else None)
    matrix, column = (
        (scene.step.on_nodes if as_dots and not choice else None),
        scene.selection.column,
    )
    if isinstance(choice, tuple):
        matrix, column = matrices.get(choice[0]), choice[1]
    if matrix is None:
        return Groups(nodes)
    column = min(column, matrix.shape[1] - 1)
    label = scene.trace.labels(matrix)[1][column]
    title = matrix.name if matrix.operation.is_diagonal else f"{matrix.name}[:, {label}]"
    return _kept(Amounts(title, matrix, column))


def is_pending(colours: Colours) -> bool:
    source = colours.output if isinstance(colours, Groups) else colours.source
    return isinstance(source, Matrix) and source.is_pending


def paint_key(painter: QPainter, rect: QRectF, colours: Colours, theme: Theme) -> None:
    size, x, entries = theme.px(12), rect.left() + theme.px(4), colours.key(theme)
    for place, (name, ink) in enumerate(entries):
        swatch = QRectF(x, rect.top() + 0.3 * size, size, size)
        text = elided(name, (rect.right() - x) / (len(entries) - place) - 1.9 * size, size)
        width = 1.9 * size + text_width(text, size)
        painter.fillRect(swatch.adjusted(-3, -2, width - size, 2), colour(theme.panel, 0.8))
        painter.setPen(pen(f"#{ink:08x}", 2))
        painter.setBrush(colour(f"#{ink:08x}", 0.45))
        painter.drawEllipse(swatch)
        draw_text(painter, swatch.translated(1.3 * size, 0), text, theme.muted, size, LEFT)
        x += width


@lru_cache(maxsize=1)
def _kept(amounts: Amounts) -> Amounts:
    """The equal one from the last frame, which has its values at hand."""
    return amounts


def _argb(hue: str) -> int:
    return 0xFF000000 | int(hue[1:], 16)
