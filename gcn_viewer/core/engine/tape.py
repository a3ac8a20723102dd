"""Records a forward pass as it runs, and reuses what an earlier pass has computed."""

from typing import NoReturn

from gcn_viewer.core.arrays import Array, Ints, first_non_finite, frozen
from gcn_viewer.core.engine.matrix import Matrix, Operation
from gcn_viewer.core.engine.trace import Heading, Problem, Recipe, Step, Trace
from gcn_viewer.core.maths.notation import Notation, row
from gcn_viewer.core.messages import Message, listing, plural
from gcn_viewer.core.model.convention import Convention
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.progress import report_progress


class Stopped(Exception):
    def __init__(self, problem: Problem) -> None:
        self.problem = problem


class Tape:
    """Each step is `begin`, then `record` for each matrix, then `show`."""

    _heading: Heading

    def __init__(self, project: Project, earlier: Trace | None) -> None:
        self.project = project
        shown = [matrix for step in earlier.steps for matrix in step.matrices] if earlier else []
        named = earlier.matrices.values() if earlier else ()
        self.earlier = {matrix.name: matrix for matrix in (*shown, *named)}
        self.matrices: dict[str, Matrix] = {}
        self.steps: list[Step] = []
        self.prepared: dict[Convention, Matrix] = {}
        """The A_norm of each convention, which layers share."""
        self._warnings: list[Problem] = []

    def begin(self, heading: Heading) -> None:
        self._heading = heading

    def record(self, name: str, symbol: Notation, meaning: Message, operation: Operation) -> Matrix:
        self.matrices[name] = matrix = self.make(name, symbol, meaning, operation)
        return matrix

    def make(self, name: str, symbol: Notation, meaning: Message, operation: Operation) -> Matrix:
        """A matrix that is shown but is no result, such as the identity."""
        known = self.earlier.get(name)
        if known is not None and known.operation == operation:
            return known
        return self.new(name, symbol, meaning, operation)

    def new(self, name: str, symbol: Notation, meaning: Message, operation: Operation) -> Matrix:
        return Matrix(name, symbol, meaning, operation, frozen(self.compute(name, operation)))

    def compute(self, name: str, operation: Operation) -> Array:
        report_progress(Message("Computing {name}", name=name), 0, 1)
        values = operation.compute()
        if operation.may_overflow and (cell := first_non_finite(values)) is not None:
            raise Stopped(self._blame(name, operation, row=cell[0]))
        return values

    def show(
        self,
        sentence: Message,
        formula: Notation,
        layout: tuple[Matrix | str, ...],
        *,
        result: Matrix,
        on_edges: Matrix,
        on_nodes: Matrix | None = None,
    ) -> None:
        step = Step(self._heading, sentence, formula, layout, result, on_edges, on_nodes)
        self.steps.append(step)

    def show_made(
        self,
        sentence: Message,
        result: Matrix,
        graph: Matrix | None,
        on_nodes: Matrix | None = None,
    ) -> None:
        """A step of one operation, as that writes itself."""
        formula, layout = result.operation.formula(), (*result.operation.layout(), result)
        is_by_node = on_nodes and on_nodes.axes[0].is_node and not on_nodes.axes[1].is_node
        formula = formula and row(result.link, "=", formula)
        self.steps.append(
            Step(
                self._heading,
                sentence,
                formula,
                layout,
                result,
                graph,
                on_nodes if is_by_node else None,
            )
        )

    def warn(self, one: str, many: str, nodes: Ints) -> None:
        """The templates name one node or many. With none, nothing is wrong."""
        if len(nodes):
            self._warnings.append(self._problem(one, many, nodes))

    def stop_for(self, one: str, many: str, nodes: Ints) -> None:
        if len(nodes):
            raise Stopped(self._problem(one, many, nodes))

    def stop(self, message: Message) -> NoReturn:
        raise Stopped(Problem(message, self._heading.key, ()))

    def finish(self, recipe: Recipe, stop: Problem | None = None) -> Trace:
        if stop:
            self.steps.append(self._unfinished(stop))
        return Trace(
            self.project, self.matrices, tuple(self.steps), tuple(self._warnings), stop, recipe
        )

    def _problem(self, one: str, many: str, nodes: Ints) -> Problem:
        names = listing([self.project.nodes.labels[node] for node in nodes[:5]], len(nodes))
        message = plural(one, many, len(nodes), names=names)
        return Problem(message, self._heading.key, tuple(nodes.tolist()))

    def _unfinished(self, stop: Problem) -> Step:
        if not self.steps:
            return Step(self._heading, stop.message, stops=True)
        last, shown = self.steps[-1], {matrix for step in self.steps for matrix in step.matrices}
        made = [last.result, *(matrix for matrix in self.matrices.values() if matrix not in shown)]
        layout = tuple(item for matrix in filter(None, made) for item in (",", matrix))[1:]
        by_node = (matrix for matrix in made[::-1] if matrix and matrix.axes[0].is_node)
        result = next(by_node, last.result)
        on_nodes = result if result and result.operation.is_diagonal else last.on_nodes
        return Step(
            self._heading, stop.message, None, layout, result, last.on_edges, on_nodes, stops=True
        )

    def _blame(self, name: str, operation: Operation, row: int) -> Problem:
        nodes = self.project.nodes.labels
        if not operation.axes[0].is_node:
            return Problem(
                Message("{name} overflows: numbers end near 1.8e308.", name=name),
                self._heading.key,
                (),
            )
        overflow = Message(
            "{name} overflows at node {node}: numbers end near 1.8e308. Use less extreme values.",
            name=name,
            node=nodes[row],
        )
        return Problem(operation.blame(row, nodes) or overflow, self._heading.key, (row,))
