"""Launches any kernel that cleat has translated, from its .json and .cl files alone.

    module = Module("saxpy.json")
    module.run("saxpy", 2.0, x, y)   # NumPy arrays; y holds the result

Structs are arrays of module.dtype(name). A local view takes its shape. Arrays must not overlap.
"""

import ctypes
import json
import math
import operator
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyopencl as cl

Json = Any

SCALARS = {
    "bool": "?", "char": "i1", "uchar": "u1", "short": "i2", "ushort": "u2", "int": "i4",
    "uint": "u4", "long": "i8", "ulong": "u8", "half": "f2", "float": "f4", "double": "f8",
}  # fmt: skip

OUTPUT_WORDS = 1 << 22
END_MARK = 2**64 - 1
CONVERSION = re.compile(rb"(%[-+ #0'*.0-9]*)(l?)([diuoxXbBcsfFeEgGaA%])")


def divide(a: Any, b: Any) -> Any:
    """As in C: integers round towards zero."""
    if isinstance(a, float) or isinstance(b, float):
        return float(np.float64(a) / b)
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


OPERATORS: dict[str, Callable[..., Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": divide,
    "%": lambda a, b: a - b * divide(a, b), "&": operator.and_, "|": operator.or_,
    "^": operator.xor, "<<": operator.lshift, ">>": operator.rshift, "==": operator.eq,
    "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "min": min, "max": max, "!": operator.not_,
}  # fmt: skip


@dataclass
class Call:
    """What a module's expressions are evaluated against."""

    values: dict[str, bytes]
    shapes: dict[str, tuple[int, ...]]
    range: Sequence[int]
    compute_units: int = 1

    def evaluate(self, expression: Json) -> Any:
        value = self.evaluate
        match expression:
            case ["extent", name, axis]:
                return self.shapes[name][axis]
            case ["stride", name, axis]:
                return math.prod(self.shapes[name][axis + 1 :])
            case ["value", name, offset, scalar]:
                return np.frombuffer(self.values[name], SCALARS[scalar], 1, offset).item()
            case ["range", axis]:
                return self.range[axis] if axis < len(self.range) else 1
            case ["offset" | "byte_offset" | "misalignment", _]:
                return 0
            case ["compute_units"]:
                return self.compute_units
            case ["separate"]:
                return 1
            case ["real", name]:
                return float(name)
            case ["convert", scalar, operand]:
                return np.array(value(operand)).astype(SCALARS[scalar]).item()
            case ["&&", a, b]:
                return bool(value(a) and value(b))
            case ["||", a, b]:
                return bool(value(a) or value(b))
            case ["?:", condition, a, b]:
                return value(a if value(condition) else b)
            case [name, *operands]:
                return OPERATORS[name](*map(value, operands))
        return expression


class Module:
    def __init__(self, path: str | Path, queue: cl.CommandQueue | None = None) -> None:
        self.metadata = json.loads(Path(path).read_bytes())
        if self.metadata["format"] != "cleat.module" or self.metadata["version"] > 2:
            raise ValueError(f"{path} is not a cleat module of version 1 or 2")
        self.context = queue.context if queue else cl.create_some_context(interactive=False)
        self.queue = queue or cl.CommandQueue(self.context)
        self.source = Path(path).with_name(self.metadata["source"]).read_text("utf-8")
        self.kernels = {kernel["name"]: kernel for kernel in self.metadata["kernels"]}
        self.entries: dict[str, cl.Kernel] = {}

    def dtype(self, name: str) -> np.dtype:
        """The NumPy type with the same layout. Bit-fields get no names."""
        if name in SCALARS:
            return np.dtype(SCALARS[name])
        layout = self.metadata["types"][name]
        match layout["kind"]:
            case "enum":
                return self.dtype(layout["element"])
            case "array":
                return np.dtype((self.dtype(layout["element"]), layout["count"]))
            case "complex":
                return np.dtype(f"c{layout['size']}")
        fields = [field for field in layout["fields"] if "bit_width" not in field]
        return np.dtype(
            {
                "names": [field["name"] for field in fields],
                "formats": [self.dtype(field["type"]) for field in fields],
                "offsets": [field["offset"] for field in fields],
                "itemsize": layout["size"],
            }
        )

    def run(
        self, name: str, *arguments: Any, range: Sequence[int] = (), group: Sequence[int] = ()
    ) -> None:
        kernel = self.kernels[name]
        parameters = {parameter["name"]: parameter for parameter in kernel["parameters"]}
        given = dict(zip(parameters, arguments, strict=True))
        call = self.bind(kernel, given, range)
        if 0 in call.range:
            return
        for requirement in kernel["requirements"]:
            if not call.evaluate(requirement["condition"]):
                raise ValueError(f"{name} requires {requirement['text']}")

        variant = kernel["variants"][0]
        failure = np.zeros(8, np.int64)
        arrays = {key: given[key] for key in parameters if parameters[key]["kind"] == "array"}
        buffers = {key: self.upload(array) for key, array in arrays.items()}
        failure_buffer = self.upload(failure)
        records = np.zeros(2 + OUTPUT_WORDS if kernel.get("prints") else 2, np.uint64)
        records[1] = records.size - 2
        output = self.upload(records)

        def make(argument: Json) -> Any:
            key = argument.get("parameter")
            match argument["role"]:
                case "value":
                    return np.frombuffer(call.values[key], np.uint8)
                case "integer":
                    return np.int64(call.evaluate(argument["value"]))
                case "buffer" | "constant":
                    return buffers[key]
                case "local":
                    count = max(math.prod(call.shapes[key]), 1)
                    size = count * self.dtype(parameters[key]["type"]).itemsize
                    return cl.LocalMemory(size + -size % 4)
                case "table":
                    return self.upload(np.array(self.metadata["tables"][argument["table"]], "u1"))
                case "output":
                    return output
                case "scratch":
                    size = max(call.evaluate(argument["value"]), 1)
                    return cl.Buffer(self.context, cl.mem_flags.READ_WRITE, size)
                case "items":
                    size = variant["scratch"]["item_bytes"] * math.prod(sizes[1])
                    return cl.Buffer(self.context, cl.mem_flags.READ_WRITE, size)
                case "pass" | "wave":
                    return np.int64(0)
                case "packed":
                    packed = np.zeros(argument["size"], np.uint8)
                    for member in argument["members"]:
                        data = np.frombuffer(make(member).tobytes(), np.uint8)
                        packed[member["offset"] :][: data.size] = data
                    return self.upload(packed)
            return failure_buffer

        sizes = geometry(variant, call, group or kernel.get("group", ()))
        roles = [argument["role"] for argument in variant["arguments"]]
        if "wave" in roles:
            sizes = sizes[0], sizes[1] or [1] * len(sizes[0])
        passed = list(map(make, variant["arguments"]))
        if "wave" in roles:
            # The smallest waves: one group at a time.
            groups = [*np.floor_divide(*sizes), 1, 1][:3]
            for first in np.arange(math.prod(groups)):
                passed[roles.index("wave")] = np.array([first, *groups], np.int64)
                self.entry(variant)(self.queue, sizes[1], sizes[1], *passed)
        else:
            self.entry(variant)(self.queue, *sizes, *passed)
        if "pass" in roles:
            passed[roles.index("pass")] = np.int64(1)
            self.entry(variant)(self.queue, *sizes, *passed)
        for key, array in arrays.items():
            if parameters[key]["mode"] != "in" and array.size:
                cl.enqueue_copy(self.queue, array, buffers[key])
        cl.enqueue_copy(self.queue, records, output)
        print_records(records[2:][: records[0]].tolist(), self.metadata["tables"])
        if records[0] > records[1]:
            raise RuntimeError(f"{name} printed more than OUTPUT_WORDS has room for")
        cl.enqueue_copy(self.queue, failure, failure_buffer)
        if number := failure[0] & 0xFFFFFFFF:
            site = self.metadata["failures"][number - 1]
            raise RuntimeError("{file}:{line}: ".format(**site["where"]) + site["message"])

    def bind(self, kernel: Json, given: dict[str, Any], range: Sequence[int]) -> Call:
        call = Call({}, {}, range, self.queue.device.max_compute_units)
        for parameter in kernel["parameters"]:
            name, dtype = parameter["name"], self.dtype(parameter["type"])
            if parameter["kind"] == "value":
                value = np.zeros(1, dtype)
                value[0] = given[name]
                call.values[name] = value.tobytes()
                continue
            shape = given[name]
            if parameter["kind"] == "array":
                if given[name].dtype != dtype.base or not given[name].flags.c_contiguous:
                    raise TypeError(f"{name} must be a contiguous array of {dtype}")
                shape = given[name].shape[: given[name].ndim - dtype.ndim]
            call.shapes[name] = (math.prod(shape),) if parameter["rank"] == 1 else shape
            rank = kernel["range"]["rank"]
            if not range and name == kernel["range"]["from"]:
                call.range = call.shapes[name] if rank == parameter["rank"] else shape[:rank]
        if not call.range:
            raise ValueError(f"{kernel['name']} needs a range")
        return call

    def upload(self, array: np.ndarray) -> cl.Buffer | None:
        flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
        # An atomic on 8 or 16 bits touches the whole word around its element.
        words = array.tobytes() + bytes(-array.nbytes % 4) if array.nbytes % 4 else array
        return cl.Buffer(self.context, flags, hostbuf=words) if array.size else None

    def entry(self, variant: Json) -> cl.Kernel:
        name = variant["entry"]
        if name not in self.entries:
            options = f"-cl-std=CL1.2 {variant['build_options']}"
            program = cl.Program(self.context, self.source).build(options)
            self.entries[name] = cl.Kernel(program, name)
        return self.entries[name]


def print_records(words: list[int], tables: list[list[int]]) -> None:
    """Hands each printf call of a launch to the C library, in the host's order."""
    calls = []
    rest = iter(words)
    while (head := next(rest, END_MARK)) != END_MARK:
        place = next(rest)
        values: list[Any] = []

        def convert(found: re.Match[bytes], values: list[Any] = values) -> bytes:
            start, long, letter = found.groups()
            values += [ctypes.c_int(next(rest)) for _ in range(start.count(b"*"))]
            if letter == b"s":
                values.append(bytes(tables[next(rest)]))
            elif letter in b"fFeEgGaA":
                real = np.array([next(rest)], np.uint64).view("f8" if long else "f4")[0]
                values.append(ctypes.c_double(real))
            elif letter != b"%":
                values.append(ctypes.c_uint64(next(rest)))
            return start + (b"ll" if letter in b"diuoxXbB" else long) + letter

        text = CONVERSION.sub(convert, bytes(tables[head & 0xFFFFFFFF]))
        calls.append(((place >> 32, head >> 32, place), text, values))
    if not calls:
        return
    sys.stdout.flush()
    libc = ctypes.CDLL(None)
    for _, text, values in sorted(calls, key=lambda call: call[0]):
        libc.printf(text, *values)
    libc.fflush(None)


def geometry(variant: Json, call: Call, group: Sequence[int]) -> tuple[Any, Any]:
    """OpenCL's global and local size. `group` is in array order, and may be empty."""
    if 0 in group:
        raise ValueError("the kernel's group size is dynamic, so it needs a group")
    axes = variant["geometry"]["axes"]
    if not axes:
        return tuple(call.range), tuple(group) or None
    local = [group[axis] for axis in axes] if group else [64, 1, 1][: len(axes)]
    items = map(call.evaluate, variant["geometry"]["items"])
    return [-(-count // size) * size for count, size in zip(items, local, strict=True)], local
