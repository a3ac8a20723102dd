"""Tells a source's format by its contents, and reads it into a graph or into named tables."""

from __future__ import annotations

import re
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from numpy.typing import NDArray

from gcn_viewer.core.arrays import Sparse
from gcn_viewer.core.messages import InputError, Message, phrase
from gcn_viewer.formats.archive import Archive
from gcn_viewer.formats.checkpoints.tensors import is_safetensors, read_safetensors
from gcn_viewer.formats.checkpoints.torch_file import pickle_in, read_state_dict
from gcn_viewer.formats.damage import DAMAGE
from gcn_viewer.formats.npy import read_npy
from gcn_viewer.formats.reading import coordinates, gml, node_link
from gcn_viewer.formats.reading.delimited import read_delimited
from gcn_viewer.formats.reading.grid import Grid
from gcn_viewer.formats.reading.headers import keyword
from gcn_viewer.formats.reading.latex_matrix import read_latex
from gcn_viewer.formats.reading.listing import Listing
from gcn_viewer.formats.reading.literals import read_literals
from gcn_viewer.formats.reading.numpy_files import read_npz
from gcn_viewer.formats.reading.source import Reading, as_options
from gcn_viewer.formats.reading.text import check_size, text_of
from gcn_viewer.formats.reading.workbook import read_workbook
from gcn_viewer.formats.reading.xml_graphs import read_xml_graph

Tabular: TypeAlias = Grid | NDArray[Any] | Sparse

_OTHER_BINARIES = {
    b"\x1f\x8b": phrase("It is compressed with gzip. Unpack it first."),
    b"\xd0\xcf\x11\xe0": phrase("It is an old Excel workbook. Save it as .xlsx or CSV."),
    **dict.fromkeys(
        (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"),
        phrase(
            "It is a pickle, and none is run. Save the arrays with numpy.savez, or a current torch."
        ),
    ),
}
_OTHER_TEXTS = {
    re.compile(r"^\*(vertices|network)\b", re.IGNORECASE | re.MULTILINE): "Pajek",
    re.compile(r"^(strict )?(di)?graph\b[^\n,;]*\s*\{", re.MULTILINE): "Graphviz",
    re.compile(r"^p (edge|sp|col) \d", re.MULTILINE): "DIMACS",
    re.compile(r"\Adl\b[\s,]+n\s*=", re.IGNORECASE): "UCINET",
    re.compile(r"\Anodedef>"): "GDF",
}


@dataclass(frozen=True)
class Contents:
    tables: Mapping[str, Tabular] = field(default_factory=dict)
    """By the name of the sheet, array or variable; a lone table is called ""."""
    graph: Listing | None = None

    def named(self, *keywords: str) -> str | None:
        return next(
            (name for wanted in keywords for name in self.tables if keyword(name) == wanted), None
        )

    def choose_table(self, reading: Reading, *keywords: str) -> str:
        """The table with one of these names, or the only one, or the one that the user picks."""
        names = list(self.tables)
        if not names:
            raise reading.error("It holds no table of numbers.")
        if len(names) == 1:
            return names[0]
        found = self.named(*keywords)
        # A workbook's first sheet with a table is usually the one; arrays come in no such order.
        sheets = names if reading.source.suffix.startswith(".xls") else []
        first = min(sheets, key=lambda name: min(self.tables[name].shape) < 2, default=None)
        reason = Message("It holds several tables: {names}.", names=", ".join(names[:12]))
        return reading.choose(
            "table",
            Message("Table"),
            as_options(names),
            first if found is None else found,
            reason if found is None else None,
            sure=found is not None,
        )


def read_contents(reading: Reading) -> Contents:
    if path := reading.source.path:
        with path.open("rb") as file:
            magic = file.read(9)
        if magic.startswith((b"PK\x03\x04", b"PK\x05\x06", b"\x93NUMPY")) or is_safetensors(magic):
            return _binary(path, magic, reading)
        for start, refusal in _OTHER_BINARIES.items():
            if magic.startswith(start):
                raise reading.error(refusal)
    return _text(text_of(reading), reading)


def _binary(path: Path, magic: bytes, reading: Reading) -> Contents:
    try:
        if is_safetensors(magic):
            check_size(path, reading)
            return Contents(read_safetensors(path))
        if magic.startswith(b"\x93NUMPY"):
            return Contents({"": read_npy(lambda: path.open("rb"), path.stat().st_size)})
        with zipfile.ZipFile(path) as zipped:
            archive = Archive(zipped)
            if member := pickle_in(archive):
                return Contents(read_state_dict(archive, member))
            if "xl/workbook.xml" in archive.sizes:
                return Contents(read_workbook(path, archive, reading))
            if not any(name.endswith(".npy") for name in archive.sizes):
                raise reading.error(
                    "This zip is neither a project, a workbook, a checkpoint nor .npz."
                )
            return Contents(read_npz(archive, reading))
    except InputError:
        raise
    except DAMAGE as error:
        raise reading.error("It is damaged: {cause}", cause=error) from error


def _text(text: str, reading: Reading) -> Contents:
    head = text[:10_000]
    if banner := coordinates.BANNER.match(head):
        return Contents({"": coordinates.read_matrix_market(text, banner, reading)})
    if reading.source.suffix == ".adjlist":
        raise reading.error("Adjacency lists are not read. Save it as GraphML or an edge list.")
    if reading.source.suffix == ".mtx":
        raise reading.error("A Matrix Market file begins with “%%MatrixMarket matrix”.", 1)
    if re.match(r"\s*<(\?xml|!|graphml|gexf)", head):
        return Contents(graph=read_xml_graph(text, reading))
    for pattern, name in _OTHER_TEXTS.items():
        if pattern.search(head):
            raise reading.error(
                "{name} files are not read. Save it as GraphML or an edge list.", name=name
            )
    if beginning := node_link.BEGINNING.match(head):
        return Contents(graph=node_link.read_node_link(text, beginning.end(), reading))
    if gml.BEGINNING.search(head):
        return Contents(graph=gml.read_gml(text, reading))
    if literals := read_latex(text, reading) or read_literals(text, reading):
        return Contents(literals)
    return Contents({"": read_delimited(text, reading)})
