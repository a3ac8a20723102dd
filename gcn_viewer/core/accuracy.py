"""How well the output's largest columns agree with the nodes' classes."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gcn_viewer.core.arrays import Array, Bools, Ints, dense
from gcn_viewer.core.messages import Message, listing
from gcn_viewer.core.model.graph import NO_CLASS, Nodes

_FAR_BETTER = 0.2
_MOST_CLASSES_RENUMBERED = 1000


@dataclass(frozen=True, eq=False)
class Accuracy:
    nodes: Nodes
    predicted: Ints

    @classmethod
    def of(cls, nodes: Nodes, output: Array) -> Accuracy | None:
        """None unless the output has one column for each class."""
        if not 1 < len(nodes.class_names) == output.shape[1] or (nodes.classes == NO_CLASS).all():
            return None
        return cls(nodes, dense(output).argmax(axis=1))

    @cached_property
    def is_labelled(self) -> Bools:
        return np.asarray(self.nodes.classes != NO_CLASS)

    @cached_property
    def is_wrong(self) -> Bools:
        return np.asarray(self.is_labelled & (self.nodes.classes != self.predicted))

    @property
    def share(self) -> float:
        return 1 - int(self.is_wrong.sum()) / int(self.is_labelled.sum())

    @property
    def sentence(self) -> Message:
        return Message(
            "The accuracy is {share:.1%} on all {count:,} nodes that have a class.",
            share=self.share,
            count=int(self.is_labelled.sum()),
        )

    def about(self, node: int) -> Message:
        return Message(
            "Node {node} is of class {given}, and the model says {predicted}.",
            node=self.nodes.labels[node],
            given=self.nodes.class_names[self.nodes.classes[node]],
            predicted=self.nodes.class_names[self.predicted[node]],
        )

    def changes_since(self, earlier: Accuracy) -> Message | None:
        changed = np.flatnonzero(self.predicted != earlier.predicted)
        labels, names = self.nodes.labels, self.nodes.class_names
        first = [f"{labels[node]} → {names[self.predicted[node]]}" for node in changed[:3]]
        if not first:
            return None
        return Message("New predictions: {nodes}.", nodes=listing(first, len(changed)))

    def renumbering(self) -> Message | None:
        """A warning, if the model fits far better with the classes in another order."""
        count, labelled = len(self.nodes.class_names), self.is_labelled
        if self.share > 1 - _FAR_BETTER or count > _MOST_CLASSES_RENUMBERED:
            return None
        from scipy.optimize import linear_sum_assignment

        confusion = np.zeros((count, count))
        np.add.at(confusion, (self.nodes.classes[labelled], self.predicted[labelled]), 1)
        best = confusion[linear_sum_assignment(confusion, maximize=True)].sum() / labelled.sum()
        if best < self.share + _FAR_BETTER:
            return None
        return Message(
            "With the classes numbered in another order, the accuracy would be {share:.1%}. "
            "The model was probably trained with another numbering than this file's.",
            share=best,
        )
