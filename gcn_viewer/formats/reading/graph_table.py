"""A table as a graph: an adjacency matrix, a list of edges, or an edge_index."""

import re
from dataclasses import replace

import numpy as np

from gcn_viewer.core.arrays import Array, Floats, dense, shape_text
from gcn_viewer.core.limits import check_limits
from gcn_viewer.core.maths.rounding import shortest
from gcn_viewer.core.messages import Message, phrase, some_of, tr
from gcn_viewer.formats.reading.direction import declared_in
from gcn_viewer.formats.reading.edge_header import commented_header
from gcn_viewer.formats.reading.edge_table import read_edge_table
from gcn_viewer.formats.reading.grid import Cells, Grid
from gcn_viewer.formats.reading.headers import end_columns, is_counting, keyword
from gcn_viewer.formats.reading.labelled import Labelled, values_of
from gcn_viewer.formats.reading.listing import Listing, is_weight_name
from gcn_viewer.formats.reading.numbers import is_number, is_numeric
from gcn_viewer.formats.reading.source import Reading

MATRIX, EDGES, EDGE_INDEX = "matrix", "edges", "edge_index"
KINDS = {
    EDGES: Message("an edge list"),
    MATRIX: Message("an adjacency matrix"),
    EDGE_INDEX: Message("an edge_index of two rows"),
}

_EDGE_SUFFIXES = ".edges", ".edgelist", ".cites"
_WIDEST_UNNAMED_EDGE_LIST = 4
_ID = re.compile(r"\d+(\.0*)?|\d\.\d+e\+\d+")
_FRACTION = re.compile(r"-?\d*[.,]\d+(e-?\d+)?")


def read_graph_table(table: Grid | Array, name: str, reading: Reading) -> Listing:
    if is_text := isinstance(table, Grid) and not table.literal:
        assert isinstance(table, Grid)
        kinds = _kinds_of_text(table, reading)
    else:
        kinds = _kinds_of_array(table, name)
    shape = shape_text(table.shape)
    if not kinds and reading.answer("read_as") is None:
        if isinstance(table, Grid) and not table.cells.all() and not table.literal:
            kinds = [EDGES]  # Ragged: the edge list's reader names the line.
        else:
            raise reading.error(
                "A table of {shape} is neither a square matrix nor an edge list.",
                table.line(0) if isinstance(table, Grid) else None,
                shape=shape,
            )
    # In code and in NumPy files a square of numbers is nearly always meant as a matrix.
    assumed = kinds[0] if len(kinds) == 1 or (kinds and not is_text) else None
    reason = None
    if len(kinds) > 1:
        template = phrase("A table of {shape} may be {first} or {second}.")
        reason = Message(template, shape=shape, first=KINDS[kinds[0]], second=KINDS[kinds[1]])
    options = (
        {kind: KINDS[kind] for kind in kinds}
        if assumed is None and reading.answer("read_as") is None
        else KINDS
    )
    kind = reading.choose(
        "read_as", Message("Read as"), options, assumed, reason, sure=reason is None
    )
    if kind == MATRIX:
        comments = table.comments if isinstance(table, Grid) else ""
        return replace(_matrix(table, reading), declared=declared_in(comments))
    if kind == EDGE_INDEX:
        return _edge_index(table, reading)
    return read_edge_table(table if isinstance(table, Grid) else _as_text(table, reading), reading)


def _kinds_of_array(table: Grid | Array, name: str) -> list[str]:
    rows, columns = table.shape
    if not isinstance(table, Grid | np.ndarray):
        return [MATRIX] if rows == columns else []
    if isinstance(table, Grid) and table.literal == "tuples" and columns in (2, 3):
        return [EDGES]
    cells = table.cells if isinstance(table, Grid) else table
    are_values = all(is_number(text) or {"/", "("} & {*text} for text in map(str, cells[0, :3]))
    kinds = [MATRIX] if rows == columns and are_values else []
    kinds += [EDGE_INDEX] if rows == 2 and _are_ids(cells[:, :20]) else []
    kinds += [EDGES] if columns in (2, 3) and _are_ids(cells[:20, :2], or_words=True) else []
    named = (
        EDGE_INDEX if keyword(name) == "edgeindex" else EDGES if "edge" in keyword(name) else MATRIX
    )
    return [named] if named in kinds and name else kinds


def _kinds_of_text(grid: Grid, reading: Reading) -> list[str]:
    rows, columns = grid.shape
    if reading.source.suffix in _EDGE_SUFFIXES:
        return [EDGES]
    table, square = Labelled.of(grid), _square(grid, insisting=False)
    if square and square.rows and square.columns and set(square.rows) == set(square.columns):
        return [MATRIX]
    header = table.columns or []
    if (
        end_columns(grid.cells[0])
        or commented_header(grid)
        or any(map(is_weight_name, header[2:3]))
    ):
        return [EDGES]
    if _has_nodes_on_both_sides(table):
        return [MATRIX]
    body = grid.cells[1 if table.columns else 0 :]
    start = 1 if table.columns and not grid.cells[0, 0] else 0
    kinds = []
    if columns >= 2 and _are_ids(body[:20, start : start + 2], or_words=True):
        narrow = columns - start <= (3 if square or rows == 1 else _WIDEST_UNNAMED_EDGE_LIST)
        # Row after row of 0 and 1 is a matrix that has lost a row, not edges between two nodes.
        is_binary = columns > 3 and set(body[:, :2].ravel().tolist()) <= {"0", "1"}
        is_wordy = rows > 1 and not all(
            is_numeric(body[:, column]) for column in range(start + 1, min(columns, 8))
        )
        if not is_binary and (narrow or (not square and (table.columns or is_wordy))):
            kinds.append(EDGES)
    kinds += [MATRIX] if square else []
    if rows == 2 and columns > 2 and not table.columns and _are_ids(grid.cells[:, :20]):
        kinds = [EDGE_INDEX] if columns > 3 else [*kinds, EDGE_INDEX]
    return kinds


