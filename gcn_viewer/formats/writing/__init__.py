"""Taking matrices and graphs away: CSV, workbooks, .npz, LaTeX, edge lists and GraphML."""
