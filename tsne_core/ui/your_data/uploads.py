"""The steps from an upload to a dataset, each of which books the memory that it holds."""

from dataclasses import replace

from tsne_core.cache import MEGABYTE, Cache
from tsne_core.reading import Choices, File, Format, Reading, Table, read_table, understand
from tsne_core.reading.understanding import PRIVATE_CACHE
from tsne_core.ui.your_data import allowance

COPIES = 4  # of a file, that reading it can need at once
# Room for a visitor's results: the line-up's pictures, and each row's neighbours and positions.
RESULTS, RESULTS_PER_ROW = 8 * MEGABYTE, 12_000


def admit(name: str, content: bytes) -> File:
    """The file, if there is room to keep it and to read it."""
    file = File(name, content)
    with allowance.borrowing(COPIES * len(content)):
        allowance.book(file, len(content))
    return file


def table_in(file: File, metadata: File | None, form: Format) -> Table:
    size = sum(len(each.content) for each in (file, metadata) if each)
    with allowance.borrowing(COPIES * size):
        table = read_table(file, metadata, form)
    allowance.book(table, table.nbytes)
    return table


def reading_of(table: Table, choices: Choices, name: str) -> Reading:
    with allowance.borrowing(table.nbytes):
        reading = understand(table, choices, name)
    dataset = reading.dataset
    results = Cache(min(RESULTS + RESULTS_PER_ROW * len(dataset), PRIVATE_CACHE))
    copied = table.nbytes if "incomplete" in reading.dropped else 0
    # Every job on the dataset holds its cache, so this booking lasts until the last has ended.
    allowance.book(results, results.capacity + dataset.points.nbytes + copied)
    return replace(reading, dataset=replace(dataset, private_cache=results))
