"""The ready algorithms, under their C++ names. Arrays of any shape are taken flat.

They work on device arrays, and on anything that to_device() takes by way of a copy.
"""

import math
import numbers
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import DTypeLike

from ._conversion import DType, number
from ._device_array import DeviceArray
from ._errors import ArgumentError
from ._native import core
from ._operands import ASSOCIATIVE, BINARY, UNARY, Operands, Operation, from_bits, operation, to_bits, type_name

_Array = TypeVar("_Array")
_INT64, _UINT64, _FLOAT64 = np.dtype(np.int64), np.dtype(np.uint64), np.dtype(np.float64)


class Located(NamedTuple):
    """An element, and its position in the flat array."""

    value: Any
    index: int  # type: ignore[assignment]


class Predicate(NamedTuple):
    """A comparison of each element with a bound, from less_than() and its kin."""

    comparison: str
    bound: float


def less_than(bound: float) -> Predicate:
    return Predicate("less", bound)


def at_most(bound: float) -> Predicate:
    return Predicate("less_equal", bound)


def greater_than(bound: float) -> Predicate:
    return Predicate("greater", bound)


def at_least(bound: float) -> Predicate:
    return Predicate("greater_equal", bound)


def equal_to(bound: float) -> Predicate:
    return Predicate("equal", bound)


def not_equal_to(bound: float) -> Predicate:
    return Predicate("not_equal", bound)


def fill(x: _Array, value: Any) -> _Array:
    """Sets every element, and returns x."""
    with Operands(x).written(x) as array:
        array[...] = value
    return x


def copy(x: Any, out: _Array) -> _Array:
    """Copies x to an array of as many elements, and returns that."""
    operands = Operands(x, out)
    with operands.written(out) as array:
        array[...] = operands.read(x, array).reshape(array.shape)
    return out


def iota(x: _Array, first: float = 0, step: float = 1) -> _Array:
    """Sets x[i] = first + i * step, and returns x."""
    with Operands(x).written(x) as array:
        core.iota(
            array, type_name(array.dtype, takes_bool=False), to_bits(first, array.dtype), to_bits(step, array.dtype)
        )
    return x


def _fill_random(x: _Array, is_normal: bool, seed: int, a: float, b: float, first: int) -> _Array:
    with Operands(x).written(x) as array:
        dtype, name = array.dtype, type_name(array.dtype, takes_bool=False)
        if is_normal and dtype.kind != "f":
            raise ArgumentError(f"fill_normal: expected an array of float32 or float64, given one of {dtype}")
        core.random(
            array,
            name,
            is_normal,
            to_bits(seed, _UINT64),
            to_bits(a, dtype),
            to_bits(b, dtype),
            to_bits(first, _UINT64),
        )
    return x


def fill_uniform(x: _Array, seed: int, low: float = 0, high: float = 1, first: int = 0) -> _Array:
    """Fills x with random reals in [low, high) or integers in [low, high], and returns it."""
    return _fill_random(x, False, seed, low, high, first)


def fill_normal(x: _Array, seed: int, mean: float = 0, deviation: float = 1, first: int = 0) -> _Array:
    """Fills x with normally distributed numbers, and returns it."""
    return _fill_random(x, True, seed, mean, deviation, first)


def transform(x: Any, y: Any = None, *, op: object, out: Any = None) -> Any:
    """op(x[i]), or op(x[i], y[i]), as in C++: integers wrap round and divide towards zero."""
    operands = Operands(x, y, out)
    first = operands.read(x)
    second = first if y is None else operands.read(y, first)
    which = operation(op, UNARY if y is None else BINARY, first.dtype)
    out = operands.result(out, first.shape, first.dtype)
    with operands.written(out, first.dtype) as results:
        core.transform(first, second, results, type_name(first.dtype, takes_bool=False), which)
    return out


