"""The optimisation, step by step."""

import base64
from dataclasses import replace

import numpy as np

from tsne_core import datasets, runner
from tsne_core.datasets import Dataset
from tsne_core.lessons.descent_record import EVERY, Moment, moments, p_of, q_of
from tsne_core.lessons.lesson import INSIDE, Lesson, Scene, pick_point
from tsne_core.names import times
from tsne_core.settings import Settings
from tsne_core.tsne import schedule
from tsne_core.views import charts, colours
from tsne_core.views.board import Board, Chart, Exhibit, Line, Panel
from tsne_core.views.colours import BLUE, GREY, ORANGE
from tsne_core.views.controls import Slider, Values
from tsne_core.views.labels import group_names

COUNT, STEPS = 300, 400
SETTINGS = Settings(init="random", steps=STEPS)


def data() -> Dataset:
    return datasets.first_digits(COUNT)


def moment_at(step: int) -> Moment:
    return min(moments(data(), SETTINGS), key=lambda moment: abs(moment.step - step))


def picture_of(moment: Moment) -> Panel:
    dataset = data()
    key = runner.key_of(dataset, SETTINGS, moment.step)
    return Panel(f"Step {moment.step}", moment.points, colours.natural(dataset), "tsne", key)


def _over_the_steps(title: str, traces: list[charts.Trace], y: charts.Trace, now: int) -> Chart:
    """A chart with the exaggerated steps shaded, and a line at the current one."""
    upright = {"yref": "paper", "y0": 0, "y1": 1}
    early = {
        "type": "rect",
        "x0": 0,
        "x1": schedule.early_steps(SETTINGS),
        "fillcolor": f"{GREY}33",
        "line": {"width": 0},
        "label": {"text": "exaggeration", "textposition": "bottom center"},
    }
    marker = {"type": "line", "x0": now, "x1": now, "line": {"color": GREY, "dash": "dot"}}
    across = charts.axis("Step", range=(-5, STEPS + 5))
    shapes = [upright | early, upright | marker]
    return charts.chart(title, f"{title} at each step", traces, across, y, shapes=shapes)


def scene(values: Values) -> Scene:
    history, now, row = moments(data(), SETTINGS), moment_at(values["step"]), values["point"]
    forces = np.array([now.attraction[row], now.repulsion[row]], float)
    pull, push = np.linalg.norm(forces, axis=1)
    tips = now.points[row] + forces * 0.3 * np.ptp(now.points, axis=0).max() / max(pull, push)
    arrows = [
        Line(now.points[row], tip, colour, "arrow")
        for tip, colour in zip(tips, (BLUE, ORANGE), strict=True)
    ]
    frames = np.array([moment.points for moment in history])
    steps, kl = [moment.step for moment in history], [moment.kl for moment in history]
    curve = _over_the_steps(
        "KL: how far the picture is from P",
        [charts.line("KL", steps, kl, ORANGE)],
        charts.axis("KL", rangemode="tozero"),
        now.step,
    )
    picture = picture_of(now)
    muted = colours.muted(picture.colouring)  # so that the arrows stand out
    board = Board(
        [replace(picture, colouring=muted, marks=arrows, frames=frames), curve],
        frame_labels=[f"step {moment.step}, KL {moment.kl:.2f}" for moment in history],
        first_frame=history.index(now),
        focus=row,
    )
    ratio = pull / push
    boost = f", exaggerated {times(now.exaggeration)}," if now.exaggeration > 1 else ""
    return Scene(
        puzzle=Board(
            [replace(picture, marks=group_names(data(), now.points))],
            height=440,
            focus=row,
        ),
        board=board,
        answer="attraction" if ratio > 1.25 else "repulsion" if ratio < 0.8 else "equal",
        figures=[("Pull ÷ push", times(ratio)), ("KL", f"{now.kl:.2f}")],
        caption=f"At step {now.step}, the pull on point {row} (blue arrow){boost} is "
        f"**{times(ratio)}** the push (orange). **Click any point**, or press Play.",
    )


