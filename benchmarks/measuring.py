"""What the benchmarks share."""

import time
from statistics import median

import psutil
from sklearn.manifold import TSNE

from tsne_core import datasets
from tsne_core.cache import MEGABYTE


def timed(function, *args, **kwargs):
    """The seconds that a call takes, and its result."""
    began = time.perf_counter()
    result = function(*args, **kwargs)
    return time.perf_counter() - began, result


def reference_fit():
    """The yardstick: the median seconds of three scikit-learn fits of the digits."""
    seconds = median(timed(TSNE().fit, datasets.digits().points)[0] for _ in range(3))
    print(f"scikit-learn fits the digits in {seconds:.2f} s", flush=True)
    return seconds


def megabytes(pid):
    """The memory that a process holds, without its children, such as UMAP's worker."""
    return psutil.Process(pid).memory_info().rss / MEGABYTE


class Targets:
    """Prints each result with its verdict, and remembers whether any missed."""

    def __init__(self):
        self.missed = 0

    def check(self, text, is_met):
        print(f"{'met   ' if is_met else 'MISSED'} {text}", flush=True)
        self.missed += not is_met
