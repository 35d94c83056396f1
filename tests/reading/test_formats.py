"""Each binary format, on files written by its own library, and the limits."""

import datetime
import gzip
import io
import pickle
import tracemalloc

import anndata
import h5py
import numpy as np
import openpyxl
import pandas as pd
import pytest
import scipy.sparse
from scipy.spatial.distance import pdist

from tsne_core.reading import Choices, File, Format, read_table, understand

RANDOM = np.random.default_rng(0)
POINTS = RANDOM.standard_normal((30, 4)).round(6)
PICTURE = RANDOM.standard_normal((30, 2))
CODES = np.arange(30) % 3
LABELS = np.array(["a", "b", "c"])[CODES]
FRAME = pd.DataFrame(POINTS, columns=list("pqrs")).assign(kind=LABELS)


def saved(name, write, *arguments, **options):
    buffer = io.BytesIO()
    write(buffer, *arguments, **options)
    return File(name, buffer.getvalue())


def read(file, part=None, **choices):
    return understand(read_table(file, form=Format(part)), Choices(**choices))


def assert_is_the_data(reading):
    np.testing.assert_array_equal(reading.dataset.points, POINTS)
    np.testing.assert_array_equal(reading.dataset.labels, CODES)


FILES = [
    saved("a.xlsx", FRAME.to_excel),
    saved("offset.XLSX", FRAME.to_excel, index=False, startrow=3, startcol=2),
    saved("bare.xlsx", FRAME.to_excel, index=False, header=False),
    saved("a.parquet", FRAME.to_parquet),
    saved("indexed.parquet", FRAME.set_index(RANDOM.random(30)).to_parquet),
    saved("categories.parquet", FRAME.astype({"kind": "category"}).to_parquet, row_group_size=7),
    saved("lists.parquet", pd.DataFrame({"v": list(POINTS), "n": 0.5, "y": CODES}).to_parquet),
    saved("stacked.npy", np.save, np.column_stack([np.arange(30), POINTS, CODES])),
    saved("records.npy", np.save, FRAME.to_records(column_dtypes={"kind": "U1"})),
    saved("a.npz", np.savez, POINTS, CODES),
    saved("packed.npz", np.savez_compressed, X=POINTS.astype(">f8"), labels=LABELS.astype("S")),
    saved("images.npz", np.savez, X=POINTS.reshape(30, 2, 2), y=CODES[:, None]),
    saved("savetxt.txt", np.savetxt, np.column_stack([POINTS, CODES])),
]


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_reads_what_the_library_wrote(file):
    reading = read(file)
    assert_is_the_data(reading)
    assert reading.dataset.group_names in (("a", "b", "c"), ("0", "1", "2"))


