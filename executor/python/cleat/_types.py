"""A module's C++ types as NumPy's, and Python's values in their layouts."""

import dataclasses
import enum
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from ._conversion import DType, HostArray, number
from ._errors import ArgumentError

# A part of the module's metadata.
Record: TypeAlias = dict[str, Any]

SCALARS: dict[str, DType] = {
    name: np.dtype(code)
    for name, code in zip(
        "bool char uchar short ushort int uint long ulong half float double".split(),
        "? i1 u1 i2 u2 i4 u4 i8 u8 f2 f4 f8".split(),
        strict=True,
    )
}


def leaves(dtype: DType, offset: int = 0) -> Iterator[tuple[int, DType]]:
    """Each number in the type, with its offset."""
    if dtype.subdtype:
        for start in range(0, dtype.itemsize, dtype.base.itemsize):
            yield from leaves(dtype.base, offset + start)
    elif dtype.fields:
        for field in dtype.fields.values():
            yield from leaves(field[0], offset + field[1])
    else:
        yield offset, dtype


def same_layout(a: DType, b: DType) -> bool:
    """Whether one can be read as the other. A struct of numbers may stand for an array of them."""
    if a.itemsize != b.itemsize:
        return False
    if not (a.fields and b.fields):
        return list(leaves(a)) == list(leaves(b))
    others = b.fields
    return a.fields.keys() == others.keys() and all(
        field[1] == others[name][1] and same_layout(field[0], others[name][0]) for name, field in a.fields.items()
    )


def fields_of(given: Any, names: Sequence[str], type_name: str) -> dict[str, Any]:
    """The fields that a dict, a dataclass, a record, a tuple or any other object has for a struct."""
    if isinstance(given, Mapping):
        fields = dict(given)
    elif dataclasses.is_dataclass(given):
        fields = {field.name: getattr(given, field.name) for field in dataclasses.fields(given)}
    elif isinstance(given, np.void | np.ndarray) and given.dtype.names:
        fields = {name: given[name] for name in given.dtype.names}
    elif isinstance(given, tuple) and hasattr(given, "_fields"):
        fields = dict(zip(given._fields, given, strict=True))
    elif isinstance(given, tuple | list) or (isinstance(given, np.ndarray) and given.ndim > 0):
        if len(given) != len(names):
            raise ArgumentError(f"{type_name} has {len(names)} fields ({', '.join(names)}), given {len(given)} values")
        fields = dict(zip(names, given, strict=True))
    else:
        fields = {name: getattr(given, name) for name in names if hasattr(given, name)}
        if names and not fields:
            raise ArgumentError(f"expected a dict or a dataclass for {type_name}, given {type(given).__name__}")
    for name in fields:
        if name not in names:
            raise ArgumentError(f"{type_name} has no field {name!r}; it has {', '.join(names)}")
    return fields


