"""The sheets of an .xlsx workbook as grids."""

import re
from pathlib import Path

from gcn_viewer.core.limits import check_limits
from gcn_viewer.formats.archive import Archive
from gcn_viewer.formats.reading.grid import Grid
from gcn_viewer.formats.reading.source import Reading


def read_workbook(path: Path, archive: Archive, reading: Reading) -> dict[str, Grid]:
    from python_calamine import CalamineError, CalamineWorkbook

    _check_size(archive)
    grids = {}
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as workbook:
            for name in workbook.sheet_names:
                sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
                if rows := sheet.to_python(skip_empty_area=False):
                    texts = ([*map(_text, row)] for row in rows)
                    grids[name] = Grid.of(texts, range(1, len(rows) + 1), reading)
    except CalamineError as error:
        raise reading.error("The workbook is damaged: {cause}", cause=error) from None
    return grids


def _text(value: object) -> str:
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _check_size(archive: Archive) -> None:
    """A sheet is read as one rectangle, so a single stray cell far away could fill the memory."""
    for name in archive.sizes:
        sheet = archive.read(name)  # Every part, which proves that none is larger than it says.
        if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            columns = set(re.findall(rb' r="([A-Z]{1,3})\d+"[^>/]*>', sheet))
            height = max(map(int, re.findall(rb'row r="(\d{1,9})"[^>/]*>', sheet)), default=0)
            check_limits(values=height * max(map(_column_number, columns), default=0))


def _column_number(letters: bytes) -> int:
    return sum(
        (letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters))
    )