@pytest.mark.parametrize("file", FILES[:-1], ids=lambda file: file.name)
def test_a_file_cut_short_is_called_damaged(file):
    with pytest.raises(ValueError, match="damaged"):
        read(File(file.name, file.content[: len(file.content) // 2]))


def workbook():
    book = openpyxl.Workbook()
    book.active.append(["A cover sheet"])
    sheet = book.create_sheet("Data")
    sheet.append(["Measured in May"])
    sheet.append([*FRAME.columns, "day"])
    for row in FRAME.itertuples(index=False):
        sheet.append([*row, datetime.date(2024, 5, 1)])
    return book


def test_a_workbook_is_read_from_its_largest_sheet():
    file = saved("book.xlsx", workbook().save)
    assert_is_the_data(read(file))
    with pytest.raises(ValueError, match="no rows"):
        read(file, part="sheet")


def test_a_far_stray_cell_is_refused_before_the_sheet_is_loaded():
    book = workbook()
    book["Data"]["XFD1000000"] = 1
    with pytest.raises(ValueError, match="stray cell"):
        read(saved("book.xlsx", book.save))


def write_h5ad(path, matrix, obs=None, **more):
    data = anndata.AnnData(matrix, obs, **more)
    # Some versions of anndata cannot write the Arrow strings of pandas 3.
    data.obs.index, data.var.index = data.obs.index.astype(object), data.var.index.astype(object)
    for name, cells in data.obs.items():
        if pd.api.types.is_string_dtype(cells):
            data.obs[name] = pd.Categorical(cells, pd.Index(cells.unique(), dtype=object))
    data.write_h5ad(path)


@pytest.mark.parametrize("store", [np.asarray, scipy.sparse.csr_matrix, scipy.sparse.csc_matrix])
def test_h5ad(tmp_path, store):
    obs = {"cell_type": LABELS, "depth": PICTURE[:, 0]}
    extras = {"X_pca": POINTS[:, :3], "X_umap": PICTURE}
    write_h5ad(tmp_path / "a", store(POINTS), obs, obsm=extras)
    file = File("a.h5ad", (tmp_path / "a").read_bytes())
    reading = read(file)
    assert_is_the_data(reading)
    np.testing.assert_array_equal(reading.picture, PICTURE)
    np.testing.assert_array_equal(read(file, "x_pca").dataset.points, POINTS[:, :3])
    with pytest.raises(ValueError, match="'X', 'X_pca', 'X_umap'"):
        read(file, "X_other")


def test_h5ad_never_opens_another_file(tmp_path):
    write_h5ad(tmp_path / "a", POINTS)
    (tmp_path / "other").write_bytes(POINTS.tobytes())
    with h5py.File(tmp_path / "a", "r+") as file:
        del file["X"]
        file.create_dataset("X", (30, 4), "f8", external=str(tmp_path / "other"))
    with pytest.raises(ValueError, match="other files"):
        read(File("a.h5ad", (tmp_path / "a").read_bytes()))


def test_nothing_is_unpickled(tmp_path):
    class Trap:
        def __reduce__(self):
            return (tmp_path / "sprung").touch, ()

    trap = np.array([Trap()] * 30)
    for file in (
        saved("a.npy", np.save, trap),
        saved("a.npz", np.savez, X=POINTS, y=trap),
        File("a.pkl", pickle.dumps(trap)),
    ):
        with pytest.raises(ValueError, match=r"(?i)pickle"):
            read(file)
    assert not (tmp_path / "sprung").exists()


def test_an_array_of_labels_of_the_wrong_length():
    with pytest.raises(ValueError, match=r"'y' has 29 labels, but 'X' has 30"):
        read(saved("a.npz", np.savez, X=POINTS, y=CODES[1:]))


def test_sparse_data_is_reduced_without_being_made_dense():
    patterns = scipy.sparse.random_array((20, 40_000), density=0.001, rng=0).tocsr()
    matrix = scipy.sparse.random_array((2000, 20), density=0.2, rng=1).tocsr() @ patterns
    file = saved("a.npz", scipy.sparse.save_npz, matrix)
    tracemalloc.start()
    reading = read(file)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2000 * 40_000 * 8 / 4
    assert "50 principal components" in str(reading.space)
    # Its rank is 20, so the reduction loses no distance.
    expected = pdist(matrix[:50].toarray())
    np.testing.assert_allclose(pdist(reading.dataset.points[:50]), expected, atol=1e-8)


def test_a_gap_in_sparse_data_is_named():
    holed = POINTS.copy()
    holed[4, 2] = np.nan
    with pytest.raises(ValueError, match="'column 3', row 5 "):
        read(saved("a.npz", scipy.sparse.save_npz, scipy.sparse.csr_array(holed)))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
@pytest.mark.parametrize(("limit", "value"), [("ROWS", 29), ("CELLS", 100), ("MB", 0)])
def test_a_host_can_lower_a_limit(monkeypatch, file, limit, value):
    monkeypatch.setenv(f"TSNE_PITFALLS_MAX_{limit}", str(value))
    with pytest.raises(ValueError, match=f"limit of {value} "):
        read(file)


def test_the_row_limit_counts_rows_of_data(monkeypatch):
    monkeypatch.setenv("TSNE_PITFALLS_MAX_ROWS", "30")
    assert_is_the_data(read(File("a.csv", FRAME.to_csv(lineterminator="\n\n").encode())))


def test_a_small_file_that_unpacks_to_a_large_one(monkeypatch):
    monkeypatch.setenv("TSNE_PITFALLS_MAX_UNPACKED_MB", "1")
    for file in (
        File("a.csv.gz", gzip.compress(b"1,2\n" * 500_000)),
        saved("a.npz", np.savez_compressed, X=np.zeros((1000, 200))),
        saved("a.parquet", pd.DataFrame({"text": ["x" * 2000] * 1000}).to_parquet),
    ):
        with pytest.raises(ValueError, match="1 MB unpacked"):
            read(file)
