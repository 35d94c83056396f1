"""How hard each step of the descent pulls: gather, spread out, settle."""

from collections.abc import Iterator
from itertools import pairwise

from tsne_core.settings import Settings
from tsne_core.tsne.descent import Pace

# Steps at full exaggeration. A random start has to find the coarse layout that PCA hands over.
GATHERING_STEPS = {"pca": 20, "random": 120}
# Easing the exaggeration off, rather than cutting it, leaves fewer points on the wrong side.
EASING_STEPS = 70
SETTLING_STEPS = 30


def early_steps(settings: Settings) -> int:
    """The step at which the early exaggeration is over."""
    return GATHERING_STEPS[settings.init] + EASING_STEPS


def total_steps(settings: Settings) -> int:
    """The steps asked for, or enough to match the KL that scikit-learn reaches in 1,000."""
    # The smaller the neighbourhoods, the further a picture has to spread.
    later = 210 if settings.perplexity >= 20 else 270 if settings.perplexity >= 10 else 360
    return settings.steps or early_steps(settings) + later


def stages(settings: Settings, count: int) -> Iterator[tuple[int, Pace]]:
    """Stretches of steps at one pace. They are short at first, while the picture changes fast."""
    early, total = early_steps(settings), total_steps(settings)
    later = range(early, total, max(30, total // 40))
    for first, last in pairwise([*range(0, min(early, total), 10), *later, total]):
        eased = min(max(1 - (early - first) / EASING_STEPS, 0), 1)
        factor = settings.exaggeration ** (1 - eased) * settings.lasting_exaggeration**eased
        spreading = early <= first < total - SETTLING_STEPS
        # At a rate of n / 4, attraction alone takes a point just to the mean of its neighbours.
        rate = count / 4 / factor * (3 if spreading else 1)
        yield last - first, Pace(factor, settings.learning_rate or rate, 0.9 if spreading else 0.8)
