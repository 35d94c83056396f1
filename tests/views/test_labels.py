from dataclasses import replace

import numpy as np
import pytest

from tsne_core import datasets
from tsne_core.views.labels import group_names


def test_a_stray_point_does_not_carry_its_groups_name_away():
    data = datasets.blobs([200, 200], [1, 1], [0, 20], dimension=2)
    picture = data.points.copy()
    picture[0] = (0, 40)
    name = group_names(data, picture, above=True)[0]
    assert name.above
    assert np.linalg.norm(name.at - picture[1:200].mean(axis=0)) < 4


@pytest.mark.parametrize("above", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_a_name_stays_by_its_own_group_on_arcs_and_pieces(seed, above):
    random = np.random.default_rng(seed)
    turns = np.linspace(0, 1.8 * np.pi, 400) + random.uniform(0, 2 * np.pi)
    arc = 20 * np.column_stack([np.cos(turns), np.sin(turns)])
    pieces = np.repeat([[0, 0], [-8, 45]], [150, 50], axis=0)  # one is inside the arc
    picture = np.vstack([arc, pieces]) + random.standard_normal((600, 2))
    data = replace(datasets.blobs([300, 100, 200], [1] * 3, [0] * 3), points=picture)
    for name in group_names(data, picture, above=above):
        nearest = np.linalg.norm(picture - name.at, axis=1).argsort()[:3]
        assert name.text in {data.group_names[group] for group in data.labels[nearest]}
        assert name.at[1] < 30
