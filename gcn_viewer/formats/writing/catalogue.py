"""The kinds of file that can be exported."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import IO, Literal

from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.messages import Message
from gcn_viewer.formats.checkpoints.state import state_dict
from gcn_viewer.formats.scripts.by_hand import JULIA, NUMPY, script
from gcn_viewer.formats.scripts.libraries import DglScript, PygScript, loading_advice
from gcn_viewer.formats.writing.graphs import write_edge_list, write_graphml
from gcn_viewer.formats.writing.matrices import write_csv, write_latex, write_npz, write_workbook


@dataclass(frozen=True)
class Format:
    title: Message
    suffix: str
    write: Callable[[IO[bytes], Trace, Sequence[Matrix], bool], None]
    holds: Literal["matrices", "graph", "script", "weights"] = "matrices"
    advice: Callable[[Trace], Message] | None = None
    """What the user must know to use the file."""

    @property
    def default_name(self) -> str:
        return self.holds + self.suffix


def _script(title: str, suffix: str, text: Callable[[Trace], str]) -> Format:
    def write(file: IO[bytes], trace: Trace, *_: object) -> None:
        file.write(text(trace).encode())

    return Format(Message("{name}", name=title), suffix, write, "script")


def _write_checkpoint(file: IO[bytes], trace: Trace, *_: object) -> None:
    from safetensors.numpy import save

    file.write(save(state_dict(trace.project)))


CSV = Format(Message("CSV"), ".csv", write_csv)

FORMATS = {
    "csv": CSV,
    "xlsx": Format(Message("Excel workbook"), ".xlsx", write_workbook),
    "npz": Format(Message("NumPy arrays"), ".npz", write_npz),
    "latex": Format(Message("LaTeX"), ".tex", write_latex),
    "edges": Format(Message("Edge list"), ".csv", write_edge_list, "graph"),
    "graphml": Format(Message("GraphML"), ".graphml", write_graphml, "graph"),
    "checkpoint": Format(
        Message("PyG checkpoint"), ".safetensors", _write_checkpoint, "weights", loading_advice
    ),
    "numpy": _script("NumPy", ".py", partial(script, NUMPY)),
    "pyg": _script("PyG", ".py", lambda trace: PygScript(trace).text()),
    "dgl": _script("DGL", ".py", lambda trace: DglScript(trace).text()),
    "julia": _script("Julia", ".jl", partial(script, JULIA)),
}


def format_by_suffix(suffix: str) -> Format | None:
    """A .csv file is a matrix; an edge list goes by .edges."""
    known = {form.suffix: form for form in reversed(FORMATS.values())} | {
        ".edges": FORMATS["edges"]
    }
    return known.get(suffix.lower())
