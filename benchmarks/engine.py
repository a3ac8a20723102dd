"""The API and the command line, on awkward graphs of two sizes that are ten times apart."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy import sparse

import gcn_viewer as gv
from benchmarks import graphs
from benchmarks.timing import heading, report
from gcn_viewer.core.compare.comparison import Rival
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
    for size in (10_000, 100_000):
        for name, project in graphs.shapes(size).items():
            heading(f"API and command line, {name}, {size:,}")
            with TemporaryDirectory() as folder:
                _time(project, Path(folder))
    heading("Diagnosing")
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


def _time(project: gv.Project, folder: Path) -> None:
    path, trace = folder / "project.gcnv", gv.forward(project)
    slipped = gv.forward(change_convention(project, normalisation="row")).output
    np.savetxt(expected := folder / "expected.csv", slipped, delimiter=",")
    for name, action in (
        ("forward", partial(gv.forward, project)),
        ("save", partial(gv.save, project, path)),
        ("load", partial(gv.load, path)),
        ("compare with DGL", lambda: Rival.of_preset("dgl").beside(trace).trace),
    ):
        report(name, lambda _, action=action: action(), repeats=5)
    for words in (
        ["info", path],
        ["export", path, "--matrix", "output", "--out", folder / "output.csv"],
        ["export", path, "--out", folder / "all.npz"],
        ["diagnose", path, "--expected", expected],
        ["render", path, "--step", "5", "--out", folder / "step.png"],
    ):
        command = [sys.executable, "-m", "gcn_viewer", *words]
        report(
            f"gcn-viewer {words[0]} … {words[-1].name}",
            lambda _, command=command: subprocess.run(command, check=True, capture_output=True),
            repeats=1,
        )
