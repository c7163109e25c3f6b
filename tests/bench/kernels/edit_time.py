#!/usr/bin/env python3
"""Times `cleat run` after an edit of each example, beside g++ compiling the same file."""

import argparse
import os
import re
import shlex
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]


def seconds_of(command: list[str], folder: str, settings: dict[str, str]) -> float:
    start = time.perf_counter()
    subprocess.run(
        command, check=True, cwd=folder, env=os.environ | settings, capture_output=True
    )
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cleat", type=os.path.abspath, default=str(ROOT / "build/bin/cleat"))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("examples", nargs="*", type=Path)
    options = parser.parse_args()

    print("| file | g++ ms | translate ms | build and run ms | ratio |\n|---|--:|--:|--:|--:|")
    for example in options.examples or sorted(ROOT.glob("kernels/examples/*.cpp")):
        text = example.read_text()
        shown = re.search(r"^// +cleat run \S+ (.*(\n// {5,}.*)*)", text, re.MULTILINE)
        assert shown, f"{example} shows no command"
        words = shlex.split(shown[1].replace("\n//", ""))
        commands = [
            ["g++", "-std=c++20", "-O2", "-w", "-c", f"-I{ROOT}/kernels/include", example.name],
            [options.cleat, "translate", example.name],
            [options.cleat, "run", example.name, *words],
        ]
        rounds = []
        with tempfile.TemporaryDirectory() as folder:
            shutil.copy(ROOT / "docs/mandelbrot.png", folder)
            # The driver has seen no edit before, and the headers are precompiled by the second.
            for edit in range(options.rounds + 2):
                settings = {"CLEAT_CACHE_DIR": folder, "POCL_CACHE_DIR": f"{folder}/pocl{edit}"}
                shutil.rmtree(f"{folder}/binaries", ignore_errors=True)
                Path(folder, example.name).write_text(f"{text}// Edit {edit}.\n")
                rounds.append([seconds_of(each, folder, settings) for each in commands])
        peer, translating, running = map(statistics.median, zip(*rounds[2:]))
        times = " | ".join(f"{1e3 * each:.0f}" for each in (peer, translating, running))
        print(f"| {example.stem} | {times} | {(translating + running) / peer:.1f} |", flush=True)


if __name__ == "__main__":
    main()
