"""Timings of the finished features, through the window, the command line and the API."""
