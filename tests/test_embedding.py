import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import numpy as np
import openTSNE
import pytest
from sklearn.manifold import TSNE
from sklearn.metrics import silhouette_score
from threadpoolctl import threadpool_info

from tsne_core import datasets, embed, metrics
from tsne_core.compiled import threads
from tsne_core.neighbours import nearest
from tsne_core.tsne import descent

DIGITS = datasets.digits()
TWO = datasets.clusters(2, 60)


def kept(data, picture):
    return metrics.kept(nearest(data, 10).indices, nearest(picture, 10).indices).mean()


def assert_sound(picture, labels=TWO.labels):
    """Finite, spread out, and with every point nearest to one of its own group."""
    assert np.isfinite(picture).all()
    assert picture.std() > 0.1
    assert (labels[nearest(picture[: len(labels)], 1).indices[:, 0]] == labels).all()


class TestTheArticlesFigures:
    def test_data_and_pca(self):
        sizes, gaps = datasets.sizes(), datasets.gaps()
        assert metrics.radius_ratio(sizes.points, sizes.labels) == pytest.approx(10.06, abs=0.01)
        assert metrics.gap_ratio(gaps.points, gaps.labels) == pytest.approx(9.84, abs=0.01)
        by_sizes, by_gaps, by_digits = (
            embed(d.points, "pca").points for d in (sizes, gaps, DIGITS)
        )
        assert metrics.radius_ratio(by_sizes, sizes.labels) == pytest.approx(10.71, abs=0.01)
        assert metrics.gap_ratio(by_gaps, gaps.labels) == pytest.approx(9.85, abs=0.01)
        assert kept(DIGITS.points, by_digits) == pytest.approx(0.118, abs=0.01)
        rank = metrics.class_distance_rank(DIGITS.points, by_digits, DIGITS.labels)
        assert rank == pytest.approx(0.815, abs=0.01)

    @pytest.mark.parametrize(
        ("perplexity", "low", "high"), [(5, 0.85, 1.15), (30, 0.9, 1.25), (100, 1.15, 1.8)]
    )
    def test_sizes_and_gaps(self, perplexity, low, high):
        sizes, gaps = datasets.sizes(), datasets.gaps()
        by_sizes, by_gaps = (embed(d.points, perplexity=perplexity).points for d in (sizes, gaps))
        assert 0.9 <= metrics.radius_ratio(by_sizes, sizes.labels) <= 1.1
        assert low <= metrics.gap_ratio(by_gaps, gaps.labels) <= high

    def test_digits(self):
        from_pca = embed(DIGITS.points).points
        random = [embed(DIGITS.points, init="random", seed=seed).points for seed in range(5)]

        def rank(first, second):
            return metrics.class_distance_rank(first, second, DIGITS.labels)

        assert all(0.575 <= kept(DIGITS.points, each) <= 0.6 for each in [from_pca, *random])
        assert 0.78 <= rank(DIGITS.points, from_pca) <= 0.85
        assert all(0.45 <= rank(DIGITS.points, each) <= 0.82 for each in random)
        assert min(rank(*pair) for pair in combinations(random, 2)) < 0.8


