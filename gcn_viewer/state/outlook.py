"""What is laid over the project's trace for showing: a comparison, hidden cells, an insight."""

from dataclasses import dataclass

from gcn_viewer.core.compare.comparison import Comparison, Rival
from gcn_viewer.core.engine.sketch import sketch
from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.model.graph import indices_of
from gcn_viewer.core.model.lesson import Insight, Secret
from gcn_viewer.core.teaching.reach import with_reach
from gcn_viewer.core.teaching.veil import veiled
from gcn_viewer.core.training.backward import epoch_of, training_steps


@dataclass(frozen=True)
class Outlook:
    rival: Rival | None = None
    secrets: tuple[Secret, ...] = ()
    """These come first: a comparison would give them away."""
    insight: Insight = ""
    focus: int = 0
    """The id of the node whose receptive field is shown."""
    depth: int = 1
    learning: bool = False
    """Whether the steps are those of an epoch of training."""

    @property
    def is_plain(self) -> bool:
        return not (self.rival or self.secrets or self.learning or self.insight == "reach")

    def over(self, trace: Trace, earlier: Comparison | None) -> tuple[Trace, Comparison | None]:
        if trace.is_pending:
            recipe = training_steps if self.learning else None
            return sketch(
                trace.project, None, recipe
            ) if self.secrets or self.learning else trace, None
        if self.learning:
            trace = epoch_of(trace.project, trace)
        if self.secrets:
            trace = veiled(trace, self.secrets)
        elif self.rival:
            comparison = self.rival.beside(trace, earlier.theirs if earlier else None)
            return comparison.trace.surveyed(), comparison
        if self.insight == "reach":
            trace = with_reach(trace, self.focus_row(trace), self.depth)
        return trace if self.is_plain else trace.surveyed(), None

    def focus_row(self, trace: Trace) -> int:
        return int(indices_of(trace.project.nodes.ids, [self.focus]).sum())
