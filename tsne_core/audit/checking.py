"""The audit itself, as the page, the command and Python all run it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tsne_core.audit.plan import Picture, Plan, pictures_of
from tsne_core.audit.survey import Survey, survey
from tsne_core.claims import Claim, Evidence, Finding, Groups, in_data, in_picture
from tsne_core.datasets import Dataset
from tsne_core.metrics import gains_strays
from tsne_core.runner import cached, checkpoint, gather, stage


@dataclass(frozen=True, eq=False)
class Results:
    pictures: list[Picture]  # the first is the one surveyed
    survey: Survey
    findings: list[Finding]


@cached
def _ask_data(dataset: Dataset, kind: str, masks: Sequence[np.ndarray]) -> Evidence:
    return in_data(kind, dataset.points, masks, checkpoint)


def _with_strays(
    dataset: Dataset, pictures: list[Picture], groups: Groups, claim: Claim
) -> tuple[str, ...]:
    """In a claim about radii, the groups that have strays in some picture but not in the data."""

    def is_torn(name: str) -> bool:
        rows = groups[name]
        return any(gains_strays(dataset.points[rows], each.points[rows]) for each in pictures)

    return tuple(filter(is_torn, claim.groups)) if claim.kind in ("wider", "larger") else ()


@cached
def examine(
    dataset: Dataset,
    brought: np.ndarray | None,
    groups: Groups,
    claims: Sequence[Claim],
    plan: Plan,
) -> Results:
    """Survey the first picture, and put each claim to the data and to every picture."""
    claims = [claim.among(groups) for claim in claims]  # a wrong name should not cost a fit
    stage("Drawing the pictures" if claims else "Drawing the picture", 0, 0.85)
    pictures = pictures_of(dataset, brought, plan, most=None if claims else 1)
    stage("Measuring", 0.85, 1)
    findings = []
    for claim in claims:
        rows = [groups[name] for name in claim.groups]
        drawn = gather(in_picture, [(claim.kind, picture.points, rows) for picture in pictures])
        data = _ask_data(dataset, claim.kind, rows)
        with_strays = _with_strays(dataset, pictures, groups, claim)
        findings.append(Finding(claim, data, tuple(drawn), plan.margin, with_strays))
    return Results(pictures, survey(dataset, pictures[0].points, groups), findings)
