"""How hard each step of the descent pulls: gather, ease off, spread out, settle."""

from collections.abc import Iterator
from itertools import pairwise

from tsne_core.settings import Settings
from tsne_core.tsne.descent import Descent
from tsne_core.tsne.movement import Pace

# Easing the exaggeration off, rather than cutting it, leaves fewer points on the wrong side.
EASING_STEPS = 80
SETTLING_STEPS = 20
# Exaggeration shrinks a picture without clusters towards a point. Below this size the forces are
# linear, so enlarging it changes nothing but the steps it would take to grow back.
LEAST_SIZE = 0.1

# While the springs are taut, pull and push almost cancel. With high momentum, the small errors of
# a hurried step would then set the picture swinging.
GATHERING = Pace(momentum=0.7, stride=1.3, hurries_from=1)
EASING = Pace(momentum=0.85, stride=1.2, hurries_from=2)
SPREADING = Pace(momentum=0.95, stride=1.8, hurries_from=2)
SETTLING = Pace(momentum=0.75, stride=1.2)


def early_steps(settings: Settings) -> int:
    """The step at which the early exaggeration is over."""
    # The smaller the neighbourhoods, the more steps it takes for news to cross the picture.
    gathering = 20 if settings.perplexity >= 20 else 160
    # A random start has to find the coarse layout that PCA hands over.
    return (120 if settings.init == "random" else gathering) + EASING_STEPS


def total_steps(settings: Settings, count: int) -> int:
    """The steps asked for, or enough to match the KL that other implementations reach."""
    # In their 1,000 steps, they bring a small picture nearer to rest than a large one.
    later = 200 if count < 1500 else 160
    return settings.steps or early_steps(settings) + later


def _pace_at(step: int, total: int, settings: Settings) -> Pace:
    early = early_steps(settings)
    if step < early:
        pace = GATHERING if step <= early - EASING_STEPS else EASING
    else:
        is_ending = step >= total - SETTLING_STEPS
        pace = SETTLING if is_ending else SPREADING
        # More would lower the KL further, but spread a picture more than other implementations do.
        pace = pace._replace(swell=min(0.01 + settings.perplexity / 200, 0.4))
    if settings.learning_rate:
        pace = pace._replace(learning_rate=settings.learning_rate, momentum=min(pace.momentum, 0.8))
    # A cluster finds its inner layout when the last of the exaggeration goes, so that goes slowly.
    left = min(max((early - step) / EASING_STEPS, 0), 1) ** 2
    factor = settings.exaggeration**left * settings.lasting_exaggeration ** (1 - left)
    return pace._replace(exaggeration=factor)


def descend(descent: Descent, settings: Settings) -> Iterator[float]:
    """Take all the steps, pausing to yield the KL divergence: often at first, then less often."""
    early, total = early_steps(settings), total_steps(settings, len(descent.points))
    ending = max(total - SETTLING_STEPS, early)  # a pace changes only at a pause
    pauses = [*range(0, early, 10), *range(early, ending, max(SETTLING_STEPS, total // 40)), ending]
    yield (kl := descent.divergence())
    for first, last in pairwise([*(step for step in pauses if step < total), total]):
        # With P almost uniform the KL is near zero, and a point is the best picture.
        if early - EASING_STEPS < first < early and kl > 0.1:
            size = descent.points.std(dtype=float)
            if 0 < size < LEAST_SIZE:
                descent.place(descent.points * (LEAST_SIZE / size))
        descent.advance(last - first, _pace_at(first, total, settings))
        yield (kl := descent.divergence())
