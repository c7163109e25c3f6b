"""The exceptions. The extension module makes them by these names."""

import re

_PLACE = r"([^\s:()][^:()\n]*):(\d+)"


class Error(Exception):
    """Any failure of cleat's. `file` and `line` are the place in the C++ source, or None."""

    _place_pattern: str | None = None

    def __init__(self, text: str = "", file: str | None = None, line: int | None = None) -> None:
        super().__init__(text)
        found = re.search(self._place_pattern, text, re.MULTILINE) if self._place_pattern else None
        self.file = found[1] if found else file
        self.line = int(found[2]) if found else line


class TranslationError(Error):
    """The translator refused the source, or could not be run."""

    _place_pattern = r"^(.+?):(\d+):(?:\d+:)? (?:fatal )?error"

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines. The Python frames say nothing about a mistake in C++."""
        return f"{type(self).__name__}: {self}".splitlines()


class BuildError(Error):
    """The driver could not build a kernel, or the device lacks a feature that it needs."""

    _place_pattern = r"([^\s:()']+):(\d+)"


class ArgumentError(Error, TypeError, ValueError):
    """A call was refused before anything was launched."""

    _place_pattern = rf"requirement not met: .* \({_PLACE}\)"


class DeviceError(Error):
    """There is no such device, or a call to its driver failed."""


class KernelError(Error):
    """A work-item failed an assertion or a bounds check, or threw."""

    def __init__(
        self,
        text: str = "",
        file: str | None = None,
        line: int | None = None,
        message: str = "",
        kernel: str = "",
        function: str = "",
        work_item: tuple[int, ...] = (),
    ) -> None:
        super().__init__(text, file, line)
        self.message = message
        self.kernel = kernel
        self.function = function
        self.work_item = work_item


class TranslationWarning(UserWarning):
    """What the translator said about a source that it accepted."""


def translation_error(text: str, clang: str) -> TranslationError:
    """Names the system package to install, where the failure is for want of one."""
    cures = {
        r"error while loading shared libraries: lib(clang|LLVM)": f"libclang-cpp{clang} libclang-common-{clang}-dev g++",
        r"'(stddef|stdarg|float)\.h' file not found": f"libclang-common-{clang}-dev",
        r"'(algorithm|array|cassert|cmath|cstddef|cstdint|type_traits|utility)' file not found": "g++",
    }
    for symptom, packages in cures.items():
        if re.search(symptom, text):
            return TranslationError(
                f"{text}\nTranslating C++ needs Clang {clang}'s libraries and a C++ standard library. "
                f"On Debian: apt-get install {packages}\nA translated .json module needs neither."
            )
    return TranslationError(text)


def device_error(text: str) -> DeviceError:
    if "was forked" in text:
        text += (
            '. With multiprocessing, use get_context("spawn") or set_start_method("spawn"), '
            "or first use cleat in the workers"
        )
    return DeviceError(text)
