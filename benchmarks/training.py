"""The default 200 epochs on Cora beside PyG's, and the other kinds of layer."""

from pathlib import Path
from subprocess import PIPE, Popen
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
    heading("200 epochs on Cora, best of eight rounds", "ours", "PyG")
    ours, bare, curves = np.min(_rounds(start), axis=0)
    against("PyG also measures the validation loss, as we do", ours, curves, 3)
    against("PyG only trains", ours, bare, 3)

    heading("200 epochs with another first layer")
    for kind in ("sage", "gat", "gin", "linear"):
        other = set_kind(start, 0, kind)
        report(kind, lambda _, other=other: gv.train(other), repeats=3)
    accuracies = [gv.train(cora, seed=seed).measures["test_accuracy"] for seed in range(10)]
    print(f"  Test accuracy over 10 seeds: {np.mean(accuracies):.1%} ± {np.std(accuracies):.1%}")


def _rounds(start: gv.Project) -> list[list[float]]:
    """The two take turns, since the machine's speed drifts."""
    rounds = []
    with TemporaryDirectory() as folder:
        save_for_peer(start, folder)
        command = [PEERS, "-P", Path(__file__).with_name("peer_training.py"), folder]
        with Popen(command, stdin=PIPE, stdout=PIPE, text=True) as peer:
            for _ in range(8):
                print(file=peer.stdin, flush=True)
                theirs = peer.stdout.readline().split()
                rounds.append([best_of(2, lambda: gv.train(start)), *map(float, theirs)])
        # Dropout draws differently in the two, so they are compared without.
        undropped = gv.forward(gv.train(start, dropout=0).project).output
        np.testing.assert_allclose(undropped, np.load(f"{folder}/output.npy"), atol=1e-6)
    return rounds
