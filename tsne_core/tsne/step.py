"""The steps of the descent, cut into jobs that any number of threads can share.

A step moves the points, then finds the forces where they land. Every few steps is a survey, with a
new tree and new lists of sources. In a hurry, the steps between two surveys also leave out the weak
springs: their pull is that of a sketch, the strongest springs, plus what it missed at the survey.
"""

from typing import NamedTuple

import numpy as np

from tsne_core.compiled import atomic
from tsne_core.compiled.kernel import inner, kernel, unsigned
from tsne_core.compiled.maths import f32
from tsne_core.tsne.attraction import Springs, attract
from tsne_core.tsne.movement import Pace, State, centre, move
from tsne_core.tsne.repulsion import Field, follow, plant, repel

STEPS_PER_SURVEY, HURRIED_STEPS_PER_SURVEY = 5, 10
ROUGHER = f32(1.5)  # theta, in a hurry
# Waking a sleeping thread takes as long as a small step, so a thread with no job keeps looking.
MOST_LOOKS = 200_000
TAKEN, DONE, TREES = 0, 1, 2  # what the threads count: jobs, jobs, and steps whose tree is ready
MOVE, TREE, FIRST_PULL = 0, 1, 2  # a step's jobs: these, the pull's other parts, the push's parts


class Plan(NamedTuple):
    steps: int  # with none, the forces are surveyed where the points are
    is_hurried: bool
    parts: int  # of each force
    theta: float
    tail: float
    pace: Pace


@kernel
def take_jobs(
    state: State, springs: Springs, sketch: Springs, field: Field, plan: Plan, counters: np.ndarray
) -> bool:
    """Do the jobs that no other thread takes. Returns False if it tires of waiting for one."""
    points, parts, steps = state.points, plan.parts, max(plan.steps, 1)
    first_push, per_step = FIRST_PULL + parts, FIRST_PULL + 2 * parts
    period = HURRIED_STEPS_PER_SURVEY if plan.is_hurried else STEPS_PER_SURVEY
    theta = ROUGHER * plan.theta if plan.is_hurried else plan.theta
    looks, never = 0, np.bool_(False)  # a plain False would compile `attract` a second time
    while looks < MOST_LOOKS:
        number = atomic.read(counters, TAKEN)
        step, job = number // per_step, number % per_step
        if step >= steps:
            return True
        if job < first_push:  # the move waits for the step before, and these others for the move
            is_ready = atomic.read(counters, DONE) >= step * per_step + (job != MOVE)
        else:
            is_ready = atomic.read(counters, TREES) > step
        if not (is_ready and atomic.claim(counters, TAKEN, number)):
            looks += 1
            continue

        is_last = step == steps - 1
        is_survey = is_last or (step + 1) % period == 0
        if job == MOVE:
            if plan.steps:
                move(state, field, plan.pace)
                if is_survey:
                    centre(points)
        elif job == TREE:
            if is_survey:
                plant(field, points)
            follow(field, points)
            atomic.add_one(counters, TREES)
        elif job < first_push:
            start, stop = _part(len(points), job - FIRST_PULL, parts)
            if plan.is_hurried:
                attract(sketch, points, plan.tail, state.sketched, never, start, stop)
            if is_survey or not plan.is_hurried:
                attract(springs, points, plan.tail, state.pulls, is_last, start, stop)
            if plan.is_hurried:
                _mend(state, is_survey, start, stop)
        else:
            start, stop = _part(field.bucket_count[0], job - first_push, parts)
            repel(field, theta, plan.tail, is_survey, start, stop)
        atomic.add_one(counters, DONE)
        looks = 0
    return False


@inner
def _part(count: int, index: int, parts: int) -> tuple[int, int]:
    return count * index // parts, count * (index + 1) // parts


@inner
def _mend(state: State, is_survey: bool, start: int, stop: int) -> None:
    """At a survey, note what the sketch misses. Between surveys, add that to its pull."""
    size, axes = state.points.size, state.points.shape[1]
    pull, sketched = state.pulls.pull.reshape(size), state.sketched.pull.reshape(size)
    missed = state.missed.reshape(size)
    for i in range(unsigned(start * axes), unsigned(stop * axes)):
        if is_survey:
            missed[i] = pull[i] - sketched[i]
        else:
            pull[i] = sketched[i] + missed[i]
    for i in range(unsigned(start), unsigned(stop)):
        state.pulls.stiffness[i] = state.sketched.stiffness[i]
