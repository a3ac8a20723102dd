"""The step rail: the whole computation at a glance, one button per step."""

from itertools import groupby

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QButtonGroup, QFrame, QScrollArea, QSizePolicy, QWidget

from gcn_viewer.core.engine.trace import Step
from gcn_viewer.core.messages import tr
from gcn_viewer.state.workspace import Workspace
from gcn_viewer.views.kit.controls import STRETCH, Controls, beside, label, stacked, tool_button


class StepRail(QWidget):
    def __init__(self, workspace: Workspace, controls: Controls) -> None:
        super().__init__()
        self.setAccessibleName(tr("Steps"))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._workspace = workspace
        self._outline: list[tuple[str, str, bool]] = []
        self._buttons = QButtonGroup(self)
        self._buttons.idClicked.connect(workspace.go_to_index)
        self._strip = _Strip()
        transport = (
            controls.button(name, icon_only=True, kind="step")
            for name in ("previous", "play", "next")
        )
        add = controls.button("add-layer", kind="link")
        self.setLayout(
            beside(
                stacked(_caption(""), beside(*transport, spacing=3), STRETCH, spacing=2),
                self._strip,
                stacked(_caption(""), add, STRETCH, spacing=2),
                spacing=12,
            )
        )
        workspace.moved.connect(self._follow)
        workspace.document.edited.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        steps = self._workspace.steps
        outline = [
            (str(step.heading.group or ""), str(step.heading.name), step.stops) for step in steps
        ]
        if outline != self._outline:
            self._outline = outline
            self._rebuild(steps)
        current = self._buttons.button(self._workspace.step_index)
        current.setChecked(True)
        self._strip.ensureWidgetVisible(current, 120, 0)

    def _rebuild(self, steps: tuple[Step, ...]) -> None:
        for button in self._buttons.buttons():
            self._buttons.removeButton(button)
        groups = []
        for caption, members in groupby(range(len(steps)), key=lambda at: self._outline[at][0]):
            buttons = [self._button(index, steps[index]) for index in members]
            groups.append(
                stacked(_caption(caption), beside(*buttons, spacing=3), STRETCH, spacing=2)
            )
        content = QWidget()
        content.setLayout(beside(*groups, STRETCH, spacing=14))
        self._strip.setWidget(content)
        self._strip.updateGeometry()

    def _button(self, index: int, step: Step) -> QWidget:
        button = tool_button("stopped" if step.stops else "step")
        button.setText(str(step.heading.name))
        button.setAccessibleName(str(step.heading.title))
        button.setCheckable(True)
        self._buttons.addButton(button, index)
        return button


class _Strip(QScrollArea):
    """Scrolls sideways when the layers are many, and always has room for its scroll bar."""

    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setProperty("kind", "clear")

    def sizeHint(self) -> QSize:
        content = self.widget()
        height = content.sizeHint().height() if content else 0
        return QSize(200, height + self.horizontalScrollBar().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def wheelEvent(self, event: QWheelEvent) -> None:
        bar, turn = self.horizontalScrollBar(), event.angleDelta()
        bar.setValue(bar.value() - (turn.x() or turn.y()))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().viewportEvent(event)


def _caption(text: str) -> QWidget:
    return label(text.upper() or " ", kind="caption")