def _total_type(elements: DType, which: Operation, initial: Any, wanted: DTypeLike | None) -> DType:
    """As in NumPy, sums and products of integers have 64 bits."""
    type_name(elements)
    if wanted is not None:
        total = np.dtype(wanted)
        if total.kind == "b" or not np.can_cast(elements, total, "safe"):
            raise ArgumentError(f"the results cannot be {total}, which does not hold every {elements}")
        return total
    if elements.kind == "f":
        return elements
    if initial is not None and not isinstance(initial, numbers.Integral | np.bool_):
        return _FLOAT64
    if which in (Operation.plus, Operation.multiplies) or elements.kind == "b":
        return _UINT64 if elements.kind == "u" else _INT64
    return elements


def _identity(which: Operation, dtype: DType) -> Any:
    if which == Operation.minimum:
        return math.inf if dtype.kind == "f" else np.iinfo(dtype).max
    if which == Operation.maximum:
        return -math.inf if dtype.kind == "f" else np.iinfo(dtype).min
    if which == Operation.bit_and:
        return ~dtype.type(0)
    return int(which == Operation.multiplies)


def reduce(x: Any, initial: float | None = None, op: object = "plus", *, dtype: DTypeLike | None = None) -> Any:
    """The elements and `initial`, combined; by default their sum."""
    return transform_reduce(x, initial=initial, op=op, map="identity", dtype=dtype)


def transform_reduce(
    x: Any,
    y: Any = None,
    initial: float | None = None,
    op: object = "plus",
    map: object = "multiplies",
    *,
    dtype: DTypeLike | None = None,
) -> Any:
    """reduce() over map(x[i]), or over map(x[i], y[i]); by default the dot product."""
    operands = Operands(x, y)
    first = operands.read(x)
    second = first if y is None else operands.read(y, first)
    combine = operation(op, ASSOCIATIVE, first.dtype)
    total = _total_type(first.dtype, combine, initial, dtype)
    mapped = operation(map, UNARY if y is None else BINARY, total)
    operation(op, ASSOCIATIVE, total)
    if first.size == second.size == 0:
        if initial is None and combine in (Operation.minimum, Operation.maximum):
            raise ArgumentError(f"an empty array has no {combine.name}; give an initial value")
        return number(_identity(combine, total) if initial is None else initial, total).item()
    # The ready kernels widen only to 64 bits, and only uint32 to unsigned ones. Both signs have the same bits.
    is_widened = total != first.dtype
    computed = (
        total
        if not is_widened
        else _FLOAT64
        if total.kind == "f"
        else _UINT64
        if first.dtype == np.uint32 and total.kind == "u"
        else _INT64
    )
    start = None if initial is None else int.from_bytes(number(initial, total).astype(computed).tobytes(), "little")
    bits = core.reduce(first, second, type_name(first.dtype), type_name(computed), start, combine, mapped)
    return np.array(from_bits(bits, computed), computed).astype(total).item()


def _extreme(x: Any, seeks_maximum: bool) -> Located:
    array = Operands(x).read(x)
    bits, index = core.extreme(array, type_name(array.dtype), seeks_maximum)
    return Located(from_bits(bits, array.dtype), index)


def min_element(x: Any) -> Located:
    """The first smallest element and its index, passing over NaNs."""
    return _extreme(x, False)


def max_element(x: Any) -> Located:
    """The first largest element and its index, passing over NaNs."""
    return _extreme(x, True)


def _scan(x: Any, out: Any, op: object, initial: Any, dtype: DTypeLike | None, is_exclusive: bool) -> Any:
    operands = Operands(x, out)
    array = operands.read(x)
    which = operation(op, ASSOCIATIVE, array.dtype)
    out = operands.result(out, array.shape, _total_type(array.dtype, which, initial, dtype))
    with operands.written(out, None if dtype is None else np.dtype(dtype)) as results:
        total = _total_type(array.dtype, which, initial, results.dtype)
        if is_exclusive and initial is None:
            initial = _identity(which, total)
        start = None if initial is None else to_bits(initial, total)
        core.scan(
            array,
            type_name(array.dtype),
            results,
            type_name(total),
            start,
            is_exclusive,
            operation(op, ASSOCIATIVE, total),
        )
    return out


