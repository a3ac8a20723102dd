"""Pictures, slides, animations and worksheets, from the command line and from the window."""

import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from PIL import Image
from PySide6.QtWidgets import QApplication

from gcn_viewer.cli import main

AWKWARD = "a_b & 50%"


@pytest.fixture
def render(qapp, tmp_path):
    def render(name, *words):
        assert main(["render", *map(str, words), "--out", str(tmp_path / name)]) == 0
        return tmp_path / name

    return render


@pytest.fixture
def awkward(tmp_path):
    path = tmp_path / "graph.csv"
    path.write_text(f"source,target\n{AWKWARD},<b>x</b>\n<b>x</b>,\\end{{document}}\n")
    return path


def page_sizes(path):
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", path.read_bytes())
    return [(float(width), float(height)) for width, height in boxes]


def texts_of(svg):
    return {each.text for each in ElementTree.parse(svg).iterfind(".//{*}text")}


def test_slides_are_a_page_for_each_step_or_scene(render):
    slides = render("steps.pdf", "example:six-node")
    assert page_sizes(slides) == [(960, 540)] * 8
    assert b"/FontFile" in slides.read_bytes()
    assert b"/Subtype /Image" not in slides.read_bytes()
    assert len(page_sizes(render("lesson.pdf", "lesson:over-smoothing"))) == 5


def test_an_svg_holds_its_numbers_and_labels_as_text(render, awkward):
    matrix = render("m.svg", "example:three-node-path", "--part", "A_norm", "--exact")
    assert {"1/√6", "1/3", "1/2"} <= texts_of(matrix)
    assert {AWKWARD, "<b>x</b>"} <= texts_of(render("g.svg", awkward, "--part", "canvas"))


def test_a_png_has_its_scale_and_a_gif_moves(render):
    with Image.open(render("s.png", "example:six-node", "--step", 4, "--scale", 1.5)) as picture:
        assert picture.size == (1920, 1080)
    with Image.open(render("a.gif", "lesson:self-loops", "--scale", 0.4)) as animation:
        assert animation.n_frames > 20


def test_figures_come_in_japanese(render):
    assert "正規化" in texts_of(render("s.svg", "--step", 4, "--language", "ja"))


def test_a_missing_font_is_reported(qapp, tmp_path, capsys):
    (graph := tmp_path / "g.csv").write_text("source,target\na,\U00016fe1\n", encoding="utf-8")
    assert main(["render", str(graph), "--out", str(tmp_path / "g.pdf")]) == 2
    assert "No installed font has" in capsys.readouterr().err
    assert not (tmp_path / "g.pdf").exists()


@pytest.mark.parametrize(
    "words", [["--step", "99"], ["--part", "Q"], ["--scale", "0"], ["--worksheet"]]
)
def test_what_cannot_be_drawn_is_refused(qapp, tmp_path, words):
    assert main(["render", *words, "--out", str(tmp_path / "x.png")]) == 2


def test_a_worksheet_follows_its_printed_seed(render):
    first, again, other = (
        render(f"{at}.tex", "--worksheet", "--seed", seed).read_text()
        for at, seed in enumerate((7, 7, 8))
    )
    assert "seed 7" in first
    assert first == again != other.replace("seed 8", "seed 7")
    assert len(page_sizes(render("w.pdf", "--worksheet"))) == 6


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_a_worksheet_compiles_whatever_the_labels(render, awkward):
    sheet = render("w.tex", awkward, "--worksheet")
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", sheet.name]
    assert subprocess.run(command, cwd=sheet.parent, capture_output=True).returncode == 0


def test_the_window_exports_and_copies_figures(user, tmp_path):
    with user.answering(slides := tmp_path / "slides.pdf"):
        user.choose("File", "Export", "Every step as slides")
    assert len(page_sizes(slides)) == 8
    with user.answering(picture := tmp_path / "graph.svg"):
        user.choose("File", "Export", "A picture of", "The graph")
    assert {*"012345"} <= texts_of(picture)
    user.choose("Edit", "Copy as image")
    assert not QApplication.clipboard().image().isNull()


def test_a_lesson_takes_the_style_that_is_asked_for(render):
    assert "1/√6" in texts_of(render("s.svg", "lesson:by-hand", "--step", 6, "--exact"))
