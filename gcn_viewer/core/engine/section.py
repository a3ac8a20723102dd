"""The part of a trace in which one convention prepares the graph."""

from dataclasses import dataclass

from gcn_viewer.core.engine.library_code import preparation_code
from gcn_viewer.core.engine.tape import Tape
from gcn_viewer.core.engine.trace import Heading
from gcn_viewer.core.messages import Message
from gcn_viewer.core.model.convention import Convention


@dataclass(frozen=True)
class Section:
    tape: Tape
    convention: Convention
    layer_number: int
    """For the first convention 1, and else the layer whose number marks the names: A_norm_2."""

    def begin(self, role: str, name: Message) -> None:
        number, code = self.layer_number, preparation_code(self.convention, role)
        if number == 1:
            self.tape.begin(Heading((None, role), name, name, Message("Prepare the graph"), code))
            return
        self.tape.begin(
            Heading(
                (self.tape.project.layers[number - 1].id, role),
                name,
                Message("{step} for layer {number}", step=name, number=number),
                Message("Prepare for layer {number}", number=number),
                code,
            )
        )

    def name(self, name: str) -> str:
        return name if self.layer_number == 1 else f"{name}_{self.layer_number}"
