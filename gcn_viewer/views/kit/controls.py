"""Buttons and frames. A button is a second way to a menu's action, so the two cannot disagree."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QLabel,
    QLayout,
    QMenu,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QWidget,
)

STRETCH = None
Item = QWidget | QLayout | int | None


class Controls:
    """The window's actions and menus by id, for panels to make buttons of."""

    def __init__(self) -> None:
        self.actions: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}

    def button(self, name: str, *, icon_only: bool = False, kind: str = "") -> QToolButton:
        button = tool_button(kind)
        button.setObjectName(name)
        if menu := self.menus.get(name):
            button.setText(menu.menuAction().iconText())
            button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
            button.setMenu(menu)
            button.setProperty("opens", True)
        else:
            button.setDefaultAction(self.actions[name])
        button.setAccessibleName(button.text())
        if icon_only:
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        elif not menu:
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        return button

    def side_buttons(self, *names: str) -> QBoxLayout:
        """A column of equally wide buttons."""
        buttons = [self.button(name) for name in names]
        for button in buttons:
            button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        return stacked(*buttons, STRETCH, spacing=4)

    def context_menu(self, parent: QWidget, names: Iterable[str]) -> QMenu:
        """A menu of the actions that can be used now, which is deleted when it closes."""
        menu = QMenu(parent)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name in names:
            action = self.menus[name].menuAction() if name in self.menus else self.actions[name]
            if action.isEnabled():
                menu.addAction(action)
        return menu


def tool_button(kind: str = "") -> QToolButton:
    button = QToolButton()
    button.setProperty("kind", kind)
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button


def label(text: str = "", kind: str = "muted") -> QLabel:
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setProperty("kind", kind)
    return made


def paragraph(text: str, kind: str = "") -> QLabel:
    made = label(text, kind)
    made.setWordWrap(True)
    return made


def beside(*items: Item, spacing: int = 6, margins: tuple[int, int] = (0, 0)) -> QBoxLayout:
    """Items from left to right. A number is a gap, and STRETCH takes the room that is left."""
    return _box(QBoxLayout.Direction.LeftToRight, items, spacing, margins)


def stacked(*items: Item, spacing: int = 6, margins: tuple[int, int] = (0, 0)) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, spacing, margins)


class Panel(QFrame):
    """The rounded card that each area of the window stands on."""

    def __init__(self, content: QWidget | None = None) -> None:
        super().__init__()
        self.setProperty("kind", "panel")
        if content:
            self.hold(content)

    def hold(self, *items: Item) -> None:
        self.setLayout(stacked(*items, spacing=4, margins=(7, 6)))


class Scrolling(QScrollArea):
    """Contents that are replaced as a whole, and scroll when they are too tall."""

    def __init__(self, name: str) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setProperty("kind", "clear")

    def hold(self, layout: QLayout) -> None:
        # Deleted later, because one of its widgets may be what has led here.
        if old := self.takeWidget():
            old.deleteLater()
        content = QWidget()
        content.setLayout(layout)
        self.setWidget(content)


def _box(
    direction: QBoxLayout.Direction, items: Iterable[Item], spacing: int, margins: tuple[int, int]
) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins, *margins)
    for item in items:
        if item is STRETCH:
            layout.addStretch()
        elif isinstance(item, int):
            layout.addSpacing(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout
