import json
import os
import random
import zipfile
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest
from hypothesis import given
from scipy import sparse

import gcn_viewer as gv
from gcn_viewer.core.graphs.generators import karate_club
from gcn_viewer.formats.atomic import replacing
from strategies import contents, histories


@pytest.fixture
def saved(tmp_path):
    gv.save(gv.load("example:six-node"), path := tmp_path / "six.gcnv")
    return path


def rewrite(path, change):
    with zipfile.ZipFile(path) as archive:
        document = json.loads(archive.read("project.json"))
    change(document)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("project.json", json.dumps(document))


@given(histories())
def test_save_and_load_change_nothing(history):
    with TemporaryDirectory() as folder:
        gv.save(history[-1], path := Path(folder, "project.gcnv"))
        assert contents(gv.load(path)) == contents(history[-1])


def test_classes_and_long_arrays_come_back(tmp_path):
    generator = np.random.default_rng(0)
    A, X = (sparse.random_array((900, 900), density=0.01, rng=generator) for _ in range(2))
    large = gv.Project.from_arrays(A, X, [generator.normal(size=(900, 4))])
    for project in (karate_club(), large):
        gv.save(project, path := tmp_path / "project.gcnv")
        assert contents(gv.load(path)) == contents(project)
    with zipfile.ZipFile(path) as archive:
        assert "arrays/0.npy" in archive.namelist()


def test_a_newer_file_says_so(saved):
    rewrite(saved, lambda document: document.update(version=2, lessons=[]))
    with pytest.raises(gv.InputError, match=r"six\.gcnv was saved by a newer"):
        gv.load(saved)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda document: document.pop("edges"), "missing required field `edges`"),
        (lambda document: document["edges"].update(targets=[1, 2, 2, 3, 4, 6]), "“edges”"),
        (lambda document: document["nodes"].update(ids=[0] * 6), "“nodes”"),
        (lambda document: document["features"]["values"].pop(), "“values”"),
        (lambda document: document["features"].update(values=[None] * 18), "got `null`"),
        (lambda document: document["features"].update(typed=[[0, 0, "1/3"]]), "“typed”"),
        (lambda document: document["features"].update(values="arrays/9.npy"), "arrays/9.npy"),
        (lambda document: document["layers"][0]["weights"].update(shape=[2, 3]), "W1 is 2 × 3"),
        (lambda document: document["layers"][0].update(activation="gelu"), "gelu"),
        (lambda document: document.update(positions=[1.0]), "“positions”"),
    ],
)
def test_a_damaged_document_names_the_file_and_the_cause(saved, change, cause):
    rewrite(saved, change)
    with pytest.raises(gv.InputError, match=rf"six\.gcnv is damaged.*{cause}"):
        gv.load(saved)


def test_damaged_bytes_give_the_same_project_or_a_refusal(saved):
    whole, original, chance, refusals = saved.read_bytes(), gv.load(saved), random.Random(0), 0
    for _ in range(300):
        place = chance.randrange(len(whole))
        rest = whole[place + 1 :] if chance.random() < 0.8 else b""
        saved.write_bytes(whole[:place] + chance.randbytes(1) + rest)
        try:
            assert gv.load(saved) == original
        except gv.InputError:
            refusals += 1
    assert refusals > 200


def test_no_damage_to_an_array_or_its_header_goes_unnoticed(tmp_path):
    gv.save(gv.Project.from_arrays(np.eye(40), np.ones((40, 60)), []), path := tmp_path / "a.gcnv")
    whole = path.read_bytes()
    start = whole.index(b"\x93NUMPY")
    for place, bit in product([*range(start, start + 80), start + 200, start + 19_000], (1, 32)):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ bit]) + whole[place + 1 :])
        with pytest.raises(gv.InputError, match="damaged"):
            gv.load(path)


def test_a_failed_write_leaves_the_old_file_and_no_draft(saved):
    before = saved.read_bytes()
    with pytest.raises(OSError, match=r"six\.gcnv"), replacing(saved) as file:
        file.write(b"half")
        raise OSError(28, "No space left on device")
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]


@pytest.mark.skipif(os.name != "posix", reason="needs links and permission bits")
def test_saving_keeps_links_and_permissions(saved):
    saved.chmod(0o600)
    (link := saved.with_name("link.gcnv")).symlink_to(saved)
    gv.save(karate_club(), link)
    assert link.is_symlink()
    assert (len(gv.load(saved).nodes), saved.stat().st_mode & 0o777) == (34, 0o600)
