"""Hard labels, and the saved project that holds them and every other feature of its format."""

from pathlib import Path

LABELS = ["=1+1", "<b>x</b>", r"\end{document}", "'); import os", "../x", '"a", &b %$#{0}', "東京"]
SAVED = Path(__file__).parent / "projects" / "format-1.gcnv"