def _has_nodes_on_both_sides(table: Labelled) -> bool:
    shared = set(table.rows or ()) & set(table.columns or ())
    # pandas numbers both the rows and the columns of a list of edges.
    is_numbered = table.body.shape[1] <= 3 and all(map(str.isdigit, shared))
    return len(shared) >= 2 and 2 * len(shared) > table.body.shape[1] and not is_numbered


def _are_ids(cells: Floats | Cells, or_words: bool = False) -> bool:
    def is_id(text: str) -> bool:
        return bool(_ID.fullmatch(text)) or (or_words and not _FRACTION.fullmatch(text))

    return all(is_id(str(cell)) for cell in cells.flat)


def _square(grid: Grid, insisting: bool) -> Labelled | None:
    """The square of numbers inside the table, if it has one."""

    def is_square(table: Labelled) -> bool:
        rows, columns = table.body.shape
        if grid.spaced and not table.body.cells.all():
            return False
        return rows == columns and all(
            is_numeric(table.body.cells[:, column]) for column in range(min(columns, 3))
        )

    if is_square(table := Labelled.of(grid)):
        return table
    # Numbers as labels look like data. With few nodes, "0,1" is far more often an edge.
    first, rest = grid.cells[0], grid.cells[1:]
    is_hollow = rest.shape[0] == rest.shape[1] and set(rest.diagonal()) <= {"0", "0.0"}
    header = is_counting(first) or (is_hollow and len(set(first)) == len(first))
    labels = is_counting(grid.cells[1 if table.columns else 0 :, 0])
    table = Labelled.of(
        grid,
        header=header and grid.shape[0] > grid.shape[1],
        row_labels=labels and grid.shape[0] <= grid.shape[1],
    )
    if not is_square(table):
        return None
    cells = table.body.cells
    is_typical = len(cells) == 3 and set(cells.diagonal()) <= {"0", "0.0"}
    return table if insisting or len(cells) > 3 or is_typical else None


def _matrix(table: Grid | Array, reading: Reading) -> Listing:
    square = None
    if isinstance(table, Grid) and not table.literal:
        square = _square(table, insisting=True) or _without_remarks(Labelled.of(table), reading)
    values = values_of(square.body if square else table, reading)
    if values.shape[0] != values.shape[1]:
        if square and _has_nodes_on_both_sides(square):
            raise _different_nodes(square, reading)
        raise reading.error(
            "An adjacency matrix is square, and this is {shape}.", shape=shape_text(values.shape)
        )
    if square is None or not (labels := square.rows or square.columns):
        return Listing.of_matrix(values)
    if len(set(labels)) < len(labels):
        row = next(row for row, label in enumerate(labels) if label in labels[:row])
        raise reading.error(
            "There is a node “{name}” already.", square.body.line(row), name=labels[row]
        )
    columns = square.columns or labels
    if set(columns) == set(labels):
        places = {label: place for place, label in enumerate(columns)}
        values = values[:, [places[label] for label in labels]]
    elif is_counting(np.array(labels, dtype=object)):
        labels = labels if re.fullmatch(r"[VX]?\d+", columns[0]) else columns
    elif not all(
        _as_r_names(row) == _as_r_names(column) or re.fullmatch(r"[VX]?\d+", column)
        for row, column in zip(labels, columns, strict=True)
    ):
        raise _different_nodes(square, reading)
    return Listing.of_matrix(values, labels)


def _without_remarks(table: Labelled, reading: Reading) -> Labelled:
    """Without the columns of words that stand beside a labelled matrix."""
    if not (table.columns and _has_nodes_on_both_sides(table)):
        return table
    nodes, cells = set(table.rows or ()), table.body.cells
    kept = {
        at: name
        for at, name in enumerate(table.columns)
        if name in nodes or is_numeric(cells[:, at])
    }
    if remarks := [name for at, name in enumerate(table.columns) if at not in kept]:
        reading.note(Message("Left out, as no node: {names}.", names=some_of(remarks)))
    return Labelled(table.body.columns([*kept]), table.rows, [*kept.values()])


def _different_nodes(table: Labelled, reading: Reading) -> Exception:
    rows, columns = table.rows or [], table.columns or []
    shared = set(rows) & set(columns)
    odd = [label for label in (*rows, *columns) if label not in shared] or [tr("a repeated label")]
    template = phrase("The rows and the columns name different nodes: {names}.")
    return reading.error(template, table.body.line(0), names=some_of(odd))


def _as_r_names(label: str) -> str:
    """R turns "New York" into New.York when it makes it a column's name."""
    return keyword(label).lstrip("x")


def _edge_index(table: Grid | Array, reading: Reading) -> Listing:
    ends = dense(values_of(table, reading))
    if len(ends) != 2 or (ends < 0).any() or (ends % 1).any():
        raise reading.error("An edge_index is two rows of node numbers, counted from 0.")
    check_limits(nodes=int(ends.max()) + 1)
    sources, targets = ends.astype(np.int64)
    ids = [*map(str, range(int(ends.max()) + 1))]
    return Listing(ids, sources, targets, is_matrix=True, has_node_list=False, has_labels=False)


def _as_text(table: Array, reading: Reading) -> Grid:
    check_limits(values=table.shape[0] * table.shape[1])
    if np.abs(dense(table)[:, :2]).max() >= 2**53:
        raise reading.error("Its node numbers are too large to tell apart. Save them as text.")
    rows = ([*map(shortest, row)] for row in dense(table).tolist())
    return replace(Grid.of(rows, range(1, table.shape[0] + 1), reading), literal="array")
