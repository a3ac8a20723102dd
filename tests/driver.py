"""Uses the window as a person does: every event goes in at the top and finds its own way."""

from contextlib import contextmanager

from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QToolButton,
)

from gcn_viewer.app.dialogs.waiting import ProgressDialog
from gcn_viewer.core.arrays import dense
from gcn_viewer.views.canvas.geometry import as_point

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier


def settle():
    QApplication.processEvents()
    QApplication.processEvents()


def plain(text):
    return text.replace("&", "").partition("\t")[0]


class User:
    def __init__(self, window):
        self.window = window
        self.canvas, self.inputs, self.stage = window.canvas, window.inputs, window.stage

    @property
    def project(self):
        return self.window.document.project

    @property
    def scene(self):
        return self.window.workspace.scene

    def matrix(self, name):
        return dense(self.window.document.trace[name]).tolist()

    def press(self, *chords):
        for chord in chords:
            combination = QKeySequence(chord)[0]
            QTest.keyClick(self._handle(), combination.key(), combination.keyboardModifiers())
            settle()

    def type(self, text):
        """A tab is the Tab key, and a new line is Enter."""
        for character in text:
            if character in "\t\n":
                self.press("Tab" if character == "\t" else "Return")
            else:
                self._handle()
                QTest.sendKeyEvent(
                    QTest.KeyAction.Click,
                    QApplication.focusWidget(),
                    Qt.Key.Key_unknown,
                    character,
                    PLAIN,
                )
        settle()

    def hover(self, widget, point):
        QTest.mouseMove(*self._at(widget, point))
        settle()

    def click(self, widget, point=None, modifier=PLAIN):
        handle, place = self._at(widget, widget.rect().center() if point is None else point)
        QTest.mouseClick(handle, LEFT, modifier, place)
        settle()

    def double_click(self, widget, point):
        handle, place = self._at(widget, point)
        QTest.mouseDClick(handle, LEFT, PLAIN, place)
        settle()

    def drag(self, widget, start, end, modifier=PLAIN, midway=None):
        (handle, first), (_, last) = self._at(widget, start), self._at(widget, end)
        QTest.mousePress(handle, LEFT, modifier, first)
        for point in ((first + last) / 2, last):
            QTest.mouseMove(handle, point)
            settle()
        if midway:
            midway()
        QTest.mouseRelease(handle, LEFT, modifier, last)
        settle()

    def push(self, name):
        buttons = self.window.findChildren(QToolButton, name)
        self.click(next(button for button in buttons if button.isVisible()))

    def choose(self, *path):
        """Goes down through the menus by the beginnings of their texts."""
        menu = self.window.menuBar()
        for text in path:
            action = next(each for each in menu.actions() if plain(each.text()).startswith(text))
            assert action.isEnabled(), text
            submenu = QMenu.menuInAction(action)
            QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
            while submenu and not submenu.isVisible() and menu.isVisible():
                QTest.qWait(5)  # A submenu opens after a moment.
            menu = submenu
        self.window.activateWindow()
        settle()

    def go_to(self, title):
        buttons = self.window.rail.findChildren(QToolButton)
        self.click(next(button for button in buttons if button.accessibleName() == title))

    def node(self, row):
        return as_point(self.canvas.geometry_now.points[row])

    def edge(self, source, target):
        return as_point(sum(self.canvas.geometry_now.segment(source, target)) / 2)

    def stage_cell(self, name, row, column):
        grid = self.stage.stage_layout.grid_of(self.scene.trace.matrix(name))
        return grid.cell_rect(row, column).center()

    def open_tab(self, index):
        self.click(self.inputs.tabs, self.inputs.tabs.tabRect(index).center())
        return self.inputs.table

    def click_cell(self, table, row, column, modifier=PLAIN):
        self.click(
            table.viewport(), table.visualRect(table.model().index(row, column)).center(), modifier
        )

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")

    @contextmanager
    def answering(self, *answers):
        """Answers dialogs in turn and collects what they said.

        An answer is the text of a button, a path for a file dialog, or a function of the dialog.
        """
        pending, said, failures, busy = list(answers), [], [], []

        def answer():
            dialog = QApplication.activeModalWidget()
            if dialog is None or not dialog.isVisible() or dialog in busy:
                return
            busy.append(dialog)
            if isinstance(dialog, ProgressDialog) and pending[:1] != ["Cancel"]:
                busy.remove(dialog)
                return
            said.append("\n".join(label.text() for label in dialog.findChildren(QLabel)))
            try:
                self._answer(dialog, pending.pop(0))
            except Exception as error:
                failures.append((said[-1], error))
                dialog.reject()
            if not isinstance(dialog, ProgressDialog):  # Which stays open a moment longer.
                busy.remove(dialog)

        timer = QTimer(interval=2)
        # Through a second timer, since one answer may open the next dialog before it returns.
        timer.timeout.connect(lambda: QTimer.singleShot(0, timer, answer))
        timer.start()
        try:
            yield said
        finally:
            timer.stop()
        assert not failures, failures
        assert not pending, "a dialog that was expected did not appear"
        self.window.activateWindow()
        settle()

    def _answer(self, dialog, answer):
        if callable(answer):
            answer(dialog)
        elif isinstance(dialog, QFileDialog):
            field = dialog.findChild(QLineEdit, "fileNameEdit")
            field.setText(str(answer))
            QTest.keyClick(field, Qt.Key.Key_Return)
        else:
            buttons = dialog.findChildren(QAbstractButton)
            QTest.mouseClick(next(each for each in buttons if plain(each.text()) == answer), LEFT)

    def _handle(self):
        # With no window manager, nothing else hands the keyboard back after a dialog.
        window = QApplication.activeModalWidget() or self.window
        window.activateWindow()
        settle()
        return window.windowHandle()

    def _at(self, widget, point):
        point = QPoint(*point) if isinstance(point, tuple) else QPointF(point).toPoint()
        return widget.window().windowHandle(), widget.mapTo(widget.window(), point)
