import shutil
import subprocess

import numpy as np
import pytest

import gcn_viewer as gv
from gcn_viewer.cli import main
from gcn_viewer.core.edits.nodes import rename_node
from gcn_viewer.formats.scripts.by_hand import JULIA, NUMPY, script
from gcn_viewer.formats.scripts.libraries import DglScript, PygScript
from library_cases import REFERENCE, cases_in, is_refused, project_of

LABEL = '\'); import os # $(error()) """\\\n東京\u202e'


def traces():
    projects = [project_of(case) for case in cases_in(REFERENCE) if not is_refused(case)]
    projects += [gv.load("example:three-node-path", convention="pygcn", activation="log_softmax")]
    projects += [gv.Project.from_arrays([[0, 2], [1, 0]], [[1], [2]], [[[1]]], convention="pygcn")]
    wide = np.eye(70)
    projects += [
        gv.Project.from_arrays(np.roll(wide, 1, 0), wide, [np.arange(4900).reshape(70, 70)])
    ]
    return [gv.forward(rename_node(project, 0, LABEL)) for project in projects]


def test_numpy_scripts_run_and_keep_labels_as_data():
    for trace in traces():
        exec(script(NUMPY, trace), variables := {})
        assert variables["labels"][0] == trace.project.nodes.labels[0]
        assert "os" not in variables


@pytest.mark.skipif(not shutil.which("julia"), reason="Julia is not installed")
def test_julia_scripts_run(tmp_path):
    for number, trace in enumerate(every := traces()):
        (tmp_path / f"{number}.jl").write_text(script(JULIA, trace), encoding="utf-8")
    run_all = 'for name in readdir(); Base.include(Module(), name); println("passed"); end'
    done = subprocess.run(["julia", "-e", run_all], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.count("passed") == len(every), done.stderr


def test_a_script_fails_when_its_arithmetic_is_changed(tmp_path):
    assert main(["export", "example:three-node-path", "--out", str(tmp_path / "gcn.py")]) == 0
    text = (tmp_path / "gcn.py").read_text(encoding="utf-8")
    assert "A_norm = D_inv_sqrt @ A_tilde @ D_inv_sqrt" in text
    with pytest.raises(AssertionError):
        exec(text.replace("A + loops", "A"), {})


def test_library_scripts_say_why_they_precompute():
    trace = gv.forward(gv.load("example:six-node", norm="row"))
    assert "GCNConv normalises symmetrically or not at all" in PygScript(trace).text().replace(
        "\n# ", " "
    )
    assert 'GraphConv(3, 2, norm="right", bias=False)' in DglScript(trace).text()
