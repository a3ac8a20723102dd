"""What nodes are for training: their class, their split, and the graph that they belong to."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gcn_viewer.core.arrays import Ints
from gcn_viewer.core.messages import natural_key
from gcn_viewer.core.model.graph import NO_CLASS
from gcn_viewer.core.model.project import Project


def set_classes(project: Project, rows: Ints, names: Sequence[str]) -> Project:
    """A new class goes last, or in order if all are numbers. A blank, or −1, is none."""
    nodes, numbers = project.nodes, {"": NO_CLASS, "-1": NO_CLASS, "−1": NO_CLASS}
    typed = [" ".join(name.split()) for name in names]
    known = [*dict.fromkeys([*nodes.class_names, *(name for name in typed if name not in numbers)])]
    numbers |= {name: number for number, name in enumerate(known)}
    classes = nodes.classes.copy()
    classes[rows] = [numbers[name] for name in typed]
    # Only unused classes at the end go, since a class's place is its column of the output.
    known = known[: int(classes.max(initial=NO_CLASS)) + 1]
    if all(name.isdecimal() for name in known):
        order = sorted(known, key=natural_key)
        classes, known = np.array([*map(order.index, known), NO_CLASS])[classes], order
    return replace(project, nodes=replace(nodes, classes=classes, class_names=tuple(known)))


def set_splits(project: Project, rows: Ints, values: Ints | int) -> Project:
    return replace(
        project, nodes=replace(project.nodes, splits=_with(project.nodes.splits, rows, values))
    )


def set_graphs(project: Project, rows: Ints, values: Ints | int) -> Project:
    return replace(
        project, nodes=replace(project.nodes, graphs=_with(project.nodes.graphs, rows, values))
    )


def number_components(project: Project) -> Project:
    """Each connected part becomes a graph."""
    from scipy.sparse.csgraph import connected_components

    size = len(project.nodes)
    parts = connected_components(abs(project.edges.adjacency(size)), connection="weak")[1]
    return set_graphs(project, np.arange(size), parts.astype(np.int64))


def _with(old: Ints, rows: Ints, values: Ints | int) -> Ints:
    new = old.copy()
    new[rows] = values
    return new
