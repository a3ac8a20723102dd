"""The application: its actions, its dialogs, and a window that wires the panels together."""
