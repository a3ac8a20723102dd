import re
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import save_file

import gcn_viewer as gv
from gcn_viewer.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)


@pytest.mark.parametrize(
    ("page", "printed"),
    [("README.md", "1.548146"), ("docs/api.md", "0.408248"), ("docs/training.md", "0.9375")],
)
def test_python_samples_run(page, printed, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (sample,) = blocks(ROOT / page, "python")
    exec(sample.replace("gv.show(project)", ""), {})
    assert printed in capsys.readouterr().out


def test_the_layer_that_is_quoted_is_the_real_one():
    (quoted,) = blocks(ROOT / "docs/architecture.md", "python")
    assert quoted in (ROOT / "gcn_viewer/core/layers/linear.py").read_text(encoding="utf-8")


@pytest.fixture
def readers_files(tmp_path, monkeypatch):
    """Small stand-ins for the files that the pages name."""
    monkeypatch.chdir(tmp_path)
    for name, text in {
        "edges.csv": "source,target\na,b\nb,c\n",
        "nodes.csv": "id,size\na,1\nb,2\nc,3\n",
        "cora.cites": "1\t2\n2\t3\n3\t4\n",
        "cora.content": "1\t1\t0\tTheory\n2\t1\t1\tTheory\n3\t0\t1\tRules\n4\t0\t1\tRules\n",
        "mine.csv": "0.5,0.408,0\n0.408,0.333,0.408\n0,0.408,0.5\n",
    }.items():
        Path(name).write_text(text)
    np.savez("cora-planetoid.npz", x=np.eye(3), edge_index=[[0, 1, 2], [1, 2, 0]], y=[0, 1, 1])
    save_file({"conv1.lin.weight": np.ones((2, 3))}, "gcn.pt")
    gv.save(gv.load("example:three-node-path"), "my.gcnv")


def commands_in(page):
    return re.findall(r"(?m)^(?:gcn-viewer|\./run) +([^#\s][^#\n]*)", "".join(blocks(page, "sh")))


@pytest.mark.parametrize("page", [*filter(commands_in, PAGES)], ids=lambda page: page.name)
def test_commands_run(page, readers_files, qapp):
    for words in map(str.split, commands_in(page)):
        if "." in words[0]:  # It would open a window, and wait.
            words.insert(0, "info")
        assert words == ["test"] or main(words) == 0, words
