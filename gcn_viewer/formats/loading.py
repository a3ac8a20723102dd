"""`load`: the request of the command line, made of Python arguments."""

import warnings
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path

from gcn_viewer.core.messages import InputError, Note, tr
from gcn_viewer.core.model.convention import Normalisation
from gcn_viewer.core.model.layer import ActivationName
from gcn_viewer.core.model.project import Project
from gcn_viewer.formats.reading.source import NO, YES, Answer, Report, Source, Undecided
from gcn_viewer.formats.sources import Request, read, source_of

FileName = str | PathLike[str]
Given = str | bool | Sequence[str] | None

QUESTIONS = (
    *("encoding", "separator", "decimal", "table", "read_as", "header", "weight_column"),
    *("source_column", "target_column", "marked_rows"),
    *("directed", "merge", "row_labels", "attributes", "classes", "missing", "transpose"),
)


def load(
    source: FileName,
    *,
    features: FileName | None = None,
    weights: FileName | Sequence[FileName] = (),
    activation: ActivationName | Sequence[ActivationName] = (),
    convention: str | None = None,
    norm: Normalisation | None = None,
    scale_features: bool = False,
    **answers: Given,
) -> Project:
    """Opens a project file, a graph file, or `example:NAME`.

    Further keywords settle what a file leaves open, as `directed=True` or `read_as="edges"` do.
    Whatever had to be assumed is reported in one warning.
    """
    if unknown := answers.keys() - QUESTIONS:
        raise TypeError(tr("load() has no argument “{name}”.", name=min(unknown)))
    request = Request(
        source_of(source),
        None if features is None else Source(Path(features)),
        tuple(
            Source(Path(each))
            for each in ([weights] if isinstance(weights, str | PathLike) else weights)
        ),
        scale_features,
        convention,
        norm,
        [activation] if isinstance(activation, str) else activation,
        answers_from(answers),
    )
    try:
        project = read(request, report := Report())
    except Undecided as undecided:
        values = ({YES: True, NO: False}.get(option, option) for option in undecided.ways_on)
        ways = tr(" or ").join(f"{undecided.choice.key}={value!r}" for value in values)
        raise InputError("{cause} Pass {ways}.", cause=undecided, ways=ways) from None
    if notes := report.lines(settled_too=False):
        warnings.warn("\n".join(notes), Note, stacklevel=2)
    return project


def answers_from(given: Mapping[str, Given]) -> dict[str, Answer]:
    def answer(value: str | bool | Sequence[str]) -> Answer:
        if isinstance(value, bool):
            return YES if value else NO
        return value if isinstance(value, str) else tuple(value)

    return {key: answer(value) for key in QUESTIONS if (value := given.get(key)) is not None}
