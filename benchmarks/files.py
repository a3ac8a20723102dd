"""Each reader and writer at two sizes that are ten times apart, and one beside networkx."""

import json
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import networkx as nx
import numpy as np
from scipy import io, sparse
from xlsxwriter import Workbook

import gcn_viewer as gv
from benchmarks.engine import random_project
from benchmarks.timing import best_of
from gcn_viewer.formats.writing.catalogue import FORMATS
from gcn_viewer.formats.writing.export import export_file, export_folder

EDGES = 20_000
"""The smaller size. A table of the same size has this many cells."""

Maker = Callable[[Path, int], object]


def _ends(edges: int) -> np.ndarray:
    return np.random.default_rng(edges).integers(edges // 5, size=(edges, 2))


def _graph(edges: int) -> nx.Graph:
    return nx.Graph(_ends(edges).tolist())


def _square(cells: int) -> np.ndarray:
    size = round(cells**0.5)
    return np.random.default_rng(cells).integers(2, size=(size, size))


def _workbook(path: Path, edges: int) -> None:
    with Workbook(path) as workbook:
        sheet = workbook.add_worksheet()
        for row, cells in enumerate([["source", "target"], *_ends(edges).tolist()]):
            sheet.write_row(row, 0, cells)


def _latex(path: Path, cells: int) -> None:
    rows = "\\\\\n".join(" & ".join(map(str, row)) for row in _square(cells).tolist())
    path.write_text(f"\\begin{{pmatrix}}{rows}\\end{{pmatrix}}")


_READERS: dict[str, Maker] = {
    "edges.csv": lambda path, size: np.savetxt(path, _ends(size), "n%d", ",", header="from,to"),
    "matrix.csv": lambda path, size: np.savetxt(path, _square(size), "%d", ","),
    "edges.xlsx": _workbook,
    "graph.graphml": lambda path, size: nx.write_graphml(_graph(size), path),
    "graph.gexf": lambda path, size: nx.write_gexf(_graph(size), path),
    "graph.gml": lambda path, size: nx.write_gml(_graph(size), path),
    "graph.json": lambda path, size: path.write_text(json.dumps(nx.node_link_data(_graph(size)))),
    "graph.mtx": lambda path, size: io.mmwrite(path, nx.to_scipy_sparse_array(_graph(size))),
    "graph.npz": lambda path, size: sparse.save_npz(path, nx.to_scipy_sparse_array(_graph(size))),
    "matrix.npy": lambda path, size: np.save(path, _square(size)),
    "matrix.py": lambda path, size: path.write_text(f"np.array({_square(size).tolist()})"),
    "matrix.tex": _latex,
}


def run() -> None:
    warnings.simplefilter("ignore", gv.Note)
    print(f"\n{'Files: edges or cells':<40}{EDGES:>12,}{10 * EDGES:>12,}{'ratio':>8}")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, make in _READERS.items():
            _at_two_sizes(f"read {name}", partial(_reading, folder / name, make))
        _at_two_sizes("read features.csv", partial(_reading_features, folder))
        for name in ("csv", "xlsx", "npz", "edges", "graphml"):
            _at_two_sizes(f"write {name}", partial(_writing, folder / name, name))
        _beside_networkx(folder / "million.txt")


def _at_two_sizes(name: str, prepared: Callable[[int], Callable[[], object]]) -> None:
    small, large = (best_of(3, prepared(size)) for size in (EDGES, 10 * EDGES))
    print(f"  {name:<38}{small:>9.1f} ms{large:>9.1f} ms{large / small:>8.1f}", flush=True)


def _reading(path: Path, make: Maker, size: int) -> Callable[[], object]:
    make(path, size)
    return partial(gv.load, path)


def _reading_features(folder: Path, cells: int) -> Callable[[], object]:
    graph, table, nodes = folder / "empty.npz", folder / "features.csv", cells // 20
    sparse.save_npz(graph, sparse.eye_array(nodes, format="csr"))
    np.savetxt(table, np.random.default_rng(cells).normal(size=(nodes, 20)), delimiter=",")
    return partial(gv.load, graph, features=table)


def _writing(path: Path, name: str, size: int) -> Callable[[], object]:
    form = FORMATS[name]
    trace = gv.forward(random_project(size // (2 if form.holds == "graph" else 32)))
    if name == "csv":
        return partial(export_folder, trace, path, force=True, only=["X"])
    return partial(export_file, trace, path, form, force=True, only=["X"])


def _beside_networkx(path: Path) -> None:
    ends = _ends(1_000_000)
    for title, row in (("numbers", "%d %d"), ("names", "user%d user%d")):
        np.savetxt(path, ends, row)
        ours, theirs = (best_of(3, partial(read, path)) for read in (gv.load, nx.read_edgelist))
        assert len(gv.load(path).nodes) == len(np.unique(ends))
        print(
            f"  A million edges between {title}: {ours:,.0f} ms, networkx.read_edgelist "
            f"{theirs:,.0f} ms, {theirs / ours:.1f} times as fast (target 2)"
        )
