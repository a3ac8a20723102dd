"""The part of `render` that needs Qt."""

import sys
from argparse import Namespace
from dataclasses import replace

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from gcn_viewer.core.maths.style import Style
from gcn_viewer.core.messages import InputError
from gcn_viewer.core.model.project import Project
from gcn_viewer.figures import shots
from gcn_viewer.figures.pictures import Shot
from gcn_viewer.figures.rendering import CANVAS, SLIDE, figure, sheet
from gcn_viewer.formats.atomic import replacing
from gcn_viewer.views.kit.fonts import load_fonts
from gcn_viewer.views.kit.theme import DARK, LIGHT


def draw(project: Project, options: Namespace) -> None:
    if QApplication.instance() is None:
        # Windows needs no display, and its offscreen platform would not see the system's fonts.
        QApplication([sys.argv[0], *["-platform", "offscreen"] * (sys.platform != "win32")])
    load_fonts()
    style, suffix = (
        Style(options.decimals or Style.decimals, options.exact, options.hats),
        options.out.suffix,
    )
    if options.worksheet:
        data = sheet(project, options.seed, suffix, style)
    else:
        chosen = _chosen(project, style, options)
        data = figure(chosen, options.part, suffix, DARK if options.dark else LIGHT, options.scale)
    options.out.parent.mkdir(parents=True, exist_ok=True)
    with replacing(options.out) as file:
        file.write(data)


def _chosen(project: Project, style: Style, options: Namespace) -> list[Shot]:
    """A project's lesson if it has one, and else its steps."""
    workspace = shots.offstage(project, style, _owner := QObject())
    workspace.trace.require_complete()
    is_matrix = options.part not in (SLIDE, CANVAS)
    every = shots.of_steps(workspace)
    if project.lesson.scenes and not options.no_lesson:
        asked = {name: value for name in vars(style) if (value := getattr(options, name))}
        every = [
            replace(shot, scene=replace(shot.scene, style=replace(shot.scene.style, **asked)))
            for shot in shots.of_lesson(workspace.project)
        ]
    if options.step is None:
        return (
            every
            if options.out.suffix.lower() in (".pdf", ".gif") and not is_matrix
            else every[-1:]
        )
    if not 1 <= options.step <= len(every):
        raise InputError("--step counts from 1 to {count}.", count=len(every))
    return [every[options.step - 1]]
