"""What the panels share: the theme, typesetting, and small controls."""
