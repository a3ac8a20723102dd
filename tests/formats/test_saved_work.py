"""A project that was saved in each format, with every feature, opens whole. Never save it anew."""

import json
import zipfile

import msgspec
from every_feature import LABELS, SAVED
from numpy.testing import assert_allclose

import gcn_viewer as gv
from gcn_viewer.core.layers import kinds
from gcn_viewer.formats import schema


def members(path):
    with zipfile.ZipFile(path) as archive:
        found = {name: archive.read(name) for name in archive.namelist()}
    return found | {"project.json": json.loads(found["project.json"])}


def test_format_1_opens_whole_and_computes_what_it_did(tmp_path):
    project = gv.load(SAVED)
    assert list(project.nodes.labels) == LABELS
    assert (project.features.text(0, 0), project.edges.weights.text(0, 0)) == ("1/3", "sqrt(2)")
    assert (project.training.epoch, len(project.lesson.scenes)) == (3, 4)
    assert_allclose(gv.forward(project).output[0], [-0.9073969396598268, -0.9518838323912789])
    gv.save(project, tmp_path / "again.gcnv")
    assert members(tmp_path / "again.gcnv") == members(SAVED)


def test_the_file_has_every_field_and_every_kind_of_layer():
    document = members(SAVED)["project.json"]
    records = msgspec.json.schema(schema.ProjectRecord)["$defs"].values()
    fields = {name for record in records for name in record["properties"]}
    assert {name for name in fields if f'"{name}":' not in json.dumps(document)} == set()
    assert {layer["kind"] for layer in document["layers"]} == {*kinds()}
