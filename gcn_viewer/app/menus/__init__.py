"""Everything that the window can do, as records: a file for each menu."""
