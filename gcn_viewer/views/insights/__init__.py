"""Plots that show why a GCN behaves as it does. pyqtgraph is imported when one is first shown."""

# Before pyqtgraph, which takes whichever Qt binding it finds loaded.
import PySide6.QtCore  # noqa: F401
