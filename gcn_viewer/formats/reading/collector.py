"""Gathers the nodes and edges of a structured format, each with its attributes and its line."""

from collections.abc import Mapping

import numpy as np

from gcn_viewer.core.limits import MAX_EDGES, MAX_NODES, check_limits
from gcn_viewer.formats.reading.grid import Grid
from gcn_viewer.formats.reading.listing import Listing, NodeTable, choose_weight
from gcn_viewer.formats.reading.numbers import is_numeric, numbers_in
from gcn_viewer.formats.reading.source import Reading

Attributes = Mapping[str, str]


class Collector:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self.directed: bool | None = None
        self._rows: dict[str, int] = {}
        self._nodes: list[tuple[int, Attributes]] = []
        self._edges: list[tuple[int, Attributes]] = []
        self._ends: list[str] = []
        self._directions: list[bool | None] = []

    def add_node(self, node: str | None, attributes: Attributes, line: int) -> None:
        if node is None:
            raise self._reading.error("This node has no id.", line)
        if node in self._rows:
            raise self._reading.error("There is a node “{name}” already.", line, name=node)
        self._rows[node] = len(self._rows)
        self._nodes.append((line, attributes))
        if len(self._nodes) > MAX_NODES:
            check_limits(nodes=len(self._nodes))

    def add_edge(
        self,
        source: str | None,
        target: str | None,
        attributes: Attributes,
        line: int,
        directed: bool | None = None,
    ) -> None:
        if source is None or target is None:
            raise self._reading.error("This edge lacks its source or its target.", line)
        self._ends += source, target
        self._edges.append((line, attributes))
        self._directions.append(directed)
        if len(self._edges) > 2 * MAX_EDGES:
            check_limits(edges=len(self._edges))

    def listing(self) -> Listing:
        reading = self._reading
        try:
            ends = np.fromiter(map(self._rows.__getitem__, self._ends), np.int64).reshape(-1, 2)
        except KeyError as error:
            line = self._edges[self._ends.index(error.args[0]) // 2][0]
            raise reading.error("No node has the id “{name}”.", line, name=error.args[0]) from None
        edges = self._table(self._edges)
        numeric = [
            name
            for name, column in zip(edges.names, edges.grid.cells.T, strict=False)
            if is_numeric(column)
        ]
        weights = None
        if (name := choose_weight(edges.names, numeric, reading)) is not None:
            column = edges.grid.columns([edges.names.index(name)])
            column.cells[column.cells == ""] = "1"  # These formats leave out what is the default.
            weights = numbers_in(column, reading)[:, 0]
        listing = Listing(
            list(self._rows),
            ends[:, 0],
            ends[:, 1],
            weights,
            self.directed,
            attributes=self._table(self._nodes),
        )
        if all(direction is None for direction in self._directions):
            return listing
        each = [
            bool(self.directed) if direction is None else direction
            for direction in self._directions
        ]
        return listing.with_directions(np.array(each))

    def _table(self, records: list[tuple[int, Attributes]]) -> NodeTable:
        names = list({name: None for _, attributes in records for name in attributes})
        check_limits(values=len(names) * len(records))
        rows = ([attributes.get(name, "") for name in names] for _, attributes in records)
        return NodeTable(names, Grid.of(rows, [line for line, _ in records], self._reading))