class TestAgainstOpenTsne:
    def test_tails_separate_sub_clusters_alike(self):
        classes, halves = np.divmod(np.arange(1000) // 50, 2)
        data = np.random.default_rng(0).standard_normal((1000, 20))
        data[np.arange(1000), classes] += 4
        data[np.arange(1000), 10 + classes] += 4 * halves - 2

        def separation(picture):
            return np.mean(
                [silhouette_score(picture[classes == c], halves[classes == c]) for c in range(10)]
            )

        for tail in (0.5, 1, 100):
            model = openTSNE.TSNE(
                perplexity=50, dof=tail, negative_gradient_method="bh", random_state=0
            )
            ours = embed(data, perplexity=50, tail=tail).points
            assert separation(ours) == pytest.approx(
                separation(np.array(model.fit(data))), abs=0.06
            )

    def test_multi_scale_keeps_neighbours_and_distances_alike(self):
        data = DIGITS.points
        both = openTSNE.affinity.Multiscale(data, [30, 200], method="exact")
        model = openTSNE.TSNE(negative_gradient_method="bh", random_state=0)
        theirs = np.array(model.fit(data, affinities=both))
        ours = embed(data, second_perplexity=200).points
        assert kept(data, ours) == pytest.approx(kept(data, theirs), abs=0.01)
        ranks = [metrics.distance_rank(data[:1000], each[:1000]) for each in (ours, theirs)]
        assert ranks[0] == pytest.approx(ranks[1], abs=0.05)


@pytest.mark.parametrize("method", ["tsne", "sklearn-tsne", "pca"])
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (
            np.where(np.arange(1200).reshape(120, 10) == 32, np.nan, TWO.points),
            "NaN.*row 3, column 2",
        ),
        (np.vstack([TWO.points, np.full(10, -np.inf)]), "infinity at row 120"),
        (TWO.points[:4], "4 rows; at least 5"),
        (np.ones((50, 3)), "All rows are equal"),
        (np.arange(50.0), "rows and columns"),
        ([["a", "b"]] * 50, "real numbers"),
        (TWO.points * 1j, "real numbers"),
    ],
)
def test_unusable_data_is_refused_by_cause(method, data, cause):
    with pytest.raises(ValueError, match=cause):
        embed(data, method)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"perplexity": 120}, "perplexity of 120 is too large for 120 points"),
        ({"perplexity": 120, "method": "sklearn-tsne"}, "too large"),
        ({"second_perplexity": 500}, "perplexity of 500 is too large"),
        ({"perplexity": float("nan")}, "perplexity must be a number"),
        ({"perplexity": 0}, "perplexity must be a number of at least 1"),
        ({"seed": -1}, "seed must be a whole number"),
        ({"method": "magic"}, "method must be one of"),
        ({"init": "spectral"}, "init must be one of pca, random"),
        ({"metric": "taxi"}, "metric must be"),
        ({"method": "sklearn-tsne", "tail": 0.5}, "no tail setting"),
    ],
)
def test_unusable_settings_are_refused_by_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        embed(TWO.points, **options)


def test_too_much_work_is_refused_before_it_starts():
    with pytest.raises(ValueError, match="pairs; the limit is"):
        embed(np.arange(20_000.0)[:, None], theta=0)


AWKWARD = {
    "duplicate rows": np.repeat(TWO.points[::20], 20, axis=0),
    "two distinct rows": np.repeat(TWO.points[::60], 60, axis=0),
    "constant columns": np.hstack([TWO.points, np.full((120, 3), 1e12)]),
    "one feature": TWO.points[:, :1],
    "far outlier": np.vstack([TWO.points, np.full(10, 1e12)]),
    "tiny": TWO.points * 1e-200,
    "huge": TWO.points * 1e200,
    "huge float32": (TWO.points * 1e30).astype(np.float32),
    "far from the origin": TWO.points + 1e10,
    "whole numbers in columns": np.asfortranarray(TWO.points.astype(int)),
}


@pytest.mark.parametrize("init", ["pca", "random"])
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_gives_a_sound_picture(name, init):
    assert_sound(embed(AWKWARD[name], init=init).points)


@pytest.mark.parametrize("name", ["one feature", "tiny", "huge", "far from the origin"])
def test_the_other_methods_take_awkward_data_too(name):
    assert_sound(embed(AWKWARD[name], "sklearn-tsne").points)
    first_axis = embed(AWKWARD[name], "pca").points[:, 0]
    assert abs(np.corrcoef(first_axis / first_axis.max(), TWO.points[:, 0])[0, 1]) > 0.99


