"""Everything that a graph file holds about the graph and its nodes."""

import itertools
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gcn_viewer.core.arrays import dense
from gcn_viewer.core.limits import check_limits
from gcn_viewer.core.messages import Message
from gcn_viewer.formats.reading.attributes import NodeFacts, classes_of, facts_in
from gcn_viewer.formats.reading.contents import Contents
from gcn_viewer.formats.reading.graph_table import read_graph_table
from gcn_viewer.formats.reading.labelled import prepared, values_of
from gcn_viewer.formats.reading.listing import Listing
from gcn_viewer.formats.reading.source import Reading
from gcn_viewer.formats.reading.splits import MASK_NAMES, MEMBERSHIP_NAMES, splits_of

GRAPH_NAMES = "a", "adj", "adjmatrix", "adjacency", "edgeindex", "edges", "edgelist", "links", ""
FEATURE_NAMES = (
    "x",
    "attr",
    "attrmatrix",
    "features",
    "feat",
    "nodefeat",
    "nodefeatures",
    "nodes",
    "h0",
    "h",
)


def read_graph(
    contents: Contents, reading: Reading, *, wants_features: bool
) -> tuple[Listing, NodeFacts]:
    if graph := contents.graph:
        assert graph.attributes
        return graph, facts_in(
            graph.attributes, reading, as_features=False if wants_features else None
        )
    name = contents.choose_table(reading, *GRAPH_NAMES)
    graph = read_graph_table(prepared(contents.tables[name], name, reading), name, reading)
    if reading.source.suffix == ".cites":
        reading.note(
            Message("A line names the cited paper first, so arrows lead from right to left.")
        )
        graph = replace(graph, sources=graph.targets, targets=graph.sources)
    if (
        not graph.has_node_list
        and (weights := contents.named("edgeweight", "edgeweights", "edgeattr")) is not None
    ):
        values = dense(values_of(prepared(contents.tables[weights], weights, reading), reading))
        if values.size == len(graph.sources):
            graph = replace(graph, weights=values.ravel())
        elif "weight" in weights:
            raise reading.error("“{name}” needs one value per edge.", name=weights)
    stated = contents.tables.get(contents.named("numnodes") or "\0")
    if (
        not graph.has_labels
        and isinstance(stated, np.ndarray)
        and stated.size == 1
        and stated.dtype.kind in "iu"
    ):
        check_limits(nodes=(count := max(int(stated.item()), len(graph.ids))))
        graph = graph.with_nodes([*map(str, range(count))])
    return graph, NodeFacts()


def facts_beside(contents: Contents, nodes: int, reading: Reading) -> NodeFacts:
    """The classes and names that an .npz file keeps in arrays beside its graph."""

    def vector(*keywords: str) -> NDArray[Any] | None:
        table = contents.tables.get(contents.named(*keywords) or "\0")
        if not isinstance(table, np.ndarray):
            return None
        if table.ndim == 2 and table.shape[1] > 1 and table.dtype.kind in "biuf":  # One-hot.
            return np.where(table.any(axis=1), table.argmax(axis=1), -1)
        return table.ravel()

    def texts(*keywords: str, count: int | None) -> list[str] | None:
        if (found := vector(*keywords)) is None:
            return None
        if count is not None and len(found) != count:
            reading.note(
                Message(
                    "“{name}” is left out: it does not have one value per node.",
                    name=contents.named(*keywords),
                )
            )
            return None
        return [
            item.decode(errors="replace") if isinstance(item, bytes) else str(item)
            for item in found.tolist()
        ]

    names = texts("nodenames", count=nodes)
    facts = NodeFacts(labels=names if names and len(set(names)) == nodes else None)
    if given := texts("labels", "y", "classes", count=nodes):
        classes, numbers = classes_of(np.array(given, dtype=object))
        titles = dict(
            zip(map(str, itertools.count()), texts("classnames", count=None) or (), strict=False)
        )
        facts = replace(
            facts, classes=classes, class_names=tuple(titles.get(each, each) for each in numbers)
        )
    marked = {
        split: contents.tables.get(contents.named(*names) or "\0")
        for split, names in MASK_NAMES.items()
    }
    graphs = vector(*MEMBERSHIP_NAMES)
    is_numbering = graphs is not None and len(graphs) == nodes and graphs.dtype.kind in "iu"
    facts = replace(
        facts,
        splits=splits_of(marked, nodes),
        graphs=np.asarray(graphs, np.int64) if is_numbering else None,
    )
    return replace(facts, feature_names=tuple(texts("featurenames", "attrnames", count=None) or ()))
