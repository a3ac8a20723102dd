"""Uses a window at random, with real keys, clicks and menus."""

import random

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QProgressDialog,
    QToolButton,
)

from driver import LEFT, PLAIN, SHIFT, settle
from gcn_viewer.app.commands import CommandAction

KEYS = [
    *("PgDown", "PgDown", "PgUp", "Del", "Esc", "Return", "Tab", "Space", "Shift+F2"),
    *("F2", "F3", "F4", "Shift+F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12"),
    *("Left", "Right", "Up", "Down", "Shift+Down", "Shift+Right", "Ctrl+Left", "Alt+Left"),
    *("Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+A", "Ctrl+C", "Ctrl+X", "Ctrl+V", "Ctrl+T", "Ctrl+U"),
    *("Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+5", "Ctrl+=", "Ctrl+0", "Ctrl+J", "Ctrl+P"),
    *("Ctrl+Return", "Ctrl+Shift+R", "Shift+F5", "N", "C", "S", "D", "E"),
]
ENTRIES = ["1\n", "0\t", "-3\n", "1/3\t", "1e308\n", "2", "x\n", "<b>\n"]
CLIPBOARDS = ["1\t2\n3\t4", "1\t0\t2", "5", "", "a\tb", "0\n1\n2\n3\n4\n5\n6"]
# These would put another project in the window, whose history is another, or take many seconds.
AVOIDED = "new", "examples", "open", "recent", "gallery", "quit", "export-slides", "export-lesson"


class Monkey:
    def __init__(self, user, seed, folder):
        self.user, self.window, self.folder = user, user.window, folder
        self.chance, self._files = random.Random(seed), 0
        self.answering, self._open = QTimer(self.window, interval=1), []
        # Through a second timer, since one answer may open the next dialog before it returns.
        self.answering.timeout.connect(lambda: QTimer.singleShot(0, self.answering, self._answer))
        self.answering.start()

    def act(self):
        user, pick = self.user, self.chance.choice
        moves = [
            *[lambda: user.press(pick(KEYS))] * 5,
            *[self._use_a_menu] * 3,
            self._push_a_button,
            self._point_at_a_panel,
            self._point_at_a_panel,
            lambda: user.type(pick(ENTRIES)),
            lambda: user.paste(pick(CLIPBOARDS)),
            lambda: user.click(user.canvas, self._on_canvas(), pick([PLAIN, SHIFT])),
            lambda: user.double_click(user.canvas, self._on_canvas()),
            lambda: user.drag(user.canvas, self._on_canvas(), self._on_canvas()),
        ]
        self.window.activateWindow()
        settle()
        pick(moves)()
        self._go_on_in(QApplication.activePopupWidget())
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _use_a_menu(self):
        if (bar := self.window.menuBar()).isVisible():
            self._go_on_in(bar)

    def _go_on_in(self, menu):
        while menu and menu.isVisible():
            if not (actions := [*filter(self._is_usable, menu.actions())]):
                break
            action = self.chance.choice(actions)
            submenu = QMenu.menuInAction(action)
            QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
            menu = submenu
        while popup := QApplication.activePopupWidget():
            popup.close()
        settle()

    def _is_usable(self, action):
        avoided = [self.window.controls.menus.get(name) for name in AVOIDED]
        if isinstance(action, CommandAction):
            return action.isEnabled() and action.command.id not in AVOIDED
        return action.isEnabled() and QMenu.menuInAction(action) not in (None, *avoided)

    def _push_a_button(self):
        buttons = [
            button
            for button in self.window.findChildren(QToolButton)
            if not button.visibleRegion().isEmpty()
            and not button.menu()
            and button.objectName() not in AVOIDED
        ]
        if buttons:
            button = self.chance.choice(buttons)
            self.user.click(button, button.visibleRegion().boundingRect().center())

    def _point_at_a_panel(self):
        user, window = self.user, self.window
        panels = window.stage, window.worked_sum, user.inputs.table, user.inputs.tabs
        panels += user.inputs.table, window.insights.slider, window.lesson_editor.list
        panel = self.chance.choice([each for each in panels if each.isVisible()] or [user.canvas])
        act = self.chance.choice([user.click, user.click, user.double_click, user.hover])
        act(panel, self._somewhere(panel))

    def _somewhere(self, widget):
        return tuple(self.chance.randrange(max(size, 1)) for size in widget.size().toTuple())

    def _on_canvas(self):
        geometry = self.user.canvas.geometry_now
        nodes = geometry.nodes_within(geometry.rect)
        if len(nodes) and self.chance.random() < 0.7:
            return self.user.node(self.chance.choice(nodes))
        return self._somewhere(self.user.canvas)

    def _answer(self):
        if (dialog := QApplication.activeModalWidget()) and dialog not in self._open:
            self._open.append(dialog)
            self._reply_to(dialog)
            self._open.pop()

    def _reply_to(self, dialog):
        if isinstance(dialog, QMessageBox):
            self.chance.choice(dialog.buttons()).click()
        elif isinstance(dialog, QFileDialog):
            self._files += 1
            is_saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(self.folder / f"{self._files}"))
            (dialog.accept if is_saving else dialog.reject)()
        elif not isinstance(dialog, QProgressDialog):
            self.chance.choice([dialog.accept, dialog.accept, dialog.reject])()
