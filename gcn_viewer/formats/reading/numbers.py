"""Cells as finite numbers, however their decimals and thousands are written."""

import math
import re
from contextlib import suppress

import numpy as np

from gcn_viewer.core.arrays import Floats
from gcn_viewer.core.maths.entry import half_width, parse_entry
from gcn_viewer.core.messages import InputError, Message, phrase, shortened
from gcn_viewer.formats.reading.grid import Cells, Grid
from gcn_viewer.formats.reading.source import Reading

ELLIPSIS = re.compile(r"\.\.\.|[…⋮⋯⋱]|\\[cvdl]?dots")
SHORTENED = phrase(
    "The values are shortened with “...”, so some are missing. Print them in full, "
    "or save them with numpy.save."
)

_WORDS = {"true": "1", "false": "0", "⋅": "0"}
_NO_VALUE = {"na", "n/a", "#n/a", "<na>", "null", "none", "missing"}
_NUMBER = re.compile(r"[-+]?(\d[\d.,\s]*|[.,]\d+)(e[-+]?\d+)?(/\d+)?", re.IGNORECASE)
_ROOTED = re.compile(r"[-+*/().\d]*((√|sqrt)[-+*/().\d]+)+")
_NOT_FINITE = re.compile(r"[-+]?(nan|inf|infinity)", re.IGNORECASE)
_GROUPED = {
    ",": re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?"),
    ".": re.compile(r"[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?"),
}
_SPACE_BETWEEN_THOUSANDS = re.compile(r"(?<=\d)\s(?=\d{3}\b)")
_CELLS_PER_BATCH = 200_000


def is_number(text: str) -> bool:
    """By its looks, for telling headers and labels from data."""
    plain = _plain(text)
    return bool(
        _ROOTED.fullmatch(plain)
        or _NUMBER.fullmatch(plain)
        or _NOT_FINITE.fullmatch(plain)
        or ELLIPSIS.fullmatch(plain)
    )


def is_numeric(column: Cells) -> bool:
    """Whether a column is meant as numbers. A few bad cells are then errors, not labels."""
    sample = [text for text in column[:: max(1, len(column) // 20)] if text]
    if telling := [text for text in sample if not is_no_value(text)]:
        return 2 * sum(map(is_number, telling)) >= len(telling)
    return bool(sample) and all(map(is_number, sample))


def is_no_value(text: str) -> bool:
    """NA, nan and the like, which are a bad number among numbers and a name among names."""
    return text.lower() in _NO_VALUE or bool(_NOT_FINITE.fullmatch(text))


def numbers_in(grid: Grid, reading: Reading) -> Floats:
    if grid.literal or reading.answer("decimal") != "comma":
        with suppress(ValueError):
            return _ordinary(grid, reading)
    texts = dict.fromkeys(grid.cells.ravel().tolist())
    mark = "." if grid.literal else _decimal_mark([*map(_plain, texts)], reading)
    values = {}
    for done, text in enumerate(texts):
        if done % 10_000 == 0:
            reading.progress(done, len(texts))
        try:
            values[text] = _number(text, mark, bool(grid.literal))
        except InputError as error:
            row = int((grid.cells == text).any(axis=1).argmax())
            raise reading.error("{cause}", grid.line(row), cause=error) from None
    return np.fromiter(map(values.__getitem__, grid.cells.flat), np.float64).reshape(grid.shape)


def _ordinary(grid: Grid, reading: Reading) -> Floats:
    values, step = np.empty(grid.shape), max(1, _CELLS_PER_BATCH // max(grid.shape[1], 1))
    for top in range(0, len(values), step):
        reading.progress(top, len(values))
        cells = grid.cells[top : top + step]
        values[top : top + step] = cells
        # Python reads 1_2 as twelve.
        if (
            "_" in "".join(cells.ravel().tolist())
            or not np.isfinite(values[top : top + step]).all()
        ):
            raise ValueError
    return values


def _plain(text: str) -> str:
    plain = half_width(text).replace("−", "-")
    return _WORDS.get(plain.lower(), plain)


def _decimal_mark(texts: list[str], reading: Reading) -> str:
    with_comma = [text for text in texts if "," in text and _NUMBER.fullmatch(text)]
    if not with_comma:
        has_thousands = all(_GROUPED["."].fullmatch(text) for text in texts if "." in text)
        return "," if has_thousands and reading.answer("decimal") == "comma" else "."
    doubtful = with_comma[0]
    if not all(map(_GROUPED[","].fullmatch, with_comma)):
        found = ","
    elif any(
        ("." in text and not _GROUPED["."].fullmatch(text)) or text.count(",") > 1 for text in texts
    ):
        found = "."
    else:
        found = None
    reason = Message("The comma in “{text}” may mark decimals or thousands.", text=doubtful)
    return choose_decimal_mark(reading, found, None if found else reason)


def choose_decimal_mark(reading: Reading, assumed: str | None, doubt: Message | None) -> str:
    options = {"point": Message("point, as in 1,234.5"), "comma": Message("comma, as in 1.234,5")}
    name = assumed and ("comma" if assumed == "," else "point")
    chosen = reading.choose(
        "decimal", Message("Decimal mark"), options, name, doubt, sure=not doubt
    )
    return "," if chosen == "comma" else "."


def _number(text: str, mark: str, is_code: bool) -> float:
    plain, shown = _plain(text), shortened(text, 24)
    if ELLIPSIS.search(plain):
        raise InputError(SHORTENED)
    if not plain:
        raise InputError("A value is missing. Write 0 if it is zero.")
    if _NOT_FINITE.fullmatch(plain):
        raise InputError("“{text}” is not a finite number.", text=shown)
    if is_code or _ROOTED.fullmatch(plain):
        return parse_entry(plain).value
    grouping = "," if mark == "." else "."
    if _GROUPED[grouping].fullmatch(plain):
        plain = plain.replace(grouping, "")
    if _NUMBER.fullmatch(plain):
        plain = _SPACE_BETWEEN_THOUSANDS.sub("", plain).replace(mark, ".")
        with suppress(ValueError):
            if math.isfinite(value := parse_entry(plain).value if "/" in plain else float(plain)):
                return value
    raise InputError("“{text}” is not a finite number.", text=shown)
