"""Time reading each format, and whole audits through the command.

Run with `python -m benchmarks.audit`; add `--small` to leave out 100,000 rows. Reading is compared
with the format's usual library, and an audit with one scikit-learn fit, all within this run.
"""

import argparse
import gzip
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import anndata
import numpy as np
import pandas as pd
import psutil

from benchmarks.inputs import mixture_table
from benchmarks.measuring import Targets, timed
from tsne_core import embed
from tsne_core.cache import MEGABYTE
from tsne_core.reading import File, read_table, understand

CLAIMS = ("wider:1,0", "closer:0,1,2", "larger:0,1", "separate:0,1", "outlying:9")
MOST_MEMORY = 2e9


def seconds(work: Callable[..., object], *arguments: object) -> float:
    return timed(work, *arguments)[0]


def time_formats(table: pd.DataFrame, folder: Path) -> None:
    points, labels = table.drop(columns="label").to_numpy(), table["label"].to_numpy()

    def write_h5ad(path: Path) -> None:
        data = anndata.AnnData(points, {"label": labels})
        # Some versions of anndata cannot write the Arrow strings of pandas 3.
        data.obs.index = data.obs.index.astype(object)
        data.var.index = data.var.index.astype(object)
        data.write_h5ad(path)

    formats: dict[str, tuple[Callable, Callable]] = {
        "csv": (lambda path: table.to_csv(path, index=False), pd.read_csv),
        "csv.gz": (
            lambda path: path.write_bytes(gzip.compress((folder / "data.csv").read_bytes(), 1)),
            pd.read_csv,
        ),
        "commas.csv": (
            lambda path: table.to_csv(path, index=False, sep=";", decimal=","),
            lambda path: pd.read_csv(path, sep=";", decimal=","),
        ),
        "parquet": (table.to_parquet, pd.read_parquet),
        "npy": (lambda path: np.save(path, points), np.load),
        "npz": (lambda path: np.savez(path, X=points, y=labels), lambda path: dict(np.load(path))),
        "h5ad": (write_h5ad, anndata.read_h5ad),
    }
    if len(table) <= 20_000:  # writing a larger workbook takes minutes
        formats["xlsx"] = (
            lambda path: table.to_excel(path, index=False),
            lambda path: pd.read_excel(path, engine="openpyxl"),
        )
    for ending, (write, read) in formats.items():
        path = folder / f"data.{ending}"
        write(path)
        ours = min(seconds(lambda p: understand(read_table(File.open(p))), path) for _ in range(2))
        theirs = min(seconds(read, path) for _ in range(2))
        size = path.stat().st_size / MEGABYTE
        print(
            f"  {ending:11}{size:6.1f} MB {ours:7.3f} s, {ours / theirs:5.1f}x its library's read"
        )


def run_command(path: Path) -> tuple[float, int]:
    """The seconds and the peak bytes of a fresh process that checks each kind of claim."""
    options = [f"--claim={claim}" for claim in CLAIMS] + [f"--report={path.with_suffix('.html')}"]
    start, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "tsne_core.cli", "audit", str(path), *options]
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
    if process.returncode:
        raise SystemExit(f"The audit of {path} failed.")
    return time.perf_counter() - start, peak


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", action="store_true")
    counts = [5_000] if parser.parse_args().small else [5_000, 100_000]
    targets = Targets()
    for count in counts:
        table = mixture_table(count)
        print(f"{count:,} x 50", flush=True)
        with tempfile.TemporaryDirectory() as name:
            time_formats(table, Path(name))
            if count == 5_000:
                run_command(Path(name) / "data.csv")  # compiles the kernels, if nothing has yet
            taken, peak = run_command(Path(name) / "data.csv")
        memory = f"whole audit: {taken:.1f} s, {peak / MEGABYTE:,.0f} MB at the peak (at most 2 GB)"
        targets.check(memory, peak < MOST_MEMORY)
        if count == 5_000:
            fit = seconds(embed, table.drop(columns="label").to_numpy(), "sklearn-tsne")
            share = f"{taken / fit:.2f} of one scikit-learn fit of {fit:.1f} s (at most 0.5)"
            targets.check(share, taken < fit / 2)
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
