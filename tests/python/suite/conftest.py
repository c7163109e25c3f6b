from collections.abc import Callable
from pathlib import Path

import pytest

import cleat

KERNELS = Path(__file__).with_name("kernels.cpp")


@pytest.fixture(scope="session")
def m() -> cleat.Module:
    return cleat.load(KERNELS)


@pytest.fixture(scope="session")
def line_of() -> Callable[[str], int]:
    lines = KERNELS.read_text().splitlines()
    return lambda text: next(number for number, line in enumerate(lines, 1) if text in line)


@pytest.fixture
def real_driver(m: cleat.Module) -> None:
    if m.device.name.startswith("Oclgrind"):
        pytest.skip("Oclgrind is slow, runs a kernel inside a wait, and aborts if two threads wait")
