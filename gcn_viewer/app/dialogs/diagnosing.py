"""“Why don't my numbers match?”: the user's numbers in, and their causes out."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSpinBox,
    QWidget,
)

from gcn_viewer.app.dialogs.paths import choose_data
from gcn_viewer.app.dialogs.waiting import wait_for
from gcn_viewer.core.compare.comparison import Rival
from gcn_viewer.core.compare.diagnosis import Cause, Diagnosis, WrongCell, diagnose
from gcn_viewer.core.limits import MAX_WIDTH
from gcn_viewer.core.messages import InputError, Message, tr
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.progress import Cancelled
from gcn_viewer.formats.atomic import describe
from gcn_viewer.formats.reading.expected import read_expected
from gcn_viewer.formats.reading.source import Source
from gcn_viewer.state.outlook import Outlook
from gcn_viewer.views.kit.controls import STRETCH, Panel, Scrolling, beside, paragraph, stacked
from gcn_viewer.views.kit.fonts import code_font
from gcn_viewer.views.kit.questions import run_dialog

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow


@dataclass(frozen=True)
class Question:
    source: Source = field(default_factory=Source)
    matrix: str | None = None
    node: str | None = None
    column: int | None = None

    def answer(self, project: Project) -> Diagnosis:
        return diagnose(
            project, read_expected(self.source, project, self.matrix, self.node, self.column)
        )


class WhyDialog(QDialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("Why don't my numbers match?"))
        self._window, question, px = window, window.last_question, window.appearance.theme.px
        self.chosen: Cause | WrongCell | None = None
        self.numbers = QPlainTextEdit(question.source.text, tabChangesFocus=True)
        self.numbers.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.numbers.document().setDefaultFont(code_font(px(13)))
        self.numbers.setAccessibleName(tr("Your numbers"))
        self.numbers.setPlaceholderText(
            tr(
                "Paste or type what your code or homework gave: "
                "a matrix, one row, one column or one cell."
            )
        )
        self.matrix = QComboBox()
        self.matrix.addItem(tr("the output, or any matrix that fits"))
        for name in window.document.trace:
            self.matrix.addItem(name, name)
        self.matrix.setCurrentIndex(max(self.matrix.findData(question.matrix), 0))
        self.node = QLineEdit(question.node or "", placeholderText=tr("all, or any"))
        self.column = QSpinBox(minimum=-1, maximum=MAX_WIDTH)
        self.column.setSpecialValueText(tr("all, or any"))
        self.column.setValue(-1 if question.column is None else question.column)
        self._result = Scrolling(tr("Result"))
        self._show(
            paragraph(
                tr(
                    "The conventions of PyG and DGL and some thirty common slips are tried, "
                    "alone and in pairs. The more digits you give, the surer the answer."
                ),
                "muted",
            )
        )
        self._lay_out()
        self.resize(px(920), px(460))

    def _lay_out(self) -> None:
        form = QFormLayout()
        for name, entry in (
            (tr("&Matrix"), self.matrix),
            (tr("&Node"), self.node),
            (tr("&Column"), self.column),
        ):
            form.addRow(name, entry)
        find, file = (
            QPushButton(tr("&Find the cause")),
            QPushButton(tr("From a fi&le…"), autoDefault=False),
        )
        find.setDefault(True)
        find.clicked.connect(self._find_typed)
        QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(self._find_typed)
        file.clicked.connect(self._find_in_file)
        close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        close.rejected.connect(self.reject)
        sides = beside(stacked(self.numbers, form), Panel(self._result), spacing=10)
        sides.setStretch(0, 4)
        sides.setStretch(1, 5)
        self.setLayout(
            stacked(sides, beside(find, file, STRETCH, close), spacing=10, margins=(12, 12))
        )

    def _find_typed(self) -> None:
        self._find(Source(text=self.numbers.toPlainText(), title=Message("Your numbers")))

    def _find_in_file(self) -> None:
        if paths := choose_data(self._window, tr("Choose your numbers"), several=False):
            self._find(Source(paths[0]))

    def _find(self, source: Source) -> None:
        column = None if self.column.value() < 0 else self.column.value()
        question = Question(
            source, self.matrix.currentData(), self.node.text().strip() or None, column
        )
        self._window.last_question = question
        try:
            diagnosis = wait_for(self, partial(question.answer, self._window.document.project))
        except Cancelled:
            self._show(paragraph(tr("Cancelled"), "muted"))
        except (InputError, OSError) as error:
            self._show(
                paragraph(describe(error) if isinstance(error, OSError) else str(error), "reason")
            )
        else:
            self._causes: list[Cause | WrongCell] = [*diagnosis.causes, *diagnosis.cells]
            self._show(
                paragraph(str(diagnosis.sentence)),
                *map(self._card, range(len(self._causes))),
                *(paragraph(str(note), "muted") for note in diagnosis.notes),
            )

    def _card(self, index: int) -> QWidget:
        cause, card = self._causes[index], QWidget()
        show = QPushButton(tr("Show it"), autoDefault=False)
        show.setProperty("cause", index)
        show.setAccessibleName(tr("Show: {cause}", cause=cause.title))
        show.clicked.connect(self._choose)
        words = stacked(paragraph(str(cause.title), "heading"), spacing=2)
        if isinstance(cause, Cause):
            words.addWidget(paragraph(str(cause.detail), "muted"))
        card.setLayout(row := beside(words, show))
        show.setVisible(isinstance(cause, Cause) or cause.cell is not None)
        row.setStretch(0, 1)
        return card

    def _choose(self) -> None:
        self.chosen = self._causes[self.sender().property("cause")]
        self.accept()

    def _show(self, *widgets: QWidget) -> None:
        self._result.hold(stacked(*widgets, STRETCH, spacing=12, margins=(6, 6)))


def ask_why(window: MainWindow) -> None:
    dialog = WhyDialog(window)
    chosen, workspace = dialog.chosen if run_dialog(dialog) else None, window.workspace
    if isinstance(chosen, Cause):
        workspace.compare_with(Rival(chosen.variant, Message("Yours")))
        window.status.show_notice(tr("Yours: {cause}", cause=chosen.title))
    elif chosen and chosen.cell:
        window.document.settle()
        workspace.look(Outlook())
        workspace.follow(
            replace(chosen.cell, matrix=workspace.trace.matrix(chosen.cell.matrix.name))
        )
        window.status.show_notice(str(chosen.title))
