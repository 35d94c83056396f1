"""AnnData's h5ad: one representation gives the features, and `obs` the labels."""

import io
from typing import Any

import numpy as np

from tsne_core.names import find_name, listed
from tsne_core.reading.arrays import annotations, matrix_table
from tsne_core.reading.in_memory import series_column
from tsne_core.reading.limits import ROWS, UNPACKED_SIZE, check_dense
from tsne_core.reading.table import Format, Table


def read_h5ad(content: bytes, form: Format) -> Table:
    try:
        import h5py
        from anndata.io import read_elem
    except ImportError:
        raise ValueError("Reading h5ad needs the h5ad extra: pip install anndata") from None

    unpacked = 0

    def read(element: Any) -> Any:
        """Read one part of the file, so that the parts which are not used cost nothing."""
        nonlocal unpacked
        unpacked += _unpacked_size(element)
        UNPACKED_SIZE.check(unpacked)
        return read_elem(element)

    with h5py.File(io.BytesIO(content)) as file:
        file.visititems_links(_refuse_links)
        paths = {"X": "X"} if "X" in file else {}
        paths |= {name: f"obsm/{name}" for name in file.get("obsm", ())}
        paths |= {f"layers/{name}": f"layers/{name}" for name in file.get("layers", ())}
        shapes = {name: _shape(file[path]) for name, path in paths.items()}
        parts = [name for name, shape in shapes.items() if len(shape) == 2]
        if not parts or "obs" not in file:
            raise ValueError("The file holds no AnnData matrix.")
        widest = "X" if "X" in parts else max(parts, key=lambda name: shapes[name][1])
        part = find_name(form.part or widest, parts, "representation")

        ROWS.check(shapes[part][0])
        try:
            if isinstance(file[paths[part]], h5py.Dataset):
                check_dense(*shapes[part])
            matrix = read(file[paths[part]])
        except ValueError as error:
            raise ValueError(f"{error} Its representations are {listed(parts)}.") from None
        if paths[part].startswith("obsm/"):
            names = [f"{part} {axis + 1}" for axis in range(matrix.shape[1])]
        else:
            names = list(map(str, read(file["var"]).index))
        table = matrix_table(matrix, names)

        obs = read(file["obs"])
        table.columns.append(series_column("obs_names", obs.index, "index"))
        for name, values in obs.items():
            table.columns.append(series_column(str(name), values, "annotation"))
        for name in parts:
            if name != part and paths[name].startswith("obsm/") and shapes[name][1] == 2:
                table.columns += annotations(name, np.asarray(read(file[paths[name]])))
    table.parts, table.part = parts, part
    return table


def _shape(element: Any) -> tuple[int, ...]:
    return tuple(getattr(element, "shape", None) or element.attrs.get("shape", ()))


def _unpacked_size(element: Any) -> int:
    if not hasattr(element, "nbytes"):
        return sum(map(_unpacked_size, element.values()))
    if element.external or element.is_virtual:
        raise ValueError("The file keeps its values in other files, which are not read.")
    return element.nbytes


def _refuse_links(name: str, link: Any) -> None:
    """HDF5 can point at other files, which on a server are not the visitor's to read."""
    if hasattr(link, "filename"):
        raise ValueError("The file keeps its values in other files, which are not read.")
