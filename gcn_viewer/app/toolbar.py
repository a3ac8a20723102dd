"""The bar at the top: files, undo, the settings that apply to every layer, and export."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from gcn_viewer.app.menus.conventions import convention_title, loops_title, normalisation_title
from gcn_viewer.app.menus.view import numbers_title
from gcn_viewer.core.messages import tr
from gcn_viewer.state.workspace import Workspace
from gcn_viewer.views.kit.controls import STRETCH, Controls, beside, label


class Toolbar(QFrame):
    def __init__(self, workspace: Workspace, controls: Controls) -> None:
        super().__init__()
        self.setProperty("kind", "toolbar")
        self._workspace = workspace
        self.convention = controls.button("conventions")
        self.compare = controls.button("compare")
        self._stop_comparing = controls.button("compare-off", icon_only=True)
        self._captions = [*map(label, (tr("Convention"), tr("Normalisation"), tr("Self-loops")))]
        self.normalisation = controls.button("normalisations")
        self.loops = controls.button("loops")
        self.decimals = controls.button("decimals")
        self.setLayout(
            beside(
                *map(controls.button, ("examples", "gallery", "new")),
                *(
                    controls.button(name, icon_only=True)
                    for name in ("open", "save", "undo", "redo")
                ),
                STRETCH,
                self._captions[0],
                self.convention,
                self._captions[1],
                self.normalisation,
                self._captions[2],
                self.loops,
                self.decimals,
                STRETCH,
                self.compare,
                self._stop_comparing,
                controls.button("present"),
                controls.button("export"),
                margins=(10, 5),
            )
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_captions()

    def _fit_captions(self) -> None:
        """They go first when room is short."""
        hidden = (each.sizeHint().width() + 6 for each in self._captions if each.isHidden())
        fits = self.sizeHint().width() + sum(hidden) <= self.width()
        for caption in self._captions:
            caption.setVisible(fits)

    def refresh(self) -> None:
        if rival := self._workspace.rival:
            self.compare.setText(tr("Beside {title}", title=rival.title))
        for button in (self.compare, self._stop_comparing):
            button.setVisible(rival is not None)
        self.convention.setText(convention_title(self._workspace.project))
        self.normalisation.setText(normalisation_title(self._workspace.project))
        self.loops.setText(loops_title(self._workspace.project))
        for button in (self.convention, self.normalisation, self.loops):
            button.setEnabled(any(layer.is_gcn for layer in self._workspace.project.layers))
        self.decimals.setText(numbers_title(self._workspace.style))
        self._fit_captions()
