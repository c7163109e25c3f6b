"""Loading modules, and naming their kernels."""

import dataclasses
import functools
import json
import os
import re
import shlex
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from ._conversion import DType
from ._declared import free_name
from ._devices import Device, DeviceLike, described, queue_for, spec_of
from ._errors import ArgumentError, TranslationWarning
from ._kernel import Kernel, Template
from ._native import core
from ._pickling import restore
from ._types import Types


@dataclasses.dataclass(frozen=True)
class _Origin:
    """What another process needs in order to load a module again."""

    name: str
    device: str = ""
    flags: tuple[str, ...] = ()
    checked: bool = False
    fast_math: bool = False
    variant: str = ""
    tune: bool = True

    def options(self) -> core.Options:
        return core.Options(self.flags, bool(self.checked), bool(self.fast_math), self.variant, bool(self.tune))


def _without_arguments(name: str) -> str:
    while (shorter := re.sub(r"<[^<>]*>", "", name)) != name:
        name = shorter
    return name


def _attributes(kernels: Sequence[Kernel]) -> dict[str, Kernel | Template]:
    """A kernel has its unqualified name where no other has that too, and its full one: `ns_scale_float`."""
    families: dict[str, list[Kernel]] = defaultdict(list)
    for kernel in kernels:
        families[_without_arguments(kernel.name)].append(kernel)
    short_names = [family.rpartition("::")[2] for family in families]
    named: dict[str, Kernel | Template] = {}
    # Those outside any namespace first, so that each keeps its own name.
    for family, instances in sorted(families.items(), key=lambda item: "::" in item[0]):
        short = family.rpartition("::")[2]
        name = free_name(short if short_names.count(short) == 1 else family, list(named))
        named[name] = instances[0] if len(instances) == 1 else Template(family, instances)
    for kernel in kernels:
        named.setdefault(free_name(kernel.name), kernel)
    return named


class Module:
    """The kernels of one source file, on one device. Each is an attribute, and `module["ns::scale<float>"]` too."""

    def __init__(self, queue: core.Queue, program: core.Program, origin: _Origin) -> None:
        description = json.loads(program.describe())
        self._queue, self._program, self._origin = queue, program, origin
        self._types = Types(description["types"])
        self._kernels = {each["name"]: Kernel(self, program, each, self._types) for each in description["kernels"]}
        self._named = _attributes(list(self._kernels.values()))
        self.device: Device = described(queue.info)
        self.__doc__ = "\n".join(
            [f"The kernels of {origin.name}:", *(f"    {each.name}{each.__signature__}" for each in self)]
        )
        vars(self).update({name: kernel for name, kernel in self._named.items() if name not in vars(self)})
        if program.warnings:
            warnings.warn(program.warnings.rstrip(), TranslationWarning, stacklevel=3)

    def dtype(self, name: str) -> DType:
        """NumPy's form of a C++ type that a kernel takes, with the same layout."""
        return self._types.dtype(self._types.find(name))

    def __getitem__(self, name: str) -> Kernel:
        """A kernel by its C++ name, which may leave out namespaces."""
        if name in self._kernels:
            return self._kernels[name]
        suffix = "::" + name.replace(" ", "")
        found = [kernel for kernel in self if ("::" + kernel.name.replace(" ", "")).endswith(suffix)]
        if len(found) != 1:
            raise ArgumentError(
                f"{'several kernels are' if found else 'no kernel is'} named {name!r}; {self._listing()}"
            )
        return found[0]

    def __getattr__(self, name: str) -> Any:
        listing = f"; {self._listing()}" if "_kernels" in vars(self) else ""
        raise AttributeError(f"the module has no kernel {name!r}{listing}", name=name, obj=self)

    def __iter__(self) -> Iterator[Kernel]:
        return iter(self._kernels.values())

    def __contains__(self, name: object) -> bool:
        return name in self._kernels or name in self._named

    def __repr__(self) -> str:
        return f"<cleat.Module {self._origin.name!r} on {self.device.name}; {self._listing()}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, (_load_again, self._origin, self._program.json, self._program.source)

    def _listing(self) -> str:
        return f"it has {', '.join(self._kernels) or 'no kernels'}"


# A pool's worker gets the same module with each task, and must not build its kernels each time.
@functools.lru_cache(maxsize=32)
def _load_again(origin: _Origin, description: str, source: bytes) -> Module:
    queue = queue_for(origin.device)
    if description:
        return Module(queue, core.load_translated(queue, description, source, origin.options()), origin)
    return Module(queue, core.load_file(queue, origin.name, origin.options()), origin)


def _words(flags: str | Sequence[str | os.PathLike[str]]) -> tuple[str, ...]:
    return tuple(shlex.split(flags) if isinstance(flags, str) else (os.fspath(flag) for flag in flags))


def load_on(queue: core.Queue, file: os.PathLike[str]) -> Module:
    origin = _Origin(os.fspath(file))
    return Module(queue, core.load_file(queue, file, origin.options()), origin)


def load(
    path: str | os.PathLike[str],
    *,
    device: DeviceLike = None,
    flags: str | Sequence[str | os.PathLike[str]] = (),
    checked: bool = False,
    fast_math: bool = False,
    variant: str = "",
    tune: bool = True,
) -> Module:
    """Loads C++ (.cpp), a translated module (.json) or OpenCL C (.cl).

    device: one of devices(), its index, "cpu", "gpu", part of a name, or "all". By default the best.
    flags: for the translator, such as ["-I", "include", "-DN=4"].
    checked: check every subscript of a view against its extents.
    fast_math: allow reassociation and the device's fast math.
    variant, tune: as in the C++ library.
    """
    origin = _Origin(os.path.abspath(path), spec_of(device), _words(flags), checked, fast_math, variant, tune)
    queue = queue_for(device)
    return Module(queue, core.load_file(queue, path, origin.options()), origin)


def compile(
    source: str,
    *,
    name: str = "<source>",
    device: DeviceLike = None,
    flags: str | Sequence[str | os.PathLike[str]] = (),
    checked: bool = False,
    fast_math: bool = False,
    variant: str = "",
    tune: bool = True,
) -> Module:
    """Loads C++ from a string, with the options of load(). Messages call it `name`.

    It may leave out `#include <cleat/kernel.hpp>`, and finds other headers in the current folder.
    """
    if not isinstance(source, str):
        raise ArgumentError(f"expected the text of a C++ file, given {type(source).__name__}; load() takes a path")
    origin = _Origin(name, spec_of(device), ("-I", ".", *_words(flags)), checked, fast_math, variant, tune)
    prelude = (
        ""
        if re.search(r"^\s*#\s*include\s*.cleat/kernel\.hpp", source, re.MULTILINE)
        else "#include <cleat/kernel.hpp>\n"
    )
    # In octal, so that no name can end the string or the line.
    quoted = "".join(f"\\{byte:03o}" for byte in name.encode())
    queue = queue_for(device)
    return Module(queue, core.load_text(queue, f'{prelude}#line 1 "{quoted}"\n{source}', origin.options()), origin)
