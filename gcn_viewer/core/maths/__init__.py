"""Expressions: typed, evaluated, and written out."""
