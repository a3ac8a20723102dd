"""What a project holds, in brief: for `gcn-viewer info` and for the preview of an import."""

import math

import numpy as np

from gcn_viewer.core.arrays import shape_text
from gcn_viewer.core.maths.rounding import concise
from gcn_viewer.core.messages import InputError, listing, shortened, some_of, tr
from gcn_viewer.core.model.graph import SPLITS
from gcn_viewer.core.model.layer import Layer
from gcn_viewer.core.model.project import Project

_FIRST_EDGES = 3


def facts(project: Project) -> dict[str, object]:
    edges = project.edges
    return {
        "nodes": len(project.nodes),
        "edges": _distinct_pairs(project),
        "directed": edges.directed,
        "total_weight": _total_weight(project),
        "features": project.features.shape[1],
        "classes": len(project.nodes.class_names),
        "layers": [layer.weights.shape for layer in project.layers],
    }


def summary(project: Project) -> list[tuple[str, str]]:
    """A title and a line for each part of the project."""
    nodes, edges = project.nodes, project.edges

    def counted(names: tuple[str, ...]) -> str:
        return (
            tr("{count:,}: {names}", count=len(names), names=some_of(names))
            if names
            else tr("none")
        )

    def edge(index: int) -> str:
        source, target = (
            shortened(nodes.labels[int(side[index])], 24) for side in (edges.sources, edges.targets)
        )
        weight = f" ({concise(float(edges.weight_values[index]), 3)})" if edges.weighted else ""
        return f"{source} {'→' if edges.directed else '–'} {target}{weight}"

    def weights(layer: Layer) -> str:
        shape = shape_text(layer.weights.shape)
        return shape if layer.is_gcn else f"{layer.kind.title} {shape * layer.has_weights}".strip()

    counts = np.bincount(nodes.splits, minlength=len(SPLITS)).tolist()
    marked = [f"{SPLITS[split]} {count:,}" for split, count in enumerate(counts) if split and count]
    first = [*map(edge, range(min(len(edges), _FIRST_EDGES)))]
    pairs = tr(
        "{count:,} directed: {first}" if edges.directed else "{count:,} undirected: {first}",
        count=_distinct_pairs(project),
        first=listing(first, len(edges)) if first else tr("none"),
    )
    return [
        (tr("Nodes"), counted(nodes.labels)),
        (tr("Edges"), pairs),
        (tr("Total weight"), concise(_total_weight(project), 6)),
        (tr("Features"), counted(project.feature_labels)),
        (tr("Classes"), counted(nodes.class_names)),
        *[(tr("Split"), ", ".join(marked))] * bool(marked),
        (tr("Weights"), ", ".join(map(weights, project.layers))),
    ]


def _distinct_pairs(project: Project) -> int:
    edges, size = project.edges, len(project.nodes)
    sources, targets = edges.sources, edges.targets
    if not edges.directed:
        sources, targets = np.minimum(sources, targets), np.maximum(sources, targets)
    keys = np.sort(sources * size + targets)
    return int(np.count_nonzero(np.diff(keys, prepend=-1)))


def _total_weight(project: Project) -> float:
    try:
        return math.fsum(project.edges.weight_values.tolist())
    except OverflowError:
        raise InputError("The weights of the edges add up to more than 1.8e308.") from None
