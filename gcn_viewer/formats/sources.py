"""Where SOURCE and INPUTS become a Project, for the window, the command line and the API alike."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from os import PathLike
from pathlib import Path

from gcn_viewer.core.edits.edges import set_directed
from gcn_viewer.core.edits.layers import (
    change_layer,
    map_conventions,
    scale_features,
    set_convention,
)
from gcn_viewer.core.engine.activations import ACTIVATIONS
from gcn_viewer.core.engine.forward import forward
from gcn_viewer.core.messages import InputError, Message, phrase
from gcn_viewer.core.model.convention import Convention, Normalisation, preset
from gcn_viewer.core.model.conversion import per_layer
from gcn_viewer.core.model.layer import ActivationName
from gcn_viewer.core.model.project import Project
from gcn_viewer.formats.examples import LESSON_PREFIX, load_example
from gcn_viewer.formats.project_file import is_project_file, read_project
from gcn_viewer.formats.reading.assembly import Assembly
from gcn_viewer.formats.reading.source import YES, Answer, Report, Source, Undecided

EXAMPLE_PREFIX = "example:"

# Choices whose wrong answer gives a wrong shape, so that the other inputs may settle them.
_SETTLED_BY_SHAPE = "read_as", "row_labels", "decimal"


@dataclass(frozen=True)
class Request:
    graph: Source | Project | str
    """A file or pasted text, a project to add to, or the name of an example."""
    features: Source | None = None
    weights: tuple[Source, ...] = ()
    scale_features: bool = False
    convention: str | None = None
    norm: Normalisation | None = None
    activations: Sequence[ActivationName] = ()
    answers: Mapping[str, Answer] = field(default_factory=dict)
    first_layer: int | None = None
    """Which of a project's layers the first weights replace. None replaces all."""
    keep: Project | None = None
    """A project whose features and layers a new graph takes over, where they fit."""

    @property
    def project_path(self) -> Path | None:
        """The file to save to, if what is opened is a project file."""
        path = self.graph.path if isinstance(self.graph, Source) else None
        return path if path and is_project_file(path) else None

    @property
    def is_plain(self) -> bool:
        """Whether SOURCE is opened just as it is, with no INPUTS."""
        return self == Request(self.graph)

    def answering(self, address: str, answer: Answer) -> Request:
        return replace(self, answers={**self.answers, address: answer})


def source_of(given: str | PathLike[str]) -> Source | str:
    if isinstance(given, str) and given.startswith((EXAMPLE_PREFIX, LESSON_PREFIX)):
        return given.removeprefix(EXAMPLE_PREFIX)
    return Source(Path(given))


def read(request: Request, report: Report) -> Project:
    """The report is filled as far as reading gets, also when it ends in an error."""
    try:
        return _with_settings(_assembled(request, report), request, report)
    except Undecided as undecided:
        choice = undecided.choice
        if choice.key not in _SETTLED_BY_SHAPE:
            raise
        attempts = [
            Outcome.of(request.answering(choice.address, option), taking_suggestions=False)
            for option in choice.options
        ]
        best = min(attempt.misfit for attempt in attempts)
        fitting = [attempt for attempt in attempts if attempt.misfit == best]
        if len(fitting) > 1 and best < _FAILED:
            raise
    attempt = fitting[0]
    reason = Message("Only this fits the other inputs.") if len(fitting) == 1 else None
    vars(report).update(vars(attempt.report))
    report.reopen(choice.address, reason)
    if attempt.project is None:
        assert attempt.error
        raise attempt.error
    return attempt.project


_FITS, _STRETCHED, _FAILED = range(3)


@dataclass(frozen=True)
class Outcome:
    """How a request ended: with a project or with an error, and either way with a report."""

    request: Request
    report: Report
    project: Project | None = None
    error: InputError | None = None

    @classmethod
    def of(cls, request: Request, *, taking_suggestions: bool = True) -> Outcome:
        """A suggestion, such as to transpose weights, is taken as an offer that stays open."""
        report = Report()
        try:
            return cls(request, report, read(request, report))
        except Undecided as undecided:
            if undecided.suggestion is None or not taking_suggestions:
                return cls(request, report, error=undecided)
            choice = undecided.choice
            outcome = cls.of(request.answering(choice.address, undecided.suggestion))
            outcome.report.reopen(choice.address, choice.reason)
            return replace(outcome, request=request)
        except InputError as error:
            return cls(request, report, error=error)

    @property
    def misfit(self) -> int:
        if self.error and not isinstance(self.error, Undecided):
            return _FAILED
        needs_help = isinstance(self.error, Undecided) and self.error.suggestion
        return _STRETCHED if self.report.stretched or needs_help else _FITS


def _assembled(request: Request, report: Report) -> Project:
    graph = request.graph
    given = {"convention": request.convention} if request.convention else {}
    assembly = Assembly(request.features, request.weights, {**request.answers, **given}, report)
    if isinstance(graph, str):
        project = load_example(graph)
    elif isinstance(graph, Project):
        project = graph
    elif path := request.project_path:
        project = read_project(path)
    else:
        return assembly.from_graph(graph, request.keep)
    if "directed" in request.answers:
        project = set_directed(project, request.answers["directed"] == YES)
    return assembly.onto(project, request.first_layer)


def _with_settings(project: Project, request: Request, report: Report) -> Project:
    asked = {choice.key for choice in report.choices}
    for key in ("attributes", "classes", "source_column", "target_column"):
        if request.answers.get(key) not in (None, (), "none") and key not in asked:
            raise InputError(
                "“{name}” was given, and the files have no such columns to choose.", name=key
            )
    if request.scale_features:
        project = scale_features(project)
    if request.convention:
        project = set_convention(project, preset(request.convention))
    if request.norm:
        project = map_conventions(
            project, partial(Convention.normalised, normalisation=request.norm)
        )
    if given := request.activations:
        count = len(project.layers)
        for index, name in enumerate(
            per_layer([given[0]] * count if len(given) == 1 else given, count, "activation")
        ):
            project = change_layer(project, index, activation=name)
    if report.has_checkpoint:
        _note_accuracy(project, report)
        return project
    is_new_graph = isinstance(request.graph, Source) and not request.project_path
    if not request.activations and (is_new_graph or request.weights):
        titles = ", ".join(str(ACTIVATIONS[layer.activation].title) for layer in project.layers)
        report.note_stand_in(
            Message("No activation was given. The layers use: {names}.", names=titles)
        )
    if not request.convention and is_new_graph and not request.keep:
        note = phrase(
            "No convention was given, so it is the paper's: self-loops, and normalisation “{norm}”."
        )
        report.notes.append(Message(note, norm=project.layers[0].convention.normalisation))
    return project


def _note_accuracy(project: Project, report: Report) -> None:
    if project.nodes.class_names and (accuracy := forward(project).accuracy):
        report.notes += filter(None, (accuracy.sentence, accuracy.renumbering()))