class Types:
    """The `types` of one module."""

    def __init__(self, described: dict[str, Record]) -> None:
        self._described = described
        self._dtypes = dict(SCALARS)

    def find(self, name: str) -> str:
        """The full name of a type, which may be given without its namespaces."""
        if name in self._described or name in SCALARS:
            return name
        suffix = "::" + name.replace(" ", "")
        found = [full for full in self._described if ("::" + full.replace(" ", "")).endswith(suffix)]
        if len(found) == 1:
            return found[0]
        if found:
            raise ArgumentError(f"the type name {name!r} is ambiguous: it fits {', '.join(found)}")
        known = ", ".join(self._described) or "only numbers"
        raise ArgumentError(f"no kernel of the module takes a type named {name!r}; they take {known}")

    def alignment(self, name: str) -> int:
        return SCALARS[name].itemsize if name in SCALARS else int(self._described[name]["alignment"])

    def dtype(self, name: str) -> DType:
        if name not in self._dtypes:
            self._dtypes[name] = self._make_dtype(self._described[name])
        return self._dtypes[name]

    def _make_dtype(self, described: Record) -> DType:
        size = described["size"]
        if "element" in described:
            element = self.dtype(described["element"])
            if described["kind"] == "enum":
                return element
            if described["kind"] == "complex" and element.char in "fd":
                return np.dtype(f"c{size}")
            return np.dtype((element.base, (size // element.itemsize, *element.shape)))
        fields = {
            field["name"]: (self.dtype(field["type"]), field["offset"])
            for field in described["fields"]
            if "bit_width" not in field
        }
        # NumPy has no bit-fields, and would not copy bytes that no field covers.
        marks = bytearray(size)
        for field in described["fields"]:
            if "bit_width" in field:
                length = (field["bit_offset"] + field["bit_width"] + 7) // 8
                marks[field["offset"] : field["offset"] + length] = b"x" * length
        for run in re.finditer(b"x+", marks):
            fields[f"bits_at_{run.start()}"] = (np.dtype((np.uint8, (len(run[0]),))), run.start())
        if not fields:
            return np.dtype(f"V{size}")
        names = sorted(fields, key=lambda name: fields[name][1])
        formats, offsets = zip(*(fields[name] for name in names), strict=True)
        return np.dtype({"names": names, "formats": formats, "offsets": offsets, "itemsize": size})

    def pack(self, name: str, given: Any) -> bytes:
        """The bytes of one value."""
        dtype = self.dtype(name)
        if name in SCALARS:
            return number(given, dtype).tobytes()
        described = self._described[name]
        if isinstance(given, np.generic | np.ndarray) and given.nbytes == dtype.itemsize:
            is_opaque = described.get("fields") == []
            if is_opaque or same_layout(np.dtype((given.dtype, given.shape)), dtype):
                return given.tobytes()
        if described["kind"] == "enum":
            return number(_enumerator(name, described["enumerators"], given), dtype).tobytes()
        if dtype.kind == "c":
            return number(given, dtype).tobytes()
        if "element" not in described:
            return self._pack_fields(name, described, given)
        count = described.get("count", 2)
        if not (isinstance(given, list | tuple | bytes) or np.ndim(given) > 0) or len(given) != count:
            raise ArgumentError(f"expected {count} values for {name}, given {given!r}")
        return b"".join(self.pack(described["element"], item) for item in given).ljust(dtype.itemsize, b"\0")

    def _pack_fields(self, name: str, described: Record, given: Any) -> bytes:
        values = fields_of(given, [field["name"] for field in described["fields"]], name)
        if described["kind"] == "union" and len(values) != 1:
            raise ArgumentError(f"expected one field of the union {name}, given {len(values)}")
        whole = 0
        for field in described["fields"]:
            if field["name"] not in values:
                if described["kind"] == "union":
                    continue
                raise ArgumentError(f"the field {field['name']!r} of {name} is missing")
            try:
                bits = self._field_bits(field, values[field["name"]])
            except ArgumentError as failure:
                raise ArgumentError(f"field {field['name']!r}: {failure}") from None
            whole |= bits << (8 * field["offset"] + field.get("bit_offset", 0))
        return whole.to_bytes(described["size"], "little")

    def _field_bits(self, field: Record, given: Any) -> int:
        packed = self.pack(field["type"], given)
        if "bit_width" not in field:
            return int.from_bytes(packed, "little")
        is_signed = self.dtype(field["type"]).kind == "i"
        value, limit = int.from_bytes(packed, "little", signed=is_signed), 1 << int(field["bit_width"])
        if not 0 <= value + (limit // 2 if is_signed else 0) < limit:
            raise ArgumentError(f"{value} does not fit {field['bit_width']} bits")
        return value % limit

    def array_of(self, name: str, given: Any, rank: int) -> HostArray:
        """Values in lists that are nested `rank` deep."""
        shape, items = [], [given]
        for _ in range(rank):
            if not all(isinstance(item, list | tuple) and len(item) == len(items[0]) for item in items):
                raise ArgumentError(f"expected lists of one length, nested {rank} deep")
            shape.append(len(items[0]) if items else 0)
            items = [inner for item in items for inner in item]
        packed = bytearray().join(self.pack(name, item) for item in items)
        return np.ndarray(shape, self.dtype(name), packed)


def _enumerator(name: str, enumerators: dict[str, int], given: Any) -> Any:
    if isinstance(given, enum.Enum):
        return enumerators.get(given.name, given.value)
    if not isinstance(given, str):
        return given
    if given not in enumerators:
        raise ArgumentError(f"{name} has no enumerator {given!r}; it has {', '.join(enumerators)}")
    return enumerators[given]
