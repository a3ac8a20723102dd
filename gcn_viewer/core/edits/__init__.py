"""Edits: pure functions from a Project to a Project that share what they leave alone."""
