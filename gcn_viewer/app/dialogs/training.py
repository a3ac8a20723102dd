"""The dialog for the optimiser, dropout, weight decay, early stopping and the seed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QWidget

from gcn_viewer.app.dialogs.forms import ask_form
from gcn_viewer.core.maths.entry import parse_entry
from gcn_viewer.core.maths.rounding import shortest
from gcn_viewer.core.messages import tr
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.model.training import MAX_EPOCHS
from gcn_viewer.core.training.backward import trained_parameters
from gcn_viewer.core.training.outcome import with_settings

if TYPE_CHECKING:
    from gcn_viewer.app.window import MainWindow


def ask_settings(window: MainWindow) -> None:
    window.trainer.pause()
    project = window.document.project
    settings, optimiser = project.training.settings, QComboBox()
    optimiser.addItems(["SGD", "Adam"])
    optimiser.setCurrentIndex(settings.optimiser == "adam")
    rate, dropout = (
        QLineEdit(shortest(each)) for each in (settings.learning_rate, settings.dropout)
    )
    epochs = QSpinBox(maximum=MAX_EPOCHS, value=settings.epochs)
    patience = QSpinBox(maximum=MAX_EPOCHS, value=settings.patience)
    patience.setSpecialValueText(tr("never"))
    seed = QSpinBox(maximum=2**31 - 1, value=min(settings.seed, 2**31 - 1))
    decays = {
        (name, layer.id, key): QLineEdit(shortest(settings.decay_of(layer.id, key)))
        for name, layer, key in trained_parameters(project)
    }
    fields: list[tuple[str, QWidget]] = [
        (tr("Optimiser"), optimiser),
        (tr("Learning rate"), rate),
        (tr("Dropout"), dropout),
        (tr("Epochs in a run"), epochs),
        (tr("Stop after epochs with no gain"), patience),
        (tr("Seed"), seed),
        *((tr("Weight decay of {name}", name=name), field) for (name, *_), field in decays.items()),
    ]

    def read() -> Project:
        typed = ((layer, key, _number(field)) for (_, layer, key), field in decays.items())
        return with_settings(
            project,
            optimiser=optimiser.currentText().lower(),
            learning_rate=_number(rate),
            dropout=_number(dropout),
            weight_decay=tuple(each for each in typed if each[2]),
            epochs=epochs.value(),
            patience=patience.value(),
            seed=seed.value(),
        )

    if changed := ask_form(window, tr("Training"), fields, read):
        window.document.edit(tr("Change the training settings"), changed)


def _number(field: QLineEdit) -> float:
    return parse_entry(field.text().strip() or "0").value
