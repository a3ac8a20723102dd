"""The tables in which features, weights and edges are typed."""
