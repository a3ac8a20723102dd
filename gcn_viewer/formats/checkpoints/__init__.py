"""Trained weights as torch saves them, read without torch."""
