"""From a file's bytes to a Table. Nothing is written to disk."""

import gzip
import io
import re
from dataclasses import dataclass, replace
from pathlib import Path

from tsne_core.reading.arrays import read_npy, read_npz
from tsne_core.reading.h5ad import read_h5ad
from tsne_core.reading.limits import FILE_SIZE, UNPACKED_SIZE
from tsne_core.reading.parquet import read_parquet
from tsne_core.reading.roles import sounds_like_a_heading
from tsne_core.reading.sheets import read_xlsx
from tsne_core.reading.table import Format, Table
from tsne_core.reading.text import as_utf8, read_text

READERS = {
    "xlsx": read_xlsx,
    "xlsm": read_xlsx,
    "parquet": read_parquet,
    "pq": read_parquet,
    "npy": read_npy,
    "npz": read_npz,
    "h5ad": read_h5ad,
}
NOT_READ = {
    "pkl": "Pickles are not read, as they can run code.",
    "pickle": "Pickles are not read, as they can run code.",
    "xls": "Excel's old format is not read.",
    "json": "JSON is not read.",
    "zip": "Zip archives are not read.",
}


@dataclass(frozen=True)
class File:
    name: str
    content: bytes

    @classmethod
    def open(cls, path: str | Path) -> "File":
        path = Path(path)
        try:
            FILE_SIZE.check(path.stat().st_size)
            return cls(path.name, path.read_bytes())
        except OSError as error:
            raise ValueError(f"Cannot open {str(path)!r}: {error.strerror}.") from None

    @property
    def ending(self) -> str:
        return self.name.lower().removesuffix(".gz").rpartition(".")[2]

    def unpacked(self) -> bytes:
        FILE_SIZE.check(len(self.content))
        if not self.content.startswith(b"\x1f\x8b"):
            return self.content
        with gzip.open(io.BytesIO(self.content)) as stream:
            content = stream.read(UNPACKED_SIZE.most * UNPACKED_SIZE.scale + 1)
        UNPACKED_SIZE.check(len(content))
        return content


def read_table(file: File, metadata: File | None = None, form: Format | None = None) -> Table:
    """The table in a file. `metadata` adds columns that describe its rows, such as labels."""
    table = _read(file, form or Format())
    if metadata is not None:
        extra = _read(metadata, Format(), is_metadata=True)
        if len(extra.rows) != len(table.rows):
            blank = extra.dropped.get("empty")
            raise ValueError(
                f"{metadata.name!r} has {len(extra.rows):,} rows of labels, but {file.name!r} has "
                f"{len(table.rows):,} rows."
                + (f" Row {blank[0]} of the labels is empty." if blank else "")
            )
        table.columns += [replace(c, declared=c.declared or "annotation") for c in extra.columns]
        if len(extra.columns) == 1 and not extra.columns[0].named:
            table.columns[-1] = replace(table.columns[-1], name="label", named=True)
    return table.with_unique_names()


def _read(file: File, form: Format, is_metadata: bool = False) -> Table:
    if file.ending in NOT_READ:
        raise ValueError(f"{NOT_READ[file.ending]} Save the table as CSV, xlsx, Parquet or npz.")
    try:
        content = file.unpacked()
        if not content:
            raise ValueError(f"{file.name!r} is empty.")
        if is_metadata and file.ending not in READERS:
            return _read_metadata(content, file.ending)
        return READERS.get(file.ending, read_text)(content, form)
    except Exception as error:
        if type(error) is ValueError:
            raise
        # Each library has errors of its own for a damaged file.
        cause = " ".join(str(error).split())[:200].rstrip(".")
        raise ValueError(
            f"{file.name!r} is damaged, or not what its name says: {cause}."
        ) from error


def _read_metadata(content: bytes, ending: str) -> Table:
    """As in the Embedding Projector: several columns have a header, and a lone column has none."""
    text = as_utf8(content)
    first_line = text.lstrip().partition(b"\n")[0].decode()
    if ending == "csv" and set(first_line) & set(",;"):
        return read_text(text, Format())
    # The Projector has no quoting, and a vocabulary holds words that start with a lone quote.
    text = re.sub(rb'(?<![^\t\n])"([^"\t\n]*)(?=[\t\n])', rb'"""\1"', text)
    if "\t" in first_line:
        return read_text(text, Format(header=True), "\t")
    # Counting the lines cannot tell a header from one label too many; only its wording can.
    return read_text(text, Format(header=sounds_like_a_heading(first_line.strip('" '))), "\t")
