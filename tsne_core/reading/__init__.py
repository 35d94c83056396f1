"""A user's file becomes a Dataset, or a ValueError that names the cause.

`read_table` turns any format into a Table. `understand` gives its columns their roles.
"""

from tsne_core.reading.choices import Choices, assign_roles
from tsne_core.reading.files import File, read_table
from tsne_core.reading.labels import group_by
from tsne_core.reading.space import Space
from tsne_core.reading.table import Format, Table
from tsne_core.reading.understanding import Reading, understand

__all__ = [
    "Choices",
    "File",
    "Format",
    "Reading",
    "Space",
    "Table",
    "assign_roles",
    "group_by",
    "read_table",
    "understand",
]
