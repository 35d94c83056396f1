"""Reading a lesson as its reader does: by the numbers that it shows."""

import re

from tsne_core.views.controls import defaults

SKLEARN = {"method": "sklearn-tsne"}


def scene(module, **changes):
    return module.LESSON.scene(defaults(module.LESSON.controls) | changes)


def numbers(text):
    return [float(each.replace(",", "")) for each in re.findall(r"-?\d[\d,]*\.?\d*", text)]


def figures(shown):
    return [numbers(value)[0] for _, value in shown.figures]


def headlines(board):
    """The last number in each panel's headline."""
    return [numbers(panel.headline)[-1] for panel in board.panels if numbers(panel.headline)]


def stressed(caption):
    """The numbers in bold."""
    return numbers(" ".join(re.findall(r"\*\*(.+?)\*\*", caption)))


def and_sklearn(key, values):
    """The changes for several runs of our t-SNE, and one of scikit-learn's."""
    return [*({key: value} for value in values), SKLEARN]
