"""The forward pass from cold, beside PyG's on the same numbers."""

import subprocess
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy import sparse

import gcn_viewer as gv
from benchmarks import graphs
from benchmarks.timing import against, best_of, heading

PEERS = Path(__file__).parents[1] / ".venv-pyg" / "bin" / "python"


def run() -> None:
    heading("Forward pass from cold, best of many", "ours", "PyG")
    for name, make in graphs.sizes().items():
        project = make()
        is_largest = len(project.nodes) > 50_000
        theirs, output = _with_pyg(project)
        np.testing.assert_allclose(gv.forward(project).output, output, atol=1e-10)

        def cold(project: gv.Project = project) -> None:
            gv.forward(replace(project, edges=replace(project.edges)))

        against(name, best_of(5 if is_largest else 30, cold), theirs, 2 if is_largest else 3)


def save_for_peer(project: gv.Project, folder: str) -> None:
    W1, W2 = (layer.weights.values for layer in project.layers)
    nodes = {"classes": project.nodes.classes, "splits": project.nodes.splits}
    np.savez(f"{folder}/given.npz", edge_index=project.edges.arrows()[:2], W1=W1, W2=W2, **nodes)
    sparse.save_npz(f"{folder}/X.npz", sparse.csr_array(project.features.values), compressed=False)


def _with_pyg(project: gv.Project) -> tuple[float, np.ndarray]:
    with TemporaryDirectory() as folder:
        save_for_peer(project, folder)
        script = Path(__file__).with_name("peer_pyg.py")
        printed = subprocess.check_output([PEERS, "-P", script, folder])
        return float(printed), np.load(f"{folder}/output.npy")
