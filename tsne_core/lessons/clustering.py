"""Clustering the picture finds the picture's clusters, which need not be the data's."""

from dataclasses import replace

import numpy as np

from tsne_core import clustering, datasets, runner
from tsne_core.datasets import Dataset
from tsne_core.lessons.lesson import COURSE, Lesson, Scene
from tsne_core.names import counted
from tsne_core.settings import PCA, Settings
from tsne_core.views import colours, controls, panels
from tsne_core.views.board import Board, Exhibit, Panel, Table
from tsne_core.views.catalogue import SEPARATION
from tsne_core.views.controls import Choice, Slider, Values, settings_of

BLOB = {"count": 1000, "dimension": 2}
SMALLEST = Slider(
    "smallest",
    "Smallest cluster",
    (5, 7, 10, 15, 25, 50),
    whole=True,
    unit=" points",
    default=5,
    help="HDBSCAN's minimum cluster size. The hdbscan package's default is 5.",
)
ALLOW_ONE = Choice(
    "allow_one",
    "May HDBSCAN answer “one cluster”?",
    {"yes": "Yes", "no": "No"},
    default="yes",
    help="By default it may not. This applies to the data and the picture alike.",
    more=True,
)


def by_cluster(picture: Panel, labels: np.ndarray, title: str) -> Panel:
    """The picture, coloured by the clusters that were found."""
    headline = counted(clustering.count(labels), "cluster")
    colouring = colours.by_label(labels)
    return replace(picture, title=title, colouring=colouring, headline=headline, marks=())


def scene(values: Values) -> Scene:
    data = datasets.noise(**BLOB, seed=values["data_seed"])
    pca, picture = (panels.panel(data, each) for each in (PCA, settings_of(values)))
    allow_one = values["allow_one"] == "yes"
    in_data, in_picture = (
        clustering.hdbscan(points, values["smallest"], allow_one=allow_one)
        for points in (data.points, picture.points)
    )
    shown = [
        by_cluster(pca, in_data, "The data (PCA only turns it)"),
        by_cluster(picture, in_picture, picture.title),
    ]
    return Scene(
        puzzle=Board(shown[1:], height=420),
        board=Board(shown, height=400),
        answer="one",
        figures=[
            ("Found in the data", str(clustering.count(in_data))),
            ("In the picture", str(clustering.count(in_picture))),
        ],
        caption="The data is one round blob in two dimensions. HDBSCAN ran on both with the same "
        f"settings, and {'may' if allow_one else 'may not'} answer “one cluster”. It leaves "
        f"{clustering.noise_share(in_data):.0%} of the data and "
        f"{clustering.noise_share(in_picture):.0%} of the picture in no cluster (the faint dots).",
    )


def four_ways(data: Dataset, *, allow_one: bool) -> tuple[dict[str, np.ndarray], Exhibit]:
    """HDBSCAN and k-means, each on the data and on its picture: their labels, and a table."""
    picture = panels.panel(data, Settings(), "t-SNE, coloured by the true groups")
    results = {}
    for side, points in (("data", data.points), ("picture", picture.points)):
        runner.checkpoint()
        smallest = clustering.ARTICLE_SMALLEST
        results[f"HDBSCAN on the {side}"] = clustering.hdbscan(
            points, smallest, allow_one=allow_one
        )
        results[f"k-means on the {side}"] = clustering.kmeans(points, len(data.group_names))
    rows = [
        (
            name,
            f"{clustering.ari(data.labels, labels):z.2f}",
            f"{clustering.count(labels)}{' (given)' if 'k-means' in name else ''}",
            f"{clustering.noise_share(labels):.0%}",
        )
        for name, labels in sorted(results.items())
    ]
    hdbscans = [
        by_cluster(picture, results[name], f"Coloured by {name}")
        for name in results
        if "HDBSCAN" in name
    ]
    table = Table(("Method", "Match (ARI)", "Clusters", "In no cluster"), rows)
    return results, Exhibit(Board([picture, *hdbscans], height=260), table=table)


def digits() -> Exhibit:
    data = datasets.digits()
    results, shown = four_ways(data, allow_one=False)
    on_data, on_picture = (
        clustering.ari(data.labels, results[f"HDBSCAN on the {side}"])
        for side in ("data", "picture")
    )
    caption = (
        "The match (adjusted Rand index) is 1 for the true groups and 0 for chance. HDBSCAN "
        f"scores {on_data:z.2f} on the pixels and **{on_picture:z.2f}** on the picture. We can "
        "tell only because the digits come with labels."
    )
    return replace(shown, caption=caption)


def overlapping(separation: float) -> Exhibit:
    data = datasets.overlap(separation)
    results, shown = four_ways(data, allow_one=True)
    clusters = counted(clustering.count(results["HDBSCAN on the picture"]), "cluster")
    on_data, on_picture = (
        clustering.ari(data.labels, results[f"k-means on the {side}"])
        for side in ("data", "picture")
    )
    coinciding = "" if separation else ", on the very same spot, so that nothing can part them"
    caption = (
        f"Two groups in {data.points.shape[1]} dimensions{coinciding}. In the picture, HDBSCAN "
        f"finds **{clusters}**. Told that there are two, k-means scores **{on_data:z.2f}** on the "
        f"data and **{on_picture:z.2f}** on the picture."
    )
    return replace(shown, caption=caption)


def _playground(values: Values) -> Values:
    carried = {key: values[key] for key in ("perplexity", "data_seed", "method")}
    return {"dataset": "noise", **BLOB, **carried}


LESSON = Lesson(
    slug="clustering",
    part=COURSE,
    order=8,
    title="Clustering",
    question="How many clusters does the data really have?",
    setting="We drew 1,000 points, then let HDBSCAN, a popular clustering method, colour the dense "
    "patches of the picture.",
    guesses={"one": "Just one", "few": "A handful", "many": "Dozens"},
    controls=(
        controls.perplexity(default=10),
        SMALLEST,
        ALLOW_ONE,
        controls.DATA_SEED,
        controls.METHOD,
    ),
    further=(SEPARATION,),
    scene=scene,
    why="HDBSCAN looks for dense patches with empty space between them. t-SNE makes just that: it "
    "evens out the real density, then pulls neighbours into patches. Where there are real groups "
    "this sharpens them, and where there are none it supplies some.",
    takeaway="A cluster found in the picture is a guess. Check it in the data.",
    limit="With a higher perplexity or a larger smallest cluster, the invented clusters usually "
    "go. Nor is the picture always to blame: unless you let it answer “one cluster”, HDBSCAN can "
    "cut up the data too. And where groups are real and well apart, the picture can help.",
    playground=_playground,
)
