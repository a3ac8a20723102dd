"""A worksheet as a LaTeX document."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from gcn_viewer.core.arrays import Floats
from gcn_viewer.core.engine.matrix import Matrix
from gcn_viewer.core.graphs.layouts import positions_of
from gcn_viewer.core.maths.latex import escaped, latex
from gcn_viewer.core.maths.style import Style
from gcn_viewer.core.maths.working import work_out
from gcn_viewer.core.messages import tr
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.teaching.exercises import Exercise
from gcn_viewer.formats.writing.matrices import matrix_equation

_PICTURE_SIZE, _NODE_RADIUS = 110, 3
"""In points."""


def worksheet_latex(exercises: Sequence[Exercise], seed: int, style: Style) -> str:
    style, numbered = replace(style, exact=True), [*enumerate(exercises, start=1)]
    heading = escaped(tr("Graph convolutions by hand, seed {seed}", seed=seed))
    body = "\n".join(
        [
            rf"\begin{{center}}\Large {heading}\end{{center}}",
            r"\hfill " + tr("Name: {line}", line=r"\rule{6cm}{0.4pt}"),
            *(line for number, each in numbered for line in _question(number, each, style)),
            *(line for number, each in numbered for line in _answer(number, each, style)),
        ]
    )
    # pdfLaTeX knows Latin letters and little else.
    is_latin = all(ord(character) < 0x180 or character in "‘’“”…–—" for character in body)
    preamble = [
        f"% !TeX program = {'pdflatex' if is_latin else 'lualatex'}",
        rf"\documentclass[a4paper]{{{'article' if is_latin else 'ltjsarticle'}}}",
        r"\usepackage{amsmath}",
        r"\usepackage[margin=22mm]{geometry}",
        r"\renewcommand{\arraystretch}{1.35}",
        r"\newcommand{\blank}{\fbox{\rule{0pt}{1.3em}\hspace{2.2em}}\rule[-0.9em]{0pt}{2.7em}}",
    ]
    return "\n".join([*preamble, r"\begin{document}", body, r"\end{document}", ""])


def _question(number: int, exercise: Exercise, style: Style) -> Iterator[str]:
    trace = exercise.trace
    yield rf"\section*{{{escaped(tr('Exercise {number}', number=number))}}}"
    yield escaped(str(exercise.task))
    yield escaped(
        tr(
            "Rows follow the nodes in this order: {names}.",
            names=", ".join(trace.project.nodes.labels),
        )
    )
    yield from _displayed(
        [
            _picture(trace.project),
            *(matrix_equation(trace.matrix(name), style) for name in exercise.given),
        ]
    )
    for name in exercise.asked[::2]:
        pair = exercise.asked[exercise.asked.index(name) :][:2]
        blanks = [_blank(trace.matrix(each), style) for each in pair]
        fits = sum(trace.matrix(each).shape[1] for each in pair) <= 8
        yield r"\par\noindent\begin{minipage}{\linewidth}"  # Keeps a formula with its blanks.
        yield from _displayed([latex(style.written(exercise.formulas(pair)))])
        for line in [blanks] if fits else [[blank] for blank in blanks]:
            yield from _displayed(line)
        yield r"\end{minipage}\par"
    yield r"\clearpage"


def _answer(number: int, exercise: Exercise, style: Style) -> Iterator[str]:
    trace = exercise.trace
    yield rf"\section*{{{escaped(tr('Answers to exercise {number}', number=number))}}}"
    for cell in exercise.worked_cells():
        explanation = trace.explain(cell.matrix.name, cell.row, cell.column)
        yield from _displayed([matrix_equation(cell.matrix, style)])
        yield r"\begingroup\small"
        yield work_out(cell, explanation, trace.project.nodes.labels, style).as_latex()
        yield r"\endgroup"
    yield r"\clearpage"


def _displayed(parts: Sequence[str]) -> Iterator[str]:
    yield from (r"\[", "\n\\qquad\n".join(parts), r"\]")


def _blank(matrix: Matrix, style: Style) -> str:
    rows, columns = matrix.shape
    body = " \\\\\n  ".join([" & ".join([r"\blank"] * columns)] * rows)
    array = f"\\begin{{array}}{{{'c' * columns}}}\n  {body}\n\\end{{array}}"
    return rf"{latex(style.written(matrix.symbol))} = \left[{array}\right]"


def _picture(project: Project) -> str:
    """In LaTeX's own picture environment, which needs no package."""
    places = positions_of(project) * (1, -1)
    places = (places - places.min(axis=0)) * _PICTURE_SIZE / (np.ptp(places, axis=0).max() or 1)
    (width, height), centre = places.max(axis=0), places.mean(axis=0)

    def at(point: Floats) -> str:
        return "({:.1f},{:.1f})".format(*point)

    lines = [rf"\vcenter{{\hbox{{\begin{{picture}}({width + 80:.0f},{height + 40:.0f})(-40,-20)"]
    for source, target in zip(project.edges.sources, project.edges.targets, strict=True):
        start, end = places[source], places[target]
        if source == target:
            lines.append(rf"\put{at(start + np.array([0, 7]))}{{\circle{{14}}}}")
        else:
            lines.append(rf"\qbezier{at(start)}{at((start + end) / 2)}{at(end)}")
    for point, label in zip(places, project.nodes.labels, strict=True):
        left = point[0] < centre[0]
        beside = point + np.array([-6 if left else 6, 7 if point[1] >= centre[1] else -7])
        lines.append(rf"\put{at(point)}{{\circle*{{{2 * _NODE_RADIUS}}}}}")
        lines.append(
            rf"\put{at(beside)}{{\makebox(0,0)[{'r' if left else 'l'}]{{{escaped(label)}}}}}"
        )
    return "\n".join([*lines, r"\end{picture}}}"])
