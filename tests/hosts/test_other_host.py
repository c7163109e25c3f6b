"""The installed package and the command, as built for another host and run under its emulator."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
BUILD = Path(os.environ["CLEAT_BUILD_DIR"])
EMULATOR = shlex.split(os.environ["EMULATOR"])
TARGET = os.environ["TARGET"]
TRANSLATOR = os.environ["TRANSLATOR"]
IS_WINDOWS = "mingw" in TARGET
SUFFIX = ".exe" if IS_WINDOWS else ""
CLEAT = [*EMULATOR, BUILD / "bin" / f"cleat{SUFFIX}"]
SCRIPTS = "données Ω 数据"
on_windows = pytest.mark.skipif(not IS_WINDOWS, reason="a habit of Windows")


def run(*command, status=0, **more):
    done = subprocess.run(command, capture_output=True, check=False, timeout=900, **more)
    assert done.returncode == status, (done.stdout + done.stderr).decode(errors="replace")
    return done


def module_of(text, *flags):
    Path("k.cpp").write_text("#include <cleat/kernel.hpp>\n[[cleat::kernel]]\n" + text)
    run(TRANSLATOR, "k.cpp", *flags)
    return "k.json"


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def saxpy():
    """Translated for the build machine."""
    run(TRANSLATOR, PROJECT / "kernels/examples/saxpy.cpp")
    return [*CLEAT, "run", "saxpy.json", "a=2"]


def test_a_program_built_against_the_installed_package(tmp_path):
    prefix = tmp_path / "prefix"
    run("cmake", "--install", BUILD, "--prefix", prefix)
    (toolchain,) = prefix.rglob("windows.cmake" if IS_WINDOWS else "arm64.cmake")
    settings = [f"-DCMAKE_PREFIX_PATH={prefix}", f"-DCLEAT_TRANSLATOR={TRANSLATOR}"]
    if sysroot := os.environ.get("SYSROOT"):
        settings.append(f"-DCMAKE_SYSROOT={sysroot}")
    run("cmake", "-S", HERE / "app", "-B", "app", "-GNinja", "--toolchain", toolchain, *settings)
    run("cmake", "--build", "app")
    for library in prefix.glob("bin/*.dll"):
        shutil.copy(library, "app")

    said = run(*EMULATOR, f"app/app{SUFFIX}").stdout.decode().splitlines()
    printed = f"-7 {2 ** (32 if IS_WINDOWS else 64) - 1}"
    assert [line for line in said if line != printed] == [
        "lambda 1",
        "kernel 1",
        "sum 1",
        "assertion failed: records[i].last != 13",
        "at exit 50",
    ]
    assert said.count(printed) == 3
    assert b"cleat 0." in run(*EMULATOR, prefix / f"bin/cleat{SUFFIX}", "--version").stdout


def test_a_module_is_refused_only_where_the_hosts_differ():
    kernel = "void k(cleat::index<1> i, cleat::view<int> x) { x[i] = %s; }"
    differs, agrees = "sizeof(long)", "char(x[i])"
    here = 4
    if not IS_WINDOWS:
        differs, agrees, here = agrees, differs, 200

    def result(module):
        return json.loads(run(*CLEAT, "run", module, "x=[200]", "--json").stdout)["x"]

    assert result(module_of(kernel % agrees)) == [-56 if IS_WINDOWS else 8]
    refusal = run(*CLEAT, "run", module_of(kernel % differs), "x=[200]", status=1).stderr.decode()
    assert f"k.cpp:3 depends on '{'long' if IS_WINDOWS else 'char'}'" in refusal
    assert result(module_of(kernel % differs, "--target", TARGET)) == [here]


@pytest.mark.parametrize("name", ["uint_fast16_t", "int_fast32_t"])
def test_a_name_for_long_counts_even_where_it_is_another_type(name):
    kernel = f"void k(cleat::view<int> x) {{ std::{name} v = x[0]; v += v; x[0] = v / 3; }}"
    module = json.loads(Path(module_of(kernel, "--target", TARGET)).read_text())
    assert [each["trait"] for each in module["assumes"]] == ["long"]


def test_files_in_any_script_are_read_and_replaced(saxpy):
    folder = Path(SCRIPTS)
    folder.mkdir()
    x, y = folder / f"{SCRIPTS}.npy", folder / f"{SCRIPTS}.csv"
    np.save(x, np.arange(300_000, dtype=np.float32))
    y.write_text("größe\n" + "1\n" * 300_000, encoding="utf-16")
    run(*saxpy, f"x={x.resolve()}", f"y={y}", "-o", f"y={y}")
    assert y.read_text(encoding="utf-16").split()[:4] == ["größe", "1", "3.0", "5.0"]
    run(*saxpy, f"x={y}", f"y={x}", "-o", f"y={x}")
    assert np.load(x)[:3].tolist() == [2, 7, 12]
    assert sorted(folder.iterdir()) == sorted([x, y])
    assert f"{SCRIPTS}x" in run(*saxpy, f"x={SCRIPTS}x.npy", "y=[1]", status=1).stderr.decode()


def test_arrays_pass_through_pipes_as_bytes(saxpy):
    # Every byte, with those of a line's end and of Ctrl-Z.
    words = np.arange(256, dtype=np.uint32) * 0x0101 + 0x3F800000
    np.save("y.npy", words.view(np.float32))
    given = Path("y.npy").read_bytes()
    done = run(*saxpy, "x=zeros:256", "y=npy:-", "-o", "y=npy:-", input=given)
    assert done.stdout[-1024:] == given[-1024:]


@pytest.mark.parametrize("kind", ["png", "jpg"])
def test_pictures(kind):
    module = module_of("void k(cleat::index<3> at, cleat::view<std::uint8_t, 3> p) { p[at] ^= 255; }")
    Image.new("RGB", (16, 8), (10, 120, 250)).save(f"in.{kind}")
    run(*CLEAT, "run", module, f"p=in.{kind}", "-o", f"p=out.{kind}")
    assert np.abs(np.asarray(Image.open(f"out.{kind}"), dtype=int) - (245, 135, 5)).max() <= 4


def test_ctrl_c_ends_a_kernel_and_leaves_no_file():
    module = module_of("void k(cleat::index<1> i, cleat::view<int> x) { while (!cleat::atomic_load(x[i])) {} }")
    before = set(Path().iterdir())
    command = [*CLEAT, "run", module, "x=[0]", "-o", "x=x.npy"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as running:
        # However late, it finds the kernel running.
        time.sleep(5)
        running.send_signal(signal.SIGINT)
        assert running.communicate(timeout=120)[1] == b"cleat: interrupted\n"
    assert running.returncode != 0
    assert set(Path().iterdir()) == before


def test_a_long_launch_runs_a_vector_variant_that_suits_the_registers(saxpy):
    run(TRANSLATOR, PROJECT / "kernels/examples/saxpy.cpp", "--target", TARGET)
    variants = json.loads(Path("saxpy.json").read_text())["kernels"][0]["variants"]
    widths = [each["lanes"] for each in variants if each["name"] == "vector"]
    assert widths == ([16, 8] if IS_WINDOWS else [8, 16])
    profiling = {**os.environ, "CLEAT_PROFILE": "1"}
    done = run(*saxpy, "x=ones:4000000", "y=ones", "-o", "y=y.npy", env=profiling)
    assert b"vector" in done.stderr
    assert (np.load("y.npy") == 3).all()


@on_windows
def test_the_cache_is_in_the_local_application_data():
    variables = {name: value for name, value in os.environ.items() if name != "CLEAT_CACHE_DIR"}
    said = json.loads(run(*CLEAT, "cache", "--json", env=variables).stdout)
    assert said["directory"].endswith(r"\AppData\Local\cleat")


@on_windows
def test_source_is_sent_to_a_machine_with_a_translator():
    module_of("void k(cleat::index<1> i, cleat::view<int> x) { x[i] = 1; }")
    assert b"--target x86_64-w64-mingw32" in run(*CLEAT, "run", "k.cpp", "x=[0]", status=1).stderr
