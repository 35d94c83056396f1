"""Whole fits, from array to coordinates, against every other t-SNE that installs.

Name inputs to run only those: `python -m benchmarks.engine digits photos`.
"""

import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from statistics import median

import numpy as np
from sklearn.manifold import TSNE
from sklearn.manifold._t_sne import _joint_probabilities_nn
from sklearn.neighbors import kneighbors_graph

from benchmarks.inputs import branches, mixture, photos
from benchmarks.measuring import Targets, timed
from tsne_core import datasets, embed, metrics
from tsne_core.checks import unit_rows
from tsne_core.compiled.threads import CORES
from tsne_core.neighbours import nearest
from tsne_core.tsne.descent import Descent

LECTURE = (5, 30, 100)
# Each input, its perplexities, and how many times as fast as the fastest peer ours should be.
INPUTS = {
    "clusters": (lambda: datasets.gaps(seed=7).points, LECTURE, 7),
    "digits": (lambda: datasets.digits().points, LECTURE, 7),
    "noise": (lambda: datasets.noise(2000, 50, seed=7).points, LECTURE, 7),
    "branches": (lambda: branches(3000), LECTURE, 7),
    "photos": (lambda: photos(5000), LECTURE, 7),
    "cosine-768": (lambda: unit_rows(mixture(5000, 768)), (30,), 2),
    "mixture-20k": (lambda: mixture(20_000), (30,), 3),
    "photos-20k": (lambda: photos(20_000), (30,), 3),
    "mixture-100k": (lambda: mixture(100_000), (30,), 3),
}


def ours(points, perplexity):
    return embed(points, perplexity=perplexity).points


def scikit_learn(points, perplexity):
    return TSNE(perplexity=perplexity, random_state=0, n_jobs=CORES).fit_transform(points)


def open_tsne(points, perplexity):
    import openTSNE

    return np.array(openTSNE.TSNE(perplexity=perplexity, random_state=0, n_jobs=CORES).fit(points))


def manifolds(mode, points, perplexity):
    import manifolds_rs

    model = manifolds_rs.TSNE(perplexity=float(perplexity), approx=mode)
    return model.fit_transform(points.astype(np.float32))


def h2pack(points, perplexity):
    import tsne_h2pack

    model = tsne_h2pack.TSNE(
        perplexity=perplexity, random_state=0, n_jobs=CORES, knn_method="exact"
    )
    return model.fit_transform(points)


PEERS = {
    "scikit-learn": scikit_learn,
    "openTSNE": open_tsne,
    **{
        f"manifolds-rs {mode}": partial(manifolds, mode)
        for mode in ("barnes_hut", "qd", "fft", "fft_3k")
    },
    "tsne-h2pack": h2pack,
}


def judge_for(points, perplexity):
    """Scores a picture: its exact KL against scikit-learn's P, and its neighbours kept."""
    graph = kneighbors_graph(points, 3 * perplexity + 1, mode="distance", n_jobs=CORES)
    graph.data = graph.data**2 + 1e-30  # a stored zero must stay an edge
    p = _joint_probabilities_nn(graph, perplexity, 0).astype(np.float32)
    p.indices = p.indices.astype(np.int32)
    truth = nearest(points, 10).indices

    def judge(picture):
        kept = metrics.kept(truth, nearest(picture, 10).indices).mean()
        return Descent(p, picture, theta=0).divergence(), kept

    return judge


def passes(quality, reference):
    return quality[0] <= 1.01 * reference[0] and quality[1] >= reference[1] - 0.01


def race(points, perplexity, peers):
    """Each contender's seconds, KL and neighbours kept. A quick one gets the median of several."""
    judge, results = judge_for(points, perplexity), {}
    for name, fit in {"ours": ours, **peers}.items():
        seconds, picture = timed(fit, points, perplexity)
        repeats = 8 if seconds < 0.4 else 2 if seconds < 1.5 else 0
        seconds = median([seconds, *(timed(fit, points, perplexity)[0] for _ in range(repeats))])
        results[name] = (seconds, *judge(picture))
        print("  {:26}{:8.3f} s   KL {:.3f}   kept {:.3f}".format(name, *results[name]), flush=True)
    return results


def peak_gigabytes(name):
    ours(INPUTS[name][0](), 30)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (
        30 if sys.platform == "darwin" else 20
    )


def main():
    targets = Targets()
    names = sys.argv[1:] or list(INPUTS)
    if "mixture-100k" in names:  # first, as a new process starts with its parent's peak
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            peak = pool.submit(peak_gigabytes, "mixture-100k").result()
        targets.check(f"100,000 points take {peak:.2f} GB at the peak (target: 2)", peak < 2)
    for fit in (ours, *PEERS.values()):  # imports and compilation are not part of a fit
        fit(mixture(200), 5)
    ours(mixture(4000), 5)
    for name in names:
        make, perplexities, goal = INPUTS[name]
        points = make()
        is_large = len(points) >= 20_000
        peers = {peer: fit for peer, fit in PEERS.items() if not (is_large and fit is scikit_learn)}
        for perplexity in perplexities:
            print(f"{name}, {len(points):,} x {points.shape[1]}, perplexity {perplexity}")
            results = race(points, perplexity, peers)
            (seconds, *quality), reference = results.pop("ours"), results[next(iter(peers))][1:]
            # At lecture sizes, even a peer that cuts quality has to be beaten.
            equals = [peer for peer in peers if passes(results[peer][1:], reference)]
            rivals = list(peers) if goal == 7 else equals
            rival = min(rivals, key=lambda peer: results[peer][0])
            ratio = results[rival][0] / seconds
            targets.check(f"{ratio:.1f}x {rival} (target: {goal}x)", ratio >= goal)
            equal = min(equals, key=lambda peer: results[peer][0])
            print(
                f"       {results[equal][0] / seconds:.1f}x {equal}, the fastest at equal quality"
            )
            excess, gain = quality[0] / reference[0] - 1, quality[1] - reference[1]
            targets.check(f"KL {excess:+.1%}, kept {gain:+.3f}", passes(quality, reference))
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
