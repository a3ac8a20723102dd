"""Where the user is in the document: the step, the selection, and the way back."""

from dataclasses import replace
from functools import partial
from operator import lt

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from gcn_viewer.core.arrays import Floats, Ints
from gcn_viewer.core.compare.comparison import Comparison, Rival
from gcn_viewer.core.engine.trace import Problem, Step, StepKey, Trace
from gcn_viewer.core.maths.expression import Cell
from gcn_viewer.core.maths.style import Style
from gcn_viewer.core.messages import InputError
from gcn_viewer.core.model.lesson import Secret
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.teaching.reach import REACH
from gcn_viewer.core.training.backward import epoch_of
from gcn_viewer.state.changes import Changes
from gcn_viewer.state.document import Document
from gcn_viewer.state.frame import Frame, Viewpoint, frame_for
from gcn_viewer.state.motion import Motion
from gcn_viewer.state.outlook import Outlook
from gcn_viewer.state.scene import Scene
from gcn_viewer.state.selection import Selection

CHANGE_MARK_MS = 1800


class Workspace(QObject):
    changed = Signal()
    """The scene is a new one, for any reason."""
    moved = Signal()
    """The step or the pinned selection is a new one."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.document = document
        self.style = Style()
        self.motion = Motion(self)
        self.outlook = Outlook()
        self.viewpoint = Viewpoint()
        self.frame: Frame | None = None
        self.trace = document.trace
        """The document's, as the outlook shows it."""
        self.comparison: Comparison | None = None
        self._key: StepKey
        self._previewed: Selection | None = None
        self._fade = QTimer(self, singleShot=True, interval=CHANGE_MARK_MS)
        self._fade.timeout.connect(self._forget_changes)
        document.opened.connect(self._start_over)
        document.edited.connect(self._follow_edit)
        document.computed.connect(self._follow_result)
        self._start_over()

    @property
    def project(self) -> Project:
        return self.trace.project

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.trace.steps

    @property
    def step_index(self) -> int:
        return self.steps.index(self.pinned.step)

    @property
    def results(self) -> Trace:
        """Every matrix as an export gets it: with none hidden, and of the epoch if one is shown."""
        trace = self.document.trace
        return epoch_of(trace.project, trace) if self.outlook.learning else trace

    @property
    def rival(self) -> Rival | None:
        return self.outlook.rival

    @property
    def can_go_back(self) -> bool:
        return bool(self._trail)

    def go_to(self, key: StepKey, selection: Selection | None = None) -> None:
        is_new, self._key = key != self._key, key
        self.select(selection or replace(self.selection, matrix=None))
        if is_new:
            self.motion.start()

    def go_to_index(self, index: int) -> None:
        if 0 <= index < len(self.steps):
            self.go_to(self.steps[index].key)

    def select(self, selection: Selection) -> None:
        self.selection = selection
        # A node picked on the canvas, and not as a matrix's row, gets its own receptive field.
        is_picked = selection.matrix is None and selection.node in selection.nodes
        if self._key == REACH == self.pinned.step.key and is_picked and selection.node is not None:
            self._compute(replace(self.outlook, focus=selection.node))
        self._pin()
        self.moved.emit()

    def bring_into_focus(self) -> None:
        """Takes a focus along to the chosen node, if that lies outside."""
        cell = self.pinned.cell
        if cell and cell.matrix.axes[0].is_node and not self.pinned.shows(cell.row):
            self.view_from(replace(self.viewpoint, centre=self.selection.node))

    def view_from(self, viewpoint: Viewpoint) -> None:
        is_same = (viewpoint.centre, viewpoint.hops) == (self.viewpoint.centre, self.viewpoint.hops)
        work = partial(frame_for, self.project, viewpoint, self.frame if is_same else None)
        self.frame, self.viewpoint = self.document.waited(work), viewpoint
        self._pin()
        self.moved.emit()

    def move_in_focus(self, nodes: Ints, offset: Floats) -> None:
        assert self.frame
        self.frame = self.frame.moved(nodes, offset)
        self._pin()

    def select_cell(self, cell: Cell) -> None:
        self.select(self.selection.with_cell(self.project, cell))

    def preview(self, selection: Selection | None) -> None:
        """Shows what a click would select, until this is called with None."""
        if selection != self._previewed:
            self._previewed = selection
            self._show(replace(self.pinned, selection=selection) if selection else self.pinned)

    def point_at(self, cell: Cell | None) -> None:
        if cell != self.scene.pointed:
            self._show(replace(self.pinned, pointed=cell) if cell else self.pinned)

    def follow(self, cell: Cell) -> None:
        """Goes to the step that a cell comes from, and remembers the way back."""
        if home := self.trace.home(cell.matrix):
            self._trail.append((self.pinned.step.key, self.selection))
            self.go_to(home.key, self.selection.with_cell(self.project, cell))
            self.motion.finish()
            self.bring_into_focus()

    def go_back(self) -> None:
        key, selection = self._trail.pop()
        self.go_to(key, selection.within(self.project))
        self.bring_into_focus()

    def show_problem(self, problem: Problem) -> None:
        self.go_to(problem.step, self.selection.with_nodes(self.project, problem.nodes[::-1]))
        self.bring_into_focus()

    def look(self, outlook: Outlook) -> None:
        if not outlook.is_plain:
            self.document.settle()
        self._compute(outlook)
        self._trail.clear()
        self._key = self._nearest_key()
        self._pin()
        self.moved.emit()

    def compare_with(self, rival: Rival | None) -> None:
        """Shows a variant beside the project, from the step where the two part."""
        self.look(
            replace(self.outlook, rival=rival, insight="", learning=False)
            if rival
            else replace(self.outlook, rival=None)
        )
        if self.comparison and (parting := self.comparison.parting):
            cell = parting.cell
            self.go_to(
                parting.step.key, self.selection.with_cell(self.project, cell) if cell else None
            )

    def show_next_mistake(self) -> int | None:
        """Goes to the next node whose output is not its class, and returns it."""
        trace, cell = self.trace, self.pinned.cell
        if trace.accuracy is None or not len(wrong := np.flatnonzero(trace.accuracy.is_wrong)):
            return None
        row = cell.row if cell and cell.matrix.name == "output" else -1
        node = int(wrong[wrong.searchsorted(row, side="right") % len(wrong)])
        cell = Cell(trace.matrix("output"), node, int(trace.accuracy.predicted[node]))
        self.go_to((None, "output"), self.selection.with_cell(self.project, cell))
        self.bring_into_focus()
        return node

    def set_style(self, style: Style) -> None:
        self.style = style
        self._pin()

    def _start_over(self) -> None:
        self._trail: list[tuple[StepKey, Selection]] = []
        self._changes: Changes | None = None
        self.outlook, self.viewpoint, self.frame = Outlook(), Viewpoint(), None
        self._compute(self.outlook)
        self._key = self.steps[0].key
        self.go_to(self.steps[0].key, Selection.opening(self.project))

    def _follow_edit(self, before: Trace) -> None:
        if any(map(lt, self.document.project.widths, before.project.widths)):
            # Columns have moved, and hiding too much is better than showing an answer.
            hidden = (each for each in self.outlook.secrets if not each.is_revealed)
            whole = dict.fromkeys(Secret(each.matrix) for each in hidden)
            self.outlook = replace(self.outlook, secrets=tuple(whole))
        self._catch_up(before)

    def _follow_result(self, before: Trace) -> None:
        self._catch_up(before)
        self.moved.emit()

    def _catch_up(self, before: Trace) -> None:
        shown = self.trace
        self._compute(self.outlook)
        self._key = self._nearest_key()
        self.selection = self.selection.within(self.project)
        self._changes = Changes(shown if self.outlook.learning else before, self.trace)
        self._fade.start()
        self._pin()

    def _compute(self, outlook: Outlook) -> None:
        trace, frame = self.document.trace, self.frame
        if self.viewpoint.centre not in trace.project.nodes.ids:
            self.viewpoint = replace(self.viewpoint, centre=None)
        if frame and not frame.fits(trace.project):
            frame = self.document.worked_out(
                partial(frame_for, trace.project, self.viewpoint, frame)
            )
        try:
            work = partial(outlook.over, trace, self.comparison)
            shown = work() if outlook.is_plain else self.document.worked_out(work)
        except InputError as error:
            self.document.noticed.emit(str(error))
            if outlook is not self.outlook:
                return
            outlook = replace(outlook, rival=None, secrets=())
            shown = outlook.over(trace, None)
        (self.trace, self.comparison), self.frame, self.outlook = shown, frame, outlook

    def _nearest_key(self) -> StepKey:
        """The wanted step, or if that is gone, the one that has its place."""
        if self.trace.stop or self.trace.is_pending or self._step(self.trace):
            return self._key
        place = self.pinned.trace.steps.index(self.pinned.step)
        return self.steps[min(place, len(self.steps) - 1)].key

    def _forget_changes(self) -> None:
        self._changes = None
        self.pinned: Scene = replace(self.pinned, changes=None)
        self._show(replace(self.scene, changes=None))

    def _step(self, trace: Trace) -> Step | None:
        return next((step for step in trace.steps if step.key == self._key), None)

    def _pin(self) -> None:
        trace = self.trace
        # If the trace stops short of the wanted step, that step returns when the cause is mended.
        step = self._step(trace) or trace.steps[-1]
        self._previewed = None
        self.pinned = Scene(
            trace,
            step,
            self.selection,
            self.style,
            self._changes,
            self.frame,
            self.viewpoint.colouring,
            is_live=self.outlook.insight == "training",
        )
        self.motion.finish()
        self._show(self.pinned)

    def _show(self, scene: Scene) -> None:
        self.scene = scene
        self.changed.emit()
