"""t-SNE, one module per stage: affinities, start, forces, descent."""
