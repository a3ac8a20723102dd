"""A trace that is ready at once: every step and shape, with the slow values still to come."""

from scipy.sparse import csr_array

from gcn_viewer.core.arrays import Ints
from gcn_viewer.core.engine.forward import run
from gcn_viewer.core.engine.matrix import Matrix, Operation
from gcn_viewer.core.engine.operations import Given
from gcn_viewer.core.engine.tape import Tape
from gcn_viewer.core.engine.trace import Recipe, Trace
from gcn_viewer.core.maths.notation import Notation
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.project import Project


def sketch(project: Project, earlier: Trace | None, recipe: Recipe | None = None) -> Trace:
    """What `earlier` still has right is kept. With none, not even the inputs are shown."""
    return run(_SketchingTape(project, earlier), recipe)


class _SketchingTape(Tape):
    def new(self, name: str, symbol: Notation, meaning: Message, operation: Operation) -> Matrix:
        if self.earlier and isinstance(operation, Given):
            return super().new(name, symbol, meaning, operation)
        old = self.earlier.get(name)
        values = old.values if old and old.shape == operation.shape else csr_array(operation.shape)
        return Matrix(name, symbol, meaning, operation, values, is_pending=True)

    def warn(self, one: str, many: str, nodes: Ints) -> None:
        """Values that are out of date are no ground for a problem."""

    stop_for = warn
