"""How much a file may ask for. A host lowers a limit with an environment variable."""

from dataclasses import dataclass

from tsne_core.cache import MEGABYTE, host_setting


@dataclass(frozen=True)
class Limit:
    variable: str
    default: int
    unit: str
    scale: int = 1
    advice: str = ""

    @property
    def most(self) -> int:
        return min(host_setting(self.variable, self.default), self.default)

    def check(self, amount: float, advice: str = "") -> None:
        if amount > self.most * self.scale:
            message = f"The file is past the limit of {self.most:,} {self.unit}."
            raise ValueError(f"{message} {advice or self.advice}".strip())


_SAMPLE, _REDUCE = "Audit a random sample of its rows.", "Reduce it with PCA first."
ROWS = Limit("TSNE_PITFALLS_MAX_ROWS", 100_000, "rows", advice=_SAMPLE)
COLUMNS = Limit("TSNE_PITFALLS_MAX_COLUMNS", 50_000, "dense columns", advice=_REDUCE)
CELLS = Limit("TSNE_PITFALLS_MAX_CELLS", 60_000_000, "dense cells", advice=_REDUCE)
FILE_SIZE = Limit("TSNE_PITFALLS_MAX_MB", 200, "MB", MEGABYTE)
UNPACKED_SIZE = Limit("TSNE_PITFALLS_MAX_UNPACKED_MB", 500, "MB unpacked", MEGABYTE)


def check_dense(rows: int, columns: int) -> None:
    ROWS.check(rows)
    COLUMNS.check(columns)
    CELLS.check(rows * columns)


def check_grid(lines: int, columns: int) -> None:
    """Refuse a grid that is surely too large, before its titles and empty rows are known."""
    ROWS.check((lines - 1000) / 3)
    COLUMNS.check(columns)
