import numpy as np

from tsne_core import datasets
from tsne_core.views import panels


def test_a_stray_point_does_not_carry_its_groups_name_away():
    data = datasets.blobs([200, 200], [1, 1], [0, 20], dimension=2)
    picture = data.points.copy()
    picture[0] = (0, 40)
    name = panels.group_names(data, picture, above=True)[0]
    assert name.above
    assert np.linalg.norm(name.at - picture[1:200].mean(axis=0)) < 4
