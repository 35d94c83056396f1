"""t-SNE, one module per stage: affinities, start, attraction, repulsion, movement, descent."""
