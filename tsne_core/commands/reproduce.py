"""Recompute the article's figures, and compare them with the published ones.

Exits with status 1 if a figure is out of range.
"""

import argparse
import json
import sys
from math import isfinite
from typing import TYPE_CHECKING

from tsne_core.commands import show

if TYPE_CHECKING:
    from tsne_core.lessons.article import Result
    from tsne_core.views.board import Table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--method",
        choices=("tsne", "sklearn-tsne"),
        default="tsne",
        help="whose t-SNE to run: ours (the default) or scikit-learn's",
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")


def _compute(method: str) -> list["Result"]:
    from tsne_core import runner
    from tsne_core.lessons import article

    said, line = "", "Starting… 0%"
    with runner.request(article.reproduce, method) as request:
        while True:
            if line != said:
                print(said := line, file=sys.stderr, flush=True)
            if request.wait(0.5):
                return request.result()
            line = f"{request.doing or 'Starting…'} {request.done:.0%}"


def _as_text(table: "Table") -> str:
    rows = [table.header, *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _as_record(result: "Result") -> dict[str, object]:
    figure = result.figure
    # JSON has no infinity, so an open end is null.
    accepted = figure.accepted and [end if isfinite(end) else None for end in figure.accepted]
    return {
        "key": figure.key,
        "quantity": figure.quantity,
        "published": figure.published,
        "computed": result.computed,
        "accepted": accepted,
        "in_range": result.in_range,
    }


def run(arguments: argparse.Namespace) -> int:
    from tsne_core.lessons import article

    results = _compute(arguments.method)
    passed = all(each.in_range is not False for each in results)
    if arguments.json:
        source = {"title": article.TITLE, "url": article.URL}
        report = {"article": source, "method": arguments.method, "in_range": passed}
        print(json.dumps(report | {"figures": list(map(_as_record, results))}, indent=2))
    else:
        table = _as_text(article.table(results))
        show(f"{article.TITLE}\n{article.URL}\n\n{table}\n\n{article.summary(results)}.")
    return 0 if passed else 1
