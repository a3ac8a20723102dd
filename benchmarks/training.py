"""The default 200 epochs on Cora beside PyG's, and the other kinds of layer."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import gcn_viewer as gv
from benchmarks import graphs
from benchmarks.forward import PEERS, save_for_peer
from benchmarks.timing import against, best_of, heading, report
from gcn_viewer.core.edits.layers import set_kind
from gcn_viewer.core.training.setup import as_in_the_paper


def run() -> None:
    if not graphs.CORA.exists():
        return
    cora = gv.load(graphs.CORA)
    start = as_in_the_paper(cora)
    heading("200 epochs on Cora, best of ten", "ours", "PyG")
    # Before PyG and after it, since the machine's speed drifts.
    before = best_of(5, lambda: gv.train(start))
    with TemporaryDirectory() as folder:
        save_for_peer(start, folder)
        script = Path(__file__).with_name("peer_training.py")
        bare, curves = map(float, subprocess.check_output([PEERS, "-P", script, folder]).split())
        # Dropout draws differently in the two, so they are compared without.
        undropped = gv.forward(gv.train(start, dropout=0).project).output
        np.testing.assert_allclose(undropped, np.load(f"{folder}/output.npy"), atol=1e-6)
    ours = min(before, best_of(5, lambda: gv.train(start)))
    against("PyG also measures the validation loss, as we do", ours, curves, 3)
    against("PyG only trains", ours, bare, 3)

    heading("200 epochs with another first layer")
    for kind in ("sage", "gat", "gin", "linear"):
        other = set_kind(start, 0, kind)
        report(kind, lambda _, other=other: gv.train(other), repeats=3)
    accuracies = [gv.train(cora, seed=seed).measures["test_accuracy"] for seed in range(10)]
    print(f"  Test accuracy over 10 seeds: {np.mean(accuracies):.1%} ± {np.std(accuracies):.1%}")
