"""What the algorithms take: arrays, numbers and operations, in the forms that the extension module needs."""

import contextlib
import operator
from collections.abc import Iterator
from typing import Any

import numpy as np

from ._conversion import DType, number, shared_array
from ._device_array import DeviceArray, Shape, allocate, host_copy
from ._devices import queue_for
from ._errors import ArgumentError
from ._native import core
from ._types import SCALARS

Operation = core.Operation

# In order: the first seven are associative, the first nine binary, and the rest unary.
_SPELLINGS: dict[Operation, tuple[object, ...]] = {
    Operation.plus: ("+", "add", "sum", operator.add, np.add),
    Operation.multiplies: ("*", "multiply", operator.mul, np.multiply),
    Operation.minimum: ("min", min, np.fmin),
    Operation.maximum: ("max", max, np.fmax),
    Operation.bit_and: ("&", operator.and_, np.bitwise_and),
    Operation.bit_or: ("|", operator.or_, np.bitwise_or),
    Operation.bit_xor: ("^", operator.xor, np.bitwise_xor),
    Operation.minus: ("-", operator.sub, np.subtract),
    Operation.divides: ("/",),
    Operation.identity: (),
    Operation.negate: (operator.neg, np.negative),
    Operation.bit_not: ("~", operator.invert, np.invert),
    Operation.square: (np.square,),
    Operation.absolute: ("abs", abs, np.abs),
}
ASSOCIATIVE, BINARY, UNARY = list(_SPELLINGS)[:7], list(_SPELLINGS)[:9], list(_SPELLINGS)[9:]

_TYPE_NAMES = {dtype: name for name, dtype in SCALARS.items() if name != "half"} | {np.dtype(bool): "uchar"}


def operation(given: object, allowed: list[Operation], dtype: DType) -> Operation:
    for which in allowed:
        if given == which.name or given in _SPELLINGS[which]:
            if which.name.startswith("bit_") and dtype.kind == "f":
                raise ArgumentError(f"{which.name} needs integers, given {dtype}")
            return which
    names = ", ".join(which.name for which in allowed)
    raise ArgumentError(f"expected one of the operations {names}, given {given!r}; write a kernel for any other")


def type_name(dtype: DType, *, takes_bool: bool = True) -> str:
    if dtype not in _TYPE_NAMES or (dtype.kind == "b" and not takes_bool):
        raise ArgumentError(f"expected an array of integers, float32 or float64, given one of {dtype}")
    return _TYPE_NAMES[dtype]


def to_bits(value: Any, dtype: DType) -> int:
    return int.from_bytes(number(value, dtype).tobytes(), "little")


def from_bits(bits: int, dtype: DType) -> Any:
    return np.frombuffer(bits.to_bytes(8, "little"), dtype)[0].item()


class Operands:
    """The arrays of one call. It runs where its device arrays lie, and without any gives NumPy arrays."""

    def __init__(self, *arrays: Any) -> None:
        queues = {array._memory.owner for array in arrays if isinstance(array, DeviceArray)}
        if len(queues) > 1:
            raise ArgumentError("the arrays are on different devices")
        self._stays = bool(queues)
        self._queue = queues.pop() if queues else queue_for(None)

    def read(self, given: Any, like: DeviceArray | None = None) -> DeviceArray:
        """A contiguous array on the device, of the same type as `like`."""
        if isinstance(given, DeviceArray) and (like is None or given.dtype == like.dtype):
            return given if given.contiguous else given.copy()
        host = host_copy(given, None if like is None else like.dtype)
        return allocate(self._queue, host.shape, host.dtype, host)

    def result(self, out: Any, shape: Shape, dtype: DType) -> Any:
        """`out`, or else a new array."""
        if out is not None:
            return out
        return allocate(self._queue, shape, dtype) if self._stays else np.zeros(shape, dtype)

    @contextlib.contextmanager
    def written(self, given: Any, dtype: DType | None = None) -> Iterator[DeviceArray]:
        """A contiguous array on the device, whose elements end up in `given`."""
        target = given if isinstance(given, DeviceArray) else shared_array(given)
        if target is None or (isinstance(target, np.ndarray) and not target.flags.writeable):
            raise ArgumentError(f"expected a writable array, given {type(given).__name__}")
        if dtype is not None and target.dtype != dtype:
            raise ArgumentError(f"expected an array of {dtype} for the results, given one of {target.dtype}")
        array = self.read(target)
        yield array
        if array is not target:
            target[...] = array if isinstance(target, DeviceArray) else array.numpy()
