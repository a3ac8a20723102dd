"""Pictures, slides and worksheets from the window."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from gcn_viewer.app.dialogs.forms import ask_number, ask_seed
from gcn_viewer.app.dialogs.paths import choose_to_save
from gcn_viewer.app.dialogs.waiting import watching
from gcn_viewer.core.messages import tr
from gcn_viewer.figures import shots
from gcn_viewer.figures.files import image_of, require_fonts
from gcn_viewer.figures.pictures import Shot
from gcn_viewer.figures.rendering import PNG_SCALE, SLIDE, figure, picture_of, sheet
from gcn_viewer.formats.atomic import replacing

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow

MATRIX = "matrix"


def copy_image(window: MainWindow) -> None:
    """The canvas if it has the focus, and otherwise the whole step."""
    window.document.settle()
    part = "canvas" if window.focusWidget() is window.canvas else SLIDE
    picture = picture_of(_current(window), part, window.appearance.theme)
    require_fonts(picture.words)
    QGuiApplication.clipboard().setImage(image_of(picture, PNG_SCALE))
    window.status.show_notice(
        tr("Copied the graph as an image" if part != SLIDE else "Copied the step as an image")
    )


def export_picture(window: MainWindow, part: str) -> None:
    window.document.settle()
    if part == MATRIX and (cell := window.workspace.pinned.cell):
        part = cell.matrix.name
    if path := choose_to_save(
        window, tr("Export a picture"), f"{part}.svg", "SVG (*.svg);;PDF (*.pdf);;PNG (*.png)"
    ):
        is_pixels = path.suffix.lower() == ".png"
        scale = ask_number(window, tr("Scale"), PNG_SCALE) if is_pixels else 1.0
        if scale is not None:
            _draw(window, path, [_current(window)], part, scale)


def export_slides(window: MainWindow, *, of_lesson: bool) -> None:
    window.document.settle()
    kinds = tr("Slides (*.pdf);;Animation (*.gif)")
    if path := choose_to_save(
        window, tr("Export slides or an animation"), f"{window.files.name}.pdf", kinds
    ):
        every = (
            shots.of_lesson(window.document.project)
            if of_lesson
            else shots.of_steps(window.workspace)
        )
        _draw(window, path, every, SLIDE)


def export_worksheet(window: MainWindow) -> None:
    if (seed := ask_seed(window, tr("Seed: each number gives other exercises"))) is None:
        return
    if path := choose_to_save(
        window, tr("Export a worksheet"), f"worksheet-{seed}.pdf", "PDF (*.pdf);;LaTeX (*.tex)"
    ):
        _write(
            window, path, sheet(window.document.project, seed, path.suffix, window.workspace.style)
        )


def _current(window: MainWindow) -> Shot:
    return shots.current(window.workspace, window.player.caption)


def _draw(
    window: MainWindow, path: Path, every: Sequence[Shot], part: str, scale: float | None = None
) -> None:
    with watching(window):
        data = figure(every, part, path.suffix, window.appearance.theme, scale)
    _write(window, path, data)


def _write(window: MainWindow, path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)
    window.status.show_notice(tr("Exported {path}", path=path))
