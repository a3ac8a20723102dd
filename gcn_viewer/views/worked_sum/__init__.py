"""The arithmetic of the chosen cell."""
