"""Sixteen float32 numbers that a kernel adds, subtracts, multiplies or divides as one.

Numba vectorises only innermost loops, and seldom one that looks up scattered points. With this
type, a kernel says what goes in the lanes, and LLVM maps them to the processor's own registers.
Nothing here checks an array's bounds.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from tsne_core.compiled.kernel import intrinsic

LANES = 16
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_lane = ir.IntType(32)


class _Vector(types.Type):
    pass


@register_model(_Vector)
class _InRegisters(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _FLOATS)


_VECTOR = _Vector("Vector")


def address(context: Any, builder: Any, array_type: Any, array: Any, at: Any) -> Any:
    return builder.gep(context.make_array(array_type)(context, builder, array).data, [at])


def _pick(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_lane, len(lanes))(lanes))


@intrinsic
def repeat(typing: Any, number: Any) -> Any:
    """The same number in every lane."""

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_FLOATS(None), arguments[0], _lane(0))
        return _pick(builder, first, [0] * LANES)

    return _VECTOR(types.float32), write


@intrinsic
def load(typing: Any, array: Any, at: Any) -> Any:
    """array[at:at + LANES], of a contiguous array."""

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = address(context, builder, array, *arguments)
        return builder.load(builder.bitcast(first, _FLOATS.as_pointer()), align=4)

    return _VECTOR(array, types.uint64), write


@intrinsic
def store(typing: Any, array: Any, at: Any, vector: Any) -> Any:
    """Overwrite array[at:at + LANES]."""

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        first = address(context, builder, array, *arguments[:2])
        builder.store(arguments[2], builder.bitcast(first, _FLOATS.as_pointer()), align=4)

    return types.void(array, types.uint64, _VECTOR), write


@intrinsic
def look_up(typing: Any, points: Any, rows: Any, at: Any) -> Any:
    """The x and the y of points[rows[at:at + LANES]], for points in the plane."""

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = ir.IntType(64)  # x and y are fetched together, which halves the loads
        table = address(context, builder, points, arguments[0], word(0))
        table = builder.bitcast(table, word.as_pointer())
        first = address(context, builder, rows, *arguments[1:])
        pairs = ir.VectorType(word, LANES)(None)
        for lane in map(_lane, range(LANES)):
            row = builder.zext(builder.load(builder.gep(first, [lane])), word)
            pairs = builder.insert_element(pairs, builder.load(builder.gep(table, [row])), lane)
        both = builder.bitcast(pairs, ir.VectorType(ir.FloatType(), 2 * LANES))
        axes = [_pick(builder, both, list(range(axis, 2 * LANES, 2))) for axis in (0, 1)]
        return context.make_tuple(builder, signature.return_type, axes)

    return types.UniTuple(_VECTOR, 2)(points, rows, types.uint64), write


@intrinsic
def total(typing: Any, vector: Any) -> Any:
    """The sum of the lanes."""

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(ir.FloatType(), [ir.FloatType(), _FLOATS])
        add = cgutils.get_or_insert_function(builder.module, kind, "llvm.vector.reduce.fadd.v16f32")
        return builder.call(add, [ir.FloatType()(-0.0), *arguments], fastmath=["fast"])

    return types.float32(_VECTOR), write


def _teach(operation: Callable, instruction: str) -> None:
    @type_callable(operation)
    def result_type(context: Any) -> Callable:
        return lambda left, right: _VECTOR if left == right == _VECTOR else None

    @lower_builtin(operation, _Vector, _Vector)
    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return getattr(builder, instruction)(*arguments, flags=["contract"])  # allows a x b + c


_teach(operator.add, "fadd")
_teach(operator.iadd, "fadd")
_teach(operator.sub, "fsub")
_teach(operator.mul, "fmul")
_teach(operator.truediv, "fdiv")
