import enum
import os
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

version: str

class DeviceInfo:
    index: int
    name: str
    vendor: str
    platform: str
    version: str
    driver_version: str
    type: Literal["cpu", "gpu", "accelerator"]
    compute_units: int
    global_memory: int
    max_allocation: int
    local_memory: int
    max_group_size: int
    shares_host_memory: bool
    extensions: list[str]

class Queue:
    info: DeviceInfo
    def settle(self) -> None: ...
    def finish(self) -> None: ...

class Options:
    def __init__(self, flags: Sequence[str], checked: bool, fast_math: bool, variant: str, tune: bool, /) -> None: ...

class Program:
    json: str
    source: bytes
    warnings: str
    def describe(self) -> str: ...

class Memory:
    owner: Queue
    address: int
    def __init__(self, owner: Queue, size: int, contents: NDArray[Any] | None, /) -> None: ...

class Array:
    dtype: np.dtype[Any]
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    contiguous: bool
    _memory: Memory
    _offset: int
    def __init__(
        self, memory: Memory, offset: int, shape: Sequence[int], strides: Sequence[int], dtype: np.dtype[Any], /
    ) -> None: ...
    def _read(self, destination: NDArray[Any], /) -> None: ...
    def _write(self, source: NDArray[Any], /) -> None: ...
    def _copy(self, source: Array, /) -> None: ...

class Caller:
    def __init__(
        self,
        program: Program,
        name: str,
        dtypes: list[np.dtype[Any]],
        positions: dict[str, int],
        defaults: list[Any],
        has_structs: bool,
        /,
    ) -> None: ...
    def __call__(self, *args: Any, **kwargs: Any) -> Any: ...

class Operation(enum.Enum):
    plus = 1
    multiplies = 2
    minimum = 3
    maximum = 4
    bit_and = 5
    bit_or = 6
    bit_xor = 7
    minus = 8
    divides = 9
    identity = 10
    negate = 11
    bit_not = 12
    square = 13
    absolute = 14
    less = 15
    less_equal = 16
    greater = 17
    greater_equal = 18
    equal = 19
    not_equal = 20

def devices() -> list[DeviceInfo]: ...
def select_devices(spec: str, /) -> list[DeviceInfo]: ...
def open_queue(spec: str, /) -> Queue: ...
def has_abandoned_work() -> bool: ...
def skip_exit_handlers() -> None: ...
def load_file(owner: Queue, file: str | os.PathLike[str], options: Options, /) -> Program: ...
def load_text(owner: Queue, text: str, options: Options, /) -> Program: ...
def load_translated(owner: Queue, json: str, source: bytes, options: Options, /) -> Program: ...
def reduce(
    x: Array, y: Array, type: str, total: str, initial: int | None, combine: Operation, map: Operation, /
) -> int: ...
def scan(
    x: Array, type: str, y: Array, total: str, initial: int | None, is_exclusive: bool, combine: Operation, /
) -> None: ...
def select(tested: Array, type: str, which: Operation, bound: int, x: Array | None, y: Array | None, /) -> int: ...
def sort(keys: Array, type: str, values: Array | None, is_descending: bool, /) -> None: ...
def histogram(x: Array, type: str, counts: Array, low: int, high: int, /) -> None: ...
def transform(x: Array, y: Array, results: Array, type: str, which: Operation, /) -> None: ...
def extreme(x: Array, type: str, seeks_maximum: bool, /) -> tuple[int, int]: ...
def matmul(a: Array, b: Array, c: Array, type: str, /) -> None: ...
def iota(x: Array, type: str, first: int, step: int, /) -> None: ...
def random(x: Array, type: str, is_normal: bool, seed: int, a: int, b: int, first: int, /) -> None: ...
