"""Random projects and random edits for the property tests."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from varieties import VARIETIES

from gcn_viewer.core.arrays import dense
from gcn_viewer.core.edits import classes, edges, fills, layers, nodes
from gcn_viewer.core.graphs.layouts import circle, laid_out
from gcn_viewer.core.model.convention import NORMALISATIONS, PRESETS, Convention
from gcn_viewer.core.model.graph import Edges, Nodes
from gcn_viewer.core.model.layer import ACTIVATION_NAMES, Layer
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.model.table import Table

values = st.integers(-300, 300).map(lambda hundredths: hundredths / 100)
entries = st.sampled_from(["0", "1", "2.5", "1/3", "sqrt(2)", "1e-3"])
_loop_weights = st.sampled_from([1.0, 2.0, 0.5])
conventions = st.builds(Convention, st.sampled_from(NORMALISATIONS), st.booleans(), _loop_weights)
library_conventions = st.one_of(
    st.just(PRESETS["pygcn"]),
    st.builds(
        Convention.pyg,
        improved=st.booleans(),
        add_self_loops=st.booleans(),
        flow=st.sampled_from(["source_to_target", "target_to_source"]),
    ),
    st.builds(
        Convention.dgl,
        st.sampled_from(["both", "right", "left", "none"]),
        st.booleans(),
        remove_self_loop=st.booleans(),
        add_self_loop=st.booleans(),
        fill_data=_loop_weights,
        edge_weight_norm=st.sampled_from(["both", "right", "none"]),
        eps=st.sampled_from([0, 0.1]),
    ),
)


def tables(rows, columns):
    return arrays(np.float64, (rows, columns), elements=values, fill=st.nothing()).map(Table)


@st.composite
def projects(draw, conventions=conventions):
    """Directed or not, with loops, parallel edges, zero weights, isolated nodes, or no nodes."""
    count = draw(st.integers(0, 6))
    node = st.integers(0, max(count - 1, 0))
    listed = draw(st.lists(st.tuples(node, node, values.map(abs)), max_size=10 if count else 0))
    ends = np.array([edge[:2] for edge in listed], dtype=np.int64).reshape(-1, 2)
    weights = np.array([edge[2] for edge in listed]) if draw(st.booleans()) else None
    widths = draw(st.lists(st.integers(1, 5), min_size=1, max_size=4))
    stack = tuple(
        Layer(
            number,
            draw(tables(inputs, outputs)),
            draw(st.none() | tables(1, outputs)),
            draw(st.sampled_from(ACTIVATION_NAMES)),
            draw(conventions),
            draw(st.booleans()),
        )
        for number, (inputs, outputs) in enumerate(pairwise(widths), start=1)
    )
    graph = Edges.listed(ends, weights, directed=draw(st.booleans()))
    features = draw(tables(count, widths[0]))
    return laid_out(
        Project(Nodes.numbered(count), graph, features, ("",) * widths[0], stack), circle
    )


@st.composite
def edited(draw, project):
    """The project after any one edit that is possible on it."""

    def index(size):
        return draw(st.integers(0, size - 1))

    def entry():
        return Table.from_entries([[draw(entries)]])

    def one_hot():
        wide = layers.with_width(project, 0, 70)
        return replace(wide, features=fills.identity((count, 70)))

    def set_feature():
        return replace(
            project, features=project.features.with_block(index(count), index(width), entry())
        )

    count, width, depth = len(project.nodes), project.features.shape[1], len(project.layers)
    possible = [
        lambda: nodes.with_node_count(project, index(8)),
        lambda: edges.set_directed(project, not project.edges.directed),
        lambda: edges.reverse_edges(project),
        lambda: layers.add_layer(project),
        lambda: layers.with_width(project, index(depth + 1), index(4) + 1),
        lambda: layers.rename_feature(
            project, index(width), f"name {width} {count}" * (not any(project.feature_names))
        ),
        lambda: layers.change_convention(
            project, normalisation=draw(st.sampled_from(NORMALISATIONS))
        ),
        one_hot,
    ]
    if count:
        possible += [
            set_feature,
            set_feature,
            lambda: nodes.remove_nodes(project, np.array([index(count)])),
            lambda: nodes.move_nodes(project, np.array([index(count)]), np.array([3.0, -4.0])),
            lambda: nodes.rename_node(
                project, index(count), "東京" * ("東京" not in project.nodes.names)
            ),
            lambda: classes.set_classes(project, np.array([index(count)]), [draw(entries)]),
            lambda: classes.set_splits(project, np.array([index(count)]), index(4)),
            lambda: classes.number_components(project),
            lambda: edges.connect(project, index(count), index(count)),
            lambda: edges.write_adjacency(project, index(count), index(count), entry()),
        ]
    if len(project.edges):
        possible += [
            lambda: edges.remove_edges(project, np.array([index(len(project.edges))])),
            lambda: edges.set_weights(project, index(len(project.edges)), entry()),
        ]
    if depth:
        kind = draw(st.sampled_from(VARIETIES))
        possible += [
            lambda: layers.remove_layer(project, index(depth)),
            lambda: layers.set_kind(project, index(depth), kind[0], **kind[1]),
        ]
    if having := [place for place, layer in enumerate(project.layers) if layer.kind.parameters]:
        possible.append(
            lambda: layers.set_bias(project, having[index(len(having))], draw(st.booleans()))
        )
    if gcns := [place for place, layer in enumerate(project.layers) if layer.is_gcn]:
        possible.append(
            lambda: layers.set_has_weights(project, gcns[index(len(gcns))], draw(st.booleans()))
        )
    if width > 1:
        possible.append(lambda: layers.remove_features(project, np.array([index(width)])))
    return possible[index(len(possible))]()


@st.composite
def histories(draw, conventions=conventions | library_conventions):
    """A project, and then the same after each of several edits."""
    history = [draw(projects(conventions))]
    for _ in range(draw(st.integers(1, 8))):
        history.append(draw(edited(history[-1])))
    return history


def contents(project):
    """A project as plain lists, to compare without the project's own idea of equality."""

    def table(table):
        return table and (table.shape, dense(table.values).tolist(), dict(table.typed))

    graph, places, training = project.edges, project.positions, project.training
    return (
        (
            project.nodes.ids.tolist(),
            project.nodes.names,
            project.nodes.classes.tolist(),
            project.nodes.class_names,
            project.nodes.splits.tolist(),
            project.nodes.graphs.tolist(),
        ),
        (graph.ids.tolist(), graph.sources.tolist(), graph.targets.tolist(), table(graph.weights)),
        (graph.directed, graph.weighted, table(project.features), project.feature_names),
        [
            (
                each.id,
                table(each.weights),
                table(each.bias),
                each.activation,
                each.convention,
                each.transform_first,
                each.has_weights,
                each.kind_name,
                each.settings,
                {extra.key: table(extra.table) for extra in each.extras},
            )
            for each in project.layers
        ],
        None if places is None else places.tolist(),
        (training.settings, training.epoch, training.curves.tolist()),
        [
            (each.layer, each.key, each.mean.tolist(), each.square.tolist())
            for each in training.moments
        ],
    )
