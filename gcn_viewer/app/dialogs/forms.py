"""Dialogs that ask for a few numbers or words."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from gcn_viewer.core.graphs.generators import SEED, Generator
from gcn_viewer.core.maths.entry import parse_entry
from gcn_viewer.core.maths.rounding import shortest
from gcn_viewer.core.messages import InputError, tr
from gcn_viewer.core.model.project import Project
from gcn_viewer.views.kit.controls import Scrolling, label, stacked
from gcn_viewer.views.kit.questions import run_dialog

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow


_Result = TypeVar("_Result")


_MOST_FIELDS_IN_VIEW = 14


class _Form(QDialog):
    """Stays open, with the reason, for as long as `read` refuses its fields."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        fields: Sequence[tuple[str, QWidget]],
        read: Callable[[], object],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(300)
        self._read = read
        self._reason = label(kind="reason")
        self._reason.setWordWrap(True)
        self._reason.hide()
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        rows = QWidget()
        form = QFormLayout(rows)
        form.setContentsMargins(0, 0, 0, 0)
        for name, field in fields:
            form.addRow(name, field)
        if len(fields) > _MOST_FIELDS_IN_VIEW:
            (scrolled := Scrolling(title)).setWidget(rows)
            rows = scrolled
        self.setLayout(stacked(rows, self._reason, buttons, spacing=8, margins=(12, 12)))

    def accept(self) -> None:
        try:
            self._read()
        except InputError as error:
            self._reason.setText(str(error))
            self._reason.show()
        else:
            super().accept()


def ask_form(
    parent: QWidget, title: str, fields: Sequence[tuple[str, QWidget]], read: Callable[[], _Result]
) -> _Result | None:
    results: list[_Result] = []
    run_dialog(_Form(parent, title, fields, lambda: results.append(read())))
    return results[0] if results else None


def ask_number(parent: QWidget, name: str, value: float) -> float | None:
    field = QLineEdit(shortest(value))
    field.selectAll()
    return ask_form(
        parent, tr("GCN Viewer"), [(name, field)], lambda: parse_entry(field.text()).value
    )


def ask_text(parent: QWidget, name: str) -> str | None:
    field = QLineEdit()
    return ask_form(parent, tr("GCN Viewer"), [(name, field)], field.text)


def ask_count(parent: QWidget, name: str, value: int, allowed: range) -> int | None:
    field = QSpinBox(minimum=allowed[0], maximum=allowed[-1], value=value)
    field.selectAll()
    return ask_form(parent, tr("GCN Viewer"), [(name, field)], field.value)


def ask_seed(window: MainWindow, name: str = "") -> int | None:
    """Offers a new seed each time, so that Enter alone gives new numbers."""
    offered = window.preferences.number("seed", 0) % SEED.highest + 1
    seed = ask_count(window, name or str(SEED.title), offered, range(SEED.lowest, SEED.highest + 1))
    if seed is not None:
        window.preferences.set("seed", seed)
    return seed


def ask_graph(parent: QWidget, generator: Generator) -> Project | None:
    if not generator.parameters:
        return generator.build()
    fields = {
        parameter: QSpinBox(
            minimum=parameter.lowest, maximum=parameter.highest, value=parameter.default
        )
        for parameter in generator.parameters
    }
    next(iter(fields.values())).selectAll()
    return ask_form(
        parent,
        str(generator.title),
        [(str(parameter.title), field) for parameter, field in fields.items()],
        lambda: generator.build(
            **{parameter.name: field.value() for parameter, field in fields.items()}
        ),
    )
