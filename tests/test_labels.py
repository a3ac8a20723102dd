"""Labels that look like formulas, markup or code stay text in every view and export."""

import ast
import csv
import shutil
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import networkx as nx
import pytest
from every_feature import LABELS
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QHelpEvent, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QLabel, QToolTip
from python_calamine import CalamineWorkbook

import gcn_viewer as gv
from gcn_viewer.cli import main
from gcn_viewer.core.graphs.generators import cycle

ASCII = LABELS[:-1]


@pytest.fixture
def project():
    plain = gv.Project.from_arrays(gv.forward(cycle(6))["A"], [[1] * 6] * 6, [[[1] * 6] * 6])
    names, numbers = tuple(ASCII), plain.nodes.ids
    nodes = replace(plain.nodes, names=names, class_names=names, classes=numbers)
    return replace(plain, nodes=nodes, feature_names=names)


@pytest.fixture
def write(qapp, project, tmp_path):
    gv.save(project, source := tmp_path / "in.gcnv")

    def write(name, *words, command="export"):
        assert main([command, str(source), "--out", str(tmp_path / "out" / name), *words]) == 0
        assert {each.name for each in tmp_path.iterdir()} == {"in.gcnv", "out"}
        return tmp_path / "out" / name

    return write


def test_spreadsheets(write):
    with (write("csv") / "X.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert header[1:3] == [row[0] for row in rows[:2]] == ["'=1+1", "<b>x</b>"]
    sheet = CalamineWorkbook.from_path(write("all.xlsx"))
    sheet = sheet.get_sheet_by_name("X", load_merged_cells=False).to_python()
    assert sheet[0][1:] == [row[0] for row in sheet[1:]] == ASCII


def test_graph_files(write):
    assert list(gv.load(write("g.edges")).nodes.labels) == ASCII
    assert list(nx.read_graphml(write("g.graphml"))) == ASCII


@pytest.mark.parametrize("kind", ["numpy", "pyg", "dgl"])
def test_scripts(write, kind):
    tree = ast.parse(write("script.py", "--format", kind).read_text(encoding="utf-8"))
    assert "os" not in {node.name for node in ast.walk(tree) if isinstance(node, ast.alias)}


def test_pictures(write):
    svg = ElementTree.parse(write("g.svg", "--part", "X", command="render"))
    assert not svg.findall(".//{*}b")
    assert {"=1+1", "<b>x</b>", "../x"} <= {each.text for each in svg.iterfind(".//{*}text")}


def test_latex(write, tmp_path):
    sheet, matrices = write("sheet.tex", "--worksheet", command="render"), write("matrices.tex")
    assert (
        sheet.read_text().count(r"\end{document}"),
        r"\end{document}" in matrices.read_text(),
    ) == (1, False)
    if shutil.which("pdflatex"):
        sheet.write_text(
            sheet.read_text().replace(r"\end{document}", r"\input{matrices}\end{document}")
        )
        command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", sheet.name]
        assert subprocess.run(command, cwd=sheet.parent, capture_output=True).returncode == 0


def test_the_window(start, project):
    user, tips = start(project), set()
    for keys in ("Ctrl+1", "Ctrl+3", "Ctrl+5", "F9", "F10"):
        user.click(user.canvas, user.node(1))
        user.press(keys, "PgDown")
        for panel in (
            user.canvas,
            user.stage,
            user.window.worked_sum,
            user.inputs.table.viewport(),
        ):
            for x in range(0, panel.width(), 20):
                for y in range(0, panel.height(), 20):
                    point = QPoint(x, y)
                    event = QHelpEvent(QHelpEvent.Type.ToolTip, point, panel.mapToGlobal(point))
                    QApplication.sendEvent(panel, event)
                    tips.add(QToolTip.text())
        labels = [each for each in user.window.findChildren(QLabel) if "<b>" in each.text()]
        assert {each.textFormat() for each in labels} <= {Qt.TextFormat.PlainText}
        tips |= {action.toolTip() for action in user.window.findChildren(QAction)}
    QToolTip.hideText()
    assert not [tip for tip in tips if "<b>x" in tip]
    assert any("<b>x</b>" in QTextDocumentFragment.fromHtml(tip).toPlainText() for tip in tips)
