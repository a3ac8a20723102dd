"""Animation frames, and each kind of figure."""

from pathlib import Path
from tempfile import TemporaryDirectory

import gcn_viewer as gv
from benchmarks.gestures import settle
from benchmarks.timing import heading, report
from benchmarks.window import FRAME_MS, opened
from gcn_viewer.app.window import MainWindow
from gcn_viewer.cli import render
from gcn_viewer.cli.drawing import draw
from gcn_viewer.formats.examples import EXAMPLES

_FRAMES = 20
_FIGURES = {
    "one step, PNG": "step.png --step 5",
    "one step, SVG": "step.svg --step 5",
    "one step, PDF": "step.pdf --step 5",
    "all steps, PDF": "slides.pdf",
    "all steps, GIF": "steps.gif",
    "worksheet, PDF": "sheet.pdf --worksheet",
    "worksheet, LaTeX": "sheet.tex --worksheet",
}


def run() -> None:
    heading("Animation, one frame, all steps in turn")
    for name in [*EXAMPLES][:3]:
        with opened(gv.load(f"example:{name}")) as window:
            _frames(window, name)
            window.presenter.toggle()
            window.showNormal()
            window.resize(1280, 720)
            _frames(window, f"{name}, presenting")
    heading("Figures of six-node")
    project = gv.load("example:six-node")
    with TemporaryDirectory() as folder:
        for title, words in _FIGURES.items():
            file, *flags = words.split()
            options = render.parser().parse_args(["--out", file, *flags])
            options.out = Path(folder, file)
            report(title, lambda _, options=options: draw(project, options), repeats=3)


def _frames(window: MainWindow, name: str) -> None:
    workspace = window.workspace
    workspace.motion.speed = "off"

    def step(frame: int) -> None:
        if frame % _FRAMES == 0:
            workspace.go_to_index(frame // _FRAMES)
            settle()

    def paint(frame: int) -> None:
        workspace.motion.advance(frame % _FRAMES / _FRAMES)
        settle()

    report(name, paint, prepare=step, repeats=_FRAMES * len(workspace.steps), target=FRAME_MS)
