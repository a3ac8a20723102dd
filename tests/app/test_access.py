"""Every control has a name for screen readers, and the keyboard reaches it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QMenu, QToolButton, QWidget


def controls_of(window):
    return [
        each
        for each in window.findChildren(QWidget)
        if each.isVisible() and each.isEnabled() and not each.focusProxy()
        if each.focusPolicy() != Qt.FocusPolicy.NoFocus or isinstance(each, QToolButton)
    ]


def nameless(window):
    def name(widget):
        return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)

    return [each for each in controls_of(window) if not (each.accessibleName() or name(each))]


def in_menus(menu):
    for action in menu.actions():
        yield action
        if submenu := QMenu.menuInAction(action):
            yield from in_menus(submenu)


@pytest.mark.parametrize(
    "keys", ["Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+5", "F11", "F12", "Ctrl+Shift+R"]
)
def test_the_window(start, keys):
    user = start("lesson:one-label")
    user.press(keys)
    assert nameless(user.window) == []
    actions = {*in_menus(user.window.menuBar())}
    unreached = [
        each
        for each in controls_of(user.window)
        if not each.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not (isinstance(each, QToolButton) and each.defaultAction() in actions)
    ]
    assert [(each, each.accessibleName()) for each in unreached] == []


@pytest.mark.parametrize(
    "path",
    [
        ("Train", "Settings"),
        ("Teach", "Lessons"),
        ("Compare", "Why"),
        ("View", "Find"),
        ("File", "New graph", "Random"),
        ("File", "Export", "A worksheet"),
    ],
)
def test_dialogs(user, path):
    found = []

    def look(dialog):
        found.extend(nameless(dialog))
        dialog.reject()

    with user.answering(look):
        user.choose(*path)
    assert found == []


def test_no_two_entries_of_a_menu_share_a_letter(user):
    bar = user.window.menuBar()
    for menu in (bar, *filter(None, map(QMenu.menuInAction, in_menus(bar)))):
        letters = [each.text().partition("&")[2][:1].lower() for each in menu.actions()]
        assert [
            each.text()
            for each, letter in zip(menu.actions(), letters, strict=True)
            if letter and letters.count(letter) > 1
        ] == []
