import numpy as np
import openTSNE
import pytest

from tests.lessons.scenes import figures, headlines, numbers, scene
from tsne_core import runner
from tsne_core.lessons import remedies
from tsne_core.lessons.remedy_trials import REMEDIES, TRIALS, result, settings_of

# What holds on every sample. The other cells change little, or by luck.
CLAIMS = [
    ("random-start", "trajectory", "worse"),
    ("pca-start", "trajectory", "helps"),
    ("pca-start", "sizes", "same"),
    ("large-perplexity", "trajectory", "repairs"),
    ("large-perplexity", "sizes", "same"),
    ("large-perplexity", "digits", "worse"),
    ("multi-scale", "trajectory", "repairs"),
    ("multi-scale", "digits", "same"),
    ("exaggeration", "digits", "worse"),
    ("heavy-tails", "tears", "worse"),
    ("pca", "sizes", "repairs"),
    ("pca", "gaps", "repairs"),
    ("pca", "digits", "worse"),
]


@pytest.mark.parametrize(("remedy", "trial", "verdict"), CLAIMS)
def test_what_each_remedy_repairs_and_damages(remedy, trial, verdict):
    assert {result(remedy, trial, seed).verdict for seed in (1, 2, 3)} == {verdict}


@pytest.mark.parametrize("remedy", ["large-perplexity", "multi-scale"])
def test_wide_neighbourhoods_restore_the_gaps_only_in_part(remedy):
    found = result(remedy, "gaps", 1)
    assert 2 < found.value < 0.7 * found.truth


def test_umap_equalises_sizes_too_and_densmap_restores_a_part():
    umap, densmap = (result(remedy, "sizes", 1) for remedy in ("umap", "densmap"))
    assert (umap.verdict, densmap.verdict) == ("same", "helps")


def by_opentsne(remedy, trial):
    settings, data = settings_of(remedy, trial, 1), TRIALS[trial].data(1)
    p = openTSNE.affinity.Multiscale(data.points, list(settings.perplexities), method="exact")
    model = openTSNE.TSNE(
        initialization=settings.init,
        exaggeration=settings.lasting_exaggeration,
        dof=settings.tail,
        negative_gradient_method="bh",
        random_state=1,
    )
    return TRIALS[trial].measure(data, np.array(model.fit(data.points, affinities=p)))


@pytest.mark.parametrize(
    ("remedy", "trial"),
    [
        ("random-start", "trajectory"),
        ("large-perplexity", "digits"),
        ("multi-scale", "trajectory"),
        ("exaggeration", "digits"),
        ("heavy-tails", "tears"),
    ],
)
def test_opentsne_gets_the_same_verdict(remedy, trial):
    ours = result(remedy, trial, 1)
    value, before = (by_opentsne(each, trial) for each in (remedy, REMEDIES[remedy].against))
    assert TRIALS[trial].verdict(value, before, ours.truth) == ours.verdict


def test_a_verdict_counts_overshooting_as_a_fault():
    verdicts = [TRIALS["gaps"].verdict(value, 2, 10) for value in (1, 2.2, 5, 9.5, 30, 200)]
    assert verdicts == ["worse", "same", "helps", "repairs", "helps", "worse"]


def test_a_cell_its_picture_and_the_scene_show_the_same_figure():
    for trial, found in remedies.scorecard(["heavy-tails"], 1)["heavy-tails"].items():
        shown = numbers(TRIALS[trial].spell(found.value))
        assert headlines(remedies.cell("heavy-tails", trial, 1).board) == shown
        assert figures(scene(remedies, remedy="heavy-tails", trial=trial))[1:] == shown


def test_the_caption_warns_when_the_clusters_are_only_dots():
    assert "shrunk to dots" in remedies.cell("exaggeration", "sizes", 1).caption
    assert "shrunk to dots" not in remedies.cell("pca", "sizes", 1).caption


def test_the_caption_says_when_there_was_nothing_to_repair():
    assert "nothing to repair" in scene(remedies, remedy="heavy-tails", trial="tears").caption
    assert "nothing to repair" not in scene(remedies).caption


def test_a_scene_fits_only_the_two_pictures_that_it_shows(monkeypatch):
    asked, fit = set(), runner.fit
    monkeypatch.setattr(runner, "fit", lambda data, each: asked.add(each) or fit(data, each))
    scene(remedies, seed=99)  # a sample that no other test has left in the cache
    assert asked == {settings_of(each, "gaps", 99) for each in ("pca-start", "large-perplexity")}
