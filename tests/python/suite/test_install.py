"""What the installed package holds, and what it says when the system lacks something."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import cleat

PACKAGE = Path(cleat.__file__).parent


def test_the_package_has_its_types_and_needs_no_clang_to_import() -> None:
    assert (PACKAGE / "py.typed").exists() and (PACKAGE / "_native/core.pyi").exists()
    libraries = subprocess.check_output(["ldd", *PACKAGE.glob("_native/core*.so")], text=True)
    assert "libOpenCL" in libraries and "clang" not in libraries and "LLVM" not in libraries


def test_a_translated_module_needs_no_clang(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    source = tmp_path / "twice.cpp"
    source.write_text(
        "#include <cleat/kernel.hpp>\n// Doubles x, caf\xe9.\n"
        "[[cleat::kernel]] void twice(cleat::index<1> i, cleat::view<int> x) { x[i] *= 2; }",
        "latin-1",
    )
    subprocess.run([PACKAGE / "bin/cleat-translate", source, "-o", tmp_path], check=True)
    # What the system's loader says and does where Clang is not installed.
    broken = tmp_path / "translator"
    broken.write_text("#!/bin/sh\necho 'error while loading shared libraries: libclang-cpp.so' >&2\nexit 127\n")
    broken.chmod(0o700)
    monkeypatch.setenv("CLEAT_TRANSLATOR", str(broken))

    with pytest.raises(cleat.TranslationError, match=r"apt-get install libclang-cpp\d+"):
        cleat.load(source)
    twice = cleat.load(tmp_path / "twice.json").twice
    assert twice(np.array([4], np.int32)).tolist() == [8] and twice.__doc__.startswith("Doubles x")


def test_hand_written_opencl(tmp_path: Path) -> None:
    source = tmp_path / "own.cl"
    source.write_text("kernel void add(global float4* x, float a) { x[get_global_id(0)] += a; }")
    assert cleat.load(source).add(np.zeros((2, 4), np.float32), a=2).tolist() == [[2] * 4] * 2
    source.write_text("kernel void add(global float* x) {\n    nonsense;\n}")
    with pytest.raises(cleat.BuildError, match="nonsense") as caught:
        cleat.load(source)
    assert caught.value.line == 2


def test_a_missing_driver_is_named(tmp_path: Path) -> None:
    variables = {key: value for key, value in os.environ.items() if not key.startswith(("OCL_", "CLEAT_DEVICE"))}
    done = subprocess.run(
        [sys.executable, "-c", "import cleat; print(cleat.devices()); cleat.zeros(1)"],
        env=variables | {"OCL_ICD_VENDORS": str(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.stdout == "[]\n" and "cleat.DeviceError" in done.stderr
    assert "apt-get install pocl-opencl-icd" in done.stderr
