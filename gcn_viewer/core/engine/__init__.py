"""The forward pass, recorded so that every cell can explain itself."""
