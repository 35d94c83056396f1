"""How hard each step of the descent pulls: gather, spread out, settle."""

from collections.abc import Iterator
from itertools import pairwise

from tsne_core.settings import Settings
from tsne_core.tsne.descent import Descent, Pace

# Easing the exaggeration off, rather than cutting it, leaves fewer points on the wrong side.
EASING_STEPS = 70
SETTLING_STEPS = 30
LONGEST_STRIDE = 4
# Exaggeration shrinks a picture without clusters towards a point. Below this size the forces are
# linear, so enlarging it changes nothing but the steps it would take to grow back.
LEAST_SIZE = 0.1


def _by_perplexity(settings: Settings, usual: int, low: int, lowest: int) -> int:
    """The smaller the neighbourhoods, the more steps it takes for news to cross the picture."""
    return usual if settings.perplexity >= 20 else low if settings.perplexity >= 10 else lowest


def early_steps(settings: Settings) -> int:
    """The step at which the early exaggeration is over."""
    # A random start has to find the coarse layout that PCA hands over.
    gathering = 120 if settings.init == "random" else _by_perplexity(settings, 20, 80, 160)
    return gathering + EASING_STEPS


def total_steps(settings: Settings, count: int) -> int:
    """The steps asked for, or enough to match the KL that other implementations reach."""
    later = _by_perplexity(settings, 210, 270, 450) + (30 if count >= 10_000 else 0)
    return settings.steps or early_steps(settings) + later


def descend(descent: Descent, settings: Settings) -> Iterator[float]:
    """Take all the steps, pausing to yield the KL divergence: often at first, then less often."""
    early, total = early_steps(settings), total_steps(settings, len(descent.points))
    later = range(early, total, max(30, total // 40))
    yield (kl := descent.divergence())
    for first, last in pairwise([*range(0, min(early, total), 10), *later, total]):
        eased = min(max(1 - (early - first) / EASING_STEPS, 0), 1)
        factor = settings.exaggeration ** (1 - eased) * settings.lasting_exaggeration**eased
        if 0 < eased < 1 and kl > 0.1:  # with P almost uniform, a point is the best picture
            descent.enlarge_to(LEAST_SIZE)
        # At a rate of n / 4, attraction alone takes a point just to the mean of its neighbours.
        # Stretched springs are slacker, and then a longer stride is as safe.
        spreading = early <= first < total - SETTLING_STEPS
        stride = min(descent.slack, LONGEST_STRIDE) if spreading else 1
        rate = settings.learning_rate or stride * len(descent.points) / 4 / factor
        # With few neighbours to hold it, overshooting would crumple the layout of a PCA start.
        is_delicate = eased == 0 and settings.init == "pca" and settings.perplexity < 20
        momentum = 0.5 if is_delicate else 0.9 if stride > 1.5 else 0.8
        descent.advance(last - first, Pace(factor, rate, momentum))
        yield (kl := descent.divergence())
