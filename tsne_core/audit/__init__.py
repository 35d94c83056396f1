"""Check a claim about a t-SNE picture of your own data."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from tsne_core.audit.checking import Results, examine
from tsne_core.audit.plan import Picture, Plan
from tsne_core.audit.record import Audit
from tsne_core.claims import MARGIN, Claim
from tsne_core.datasets import Dataset
from tsne_core.reading import Choices, File, Format, Reading, Space, read_table, understand
from tsne_core.reading.in_memory import attach_labels, attach_picture, table_of
from tsne_core.runner import request

__all__ = ["EXAMPLE", "Audit", "Picture", "Plan", "Results", "audit", "examine"]

EXAMPLE = Path(__file__).with_name("example.csv")


def audit(
    data: Any,
    claims: Sequence[str | Claim] | str = (),
    *,
    label: Any = None,
    features: Sequence[str] | None = None,
    ignore: Sequence[str] = (),
    picture: Any = None,
    groups: Mapping[str, Any] | None = None,
    metadata: str | Path | None = None,
    part: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    drop_incomplete: bool = False,
    standardise: bool = False,
    cosine: bool = False,
    pca: int | None = None,
    starts: int = Plan.starts,
    perplexities: Sequence[float] | None = None,
    margin: float = MARGIN,
    progress: Callable[[str, float], None] | None = None,
) -> Audit:
    """Put claims such as "wider:A,B" to `data` and to t-SNE pictures of it.

    `data` is a path, an array, a sparse matrix, a DataFrame or a built-in Dataset. `label` is a
    column's name or one label for each row; `picture` is two columns' names or an (n, 2) array;
    `groups` names further groups by a mask of their rows. The other keywords are the command's
    options. Unusable input raises a ValueError that names the cause.
    """
    plan = Plan(starts, None if perplexities is None else tuple(perplexities), margin)
    texts = [claims] if isinstance(claims, str) else claims
    parsed = [Claim.parse(claim) if isinstance(claim, str) else claim for claim in texts]
    space = Space(standardise, cosine, pca)

    name = "Your data"
    if isinstance(data, Dataset):
        if label is None and len(data.group_names) > 1:
            label = [data.group_names[index] for index in data.labels]
        name, data = data.name, data.points
    if isinstance(data, str | Path):
        name, labels = Path(data).name, File.open(metadata) if metadata else None
        table = read_table(File.open(data), labels, Format(part, header, decimal))
    elif (metadata, part, header, decimal) != (None,) * 4:
        raise ValueError("metadata, part, header and decimal apply only to a file.")
    else:
        table = table_of(data)
    if label is not None and not isinstance(label, str):
        label = attach_labels(table, label)
    if picture is not None and np.ndim(picture) > 1:
        picture = attach_picture(table, picture)
    choices = Choices(label, features, ignore, picture, drop_incomplete, space)
    reading = understand(table, choices, name)
    selections = _selections(groups or {}, table.rows, reading)
    del table  # the text of a large file, which the fits have no use for

    everyone = {**reading.groups, **selections}
    with request(examine, reading.dataset, reading.picture, everyone, parsed, plan) as job:
        while not job.wait(0.2):
            if progress:
                progress(job.doing, job.done)
        return Audit(reading, plan, job.result(), selections)


def _selections(groups: Mapping[str, Any], rows: np.ndarray, reading: Reading) -> dict:
    """Masks over the table's rows, narrowed to the rows that were kept."""
    kept, selections = np.isin(rows, reading.rows), {}
    for name, mask in groups.items():
        mask = np.asarray(mask)
        if mask.dtype != bool or mask.shape != rows.shape or not mask[kept].any():
            raise ValueError(f"Group {name!r} must be {len(rows):,} booleans, some of them true.")
        selections[name] = mask[kept]
    return selections
