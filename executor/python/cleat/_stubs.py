"""Type stubs for a module's kernels."""

import inspect
import textwrap

from ._arguments import Parameter
from ._kernel import Kernel
from ._module import Module

_PRELUDE = '''\
"""The types of a cleat module's kernels, written by cleat."""

import typing

import cleat
import numpy
import numpy.typing

_Sizes = int | tuple[int, ...] | None

'''
_NUMBERS = {"b": "bool", "i": "int", "u": "int", "f": "float", "c": "complex"}


def _array(parameter: Parameter) -> str:
    dtype = parameter.dtype.base
    element = {"V": "void", "b": "bool_"}.get(dtype.kind, dtype.name)
    return f"numpy.typing.NDArray[numpy.{element}]"


def _accepted(parameter: Parameter) -> str:
    if parameter.kind == "local":
        return "_Sizes"
    if parameter.rank > 0:
        host = _array(parameter) if parameter.is_written else "numpy.typing.ArrayLike"
        return f"{host} | cleat.DeviceArray"
    if not parameter.is_number:
        return "typing.Any"
    takes_array = parameter.kind == "array" or "buffer_macro" in parameter.described
    number = f"{_NUMBERS[parameter.dtype.kind]} | numpy.number[typing.Any]"
    return number + (f" | {_array(parameter)} | cleat.DeviceArray" if takes_array else "")


def _method(name: str, kernel: Kernel) -> str:
    shown, has_default = [], False
    for each, part in zip(kernel.__signature__.parameters.values(), kernel._parts.values(), strict=True):
        is_optional = each.default is not inspect.Parameter.empty
        has_default |= is_optional
        accepted = _accepted(part.parameter) if part.parameter else "typing.Any"
        shown.append(
            f"{each.name}: {accepted}{' | None' if each.default is None else ''}{' = ...' if has_default else ''}"
        )
    shown += ["*", *(f"{option}: _Sizes = ..." for option in kernel._options)]
    # A result is a number, or on the device, if the arguments were. The union with Any allows for that.
    results = [
        f"{_NUMBERS[each.dtype.kind] if each.rank == 0 and each.is_number else _array(each)} | typing.Any"
        for each in kernel._parameters
        if each.is_written
    ]
    returned = f"tuple[{', '.join(results)}]" if len(results) > 1 else "".join(results) or "None"
    return f"@staticmethod\ndef {name}({', '.join(shown)}) -> {returned}:\n    {kernel.__doc__!r}\n"


def stub(module: Module) -> str:
    """The text of a .pyi file whose class `Kernels` describes this module to type checkers and editors."""
    members = [
        _method(name, kernel) if isinstance(kernel, Kernel) else f"{name}: cleat.Template\n"
        for name, kernel in module._named.items()
    ]
    return f"{_PRELUDE}\nclass Kernels(cleat.Module):\n" + textwrap.indent("\n".join(members) or "...\n", "    ")
