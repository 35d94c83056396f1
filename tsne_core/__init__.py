"""t-SNE, and measures of what its pictures distort.

The public names load on first use, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import Any

_MODULE_OF = {
    "embed": "embedding",
    "Run": "embedding",
    "Settings": "settings",
    "Dataset": "datasets",
}
__all__ = ["Dataset", "Run", "Settings", "embed"]


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
