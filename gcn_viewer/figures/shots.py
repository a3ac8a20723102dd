"""The scenes of a whole computation or of a lesson, gone through with no window."""

from dataclasses import replace

from PySide6.QtCore import QObject
from shiboken6 import delete

from gcn_viewer.core.graphs.layouts import laid_out
from gcn_viewer.core.maths.style import Style
from gcn_viewer.core.model.project import Project
from gcn_viewer.figures.pictures import Shot
from gcn_viewer.state.document import Document
from gcn_viewer.state.lessons import LessonPlayer
from gcn_viewer.state.workspace import Workspace


def current(workspace: Workspace, caption: str = "") -> Shot:
    scene, outlook = workspace.pinned, workspace.outlook
    return Shot(
        replace(scene, changes=None),
        caption,
        outlook.insight,
        outlook.depth,
    )


def of_steps(workspace: Workspace) -> list[Shot]:
    """Every step, with the workspace's selection and whatever it hides or compares."""
    scene = replace(workspace.pinned, selection=replace(workspace.selection, matrix=None))
    return [Shot(replace(scene, step=step, changes=None)) for step in workspace.steps]


def of_lesson(project: Project) -> list[Shot]:
    workspace = offstage(project, Style(), owner := QObject())
    player, shots = LessonPlayer(workspace), []
    for index in range(len(player.scenes)):
        player.go_to(index)
        workspace.document.settle()
        shots.append(replace(current(workspace, player.caption), place=player.place))
        if player.owes_an_answer:  # As in the talk, where later scenes show it.
            player.answer()
    delete(owner)
    return shots


def offstage(project: Project, style: Style, owner: QObject) -> Workspace:
    workspace = Workspace(Document(laid_out(project), owner), owner)
    workspace.document.settle()
    workspace.motion.speed = "off"
    workspace.set_style(style)
    return workspace
