"""From a request for a figure to the bytes of its file, for the window and the command line."""

from collections.abc import Sequence

from gcn_viewer.core.maths.style import Style
from gcn_viewer.core.messages import InputError
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.teaching.exercises import exercises
from gcn_viewer.figures import pictures, worksheet
from gcn_viewer.figures.files import encoded
from gcn_viewer.figures.pictures import Picture, Shot
from gcn_viewer.formats.writing.worksheet import worksheet_latex
from gcn_viewer.views.kit.theme import Theme

SLIDE, CANVAS = "slide", "canvas"
PNG_SCALE, GIF_SCALE = 2.0, 0.75


def picture_of(shot: Shot, part: str, theme: Theme) -> Picture:
    """`part` is the whole slide, the canvas, or the name of a matrix."""
    if part in (SLIDE, CANVAS):
        return (pictures.slide if part == SLIDE else pictures.canvas)(shot, theme)
    try:
        return pictures.matrix(shot, shot.scene.trace.matrix(part), theme)
    except KeyError as error:
        raise InputError("{cause}", cause=error.args[0]) from None


def figure(
    shots: Sequence[Shot], part: str, suffix: str, theme: Theme, scale: float | None = None
) -> bytes:
    if scale is None:
        scale = GIF_SCALE if suffix.lower() == ".gif" else PNG_SCALE
    return encoded([picture_of(shot, part, theme) for shot in shots], suffix, scale)


def sheet(project: Project, seed: int, suffix: str, style: Style) -> bytes:
    if suffix.lower() not in (".pdf", ".tex"):
        raise InputError(
            "A worksheet is written as .pdf or .tex, not as “{suffix}”.", suffix=suffix
        )
    drawn = exercises(seed, project)
    if suffix.lower() == ".tex":
        return worksheet_latex(drawn, seed, style).encode()
    return encoded(worksheet.pages(drawn, seed, style), suffix)
