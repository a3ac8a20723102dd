"""Writers for the graph. What they write reads back as the same graph."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import IO

import numpy as np

from gcn_viewer.core.arrays import is_among
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.messages import InputError, Message
from gcn_viewer.core.model.graph import NO_CLASS, SPLITS, Edges
from gcn_viewer.core.progress import report_progress
from gcn_viewer.formats.matrix_text import csv_field
from gcn_viewer.formats.reading.listing import in_order

_BATCH = 20_000
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_edge_list(file: IO[bytes], trace: Trace, _: Sequence[Matrix], labelled: bool) -> None:
    """Gephi's columns. Rows with no target list the nodes, if edges alone would not do."""
    project = trace.project
    labels, edges = project.nodes.labels, project.edges
    listed = _listed(edges, len(labels))
    fields, kind = [*map(csv_field, labels)], "Directed" if edges.directed else "Undirected"
    mentioned = dict.fromkeys(labels[node] for edge in listed for node in edge[:2])
    no_weight = "," * edges.weighted

    def lines() -> Iterator[str]:
        yield f"\N{BYTE ORDER MARK}Source,Target,Type{',Weight' * edges.weighted}\r\n"
        if tuple(in_order(list(mentioned))) != labels:
            yield from (f"{field},,{kind}{no_weight}\r\n" for field in fields)
        for source, target, weight in listed:
            yield f"{fields[source]},{fields[target]},{kind}{f',{weight!r}' * edges.weighted}\r\n"

    _write(file, lines(), len(listed) + len(labels))


def write_graphml(file: IO[bytes], trace: Trace, _: Sequence[Matrix], labelled: bool) -> None:
    from xml.sax.saxutils import escape, quoteattr  # Which imports all of urllib.

    project = trace.project
    nodes, edges = project.nodes, project.edges
    if bad := next(filter(_NOT_IN_XML.search, (*nodes.labels, *nodes.class_names)), None):
        raise InputError(
            "{name!r} has a control character, which XML cannot hold. Rename it.", name=bad
        )
    ids = [*map(quoteattr, nodes.labels)]
    places = [] if project.positions is None else project.positions.tolist()
    keys = [("weight", "edge", "double")] * edges.weighted + [("class", "node", "string")] * bool(
        nodes.class_names
    )
    keys += [("split", "node", "string")] * (has_splits := bool(nodes.splits.any()))
    keys += [("graph", "node", "int")] * (has_graphs := bool(nodes.graphs.any()))
    keys += [("x", "node", "double"), ("y", "node", "double")] * bool(places)

    def data(key: str, value: object) -> str:
        return f'<data key="{key}">{value}</data>'

    def lines() -> Iterator[str]:
        yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
        for key, owner, kind in keys:
            yield f'  <key id="{key}" for="{owner}" attr.name="{key}" attr.type="{kind}"/>\n'
        yield f'  <graph edgedefault="{"directed" if edges.directed else "undirected"}">\n'
        for row, group in enumerate(nodes.classes.tolist()):
            inner = "" if group == NO_CLASS else data("class", escape(nodes.class_names[group]))
            inner += (
                data("split", SPLITS[nodes.splits[row]]) if has_splits and nodes.splits[row] else ""
            )
            inner += data("graph", nodes.graphs[row]) if has_graphs else ""
            inner += "".join(map(data, "xy", places[row])) if places else ""
            yield f"    <node id={ids[row]}>{inner}</node>\n"
        for source, target, weight in _listed(edges, len(ids)):
            inner = data("weight", weight) if edges.weighted else ""
            yield f"    <edge source={ids[source]} target={ids[target]}>{inner}</edge>\n"
        yield "  </graph>\n</graphml>\n"

    _write(file, lines(), len(edges) + len(ids))


def _listed(edges: Edges, nodes: int) -> list[tuple[int, int, float]]:
    sources, targets = edges.sources, edges.targets
    if not edges.directed:
        # Parallel edges drawn in opposite ways would be read back as one edge listed twice.
        turned = (sources > targets) & is_among(
            targets * nodes + sources, (sources * nodes + targets)[sources < targets]
        )
        sources, targets = np.where(turned, targets, sources), np.where(turned, sources, targets)
    return list(zip(sources.tolist(), targets.tolist(), edges.weight_values.tolist(), strict=True))


def _write(file: IO[bytes], lines: Iterator[str], count: int) -> None:
    done = 0
    while batch := "".join(islice(lines, _BATCH)):
        report_progress(Message("Writing the graph"), done, count)
        file.write(batch.encode())
        done += _BATCH
