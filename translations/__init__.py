"""The gettext catalogues, and the code that keeps them in step with the source."""
