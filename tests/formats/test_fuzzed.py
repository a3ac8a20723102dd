"""A damaged input gives a result or a clear refusal. FUZZ_ROUNDS makes a long test of it."""

import io
import json
import os
import random
import zipfile
from contextlib import suppress

import numpy as np
import pytest
import safetensors.numpy
from every_feature import SAVED
from varieties import model_with

import gcn_viewer as gv
from gcn_viewer.core.maths.entry import parse_entry
from gcn_viewer.core.training.backward import epoch_of
from gcn_viewer.formats.checkpoints.state import state_dict
from gcn_viewer.formats.reading.pasting import pasted_cells
from gcn_viewer.formats.reading.source import Undecided
from gcn_viewer.state.lessons import staged

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "60"))
PIECES = [
    *"\n\r\t ,;:\"'#%\\/^*-+.=()[]{}<>&0é東\0",
    *("1e999", "-1", "9" * 20, "4000000000", "nan", "...", "sqrt(", "((((((((", "0.5", "²", "①"),
]
VALUES = [None, True, -1, 0, 3, 2**31, 2**63, 0.5, 1e308, "", "gat", "arrays/0.npy", [], [0], {}]
CELLS = ["1/3", "sqrt(2)/(1+2^3)", "-1e-3*pi", "ー０。５"]
PASTED = [
    "np.array([[1, 2.5], # row\n [3, -4]], dtype=float)",
    "tensor([[1., 2.],\n [3., 4.]], grad_fn=<AddBackward0>)",
    "2×2 Matrix{Float64}:\n 1.0  ⋅\n 3.0  4.0",
    r"\begin{pmatrix} 1 & \frac{1}{\sqrt{2}} \\ 3 & 4 \end{pmatrix}",
    "[1 2; 3 4]",
    "1\t2,5\n3\t4\n",
]
GRAPHS = [
    "source,target,weight\na,b,1.5\nb,c,2\n",
    ";a;b\na;0;1,5\nb;1,5;0\n",
    "%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 1.5\n3 2 1\n",
    'graph [ directed 1 node [ id 0 label "a" value 1 ] node [ id 1 ] edge [ source 0 target 1 ] ]',
    '{"nodes": [{"id": 0, "x": 1, "y": 2}, {"id": 1}], "links": [{"source": 0, "target": 1}]}',
    '<graphml><key id="w" for="edge" attr.name="weight"/><graph edgedefault="undirected">'
    '<node id="a"/><node id="b"/><edge source="a" target="b"><data key="w">2</data></edge>'
    "</graph></graphml>",
    '<gexf><graph><nodes><node id="0" label="a"/><node id="1"/></nodes>'
    '<edges><edge source="0" target="1" weight="2"/></edges></graph></gexf>',
]
FEATURES = "id,f,class,split,graph\n" + "".join(f"{n},{n}.5,{n % 2},train,0\n" for n in range(6))


def mutants(whole):
    chance = random.Random(0)
    for _ in range(ROUNDS):
        data = whole
        for _ in range(chance.randint(1, 3)):
            start = chance.randrange(len(data) + 1)
            stop, piece = start + chance.choice([0, 1, 1, 4]), chance.choice(PIECES)
            if isinstance(whole, bytes):
                piece = chance.choice([piece.encode(), chance.randbytes(stop - start)])
            data = (
                data[:start]
                + chance.choice([piece, piece, data[:0], data[start:][:30]])
                + data[stop:]
            )
        yield data


def rezipped(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path


def members_of(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def use(*source, **inputs):
    with suppress(gv.InputError):
        epoch_of(project := gv.load(*source, **inputs))
        for scene in project.lesson.scenes:
            gv.forward(staged(project, scene))


@pytest.mark.parametrize("text", CELLS)
def test_cells(text):
    for mutant in mutants(text):
        with suppress(gv.InputError):
            assert np.isfinite(parse_entry(mutant).value)


@pytest.mark.parametrize("text", PASTED)
def test_pasted_text(text):
    for mutant in mutants(text):
        for as_edges in (False, True):
            with suppress(gv.InputError, Undecided):
                assert len({*map(len, pasted_cells(mutant, as_edges=as_edges) or [])}) <= 1


@pytest.mark.parametrize("text", [*GRAPHS, *PASTED, FEATURES])
def test_graphs_and_tables(text, tmp_path):
    for mutant in mutants(text.encode()):
        (path := tmp_path / "input.txt").write_bytes(mutant)
        use(path)
        use("example:six-node", features=path)


def test_every_field_of_a_project(tmp_path):
    def places(holder):
        for key in holder if isinstance(holder, dict) else range(min(len(holder), 8)):
            yield holder, key
            if isinstance(holder[key], dict | list):
                yield from places(holder[key])

    chance, members = random.Random(0), members_of(SAVED)
    for _ in range(4 * ROUNDS):
        document = json.loads(members["project.json"])
        holder, key = chance.choice([*places(document)])
        holder[key] = chance.choice(VALUES)
        if chance.random() < 0.2:
            del holder[key]
        use(rezipped(tmp_path / "a.gcnv", members | {"project.json": json.dumps(document)}))


def test_the_bytes_of_projects_and_checkpoints(tmp_path):
    tensors, arrays = state_dict(model_with("gat", {"heads": 2})), io.BytesIO()
    np.savez_compressed(arrays, **tensors)
    for whole in (SAVED.read_bytes(), safetensors.numpy.save(tensors), arrays.getvalue()):
        for mutant in mutants(whole):
            (path := tmp_path / "input").write_bytes(mutant)
            use(path)
            use("example:six-node", weights=path)


@pytest.mark.parametrize("kind", ["gat", "gin", "sage"])
def test_the_shapes_in_a_checkpoint(kind, tmp_path):
    chance, tensors = random.Random(0), state_dict(model_with(kind, {}))
    for _ in range(ROUNDS):
        odd = np.ones([chance.choice([0, 1, 4, 4]) for _ in range(chance.randrange(5))])
        changed = tensors | {chance.choice([*tensors]): odd}
        if chance.random() < 0.3:
            del changed[chance.choice([*tensors])]
        np.savez(tmp_path / "model.npz", **changed)
        use("example:six-node", weights=tmp_path / "model.npz")


@pytest.mark.filterwarnings("ignore:.*invalid escape")
def test_the_pickle_in_a_torch_file(tmp_path):
    whole = (
        b"(dVconv.lin.weight\nctorch._utils\n_rebuild_tensor_v2\n"
        b"((Vstorage\nctorch\nFloatStorage\nV0\nVcpu\nI6\ntQI0\n(I2\nI3\nt(I3\nI1\nttRs."
    )
    members = {"m/data/0": np.ones(6, "<f4").tobytes()}
    path = rezipped(tmp_path / "m.pt", members | {"m/data.pkl": whole})
    assert gv.load("example:six-node", weights=path).layers[0].weights.shape == (3, 2)
    for mutant in mutants(whole):
        use("example:six-node", weights=rezipped(path, members | {"m/data.pkl": mutant}))
