"""A table of features, and how its rows meet the nodes of the graph."""

import re
from dataclasses import replace
from unicodedata import normalize

import numpy as np

from gcn_viewer.core.arrays import Array, dense
from gcn_viewer.core.messages import Message, phrase, some_of
from gcn_viewer.core.model.conversion import distinct
from gcn_viewer.formats.reading.attributes import NodeFacts, facts_in
from gcn_viewer.formats.reading.edge_table import canonical
from gcn_viewer.formats.reading.grid import Cells, Grid
from gcn_viewer.formats.reading.headers import (
    ID_NAMES,
    ROW_NUMBER_NAMES,
    has_text_header,
    is_counting,
    keyword,
    with_corner,
)
from gcn_viewer.formats.reading.labelled import labels_in, values_of
from gcn_viewer.formats.reading.listing import Listing, NodeTable, are_whole_numbers, in_order
from gcn_viewer.formats.reading.numbers import is_numeric
from gcn_viewer.formats.reading.source import NO, YES, Reading

_ID_NAME = re.compile(r"[\W_](id|ID|Id)$|[a-z]I[dD]$")
_MOST_LABEL_COLUMNS = 50
_MISSING = {"zeros": Message("get zeros"), "drop": Message("are dropped with their edges")}


def read_features(
    table: Grid | Array, graph: Listing, aliases: list[str] | None, reading: Reading
) -> tuple[Listing, NodeFacts]:
    """The facts have a row for each node of the returned graph, which may have gained some.

    `aliases` are the nodes' labels, where those differ from their ids.
    """
    if not isinstance(table, Grid) or table.literal:
        values = values_of(table, reading)
        if values.shape[0] == 1 and values.shape[1] >= len(graph.ids) > 1:
            values = dense(values).T  # A vector holds one feature of every node.
        return _by_position(graph, values.shape[0], reading), NodeFacts(values)
    rows = {label: row for labels in (aliases or (), graph.ids) for row, label in enumerate(labels)}
    names, body = _split_header(table, len(graph.ids), rows)
    label_column, bookkeeping = _label_column(names, body, rows, graph, reading)
    kept = [column for column in range(body.shape[1]) if column not in bookkeeping]
    titles = distinct(
        [(names and names[column]) or f"x{place}" for place, column in enumerate(kept)]
    )
    facts = facts_in(NodeTable(titles, body.columns(kept)), reading, as_features=True)
    if label_column is None:
        return _by_position(graph, len(body.cells), reading), facts
    labels = canonical(labels_in(body.cells[:, label_column]))
    if not rows.keys() >= set(labels):  # An é may be one character in one file and two in another.
        composed = {normalize("NFC", label): label for label in rows}
        labels = [
            label if label in rows else composed.get(normalize("NFC", label), label)
            for label in labels
        ]
    _check_labels(labels, body, reading)
    if not graph.has_labels and len(labels) == len(graph.ids) and not rows.keys() >= set(labels):
        facts = replace(facts, labels=facts.labels or labels)
        if set(labels) != set(map(str, range(1, len(labels) + 1))):
            reading.note(Message("The graph has no labels, so these name its nodes in order."))
            return graph, facts
        reading.note(Message("These count from 1, so 1 is the graph's first node."))
        labels = [str(int(label) - 1) for label in labels]
    # Labels are what users see, so they come before ids, which a format may have made up.
    if aliases and (set(labels) <= set(aliases) or not set(labels) <= set(graph.ids)):
        ids = dict(zip(aliases, graph.ids, strict=True))
        labels = [ids.get(label, label) for label in labels]
    # A Label column replaces ids that are mere numbers, but not ids that are names already.
    return _by_label(
        graph, labels, facts if are_whole_numbers(labels) else replace(facts, labels=None), reading
    )


def _split_header(grid: Grid, nodes: int, rows: dict[str, int]) -> tuple[list[str] | None, Grid]:
    first = grid.cells[0]
    # pandas numbers the columns of an array that has no names.
    numbered = len(grid.cells) == nodes + 1 and first[0] == "0" and is_counting(first)
    all_words = (
        not any(is_numeric(column) for column in grid.cells[1:].T[:50]) and first[0] not in rows
    )
    is_series = (
        first[0] not in rows and rows.keys() <= set(grid.cells[1:, 0]) and _is_series(first[1:])
    )
    if has_text_header(grid) or ((numbered or all_words or is_series) and len(grid.cells) > 1):
        return labels_in(with_corner(grid).cells[0]), grid.rows(slice(1, None))
    return None, grid


def _is_series(names: Cells) -> bool:
    """Whether numbers are the names of columns: 0, 1, 2 or rising years."""
    years = all(re.fullmatch(r"(19|20)\d\d", name) for name in names)
    return (is_counting(names) and names[0] == "0") or (years and [*names] == sorted({*names}))


