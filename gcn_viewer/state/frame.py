"""Which nodes are shown, in which order and in which colours. None of it changes a value."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from gcn_viewer.core.arrays import Floats, Ints, places_of
from gcn_viewer.core.graphs.layouts import SPACING, free_places
from gcn_viewer.core.graphs.neighbourhood import within_hops
from gcn_viewer.core.graphs.spring import spring_positions
from gcn_viewer.core.model.graph import indices_of
from gcn_viewer.core.model.project import Project

MOST_FOCUSED = 2_000
_MOST_NEWCOMERS = 4
"""More, and a focus is laid out afresh."""

Order = Literal["", "class", "degree"]
Colouring = Literal["", "class", "degree", "prediction"] | tuple[str, int]
"""A pair is a matrix and one of its columns. With none, the colours follow the step."""


@dataclass(frozen=True)
class Viewpoint:
    centre: int | None = None
    """The id of the node in focus."""
    hops: int = 2
    order: Order = ""
    colouring: Colouring = ""


@dataclass(frozen=True, eq=False)
class Frame:
    project: Project
    """Of which only the nodes and the edges count."""
    rows: Ints
    """The nodes that are shown, in order."""
    drawing: Floats | None = None
    """In focus, a place for each of them."""
    left_out: int = 0
    """Nodes within reach of the focus for which there was no room."""

    places: Ints = field(init=False)
    """Where each node stands among `rows`, or −1."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "places", places_of(self.rows, len(self.project.nodes)))

    @cached_property
    def positions(self) -> Floats:
        """For all nodes, with NaN for those that are not shown."""
        positions = np.full((len(self.project.nodes), 2), np.nan)
        positions[self.rows] = self.drawing
        return positions

    @cached_property
    def edges(self) -> Ints:
        """Those with both ends shown."""
        edges = self.project.edges
        near = edges.around(self.rows)
        ends = self.places[edges.sources[near]], self.places[edges.targets[near]]
        return np.unique(near[np.minimum(*ends) >= 0])

    def fits(self, project: Project) -> bool:
        return project.nodes is self.project.nodes and project.edges is self.project.edges

    def moved(self, nodes: Ints, offset: Floats) -> Frame:
        positions = self.positions.copy()
        positions[nodes] += offset
        return replace(self, drawing=positions[self.rows])


def frame_for(project: Project, viewpoint: Viewpoint, earlier: Frame | None) -> Frame | None:
    """A node that an edit has cut off stays in the `earlier` focus, so the picture keeps still."""
    ids = project.nodes.ids
    if viewpoint.centre is None:
        rows = _ordered(project, np.arange(len(ids)), viewpoint.order)
        return Frame(project, rows) if viewpoint.order else None
    (centre,) = indices_of(ids, [viewpoint.centre]).tolist()
    near = within_hops(project.edges, len(ids), centre, viewpoint.hops)
    rows, left_out = near[:MOST_FOCUSED], max(0, len(near) - MOST_FOCUSED)
    if earlier and earlier.drawing is not None:
        old_ids = earlier.project.nodes.ids
        places = dict(zip(old_ids[earlier.rows].tolist(), earlier.drawing, strict=True))
        added = np.flatnonzero(ids > old_ids.max())[:MOST_FOCUSED]
        rows = np.array([*dict.fromkeys([*rows, *indices_of(ids, places), *added])])
    frame = Frame(project, _ordered(project, rows, viewpoint.order), None, left_out)
    if earlier and earlier.drawing is not None:
        new = [each for each in ids[rows].tolist() if each not in places]
        if len(new) <= _MOST_NEWCOMERS:
            places |= zip(new, free_places(earlier.drawing, len(new)), strict=True)
            return replace(
                frame, drawing=np.array([places[each] for each in ids[frame.rows].tolist()])
            )
    ends = (
        frame.places[side[frame.edges]] for side in (project.edges.sources, project.edges.targets)
    )
    return replace(frame, drawing=SPACING * spring_positions(len(rows), *ends))


def _ordered(project: Project, rows: Ints, order: Order) -> Ints:
    if not order:
        return rows
    keys = project.nodes.classes if order == "class" else -project.edges.counts(len(project.nodes))
    return rows[np.argsort(keys[rows], kind="stable")]
