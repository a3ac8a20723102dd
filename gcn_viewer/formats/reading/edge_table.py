"""A table as a list of edges."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import repeat
from string import digits

import numpy as np

from gcn_viewer.core.arrays import Bools, Ints, grouped
from gcn_viewer.core.limits import check_limits
from gcn_viewer.core.messages import Message, shortened, some_of
from gcn_viewer.formats.reading.direction import declared_in
from gcn_viewer.formats.reading.edge_header import choose_ends, has_row_numbers, split_header
from gcn_viewer.formats.reading.grid import Cells, Grid
from gcn_viewer.formats.reading.labelled import labels_in
from gcn_viewer.formats.reading.listing import (
    Listing,
    are_whole_numbers,
    choose_weight,
    in_order,
)
from gcn_viewer.formats.reading.numbers import (
    ELLIPSIS,
    SHORTENED,
    is_number,
    is_numeric,
    numbers_in,
)
from gcn_viewer.formats.reading.source import Reading

_WHOLE_AS_FLOAT = re.compile(r"-?\d{1,15}\.0*|-?\d(\.\d+)?[eE]\+?\d{1,2}")
_ARROWS = {"->": True, "-->": True, "→": True, "-": False, "--": False, "<->": False}
_TYPES = {"directed": True, "undirected": False, "mutual": False}
_BATCH = 200_000


def read_edge_table(grid: Grid, reading: Reading) -> Listing:
    if grid.shape[1] < 2:
        raise reading.error(
            "An edge list needs two columns, and a matrix must be square.", grid.line(0)
        )
    if re.search(r"^% bip\b", grid.comments):
        raise reading.error("It is bipartite: its two columns number different nodes alike.", 1)
    declared = declared_in(grid.comments)
    if (
        grid.shape[1] > 2
        and grid.cells[0, 1] in _ARROWS
        and (grid.cells[:, 1] == grid.cells[0, 1]).all()
    ):
        declared, grid = _ARROWS[grid.cells[0, 1]], grid.columns([0, *range(2, grid.shape[1])])
    names, body = split_header(grid, reading)
    first = int(has_row_numbers(names, body))
    ends = choose_ends(names, first, reading)
    others = [column for column in range(first, body.shape[1]) if column not in ends]
    titles = {
        (names[column] if names else "") or f"column {column + 1}": column for column in others
    }
    kind = next((column for column in others if _is_type_column(body.cells[:, column])), None)
    titles = {title: column for title, column in titles.items() if column != kind}
    _check_rows(body, ends, [*titles.values()], named=bool(names), reading=reading)

    is_edge = body.cells[:, ends[1]].astype(bool)
    edges = body if is_edge.all() else body.rows(is_edge)
    ids, rows = _numbered(body.cells[:, ends], is_edge, reading, verbatim=kind is not None)
    numeric = [title for title, column in titles.items() if is_numeric(edges.cells[:, column])]
    unnamed = [title for title in numeric if not (names and names[titles[title]].strip(digits))]
    assumed = unnamed[0] if unnamed and "unweighted" not in grid.comments.lower() else ""
    weight = choose_weight(list(titles), numeric, reading, assumed)
    weights = None if weight is None else numbers_in(edges.columns([titles[weight]]), reading)[:, 0]
    listing = Listing(ids, rows[:, 0], rows[:, 1], weights, declared, has_node_list=False)
    if kind is None:
        return listing
    types = (edges if len(edges.cells) else body).cells[:, kind]
    arrows = [text for text in set(types.tolist()) if _TYPES.get(text.lower())]
    directed = np.isin(types, [*arrows, ""] if arrows else [])
    if not len(edges.cells):
        return replace(listing, declared=bool(directed.any()))
    return listing.with_directions(directed)


def _is_type_column(column: Cells) -> bool:
    if not len(column) or column[0].lower() not in (*_TYPES, ""):
        return False
    words = {text.lower() for text in set(column.tolist())} - {""}
    return bool(words) and words <= _TYPES.keys()


def _check_rows(
    body: Grid, ends: tuple[int, int], others: Sequence[int], *, named: bool, reading: Reading
) -> None:
    """A row is an edge, or a node on its own."""
    filled = body.cells.astype(bool)
    sources, targets, more = filled[:, ends[0]], filled[:, ends[1]], filled[:, others]
    if (wrong := ~sources | (~targets & more.any(axis=1))).any():
        raise reading.error("An edge needs a node at each end.", body.line(int(wrong.argmax())))
    if named or not targets.any():
        return
    lengths = more[targets].sum(axis=1)
    if (wrong := lengths != lengths[0]).any():
        raise reading.error(
            "This row differs in length from the first. Put names with spaces in quotes. "
            "Adjacency lists are not read: write one edge per line.",
            body.line(int(np.flatnonzero(targets)[wrong.argmax()])),
        )
    # With no header to go by, a lone cell is a node only if it looks like the other nodes.
    others_are_numbers = not targets.all() and is_numeric(body.cells[targets, ends[0]])
    for row in np.flatnonzero(~targets).tolist():
        lone = body.cells[row, ends[0]]
        if ELLIPSIS.fullmatch(lone):
            raise reading.error(SHORTENED, body.line(row))
        if " " in lone or (others_are_numbers and not is_number(lone)):
            raise reading.error(
                "“{text}” is not an edge.", body.line(row), text=shortened(lone, 40)
            )


def _numbered(
    ends: Cells, is_edge: Bools, reading: Reading, *, verbatim: bool
) -> tuple[list[str], Ints]:
    """The nodes in their order, and each edge's two rows.

    A list with a Type column comes from a graph tool, whose labels are taken `verbatim`.
    """
    flat = ends.ravel()
    # Sorting hashes is far faster than a dictionary. Among a million labels, two have
    # the same 64 bits less than once in thirty million files.
    hashes = np.empty(len(flat), dtype=np.int64)
    for start in range(0, len(flat), _BATCH):
        reading.progress(start, len(flat))
        hashes[start : start + _BATCH] = np.fromiter(
            map(hash, flat[start : start + _BATCH]), np.int64
        )
    first, groups = grouped(hashes)
    check_limits(nodes=len(first) - (not is_edge.all()))
    appearance = first.argsort()
    texts, codes = labels_in(flat[first[appearance]]), appearance.argsort()[groups]
    texts = texts if verbatim else canonical(texts)
    found = [*filter(None, dict.fromkeys(texts))]
    pairs = codes.reshape(-1, 2)
    alone = list(dict.fromkeys(texts[code] for code in pairs[~is_edge, 0].tolist()))
    ids = alone if len(alone) == len(found) else in_order(found)
    if 0 < len(alone) < len(found):
        reading.note(Message("Rows with one cell are nodes: {names}.", names=some_of(alone)))
    rows = dict(zip(ids, range(len(ids)), strict=True))
    return ids, np.array([*map(rows.get, texts, repeat(-1))], dtype=np.int64)[pairs[is_edge]]


def canonical(ids: list[str]) -> list[str]:
    """Where all ids are whole numbers, 7.0 and 7e0 are 7. But 007 is not."""
    if are_whole_numbers(ids):
        return ids
    whole = {}
    for text in ids:
        if (
            _WHOLE_AS_FLOAT.fullmatch(text)
            and float(text).is_integer()
            and re.search(r"[.+]", text)
        ):
            whole[text] = str(int(float(text)))
        elif text and not are_whole_numbers([text]):
            return ids
    return [whole.get(text, text) for text in ids]
