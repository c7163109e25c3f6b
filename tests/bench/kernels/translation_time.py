#!/usr/bin/env python3
"""Times cleat-translate beside `clang++ -fsyntax-only`, and on kernels of growing size."""

import argparse
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
FILES = [
    ROOT / "kernels/examples/saxpy.cpp",
    ROOT / "kernels/examples/path_tracer.cpp",
    HERE / "cpp/glm_shading.cpp",
    HERE / "cpp/complex_response.cpp",
    HERE / "cpp/lambda_orbits.cpp",
]


def median_times(commands: list[list[str]], rounds: int) -> list[float]:
    """Seconds for each command. They run in turn, so that drift falls on all alike."""
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(rounds):
        for command, samples in zip(commands, times):
            start = time.perf_counter()
            subprocess.run(command, check=True)
            samples.append(time.perf_counter() - start)
    return [statistics.median(samples) for samples in times]


def kernel_of_size(steps: int) -> str:
    """Each step has its own helper, a struct, a pointer into two spaces, a branch and a loop."""
    helpers = "".join(
        f"static void mix{n}(pair& p, const float* q) {{\n"
        f"    if (p.a > {n}) p.b += *q; else p.a -= *q * {n};\n"
        f"    for (int k = 0; k < p.count; ++k) p.b = p.b * 0.5f + {n};\n"
        "}\n"
        for n in range(steps)
    )
    calls = "".join(
        f"    const float t{n} = p.a * p.b;\n    mix{n}(p, t{n} < {n} ? &t{n} : &x[i]);\n"
        for n in range(steps)
    )
    return (
        "#include <cleat/kernel.hpp>\nstruct pair { float a, b; int count; };\n"
        f"{helpers}[[cleat::kernel]] void grown(cleat::index<1> i, int count,\n"
        "    cleat::view<const float> x, cleat::view<float> y) {\n"
        f"    pair p{{x[i], 1, count}};\n{calls}    y[i] = p.a + p.b;\n}}\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--translator", default=str(ROOT / "build/bin/cleat-translate"))
    parser.add_argument("--clang", default="clang++-19")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        files = list(FILES)
        for steps in (10, 100, 1000):
            files.append(Path(folder, f"{steps}_steps.cpp"))
            files[-1].write_text(kernel_of_size(steps))

        print("| file | clang++ ms | cleat-translate ms | ratio |\n|---|--:|--:|--:|")
        for file in files:
            common = [str(file), "-I", str(ROOT / "kernels/include")]
            parse, translate = median_times(
                [
                    [options.clang, "-std=c++20", "-fsyntax-only", *common],
                    [options.translator, *common, "-o", folder, "--no-cache"],
                ],
                options.rounds,
            )
            figures = f"{1e3 * parse:.0f} | {1e3 * translate:.0f} | {translate / parse:.2f}"
            print(f"| {file.name} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
