"""Commands and menus as records, and the QActions and QMenus that are made from them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from gcn_viewer.core.messages import tr
from gcn_viewer.views.kit.controls import Controls
from gcn_viewer.views.kit.icons import icon
from gcn_viewer.views.kit.painted import is_typing

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow

Test = Callable[["MainWindow"], object]


@dataclass(frozen=True)
class Command:
    id: str
    text: str | Callable[[MainWindow], str]
    run: Callable[[MainWindow], object]
    keys: Sequence[str] = ()
    icon: str | Callable[[MainWindow], str] = ""
    """A name from the Phosphor set."""
    short: str | Callable[[MainWindow], str] = ""
    """The text on a button, if it differs."""
    enabled: Test | None = None
    checked: Test | None = None
    tip: str = ""
    keeps_keys: bool = False
    """Whether its keys do nothing while it is disabled, rather than reach the focused widget."""

    @property
    def is_at_hand(self) -> bool:
        """Whether a key or a button leads to it. Other commands wait for their menu to open."""
        return bool(self.keys or self.icon or self.short)


@dataclass(frozen=True)
class Menu:
    id: str
    title: str
    items: Sequence[Entry] | Callable[[MainWindow], Iterable[Entry]]
    """A function is called each time that the menu opens."""
    short: str = ""


Entry = Command | Menu | None
SEPARATOR = None
TICK_BOX = "square"
"""The icon that gets a tick while its command is checked."""


_Role = QAction.MenuRole
# Left to itself, macOS would take Train → Settings for the application's preferences.
_ROLES = {"about": _Role.AboutRole, "quit": _Role.QuitRole} | dict.fromkeys(
    ("cut", "copy", "paste", "select-all"), _Role.TextHeuristicRole
)


def key_names(keys: str) -> str:
    """As this system writes them: Ctrl is ⌘ on a Mac."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


class CommandAction(QAction):
    def __init__(self, command: Command, window: MainWindow, parent: QWidget) -> None:
        super().__init__(parent)
        self.command, self._window = command, window
        self._look: object = None
        short = command.short if isinstance(command.short, str) else ""
        self.setText(command.text if isinstance(command.text, str) else short)
        self.setIconText(short or without_mnemonic(self.text()))
        self.setShortcuts([QKeySequence(keys) for keys in command.keys])
        self.setCheckable(command.checked is not None)
        self.setIconVisibleInMenu(False)
        self.setMenuRole(_ROLES.get(command.id, _Role.NoRole))
        if command.tip:
            self.setToolTip(command.tip)
        elif command.keys:
            keys = key_names(command.keys[0])
            self.setToolTip(tr("{action} ({keys})", action=self.toolTip(), keys=keys))
        self.triggered.connect(self._run)
        self._stand_in = QShortcut(self.shortcut(), window) if command.keeps_keys else None
        if self._stand_in:
            self.destroyed.connect(self._stand_in.deleteLater)

    def refresh(self) -> None:
        command, window = self.command, self._window
        if command.enabled:
            self.setEnabled(bool(command.enabled(window)))
        if self._stand_in:
            self._stand_in.setEnabled(not self.isEnabled())
        if command.checked:
            self.setChecked(bool(command.checked(window)))
        if not isinstance(command.text, str):
            self.setText(command.text(window))
        if not isinstance(command.short, str):
            self.setIconText(command.short(window))
        if command.icon:
            name = command.icon if isinstance(command.icon, str) else command.icon(window)
            name = "check-square" if name == TICK_BOX and self.isChecked() else name
            if (look := (name, window.appearance.theme)) != self._look:
                self._look = look
                self.setIcon(icon(*look))

    def _run(self) -> None:
        self._window.attempt(self._run_if_possible)

    def _run_if_possible(self) -> None:
        # An entry that has just been committed may have changed what is possible.
        if self.command.enabled is None or self.command.enabled(self._window):
            self.command.run(self._window)


class CommandMenu(QMenu):
    def __init__(self, menu: Menu, window: MainWindow, controls: Controls, parent: QWidget) -> None:
        super().__init__(menu.title, parent)
        self._menu, self._window, self._controls = menu, window, controls
        self.menuAction().setIconText(menu.short or without_mnemonic(menu.title))
        self.setToolTipsVisible(isinstance(menu.items, Sequence) and all(map(_has_tip, menu.items)))
        self.menuAction().setMenuRole(_Role.NoRole)
        self.aboutToShow.connect(self._refresh)
        controls.menus[menu.id] = self
        for entry in () if callable(menu.items) else menu.items:
            if action := self._add(entry):
                controls.actions[action.command.id] = action

    def event(self, event: QEvent) -> bool:
        # While a menu is open, a letter picks its item and not one of the canvas's tools.
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and is_typing(event)
        ):
            event.accept()
            return True
        return super().event(event)

    def _refresh(self) -> None:
        if callable(self._menu.items):
            self.clear()
            for entry in self._menu.items(self._window):
                self._add(entry)
        for action in self.actions():
            if isinstance(action, CommandAction):
                action.refresh()

    def _add(self, entry: Entry) -> CommandAction | None:
        if isinstance(entry, Command):
            self.addAction(action := CommandAction(entry, self._window, self))
            return action
        if isinstance(entry, Menu):
            self.addMenu(CommandMenu(entry, self._window, self._controls, self))
        else:
            self.addSeparator()
        return None


def without_mnemonic(text: str) -> str:
    """For a button. Qt drops the & itself, but not the bracket that Japanese puts it in."""
    return re.sub(r"\(&.\)|&(?!&)", "", text)


def _has_tip(entry: Entry) -> bool:
    return isinstance(entry, Command) and bool(entry.tip)
