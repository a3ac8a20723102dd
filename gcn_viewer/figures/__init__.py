"""Pictures, slides, GIFs and worksheets, drawn by the painting code of the views."""
