"""The panels. Each paints a Scene and turns input into edits and selections."""
