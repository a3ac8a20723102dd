"""One epoch as a trace: the forward pass with dropout, the loss, the gradients and the update."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from gcn_viewer.core.engine.activations import Activate
from gcn_viewer.core.engine.elementwise import Added
from gcn_viewer.core.engine.forward import all_steps, run
from gcn_viewer.core.engine.matrix import NODE_BY_NODE, Matrix, Operation, made_from
from gcn_viewer.core.engine.operations import Given
from gcn_viewer.core.engine.tape import Tape
from gcn_viewer.core.engine.trace import Heading, Step, Trace
from gcn_viewer.core.maths.notation import Letter, Notation, Plain, Scripts, Word, primed, row
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.layer import Layer
from gcn_viewer.core.model.project import Project
from gcn_viewer.core.model.table import Table
from gcn_viewer.core.training.dropout import Mask, dropped
from gcn_viewer.core.training.loss import CrossEntropy, Labels, Miss
from gcn_viewer.core.training.updates import MEAN_MEMORY, SQUARE_MEMORY, AdamStep, Blend

SOFTMAX = None, "softmax"


def epoch_of(project: Project, earlier: Trace | None = None) -> Trace:
    return run(Tape(project, earlier), training_steps)


def trained_parameters(project: Project) -> Iterator[tuple[str, Layer, str]]:
    """Each one's name in a trace, its layer, and its key there."""
    for number, layer in enumerate(project.layers, start=1):
        for key in layer.parameters:
            if layer.kind.is_trained(layer, key):
                yield f"{key}{number}", layer, key


def logits_in(trace: Trace | Tape) -> Matrix:
    """What the softmax gets. A last layer that has one already does not get another."""
    layers = trace.project.layers
    has_own = layers and layers[-1].activation.endswith("softmax")
    return trace.matrices[f"Z{len(layers)}" if has_own else "output"]


def training_steps(tape: Tape) -> None:
    all_steps(tape, before_layer=dropped)
    parameters = [*trained_parameters(tape.project)]
    backward = _Backward(tape, {tape.matrices[name] for name, *_ in parameters})
    backward.walk(*_loss(tape))
    for name, layer, key in parameters:
        _update(tape, tape.matrices[name], backward.gradients[tape.matrices[name]], layer, key)


def _loss(tape: Tape) -> tuple[Matrix, Operation]:
    """The logits, and their gradient."""
    logits, nodes, graph = logits_in(tape), tape.project.nodes, tape.steps[-1].on_edges
    name, group = Message("Softmax"), Message("Loss")
    tape.begin(Heading(SOFTMAX, name, name, group))
    shares = tape.record(
        "P",
        Letter("P"),
        Message("The share that the model gives each class"),
        Activate(logits, "softmax"),
    )
    tape.show_made(Message("Each row becomes shares, one for each class."), shares, graph, shares)

    tape.begin(Heading((None, "loss"), group, group, group))
    if not logits.axes[0].is_node:
        tape.stop_for(
            "After a readout, a graph has one class and one split. Node {names} differs from the "
            "rest of its graph.",
            "After a readout, a graph has one class and one split. Nodes {names} differ from the "
            "rest of their graphs.",
            nodes.dissenters(),
        )
    labels = Labels(nodes, logits.axes, logits.shape)
    if not len(labels.targets.rows):
        tape.stop(
            Message(
                "There is nothing to learn from. Give some nodes a class, and mark them for "
                "training."
            )
        )
    if (classes := int(nodes.classes.max()) + 1) > logits.shape[1]:
        tape.stop(
            Message(
                "There are {classes} classes, and the output has {columns} columns. Resize the "
                "last layer.",
                classes=classes,
                columns=logits.shape[1],
            )
        )
    Y = tape.record(
        "Y", Letter("Y"), Message("The classes of the rows that are trained on"), labels
    )
    loss = tape.record(
        "loss", Letter("L"), Message("The mean cross-entropy"), CrossEntropy(shares, Y, logits)
    )
    tape.show_made(
        Message("The loss measures how little the right classes get, in the training rows alone."),
        loss,
        graph,
        shares,
    )
    return logits, Miss(shares, Y)


