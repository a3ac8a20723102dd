"""The current step: its sentence, its formula and its matrices."""
