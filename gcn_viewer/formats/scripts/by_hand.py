"""NumPy and Julia scripts: one line for each operation of the trace, under its step's sentence."""

import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from gcn_viewer.core.arrays import Array
from gcn_viewer.core.engine.activations import Activate
from gcn_viewer.core.engine.degree_operations import Degree, DegreePower, EdgeCount, Normalise
from gcn_viewer.core.engine.graph_operations import (
    AddLoops,
    Adjacency,
    Identity,
    KeptLoops,
    ReplaceLoops,
    Symmetrise,
    Transpose,
)
from gcn_viewer.core.engine.matrix import Matrix, made_from
from gcn_viewer.core.engine.operations import Copy, Given, MatrixProduct
from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.maths.rounding import shortest
from gcn_viewer.formats.examples import resource
from gcn_viewer.formats.scripts.literals import (
    checked_names,
    comment,
    graph_numbers,
    julia_matrix,
    julia_string,
    only_for_gcn,
    python_matrix,
    require_scriptable,
    sequence,
)

_MOST_NODES_CHECKED_IN_FULL = 20


@dataclass(frozen=True)
class Language:
    name: str
    first_index: int
    matrix: Callable[[Array], str]
    string: Callable[[str], str]

    @cached_property
    def wording(self) -> dict[str, Any]:
        return tomllib.loads(resource(f"{self.name}.toml").read_text(encoding="utf-8"))

    @property
    def phrases(self) -> dict[str, str]:
        return dict(self.wording["phrases"])


NUMPY = Language("numpy", 0, partial(python_matrix, maker="np.array({}, dtype=float)"), repr)
JULIA = Language("julia", 1, julia_matrix, julia_string)


def script(language: Language, trace: Trace) -> str:
    require_scriptable(trace)
    body = "\n\n".join(
        [_graph(language, trace), *_steps(language, trace), _checks(language, trace)]
    )
    helpers = [text for name, text in language.wording["helpers"].items() if f"{name}(" in body]
    heading = comment("A graph convolutional network, step by step. Written by GCN Viewer.")
    return "\n\n".join([f"{heading}\n{language.wording['opening']}", *helpers, body]) + "\n"


def tolerance(trace: Trace) -> float:
    """For values that cancel to nearly 0, where the order of a sum decides the digits."""
    return 1e-11 * max(
        1.0, *(abs(end) for matrix in trace.matrices.values() for end in matrix.extent)
    )


def _graph(language: Language, trace: Trace) -> str:
    project, first = trace.project, language.first_index
    arrows = zip(*(part.tolist() for part in project.edges.arrows()), strict=True)
    edges = sequence(
        f"({source + first}, {target + first}, {weight!r})" for source, target, weight in arrows
    )
    return "\n".join(
        [
            f"labels = {sequence(map(language.string, project.nodes.labels))}",
            language.phrases["size"],
            *graph_numbers(project, "graphs = {}"),
            comment("Source, target and weight. An undirected edge is listed both ways."),
            f"edges = {edges}",
        ]
    )


def _steps(language: Language, trace: Trace) -> Iterator[str]:
    written: set[Matrix] = set()
    order = {matrix: place for place, matrix in enumerate(trace.matrices.values())}
    for step in trace.steps:
        # What is shown and is no result, such as the identity, comes before what is made of it.
        new = sorted(
            set(made_from(step.matrices)) - written, key=lambda matrix: order.get(matrix, -1)
        )
        written.update(new)
        lines = (_statement(language, matrix) for matrix in new)
        yield "\n".join([comment(f"{step.heading.title}. {step.sentence}"), *lines])


def _checks(language: Language, trace: Trace) -> str:
    is_small = len(trace.project.nodes) <= _MOST_NODES_CHECKED_IN_FULL
    names = ["A_norm"] * (is_small and "A_norm" in trace) + checked_names(trace)
    checks = (
        language.phrases["assert"].format(
            name=name, expected=language.matrix(trace[name]), atol=tolerance(trace)
        )
        for name in names
    )
    return "\n".join(
        [language.phrases["print"], "", comment("The values that GCN Viewer shows."), *checks]
    )


def _variable(matrix: Matrix) -> str:
    return matrix.name.replace("I", "loops")  # In Julia, I is the identity itself.


def _statement(language: Language, matrix: Matrix) -> str:
    name, operation = _variable(matrix), matrix.operation
    if isinstance(operation, Adjacency):
        return language.phrases["adjacency"].format(name=name)
    if isinstance(operation, KeptLoops):
        return language.phrases["kept"].format(name=name, weight=shortest(operation.weight))
    return f"{name} = {_expression(language, matrix)}"


def _expression(language: Language, matrix: Matrix) -> str:
    def spell(phrase: str, operand: Matrix) -> str:
        return language.phrases[phrase].format(_variable(operand))

    def product(*factors: Matrix | None) -> str:
        return language.phrases["times"].join(map(_variable, filter(None, factors)))

    match matrix.operation:
        case Given():
            return language.matrix(matrix.values)
        case Copy(source) | Activate(source, "none"):
            return _variable(source)
        case Activate(source, activation):
            return spell(activation, source)
        case Transpose(adjacency):
            return spell("transpose", adjacency)
        case Symmetrise(adjacency):
            return spell("maximum", adjacency)
        case Identity(_, weight):
            return f"{shortest(weight)} * " * (weight != 1) + language.phrases["identity"]
        case ReplaceLoops(adjacency, loops):
            return f"{_variable(adjacency)} - {spell('diagonal', adjacency)} + {_variable(loops)}"
        case AddLoops(adjacency, loops):
            return f"{_variable(adjacency)} + {_variable(loops)}"
        case Degree(adjacency, of_columns):
            return spell("column_sums" if of_columns else "row_sums", adjacency)
        case EdgeCount(_, _, incoming, with_old_loops, with_new_loops):
            end, other = ("target", "source") if incoming else ("source", "target")
            test = f"{end} == node" if with_old_loops else f"{end} == node != {other}"
            return language.phrases["count"].format(test=test, more=" + 1" * with_new_loops)
        case DegreePower(degree, exponent, eps, at_least_one):
            bases = spell("degrees", degree)
            bases = language.phrases["plus"].format(bases, eps) if eps else bases
            bases = language.phrases["at_least_one"].format(bases) if at_least_one else bases
            return f"power({bases}, {exponent})"
        case Normalise(adjacency, left, right):
            return product(left, adjacency, right)
        case MatrixProduct(first, second, bias) if type(matrix.operation) is MatrixProduct:
            result = product(first, second)
            return language.phrases["plus"].format(result, _variable(bias)) if bias else result
    if language is not NUMPY:
        raise only_for_gcn()
    fields = {name: _variables(value) for name, value in vars(matrix.operation).items()}
    return matrix.operation.numpy().format(**fields)


def _variables(value: object) -> object:
    if isinstance(value, tuple):
        return [*map(_variables, value)]
    return _variable(value) if isinstance(value, Matrix) else value
