"""A board: pictures and charts that are shown together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tsne_core.views.colours import Colouring

Place = Sequence[float] | np.ndarray  # x and y in a panel's own coordinates


@dataclass(frozen=True, eq=False)
class Label:
    at: Place
    text: str
    colour: str | None = None  # of its border
    above: bool = False  # stand on the place instead of covering it


@dataclass(frozen=True, eq=False)
class Circle:
    centre: Place
    radius: float
    colour: str | None = None  # None is the colour of the page's text


@dataclass(frozen=True, eq=False)
class Line:
    start: Place
    end: Place
    colour: str | None = None
    style: str = "solid"  # "solid", "dash" or "arrow"


@dataclass(frozen=True, eq=False)
class Box:
    low: Place
    high: Place
    colour: str | None = None


Mark = Label | Circle | Line | Box


@dataclass(frozen=True, eq=False)
class Panel:
    """A scatter plot with equal axis scales. Three columns make one that the reader can turn."""

    title: str
    points: np.ndarray
    colouring: Colouring
    method: str  # becomes the element's data-plot; "truth" for the data's own coordinates
    key: str  # becomes its data-run once it is painted
    headline: str = ""  # the answer, in large type
    marks: Sequence[Mark] = ()
    kept: np.ndarray | None = None  # (n, k <= 16): which of the board's neighbours stay near
    ties: np.ndarray | None = None  # (n, k): the rows to which each point is joined by a line
    frames: np.ndarray | None = None  # (frames, n, 2), one for each of the board's frame labels


@dataclass(frozen=True, eq=False)
class Chart:
    """Any other plot, as Plotly's own traces and layout. `views.charts` builds the usual ones."""

    title: str
    description: str  # what it shows, for a reader who cannot see it
    traces: Sequence[Mapping[str, Any]]
    layout: Mapping[str, Any] = field(default_factory=dict)
    headline: str = ""


@dataclass(frozen=True, eq=False)
class Board:
    panels: Sequence[Panel | Chart]
    columns: int | None = None  # None puts all in one row; a phone shows fewer
    height: int = 360  # of each plot, in pixels
    linked: bool = False  # the panels show the same rows: hover and lasso carry across
    neighbours: np.ndarray | None = None  # (n, k) true neighbours, drawn on hover
    images: np.ndarray | None = None  # (n, height, width), shown on hover
    frame_labels: Sequence[str] = ()  # gives the board a player, over the panels' frames
    first_frame: int = -1  # the frame that equals the panels' points
    focus: int | None = None  # the row that is marked while none is hovered
    downloadable: bool = False


@dataclass(frozen=True, eq=False)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]  # the first cell names its row


@dataclass(frozen=True, eq=False)
class Exhibit:
    """Something to look at, and what to see in it. The caption is computed from the same runs."""

    board: Board | None = None
    caption: str = ""  # Markdown
    table: Table | None = None
