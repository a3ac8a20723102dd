"""A table as a list of edges."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import repeat

import numpy as np

from gcn_viewer.core.arrays import Bools, Ints, grouped
from gcn_viewer.core.messages import Message, shortened, some_of
from gcn_viewer.formats.reading.grid import Cells, Grid
from gcn_viewer.formats.reading.headers import (
    ROW_NUMBER_NAMES,
    end_columns,
    is_counting,
    keyword,
    with_corner,
)
from gcn_viewer.formats.reading.labelled import labels_in
from gcn_viewer.formats.reading.listing import Listing, are_whole_numbers, choose_weight, in_order
from gcn_viewer.formats.reading.numbers import (
    ELLIPSIS,
    SHORTENED,
    is_number,
    is_numeric,
    numbers_in,
)
from gcn_viewer.formats.reading.source import NO, YES, Reading

_PAIRED_NAMES = re.compile(
    r"(.+?)[1a],\1[2b]|(.+?)0,\2[1]|u,v|i,j|row,col(umn)?|parent,child|cit(ed|ing)\w*,cit(ing|ed)\w*"
)
_WHOLE_AS_FLOAT = re.compile(r"-?\d{1,15}\.0*|-?\d(\.\d+)?[eE]\+?\d{1,2}")
_UNDIRECTED = re.compile(
    r"\b(un-?directed|not directed|sym|symmetric|directed\s*[:=]\s*(false|no|0))\b", re.IGNORECASE
)
_DIRECTED = re.compile(r"\b(directed|asym)\b", re.IGNORECASE)
_TYPES = {"directed": True, "undirected": False, "mutual": False}
_BATCH = 200_000


def read_edge_table(grid: Grid, reading: Reading) -> Listing:
    if grid.shape[1] < 2:
        raise reading.error(
            "An edge list needs two columns, and a matrix must be square.", grid.line(0)
        )
    if re.search(r"^% bip\b", grid.comments):
        raise reading.error("It is bipartite: its two columns number different nodes alike.", 1)
    names, body = _split_header(grid, reading)
    first = int(_has_row_numbers(names, body))
    ends = (names and end_columns(names)) or (first, first + 1)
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
    unnamed = [title for title in numeric if not (names and names[titles[title]])]
    assumed = unnamed[0] if unnamed and "unweighted" not in grid.comments.lower() else ""
    weight = choose_weight(list(titles), numeric, reading, assumed)
    weights = None if weight is None else numbers_in(edges.columns([titles[weight]]), reading)[:, 0]
    listing = Listing(
        ids, rows[:, 0], rows[:, 1], weights, _declared_in(grid.comments), has_node_list=False
    )
    if kind is None:
        return listing
    types = (edges if len(edges.cells) else body).cells[:, kind]
    directed = np.isin(types, [text for text in set(types.tolist()) if _TYPES.get(text.lower())])
    if not len(edges.cells):
        return replace(listing, declared=bool(directed.any()))
    return listing.with_directions(directed)


def _has_row_numbers(names: list[str] | None, body: Grid) -> bool:
    if not names or len(names) <= 2:
        return False
    return keyword(names[0]) in (*ROW_NUMBER_NAMES, "id", "x") and is_counting(body.cells[:, 0])


def _declared_in(comments: str) -> bool | None:
    if re.search(r"^\W*directed graph", comments, re.IGNORECASE | re.MULTILINE):
        return True
    return False if _UNDIRECTED.search(comments) else True if _DIRECTED.search(comments) else None


def _is_type_column(column: Cells) -> bool:
    return (
        bool(len(column))
        and column[0].lower() in _TYPES
        and all(text.lower() in _TYPES for text in set(column.tolist()))
    )


def _split_header(grid: Grid, reading: Reading) -> tuple[list[str] | None, Grid]:
    if grid.literal:
        return None, grid
    found, reason = _is_header(grid)
    options = {YES: Message("column names"), NO: Message("an edge")}
    first_row = reading.choose(
        "header", Message("First row"), options, found, reason, sure=not reason
    )
    if first_row == NO:
        # A header may have been commented out, as in "# from to weight year".
        last = grid.comments.strip().rpartition("\n")[2].lstrip("#%/ ")
        names = re.split(r"\s*[,;\t]\s*|\s+", last)
        return (names if len(names) == grid.shape[1] and end_columns(names) else None), grid
    body = grid.rows(slice(1, None))
    if not len(body.cells):
        raise reading.error("It has a header and no edges.", grid.line(0))
    if (shifted := with_corner(grid)) is not grid and is_counting(body.cells[:, 0]):
        options = {YES: Message("row numbers"), NO: Message("sources")}
        # Edges from node 1, 2, 3, … with an unnamed weight look the same, but for R's quotes.
        found = YES if grid.quotes_first_column or not is_numeric(body.cells[:, -1]) else None
        reason = Message("The header is one name short, so the first column may be row numbers.")
        title = Message("First column")
        if reading.choose("row_labels", title, options, found, reason, sure=bool(found)) == YES:
            grid = shifted
    return grid.cells[0].tolist(), body


def _is_header(grid: Grid) -> tuple[str | None, Message | None]:
    """YES or NO with no reason if that is certain; None if only the user can tell."""
    first, body = grid.cells[0].tolist(), grid.cells[1:]
    if end_columns(first) or not first[0]:
        return YES, None
    if not len(body) or any(map(is_number, first)):
        return NO, None
    numeric = [column for column, text in enumerate(first) if text and is_numeric(body[:, column])]
    recurs = any((body[:, :2] == name).any() for name in first[:2])
    if not recurs and numeric and numeric != [0] and numeric != [1]:
        return YES, None
    if recurs or not first[1]:
        return (YES if numeric and min(numeric) > 1 else NO), None
    shown = shortened(", ".join(first[:2]), 40)
    reason = Message("“{text}” may be a header or an edge: neither name comes again.", text=shown)
    if numeric or _PAIRED_NAMES.fullmatch(f"{keyword(first[0])},{keyword(first[1])}"):
        return YES, reason
    uses = Counter(body[:, :2].ravel().tolist())
    has_other_lone_edges = any(
        uses[source] == uses[target] == 1 for source, target in body[:, :2].tolist()
    )
    return (NO if has_other_lone_edges or len(body) < 3 else None), reason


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
