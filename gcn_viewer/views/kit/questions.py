"""Questions and messages. Their text is always plain, whatever a file or a node is called."""

from collections.abc import Mapping
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QMessageBox, QWidget

from gcn_viewer.core.messages import tr

_Answer = TypeVar("_Answer")


def run_dialog(dialog: QDialog) -> bool:
    """Waits for the dialog. It is deleted later, so its fields can still be read."""
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted


def message_box(parent: QWidget, text: str, icon: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(icon, tr("GCN Viewer"), "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box


def tell(parent: QWidget, text: str, icon: QMessageBox.Icon = QMessageBox.Icon.Warning) -> None:
    run_dialog(message_box(parent, text, icon))


def ask(
    parent: QWidget,
    question: str,
    answers: Mapping[str, _Answer],
    *,
    cancel: str = "",
    risky: bool = False,
) -> _Answer | None:
    """The value of the chosen button, or None. Enter takes the first, unless that is `risky`."""
    box = message_box(parent, question, QMessageBox.Icon.NoIcon)
    buttons = [box.addButton(text, QMessageBox.ButtonRole.AcceptRole) for text in answers]
    way_out = box.addButton(cancel or tr("Cancel"), QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(way_out if risky else buttons[0])
    run_dialog(box)
    chosen = zip(buttons, answers.values(), strict=True)
    return next((answer for button, answer in chosen if button is box.clickedButton()), None)
