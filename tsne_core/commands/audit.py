"""Check claims about a t-SNE picture of your own data.

Verdicts: holds (true, and every picture shows it), data-only (true, but not every picture shows
it), picture-only (not true, although every picture shows it), false, unclear.
"""

import argparse
import csv
import sys
from pathlib import Path

from tsne_core.commands import show


def _names(text: str) -> list[str]:
    return [name.strip() for name in next(csv.reader([text], skipinitialspace=True), [])]


def perplexities(text: str) -> list[float]:
    return [float(number) for number in _names(text)]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="CSV, TSV (also .gz), xlsx, Parquet, npy, npz or h5ad")
    parser.add_argument(
        "--claim",
        action="append",
        default=[],
        metavar="KIND:GROUPS",
        help="wider:A,B  closer:A,B,C  larger:A,B  separate:A,B  outlying:A  (repeatable)",
    )

    add = parser.add_argument_group("reading (guessed unless given)").add_argument
    add("--label", metavar="COLUMN", help="the column of groups; '' for none")
    add("--features", type=_names, metavar="A,B,...", help="use just these columns")
    add("--ignore", type=_names, action="extend", default=[], metavar="A,B,...", help="leave out")
    add("--picture", type=_names, metavar="X,Y", help="the columns of a picture that you have")
    add("--metadata", metavar="FILE", help="labels or coordinates, a row for each row of the data")
    add("--part", metavar="NAME", help="the sheet, array or representation, such as X_pca")
    add("--header", action=argparse.BooleanOptionalAction, help="whether there is a header")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark: . or ,")
    add("--drop-incomplete", action="store_true", help="drop rows with a cell that is no number")

    add = parser.add_argument_group("the truth (default: Euclidean, as given)").add_argument
    add("--standardise", "--standardize", action="store_true", help="give columns equal variance")
    add("--cosine", action="store_true", help="compare rows by direction")
    add("--pca", type=int, metavar="N", help="keep N principal components")

    add = parser.add_argument_group("the pictures").add_argument
    add("--starts", type=int, default=3, metavar="N", help="random starts (default: 3)")
    add("--perplexities", type=perplexities, metavar="P,Q", help="default: 30,10")
    add("--margin", type=float, default=1.2, help="the ratio that counts as true (default: 1.2)")

    add = parser.add_argument_group("output").add_argument
    add("--report", type=Path, metavar="OUT.html", help="write a self-contained report")
    add("--points", type=Path, metavar="OUT.csv", help="write coordinates and per-point scores")
    add("--json", action="store_true", help="print JSON instead of text")


def _check_outputs(outputs: list[Path], inputs: list[str]) -> None:
    """Fail before the work is done, and never write over the data."""
    taken = [Path(name) for name in inputs]
    for path in outputs:
        for other in taken:
            both_exist = path.exists() and other.exists()
            if path.resolve() == other.resolve() or (both_exist and path.samefile(other)):
                raise ValueError(f"Writing {str(path)!r} would overwrite {str(other)!r}.")
        if path.is_dir() or not path.parent.is_dir():
            raise ValueError(f"Cannot write {str(path)!r}: name a file in a folder that exists.")
        taken.append(path)


def _show_progress(doing: str, done: float) -> None:
    print(f"\r{doing} {done:.0%}".ljust(40), end="", file=sys.stderr, flush=True)


def run(arguments: argparse.Namespace) -> int:
    options = vars(arguments)
    outputs = [path for path in (arguments.report, arguments.points) if path]
    _check_outputs(outputs, [name for name in (arguments.file, arguments.metadata) if name])

    from tsne_core.audit import audit

    passed_on = (
        *("label", "features", "ignore", "picture", "metadata", "part", "header", "decimal"),
        *("drop_incomplete", "standardise", "cosine", "pca", "starts", "perplexities", "margin"),
    )
    watched = sys.stderr.isatty()
    try:
        result = audit(
            arguments.file,
            arguments.claim,
            progress=_show_progress if watched else None,
            **{name: options[name] for name in passed_on},
        )
    finally:
        if watched:
            print("\r".ljust(40), end="\r", file=sys.stderr)
    if arguments.report:
        arguments.report.write_bytes(result.to_html().encode())
    if arguments.points:
        arguments.points.write_bytes(result.to_csv().encode())
    show(result.to_json() if arguments.json else str(result))
    if not (arguments.claim or arguments.json):
        show("\nTo check a claim about groups A and B, add --claim wider:A,B. See --help for more.")
    return 0
