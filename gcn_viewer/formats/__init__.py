"""Reading and writing files and clipboard text. No Qt."""
