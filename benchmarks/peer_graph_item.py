"""The same drawing in pyqtgraph's GraphItem, in a view of the same size."""

import statistics
import timeit

import numpy as np
import pyqtgraph as pg
from shiboken6 import delete

from benchmarks.gestures import settle
from gcn_viewer.views.canvas.view import CanvasView


def frames(canvas: CanvasView) -> tuple[float, float]:
    """The median milliseconds of a frame while dragging a node, and while panning."""
    geometry, view = canvas.geometry_now, pg.GraphicsLayoutWidget(show=True)
    view.resize(canvas.size())
    box, item, positions = view.addViewBox(), pg.GraphItem(), geometry.positions.copy()
    box.addItem(item)
    pairs = np.column_stack([geometry.edges.sources, geometry.edges.targets])

    def drag() -> None:
        positions[2] += 10
        item.setData(pos=positions, adj=pairs, size=2 * geometry.radius, symbolPen=None)
        settle()

    def pan() -> None:
        box.translateBy(x=box.viewPixelSize()[0])
        settle()

    drag()
    repeats = 3 if len(positions) > 50_000 else 15
    times = [timeit.repeat(frame, "gc.enable()", repeat=repeats, number=1) for frame in (drag, pan)]
    delete(view)
    return 1000 * statistics.median(times[0]), 1000 * statistics.median(times[1])
