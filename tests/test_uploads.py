"""All visitors' uploads share one allowance of memory."""

import gzip

import pytest

from tsne_core.audit import EXAMPLE
from tsne_core.cache import MEGABYTE
from tsne_core.reading import Choices, Format
from tsne_core.ui.your_data import allowance, uploads


@pytest.fixture(autouse=True)
def twenty_megabytes(monkeypatch):
    monkeypatch.setenv(allowance.VARIABLE, "20")


def opened(content):
    table = uploads.table_in(uploads.admit("data.csv", content), None, Format())
    return uploads.reading_of(table, Choices(), "data.csv")


def test_a_second_visitor_is_refused_until_the_first_has_left():
    first = opened(EXAMPLE.read_bytes())
    with pytest.raises(allowance.NoRoom, match=r"no room .* 20 MB"):
        opened(EXAMPLE.read_bytes())
    del first
    assert len(opened(EXAMPLE.read_bytes()).dataset) == 660


def test_a_file_that_could_never_be_read_is_refused_at_once():
    with pytest.raises(allowance.NoRoom, match="needs 24 MB"):
        uploads.admit("data.csv", bytes(6 * MEGABYTE))


def test_a_packed_file_counts_for_what_it_unpacks_to():
    rows = b"".join(b"%d.5," % (row % 7) * 49 + b"1.5\n" for row in range(30_000))
    file = uploads.admit("data.csv.gz", gzip.compress(rows))
    with pytest.raises(allowance.NoRoom):
        uploads.table_in(file, None, Format())


def test_a_file_that_cannot_be_read_gives_its_room_back():
    for _ in range(3):
        with pytest.raises(ValueError, match="not text"):
            opened(bytes(3 * MEGABYTE))
