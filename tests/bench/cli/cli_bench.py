"""Times the cleat command against a bare OpenCL program and against NumPy.

Contenders take turns, and each figure is a median. Every result is checked.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

PROJECT = Path(__file__).resolve().parents[3]
SAXPY = PROJECT / "kernels" / "examples" / "saxpy.cpp"
NUMPY_SAXPY = """
import time, numpy as np
start = time.perf_counter()
x, y = np.load("x.npy"), np.load("y.npy")
x *= 2
y += x
np.save("numpy.npy", y)
print(time.perf_counter() - start)
"""


@dataclass
class Run:
    seconds: float
    peak_bytes: int = 0
    output: str = ""


def run(*command: str | Path) -> Run:
    """A whole process, from its start to its end."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    return Run(time.perf_counter() - start, usage.ru_maxrss * 1024, output)


def in_turns(rounds: int, contenders: Sequence[Callable[[], Run]]) -> list[Run]:
    """Each contender's median run, after one round that fills the caches."""
    results = [[contender() for contender in contenders] for _ in range(rounds + 1)][1:]
    return [sorted(runs, key=lambda each: each.seconds)[rounds // 2] for runs in zip(*results)]


def start_up(programs: Path) -> None:
    arguments = ["a=2", "x=[1,2,3]", "y=[10,20,30]"]
    cleat = partial(run, programs / "cleat", "run", SAXPY, *arguments)
    ours, bare = in_turns(21, [cleat, partial(run, programs / "bare_saxpy")])
    assert ours.output.endswith(bare.output) and bare.output == "[12.0 24.0 36.0]\n"
    print(
        f"repeated run: cleat {ours.seconds * 1e3:.0f} ms, bare OpenCL {bare.seconds * 1e3:.0f} ms,"
        f" {bare.seconds / ours.seconds:.2f}x"
    )


def npy_files(programs: Path, size: int) -> float:
    def fresh(output: str, *command: str | Path) -> Run:
        Path(output).unlink(missing_ok=True)
        return run(*command)

    # In another process, since a child's peak memory starts from its parent's.
    make = "np.save(f'{name}.npy', np.random.default_rng(ord(name)).random(%d, 'f4'))" % (size // 4)
    run(sys.executable, "-c", f"import numpy as np\nfor name in 'xy': {make}")
    os.sync()
    arguments = ["a=2", "x=x.npy", "y=y.npy", "-o", "y=cleat.npy"]
    ours, numpy = in_turns(
        3,
        [
            partial(fresh, "cleat.npy", programs / "cleat", "run", SAXPY, *arguments),
            lambda: Run(float(fresh("numpy.npy", sys.executable, "-c", NUMPY_SAXPY).output)),
        ],
    )
    run("cmp", "cleat.npy", "numpy.npy")
    print(
        f"two .npy files of {size / 1e6:.0f} MB: cleat {ours.seconds:.2f} s,"
        f" NumPy {numpy.seconds:.2f} s, {numpy.seconds / ours.seconds:.2f}x;"
        f" peak memory {ours.peak_bytes / (2 * size):.2f}x the arrays"
    )
    return ours.seconds


def csv_file(programs: Path, size: int, number_format: str) -> float:
    def loadtxt() -> Run:
        start = time.perf_counter()
        loaded[:] = [np.loadtxt("x.csv", "f4", delimiter=",")]
        return Run(time.perf_counter() - start)

    loaded: list[np.ndarray] = []
    np.savetxt("x.csv", np.random.default_rng(1).normal(0, 100, (9000, 10)), number_format, ",")
    block = Path("x.csv").read_bytes()
    Path("x.csv").write_bytes(block * round(size / len(block)))
    arguments = ["a=1", "x=x.csv", "y=zeros", "-o", "y=cleat.npy"]
    cleat = partial(run, programs / "cleat", "run", SAXPY, *arguments)
    ours, numpy = in_turns(3, [cleat, loadtxt])
    assert np.array_equal(np.load("cleat.npy"), loaded[0])
    print(
        f"CSV of {size / 1e6:.0f} MB, {number_format}: cleat {ours.seconds:.2f} s,"
        f" numpy.loadtxt {numpy.seconds:.2f} s, {numpy.seconds / ours.seconds:.2f}x"
    )
    return ours.seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=Path, default=PROJECT / "build" / "bin")
    parser.add_argument("--only", choices=["start", "npy", "csv"])
    options = parser.parse_args()
    programs = options.programs.resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        if options.only in (None, "start"):
            start_up(programs)
        if options.only in (None, "npy"):
            small, large = (npy_files(programs, size) for size in (10**8, 10**9))
            print(f"ten times the .npy data: {large / small:.1f}x the time")
        if options.only in (None, "csv"):
            small, large = (csv_file(programs, size, "%.6f") for size in (10**7, 10**8))
            print(f"ten times the CSV data: {large / small:.1f}x the time")
            csv_file(programs, 10**8, "%.18e")


if __name__ == "__main__":
    main()
