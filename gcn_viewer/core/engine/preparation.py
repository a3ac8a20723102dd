"""From A to A_norm: direction, self-loops, and then each scaling of the convention."""

from gcn_viewer.core.engine.graph_operations import (
    AddLoops,
    Identity,
    KeptLoops,
    ReplaceLoops,
    Symmetrise,
    Transpose,
)
from gcn_viewer.core.engine.matrix import Matrix, Operation
from gcn_viewer.core.engine.normalising import Normalising
from gcn_viewer.core.engine.operations import Copy
from gcn_viewer.core.engine.refusals import refuse_loops_without_normalisation
from gcn_viewer.core.engine.section import Section
from gcn_viewer.core.engine.tape import Tape
from gcn_viewer.core.maths.notation import (
    COMMA,
    Brackets,
    Letter,
    Notation,
    Plain,
    Scripts,
    Word,
    numeral,
    row,
)
from gcn_viewer.core.maths.rounding import shortest
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.convention import Convention

_A_TRANSPOSED = Scripts(Letter("A"), above=Word("T"))


def prepared(tape: Tape, convention: Convention, layer_number: int) -> Matrix:
    """A_norm, from the steps that all layers with one convention share."""
    if convention not in tape.prepared:
        section = Section(tape, convention, layer_number if tape.prepared else 1)
        result = _self_loops(section, _directed(section, tape.matrices["A"]))
        for number, scaling in enumerate(scalings := convention.scalings, start=1):
            result = Normalising(section, scaling, is_last=number == len(scalings)).run(result)
        tape.prepared[convention] = result
    return tape.prepared[convention]


def _directed(section: Section, A: Matrix) -> Matrix:
    """A with a row for each receiver."""
    tape, direction = section.tape, section.convention.direction
    if direction == "against" or not tape.project.edges.directed:
        return A
    if direction == "along":
        section.begin("transpose", Message("Transpose"))
        meaning = Message("A transposed: a row for each receiver, a column for each sender")
        result = tape.record(section.name("A_T"), _A_TRANSPOSED, meaning, Transpose(A))
        sentence = Message(
            "Messages follow the arrows, so each row must list what a node receives."
        )
        formula = row(result.entry("ij"), "=", A.entry("ji"))
    else:
        section.begin("symmetrise", Message("Symmetrise"))
        meaning = Message("A without its directions")
        result = tape.record(section.name("A_sym"), Letter("S"), meaning, Symmetrise(A))
        sentence = Message("Directions are dropped: every edge leads both ways.")
        formula = row(result.link, "=", Word("max"), Brackets(row(A.link, COMMA, _A_TRANSPOSED)))
    tape.show(sentence, formula, (A, "→", result), result=result, on_edges=result)
    return result


def _self_loops(section: Section, A: Matrix) -> Matrix:
    tape, convention, edges = section.tape, section.convention, section.tape.project.edges
    section.begin("self-loops", Message("Self-loops"))
    refuse_loops_without_normalisation(tape, convention)
    weight = convention.new_loop_weight(weighted=edges.weighted) * convention.self_loops
    # On a graph with no loops of its own, every rule for them comes to the same.
    rule = convention.old_loops if edges.has_loops else "add"

    def finish(operation: Operation, formula: Notation, *operands: Matrix | str) -> Matrix:
        meaning = Message("The adjacency matrix after the self-loop step")
        A_tilde = tape.record(section.name("A_tilde"), Letter("A", "tilde"), meaning, operation)
        sentence = _loop_sentence(section, rule, weight)
        formula = row(A_tilde.link, "=", formula)
        tape.show(sentence, formula, (*operands, A_tilde), result=A_tilde, on_edges=A_tilde)
        return A_tilde

    if not convention.self_loops and rule != "remove":
        return finish(Copy(A), A.link, A, "=")
    if rule == "keep":
        meaning = Message("Each node's own loop, or a new one where it has none")
        loops = tape.make(
            section.name("L"), Letter("L"), meaning, KeptLoops(edges, A.shape[0], weight)
        )
    else:
        multiple = Plain("") if weight == 1 else numeral(shortest(weight))
        meaning = Message("The new self-loops: one weight on the diagonal for each node")
        loops = tape.make(
            section.name("I"), row(multiple, Letter("I")), meaning, Identity(A.shape[0], weight)
        )
    if rule == "add":
        return finish(AddLoops(A, loops), row(A.link, "+", loops.link), A, "+", loops, "=")
    formula = row(A.link, "−", Word("diag"), Brackets(A.link), "+", loops.link)
    return finish(ReplaceLoops(A, loops), formula, A, ",", loops, "→")


def _loop_sentence(section: Section, rule: str, weight: float) -> Message:
    convention = section.convention
    if not convention.self_loops:
        if rule == "remove":
            return Message("The graph's own loops are removed, and no new ones are added.")
        return Message("Self-loops are off, so a node hears only its neighbours.")
    if weight != convention.loop_weight:
        return Message(
            "No edge weights are passed, so each loop weighs 1, although {weight} was asked for.",
            weight=shortest(float(convention.loop_weight)),
        )
    if rule == "keep":
        return Message("A node that has a loop keeps it as it is. Only the others get a new one.")
    if rule == "remove":
        return Message("The graph's own loops are removed, and then every node gets a new one.")
    if section.tape.project.edges.has_loops:
        return Message("Every node gets a new edge to itself, on top of any loop that it has.")
    return Message("Every node gets an edge to itself, so that it will keep its own features.")
