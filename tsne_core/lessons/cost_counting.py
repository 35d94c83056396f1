"""What the engine's repulsion costs on a picture, and how wrong it is."""

import time

import numpy as np
from scipy.sparse import csr_array

from tsne_core.compiled.tree import largest_cells
from tsne_core.tsne import forces
from tsne_core.tsne.descent import Descent


class Repulsion:
    """One step's push on every point of a picture, and the tree that it came from."""

    def __init__(self, points: np.ndarray, theta: float) -> None:
        no_springs = csr_array((len(points), len(points)), dtype=np.float32)
        self._descent = Descent(no_springs, points, theta)
        self.push = self._descent.forces()[1]
        self.tree = self._descent.tree
        self.buckets = largest_cells(self.tree, forces.BUCKET_SIZE)

    def rows_in(self, cell: int) -> np.ndarray:
        return self.tree.order[self.tree.start[cell] : self.tree.stop[cell]]

    def bucket_of(self, row: int) -> int:
        return next(bucket for bucket in self.buckets if row in self.rows_in(bucket))

    def cells(self, bucket: int) -> tuple[np.ndarray, np.ndarray]:
        """The cells that act on a bucket: near ones, point by point, and far ones, each as one."""
        cells, far = np.empty(len(self.push), np.uint32), np.empty(len(self.push), np.bool_)
        count = forces.walk(self.tree, np.uint32(bucket), self._descent.theta, cells, far)
        return cells[:count][~far[:count]], cells[:count][far[:count]]

    def terms(self, bucket: int) -> int:
        """How many pushes are added up for each point of a bucket."""
        near, far = self.cells(bucket)
        return int((self.tree.stop[near] - self.tree.start[near]).sum()) - 1 + len(far)

    def all_terms(self) -> int:
        return sum(self.terms(bucket) * len(self.rows_in(bucket)) for bucket in self.buckets)

    def error(self, exact: "Repulsion") -> float:
        """The size of the error over all points, as a share of the size of the exact push."""
        return float(np.linalg.norm(self.push - exact.push) / np.linalg.norm(exact.push))

    def seconds(self) -> float:
        """The time to grow the tree and find the push. The best of three, as others may be busy."""
        timings = []
        for _ in range(3):
            began = time.perf_counter()
            self._descent.forces()
            timings.append(time.perf_counter() - began)
        return min(timings)
