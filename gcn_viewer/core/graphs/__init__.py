"""Ready-made graphs, and places for their nodes."""
