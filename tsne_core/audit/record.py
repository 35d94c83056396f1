"""A finished audit, and the forms in which it can be taken away."""

import csv
import io
import json
import platform
from collections import Counter
from dataclasses import asdict, dataclass, field
from importlib.metadata import PackageNotFoundError, version
from math import isfinite
from typing import Any

from tsne_core.audit.checking import Results
from tsne_core.audit.plan import Plan
from tsne_core.claims import Finding, Groups
from tsne_core.names import quoted
from tsne_core.reading import Reading
from tsne_core.reading.numbers import is_number
from tsne_core.reading.roles import DATES, IDS, TEXT
from tsne_core.reading.table import unseen


@dataclass(frozen=True, eq=False, repr=False)
class Audit:
    reading: Reading
    plan: Plan
    results: Results
    selections: Groups = field(default_factory=dict)  # groups chosen by hand, not by label

    @property
    def findings(self) -> list[Finding]:
        return self.results.findings

    @property
    def groups(self) -> Groups:
        return {**self.reading.groups, **self.selections}

    def __repr__(self) -> str:
        reading = self.reading
        features = len(reading.roles.features)
        groups = [f"{quoted(name)} ({rows.sum():,})" for name, rows in self.groups.items()]
        lines = [
            f"{reading.dataset.name}: {len(reading.dataset):,} rows, {features:,} features.",
            f"The truth is {reading.space}.",
            *reading.notes,
            f"Groups and their rows: {', '.join(groups) or 'none'}.",
            "",
            f"{self.results.pictures[0].title}:",
            *(f"  {words}" for words in self.results.survey.distortions),
        ]
        for finding in self.findings:
            lines += ["", f"{finding.verdict}: {finding.sentence}"]
            lines += [f"  {finding.data_says} {finding.pictures_say}"]
        # A label must not be able to steer the terminal.
        return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)

    def to_dict(self) -> dict[str, Any]:
        reading, results = self.reading, self.results
        return {
            "rows": len(reading.dataset),
            "features": reading.roles.features,
            "label": reading.roles.label,
            "groups": {name: int(rows.sum()) for name, rows in self.groups.items()},
            "ignored": reading.roles.ignored,
            "dropped": reading.dropped,
            "space": str(reading.space),
            "notes": reading.notes,
            "pictures": [picture.title for picture in results.pictures],
            "neighbours_kept": float(results.survey.kept.mean()),
            "group_table": [asdict(row) for row in results.survey.groups],
            "distortions": results.survey.distortions,
            "margin": self.plan.margin,
            "claims": [_claim_to_dict(finding) for finding in self.findings],
            "versions": versions(),
        }

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), indent=2, allow_nan=False)

    def to_html(self) -> str:
        """A report that needs no other file, no script and no network."""
        from tsne_core.audit.report import render

        return render(self)

    def to_csv(self) -> str:
        """For each row: what identifies it, where the first picture draws it, and how well."""
        reading, survey = self.reading, self.results.survey
        dataset, roles = reading.dataset, reading.roles
        names = [name for name, why in roles.ignored.items() if why in (IDS, DATES, TEXT)]
        texts: list[tuple[str, Any]] = [(name, reading.columns[name].text) for name in names]
        if roles.label:
            texts.append((roles.label, [dataset.group_names[index] for index in dataset.labels]))
        x, y = self.results.pictures[0].points.T
        scores = {
            "x": x,
            "y": y,
            "neighbours_kept": survey.kept,
            "true_local_spread": survey.true_spread,
            "drawn_local_spread": survey.drawn_spread,
        }
        seen = Counter(["row", *scores])  # a label is often called "y"
        columns = [
            ("row", reading.rows.tolist()),
            *((unseen(name, seen), map(_never_a_formula, cells)) for name, cells in texts),
            *((unseen(name, seen), (1 * rows).tolist()) for name, rows in self.selections.items()),
            *((name, values.tolist()) for name, values in scores.items()),
        ]
        out = io.StringIO()
        # Quoted, so that a spreadsheet which splits at semicolons cannot start a cell mid-label.
        writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(_never_a_formula(name) for name, _ in columns)
        writer.writerows(zip(*(cells for _, cells in columns), strict=True))
        return out.getvalue()


def _never_a_formula(text: str) -> str:
    """Spreadsheets run a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@")) and not is_number(text) else text


def _claim_to_dict(finding: Finding) -> dict[str, Any]:
    def number(ratio: float) -> float | None:
        return ratio if isfinite(ratio) else None  # JSON has no infinity

    return {
        "claim": str(finding.claim),
        "kind": finding.claim.kind,
        "groups": list(finding.claim.groups),
        "verdict": finding.verdict,
        "sentence": finding.sentence,
        "data": {name: number(ratio) for name, ratio in asdict(finding.data).items()},
        "drawn": list(map(number, finding.drawn)),
        "shown": list(finding.shown),
    }


def versions() -> dict[str, str]:
    found = {"python": platform.python_version()}
    for name in ("tsne-pitfalls", "numpy", "numba", "scipy", "scikit-learn", "pyarrow"):
        try:
            found[name] = version(name)
        except PackageNotFoundError:
            found[name] = "run from source"
    return found
