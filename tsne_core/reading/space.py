"""Which distances count as the truth."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import issparse

from tsne_core import imports


@dataclass(frozen=True)
class Space:
    """Steps applied in this order. With none, the truth is the rows as given."""

    standardise: bool = False
    cosine: bool = False
    pca: int | None = None  # how many principal components to keep

    def __post_init__(self) -> None:
        if self.pca is not None and self.pca < 1:
            raise ValueError(f"PCA must keep at least 1 component, not {self.pca}.")

    def __str__(self) -> str:
        steps = [
            "standardising each column" * self.standardise,
            "scaling each row to length 1" * self.cosine,
            f"keeping {self.pca} principal components" * bool(self.pca),
        ]
        done = ", then ".join(filter(None, steps))
        rows = f"the rows after {done}" if done else "the rows as given"
        return f"Euclidean distance between {rows}{' (cosine distance)' * self.cosine}"

    def apply(self, matrix: Any, rows: np.ndarray) -> np.ndarray:
        """Dense points whose Euclidean distances are this space's. `rows` is for messages."""
        if issparse(matrix) and not self.pca:
            matrix = matrix.toarray()  # one that is too wide for this is always given PCA
        if self == Space():
            return matrix
        with imports.ONE_AT_A_TIME:
            from sklearn.decomposition import PCA
            from sklearn.preprocessing import normalize, scale

        matrix = matrix.astype(np.float64)
        if self.standardise:
            # Distances ignore the mean, so a sparse matrix can keep its zeros.
            matrix = scale(matrix, with_mean=not issparse(matrix))
        if self.cosine:
            if len(zero := np.flatnonzero(abs(matrix).sum(axis=1) == 0)):
                raise ValueError(f"Row {rows[zero[0]]} is all zeros, so it has no cosine distance.")
            matrix = normalize(matrix)
        if self.pca:
            solver = "arpack" if issparse(matrix) else "auto"
            matrix = PCA(self.pca, svd_solver=solver, random_state=0).fit_transform(matrix)
        return matrix
