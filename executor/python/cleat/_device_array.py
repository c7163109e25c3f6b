"""Arrays that stay on a device."""

import itertools
import math
import numbers
import operator
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import DTypeLike

from ._conversion import DType, HostArray, array_at, converted, from_numbers, shared_array
from ._devices import Device, DeviceLike, described, queue_for
from ._errors import ArgumentError
from ._native import core
from ._pickling import restore

if TYPE_CHECKING:
    from ._module import Module

Shape: TypeAlias = tuple[int, ...]

_copying_modules: dict[core.Queue, "Module"] = {}


def _dense_strides(shape: Shape, item_size: int) -> Shape:
    return tuple(item_size * math.prod(shape[axis + 1 :]) for axis in range(len(shape)))


def _as_shape(sizes: SupportsIndex | Sequence[SupportsIndex]) -> Shape:
    return tuple(map(operator.index, sizes if isinstance(sizes, Sequence) else [sizes]))


class DeviceArray(core.Array):
    """An array in a device's memory, from to_device(), zeros() or a kernel.

    Indexing with integers, slices, `...`, None and field names gives the same memory, as in NumPy.
    """

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def nbytes(self) -> int:
        return self.size * self.dtype.itemsize

    @property
    def device(self) -> Device:
        return described(self._memory.owner.info)

    @property
    def T(self) -> "DeviceArray":
        return self._view(self.shape[::-1], self.strides[::-1])

    def numpy(self) -> HostArray:
        """Waits for what is queued, and gives a copy in the host's memory."""
        result = np.empty(self.shape, self.dtype)
        (self if self.contiguous else self.copy())._read(result)
        return result

    def item(self) -> Any:
        """The only element, as a Python number."""
        if self.size != 1:
            raise ArgumentError(f"an array of shape {self.shape} is not one number")
        return self.numpy().item()

    def copy(self) -> "DeviceArray":
        """A contiguous copy on the same device."""
        result = allocate(self._memory.owner, self.shape, self.dtype)
        result._assign(self)
        return result

    def reshape(self, *shape: Any) -> "DeviceArray":
        """The same elements in another shape: the same memory if it is contiguous, else a copy."""
        try:
            sizes = np.broadcast_to(False, self.shape).reshape(*shape).shape
        except ValueError as failure:
            raise ArgumentError(str(failure)) from None
        return (self if self.contiguous else self.copy())._view(sizes, _dense_strides(sizes, self.dtype.itemsize))

    def __getitem__(self, key: Any) -> Any:
        part = self._part(key)
        is_element = part.ndim == 0 and Ellipsis not in (key if isinstance(key, tuple) else (key,))
        return part.numpy()[()] if is_element else part

    def __setitem__(self, key: Any, value: Any) -> None:
        self._part(key)._assign(value)

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("an array of no axes has no length")
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.numpy()) if self.ndim < 2 else (self[row] for row in range(len(self)))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> HostArray:
        if copy is False:
            raise ValueError("a DeviceArray reaches the host only as a copy")
        return np.asarray(self.numpy(), dtype)

    def __eq__(self, other: object) -> Any:
        """Compares the elements, on the host."""
        return self.numpy() == other

    def __ne__(self, other: object) -> Any:
        return self.numpy() != other

    def __float__(self) -> float:
        return float(self.item())

    def __int__(self) -> int:
        return int(self.item())

    def __bool__(self) -> bool:
        return bool(self.item())

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, (to_device, self.numpy(), self.device.index)

    def __repr__(self) -> str:
        options = np.get_printoptions()
        is_cut, edge = self.size > options["threshold"], options["edgeitems"]
        shown = _ends(self, edge) if is_cut else self.numpy()
        text = np.array2string(shown, separator=", ", prefix="DeviceArray(", threshold=0 if is_cut else None)
        return f"DeviceArray({text}, shape={self.shape}, dtype={self.dtype}, device={self.device.name!r})"

    def _view(self, shape: Shape, strides: Shape, shift: int = 0, dtype: DType | None = None) -> "DeviceArray":
        dtype = self.dtype if dtype is None else dtype
        if dtype.shape:
            shape, strides = shape + dtype.shape, strides + _dense_strides(dtype.shape, dtype.base.itemsize)
        return DeviceArray(self._memory, self._offset + shift if all(shape) else 0, shape, strides, dtype.base)

    def _outline(self) -> HostArray:
        """For comparing addresses only. Reading an element would crash."""
        return array_at(self._memory.address + self._offset, self.shape, self.strides, self.dtype, self)

    def _part(self, key: Any) -> "DeviceArray":
        if isinstance(key, str):
            if not self.dtype.fields or key not in self.dtype.fields:
                raise IndexError(f"{self.dtype} has no field {key!r}")
            return self._view(self.shape, self.strides, self.dtype.fields[key][1], self.dtype[key])
        items = list(key) if isinstance(key, tuple) else [key]
        for item in items:
            if isinstance(item, bool) or not (
                item is None or item is ... or isinstance(item, slice | int | np.integer)
            ):
                raise IndexError(f"a DeviceArray takes integers, slices, ... and None, not {type(item).__name__}")
        rest = self.ndim - sum(item is not None and item is not ... for item in items)
        if rest < 0 or items.count(...) > 1:
            raise IndexError(f"too many indices for an array of shape {self.shape}")
        gap = items.index(...) if ... in items else len(items)
        items[gap : gap + 1] = [slice(None)] * rest

        shape, strides, shift = [], [], 0
        axes = zip(self.shape, self.strides, strict=True)
        for item in items:
            extent, stride = (1, 0) if item is None else next(axes)
            if isinstance(item, int | np.integer):
                if not -extent <= item < extent:
                    raise IndexError(f"index {item} is out of bounds for an axis of size {extent}")
                shift += int(item) % extent * stride
                continue
            taken = range(extent)[item or slice(None)]
            shift += taken.start * stride
            shape.append(len(taken))
            strides.append(taken.step * stride if len(taken) > 1 else stride)
        return self._view(tuple(shape), tuple(strides), shift)

    def _assign(self, value: Any) -> None:
        queue = self._memory.owner
        if not (isinstance(value, DeviceArray) and value.dtype == self.dtype and value._memory.owner is queue):
            host = host_copy(value, self.dtype)
            if self.contiguous and host.shape == self.shape:
                return self._write(host)
            value = allocate(queue, host.shape, host.dtype, host)
        if self.contiguous and value.contiguous and value.shape == self.shape:
            return self._copy(value)
        extra = self.ndim - value.ndim
        if extra < 0 or any(given not in (1, own) for given, own in zip(value.shape, self.shape[extra:], strict=True)):
            raise ArgumentError(f"cannot assign the shape {value.shape} to the shape {self.shape}")
        if self.size == 0:
            return None
        if np.may_share_memory(self._outline(), value._outline()):
            value = value.copy()
        repeated = tuple(stride if extent > 1 else 0 for extent, stride in zip(value.shape, value.strides, strict=True))
        return _copy_strided(value._view(self.shape, (0,) * extra + repeated), self)


