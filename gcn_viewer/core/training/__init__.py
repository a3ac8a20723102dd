"""Training: the same forward pass, its record walked backwards, and the update."""
