"""The home page's words and picture, for the app and the static site alike."""

from tsne_core import datasets, metrics
from tsne_core.names import times
from tsne_core.settings import PCA, Settings
from tsne_core.views import controls, panels
from tsne_core.views.board import Board, Exhibit
from tsne_core.views.controls import Values

TITLE = "A t-SNE plot is not a map"
LEAD = (
    "People read these pictures as maps: this group is bigger, those two are close. "
    "Here we make the data ourselves, so we know the truth, and can measure what gets drawn."
)
CHECKLIST_TITLE = "Before you believe a t-SNE plot"
CONTROLS = (controls.spread(10),)


def opening(values: Values) -> Exhibit:
    data = datasets.sizes(values["spread"])
    pca, tsne = (panels.measured(data, settings, ["size"]) for settings in (PCA, Settings()))
    true, by_pca, by_tsne = (
        times(metrics.radius_ratio(points, data.labels))
        for points in (data.points, pca.points, tsne.points)
    )
    caption = (
        f"In the data, cluster B is **{true}** as wide as cluster A. "
        f"PCA draws it {by_pca} as wide, and t-SNE **{by_tsne}**."
    )
    return Exhibit(Board([pca, tsne], height=400), caption)
