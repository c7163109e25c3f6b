"""The functions of <complex> against the host's, from the smallest numbers to the largest."""

import itertools

import numpy as np
import pytest
from conftest import HERE, Cleat
from numpy.typing import NDArray

SOURCE = HERE / "kernels" / "complex_functions.cpp"
TYPES = {"float": np.complex64, "double": np.complex128}
KERNELS = ["unary", "quotients", "powers"]


def arguments(kernel: str, precision: str) -> NDArray[np.complexfloating]:
    limits = np.finfo(TYPES[precision])
    largest, smallest = float(limits.max), float(limits.tiny)
    sizes = [0, float(limits.smallest_subnormal) * 3, smallest, 1e-20, 0.6, 1, 1e20, largest]
    if kernel != "quotients":
        # Where exp overflows, but not its product with a sine.
        edge = float(np.log(largest))
        sizes += [smallest / 1000, 1e-8, 1e-3, 0.8, 1 + float(limits.eps), np.pi / 2, 3, 21, 23]
        sizes += [edge / 2, edge + 0.3, edge + 30, 2.0**29, 2.0**31, largest**0.5, largest / 3]
    parts = [*sizes, np.inf, *(-size for size in sizes), -np.inf, np.nan]
    if kernel == "quotients":
        parts = [*sizes, -3, -largest / 3, np.inf, np.nan]
    return np.array([complex(*pair) for pair in itertools.product(parts, parts)], TYPES[precision])


@pytest.mark.parametrize("precision", TYPES)
def test_results_are_the_hosts(cleat: Cleat, precision: str) -> None:
    devices = cleat.text("devices", "--json")
    if precision == "double" and "cl_khr_fp64" not in devices:
        pytest.skip("needs cl_khr_fp64")
    given = {kernel: arguments(kernel, precision) for kernel in KERNELS}
    columns = {"unary": 19, "quotients": len(given["quotients"]), "powers": 3}
    for side, options in {"device": [], "host": ["--device", "host"]}.items():
        words: list[str] = []
        for kernel, z in given.items():
            np.save(kernel, z)
            words += [f"{kernel}<{precision}>", f"z={kernel}.npy", "-o", f"y={kernel}_{side}.npy"]
            words += ["--shape", f"y={len(z)}x{columns[kernel]}", "--then"]
        cleat("run", SOURCE, *words[:-1], *options)

    limits = np.finfo(TYPES[precision])
    faults = []
    for kernel, z in given.items():
        got, want = np.load(f"{kernel}_device.npy"), np.load(f"{kernel}_host.npy")
        for part in (np.real, np.imag):
            # A power is an exponential, which magnifies the error of its logarithm.
            size = np.abs(want) * 32 if kernel == "powers" else np.abs(part(want))
            with np.errstate(all="ignore"):
                error = np.abs(part(got) - part(want))
                is_close = error <= 16 * (limits.eps * size + limits.smallest_subnormal)
            is_same = (part(got) == part(want)) | (np.isnan(part(got)) & np.isnan(part(want)))
            faults += [
                f"{kernel}[{k}] of {z[at]} is {got[at, k]}, but {want[at, k]} on the host"
                for at, k in np.argwhere(~(is_same | (is_close & np.isfinite(part(want)))))
            ]
    assert not faults, "\n".join(faults)
