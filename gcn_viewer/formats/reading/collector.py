"""Gathers the nodes and edges of a structured format, each with its attributes and its line."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from gcn_viewer.core.limits import MAX_EDGES, MAX_NODES, check_limits
from gcn_viewer.formats.reading.grid import Grid
from gcn_viewer.formats.reading.listing import Listing, NodeTable, choose_weight
from gcn_viewer.formats.reading.numbers import is_numeric, numbers_in
from gcn_viewer.formats.reading.source import Reading

Attributes = Mapping[str, str]


@dataclass
class _Records:
    """Not a list of pairs, which the garbage collector would walk again and again."""

    lines: list[int] = field(default_factory=list)
    attributes: list[Attributes] = field(default_factory=list)

    def add(self, line: int, attributes: Attributes) -> int:
        self.lines.append(line)
        self.attributes.append(attributes)
        return len(self.lines)


class Collector:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self.directed: bool | None = None
        self._rows: dict[str, int] = {}
        self._nodes, self._edges = _Records(), _Records()
        self._ends: list[str] = []
        self._directions: list[bool | None] = []

    def add_node(self, node: str | None, attributes: Attributes, line: int) -> None:
        if node is None:
            raise self._reading.error("This node has no id.", line)
        if node in self._rows:
            raise self._reading.error("There is a node “{name}” already.", line, name=node)
        self._rows[node] = len(self._rows)
        if (count := self._nodes.add(line, attributes)) > MAX_NODES:
            check_limits(nodes=count)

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
        self._directions.append(directed)
        if (count := self._edges.add(line, attributes)) > 2 * MAX_EDGES:
            check_limits(edges=count)

    def listing(self) -> Listing:
        reading = self._reading
        try:
            ends = np.fromiter(map(self._rows.__getitem__, self._ends), np.int64).reshape(-1, 2)
        except KeyError as error:
            line = self._edges.lines[self._ends.index(error.args[0]) // 2]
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

    def _table(self, records: _Records) -> NodeTable:
        names = list(dict.fromkeys(chain.from_iterable(records.attributes)))
        check_limits(values=len(names) * len(records.lines))
        cells = np.full((len(records.lines), len(names) or 1), "", dtype=object)
        for column, name in enumerate(names):
            self._reading.progress(column, len(names))
            cells[:, column] = [each.get(name, "").strip() for each in records.attributes]
        return NodeTable(names, Grid(cells, np.array(records.lines, dtype=np.int64)))
