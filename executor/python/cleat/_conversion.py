"""Other objects as NumPy arrays, and other types as the one that is wanted, with nothing lost."""

import math
import numbers
import types
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._errors import ArgumentError

DType: TypeAlias = np.dtype[Any]
HostArray: TypeAlias = NDArray[Any]

_READS_DLPACK_FLAGS = np.lib.NumpyVersion(np.__version__) >= "2.1.0"


def array_at(address: int, shape: tuple[int, ...], strides: tuple[int, ...], dtype: DType, owner: object) -> HostArray:
    """A writable array on memory that `owner` keeps."""
    interface = {"version": 3, "data": (address, False), "shape": shape, "strides": strides, "typestr": dtype.str}
    return np.asarray(types.SimpleNamespace(__array_interface__=interface, owner=owner))


def _has_dlpack_flags(exporter: Any) -> bool:
    try:
        return _READS_DLPACK_FLAGS and "versioned" in repr(exporter.__dlpack__(max_version=(1, 0)))
    except TypeError:
        return False


def _from_dlpack(exporter: Any) -> HostArray:
    try:
        array = np.from_dlpack(exporter)
    except (BufferError, RuntimeError) as failure:
        raise ArgumentError(f"cannot take this {type(exporter).__name__} through DLPack: {failure}") from None
    if array.flags.writeable or array.size == 0 or _has_dlpack_flags(exporter):
        return array
    # Before version 1, DLPack carries only writable memory, which NumPy marks read-only all the same.
    return array_at(array.ctypes.data, array.shape, array.strides, array.dtype, array)


def shared_array(given: Any) -> HostArray | None:
    """The object's own memory as an array, or None if it does not show any."""
    if isinstance(given, np.ma.MaskedArray):
        raise ArgumentError("a kernel would not see the mask of a masked array; pass its filled(), or its data")
    if isinstance(given, np.ndarray):
        return np.asarray(given)
    if isinstance(given, np.generic):
        return None
    try:
        return np.asarray(memoryview(given))
    except (TypeError, ValueError, BufferError):
        pass
    if hasattr(given, "__dlpack__"):
        return _from_dlpack(given)
    return np.asarray(given) if hasattr(given, "__array_interface__") else None


def aligned_empty(shape: tuple[int, ...], dtype: DType, alignment: int) -> HostArray:
    size = math.prod(shape) * dtype.itemsize
    memory = np.empty(size + alignment, np.uint8)
    return np.ndarray(shape, dtype, memory.data, -memory.ctypes.data % alignment)


def _integers_fit(array: HostArray, dtype: DType) -> bool:
    if array.size == 0:
        return True
    low, high = int(array.min()), int(array.max())
    if dtype.kind == "b":
        return low >= 0 and high <= 1
    if dtype.kind in "iu":
        return low >= np.iinfo(dtype).min and high <= np.iinfo(dtype).max
    if max(-low, high) <= 2 ** (np.finfo(dtype).nmant + 1):
        return True
    with np.errstate(over="ignore"):
        return bool((array.astype(dtype).real.astype(np.longdouble) == array.astype(np.longdouble)).all())


def converted(array: HostArray, dtype: DType) -> HostArray | None:
    """The same values in that type, or None. Integers go by their values, and other numbers by their type."""
    if array.dtype == dtype:
        return array
    if dtype.names:
        if set(array.dtype.names or ()) != set(dtype.names):
            return None
        result = np.zeros(array.shape, dtype)
        for name in dtype.names:
            field = converted(array[name], dtype[name].base)
            if field is None or field.shape != result[name].shape:
                return None
            result[name] = field
        return result
    if array.dtype.kind not in "biufc" or dtype.kind not in "biufc":
        return None
    fits = _integers_fit(array, dtype) if array.dtype.kind in "iu" else np.can_cast(array.dtype, dtype, "safe")
    return array.astype(dtype, order="C") if fits else None


def number(given: Any, dtype: DType) -> HostArray:
    """An array of no axes. As in C++ a number is rounded to a floating-point type, but it must fit."""
    if isinstance(given, np.generic | np.ndarray) and given.size == 1:
        given = given.item()
    if not isinstance(given, numbers.Complex if dtype.kind == "c" else numbers.Real):
        raise ArgumentError(f"expected a number for {dtype}, given {type(given).__name__}")
    value: Any = given
    try:
        with np.errstate(over="raise"):
            if dtype.kind in "fc":
                return np.array(complex(value) if dtype.kind == "c" else float(value)).astype(dtype)
        low, high = (0, 1) if dtype.kind == "b" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
        if int(value) == value and low <= value <= high:
            return np.array(int(value), dtype)
    except (ArithmeticError, ValueError):
        pass
    raise ArgumentError(f"the {type(given).__name__} {given} does not fit {dtype}")


def from_numbers(given: Any, dtype: DType) -> HostArray:
    """Nested lists, whose numbers are each taken as number() takes one."""
    try:
        array = np.asarray(given)
    except ValueError as failure:
        raise ArgumentError(f"cannot make an array of this {type(given).__name__}: {failure}") from None
    if dtype.kind in "fc" and array.dtype.kind in "biuf" + dtype.kind:
        with np.errstate(over="ignore"):
            rounded = array.astype(dtype)
        if np.array_equal(np.isinf(rounded), np.isinf(array)):
            return rounded
    elif array.dtype.kind in "biu" and (exact := converted(array, dtype)) is not None:
        return exact
    items = np.asarray(given, object)
    return np.array([number(item, dtype) for item in items.flat], dtype).reshape(items.shape)
