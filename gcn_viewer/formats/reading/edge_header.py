"""The header of an edge list: whether there is one, and which columns are the ends."""

import re
from collections import Counter

from gcn_viewer.core.messages import Message, shortened
from gcn_viewer.core.model.conversion import distinct
from gcn_viewer.formats.reading.grid import Grid
from gcn_viewer.formats.reading.headers import (
    ROW_NUMBER_NAMES,
    end_columns,
    is_counting,
    keyword,
    with_corner,
)
from gcn_viewer.formats.reading.listing import (
    are_whole_numbers,
    is_weight_name,
)
from gcn_viewer.formats.reading.numbers import (
    is_no_value,
    is_number,
    is_numeric,
)
from gcn_viewer.formats.reading.source import NO, YES, Reading, as_options

_PAIRED_NAMES = re.compile(
    r"(.+?)[1a],\1[2b]|(.+?)0,\2[1]|u,v|i,j|row,col(umn)?|parent,child|cit(ed|ing)\w*,cit(ing|ed)\w*"
)
_END_TITLES = {"source_column": Message("Sources"), "target_column": Message("Targets")}


def has_row_numbers(names: list[str] | None, body: Grid) -> bool:
    if not names or len(names) <= 2:
        return False
    if keyword(names[0]) in ("", "unnamed0"):  # An index, with gaps if rows were filtered out.
        return are_whole_numbers(body.cells[:, 0].tolist())
    return keyword(names[0]) in (*ROW_NUMBER_NAMES, "id", "x") and is_counting(body.cells[:, 0])


def choose_ends(names: list[str] | None, first: int, reading: Reading) -> tuple[int, int]:
    """The columns of an edge's source and target."""
    if not names or len(names) - first == 2:
        return (names and end_columns(names)) or (first, first + 1)
    keywords = [*map(keyword, names)]
    paired = (
        (at, at + 1)
        for at in range(first, len(names) - 1)
        if _PAIRED_NAMES.fullmatch(",".join(keywords[at : at + 2]))
    )
    found = end_columns(names) or next(paired, None)
    titles = distinct(name or f"column {column + 1}" for column, name in enumerate(names))
    sure = bool(found) or all(map(is_weight_name, names[first + 2 :]))
    source, target = (
        titles.index(reading.choose(key, title, as_options(titles), titles[column], sure=sure))
        for (key, title), column in zip(
            _END_TITLES.items(), found or (first, first + 1), strict=True
        )
    )
    if source == target:
        raise reading.error("The sources and the targets must be two columns.")
    return source, target


def commented_header(grid: Grid) -> list[str] | None:
    """A header that has been commented out, as in "# from to weight year"."""
    last = grid.comments.strip().rpartition("\n")[2].lstrip("#%/ ")
    names = re.split(r"\s*[,;\t]\s*|\s+", last)
    return names if len(names) == grid.shape[1] and end_columns(names) else None


def split_header(grid: Grid, reading: Reading) -> tuple[list[str] | None, Grid]:
    if grid.literal:
        return None, grid
    found, reason = _is_header(grid)
    options = {YES: Message("column names"), NO: Message("an edge")}
    first_row = reading.choose(
        "header", Message("First row"), options, found, reason, sure=not reason
    )
    if first_row == NO:
        return commented_header(grid), grid
    body = grid.rows(slice(1, None))
    if not len(body.cells):
        raise reading.error("It has a header and no edges.", grid.line(0))
    has_row_names = grid.quotes_first_column and are_whole_numbers(body.cells[:, 0].tolist())
    if (shifted := with_corner(grid)) is not grid and (
        has_row_names or is_counting(body.cells[:, 0])
    ):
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
    # pandas numbers the columns that have no names.
    if (
        first[0] == "0"
        and is_counting(grid.cells[0])
        and len(body)
        and not any(map(is_number, body[:50, :2].ravel().tolist()))
    ):
        return YES, None
    if not len(body) or any(map(is_number, first)) or any(map(is_no_value, first[2:])):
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
