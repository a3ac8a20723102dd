"""A project as plain values to compare with."""

import gcn_viewer as gv
from gcn_viewer.core.arrays import dense


def graph(project):
    """The labels, A, and whether the graph is directed."""
    return (
        list(project.nodes.labels),
        dense(gv.forward(project)["A"]).tolist(),
        project.edges.directed,
    )


def features(project):
    return dense(project.features.values).tolist()


def classes(project):
    return [
        project.nodes.class_names[each] if each >= 0 else None for each in project.nodes.classes
    ]