def _label_column(
    names: list[str] | None, body: Grid, rows: dict[str, int], graph: Listing, reading: Reading
) -> tuple[int | None, set[int]]:
    """The column that names each row's node, and all the columns that are not about the node."""
    cells = body.cells
    keywords = [*map(keyword, names)] if names else []

    def matches(column: int) -> int:
        return len(rows.keys() & set(canonical(labels_in(cells[:, column]))))

    if body.shape[1] == 1:
        return None, set()
    corner = bool(keywords) and keywords[0] in ROW_NUMBER_NAMES
    counts = corner and is_counting(cells[:, 0])
    candidates = [keywords.index(name) for name in ID_NAMES if name in keywords]
    candidates = [
        column
        for column in candidates
        if keywords[column] != "label" or matches(column) == len(cells)
    ]
    candidates += [] if is_numeric(cells[:, 0]) else [0]
    candidates += [
        column
        for column in range(min(body.shape[1], _MOST_LABEL_COLUMNS))
        if (not is_numeric(cells[:, column]) or (names and _ID_NAME.search(names[column])))
        and 2 * matches(column) > len(cells)
    ]
    candidates += [0] if corner and (not counts or matches(0) == len(cells)) else []
    candidates += [0] if reading.source.suffix == ".content" else []
    best = max(candidates, key=matches, default=None)
    if best not in (None, 0) or (counts and best is None):
        ids = {column for column in candidates if keywords and keywords[column] in ID_NAMES[:4]}
        return best, ids | ({0} if counts else set()) | ({best} if best is not None else set())
    found, reason = YES if best == 0 else NO, None
    is_unique = len(set(cells[:, 0].tolist())) == len(cells)
    if best is None and is_unique and matches(0) == len(graph.ids) > 1:
        reason = Message("The first column may be the nodes' labels or a feature.")
    options = {YES: Message("node labels"), NO: Message("a feature")}
    chosen = reading.choose(
        "row_labels",
        Message("First column"),
        options,
        None if reason else found,
        reason,
        sure=not reason,
    )
    return (0, {0}) if chosen == YES else (None, set())


def _check_labels(labels: list[str], body: Grid, reading: Reading) -> None:
    seen: set[str] = set()
    for row, label in enumerate(labels):
        if not label:
            raise reading.error("This row has no label.", body.line(row))
        if label in seen:
            raise reading.error("There is a node “{name}” already.", body.line(row), name=label)
        seen.add(label)


def _by_position(graph: Listing, count: int, reading: Reading) -> Listing:
    if count == len(graph.ids):
        return graph
    if not graph.has_node_list and count > len(graph.ids) and are_whole_numbers(graph.ids):
        # Numbers that no edge uses are isolated nodes, if the rows reach exactly that far.
        last = int(graph.ids[-1])
        first = 0 if not graph.has_labels else last - count + 1
        ids = [*map(str, range(first, first + count))]
        if first in (0, 1) and set(graph.ids) <= set(ids):
            return _with_isolated(graph, ids, reading)
    raise reading.error(
        "It has {rows:,} rows of features, and the graph has {nodes:,} nodes.",
        rows=count,
        nodes=len(graph.ids),
    )


def _by_label(
    graph: Listing, labels: list[str], facts: NodeFacts, reading: Reading
) -> tuple[Listing, NodeFacts]:
    places, known = {label: row for row, label in enumerate(labels)}, set(graph.ids)
    missing = [node for node in graph.ids if node not in places]
    unknown = [label for label in labels if label not in known]
    is_total = bool(unknown) and keyword(unknown[-1]) in ("total", "totals", "sum", "合計", "合计")
    if unknown and (graph.has_node_list or is_total or len(missing) == len(graph.ids)):
        template = phrase("The graph has no node {unknown}.")
        if missing:
            template = phrase("The graph has no node {unknown}, and there is no row for {missing}.")
        raise reading.error(
            template, unknown=some_of(unknown), missing=missing and some_of(missing)
        )
    if missing:
        template = phrase("There is no row for {missing}.")
        if unknown:
            template = phrase("There is no row for {missing}, and no edge has {unknown}.")
        reason = Message(template, unknown=unknown and some_of(unknown), missing=some_of(missing))
        reading.report.stretched = True
        title = Message("Nodes without a row")
        if reading.choose("missing", title, _MISSING, None, reason) == "drop":
            graph = graph.with_nodes([node for node in graph.ids if node in places])
        reading.note(reason)
    if reading.source.suffix == ".content":  # The node list of a .cites file.
        graph = graph.with_nodes([*labels, *(node for node in graph.ids if node not in places)])
    elif unknown:
        graph = _with_isolated(graph, in_order([*graph.ids, *unknown]), reading)
    return graph, facts.take(np.array([places.get(node, -1) for node in graph.ids], dtype=np.int64))


def _with_isolated(graph: Listing, ids: list[str], reading: Reading) -> Listing:
    known = set(graph.ids)
    added = [node for node in ids if node not in known]
    reading.note(Message("No edge has {names}: added without edges.", names=some_of(added)))
    reading.report.stretched = True
    return graph.with_nodes(ids)
