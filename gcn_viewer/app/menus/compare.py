"""The Compare menu: another convention beside the project's, or the user's own numbers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gcn_viewer.app.commands import SEPARATOR, Command, Menu
from gcn_viewer.app.dialogs.diagnosing import ask_why
from gcn_viewer.app.menus.conventions import PRESET_TEXTS
from gcn_viewer.core.compare.comparison import Rival
from gcn_viewer.core.compare.variant import Variant
from gcn_viewer.core.messages import tr

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow


def menu() -> Menu:
    def preset(name: str) -> Command:
        rival = Rival.of_preset(name)
        return Command(
            f"compare-{name}",
            tr("Beside {convention}", convention=tr(PRESET_TEXTS[name])),
            lambda w: w.workspace.compare_with(rival),
            enabled=_has_layers,
            checked=lambda w: w.workspace.rival and w.workspace.rival.preset == name,
        )

    return Menu(
        "compare",
        tr("&Compare"),
        [
            Command(
                "diagnose",
                tr("&Why don't my numbers match?…"),
                ask_why,
                ["Ctrl+Shift+D"],
                enabled=_has_layers,
            ),
            SEPARATOR,
            *map(preset, PRESET_TEXTS),
            Command(
                "compare-pinned",
                tr("&Pin these settings, to compare others with them"),
                _pin,
                enabled=_has_layers,
            ),
            SEPARATOR,
            Command(
                "compare-off",
                tr("&Stop comparing"),
                lambda w: w.workspace.compare_with(None),
                ["Ctrl+K"],
                "x",
                enabled=lambda w: w.workspace.rival,
            ),
        ],
    )


def _has_layers(window: MainWindow) -> bool:
    project = window.document.project
    return bool(project.layers and len(project.nodes) and not window.workspace.outlook.secrets)


def _pin(window: MainWindow) -> None:
    variant = Variant.of_conventions_in(window.document.project)
    window.workspace.compare_with(Rival(variant, variant.title))
    window.status.show_notice(tr("Pinned. Now change the convention or its options."))
