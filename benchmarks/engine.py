"""The API and the command line, on a small input and on two sizes that are ten times apart."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy import sparse

import gcn_viewer as gv
from benchmarks.timing import heading, report
from gcn_viewer.core.compare.diagnosis import diagnose
from gcn_viewer.core.compare.observed import Observed
from gcn_viewer.core.edits.layers import change_convention


def random_project(nodes: int) -> gv.Project:
    """About four edges per node, 32 features, and layers of 16 and 4."""
    generator = np.random.default_rng(nodes)
    ends = generator.integers(nodes, size=(2, 2 * nodes))
    half = sparse.csr_array((np.ones(2 * nodes), ends), shape=(nodes, nodes))
    weights = [generator.normal(size=shape) for shape in ((32, 16), (16, 4))]
    return gv.Project.from_arrays(half + half.T, generator.normal(size=(nodes, 32)), weights)


def run() -> None:
    heading("API and command line")
    with TemporaryDirectory() as folder:
        _time("six-node", gv.load("example:six-node"), Path(folder))
        for nodes in (2_000, 20_000):
            _time(f"{nodes:,} nodes", random_project(nodes), Path(folder))
    _diagnoses()


def _diagnoses() -> None:
    six, large = gv.load("example:six-node"), random_project(2_000)
    for name, project, values in (
        ("six-node, one slip", six, six.features.values @ six.layers[0].weights.values),
        ("six-node, no match", six, np.random.default_rng(0).random((6, 2))),
        (
            "2,000 nodes, one slip",
            large,
            gv.forward(change_convention(large, self_loops=False)).output,
        ),
        ("2,000 nodes, no match", large, np.random.default_rng(0).random((2_000, 4))),
    ):
        search = partial(diagnose, project, Observed(values))
        report(f"diagnose {name}", lambda _, search=search: search(), repeats=3)


def _time(name: str, project: gv.Project, folder: Path) -> None:
    path = folder / "project.gcnv"
    export = [sys.executable, "-m", "gcn_viewer", "export", path, "--out", folder / "csv"]
    report(f"{name}: forward", lambda _: gv.forward(project), repeats=20)
    report(f"{name}: save", lambda _: gv.save(project, path), repeats=10)
    report(f"{name}: load", lambda _: gv.load(path), repeats=10)
    report(
        f"{name}: gcn-viewer export, start-up included",
        lambda _: subprocess.run(export, check=True, capture_output=True),
        repeats=3,
    )
