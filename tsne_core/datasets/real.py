"""Real data that ships with scikit-learn."""

from dataclasses import replace
from functools import cache

import numpy as np

from tsne_core import imports
from tsne_core.datasets.dataset import Dataset

DIGITS_CREDIT = "UCI optical digits, by E. Alpaydin and C. Kaynak (CC BY 4.0)"


@cache
def digits() -> Dataset:
    """1,797 handwritten digits as 64 raw pixels each."""
    with imports.ONE_AT_A_TIME:
        from sklearn.datasets import load_digits

    bundle = load_digits()
    images = (bundle.images * (255 / 16)).astype(np.uint8)
    for shared in (bundle.data, bundle.target, images):
        shared.flags.writeable = False
    return Dataset("Digits", bundle.data, bundle.target, tuple("0123456789"), images)


def first_digits(count: int = 600) -> Dataset:
    """The first `count` of the digits, for a page that needs several fits."""
    whole = digits()
    assert whole.images is not None
    points, labels, images = whole.points[:count], whole.labels[:count], whole.images[:count]
    return replace(whole, points=points, labels=labels, images=images)
