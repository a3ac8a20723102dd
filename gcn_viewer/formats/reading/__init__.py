"""Reading users' own graphs, features and weights: first as tables, then for their meaning."""
