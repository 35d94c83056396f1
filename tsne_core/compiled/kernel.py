"""The one way that functions are compiled here."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numba.extending

_PACKAGE = Path(__file__).parents[1]
_SOURCES = sorted([*_PACKAGE.glob("compiled/*.py"), *_PACKAGE.glob("tsne/*.py")])
_VERSION = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:8]

# Numba checks a signed index for being negative, and that check keeps a loop from vectorising.
unsigned: Any = numba.uint64
# For a function that writes its own LLVM instructions. Callers leave out its first parameter.
intrinsic: Any = numba.extending.intrinsic
# Without `forceinline`, a call can land in either of two differently optimised copies of a kernel,
# and the last bits then depend on whether it came from the disk cache.
_OPTIONS: Any = {
    "fastmath": True,
    "error_model": "numpy",
    "forceinline": True,
    "no_cfunc_wrapper": True,
}


def kernel(function: Callable[..., Any]) -> Any:
    """Compile `function` to machine code that runs without the GIL, cached on disk.

    Kernels are serial on purpose: Numba's own `parallel=True` can abort the process when two
    threads use it at once, as a web server's do. `fastmath` assumes finite input.
    """
    # The disk cache watches only a function's own file. Naming the function after all the kernel
    # sources makes it notice a change in a function that it calls, too.
    function.__qualname__ += f"_{_VERSION}"
    return numba.njit(function, cache=True, nogil=True, **_OPTIONS)


def inner(function: Callable[..., Any]) -> Any:
    """Compile `function` only into the kernels that call it, which is quicker than on its own."""
    return numba.extending.register_jitable(**_OPTIONS)(function)
