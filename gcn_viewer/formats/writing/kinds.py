"""The kinds of file that can be exported."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import IO

from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.messages import Message
from gcn_viewer.formats.writing.graphs import write_edge_list, write_graphml
from gcn_viewer.formats.writing.matrices import write_csv, write_latex, write_npz, write_workbook


@dataclass(frozen=True)
class Kind:
    title: Message
    suffix: str
    write: Callable[[IO[bytes], Trace, Sequence[Matrix], bool], None]
    is_graph: bool = False

    @property
    def default_name(self) -> str:
        return ("graph" if self.is_graph else "matrices") + self.suffix


CSV = Kind(Message("CSV"), ".csv", write_csv)

KINDS = {
    "csv": CSV,
    "xlsx": Kind(Message("Excel workbook"), ".xlsx", write_workbook),
    "npz": Kind(Message("NumPy arrays"), ".npz", write_npz),
    "latex": Kind(Message("LaTeX"), ".tex", write_latex),
    "edges": Kind(Message("Edge list"), ".csv", write_edge_list, is_graph=True),
    "graphml": Kind(Message("GraphML"), ".graphml", write_graphml, is_graph=True),
}


def kind_by_suffix(suffix: str) -> Kind | None:
    """A .csv file is a matrix; an edge list goes by .edges."""
    known = {kind.suffix: kind for kind in reversed(KINDS.values())} | {".edges": KINDS["edges"]}
    return known.get(suffix.lower())
