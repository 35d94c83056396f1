"""Which colour each point gets."""

from dataclasses import dataclass, replace

import numpy as np

from tsne_core.datasets import Dataset

# Petroff's ten colours (2021), chosen to stay apart under colour-blindness.
GROUP_COLOURS = (
    *("#3f90da", "#e76300", "#832db6", "#ffa90e", "#94a4a2"),
    *("#bd1f01", "#5fc4c9", "#a96b59", "#b9ac70", "#717581"),
)
BLUE, ORANGE, PURPLE, YELLOW, GREY, RED = GROUP_COLOURS[:6]
GREYS = (GREY, GROUP_COLOURS[-1])
TSNE_COLOUR, PCA_COLOUR, TRUTH_COLOUR = ORANGE, BLUE, GREY
# Viridis without its ends, which vanish on a dark page and on a light one.
_RAMP = np.array([(84, 72, 160), (49, 104, 142), (33, 145, 140), (94, 201, 98), (224, 208, 30)])
_SHADES = 24


@dataclass(frozen=True, eq=False)
class Colouring:
    codes: np.ndarray  # for each point, an index into the palette
    palette: tuple[str, ...]
    legend: tuple[str, str] | None = None  # what the two ends of a ramp mean


def plain(count: int, colour: str = BLUE) -> Colouring:
    return Colouring(np.zeros(count, np.uint8), (colour,))


def by_label(labels: np.ndarray) -> Colouring:
    """One colour for each label, and grey for a negative one, which means "in no group"."""
    count = len(GROUP_COLOURS)
    codes = np.where(labels < 0, count, labels % count).astype(np.uint8)
    return Colouring(codes, (*GROUP_COLOURS, "#8888884d"))


def by_value(
    values: np.ndarray, legend: tuple[str, str], span: tuple[float, float] | None = None
) -> Colouring:
    """A ramp from dark to light over `span`, or over the values' own range."""
    low, high = span or (values.min(), values.max())
    shares = np.clip((values - low) / ((high - low) or 1), 0, 1)
    stops = np.linspace(0, len(_RAMP) - 1, _SHADES)
    shades = np.transpose([np.interp(stops, range(len(_RAMP)), channel) for channel in _RAMP.T])
    palette = tuple(map(_hex, shades))
    return Colouring(np.rint(shares * (_SHADES - 1)).astype(np.uint8), palette, legend)


def muted(colouring: Colouring) -> Colouring:
    """Each colour mixed with grey. Making it transparent would lose it on a dark page."""
    mixed = ((np.array([*bytes.fromhex(each[1:7])]) + 2 * 165) // 3 for each in colouring.palette)
    return replace(colouring, palette=tuple(map(_hex, mixed)))


def _hex(channels: np.ndarray) -> str:
    return "#{:02x}{:02x}{:02x}".format(*channels.astype(int))


def natural(dataset: Dataset) -> Colouring:
    """By group, or by position along the path if the data is one."""
    if dataset.ordered and len(dataset.group_names) == 1:
        return by_value(np.arange(len(dataset)), ("start of the path", "end"))
    return by_label(dataset.labels)
