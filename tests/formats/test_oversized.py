"""Input past a stated limit is refused before anything of its size is made."""

import io
import json
import struct
import tracemalloc
import zipfile

import numpy as np
import pytest
from every_feature import SAVED
from numpy.lib import format as npy

import gcn_viewer as gv

BILLIONS = 4_000_000_000
SWELLING = bytes(200_000_000)


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def claiming(size, data):
    """The zip with another unpacked size for its last member, in its table of contents."""
    place = data.rindex(b"PK\x01\x02") + 24
    return data[:place] + struct.pack("<I", size) + data[place + 4 :]


def header_of(shape):
    npy.write_array_header_1_0(
        file := io.BytesIO(), {"descr": "<f8", "fortran_order": False, "shape": shape}
    )
    return file.getvalue()


def npz(**arrays):
    np.savez(file := io.BytesIO(), **arrays)
    return file.getvalue()


def project(change):
    with zipfile.ZipFile(SAVED) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(document := json.loads(members["project.json"]))
    return zipped(members | {"project.json": json.dumps(document)})


def safetensors(shape):
    header = json.dumps({"A": {"dtype": "F32", "shape": shape, "data_offsets": [0, 4 * BILLIONS]}})
    return struct.pack("<Q", len(header)) + header.encode()


EMPTY_AND_HUGE = {"shape": [1000, 10**6], "values": [], "columns": [], "row_starts": [0] * 1001}
FAR_CELL = b'<worksheet><row r="1048576"><c r="XFD1048576"><v>1</v></c></row></worksheet>'
CASES = {
    "nodes.mtx": (
        "limit",
        lambda: (
            b"%%%%MatrixMarket matrix coordinate real general\n%d %d 0\n" % (BILLIONS, BILLIONS)
        ),
    ),
    "nodes.csv": ("limit", lambda: b"row,column,value (%d x %d)\n0,0,1\n" % (BILLIONS, BILLIONS)),
    "nodes.npy": ("limit", lambda: header_of((BILLIONS, BILLIONS))),
    "nodes.npz": ("limit", lambda: npz(edge_index=[[0, 1, 2], [1, 2, 0]], num_nodes=BILLIONS)),
    "index.npz": ("limit", lambda: npz(edge_index=[[0, 1, 2], [1, 2, BILLIONS]])),
    "shape.npz": ("limit", lambda: npz(shape=[BILLIONS] * 2, data=[1], row=[0], col=[0])),
    "nodes.safetensors": ("damaged", lambda: safetensors([BILLIONS, 1])),
    "far.xlsx": ("limit", lambda: zipped({"xl/workbook.xml": "", "xl/worksheets/a.xml": FAR_CELL})),
    "deep.json": ("limit", lambda: b'{"nodes":' + b"[" * 100_000),
    "deep.gml": ("limit", lambda: b"graph [" + b" a [" * 100_000),
    "deep.graphml": ("limit", lambda: b"<graphml>" + b"<a>" * 100_000),
    "deep.py": ("limit", lambda: b"[" * 100_000),
    "entity.graphml": ("entity", lambda: b'<!DOCTYPE a [<!ENTITY a "aa">]><graphml>&a;</graphml>'),
    "stated.npz": ("limit", lambda: claiming(BILLIONS, zipped({"A.npy": header_of((1, 1))}))),
    "stated.gcnv": ("limit", lambda: zipped({"project.json": SWELLING})),
    "understated.gcnv": ("damaged", lambda: claiming(9, zipped({"project.json": SWELLING}))),
    "understated.pt": ("damaged", lambda: claiming(9, zipped({"m/data.pkl": SWELLING}))),
    "understated.xlsx": ("damaged", lambda: claiming(9, zipped({"xl/workbook.xml": SWELLING}))),
    "header.npz": ("damaged", lambda: zipped({"A.npy": b"\x93NUMPY\2\0\0\0\0\x0b" + SWELLING})),
    "method.npz": ("Deflate", lambda: zipped({"A.npy": header_of((1, 1))}, zipfile.ZIP_BZIP2)),
    "weights.gcnv": (
        "limit",
        lambda: project(lambda it: it["layers"][0].update(weights=EMPTY_AND_HUGE)),
    ),
    "epochs.gcnv": (
        "epochs",
        lambda: project(lambda it: it["lesson"]["scenes"][0].update(epochs=99_999)),
    ),
}


@pytest.fixture(params=CASES)
def case(request, tmp_path):
    cause, make = CASES[request.param]
    (path := tmp_path / request.param).write_bytes(make())
    tracemalloc.start()
    yield cause, path
    tracemalloc.stop()


def test_it_is_refused_in_little_memory(case):
    cause, path = case
    with pytest.raises(gv.InputError, match=cause):
        gv.load(path)
    assert tracemalloc.get_traced_memory()[1] < 20_000_000


def test_a_project_that_could_not_be_opened_again_replaces_no_file(tmp_path, monkeypatch):
    gv.save(gv.load("example:three-node-path"), path := tmp_path / "a.gcnv")
    before, larger = path.read_bytes(), gv.load(SAVED)
    monkeypatch.setattr("gcn_viewer.formats.project_file.MAX_DOCUMENT_BYTES", 2_000)
    with pytest.raises(gv.InputError, match="limit"):
        gv.save(larger, path)
    assert path.read_bytes() == before
