"""The scenes of a whole computation or of a lesson, gone through with no window."""

from dataclasses import replace

from PySide6.QtCore import QObject
from shiboken6 import delete

from gcn_viewer.core.maths.style import Style
from gcn_viewer.core.model.project import Project
from gcn_viewer.figures.pictures import Shot
from gcn_viewer.state.document import Document
from gcn_viewer.state.lessons import LessonPlayer
from gcn_viewer.state.scene import Scene
from gcn_viewer.state.workspace import Workspace


def current(workspace: Workspace, caption: str = "") -> Shot:
    scene, outlook = workspace.pinned, workspace.outlook
    return Shot(
        Scene(scene.trace, scene.step, scene.selection, scene.style),
        caption,
        outlook.insight,
        outlook.depth,
    )


def of_steps(workspace: Workspace) -> list[Shot]:
    """Every step, with the workspace's selection and whatever it hides or compares."""
    selection = replace(workspace.selection, matrix=None)
    return [
        Shot(Scene(workspace.trace, step, selection, workspace.style)) for step in workspace.steps
    ]


def of_lesson(project: Project) -> list[Shot]:
    workspace = offstage(project, Style(), owner := QObject())
    player, shots = LessonPlayer(workspace), []
    for index in range(len(player.scenes)):
        player.go_to(index)
        shots.append(current(workspace, player.caption))
    delete(owner)
    return shots


def offstage(project: Project, style: Style, owner: QObject) -> Workspace:
    workspace = Workspace(Document(project, owner), owner)
    workspace.motion.speed = "off"
    workspace.set_style(style)
    return workspace
