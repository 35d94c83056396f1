"""The report: one HTML file with no script, so that it survives e-mail, archives and print."""

from importlib.resources import files
from typing import Any

import numpy as np
from jinja2 import Environment, StrictUndefined

from tsne_core.audit import boards
from tsne_core.audit.record import Audit, versions
from tsne_core.views.board import Label, Panel
from tsne_core.views.wire import table_html

SIDE = 1000  # of a picture, in the units of its SVG
BORDER = 60


def render(audit: Audit) -> str:
    dataset, results = audit.reading.dataset, audit.results
    source = (files("tsne_core.audit") / "report.html").read_text("utf-8")
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return environment.from_string(source).render(
        audit=audit,
        picture=boards.with_selections(
            boards.panel_of(dataset, results.pictures[0]), audit.groups, audit.selections
        ),
        thumbnails=lambda finding: boards.thumbnails(
            dataset, results.pictures, audit.groups, finding
        ),
        drawing=_drawing,
        table=table_html(results.survey.table()),
        versions=versions(),
    )


def _drawing(panel: Panel) -> dict[str, Any]:
    """A panel in SVG's units: a path of dots for each colour, and the labels."""
    low, high = panel.points.min(axis=0), panel.points.max(axis=0)
    scale = (SIDE - 2 * BORDER) / (high - low).max()

    def placed(points: Any) -> list:
        moved = (points - (low + high) / 2) * (scale, -scale) + SIDE / 2
        return np.rint(moved).astype(int).tolist()

    codes = panel.colouring.codes
    paths = {
        # A line of no length with round ends is a dot, and far shorter to write than a circle.
        panel.colouring.palette[code]: "".join(
            f"M{x} {y}h0" for x, y in placed(panel.points[codes == code])
        )
        for code in np.unique(codes)[::-1]
    }
    labels = [(*placed(np.array(m.at)), m.text) for m in panel.marks if isinstance(m, Label)]
    dot = float(np.clip(400 / np.sqrt(len(codes)), 3, 14))
    return {"paths": paths, "labels": labels, "dot": dot, "side": SIDE}
