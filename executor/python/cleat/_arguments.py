"""Brings arguments that a kernel cannot take as they are into a form that it can, or says why not."""

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from ._conversion import DType, HostArray, aligned_empty, converted, from_numbers, shared_array
from ._device_array import DeviceArray, Shape, allocate
from ._errors import ArgumentError
from ._native import core
from ._types import SCALARS, Record, Types, leaves, same_layout

Array: TypeAlias = HostArray | DeviceArray

# What NumPy's own allocations have.
_USUAL_ALIGNMENT = 16


def _address(array: Array) -> int:
    return array._memory.address + array._offset if isinstance(array, DeviceArray) else array.ctypes.data


def _is_contiguous(array: Array) -> bool:
    return array.contiguous if isinstance(array, DeviceArray) else array.flags.c_contiguous


def _overlap(a: Array, b: Array) -> bool:
    return np.shares_memory(
        a._outline() if isinstance(a, DeviceArray) else a, b._outline() if isinstance(b, DeviceArray) else b
    )


class Parameter:
    """One of the metadata's parameters. A field of a struct of arrays is one too."""

    def __init__(self, described: Record, types: Types) -> None:
        self.described = described
        self.name: str = described["name"]
        self.kind: str = described["kind"]
        self.type: str = described["type"]
        self.rank: int = described.get("rank", 0)
        self.is_written = described.get("mode", "in") != "in"
        self.may_be_left_out = described.get("mode") == "out" or self.kind == "local"
        self.dtype = types.dtype(self.type)
        self.is_number = self.type in SCALARS or self.dtype.kind == "c"
        # No array has a dtype such as that of std::array<float, 3>, whose length NumPy makes an axis.
        self.element: DType = np.dtype(f"V{self.dtype.itemsize}") if self.dtype.shape else self.dtype
        self._types = types
        self._alignment = types.alignment(self.type)

    @property
    def type_text(self) -> str:
        return f"{self.dtype} (C++ {self.type})" if self.type in SCALARS else self.type

    def make(self, shape: Shape, queue: core.Queue | None, is_overwritten: bool = False) -> tuple[Array, Array]:
        """A new array of zeros, as the caller gets it and as the kernel does."""
        array: Array
        if queue:
            array = allocate(queue, shape, self.dtype)
        elif self._alignment > _USUAL_ALIGNMENT:
            array = aligned_empty(shape, self.dtype, self._alignment)
            array[...] = np.zeros((), array.dtype)
        else:
            array = np.empty(shape, self.dtype) if is_overwritten else np.zeros(shape, self.dtype)
        return array, array if self.element is self.dtype else self._as_elements(array, len(shape))

    def one_value(self, given: Any) -> Array:
        if isinstance(given, DeviceArray):
            given = given.numpy()
        return self.dense_copy(np.frombuffer(self._types.pack(self.type, given), self.element).reshape(()))

    def elements_of(self, given: Any) -> Array | None:
        """An array of the kernel's type, on the caller's own memory if it is written. None for one value."""
        if self.dtype.itemsize == 0:
            raise ArgumentError(f"the driver does not tell the size of {self.type}")
        array = given if isinstance(given, DeviceArray) else shared_array(given)
        if array is None:
            if self.rank == 0:
                return None
            array = self._copy_of(given)
        elif isinstance(array, np.ndarray):
            if self.is_written and not array.flags.writeable:
                raise ArgumentError("the kernel writes to it, but the array is read-only")
            if self.type == "char" and isinstance(given, bytes | bytearray):
                array = array.view(np.int8)
        if same_layout(array.dtype, self.dtype):
            return self._as_elements(array, array.ndim)
        outer, numbers = self._outer_rank(array)
        if outer is not None and (numbers is None or numbers == array.dtype):
            return self._as_elements(array, outer)

        problem = f"expected an array of {self.type_text}, given one of {array.dtype}"
        if self.dtype.names or self.dtype.shape:
            problem += f" and shape {array.shape}; dtype({self.type!r}) of the module is {self.dtype}"
        if self.is_written:
            raise ArgumentError(f"{problem}. The kernel writes to it, so it is not converted")
        host = converted(np.asarray(array), self.dtype if outer is None or numbers is None else numbers)
        if host is None:
            raise ArgumentError(f"{problem}. Converting it could lose something; astype() does so all the same")
        if isinstance(array, DeviceArray):
            return self.elements_of(allocate(array._memory.owner, host.shape, host.dtype, host))
        return self.elements_of(host)

    def _copy_of(self, given: Any) -> HostArray:
        is_listed = isinstance(given, list | tuple | range)
        if not is_listed and (isinstance(given, np.generic) or not hasattr(given, "__array__")):
            raise ArgumentError(f"expected an array of {self.type_text}, given {type(given).__name__}")
        if self.is_written:
            raise ArgumentError(
                f"the kernel writes to it, which it cannot do to a {type(given).__name__}; pass an array"
            )
        if not is_listed:
            return np.asarray(given)
        if self.is_number:
            return from_numbers(given, self.dtype)
        return self._types.array_of(self.type, list(given), self.rank)

    def _outer_rank(self, array: Array) -> tuple[int | None, DType | None]:
        """Where the last axes hold one element, as in N x 3 for vec3: how many others there are, and the numbers' type."""
        if self.dtype.kind != "V":
            return None, None
        parts = list(leaves(self.dtype))
        numbers: DType | None = self.dtype.base if self.dtype.shape else parts[0][1]
        count = self.dtype.itemsize // self.dtype.base.itemsize if self.dtype.shape else len(parts)
        if not self.dtype.shape and not self.dtype.names:
            # A struct of hand-written OpenCL C is known only by its size.
            numbers, count = None, self.dtype.itemsize // max(array.dtype.itemsize, 1)
            if count * array.dtype.itemsize != self.dtype.itemsize or array.dtype.hasobject:
                return None, None
        elif self.dtype.names and not same_layout(np.dtype((numbers, (count,))), self.dtype):
            return None, None
        outer = next(
            (rank for rank in range(array.ndim, self.rank - 1, -1) if math.prod(array.shape[rank:]) == count), None
        )
        return outer, numbers

    def _as_elements(self, array: Array, outer: int) -> Array:
        if array.dtype == self.element:
            return array
        inner = zip(array.shape[outer:][::-1], array.strides[outer:][::-1], strict=True)
        step = array.dtype.itemsize
        for extent, stride in inner:
            if extent > 1 and stride != step and array.size > 0:
                if self.is_written:
                    raise ArgumentError(
                        f"the numbers of each {self.type} must lie side by side in an array that is written"
                    )
                return self._as_elements(array.copy(), outer)
            step *= extent
        if isinstance(array, DeviceArray):
            return array._view(array.shape[:outer], array.strides[:outer], dtype=self.element)
        return array.reshape(*array.shape[:outer], step // array.dtype.itemsize).view(self.element)[..., 0]

    def can_walk(self, array: Array) -> bool:
        is_strided = self.described.get("strided") and array.ndim == self.rank
        return _address(array) % self._alignment == 0 and (
            _is_contiguous(array)
            or bool(is_strided and all(step % self.element.itemsize == 0 for step in array.strides))
        )

    def dense_copy(self, array: Array) -> Array:
        if isinstance(array, DeviceArray):
            return array.copy()
        copy = aligned_empty(array.shape, self.element, max(self._alignment, _USUAL_ALIGNMENT))
        copy[...] = array
        return copy


class Conversion:
    """The arguments of one call, and what is to be done once it is over."""

    def __init__(self, parameters: Sequence[Parameter], given: list[Any]) -> None:
        self.passed = list(given)
        self._parameters = parameters
        self._given = given
        # By position: the caller's memory where the kernel gets a copy, and numbers that stand for a T&.
        self._originals: dict[int, Array] = {}
        self._numbers: list[int] = []

    def convert(self, at: int) -> None:
        parameter, given = self._parameters[at], self._given[at]
        if given is None:
            hint = "; only an array that is marked [[cleat::out]] may be left out" if parameter.is_written else ""
            raise ArgumentError(f"the argument is missing{hint}")
        if parameter.kind == "local":
            return
        array = None if parameter.kind == "value" else parameter.elements_of(given)
        if array is None:
            self.passed[at] = parameter.one_value(given)
            self._numbers.append(at)
        elif parameter.can_walk(array):
            self.passed[at] = array
        else:
            twins = [other for other, original in self._originals.items() if _is_same_view(original, array)]
            self.passed[at] = self.passed[twins[0]] if twins else parameter.dense_copy(array)
            self._originals[at] = array

    def check_overlap(self, at: int) -> None:
        """Copying one result back must not undo another."""
        if at not in self._originals or not self._parameters[at].is_written:
            return
        for other, parameter in enumerate(self._parameters):
            array = self._originals.get(other, self.passed[other])
            if (
                parameter.is_written
                and self.passed[other] is not self.passed[at]
                and isinstance(array, np.ndarray | DeviceArray)
                and _overlap(array, self._originals[at])
            ):
                raise ArgumentError(
                    f"it is not contiguous and overlaps {parameter.name!r}, and the kernel writes to both; "
                    "declare them as cleat::strided_view"
                )

    def finisher(self) -> Callable[[], None] | None:
        written = [at for at in (*self._originals, *self._numbers) if self._parameters[at].is_written]

        def finish() -> None:
            for at in written:
                if at in self._originals:
                    self._originals[at][...] = self.passed[at]
                else:
                    value = np.frombuffer(self.passed[at].reshape(1).view(np.uint8), self._parameters[at].dtype)[0]
                    self._given[at] = value if self._parameters[at].dtype.kind == "V" else value.item()

        return finish if written else None


def _is_same_view(a: Array, b: Array) -> bool:
    return (_address(a), a.shape, a.strides, a.dtype) == (_address(b), b.shape, b.strides, b.dtype)
