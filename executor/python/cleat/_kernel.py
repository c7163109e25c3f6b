"""Kernels as Python callables. The call itself is in the extension module."""

import inspect
import operator
import sys
import textwrap
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np

from ._arguments import Array, Conversion, Parameter
from ._declared import Part, declared_parts, free_name
from ._device_array import Shape
from ._errors import ArgumentError
from ._native import core
from ._pickling import restore
from ._types import SCALARS, Record, Types

if TYPE_CHECKING:
    from ._module import Module

_LAUNCH_OPTIONS = ("range", "group", "offset")


class _Text(str):
    """An annotation that a signature shows without quotes."""

    def __repr__(self) -> str:
        return str(self)


def _annotation(parameter: Parameter) -> str:
    name = str(parameter.dtype) if parameter.type in SCALARS else parameter.type
    return name + (f"[{', '.join(':' * parameter.rank)}]" if parameter.rank else "")


def _default(part: Part) -> Any:
    """The value of an argument that is left out."""
    text = part.parameter.described.get("default") if part.parameter else None
    if text is None or part.parameter is None:
        return None
    kind = part.parameter.dtype.kind
    return (
        float(text) if kind == "f" or not text.lstrip("-").isdigit() else bool(int(text)) if kind == "b" else int(text)
    )


class Kernel(core.Caller):
    """A kernel of a module. A call returns its `out` and `inout` arguments, and one alone is no tuple."""

    def __init__(self, module: "Module", program: core.Program, described: Record, types: Types) -> None:
        self.name: str = described["name"]
        self.file: str = described["where"]["file"]
        self.line: int = described["where"]["line"]
        self.module = module
        self._parameters = [Parameter(each, types) for each in described["parameters"]]
        self._parts: dict[str, Part] = {}
        declared = declared_parts(self._parameters, described.get("structs", []))
        for name, part in declared.items():
            self._parts[free_name(name, [*self._parts, *(set(declared) - {name})])] = part
        self._options = [free_name(name, list(self._parts)) for name in _LAUNCH_OPTIONS]
        self.__name__ = self.__qualname__ = self.name
        self.__signature__ = self._signature()
        self.__doc__ = self._documentation(described)

        positions = {name: at for at, name in enumerate([*self._parts, *self._options])}
        super().__init__(
            program,
            self.name,
            [parameter.element for parameter in self._parameters],
            positions,
            [_default(part) for part in self._parts.values()],
            any(part.fields or "object_offset" in next(part.leaves()).described for part in self._parts.values()),
        )

    def __repr__(self) -> str:
        return f"<cleat.Kernel {self.name}{self.__signature__} at {self.file}:{self.line}>"

    def __get__(self, instance: object, owner: type | None = None) -> "Kernel":
        """With this, help() takes a kernel for a function."""
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, (operator.getitem, self.module, self.name)

    def _signature(self) -> inspect.Signature:
        shown = []
        for name, part in self._parts.items():
            default = _default(part)
            is_optional = default is not None or all(each.may_be_left_out for each in part.leaves())
            shown.append(
                inspect.Parameter(
                    name,
                    inspect.Parameter.POSITIONAL_OR_KEYWORD,
                    default=default if is_optional else inspect.Parameter.empty,
                    annotation=_Text(_annotation(part.parameter) if part.parameter else part.type),
                )
            )
        results = [_annotation(each) for each in self._parameters if each.is_written]
        returned = f"tuple[{', '.join(results)}]" if len(results) > 1 else "".join(results) or "None"
        # An `out` array may come before one that is required, which no Python function's could.
        return inspect.Signature(shown, return_annotation=_Text(returned), __validate_parameters__=False)

    def _documentation(self, described: Record) -> str:
        width = max((len(each.name) for each in self._parameters), default=0)
        rows = [
            f"    {each.name:{width}}  {each.described.get('mode', each.kind):5}  {_annotation(each)}"
            for each in self._parameters
        ]
        requirements = [f"    {each['text']}" for each in described["requirements"] if not each.get("implied")]
        source = described["range"]["from"]
        paragraphs = [
            described.get("comment", ""),
            f"{self.file}:{self.line}:\n" + textwrap.indent(described.get("declaration", self.name), "    "),
            "\n".join(["Parameters:", *rows]) if rows else "",
            "\n".join(["Requires:", *requirements]) if requirements else "",
            (f"It runs over the shape of {source}. " if source else "No array gives it a range. ")
            + "The keywords {}, {} and {} set the launch.".format(*self._options),
        ]
        return "\n\n".join(filter(None, paragraphs))

    def _mismatch(self, args: Sequence[Any], kwargs: dict[str, Any]) -> tuple[int, int]:
        """How many of the arrays that are written, and of the others, are not of this kernel's type and rank."""
        given = {**dict(zip(self._parts, args, strict=False)), **kwargs}
        wrong = [
            parameter.is_written
            for parameter, value in zip(
                self._parameters, self._flatten([given.get(name) for name in self._parts]), strict=True
            )
            if isinstance(value, np.ndarray | np.generic | core.Array)
            and (
                value.dtype != parameter.dtype.base
                or (parameter.rank > 1 and len(value.shape) != parameter.rank + parameter.dtype.ndim)
            )
        ]
        return sum(wrong), len(wrong)

    # The extension module calls the rest.

    def _refuse(self, text: str) -> NoReturn:
        raise ArgumentError(text, self.file, self.line) from None

    def _refuse_call(self, args: Sequence[Any], kwargs: dict[str, Any]) -> NoReturn:
        unknown = [name for name in kwargs if name not in self._parts and name not in self._options]
        repeated = [name for name in list(self._parts)[: len(args)] if name in kwargs]
        problem = (
            f"there is no parameter {unknown[0]!r}"
            if unknown
            else f"{repeated[0]!r} is given twice"
            if repeated
            else f"expected at most {len(self._parts)} arguments, given {len(args)}"
        )
        self._refuse(f"kernel {self.name!r}: {problem}: {self.name}{self.__signature__}")

    def _refuse_unsized(self, at: int) -> NoReturn:
        parameter = self._parameters[at]
        cure = "pass its shape" if parameter.kind == "local" else f"pass an array, or give {self._options[0]}="
        self._refuse(f"kernel {self.name!r}: nothing says how large {parameter.name!r} is; {cure}")

    def _flatten(self, given: list[Any]) -> list[Any]:
        flat: list[Any] = []
        try:
            for part, value in zip(self._parts.values(), given, strict=True):
                part.flatten(value, flat)
        except ArgumentError as failure:
            self._refuse(f"kernel {self.name!r}: {failure}")
        return flat

    def _convert(self, given: list[Any], positions: list[int]) -> tuple[list[Any], Callable[[], None] | None]:
        conversion = Conversion(self._parameters, given)
        for step in (conversion.convert, conversion.check_overlap):
            for at in positions:
                try:
                    step(at)
                except ArgumentError as failure:
                    self._refuse(f"kernel {self.name!r}: parameter {self._parameters[at].name!r}: {failure}")
        return conversion.passed, conversion.finisher()

    def _make(self, at: int, shape: Shape, on_device: bool, is_overwritten: bool) -> tuple[Array | int, Array | int]:
        if not on_device and self._parameters[at].rank == 0 and self._parameters[at].type in SCALARS:
            return 0, 0
        try:
            return self._parameters[at].make(shape, self.module._queue if on_device else None, is_overwritten)
        except ValueError as failure:
            self._refuse(f"kernel {self.name!r}: parameter {self._parameters[at].name!r}: {failure}")

    def _print(self, text: str) -> None:
        if sys.stdout:
            sys.stdout.write(text)
            sys.stdout.flush()


class Template:
    """The instances of a kernel template. A call runs the one whose types its arrays have."""

    def __init__(self, name: str, instances: Sequence[Kernel]) -> None:
        self.instances = tuple(instances)
        self.__name__ = self.__qualname__ = name
        self.__signature__ = instances[0].__signature__
        self.__doc__ = f"{instances[0].__doc__}\n\nInstances: {self._names(instances)}"

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        scores = [instance._mismatch(args, kwargs) for instance in self.instances]
        best = [instance for instance, score in zip(self.instances, scores, strict=True) if score == min(scores)]
        if len(best) > 1:
            given = ", ".join(str(getattr(each, "dtype", type(each).__name__)) for each in (*args, *kwargs.values()))
            best[0]._refuse(
                f"the arguments ({given}) do not choose among {self._names(best)}; "
                f"name one, as in module[{best[0].name!r}]"
            )
        return best[0](*args, **kwargs)

    def __repr__(self) -> str:
        return f"<cleat.Template {self._names(self.instances)}>"

    def __get__(self, instance: object, owner: type | None = None) -> "Template":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, (Template, self.__name__, self.instances)

    @staticmethod
    def _names(instances: Sequence[Kernel]) -> str:
        return ", ".join(instance.name for instance in instances)