@pytest.mark.parametrize("count", [5, 6, 17, 120])
def test_every_perplexity_that_the_data_allows_is_finite(count):
    for perplexity in (1, 2.5, count - 1):
        run = embed(TWO.points[:count], perplexity=perplexity)
        assert np.isfinite(run.frames).all()
        assert -1e-4 < run.kl < run.kl_curve[0] + 1e-3


def test_a_pca_start_tears_a_path_about_as_rarely_as_scikit_learns():
    paths = [datasets.trajectory(seed=seed).points for seed in range(4)]
    ours, theirs = (
        np.mean([len(metrics.tears(embed(path, method, perplexity=5).points)) for path in paths])
        for method in ("tsne", "sklearn-tsne")
    )
    assert ours <= theirs + 1.5


def test_clusters_drawn_tiny_keep_their_inner_order_as_with_exact_forces():
    data = datasets.shape("three-clusters").points
    usual, exact = (kept(data, embed(data, perplexity=100, theta=each).points) for each in (0.5, 0))
    assert usual > exact - 0.05


def test_a_run_records_its_descent():
    run = embed(TWO.points, steps=123)
    assert run.frames.shape == (len(run.frame_steps), 120, 2)
    assert (run.frame_steps[0], run.frame_steps[-1]) == (0, 123)
    assert np.array_equal(run.frames[-1], run.points)
    assert run.kl == run.kl_curve[-1] < run.kl_curve[0] / 2


def test_the_seed_matters_under_a_random_start_only():
    def same(init):
        return np.array_equal(*(embed(TWO.points, init=init, seed=s).points for s in (0, 1)))

    assert same("pca")
    assert not same("random")


def test_cosine_ignores_the_length_of_rows():
    directions = TWO.points - TWO.points.mean(axis=0)
    lengths = np.random.default_rng(0).lognormal(0, 3, (120, 1))
    assert_sound(embed(directions * lengths, metric="cosine").points)


def test_progress_rises_and_can_cancel():
    seen = []
    embed(TWO.points, progress=seen.append)
    assert seen == sorted(seen)
    assert (seen[0], seen[-1]) == (0, 1)

    def stop_half_way(done):
        if 0.5 < done < 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        embed(TWO.points, progress=stop_half_way)


def test_the_picture_does_not_depend_on_threads(monkeypatch):
    data = datasets.clusters(4, descent.POINTS_PER_THREAD).points
    with ThreadPoolExecutor(4) as pool:
        pictures = list(pool.map(lambda _: embed(data).points, range(3)))
        monkeypatch.setattr(threads, "_helpers", pool)
        for cores in (1, 2, 5):
            monkeypatch.setattr(threads, "CORES", cores)
            pictures.append(embed(data).points)
    assert all(np.array_equal(picture, pictures[0]) for picture in pictures)


def test_fits_in_several_threads_leave_the_blas_threads_as_they_were():
    before = threadpool_info()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: embed(DIGITS.points, "pca"), range(40)))
    assert threadpool_info() == before


def test_a_seed_gives_the_start_that_scikit_learn_draws(monkeypatch):
    monkeypatch.setattr(TSNE, "_tsne", lambda *_, X_embedded, **__: X_embedded)
    theirs = TSNE(init="random", random_state=7).fit_transform(TWO.points)
    assert embed(TWO.points, init="random", seed=7).frames[0] == pytest.approx(theirs)


def test_freshly_compiled_and_cached_kernels_draw_the_same_picture(tmp_path):
    code = "from tsne_core import datasets, embed; print(embed(datasets.gaps().points).points)"
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    fresh, cached = (subprocess.check_output([sys.executable, "-c", code], env=env) for _ in "12")
    assert fresh == cached


def test_the_core_needs_no_streamlit():
    code = (
        "import sys, tsne_core; assert 'numba' not in sys.modules;"
        "tsne_core.embed([[i, i * i] for i in range(9)], perplexity=2);"
        "assert 'streamlit' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