def _ends(array: DeviceArray, count: int, axis: int = 0) -> HostArray:
    """Fetches `count` elements at each end of each axis, and one more for NumPy to print as dots."""
    if axis == array.ndim:
        return array.numpy()
    parts = [slice(count + 1), slice(-count, None)] if array.shape[axis] > 2 * count > 0 else [slice(None)]
    before = (slice(None),) * axis
    return np.concatenate([_ends(array._part((*before, part)), count, axis + 1) for part in parts], axis)


def _copy_strided(source: DeviceArray, target: DeviceArray) -> None:
    """Moves whole words, with a kernel of three axes that is launched for each place on any others."""
    from ._module import load_on

    queue = target._memory.owner
    if queue not in _copying_modules:
        _copying_modules[queue] = load_on(queue, Path(core.__file__).with_name("strided_copy.json"))
    size = target.dtype.itemsize
    word = math.gcd(8, size, source._offset, target._offset, *source.strides, *target.strides)
    axes = [*zip(target.shape, source.strides, target.strides, strict=True), (size // word, word, word)]
    axes = [(1, 0, 0)] * 3 + [axis for axis in axes if axis[0] > 1]
    longest = sorted(sorted(range(len(axes)), key=lambda axis: axes[axis][0])[-3:])
    shape, source_strides, target_strides = zip(*(axes[axis] for axis in longest), strict=True)
    others = [axis for at, axis in enumerate(axes) if at not in longest]
    dtype = np.dtype(f"u{word}")
    copy = _copying_modules[queue][f"copy<unsigned {({1: 'char', 2: 'short', 4: 'int', 8: 'long'})[word]}>"]
    for place in itertools.product(*(range(axis[0]) for axis in others)):
        shifts = [sum(at * axis[side] for at, axis in zip(place, others, strict=True)) for side in (1, 2)]
        copy(
            source._view(shape, source_strides, shifts[0], dtype), target._view(shape, target_strides, shifts[1], dtype)
        )


def allocate(queue: core.Queue, shape: Shape, dtype: DType, contents: HostArray | None = None) -> DeviceArray:
    """Zeros, unless there are `contents`."""
    shape, dtype = shape + dtype.shape, dtype.base
    if dtype.hasobject or dtype.itemsize == 0 or not dtype.isnative:
        raise ArgumentError(f"a device cannot hold the type {dtype}")
    size = math.prod(shape) * dtype.itemsize
    if min(shape, default=0) < 0 or size >= 2**63:
        raise ArgumentError(f"the shape {shape} is negative or too large")
    return DeviceArray(core.Memory(queue, size, contents), 0, shape, _dense_strides(shape, dtype.itemsize), dtype)


def host_copy(given: Any, dtype: DType | None = None) -> HostArray:
    """Anything like an array as a contiguous NumPy array, which is no copy where none is needed."""
    array = shared_array(given)
    if array is None and dtype is not None and isinstance(given, list | tuple | numbers.Number):
        array = np.array(given, dtype) if dtype.names else from_numbers(given, dtype)
    elif array is None:
        array = np.asarray(given)
    result = converted(array, array.dtype.newbyteorder("=") if dtype is None else dtype)
    if result is None:
        raise ArgumentError(f"cannot convert {array.dtype} to {dtype} without loss; use astype() to round")
    return np.asarray(result, order="C")


def to_device(array: Any, device: DeviceLike = None, *, dtype: DTypeLike | None = None) -> DeviceArray:
    """A copy of the array that stays on the device. A DeviceArray that is there already is returned itself."""
    wanted = None if dtype is None else np.dtype(dtype).base
    queue = array._memory.owner if isinstance(array, DeviceArray) and device is None else queue_for(device)
    if isinstance(array, DeviceArray) and array._memory.owner is queue and (wanted is None or wanted == array.dtype):
        return array
    host = host_copy(array, wanted)
    return allocate(queue, host.shape, host.dtype, host)


def zeros(
    shape: SupportsIndex | Sequence[SupportsIndex], dtype: DTypeLike = np.float64, device: DeviceLike = None
) -> DeviceArray:
    """An array of zeros on the device."""
    return allocate(queue_for(device), _as_shape(shape), np.dtype(dtype))
