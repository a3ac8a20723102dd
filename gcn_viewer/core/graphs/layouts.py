"""Places for nodes: (nodes, 2) arrays in which neighbours stand about SPACING apart."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from gcn_viewer.core.arrays import Floats
from gcn_viewer.core.graphs.spring import spring_positions
from gcn_viewer.core.model.graph import Edges
from gcn_viewer.core.model.project import Project

SPACING = 120.0
_MOST_LAID_OUT_AT_ONCE = 100

Layout = Callable[[Project], Floats]


def spring(project: Project) -> Floats:
    edges = project.edges
    return SPACING * spring_positions(len(project.nodes), edges.sources, edges.targets)


def circle(project: Project) -> Floats:
    return ring(len(project.nodes))


def grid(project: Project) -> Floats:
    count = len(project.nodes)
    return rows_of(count, columns=math.ceil(math.sqrt(count)))


def disc(project: Project) -> Floats:
    """Evenly spread like a sunflower's seeds, class by class from the middle."""
    ranks = np.argsort(np.argsort(project.nodes.classes, kind="stable"))
    points = SPACING / 2 * np.sqrt(ranks) * np.exp(1j * np.pi * (3 - np.sqrt(5)) * ranks)
    return np.column_stack([points.real, points.imag])


def is_slow_to_lay_out(project: Project) -> bool:
    return len(project.nodes) + len(project.edges) / 50 > _MOST_LAID_OUT_AT_ONCE


def ring(count: int) -> Floats:
    """Clockwise from the top."""
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    radius = SPACING * max(0.7, count / (2 * np.pi))
    return np.column_stack([radius * np.sin(angles), -radius * np.cos(angles)])


def rows_of(count: int, columns: int) -> Floats:
    down, across = np.divmod(np.arange(count), max(columns, 1))
    return SPACING * np.column_stack([across, down]).astype(np.float64)


def free_places(positions: Floats, count: int) -> Floats:
    """Room for new nodes beside a drawing, on whichever side keeps it closer to square."""
    block = rows_of(count, columns=math.ceil(math.sqrt(count)))
    if not len(positions):
        return block
    low, high = positions.min(axis=0), positions.max(axis=0)
    width, height = high - low
    corner = (high[0] + SPACING, low[1]) if width <= height else (low[0], high[1] + SPACING)
    block += corner
    return block


def rescaled(positions: Floats, edges: Edges) -> Floats | None:
    """A file's own drawing at our scale, or None if its nodes are all in one place."""
    points = positions / (np.abs(positions).max() or 1.0)
    points = points - points.mean(axis=0)
    lengths = np.linalg.norm(points[edges.sources] - points[edges.targets], axis=1)
    lengths = lengths[lengths > 1e-9]
    typical = np.median(lengths) if len(lengths) else np.ptp(points) / math.sqrt(len(points))
    return points * float(SPACING / typical) if typical > 1e-9 else None


def positions_of(project: Project) -> Floats:
    return spring(project) if project.positions is None else project.positions


def laid_out(project: Project, layout: Layout = positions_of) -> Project:
    return replace(project, positions=layout(project))
