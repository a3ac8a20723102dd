"""The engine and the project it computes: NumPy and SciPy, no Qt and no files."""
