"""From the columns of features to the points whose distances count as the truth."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import issparse

from tsne_core import imports
from tsne_core.names import listed
from tsne_core.reading.limits import check_dense
from tsne_core.reading.space import Space
from tsne_core.reading.table import Column, Table, rows_in_words

DOMINANT = 0.9  # the share of all variance from which a few columns decide the distances
SPARSE_COMPONENTS = 50


def feature_matrix(table: Table, features: list[str], columns: dict[str, Column]) -> Any:
    """The features side by side: dense, unless the table's are sparse."""
    if table.sparse is None:
        return np.array([columns[name].numbers for name in features]).T
    if beside := [name for name in features if name in columns]:
        raise ValueError(f"{listed(beside)} cannot be added to the features of a sparse matrix.")
    position = {name: index for index, name in enumerate(table.sparse_names)}
    wanted = [position[name] for name in features]
    return table.sparse if len(wanted) == table.sparse.shape[1] else table.sparse[:, wanted]


def find_faults(
    columns: list[Column], matrix: Any, features: list[str], rows: np.ndarray
) -> tuple[np.ndarray, list[str]]:
    """Which rows are complete, and a sentence for each column that has a gap."""
    complete, faults = np.ones(len(rows), dtype=bool), []

    def report(name: str, bad: np.ndarray, cell: str) -> None:
        complete[bad] = False
        what = f"holds {cell[:40]!r}, which is not a finite number" if cell else "is missing"
        also = f"; also {rows_in_words(rows[bad[1:]].tolist())}" if len(bad) > 1 else ""
        faults.append(f"Column {name!r}, row {rows[bad[0]]} {what}{also}.")

    for column in columns:
        if len(bad := np.flatnonzero(~column.finite)):
            report(column.name, bad, column.take(bad[:1]).text[0])
    if issparse(matrix) and not np.isfinite(matrix.data).all():
        by_column = matrix.tocsc()
        for index, name in enumerate(features):
            stored = slice(*by_column.indptr[index : index + 2])
            if (bad := ~np.isfinite(by_column.data[stored])).any():
                report(name, by_column.indices[stored][bad], str(by_column.data[stored][bad][0]))
    return complete, faults


def in_safe_units(matrix: Any, notes: list[str]) -> Any:
    """The matrix, rescaled if its squares would overflow or vanish."""
    largest = _largest(matrix)
    if largest == 0 or 1e-100 < largest < 1e100:
        return matrix
    notes.append(f"All values are divided by {largest:.3g}, which changes no ratio.")
    return matrix / largest


def variance_shares(matrix: Any) -> np.ndarray:
    """Each column's share of all the variance."""
    if issparse(matrix):
        with imports.ONE_AT_A_TIME:
            from sklearn.utils.sparsefuncs import mean_variance_axis

        variances = mean_variance_axis(matrix, axis=0)[1]
    else:
        # Less its first value, a constant column has no variance at all, not a rounding error.
        variances = np.array([(column.astype(float) - column[0]).var() for column in matrix.T])
    if not variances.any():
        raise ValueError("All rows are equal, so there is nothing to draw.")
    return variances / variances.sum()


def dominance_warning(shares: np.ndarray, features: list[str]) -> str | None:
    """A warning if one column, or up to three among ten times as many, carry nearly all."""
    order = np.argsort(-shares)
    count = int(np.searchsorted(shares[order].cumsum(), DOMINANT)) + 1
    if len(shares) == 1 or count > np.clip(len(shares) // 10, 1, 3):
        return None
    names, share = listed([features[index] for index in order[:count]]), shares[order[:count]].sum()
    if count == 1:
        who = f"Column {names} carries {share:.1%} of the variance, so it nearly decides"
    else:
        who = f"Columns {names} carry {share:.1%} of the variance, so they nearly decide"
    return f"{who} the distances alone. If the columns have different units, standardise them."


def _largest(matrix: Any) -> float:
    return max(float(matrix.max()), -float(matrix.min()))


def possible_space(space: Space, matrix: Any, notes: list[str]) -> Space:
    """The space asked for, with PCA added where sparse data needs it and left out where idle."""
    pca = space.pca
    if issparse(matrix) and not pca and matrix.shape[1] > SPARSE_COMPONENTS:
        pca = SPARSE_COMPONENTS
        notes.append("The matrix is sparse, so it is reduced with PCA and never made dense.")
    if pca and pca >= matrix.shape[1]:
        notes.append(f"PCA to {pca} would keep all {matrix.shape[1]} features, and is skipped.")
        pca = None
    pca = pca and min(pca, matrix.shape[0] - 1)  # n rows span no more than n − 1 directions
    check_dense(matrix.shape[0], pca or matrix.shape[1])
    return replace(space, pca=pca)
