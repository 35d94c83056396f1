"""Where a group's name goes on a picture, so that nobody has to tell colours apart."""

import numpy as np
from scipy.spatial.distance import cdist

from tsne_core.datasets import Dataset
from tsne_core.views.board import Label
from tsne_core.views.colours import GROUP_COLOURS

MOST_LABELS = 30
HALF_A_LABEL = 0.06  # of the picture's side


def group_names(dataset: Dataset, points: np.ndarray, *, above: bool = False) -> list[Label]:
    """The names of the largest groups: on each one, or above it where there is room."""
    groups, counts = np.unique(dataset.labels, return_counts=True)
    if len(groups) == 1:
        return []
    flat = points[:, :2]
    side, others = np.ptp(flat, axis=0).max(), flat if above else None
    return [
        name_of(flat[dataset.labels == group], dataset.group_names[group], group, side, others)
        for group in groups[np.argsort(-counts, kind="stable")][:MOST_LABELS]
    ]


def name_of(
    members: np.ndarray, name: str, shade: int, side: float, others: np.ndarray | None
) -> Label:
    """A name on its group. Given `others`, it goes above the group, unless it lands on them."""
    colour, reach = GROUP_COLOURS[shade % len(GROUP_COLOURS)], HALF_A_LABEL * side
    heart = _heart(members, reach)
    if others is not None:
        top = _top(members, heart, reach)
        x, y = (others - top).T
        if ((abs(x) < reach) & (y > 0) & (y < 2 * reach)).sum() < 3:
            return Label(top, name, colour, above=True)
    return Label(heart, name, colour)


def _heart(members: np.ndarray, reach: float) -> np.ndarray:
    """The middle of a group; or its most crowded spot, if the middle is empty, as an arc's is."""
    sample = members[:: len(members) // 100 + 1]
    spots = np.vstack([np.median(members, axis=0), sample])
    crowds = (cdist(spots, sample) <= reach).sum(axis=1)
    return spots[0 if 4 * crowds[0] >= crowds.max() else crowds.argmax()]


def _top(members: np.ndarray, heart: np.ndarray, reach: float) -> np.ndarray:
    """Go up from the heart to the first gap: a stray beyond it would carry the name far away."""
    heights = members[abs(members[:, 0] - heart[0]) < reach, 1]
    heights = np.sort([heart[1], *heights[heights > heart[1]]])
    return np.array([heart[0], heights[np.argmax(np.diff(heights, append=np.inf) > 2 * reach)]])
