"""What the engine's repulsion costs on a picture, and how wrong it is."""

import time

import numpy as np
from scipy.sparse import csr_array

from tsne_core.tsne.descent import Descent
from tsne_core.tsne.repulsion import walk


class Repulsion:
    """One step's push on every point of a picture, and the tree that it came from."""

    def __init__(self, points: np.ndarray, theta: float) -> None:
        no_springs = csr_array((len(points), len(points)), dtype=np.float32)
        self._descent = Descent(no_springs, points, theta)
        self.push = self._descent.forces()[1]
        self._field = self._descent.field
        self.tree = self._field.tree
        self.buckets = self._field.buckets[: self._field.bucket_count[0]]

    def rows_in(self, cell: int) -> np.ndarray:
        return self.tree.order[self.tree.start[cell] : self.tree.stop[cell]]

    def bucket_of(self, row: int) -> int:
        return next(bucket for bucket in self.buckets if row in self.rows_in(bucket))

    def sources(self, bucket: int) -> tuple[np.ndarray, np.ndarray]:
        """What pushes a bucket: the rows that act one by one, its own too, and the far cells."""
        count = len(self.push)
        listed = np.empty(count, np.uint32)
        listed = listed[: walk(self._field, np.uint32(bucket), self._descent.theta, listed)]
        near = self.tree.order[listed[listed < count]]
        return np.concatenate([self.rows_in(bucket), near]), listed[listed >= count] - count

    def terms(self, bucket: int) -> int:
        """How many pushes are added up for each point of a bucket."""
        near, far = self.sources(bucket)
        return len(near) - 1 + len(far)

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
            self._descent.place(self._descent.points)
            timings.append(time.perf_counter() - began)
        return min(timings)
