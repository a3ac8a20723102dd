"""A project as a script that computes it again, and asserts the values that the app shows."""
