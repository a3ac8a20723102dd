"""Recording the workspace as a scene of a lesson, and going through such scenes."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from gcn_viewer.core.compare.comparison import Rival
from gcn_viewer.core.edits.layers import change_layer, set_kind
from gcn_viewer.core.maths.expression import Cell
from gcn_viewer.core.messages import InputError, tr, translated
from gcn_viewer.core.model.difference import difference
from gcn_viewer.core.model.lesson import LayerSetting, LessonScene, Secret
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.teaching.veil import lasting, present
from gcn_viewer.core.training.run import Run
from gcn_viewer.state.outlook import Outlook
from gcn_viewer.state.workspace import Workspace


def recorded(workspace: Workspace, caption: str) -> LessonScene:
    scene, outlook = workspace.pinned, workspace.outlook
    cell = scene.cell if scene.selection.highlighted else None
    place = lasting(scene.project, cell.matrix.axes, (cell.row, cell.column)) if cell else None
    return LessonScene(
        caption,
        scene.step.key,
        (place[0], place[1]) if place else None,
        cell.matrix.name if cell else None,
        scene.style,
        settings_of(scene.project),
        outlook.secrets,
        outlook.rival.preset if outlook.rival else "",
        outlook.insight,
        outlook.focus,
        outlook.depth,
        outlook.learning,
    )


def settings_of(project: Project) -> tuple[LayerSetting, ...]:
    return tuple(map(LayerSetting.of, project.layers))


def with_settings(project: Project, chosen: Iterable[LayerSetting]) -> Project:
    indices = {layer.id: index for index, layer in enumerate(project.layers)}
    for own in chosen:
        if (index := indices.get(own.layer)) is not None:
            project = change_layer(
                project, index, convention=own.convention, activation=own.activation
            )
            if LayerSetting.of(project.layers[index]) != own:
                project = set_kind(project, index, own.kind_name, **dict(own.options))
    return project


def staged(project: Project, scene: LessonScene) -> Project:
    project = with_settings(project, scene.settings)
    if scene.epochs:
        with suppress(InputError):  # An edit may have left nothing to train.
            (run := Run(project, scene.epochs)).advance(scene.epochs)
            return run.result()
    return project


def enact(workspace: Workspace, scene: LessonScene) -> None:
    """Shows what is left of the scene, if the project has lost its step or its cell."""
    project = workspace.project
    rival = Rival.of_preset(scene.beside) if scene.beside else None
    workspace.style = scene.style
    workspace.look(
        Outlook(
            rival, scene.secrets, scene.insight, scene.focus, max(scene.depth, 1), scene.learning
        )
    )
    step = next((step for step in workspace.steps if step.key == scene.step), workspace.steps[-1])
    matrix = next((each for each in step.matrices if each.name == scene.matrix), step.result)
    selection = workspace.selection.cleared()
    if matrix and scene.cell and all(map(len, place := present(project, matrix, scene.cell))):
        selection = selection.with_cell(project, Cell(matrix, int(place[0][0]), int(place[1][0])))
    workspace.go_to(step.key, selection)


def _differ(one: LessonScene, other: LessonScene) -> bool:
    """In their numbers."""
    return (one.settings, one.epochs) != (other.settings, other.epochs)


class LessonPlayer(QObject):
    """Plays on the document's scratch copy, so a scene's settings are no edit of the user's."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.index: int | None = None
        self._trained: tuple[Project, Project] | None = None
        """Before and after the training that the scene has asked for."""
        self._answered: dict[Secret, int] = {}
        """The scene that revealed each. It stays so in later ones that have the same numbers."""
        workspace.document.opened.connect(self._forget)

    @property
    def scenes(self) -> tuple[LessonScene, ...]:
        return self._workspace.project.lesson.scenes

    @property
    def is_playing(self) -> bool:
        return self.index is not None

    @property
    def caption(self) -> str:
        """The gallery's captions have translations, and a user's own stay as they are."""
        return "" if self.index is None else translated(self.scenes[self.index].caption)

    @property
    def place(self) -> str:
        if self.index is None:
            return ""
        return tr("{number} of {count}", number=self.index + 1, count=len(self.scenes))

    @property
    def owes_an_answer(self) -> bool:
        """Whether the step that is shown asks for hidden values, and no scene follows to tell."""
        step, secrets = self._workspace.pinned.step, self._workspace.outlook.secrets
        if self.index is None:
            return any(step.result and each.matrix == step.result.name for each in secrets)
        after = self.scenes[self.index + 1 :][:1]
        is_told_next = any(each.step == step.key and each.secrets != secrets for each in after)
        return any(matrix.has_hidden for matrix in step.matrices) and not is_told_next

    def answer(self) -> None:
        outlook = self._workspace.outlook
        self._answered.update(dict.fromkeys(outlook.secrets, self.index or 0))
        self._workspace.look(replace(outlook, secrets=()))

    def go_to(self, index: int) -> None:
        if not 0 <= index < len(self.scenes):
            return
        workspace, scene = self._workspace, self.scenes[index]
        if self.index is None:
            self._own_style, self._own_settings = workspace.style, settings_of(workspace.project)
            self._answered.clear()
        told = {
            secret
            for secret, teller in self._answered.items()
            if teller < index and not _differ(self.scenes[teller], scene)
        }
        scene = replace(scene, secrets=tuple(each for each in scene.secrets if each not in told))
        self.index, untrained = index, self._untrained(unless_changed=not scene.epochs)
        workspace.document.begin_scratch()
        workspace.document.stage(
            project := workspace.document.worked_out(partial(staged, untrained, scene))
        )
        self._trained = (untrained, project) if scene.epochs else None
        enact(workspace, scene)
        self.changed.emit()

    def stop(self) -> None:
        """Layers go back to their own settings, unless the user has changed the scene's."""
        if self.index is not None:
            project = self._untrained()
            kept = {
                each.layer
                for each in settings_of(project)
                if each in self.scenes[self.index].settings
            }
            own = [each for each in self._own_settings if each.layer in kept]
            self._forget()
            self._workspace.look(Outlook())
            self._workspace.document.stage(with_settings(project, own))

    def _untrained(self, *, unless_changed: bool = True) -> Project:
        """Without a scene's training, unless the user has gone on from that."""
        project = self._workspace.project
        if self._trained is None:
            return project
        has_run_on = project.training.epoch != self._trained[1].training.epoch
        if difference(self._trained[1].layers, project.layers) and (
            unless_changed or not has_run_on
        ):
            return project
        return replace(project, layers=self._trained[0].layers, training=self._trained[0].training)

    def _forget(self) -> None:
        self._trained = None
        if self.is_playing:
            self.index = None
            self._workspace.set_style(self._own_style)
            self.changed.emit()
