"""Colours and sizes. Each colour has one meaning, in every panel."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from pathlib import Path
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication

from gcn_viewer.core.maths.expression import Role
from gcn_viewer.formats.examples import resource
from gcn_viewer.views.kit.fonts import JAPANESE_FAMILIES, load_fonts


@dataclass(frozen=True)
class Theme:
    window: str
    panel: str
    hover: str
    border: str
    line: str
    text: str
    muted: str
    quiet: str
    accent: str
    on_accent: str
    link: str
    danger: str
    warning: str
    itself: str
    neighbour: str
    weight: str
    # Ends of the value scale: behind digits, and in heat maps, where no text needs contrast.
    positive: str
    negative: str
    hot: str
    cold: str
    classes: tuple[str, ...]
    class_dots: tuple[str, ...] = (
        "#d9a400",
        "#4f74d9",
        "#3fa34d",
        "#e0608a",
        "#96673a",
        "#22aec4",
        "#8c8c8c",
    )
    """The hues of `classes`, strong enough for a node that is only a dot."""
    is_for_paper: bool = False
    """Whether cells are to be written into: hidden ones are blank, and there is no colour scale."""
    is_for_hall: bool = False
    """Whether it is read from afar, so that less and larger is better."""
    scale: float = 1.0
    """Everything is larger in a large window."""

    def colour_of(self, role: Role) -> str:
        return {
            Role.PLAIN: self.text,
            Role.SELF: self.itself,
            Role.NEIGHBOUR: self.neighbour,
            Role.WEIGHT: self.weight,
        }[role]

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def style_sheet(self) -> str:
        names = {field.name: getattr(self, field.name) for field in fields(self)}
        sizes = {f"px{size}": f"{self.px(size)}px" for size in range(1, 40)}
        sheet = resource("window.qss")
        folder = Path(str(sheet)).parent.as_posix()
        japanese = ", ".join(f'"{family}"' for family in JAPANESE_FAMILIES)
        return Template(sheet.read_text(encoding="utf-8")).substitute(
            names, folder=folder, japanese=japanese, **sizes
        )


LIGHT = Theme(
    window="#f2f4f8",
    panel="#ffffff",
    hover="#eaeef6",
    border="#d9dee7",
    line="#aab2c0",
    text="#1a2030",
    muted="#586378",
    quiet="#7a8496",
    accent="#2d5bd0",
    on_accent="#ffffff",
    link="#2d5bd0",
    danger="#b3261e",
    warning="#8a5a00",
    itself="#8236c4",
    neighbour="#087f73",
    weight="#c2255c",
    positive="#f0a868",
    negative="#82b4e8",
    hot="#c25a00",
    cold="#1660ad",
    classes=("#fbe9a0", "#c9d4f2", "#c8e6bf", "#f6cdd8", "#e3d5c3", "#bfe6ee", "#dcdcdc"),
)

DARK = Theme(
    window="#12151c",
    panel="#1c212b",
    hover="#2a3140",
    border="#343c4b",
    line="#5d687c",
    text="#eef1f6",
    muted="#a5afc1",
    quiet="#818b9d",
    accent="#3b6be0",
    on_accent="#ffffff",
    link="#8db0ff",
    danger="#ff8f87",
    warning="#f2c14e",
    itself="#cb9bff",
    neighbour="#3fd3c0",
    weight="#ff8ab3",
    positive="#9a5516",
    negative="#225f9f",
    hot="#ffa94d",
    cold="#5fb0ff",
    classes=("#665a1c", "#39477d", "#345c30", "#6f3748", "#57483a", "#25585f", "#4a4a4a"),
)


class Appearance(QObject):
    """The theme in force: the system's, unless the user has chosen "light" or "dark"."""

    changed = Signal()

    def __init__(self, choice: str, parent: QObject) -> None:
        super().__init__(parent)
        load_fonts()
        self.choice = choice
        self.theme = LIGHT
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_choice)
        self._follow_choice()

    def choose(self, choice: str) -> None:
        self.choice = choice
        self._follow_choice()

    def set_scale(self, scale: float, *, is_for_hall: bool = False) -> None:
        self._use(replace(self.theme, scale=scale, is_for_hall=is_for_hall))

    def _follow_choice(self) -> None:
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = self.choice == "dark" or (self.choice != "light" and system_is_dark)
        self._use(
            replace(
                DARK if dark else LIGHT, scale=self.theme.scale, is_for_hall=self.theme.is_for_hall
            )
        )

    def _use(self, theme: Theme) -> None:
        if theme != self.theme:
            self.theme = theme
            self.changed.emit()
