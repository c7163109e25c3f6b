"""A kernel that crashes the command."""

from pathlib import Path

import pytest
from conftest import Cleat

SOURCE = """
#include <cleat/kernel.hpp>
using cleat::index, cleat::view;
[[cleat::kernel]] void mark(index<1> i, view<const long> at, view<int> y) { y[at[i]] = 1; }
[[cleat::kernel]] void divide(index<1> i, view<const long> at, view<int> y) { y[i] = 7 / at[i]; }
"""
# The translator would refuse so large an array.
HOARD = """
kernel void hoard(global const long* at, global int* y) {
    volatile int all[1 << 26];
    for (int k = 1 << 26; k-- > 0;) all[k] = k * y[0];
    y[0] = all[at[0]];
}
"""
FAR = f"at=[{2**44}]"


@pytest.fixture(autouse=True)
def _source_on_pocl(cleat: Cleat, monkeypatch: pytest.MonkeyPatch) -> None:
    """Only a driver that runs kernels in the command's own process can crash it."""
    devices = cleat.json("devices")
    local = [each for each in devices if each["platform"] == "Portable Computing Language"]
    if not local:
        pytest.skip("needs PoCL")
    monkeypatch.setenv("CLEAT_DEVICE", str(local[0]["index"]))
    Path("k.cpp").write_text(SOURCE)


@pytest.mark.parametrize("command", ["run", "check", "bench"])
def test_a_crash_names_the_kernel_and_the_remedy(cleat: Cleat, command: str) -> None:
    said = cleat.refusal(1, command, "k.cpp", "mark", FAR, "y=[0]")
    assert "kernel 'mark' crashed (segmentation fault)" in said
    assert "with --checked" in said


def test_the_remedy_finds_the_line(cleat: Cleat) -> None:
    assert "k.cpp:4" in cleat.refusal(1, "run", "k.cpp", "mark", FAR, "y=[0]", "--checked")


def test_a_full_stack_is_reported(cleat: Cleat) -> None:
    Path("k.cl").write_text(HOARD)
    assert "kernel 'hoard' crashed" in cleat.refusal(1, "run", "k.cl", "at=[5]", "y=[1]")


def test_a_checked_run_points_to_the_sanitizer(cleat: Cleat) -> None:
    said = cleat.refusal(1, "run", "k.cpp", "divide", "at=[0]", "y=[0]", "--checked")
    assert "division by zero" in said
    assert "--sanitize" in said
