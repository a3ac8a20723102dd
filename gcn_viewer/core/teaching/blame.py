"""Which node, or bias, has talked the model into a wrong class."""

import numpy as np

from gcn_viewer.core.arrays import dense, row_of
from gcn_viewer.core.engine.trace import Trace
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.graph import NO_CLASS


def strongest_pull(trace: Trace, node: int) -> Message | None:
    """The term of the last layer's sum that most favours the predicted class over the true one.

    None unless that layer is a GCN, which is linear in its neighbours.
    """
    nodes, layers, A_norm = trace.project.nodes, trace.project.layers, trace.steps[-1].on_edges
    if not (trace.accuracy and layers and layers[-1].is_gcn and A_norm):
        return None
    given = f"H{len(layers) - 1}" if layers[1:] else "X"
    W, H = dense(layers[-1].weights.values), trace[given]
    said, true = trace.accuracy.predicted[node], nodes.classes[node]
    pulls = row_of(A_norm.values, node) * np.asarray(H @ (W[:, said] - W[:, true]))
    b = dense(layers[-1].bias.values)[0] if layers[-1].bias is not None else np.zeros(W.shape[1])
    sender = int(pulls.argmax())
    if b[said] - b[true] > max(pulls[sender], 0):
        return Message("In the last layer, the bias pulls it there most.")
    if pulls[sender] <= 0:
        return None
    if sender == node:
        return Message("In the last layer, its own row of {name} pulls it there most.", name=given)
    group = nodes.classes[sender]
    return Message(
        "In the last layer, neighbour {node} (class {name}) pulls it there most.",
        node=nodes.labels[sender],
        name="–" if group == NO_CLASS else nodes.class_names[group],
    )
