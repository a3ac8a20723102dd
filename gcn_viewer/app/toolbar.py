"""The bar at the top: files, undo, the settings that apply to every layer, and export."""

from PySide6.QtWidgets import QFrame

from gcn_viewer.app.menus import decimals_title
from gcn_viewer.app.model_menu import loops_title, normalisation_title
from gcn_viewer.core.messages import tr
from gcn_viewer.state.workspace import Workspace
from gcn_viewer.views.kit.controls import STRETCH, Controls, beside, label


class Toolbar(QFrame):
    def __init__(self, workspace: Workspace, controls: Controls) -> None:
        super().__init__()
        self.setProperty("kind", "toolbar")
        self._workspace = workspace
        self.normalisation = controls.button("normalisations")
        self.loops = controls.button("loops")
        self.decimals = controls.button("decimals")
        self.setLayout(
            beside(
                *map(controls.button, ("examples", "new", "open", "save")),
                *(controls.button(name, icon_only=True) for name in ("undo", "redo")),
                STRETCH,
                label(tr("Normalisation")),
                self.normalisation,
                8,
                label(tr("Self-loops")),
                self.loops,
                8,
                self.decimals,
                STRETCH,
                controls.button("export"),
                margins=(10, 5),
            )
        )

    def refresh(self) -> None:
        self.normalisation.setText(normalisation_title(self._workspace.project))
        self.loops.setText(loops_title(self._workspace.project))
        self.decimals.setText(decimals_title(self._workspace.decimals))
