"""The preview of an import: what was read, and every assumption, each of which can be changed."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QWidget,
)

from gcn_viewer.app.dialogs.paths import choose_data
from gcn_viewer.app.dialogs.waiting import wait_for
from gcn_viewer.core.messages import tr
from gcn_viewer.core.progress import Cancelled
from gcn_viewer.formats.atomic import describe
from gcn_viewer.formats.reading.source import Answer, Choice, Source
from gcn_viewer.formats.sources import Outcome, Request
from gcn_viewer.formats.summary import summary
from gcn_viewer.views.kit.controls import (
    STRETCH,
    Panel,
    Scrolling,
    beside,
    label,
    paragraph,
    stacked,
)
from gcn_viewer.views.kit.questions import tell

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow

_MOST_LISTED = 200


class Preview(QDialog):
    def __init__(self, window: MainWindow, outcome: Outcome) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("Check what was read"))
        self._window = window
        self._choices, self._result = Scrolling(tr("Options")), Scrolling(tr("Result"))
        self._scale = QCheckBox(tr("Scale each row of features to sum to 1"))
        self._scale.setChecked(outcome.request.scale_features)
        self._scale.clicked.connect(self._set_scale)
        self._buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Open | QDialogButtonBox.StandardButton.Cancel
        )
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)
        add = [
            QPushButton(text, autoDefault=False)
            for text in (tr("Features file…"), tr("Weight files…"))
        ]
        add[0].clicked.connect(self._choose_features)
        add[1].clicked.connect(self._choose_weights)
        self.setLayout(
            stacked(
                beside(Panel(self._choices), Panel(self._result), spacing=10),
                beside(*add, 8, self._scale, STRETCH, self._buttons),
                spacing=10,
                margins=(12, 12),
            )
        )
        px = window.appearance.theme.px
        self.resize(px(940), px(580))
        self._show(outcome)

    def accept(self) -> None:
        if self.outcome.project is not None:
            super().accept()

    def _show(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self._buttons.button(QDialogButtonBox.StandardButton.Open).setEnabled(
            outcome.project is not None
        )
        focused = self.focusWidget()
        address = focused.objectName() if focused else ""
        self._choices.hold(self._choice_form())
        self._result.hold(self._result_form())
        if address and (again := self._choices.findChild(QWidget, address)):
            again.setFocus()

    def _choice_form(self) -> QFormLayout:
        form = QFormLayout()
        choices = self.outcome.report.choices
        for file in dict.fromkeys(choice.file for choice in choices):
            form.addRow(paragraph(file, "heading"))
            for choice in (choice for choice in choices if choice.file == file):
                field = (
                    self._list(choice) if isinstance(choice.chosen, tuple) else self._combo(choice)
                )
                field.setObjectName(choice.address)
                field.setAccessibleName(str(choice.title))
                form.addRow(
                    label(str(choice.title), kind="heading" if choice.open else "muted"), field
                )
                if choice.reason and choice.open:
                    form.addRow("", paragraph(str(choice.reason), "hint"))
        return form

    def _result_form(self) -> QFormLayout:
        form, outcome = QFormLayout(), self.outcome
        form.addRow(paragraph(tr("Result"), "heading"))
        if outcome.error:
            form.addRow(paragraph(str(outcome.error), "reason"))
        for title, text in summary(outcome.project) if outcome.project else ():
            form.addRow(label(title), paragraph(text, ""))
        for note in outcome.report.notes:
            form.addRow(paragraph(str(note), "muted"))
        return form

    def _combo(self, choice: Choice) -> QWidget:
        combo = QComboBox(placeholderText=tr("Choose…"), minimumContentsLength=12)
        combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for value, title in choice.options.items():
            combo.addItem(str(title), value)
        combo.setCurrentIndex(combo.findData(choice.chosen) if choice.chosen is not None else -1)
        combo.activated.connect(self._take_option)
        return combo

    def _list(self, choice: Choice) -> QWidget:
        if len(choice.options) > _MOST_LISTED:
            return label(tr("{count:,} columns", count=len(choice.chosen or ())))
        names = QListWidget()
        for name in choice.options:
            item = QListWidgetItem(name, names)
            item.setCheckState(
                Qt.CheckState.Checked if name in (choice.chosen or ()) else Qt.CheckState.Unchecked
            )
        names.setFixedHeight(min(names.count(), 5) * self._window.appearance.theme.px(21) + 6)
        names.itemChanged.connect(self._take_ticks)
        return names

    def _take_option(self) -> None:
        combo = self.sender()
        assert isinstance(combo, QComboBox)
        self._answer(combo.objectName(), combo.currentData())

    def _take_ticks(self, item: QListWidgetItem) -> None:
        names = item.listWidget()
        items = map(names.item, range(names.count()))
        self._answer(
            names.objectName(),
            tuple(each.text() for each in items if each.checkState() == Qt.CheckState.Checked),
        )

    def _answer(self, address: str, answer: Answer) -> None:
        """Later answers about the same file go: they may name columns that no longer exist."""
        request = self.outcome.request
        addresses = [choice.address for choice in self.outcome.report.choices]
        role = address.partition(":")[0]
        later = [
            each
            for each in addresses[addresses.index(address) + 1 :]
            if each.startswith(f"{role}:")
        ]
        answers = {key: value for key, value in request.answers.items() if key not in later}
        self._read(replace(request, answers=answers).answering(address, answer))

    def _set_scale(self, scale: bool) -> None:
        self._read(replace(self.outcome.request, scale_features=scale))

    def _choose_features(self) -> None:
        if paths := choose_data(self._window, tr("Choose the features"), several=False):
            self._read(replace(self._without_answers("features"), features=Source(paths[0])))

    def _choose_weights(self) -> None:
        if paths := choose_data(
            self._window, tr("Choose the weights, one file per layer"), several=True
        ):
            self._read(
                replace(
                    self._without_answers("weights", "layer"), weights=tuple(map(Source, paths))
                )
            )

    def _without_answers(self, *roles: str) -> Request:
        request = self.outcome.request
        return replace(
            request,
            answers={
                key: value for key, value in request.answers.items() if not key.startswith(roles)
            },
        )

    def _read(self, request: Request) -> None:
        try:
            self._show(wait_for(self, partial(Outcome.of, request)))
        except (Cancelled, OSError) as error:
            if isinstance(error, OSError):
                tell(self, describe(error))
            self._scale.setChecked(self.outcome.request.scale_features)
            self._show(self.outcome)
