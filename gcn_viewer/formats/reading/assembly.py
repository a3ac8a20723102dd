"""A graph file, its features and its weights, put together as a project."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from gcn_viewer.core.arrays import Floats, compact
from gcn_viewer.core.edits.fills import starter_features
from gcn_viewer.core.edits.layers import add_layer, set_has_weights, width_at, with_width
from gcn_viewer.core.edits.nodes import remove_nodes
from gcn_viewer.core.graphs.layouts import rescaled
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.conversion import is_cheaper_transformed_first, names_from
from gcn_viewer.core.model.graph import Nodes
from gcn_viewer.core.model.layer import Layer
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.model.table import Table
from gcn_viewer.core.model.training import Training
from gcn_viewer.formats.checkpoints.layers import is_checkpoint, read_layers
from gcn_viewer.formats.reading.attributes import NodeFacts
from gcn_viewer.formats.reading.contents import Contents, read_contents
from gcn_viewer.formats.reading.direction import settled_edges
from gcn_viewer.formats.reading.features import read_features
from gcn_viewer.formats.reading.graphs import FEATURE_NAMES, facts_beside, read_graph
from gcn_viewer.formats.reading.labelled import prepared
from gcn_viewer.formats.reading.listing import Listing
from gcn_viewer.formats.reading.source import Answer, Reading, Report, Source, naming_the_file
from gcn_viewer.formats.reading.weights import layer_tables, read_bias, read_weights, weight_names

_MADE_UP_FEATURES = 2

_WeightTable = tuple[Contents, str, Reading]


@dataclass(frozen=True)
class Assembly:
    features: Source | None
    weights: Sequence[Source]
    answers: Mapping[str, Answer]
    report: Report

    def from_graph(self, source: Source, keep: Project | None) -> Project:
        """Features and layers that the inputs lack come from `keep` where they fit."""
        source, features = _with_companion(source, self.features)
        reading = self._reading(source, "graph")
        with naming_the_file(reading):
            contents = read_contents(reading)
            if is_checkpoint(contents.tables, reading.source.suffix):
                raise reading.error(
                    "It holds weights and no graph. Open the graph, with it as weights."
                )
            graph, facts = read_graph(contents, reading, wants_features=features is None)
            listed = graph.ids
            own_features = contents.named(*FEATURE_NAMES) if len(contents.tables) > 1 else None
            given = NodeFacts()
            if features:
                graph, given = self._features(features, graph, facts.labels)
            elif own_features is not None:
                own = prepared(contents.tables[own_features], own_features, reading)
                graph, given = read_features(own, graph, None, replace(reading, role="features"))
            beside = facts_beside(contents, len(graph.ids), reading)
            if graph.ids != listed and graph.has_node_list:
                rows = {node: row for row, node in enumerate(listed)}
                facts = facts.take(np.array([rows[node] for node in graph.ids], dtype=np.int64))
            facts = given.over(facts).over(beside)
            if not graph.ids:
                raise reading.error("It holds no nodes.")
            edges = settled_edges(graph, reading)
        if (
            not features
            and given.features is not None
            and len(beside.feature_names) == given.features.shape[1]
        ):
            facts = replace(facts, feature_names=beside.feature_names)

        count = len(graph.ids)
        nodes = _described(replace(Nodes.numbered(count), names=names_from(graph.ids)), facts)
        tables, trained = self._weight_tables()
        tables = tables or [(contents, name, reading) for name in weight_names(contents)]
        if facts.features is not None:
            table, names = _feature_table(facts)
        elif keep and len(keep.nodes) == count and not (tables or trained):
            table, names = keep.features, keep.feature_names
        else:
            width = keep.features.shape[1] if keep else _MADE_UP_FEATURES
            width = len(self._weights(tables[0], None, 1, Report())) if tables else width
            width = trained[0].inputs if trained else width
            table, names = starter_features(np.arange(count), width), ("",) * width
            self.report.note_stand_in(
                Message("No features were given, so small seeded ones are made up.")
            )
        positions = None if facts.positions is None else rescaled(facts.positions, edges)
        project = Project(nodes, edges, table, names, (), positions)
        if keep:
            project = replace(
                project, lesson=keep.lesson, training=Training(keep.training.settings)
            )
        if trained:
            return self._with_trained(project, trained)
        if tables:
            return self._with_layers(project, tables, None)
        if keep and keep.layers and keep.features.shape[1] == table.shape[1]:
            return replace(project, layers=keep.layers)
        self.report.note_stand_in(
            Message("No weights were given, so a layer of small seeded ones is made up.")
        )
        project = add_layer(project)
        layer = project.layers[0]
        return replace(
            project,
            layers=(replace(layer, transform_first=is_cheaper_transformed_first(layer.weights)),),
        )

    def onto(self, project: Project, first_layer: int | None) -> Project:
        """The weights replace the layers from `first_layer` on, one each, or else all layers."""
        tables, trained = self._weight_tables()
        project = replace(project, layers=()) if trained else project
        if self.features:
            labels, nothing = list(project.nodes.labels), np.arange(0)
            listing = Listing(labels, nothing, nothing, has_labels=any(project.nodes.names))
            graph, facts = self._features(self.features, listing, None)
            if len(graph.ids) < len(labels):
                project = remove_nodes(project, np.flatnonzero(~np.isin(labels, graph.ids)))
            table, names = _feature_table(facts)
            if table.shape[1] != project.features.shape[1] and project.layers and not tables:
                self.report.notes.append(Message("W1 is resized to fit the new features."))
            project = with_width(project, 0, table.shape[1])
            project = replace(
                project, nodes=_described(project.nodes, facts), features=table, feature_names=names
            )
        if trained:
            return self._with_trained(project, trained)
        return self._with_layers(project, tables, first_layer) if tables else project

    def _reading(self, source: Source, role: str) -> Reading:
        return Reading(source, role, self.answers, self.report)

    def _features(
        self, source: Source, graph: Listing, aliases: list[str] | None
    ) -> tuple[Listing, NodeFacts]:
        reading = self._reading(source, "features")
        with naming_the_file(reading):
            contents = read_contents(reading)
            name = contents.choose_table(reading, *FEATURE_NAMES)
            graph, facts = read_features(
                prepared(contents.tables[name], name, reading), graph, aliases, reading
            )
            if facts.features is None:
                raise reading.error("None of its columns is a feature.")
            return graph, facts

    def _weight_tables(self) -> tuple[list[_WeightTable], tuple[Layer, ...]]:
        """Tables of weights, or else the layers of a checkpoint."""
        tables = []
        for number, source in enumerate(self.weights, start=1):
            reading = self._reading(source, f"weights {number}")
            with naming_the_file(reading):
                contents = read_contents(reading)
                if is_checkpoint(contents.tables, reading.source.suffix):
                    if len(self.weights) > 1:
                        raise reading.error("A checkpoint holds all the layers. Give it alone.")
                    return [], read_layers(contents.tables, reading)
                tables += [(contents, name, reading) for name in layer_tables(contents, reading)]
        return tables, ()

    def _with_trained(self, project: Project, layers: tuple[Layer, ...]) -> Project:
        self.report.has_checkpoint = True
        with naming_the_file(self._reading(self.weights[0], "weights 1")):
            return replace(project, layers=layers)

    def _weights(
        self, table: _WeightTable, inputs: Sequence[str] | None, number: int, report: Report
    ) -> Floats:
        contents, name, reading = table
        with naming_the_file(reading):
            return read_weights(
                contents,
                name,
                inputs,
                number,
                replace(reading, role=f"layer {number}", report=report),
            )

    def _with_layers(
        self, project: Project, tables: list[_WeightTable], first: int | None
    ) -> Project:
        old = project.layers
        if first is None:
            project = replace(project, layers=())
        for index, table in enumerate(tables, start=first or 0):
            inputs = (
                [f"h{row}" for row in range(width_at(project, index))]
                if index
                else project.feature_labels
            )
            weights = Table(self._weights(table, inputs, index + 1, self.report))
            bias = read_bias(*table)
            if index == len(project.layers):
                project = add_layer(project)
                settings = (
                    replace(old[index], id=project.layers[index].id)
                    if index < len(old)
                    else project.layers[index]
                )
                settings = replace(settings, bias=None)
            else:
                project = set_has_weights(project, index, True)
                project = with_width(project, index + 1, weights.shape[1])
                settings = project.layers[index]
            if settings.extras or not settings.kind.parameters:
                raise table[2].error(
                    "Layer {number} has other parameters than W and b. Paste into their tables, "
                    "or give a checkpoint.",
                    number=index + 1,
                )
            layer: Layer = replace(
                settings,
                is_made_up=False,
                weights=weights,
                has_weights=True,
                bias=settings.bias if bias is None else Table(bias),
                transform_first=is_cheaper_transformed_first(weights),
            )
            with naming_the_file(table[2]):
                project = replace(
                    project, layers=(*project.layers[:index], layer, *project.layers[index + 1 :])
                )
        return project


def _with_companion(graph: Source, features: Source | None) -> tuple[Source, Source | None]:
    """A .cites file and the .content file beside it are one data set, whichever is opened."""
    if graph.path and graph.suffix in (".cites", ".content"):
        content = graph.path.with_suffix(".content")
        graph = Source(graph.path.with_suffix(".cites")) if graph.suffix == ".content" else graph
        return graph, features or (Source(content) if content.exists() else None)
    return graph, features


def _described(nodes: Nodes, facts: NodeFacts) -> Nodes:
    if facts.labels:
        nodes = replace(nodes, names=names_from(facts.labels))
    if facts.classes is not None:
        nodes = replace(nodes, classes=facts.classes, class_names=facts.class_names)
    if facts.splits is not None:
        nodes = replace(nodes, splits=facts.splits)
    return nodes if facts.graphs is None else replace(nodes, graphs=facts.graphs)


def _feature_table(facts: NodeFacts) -> tuple[Table, tuple[str, ...]]:
    assert facts.features is not None
    names = facts.feature_names or ("",) * facts.features.shape[1]
    automatic = tuple(
        "" if name in (f"x{place}", str(place)) else name for place, name in enumerate(names)
    )
    return Table(compact(facts.features)), automatic
