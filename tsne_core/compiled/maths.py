"""exp and log to float32 precision, in plain arithmetic.

The C library's versions take one number at a time, so a loop that calls them cannot be
vectorised. A float32 is 2^exponent x mantissa, which leaves only a short series to sum.
"""

from typing import Any

import numpy as np

from tsne_core.compiled.kernel import kernel

f32: Any = np.float32  # to a type checker, the numbers in a kernel are plain floats
ZERO, ONE, TWO = f32(0), f32(1), f32(2)
_LN_2 = f32(np.log(2))
_MANTISSA_BITS = 23
_BITS_OF_ROOT_HALF = f32(np.sqrt(0.5)).view(np.int32)
_LEAST_EXPONENT = f32(-60)  # keeps results clear of denormal numbers, which are very slow


@kernel
def exp(x: np.float32) -> np.float32:
    """e^x for x <= 0, and no less than e^-60."""
    x = max(x, _LEAST_EXPONENT)
    doublings = np.floor(x / _LN_2 + f32(0.5))
    r = x - doublings * _LN_2
    series = f32(1 / 24) + r * (f32(1 / 120) + r * f32(1 / 720))
    series = ONE + r * (ONE + r * (f32(1 / 2) + r * (f32(1 / 6) + r * series)))
    return series * np.int32((np.int32(doublings) + 127) << _MANTISSA_BITS).view(np.float32)


@kernel
def log(x: np.float32) -> np.float32:
    """The natural logarithm of a positive x."""
    bits = f32(x).view(np.int32)
    doublings = np.int32(bits - _BITS_OF_ROOT_HALF) >> _MANTISSA_BITS
    mantissa = np.int32(bits - (doublings << _MANTISSA_BITS)).view(np.float32)
    r = (mantissa - ONE) / (mantissa + ONE)
    r2 = r * r
    series = ONE + r2 * (f32(1 / 3) + r2 * (f32(1 / 5) + r2 * f32(1 / 7)))
    return f32(np.int32(doublings)) * _LN_2 + TWO * r * series
