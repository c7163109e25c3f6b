"""bench.py LIBRARY [PART...]: times the Python package beside C++, NumPy and Numba.

LIBRARY is calls.cpp, built. The parts are calls, pipeline and numba. Rivals take turns, and their
results are compared first.
"""

import copy
import ctypes
import os
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import peers

import cleat

KERNELS = Path(__file__).with_name("kernels.cpp")
RANDOM = np.random.default_rng(1)


def seconds(work: Callable[[], object], count: int = 1) -> float:
    start = time.perf_counter()
    for _ in range(count):
        work()
    return (time.perf_counter() - start) / count


def calls(m: cleat.Module) -> None:
    from_cpp = ctypes.CDLL(sys.argv[1]).time_calls
    from_cpp.restype = ctypes.c_double
    count = 200

    def from_python(x: Any, y: Any) -> float:
        start = time.perf_counter()
        for _ in range(count):
            m.saxpy(2.0, x, y)
        cleat.synchronize()
        return (time.perf_counter() - start) / count

    for title, zeros in [("a call on host arrays", np.zeros), ("a queued call", cleat.zeros)]:
        x, y = zeros(1024, np.float32), zeros(1024, np.float32)
        is_queued = isinstance(x, cleat.DeviceArray)
        rounds = [(from_python(x, y), from_cpp(os.fsencode(KERNELS), count, is_queued)) for _ in range(201)]
        python, cpp, more = (1e6 * statistics.median(each) for each in zip(*((a, b, a - b) for a, b in rounds)))
        print(f"{title:22} {python:8.1f} us   C++   {cpp:8.1f} us   {more:+6.1f} us")


def race(title: str, ours: Callable[[], Any], rival: str, theirs: Callable[[], Any]) -> float:
    def best_of_turn(work: Callable[[], Any]) -> float:
        # The other's threads may spin for a while after its last call.
        time.sleep(0.03)
        return min(seconds(work) for _ in range(3))

    rounds = [(best_of_turn(ours), best_of_turn(theirs)) for _ in range(7)]
    own, other, ratio = (statistics.median(each) for each in zip(*((a, b, b / a) for a, b in rounds)))
    print(f"{title:22} {1e3 * own:8.2f} ms   {rival} {1e3 * other:8.2f} ms   {ratio:6.2f}x")
    return ratio


def pipeline(m: cleat.Module) -> None:
    photo = RANDOM.integers(0, 256, (2160, 3840, 3), np.uint8)

    def ours() -> Any:
        return m.edges(m.blur(m.gray(photo)))

    np.testing.assert_array_equal(ours(), peers.numpy_pipeline(photo))
    race("image pipeline", ours, "NumPy", partial(peers.numpy_pipeline, photo))


def numba(m: cleat.Module) -> None:
    def reals(*shape: int) -> Any:
        return RANDOM.random(shape, np.float32) + 0.5

    size = 4_000_000
    axis = np.linspace(-1.5, 1.5, 1000, dtype=np.float32)
    inputs: dict[str, tuple[Any, ...]] = {
        "saxpy": (2.0, reals(size), reals(size)),
        "dot": (reals(size), reals(size), 0.0),
        "heat": (reals(2000, 2000),),
        "blur": (RANDOM.integers(0, 256, (2000, 2000), np.uint8),),
        "black_scholes": (reals(size // 4), reals(size // 4)),
        "mandelbrot": (axis - 0.5, axis),
        "potential": (reals(4096, 4),),
        "matmul": (reals(512, 512), reals(512, 512)),
    }
    ratios = []
    for name, arguments in inputs.items():
        rivals = m[name], getattr(peers, name)
        ours, theirs = (rival(*copy.deepcopy(arguments)) for rival in rivals)
        # Fused multiplications move a few points on the edge of the Mandelbrot set.
        assert np.isclose(ours, theirs, 1e-4, 1e-5).mean() >= (0.99 if name == "mandelbrot" else 1), name
        ratios.append(race(name, partial(rivals[0], *arguments), "Numba", partial(rivals[1], *arguments)))
    print(f"geometric mean {statistics.geometric_mean(ratios):.2f}x")


if __name__ == "__main__":
    module = cleat.load(KERNELS)
    print(module.device.name)
    parts = {part.__name__: part for part in (calls, pipeline, numba)}
    for wanted in sys.argv[2:] or parts:
        parts[wanted](module)
