"""Training from start to end in one call, and how well the result does."""

from dataclasses import dataclass, replace
from typing import Any

from gcn_viewer.core.arrays import dense
from gcn_viewer.core.engine.forward import forward
from gcn_viewer.core.engine.matrix import Axis
from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.messages import InputError, Message
from gcn_viewer.core.model.graph import SPLITS, TEST, TRAIN, VALIDATION
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.training import setup
from gcn_viewer.core.training.backward import logits_in, trained_parameters
from gcn_viewer.core.training.run import Run, score


@dataclass(frozen=True)
class Trained:
    project: Project
    notes: tuple[Message, ...]
    has_diverged: bool

    @property
    def measures(self) -> dict[str, float | None]:
        """The epoch, and each split's loss and accuracy, which are None if it has no nodes."""
        return measures_of(forward(self.project))


def measures_of(trace: Trace) -> dict[str, float | None]:
    logits, project = logits_in(trace), trace.project
    found: dict[str, float | None] = {"epoch": project.training.epoch}
    for split in (TRAIN, VALIDATION, TEST):
        targets = project.nodes.targets(split, of_graphs=logits.axes[0] is Axis.GRAPH)
        scores = score(dense(logits.values), targets)
        for name, value in zip(("loss", "accuracy"), scores, strict=True):
            found[f"{SPLITS[split]}_{name}"] = None if value < 0 else value
    return found


def train(
    project: Project, weight_decay: float | dict[str, float] | None = None, **settings: Any
) -> Trained:
    """`settings` change the project's own. None leaves one as it is."""
    given = {name: value for name, value in settings.items() if value is not None}
    project, notes = with_settings(project, **given), list[Message]()
    if not setup.has_own_weights(project):
        project, notes = setup.with_fresh_model(project)
    if weight_decay is not None:
        given["weight_decay"] = _decays(project, weight_decay)
    project = with_settings(project, **given)
    if (split := setup.with_split(project)) is not project:
        notes.append(setup.DRAWN_SPLIT)
    if split.training.settings.patience and not (split.nodes.splits == VALIDATION).any():
        notes.append(Message("No node is marked for validation, so the run cannot stop early."))
    run = Run(split)
    run.advance(run.settings.epochs)
    assert run.ending
    return Trained(run.result(), (*notes, run.ending), run.has_diverged)


def with_settings(project: Project, **settings: Any) -> Project:
    training = project.training
    return replace(
        project, training=replace(training, settings=replace(training.settings, **settings))
    )


def _decays(
    project: Project, wanted: float | dict[str, float]
) -> tuple[tuple[int, str, float], ...]:
    """One for all parameters, or some by name, as in W1."""
    known = {name: (layer.id, key) for name, layer, key in trained_parameters(project)}
    by_name = wanted if isinstance(wanted, dict) else dict.fromkeys(known, wanted)
    if unknown := by_name.keys() - known.keys():
        raise InputError(
            "There is no parameter {name}. There are: {known}.",
            name=min(unknown),
            known=", ".join(known),
        )
    return tuple((*known[name], float(decay)) for name, decay in by_name.items())
