"""From distances to P: how strongly each pair of points wants to be drawn together."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from tsne_core.compiled.kernel import kernel, unsigned
from tsne_core.compiled.maths import ONE, ZERO, exp, f32, log
from tsne_core.compiled.threads import run_together, split
from tsne_core.neighbours import Neighbours

MOST_TRIES = 60
TOLERANCE = 1e-4  # in entropy, so perplexity is met to one part in ten thousand


def neighbours_needed(perplexity: float, count: int) -> int:
    """Beyond three times the perplexity, a Gaussian has next to no weight left."""
    return min(int(3 * perplexity + 1), count - 1)


@kernel
def search_precision(
    squared_distances: np.ndarray, perplexity: float, row: np.ndarray, tries: np.ndarray
) -> int:
    """Fill `row` with one point's p(j|i), from a Gaussian of just the right width.

    Each try's precision, 1 / 2σ², and the perplexity it gave go into `tries`. Returns their count.
    """
    k = unsigned(len(row))
    # Subtracting the least distance changes no probability, and stops every weight underflowing.
    least = squared_distances[0]
    unit = squared_distances[min(int(perplexity), len(row) - 1)] - least
    if unit <= 0:
        unit = max(squared_distances[-1] - least, 1e-300)
    excess = np.empty(k, f32)
    for j in range(k):
        excess[j] = min((squared_distances[j] - least) / unit, 1e15)

    target = np.log(perplexity)
    precision, low, high = f32(3), ZERO, f32(1e15)
    for attempt in range(MOST_TRIES):
        total, first_moment, second_moment = ZERO, ZERO, ZERO
        for j in range(k):
            energy = min(precision * excess[j], f32(60))
            row[j] = exp(-energy)
            total += row[j]
            first_moment += row[j] * energy
            second_moment += row[j] * energy * energy
        mean = first_moment / total
        entropy = log(total) + mean
        tries[attempt, 0], tries[attempt, 1] = precision / unit, np.exp(entropy)
        variance = second_moment / total - mean * mean
        # With tied distances the target can be out of reach; then nothing changes any more.
        if abs(entropy - target) < TOLERANCE or (variance < 1e-12 and entropy > target):
            break
        low, high = (precision, high) if entropy > target else (low, precision)
        # Newton's step: entropy falls with log(precision) at a rate equal to the variance.
        step = min(max((entropy - target) / max(variance, 1e-12), -2.0), 2.0)
        precision = f32(precision * np.exp(step))
        if not low < precision < high:
            precision = (low + high) / f32(2)
    for j in range(k):
        row[j] *= ONE / total
    return attempt + 1


@kernel
def _search_rows(
    squared_distances: np.ndarray,
    perplexity: float,
    rows: np.ndarray,
    precisions: np.ndarray,
    start: int,
    stop: int,
) -> None:
    tries = np.empty((MOST_TRIES, 2))
    for i in range(start, stop):
        count = search_precision(squared_distances[i], perplexity, rows[i], tries)
        precisions[i] = tries[count - 1, 0]


def conditional(squared_distances: np.ndarray, perplexity: float) -> tuple[np.ndarray, np.ndarray]:
    """Each point's p(j|i) over its neighbours, and the bandwidth σ of its Gaussian."""
    squared_distances = np.ascontiguousarray(squared_distances)
    rows = np.empty(squared_distances.shape, f32)
    precisions = np.empty(len(rows))
    arguments = (squared_distances.view(), float(perplexity), rows, precisions)
    arguments[0].flags.writeable = False  # as cached arrays are: one compilation serves both
    run_together(split(len(rows), _search_rows, *arguments))
    return rows, np.sqrt(0.5 / precisions)


def joint(neighbours: Neighbours, perplexities: Sequence[float]) -> csr_array:
    """The symmetric P, which sums to one. Several perplexities give the average of their Ps."""
    count, k = neighbours.indices.shape
    rows = sum(conditional(neighbours.squared_distances, each)[0] for each in perplexities)
    weights = np.ravel(rows) / f32(2 * count * len(perplexities))
    row_starts = np.arange(0, count * k + 1, k, dtype=np.int32)
    one_way = csr_array((weights, neighbours.indices.ravel(), row_starts), shape=(count, count))
    back = one_way.tocsc()
    parts = _add_reverse(one_way.indices.copy(), weights, back.indptr, back.indices, back.data)
    return csr_array(parts, shape=(count, count))


@kernel
def _add_reverse(
    columns: np.ndarray,
    weights: np.ndarray,
    back_starts: np.ndarray,
    back_columns: np.ndarray,
    back_weights: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A matrix with equally long rows, plus its transpose. SciPy's own sum is slower."""
    count = len(back_starts) - 1
    k = len(columns) // count
    p, other = np.zeros(2 * len(columns), f32), np.empty(2 * len(columns), np.int32)
    starts = np.zeros(count + 1, np.int32)
    place_of = np.full(count, -1)  # where each column was last written
    end = 0
    for i in range(count):
        for entry in range(i * k, (i + 1) * k):
            other[end], p[end], place_of[columns[entry]] = columns[entry], weights[entry], end
            end += 1
        for entry in range(back_starts[i], back_starts[i + 1]):
            j = back_columns[entry]
            is_new = place_of[j] < starts[i]
            place = place_of[j] + is_new * (end - place_of[j])  # no branch to mispredict
            other[place] = j
            p[place] += back_weights[entry]
            end += is_new
        starts[i + 1] = end
    return p[:end], other[:end], starts
