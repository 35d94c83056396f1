"""How much a file may ask for. A host lowers a limit with an environment variable."""

import os
from dataclasses import dataclass

from tsne_core.cache import MEGABYTE


@dataclass(frozen=True)
class Limit:
    variable: str
    default: int
    unit: str
    scale: int = 1

    @property
    def most(self) -> int:
        setting = os.environ.get(self.variable, str(self.default))
        if not setting.isdecimal():
            raise ValueError(f"{self.variable} must be a whole number, not {setting!r}.")
        return min(int(setting), self.default)

    def check(self, amount: float, advice: str = "") -> None:
        if amount > self.most * self.scale:
            raise ValueError(
                f"The file is past the limit of {self.most:,} {self.unit}. {advice}".strip()
            )


ROWS = Limit("TSNE_PITFALLS_MAX_ROWS", 100_000, "rows")
COLUMNS = Limit("TSNE_PITFALLS_MAX_COLUMNS", 50_000, "dense columns")
CELLS = Limit("TSNE_PITFALLS_MAX_CELLS", 60_000_000, "dense cells")
FILE_SIZE = Limit("TSNE_PITFALLS_MAX_MB", 200, "MB", MEGABYTE)
UNPACKED_SIZE = Limit("TSNE_PITFALLS_MAX_UNPACKED_MB", 500, "MB unpacked", MEGABYTE)


def check_dense(rows: int, columns: int) -> None:
    ROWS.check(rows, "Audit a random sample of its rows.")
    COLUMNS.check(columns, "Reduce it with PCA first.")
    CELLS.check(rows * columns, "Reduce it with PCA first.")


def check_grid(lines: int, columns: int) -> None:
    """Refuse a grid that is surely too large, before its titles and empty rows are known."""
    ROWS.check((lines - 1000) / 3, "Audit a random sample of its rows.")
    COLUMNS.check(columns, "Reduce it with PCA first.")
