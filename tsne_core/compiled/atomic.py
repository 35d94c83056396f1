"""Counters that several threads can use at once inside kernels, in an array of int64."""

from typing import Any

from numba import types

from tsne_core.compiled.kernel import intrinsic
from tsne_core.compiled.vectors import address


@intrinsic
def read(typing: Any, counters: Any, index: Any) -> Any:
    """counters[index]. Whatever a thread did before it last changed them is visible now."""

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load_atomic(address(context, builder, counters, *arguments), "acquire", 8)

    return types.int64(counters, types.int64), write


@intrinsic
def add_one(typing: Any, counters: Any, index: Any) -> Any:
    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        one = context.get_constant(types.int64, 1)
        builder.atomic_rmw("add", address(context, builder, counters, *arguments), one, "acq_rel")

    return types.void(counters, types.int64), write


@intrinsic
def claim(typing: Any, counters: Any, index: Any, number: Any) -> Any:
    """Add one to counters[index] if it still equals `number`. Only one thread can succeed."""

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        counter = address(context, builder, counters, *arguments[:2])
        following = builder.add(arguments[2], context.get_constant(types.int64, 1))
        outcome = builder.cmpxchg(counter, arguments[2], following, "acq_rel", "acquire")
        return builder.extract_value(outcome, 1)

    return types.boolean(counters, types.int64, types.int64), write
