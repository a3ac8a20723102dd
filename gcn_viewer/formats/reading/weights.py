"""Tables of weights, each fitted to the width that comes before it."""

import re
from collections.abc import Sequence

import numpy as np

from gcn_viewer.core.arrays import Floats, dense, shape_text
from gcn_viewer.core.limits import check_limits
from gcn_viewer.core.messages import Message
from gcn_viewer.formats.reading.contents import Contents
from gcn_viewer.formats.reading.grid import Grid
from gcn_viewer.formats.reading.headers import is_counting, keyword
from gcn_viewer.formats.reading.labelled import Labelled, prepared, values_of
from gcn_viewer.formats.reading.source import NO, YES, Reading

_WEIGHT_NAME = re.compile(r"w(?:eights?)?(\d{0,3})")


def weight_names(contents: Contents) -> list[str]:
    """The tables called W1, W2, … in the order of their numbers."""
    numbered = ((name, _WEIGHT_NAME.fullmatch(keyword(name))) for name in contents.tables)
    return [
        name for _, name in sorted((int(found[1] or 0), name) for name, found in numbered if found)
    ]


def layer_tables(contents: Contents, reading: Reading) -> list[str]:
    """The weights in a file that was given as weights."""
    if names := weight_names(contents):
        return names
    if len(contents.tables) > 1 and all(
        re.fullmatch(r"(arr_)?\d*", name) for name in contents.tables
    ):
        return list(contents.tables)
    return [contents.choose_table(reading)]


def read_weights(
    contents: Contents, name: str, inputs: Sequence[str] | None, number: int, reading: Reading
) -> Floats:
    """`inputs` names the layer's input features, if they are known yet."""
    table = prepared(contents.tables[name], name, reading)
    labels, is_from_torch = (
        None,
        isinstance(table, Grid) and "Parameter containing" in table.comments,
    )
    if isinstance(table, Grid):
        labelled = Labelled.of(table, header=_has_numbered_header(table, inputs, reading))
        table, labels = labelled.body, labelled.rows
    check_limits(values=table.shape[0] * table.shape[1])
    values = dense(values_of(table, reading))
    if inputs is None:
        inputs = [""] * values.shape[reading.answer("transpose") == YES]
    if labels and sorted(labels) == sorted(inputs) and len(set(labels)) == len(labels):
        places = {label: place for place, label in enumerate(labels)}
        return values[[places[label] for label in inputs]]
    shapes = {"number": number, "shape": shape_text(values.shape), "inputs": len(inputs)}
    options = {NO: Message("inputs"), YES: Message("outputs, as PyTorch stores them")}
    fits, fits_transposed = (size == len(inputs) for size in values.shape)
    title = Message("Rows of W{number}", number=number)
    if not fits and not (fits_transposed and reading.answer("transpose") != NO):
        raise reading.error(
            "W{number} is {shape}, but layer {number} has {inputs} input features: "
            "it needs a row for each.",
            None,
            **shapes,
        )
    if not fits_transposed:
        return values
    reason = Message(
        "W{number} is {shape}, but layer {number} has {inputs} input features. It fits transposed.",
        **shapes,
    )
    chosen = reading.choose(
        "transpose",
        title,
        options,
        NO if fits else None,
        None if fits else reason,
        sure=fits and not is_from_torch,
        suggestion=YES,
    )
    return np.ascontiguousarray(values.T) if chosen == YES else values


def _has_numbered_header(grid: Grid, inputs: Sequence[str] | None, reading: Reading) -> bool:
    """pandas writes 0, 1, 2 above an array that has no names, but weights may begin so too."""
    rows, columns = grid.shape
    if grid.literal or rows < 2 or grid.cells[0, 0] != "0" or not is_counting(grid.cells[0]):
        return False
    width, transposing = len(inputs or ()), reading.answer("transpose") == YES
    if rows == width and not transposing:
        return False
    if any("." in cell for cell in grid.cells[1]):
        return rows - 1 == width or columns > 1
    if rows - 1 != width or transposing:
        return False
    reason = Message("The first row may number the columns, or the weights may be transposed.")
    options = {YES: Message("column numbers"), NO: Message("weights")}
    assumed = None if columns == width else YES
    return reading.choose("header", Message("First row"), options, assumed, reason) == YES


def read_bias(contents: Contents, weight_name: str, reading: Reading) -> Floats | None:
    """The table b2 that goes with W2."""
    found = _WEIGHT_NAME.fullmatch(keyword(weight_name))
    if found is None or (name := contents.named(f"b{found[1]}", f"bias{found[1]}")) is None:
        return None
    table = prepared(contents.tables[name], name, reading)
    return dense(
        values_of(Labelled.of(table).body if isinstance(table, Grid) else table, reading)
    ).reshape(1, -1)
