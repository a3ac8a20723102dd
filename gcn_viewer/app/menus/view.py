"""The View menu: zoom, how numbers are written, animation, theme and language."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt

from gcn_viewer.app.commands import SEPARATOR, Command, Entry, Menu
from gcn_viewer.app.menus import exploring
from gcn_viewer.core.maths.style import DECIMALS, Style
from gcn_viewer.core.messages import LANGUAGES, plural, tr

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow


_ZOOM_FACTOR = 1.3


def numbers_title(style: Style) -> str:
    return tr("Exact") if style.exact else _decimals_title(style.decimals)


def menu() -> Menu:
    themes = {"system": tr("As the &system"), "light": tr("&Light"), "dark": tr("&Dark")}
    speeds = {"off": tr("&Off"), "slow": tr("&Slow"), "normal": tr("&Normal"), "fast": tr("&Fast")}
    languages = {"system": tr("As the &system"), **LANGUAGES}
    return Menu(
        "view",
        tr("&View"),
        [
            Command(
                "zoom-in",
                tr("Zoom &in"),
                partial(_zoom, steps=1),
                ["Ctrl++", "Ctrl+="],
                "magnifying-glass-plus",
            ),
            Command(
                "zoom-out",
                tr("Zoom &out"),
                partial(_zoom, steps=-1),
                ["Ctrl+-"],
                "magnifying-glass-minus",
            ),
            Command(
                "fit", tr("&Fit the graph"), lambda w: w.canvas.fit(), ["Ctrl+0"], "corners-out"
            ),
            SEPARATOR,
            *exploring.entries(),
            SEPARATOR,
            Menu("decimals", tr("N&umbers"), _numbers()),
            Menu("speeds", tr("&Animation"), _preferred("animation", speeds, "normal")),
            Menu("themes", tr("&Theme"), _preferred("theme", themes, "system")),
            Menu("languages", tr("&Language"), _preferred("language", languages, "system")),
            SEPARATOR,
            Command("next-panel", tr("&Next panel"), partial(_focus_panel, step=1), ["F6"]),
            Command(
                "previous-panel",
                tr("&Previous panel"),
                partial(_focus_panel, step=-1),
                ["Shift+F6"],
            ),
        ],
    )


def _decimals_title(count: int) -> str:
    return str(plural("1 decimal", "{count} decimals", count))


def _numbers() -> list[Entry]:
    def decimals(count: int) -> Command:
        return Command(
            f"decimals-{count}",
            _decimals_title(count),
            partial(_restyle, decimals=count),
            checked=lambda w: w.workspace.style.decimals == count,
        )

    return [
        Command(
            "exact",
            tr("&Exact values, such as 1/√6"),
            lambda w: _restyle(w, exact=not w.workspace.style.exact),
            ["F7"],
            checked=lambda w: w.workspace.style.exact,
        ),
        SEPARATOR,
        *map(decimals, DECIMALS),
        SEPARATOR,
        Command(
            "hats",
            tr("&Hats for tildes: Â"),
            lambda w: _restyle(w, hats=not w.workspace.style.hats),
            checked=lambda w: w.workspace.style.hats,
        ),
    ]


def _restyle(window: MainWindow, **settings: Any) -> None:
    window.workspace.set_style(replace(window.workspace.style, **settings))
    for name, value in settings.items():
        window.preferences.set(name, int(value))


def _preferred(key: str, texts: dict[str, str], default: str) -> list[Entry]:
    def command(choice: str) -> Command:
        return Command(
            f"{key}-{choice}",
            texts[choice],
            lambda w: w.prefer(key, choice),
            checked=lambda w: w.preferences.text(key, default) == choice,
        )

    return [*map(command, texts)]


def _zoom(window: MainWindow, steps: int) -> None:
    """Zooms large matrices if they have the focus, and otherwise the graph."""
    stage = window.stage
    on_stage = (
        window.focusWidget() in (stage, stage.slider) and not window.canvas_panel.underMouse()
    )
    if on_stage and stage.stage_layout.arrangement.zoomable:
        stage.zoom(4 * steps)
    else:
        window.canvas.zoom(_ZOOM_FACTOR**steps)


def _focus_panel(window: MainWindow, step: int) -> None:
    """Tab cannot do this alone, since tables keep it for moving between cells."""
    tables = [window.inputs.table]
    if window.inputs.layers.bias.isVisible():
        tables = [window.inputs.layers.weights, window.inputs.layers.bias]
    panels = [window.canvas, window.inputs.tabs, *tables, window.stage, window.worked_sum]
    panels = [
        panel
        for panel in (*panels, window.insights.slider, window.lesson_editor.list)
        if panel.isVisible()
    ]
    focused = window.focusWidget()
    place = panels.index(focused) + step if focused in panels else 0
    panels[place % len(panels)].setFocus(Qt.FocusReason.TabFocusReason)
