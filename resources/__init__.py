"""What the app loads: examples, fonts, the icon and the style sheet."""