@dataclass
class _Backward:
    tape: Tape
    parameters: set[Matrix]
    gradients: dict[Matrix, Matrix] = field(default_factory=dict)

    def walk(self, logits: Matrix, first: Operation) -> None:
        order, learning = made_from([logits]), set(self.parameters)
        users = defaultdict[Matrix, list[Matrix]](list)
        for matrix in order:
            for operand in () if isinstance(matrix.operation, Mask) else matrix.operation.operands:
                if operand in learning:
                    learning.add(matrix)
                    users[operand].append(matrix)
        self._homes = dict[Matrix, Step]()
        for step in self.tape.steps:
            waiting = step.matrices
            while waiting:
                if (matrix := waiting.pop()) not in self._homes:
                    self._homes[matrix] = step
                    waiting += matrix.operation.operands
        self.gradients[logits] = self._step(logits, logits, first, "")
        # In the order in which they were made, backwards, so that every user has had its turn.
        for matrix in [*self.tape.matrices.values()][::-1]:
            if matrix in users:
                self.gradients[matrix] = self._total(matrix, users[matrix])

    def _total(self, matrix: Matrix, users: list[Matrix]) -> Matrix:
        parts = []
        for user in users:
            upstream = self.gradients[user]
            operation = user.operation.gradient(matrix, user, upstream)
            via = user.name if len(users) > 1 else ""
            parts.append(self._step(matrix, user, operation, via) if operation else upstream)
        return self._step(matrix, matrix, Added(tuple(parts)), "") if len(parts) > 1 else parts[0]

    def _step(self, matrix: Matrix, user: Matrix, operation: Operation, via: str) -> Matrix:
        home, name = self._homes[user], f"grad_{matrix.name}" + f"_via_{via}" * bool(via)
        short = Message("∇{name} via {via}" if via else "∇{name}", name=matrix.name, via=via)
        title = Message(
            "Gradient of {name} via {via}" if via else "Gradient of {name}",
            name=matrix.name,
            via=via,
        )
        self.tape.begin(Heading((home.key[0], name), short, title, self._group(home)))
        nabla: Notation = Scripts(Plain("∇"), Word(via)) if via else Plain("∇")
        meaning = Message("How fast the loss grows with each cell of {name}", name=matrix.name)
        gradient = self.tape.record(name, row(nabla, matrix.symbol), meaning, operation)
        graph = gradient if gradient.axes == NODE_BY_NODE else home.on_edges
        self.tape.show_made(meaning, gradient, graph, gradient)
        return gradient

    def _group(self, home: Step) -> Message:
        ids = [layer.id for layer in self.tape.project.layers]
        number = ids.index(home.key[0]) + 1 if home.key[0] in ids else len(ids)
        return Message("Back through layer {number}", number=number)


def _update(tape: Tape, W: Matrix, gradient: Matrix, layer: Layer, key: str) -> None:
    training, graph = tape.project.training, tape.matrices["A"]
    settings = training.settings

    def step(
        stem: str, name: Message, symbol: Notation, sentence: Message, operation: Operation
    ) -> Matrix:
        tape.begin(Heading((layer.id, f"{stem}_{key}"), name, name, Message("Update")))
        tape.show_made(
            sentence, made := tape.record(f"{stem}_{W.name}", symbol, sentence, operation), graph
        )
        return made

    if decay := settings.decay_of(layer.id, key):
        sentence = Message("Weight decay adds a pull towards 0 to the gradient.")
        gradient = step(
            "decayed",
            Message("Decay of {name}", name=W.name),
            Letter("g"),
            sentence,
            Blend(gradient, W, 1, decay),
        )
    update: Operation = Blend(W, gradient, 1, -settings.learning_rate)
    sentence = Message("Each weight takes a small step against its gradient.")
    if settings.optimiser == "adam":
        kept = (
            each
            for each in training.moments
            if (each.layer, each.key, each.mean.shape) == (layer.id, key, W.shape)
        )
        old = next(((each.mean, each.square) for each in kept), np.zeros((2, *W.shape)))
        m, v = (
            tape.record(
                f"old_{letter}_{W.name}",
                Letter(letter),
                Message("This average before the epoch"),
                Given(Table(values), W.axes, is_typed=False),
            )
            for letter, values in zip("mv", old, strict=True)
        )
        mean = step(
            "m",
            Message("Mean for {name}", name=W.name),
            primed(m.symbol),
            Message("Adam keeps a running average of the gradient."),
            Blend(m, gradient, MEAN_MEMORY, round(1 - MEAN_MEMORY, 9)),
        )
        square = step(
            "v",
            Message("Square for {name}", name=W.name),
            primed(v.symbol),
            Message("Adam also keeps a running average of the gradient's square."),
            Blend(v, gradient, SQUARE_MEMORY, round(1 - SQUARE_MEMORY, 9), squares=True),
        )
        update = AdamStep(W, mean, square, settings.learning_rate, training.epoch)
        sentence = Message(
            "Each weight steps against its average gradient, scaled by how large that tends to be."
        )
    step("new", Message("New {name}", name=W.name), primed(W.symbol), sentence, update)