def _matrix(title: str, square: np.ndarray, darkest: float) -> Chart:
    """A table of probabilities as an image, its rows and columns sorted by digit."""
    labels = data().labels
    order = np.argsort(labels, kind="stable")
    # The square root keeps small probabilities visible.
    shades = (255 * np.sqrt(np.minimum(square[order][:, order] / darkest, 1))).astype(np.uint8)
    packed = base64.b64encode(shades.tobytes()).decode()  # Plotly's own compact form
    trace = {
        "type": "heatmap",
        "z": {"dtype": "u1", "bdata": packed, "shape": f"{COUNT},{COUNT}"},
        "zmin": 0,
        "zmax": 255,
        "colorscale": [[0, "rgba(231,99,0,0)"], [1, "rgba(231,99,0,1)"]],
        "showscale": False,
        "hoverinfo": "skip",
    }
    middles = (np.cumsum(np.bincount(labels)) - np.bincount(labels) / 2).tolist()
    side = charts.axis(
        "", ticks=middles, ticktext=data().group_names, showgrid=False, constrain="domain"
    )
    down = side | {"autorange": "reversed", "scaleanchor": "x"}
    return charts.chart(title, "A shade for each pair, sorted by digit", [trace], side, down)


def p_and_q(step: int) -> Exhibit:
    now, labels = moment_at(step), data().labels
    p, q = p_of(data(), SETTINGS).toarray(), q_of(now.points)
    darkest = np.quantile(p, 0.99)
    plots = [_matrix("P: the data", p, darkest), _matrix(f"Q: step {now.step}", q, darkest)]
    alike = labels[:, None] == labels
    caption = (
        f"Pairs that show the same digit hold {p[alike].sum():.0%} of P, and at this step "
        f"**{q[alike].sum():.0%}** of Q."
    )
    return Exhibit(Board(plots, height=320), caption)


def forces(step: int, point: int) -> Exhibit:
    history, now = moments(data(), SETTINGS), moment_at(step)
    steps = [moment.step for moment in history]
    pulls = np.linalg.norm([moment.attraction[point] for moment in history], axis=1)
    pushes = np.linalg.norm([moment.repulsion[point] for moment in history], axis=1)
    chart = _over_the_steps(
        f"The forces on point {point}",
        [
            charts.line("pull", steps, pulls, BLUE),
            charts.line("push", steps, pushes, ORANGE, "dot"),
        ],
        charts.axis("Strength", log=True, exponentformat="power", dtick=1),
        now.step,
    )
    left = np.linalg.norm(now.attraction + now.repulsion) / np.linalg.norm(now.attraction)
    caption = (
        f"At step {now.step}, what is left of the two forces over all points is "
        f"**{left:.1%}** of the pull alone."
    )
    return Exhibit(Board([chart], height=280), caption)


LESSON = Lesson(
    slug="descent",
    part=INSIDE,
    order=2,
    title="Descent",
    question="Which force on the ringed point is stronger?",
    setting=f"t-SNE moves {COUNT} handwritten digits for {STEPS} steps, from a random start. At "
    "each step a point is pulled by its neighbours in the data, and pushed by every other point.",
    guesses={"attraction": "The pull", "equal": "About equal", "repulsion": "The push"},
    controls=(
        Slider("step", "Step", range(0, STEPS + 1, EVERY), whole=True, default=STEPS),
        Slider("point", "Point", range(COUNT), whole=True, default=3),
    ),
    scene=scene,
    why="Each step moves every point a little way along the sum of its two forces, so the picture "
    "comes to rest where they cancel. At first the pull is exaggerated, to gather neighbours "
    "while they can still pass through the crowd.",
    takeaway="A t-SNE picture is a place where the forces balance, and there is more than one.",
    limit="The step numbers are this engine’s. scikit-learn exaggerates for longer and then "
    "stops at once. To need fewer steps, this engine gives each point its own rate, and enlarges "
    "the whole picture while the push wins. It also caps the length of a step.",
    picks=pick_point,
)
