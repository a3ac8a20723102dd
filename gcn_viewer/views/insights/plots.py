"""pyqtgraph's plots in the app's theme."""

import html
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.messages import Message
from gcn_viewer.views.kit.fonts import font
from gcn_viewer.views.kit.theme import Theme

LARGEST = 1e100
"""Past this, squares and the ranges of axes would overflow."""
TOO_LARGE = Message("These values are too large to plot.")


def is_too_large(matrix: Matrix | None) -> bool:
    return matrix is not None and max(map(abs, matrix.extent)) > LARGEST


class Plots(pg.GraphicsLayoutWidget):  # type: ignore[misc]  # pyqtgraph has no types.
    """Several plots side by side."""

    def __init__(self, count: int) -> None:
        super().__init__()
        self.numbers: Any = None
        """What `work_for` has given. None while that is under way."""
        self.drawn: object = None
        self.setAntialiasing(True)
        self.plots: list[Any] = [self.addPlot(enableMenu=False) for _ in range(count)]
        for plot in self.plots:
            # pyqtgraph makes this menu with no parent, and it would outlive the window.
            plot.ctrlMenu.setParent(self, plot.ctrlMenu.windowFlags())
            plot.hideButtons()
            plot.setMouseEnabled(False, False)

    def take(self, numbers: Any) -> None:
        self.numbers, self.drawn = numbers, None

    def dress(self, index: int, across: str, up: str, theme: Theme) -> Any:
        """The plot, emptied, with these titles on its axes."""
        self.setBackground(theme.panel)
        plot = self.plots[index]
        plot.clear()
        for side, title in (("bottom", across), ("left", up)):
            axis = plot.getAxis(side)
            axis.setPen(theme.line)
            axis.setTextPen(theme.muted)
            axis.setStyle(tickFont=font(theme.px(12)), maxTextLevel=0, maxTickLevel=0)
            axis.label.setFont(font(theme.px(13)))
            # With enableAutoSIPrefix(False), small values would still be scaled by a thousand.
            axis.setLabel(html.escape(title), siPrefixEnableRanges=(), color=theme.muted)
        return plot

    def legend(self, plot: Any, theme: Theme) -> Any:
        legend = plot.addLegend(offset=(-6, 6))
        legend.setLabelTextColor(theme.text)
        legend.setLabelTextSize(f"{theme.px(9)}pt")
        legend.setBrush(theme.panel + "d0")
        return legend

    def letter(self, theme: Theme) -> None:
        """Gives the legends our font, once they are filled."""
        for _, label in (each for plot in self.plots if plot.legend for each in plot.legend.items):
            label.item.setFont(font(theme.px(12)))
            label.updateMin()

    def paint_into(self, painter: QPainter, rect: QRectF) -> None:
        """As vectors, for a figure."""
        self.ci.setGeometry(QRectF(0, 0, rect.width(), rect.height()))
        for plot in self.plots:
            plot.layout.activate()
        painter.setBrush(Qt.BrushStyle.NoBrush)
        self.scene().prepareForPaint()
        self.scene().render(painter, rect, self.ci.geometry())
