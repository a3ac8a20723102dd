"""Other ways to compute a project: set beside it, or searched for one that gives some numbers."""
