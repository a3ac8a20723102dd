"""A Project as the records of the schema."""

from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gcn_viewer.core.model.difference import difference
from gcn_viewer.core.model.layer import Layer
from gcn_viewer.core.model.lesson import Lesson
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.model.table import Table
from gcn_viewer.core.model.training import Training
from gcn_viewer.formats import schema

LONGEST_LIST = 2_000


class Encoder:
    def __init__(self) -> None:
        self.arrays: dict[str, NDArray[Any]] = {}
        """The arrays that were too long for the document, by the name that stands in it."""

    def project(self, project: Project) -> schema.ProjectRecord:
        nodes, edges = project.nodes, project.edges
        return schema.ProjectRecord(
            version=schema.VERSION,
            nodes=schema.NodesRecord(
                self._array(nodes.ids),
                list(nodes.names),
                self._array(nodes.classes),
                list(nodes.class_names),
                1 if nodes.first_number else 0,
                *(
                    self._array(each) if each.any() else None
                    for each in (nodes.splits, nodes.graphs)
                ),
            ),
            edges=schema.EdgesRecord(
                self._array(edges.ids),
                self._array(edges.sources),
                self._array(edges.targets),
                self._table(edges.weights),
                edges.directed,
                edges.weighted,
            ),
            features=self._table(project.features),
            feature_names=list(project.feature_names),
            layers=[self._layer(layer) for layer in project.layers],
            positions=None if project.positions is None else self._array(project.positions),
            lesson=project.lesson if project.lesson != Lesson() else None,
            training=self._training(project.training)
            if difference(project.training, Training())
            else None,
        )

    def _training(self, training: Training) -> schema.TrainingRecord:
        moments = [
            schema.MomentsRecord(
                each.layer, each.key, self._table(Table(each.mean)), self._table(Table(each.square))
            )
            for each in training.moments
        ]
        return schema.TrainingRecord(
            training.settings, training.epoch, moments, self._table(Table(training.curves))
        )

    def _layer(self, layer: Layer) -> schema.LayerRecord:
        return schema.LayerRecord(
            id=layer.id,
            kind=layer.kind_name,
            weights=self._table(layer.weights),
            bias=self._table(layer.bias) if layer.bias else None,
            activation=layer.activation,
            convention=schema.ConventionRecord(**asdict(layer.convention)),
            transform_first=layer.transform_first,
            has_weights=layer.has_weights,
            options=dict(layer.options),
            extras={extra.key: self._table(extra.table) for extra in layer.extras},
            is_made_up=layer.is_made_up,
        )

    def _table(self, table: Table) -> schema.TableRecord:
        typed = [(row, column, text) for (row, column), text in sorted(table.typed.items())]
        values = table.values
        if isinstance(values, np.ndarray):
            return schema.TableRecord(table.shape, self._array(values), typed=typed)
        return schema.TableRecord(
            table.shape,
            self._array(values.data),
            self._array(values.indices),
            self._array(values.indptr),
            typed,
        )

    def _array(self, array: NDArray[Any]) -> Any:
        if array.size <= LONGEST_LIST:
            return array.ravel().tolist()
        name = f"arrays/{len(self.arrays)}.npy"
        self.arrays[name] = array.ravel()
        return name
