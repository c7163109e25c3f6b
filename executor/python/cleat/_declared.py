"""A kernel's parameters as C++ declares them, with the fields of each struct of arrays beneath it."""

import dataclasses
import keyword
import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ._arguments import Parameter
from ._errors import ArgumentError
from ._types import Record, fields_of


@dataclasses.dataclass
class Part:
    """A parameter, a struct of arrays, or a C array of either, whose fields are named by numbers."""

    path: str
    type: str = "the array"
    parameter: Parameter | None = None
    fields: dict[str, "Part"] = dataclasses.field(default_factory=dict)

    def leaves(self) -> Iterator[Parameter]:
        if self.parameter:
            yield self.parameter
        for field in self.fields.values():
            yield from field.leaves()

    def flatten(self, given: Any, flat: list[Any]) -> None:
        """Appends an object for each parameter."""
        if own := self.parameter:
            needs_nothing = given is None and own.described.get("unused") and not own.may_be_left_out
            flat.append(np.zeros((0,) * own.rank, own.element) if needs_nothing else given)
        if not self.fields:
            return
        try:
            values = {} if given is None else fields_of(given, list(self.fields), self.type)
        except ArgumentError as failure:
            raise ArgumentError(f"parameter {self.path!r}: {failure}") from None
        for name, field in self.fields.items():
            field.flatten(values.get(name), flat)


def declared_parts(parameters: Sequence[Parameter], structs: Sequence[Record]) -> dict[str, Part]:
    types = {struct["name"]: struct["type"] for struct in structs}
    root = Part("")
    for parameter in parameters:
        part = root
        for step in re.finditer(r"([^.\[\]]+)\]?", parameter.name):
            path = parameter.name[: step.end()]
            part = part.fields.setdefault(step[1], Part(path, types.get(path, "the array")))
        part.parameter = parameter
    return root.fields


def free_name(name: str, taken: Sequence[str] = ()) -> str:
    """A Python identifier: `lambda` becomes `lambda_`."""
    name = name if name.isidentifier() else re.sub(r"\W+", "_", name).strip("_")
    name = name if name.isidentifier() else "_" + name
    while keyword.iskeyword(name) or name in taken:
        name += "_"
    return name
