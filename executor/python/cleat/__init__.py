"""Compute kernels in ordinary C++, run on NumPy arrays on any OpenCL device.

m = cleat.load("kernels.cpp")
c = m.matmul(a, b)
"""

from ._algorithms import (
    Located,
    Predicate,
    at_least,
    at_most,
    copy,
    copy_if,
    count_if,
    equal_to,
    exclusive_scan,
    fill,
    fill_normal,
    fill_uniform,
    greater_than,
    histogram,
    inclusive_scan,
    iota,
    less_than,
    matmul,
    max_element,
    min_element,
    not_equal_to,
    reduce,
    sort,
    sort_by_key,
    transform,
    transform_reduce,
)
from ._device_array import DeviceArray, to_device, zeros
from ._devices import Device, devices, synchronize
from ._errors import (
    ArgumentError,
    BuildError,
    DeviceError,
    Error,
    KernelError,
    TranslationError,
    TranslationWarning,
)
from ._kernel import Kernel, Template
from ._module import Module, compile, load
from ._native import core as _core
from ._notebook import load_ipython_extension
from ._notebook import register_if_interactive as _register_if_interactive
from ._stubs import stub

__version__: str = _core.version

__all__ = [
    "ArgumentError",
    "BuildError",
    "Device",
    "DeviceArray",
    "DeviceError",
    "Error",
    "Kernel",
    "KernelError",
    "Located",
    "Module",
    "Predicate",
    "Template",
    "TranslationError",
    "TranslationWarning",
    "at_least",
    "at_most",
    "compile",
    "copy",
    "copy_if",
    "count_if",
    "devices",
    "equal_to",
    "exclusive_scan",
    "fill",
    "fill_normal",
    "fill_uniform",
    "greater_than",
    "histogram",
    "inclusive_scan",
    "iota",
    "less_than",
    "load",
    "load_ipython_extension",
    "matmul",
    "max_element",
    "min_element",
    "not_equal_to",
    "reduce",
    "sort",
    "sort_by_key",
    "stub",
    "synchronize",
    "to_device",
    "transform",
    "transform_reduce",
    "zeros",
]

# Tracebacks, help() and pickles then use the public names.
for _name in __all__:
    globals()[_name].__module__ = __name__

_register_if_interactive()
