"""The records of the schema as a Project. Whatever does not add up raises a ValueError."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from msgspec.structs import asdict
from numpy.typing import NDArray
from scipy.sparse import csr_array

from gcn_viewer.core.arrays import Array, Floats, Ints, dense, value_at
from gcn_viewer.core.limits import check_limits
from gcn_viewer.core.maths.entry import parse_entry
from gcn_viewer.core.messages import InputError
from gcn_viewer.core.model.convention import Convention
from gcn_viewer.core.model.graph import NO_CLASS, SPLITS, Edges, Nodes
from gcn_viewer.core.model.layer import Extra, Layer
from gcn_viewer.core.model.lesson import Lesson
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.model.table import Table
from gcn_viewer.core.model.training import CURVES, Moments, Training
from gcn_viewer.formats import schema

ArrayReader = Callable[[str], NDArray[Any]]

_FARTHEST_POSITION = 1e12


@dataclass(frozen=True)
class Decoder:
    read_array: ArrayReader

    def project(self, record: schema.ProjectRecord) -> Project:
        nodes = self._nodes(record.nodes)
        features = self._table(record.features)
        _require(len(record.feature_names) == features.shape[1], "feature_names")
        _require(len({layer.id for layer in record.layers}) == len(record.layers), "layers")
        positions = None
        if record.positions is not None:
            positions = self._floats(record.positions)
            _require(positions.size == 2 * len(nodes), "positions")
            _require(bool((np.abs(positions) < _FARTHEST_POSITION).all()), "positions")
            positions = positions.reshape(-1, 2)
        return Project(
            nodes,
            self._edges(record.edges, len(nodes)),
            features,
            tuple(record.feature_names),
            tuple(map(self._layer, record.layers)),
            positions,
            record.lesson or Lesson(),
            self._training(record.training) if record.training else Training(),
        )

    def _training(self, record: schema.TrainingRecord) -> Training:
        def values(table: schema.TableRecord) -> Floats:
            _require(table.columns is None, "training")
            return dense(self._table(table).values)

        moments = tuple(
            Moments(each.layer, each.key, values(each.mean), values(each.square))
            for each in record.moments
        )
        curves = values(record.curves)
        _require(all(each.mean.shape == each.square.shape for each in moments), "moments")
        _require(curves.shape[1] == len(CURVES) and record.epoch <= len(curves), "curves")
        return Training(record.settings, record.epoch, moments, curves)

    def _nodes(self, record: schema.NodesRecord) -> Nodes:
        ids, classes = self._ints(record.ids), self._ints(record.classes)
        _require(len(np.unique(ids)) == len(ids) == len(record.names) == len(classes), "nodes")
        _require(len({*filter(None, record.names)}) == sum(map(bool, record.names)), "names")
        _require(_all_within(classes, NO_CLASS, len(record.class_names)), "classes")
        splits, graphs = (
            0 * ids if each is None else self._ints(each) for each in (record.splits, record.graphs)
        )
        _require(len(splits) == len(ids) and _all_within(splits, 0, len(SPLITS)), "splits")
        _require(len(graphs) == len(ids), "graphs")
        names, class_names = tuple(record.names), tuple(record.class_names)
        return Nodes(ids, names, classes, splits, graphs, class_names, record.first_number)

    def _edges(self, record: schema.EdgesRecord, nodes: int) -> Edges:
        ids, sources, targets = map(self._ints, (record.ids, record.sources, record.targets))
        weights = self._table(record.weights)
        _require(len(np.unique(ids)) == len(ids) == len(sources) == len(targets), "edges")
        _require(weights.shape == (len(ids), 1), "edges")
        _require(_all_within(sources, 0, nodes) and _all_within(targets, 0, nodes), "edges")
        return Edges(ids, sources, targets, weights, record.directed, record.weighted)

    def _layer(self, record: schema.LayerRecord) -> Layer:
        for table in (record.weights, *record.extras.values()):
            check_limits(values=math.prod(table.shape))  # Stored sparse, it could claim any size.
        return Layer(
            id=record.id,
            weights=self._table(record.weights),
            bias=self._table(record.bias) if record.bias else None,
            activation=record.activation,
            convention=Convention(**asdict(record.convention)),
            transform_first=record.transform_first,
            has_weights=record.has_weights,
            kind_name=record.kind,
            options=tuple(record.options.items()),
            extras=tuple(Extra(key, self._table(table)) for key, table in record.extras.items()),
            is_made_up=record.is_made_up,
        )

    def _table(self, record: schema.TableRecord) -> Table:
        rows, columns = record.shape
        flat = self._floats(record.values)
        values: Array
        if record.columns is None or record.row_starts is None:
            _require(flat.size == rows * columns, "values")
            values = flat.reshape(rows, columns)
        else:
            starts = self._ints(record.row_starts)
            _require(len(starts) == rows + 1, "row_starts")
            values = csr_array((flat, self._ints(record.columns), starts), shape=(rows, columns))
            values.check_format()
        table = Table(values, {(row, column): text for row, column, text in record.typed})
        for row, column, text in record.typed:
            _require(0 <= row < rows and 0 <= column < columns, "typed")
            # Not ==, because the last digit of a power differs between machines.
            _require(math.isclose(parse_entry(text).value, value_at(values, row, column)), "typed")
        return table

    def _ints(self, stored: schema.IntArray) -> Ints:
        if not isinstance(stored, str):
            return np.array(stored, dtype=np.int64)
        array = self.read_array(stored)
        _require(array.dtype.kind == "i", stored)
        return array.astype(np.int64, copy=False)

    def _floats(self, stored: schema.FloatArray) -> Floats:
        if not isinstance(stored, str):
            return np.array(stored, dtype=np.float64)
        array = self.read_array(stored)
        _require(array.dtype.kind == "f" and bool(np.isfinite(array).all()), stored)
        return array.astype(np.float64, copy=False)


def _all_within(values: Ints, start: int, stop: int) -> bool:
    return bool(((values >= start) & (values < stop)).all())


def _require(holds: bool, part: str) -> None:
    if not holds:
        raise InputError("“{part}” does not agree with the rest of the project.", part=part)
