"""Evaluates a module's expressions for a launch whose arrays are separate and aligned."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

sys.path.append(str(Path(__file__).resolve().parents[3] / "executor/examples"))
import pyopencl_host  # noqa: E402
from pyopencl_host import SCALARS  # noqa: E402

Json = Any
# An array's shape is a tuple. A struct is a list of its fields, or of its scalars.
Argument = tuple[int, ...] | float | list[Any]


def size_of(types: Json, name: str) -> int:
    return int(np.dtype(SCALARS[name]).itemsize if name in SCALARS else types[name]["size"])


def scalars_of(types: Json, name: str, offset: int = 0) -> Iterator[tuple[str, int]]:
    """The NumPy type and the offset of each scalar in a type."""
    if name in SCALARS:
        yield SCALARS[name], offset
    elif "fields" in types[name]:
        for field in types[name]["fields"]:
            yield from scalars_of(types, field["type"], offset + field["offset"])
    else:
        step = size_of(types, types[name]["element"])
        for start in range(0, types[name]["size"], step):
            yield from scalars_of(types, types[name]["element"], offset + start)


def flattened(value: Argument) -> list[float]:
    if isinstance(value, list | tuple):
        return [number for part in value for number in flattened(part)]
    return [value]


def bytes_of(types: Json, name: str, value: Argument) -> bytes:
    result = bytearray(size_of(types, name))
    for (scalar, offset), number in zip(scalars_of(types, name), flattened(value), strict=True):
        part = np.array(number).astype(scalar).tobytes()
        result[offset : offset + len(part)] = part
    return bytes(result)


def gpu_variants(kernel: Json) -> list[Json]:
    return [each for each in kernel["variants"] if each["name"] == "gpu"]


class Call(pyopencl_host.Call):
    def __init__(
        self,
        types: Json,
        kernel: Json,
        arguments: dict[str, Argument],
        range: Sequence[int] = (),
        offset: Sequence[int] = (),
    ) -> None:
        super().__init__({}, {}, range)
        self.offset = offset
        for parameter in kernel["parameters"]:
            name = parameter["name"]
            if parameter["kind"] == "value":
                self.values[name] = bytes_of(types, parameter["type"], arguments[name])
            else:
                self.shapes[name] = tuple(map(int, np.atleast_1d(arguments[name])))
        if not range and kernel["range"]["from"]:
            self.range = self.shapes[kernel["range"]["from"]][: kernel["range"]["rank"]]

    def evaluate(self, expression: Json) -> Any:
        match expression:
            case ["misalignment", _]:
                return 0
            case ["offset", axis] if self.offset:
                return self.offset[axis]
        return super().evaluate(expression)

    def suits(self, variant: Json) -> bool:
        return bool(self.evaluate(variant.get("guard", 1)))

    def macros(self, variant: Json) -> Iterator[str]:
        """The specializations that a host would define."""
        for each in variant.get("specializations", []):
            value = self.evaluate(each["value"])
            if "at_most" in each and not 0 <= value <= each["at_most"]:
                continue
            match each["value"]:
                case ["value", name, offset, scalar]:
                    raw = self.values[name][offset:][: size_of({}, scalar)]
                    value = int.from_bytes(raw, "little")
            yield f"-D{each['name']}={value % 2**64:#x}UL"
