"""A project's data as literals. Labels are only ever quoted strings."""

import textwrap
from collections.abc import Iterable

import numpy as np
from scipy.sparse import coo_array

from gcn_viewer.core.arrays import Array, dense, stored
from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.maths.rounding import shortest
from gcn_viewer.core.messages import InputError
from gcn_viewer.core.model.project import Project

MOST_NODES = 5_000
MOST_VALUES = 2_000_000
_MOST_CELLS_IN_ROWS = 2_500
_WIDTH = 96


def require_scriptable(trace: Trace) -> None:
    trace.require_complete()
    project = trace.project
    tables = [
        project.features.values,
        trace.output,
        *(layer.weights.values for layer in project.layers),
    ]
    values = 3 * len(project.edges) + sum(stored(table).size for table in tables)
    if not len(project.nodes) or not project.layers:
        raise InputError("A script needs at least one node and one layer.")
    if len(project.nodes) > MOST_NODES or values > MOST_VALUES:
        raise InputError(
            "A script holds its data, up to {nodes:,} nodes and {values:,} values. "
            "Export .npz instead.",
            nodes=MOST_NODES,
            values=MOST_VALUES,
        )


def only_for_gcn() -> InputError:
    return InputError(
        "Only GCN layers can be written in this form. Export a NumPy or a PyG script."
    )


def graph_numbers(project: Project, line: str) -> list[str]:
    """The line that numbers each node's graph, if a readout needs it."""
    return [line.format(sequence(map(str, project.nodes.graphs.tolist())))] * project.has_readout


def checked_names(trace: Trace) -> list[str]:
    """Every layer's result, and of a large graph the output alone."""
    names = [f"H{number}" for number in range(1, len(trace.project.layers))]
    return [*(name for name in names if trace[name].size <= _MOST_CELLS_IN_ROWS), "output"]


def sequence(items: Iterable[str]) -> str:
    """In brackets, which Python and Julia read alike, on as many lines as it needs."""
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1]) + len(item) > _WIDTH - 12:
            lines.append("")
        lines[-1] += f"{item}, "
    if len(lines) == 1:
        return f"[{lines[0].removesuffix(', ')}]"
    return "[\n{}\n]".format("\n".join(f"    {line.rstrip()}" for line in lines))


def numbers(values: Iterable[float]) -> list[str]:
    return [shortest(float(value)) for value in values]


def python_matrix(values: Array, maker: str) -> str:
    """`maker` has a place for the nested list."""
    if (
        not isinstance(values, np.ndarray)
        and values.shape[0] * values.shape[1] > _MOST_CELLS_IN_ROWS
    ):
        cells = coo_array(values)
        parts = ", ".join(sequence(numbers(part)) for part in (cells.row, cells.col, cells.data))
        return f"from_cells({values.shape}, {parts})"
    rows = "".join(f"    [{', '.join(numbers(row))}],\n" for row in dense(values))
    return maker.format(f"[\n{rows}]")


def julia_matrix(values: Array) -> str:
    rows, columns = values.shape
    if rows * columns <= _MOST_CELLS_IN_ROWS and columns > 1:
        return "Float64[\n{}]".format(
            "".join(f"    {' '.join(numbers(row))}\n" for row in dense(values))
        )
    if isinstance(values, np.ndarray) or rows * columns <= _MOST_CELLS_IN_ROWS:
        return f"reshape({julia_vector(dense(values).T.ravel())}, {rows}, {columns})"
    cells = coo_array(values)
    parts = ", ".join(
        julia_vector(np.asarray(part, np.float64))
        for part in (cells.row + 1, cells.col + 1, cells.data)
    )
    return f"from_cells(({rows}, {columns}), {parts})"


def julia_vector(values: Array) -> str:
    """A long one as text, since Julia would compile every number of a literal."""
    if values.size <= _MOST_CELLS_IN_ROWS:
        return f"Float64{sequence(numbers(stored(values)))}"
    return 'parse.(Float64, split("""\n{}\n"""))'.format(
        textwrap.fill(" ".join(numbers(stored(values))), _WIDTH, break_on_hyphens=False)
    )


def julia_string(text: str) -> str:
    def escaped(character: str) -> str:
        if character in '\\"$':
            return f"\\{character}"
        return character if character.isprintable() else f"\\U{ord(character):08x}"

    return f'"{"".join(map(escaped, text))}"'


def comment(text: object) -> str:
    return textwrap.fill(str(text), _WIDTH, initial_indent="# ", subsequent_indent="# ")