def inclusive_scan(
    x: Any, out: Any = None, op: object = "plus", initial: float | None = None, *, dtype: DTypeLike | None = None
) -> Any:
    """Element i of the result combines `initial` and x[0] to x[i]."""
    return _scan(x, out, op, initial, dtype, False)


def exclusive_scan(
    x: Any, out: Any = None, initial: float | None = None, op: object = "plus", *, dtype: DTypeLike | None = None
) -> Any:
    """Element i of the result combines `initial` and the elements before x[i]."""
    return _scan(x, out, op, initial, dtype, True)


def _select(tested: DeviceArray, test: Predicate, x: DeviceArray | None = None, out: DeviceArray | None = None) -> int:
    if not isinstance(test, Predicate):
        raise ArgumentError(f"expected a predicate such as cleat.greater_than(0), given {test!r}")
    return core.select(
        tested, type_name(tested.dtype), core.Operation[test.comparison], to_bits(test.bound, tested.dtype), x, out
    )


def count_if(x: Any, predicate: Predicate = Predicate("not_equal", 0)) -> int:
    """How many elements pass."""
    return _select(Operands(x).read(x), predicate)


def copy_if(x: Any, predicate: Predicate = Predicate("not_equal", 0), *, stencil: Any = None, out: Any = None) -> Any:
    """The elements that pass, or whose element of `stencil` does, in order. With `out`, the front of that."""
    operands = Operands(x, stencil, out)
    array = operands.read(x)
    out = operands.result(out, (array.size,), array.dtype)
    with operands.written(out, array.dtype) as kept:
        count = _select(array if stencil is None else operands.read(stencil), predicate, array, kept)
    return out.reshape(-1)[:count]


def histogram(x: Any, bins: Any, low: float | None = None, high: float | None = None) -> Any:
    """The counts of elements in equal parts of [low, high). Without bounds, integers are their own bins.

    `bins` is their number, or an array of 32- or 64-bit integers for the counts.
    """
    operands = Operands(x, bins)
    array = operands.read(x)
    is_number = isinstance(bins, numbers.Integral)
    if is_number and bins < 1:
        raise ArgumentError(f"histogram: expected at least one bin, given {bins}")
    out = operands.result(None, (int(bins),), _INT64) if is_number else bins
    with operands.written(out) as counts:
        if counts.dtype.kind not in "iu" or counts.dtype.itemsize < 4:
            raise ArgumentError(f"histogram: the counts are 32- or 64-bit integers, not {counts.dtype}")
        if low is None and high is None and array.dtype.kind != "f":
            low, high = 0, counts.size
        if low is None or high is None:
            raise ArgumentError("histogram: give both low and high")
        bound = array.dtype if array.dtype.kind == "f" or array.dtype == _UINT64 else _INT64
        core.histogram(array, type_name(array.dtype), counts, to_bits(low, bound), to_bits(high, bound))
    return out


def sort(keys: _Array, *, descending: bool = False) -> _Array:
    """Sorts in place, with NaNs last, and returns the array."""
    with Operands(keys).written(keys) as array:
        core.sort(array, type_name(array.dtype), None, bool(descending))
    return keys


def sort_by_key(keys: Any, values: Any, *, descending: bool = False) -> tuple[Any, Any]:
    """A stable sort in place, which moves values of any type with their keys. Returns both arrays."""
    operands = Operands(keys, values)
    with operands.written(keys) as array, operands.written(values) as moved:
        core.sort(array, type_name(array.dtype), moved, bool(descending))
    return keys, values


def matmul(a: Any, b: Any, out: Any = None) -> Any:
    """The product of two matrices."""
    operands = Operands(a, b, out)
    left = operands.read(a)
    right = operands.read(b, left)
    if left.ndim != 2 or right.ndim != 2:
        raise ArgumentError(f"matmul: expected two matrices, given the shapes {left.shape} and {right.shape}")
    out = operands.result(out, (left.shape[0], right.shape[1]), left.dtype)
    with operands.written(out, left.dtype) as product:
        if product.ndim != 2:
            raise ArgumentError(f"matmul: expected a matrix for the result, given the shape {product.shape}")
        core.matmul(left, right, product, type_name(left.dtype, takes_bool=False))
    return out
