#!/usr/bin/env python3
"""Runs random programs on the host and on the device, and reports those that differ.

Each batch is one file, which runs as host C++, and through its portable, checked and
vector entries of both widths. A batch that fails is kept in the work folder, and
`--first SEED --count 1 --profile NAME` repeats one program alone.
"""

import argparse
import json
import os
import random
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import edges
from groups import GroupKernel
from loops import LoopKernel
from programs import CELLS, HEIGHT, ITEMS, PROFILES, WIDTH, Program, kernel_file
from walks import WalkKernel

Kernel = edges.EdgeKernel | WalkKernel | LoopKernel | GroupKernel
KERNELS: dict[str, Callable[[int], Kernel]] = {
    "edges": edges.EdgeKernel,
    "walks": WalkKernel,
    "loops": LoopKernel,
    "groups": GroupKernel,
}
NAMES = [*PROFILES, *KERNELS]


class Failure(Exception):
    pass


DRIVERS = Path(__file__).resolve().parents[1] / "drivers"
COMPILE_FOR_GPUS = DRIVERS / "compile_for_gpus.py"


def rusticl_faults(devices: str) -> list[str]:
    first = json.loads(devices)[0]
    if first["platform"] != "rusticl" or not first["driver_version"].startswith("22."):
        return []
    return (DRIVERS / "rusticl_22_faults.txt").read_text().splitlines()


def run(command: list[str], folder: Path) -> str:
    environment = {
        **os.environ,
        "CLEAT_CACHE_DIR": str(folder / "cache"),
        "CLEAT_VALIDATE_IR": "1",
        # Whether or not it would pay.
        "CLEAT_VECTORIZE": "always",
    }
    try:
        done = subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, text=True, timeout=900
        )
    except subprocess.TimeoutExpired as late:
        raise Failure(str(late)) from None
    # Oclgrind reports an invalid access, and lets the program succeed.
    if done.returncode != 0 or "Invalid " in done.stderr:
        raise Failure(
            f"{shlex.join(command)} gave status {done.returncode}:\n{done.stderr[-2000:]}"
        )
    return done.stdout


def write_inputs(folder: Path, count: int) -> list[str]:
    """The arguments that name the files."""
    rng = random.Random(0)

    def word() -> int:
        return rng.choice([0, -1, rng.randint(-400, 400), rng.randint(-(2**31), 2**31 - 1)])

    arrays = {
        "words": [word() for _ in range(2 * ITEMS)],
        "image": [[rng.randrange(256) for _ in range(WIDTH)] for _ in range(HEIGHT)],
        "records": [
            {"low": rng.randint(-999, 999), "tag": rng.randrange(256), "key": word()}
            for _ in range(ITEMS)
        ],
        "cells": [[[word() for _ in range(ITEMS)] for _ in range(CELLS)]] * count,
        "hashes": [[0] * ITEMS] * count,
    }
    for name, elements in arrays.items():
        (folder / f"{name}.json").write_text(json.dumps(elements))
    return ["step=2", *(f"{name}={name}.json" for name in arrays)]


@dataclass
class Batch:
    source: str
    arguments: list[str]
    results_of: Callable[[Any, int], object]
    """One program's results, given all of them and its seed."""


def make_batch(profile: str, seeds: range, folder: Path) -> Batch:
    if profile not in PROFILES:
        kernels = [KERNELS[profile](seed) for seed in seeds]
        return Batch(
            "\n".join([edges.PRELUDE, *(kernel.text() for kernel in kernels)]),
            [word for kernel in kernels for word in ("--then", *kernel.arguments())][1:],
            lambda results, seed: [
                results[f"o{seed}"],
                results.get(f"v{seed}"),
                results.get(f"alt{seed}"),
            ],
        )
    return Batch(
        kernel_file(profile, {seed: Program(profile, seed).text() for seed in seeds}),
        [*write_inputs(folder, len(seeds)), "--range", PROFILES[profile].range],
        lambda results, seed: [rows[seeds.index(seed)] for rows in results.values()],
    )


def write_other_width(folder: Path) -> None:
    """other.json is the module with only the last vector entry of each kernel."""
    module = json.loads((folder / "batch.json").read_text())
    for kernel in module["kernels"]:
        portable, *rest = kernel["variants"]
        kernel["variants"] = [portable, *[each for each in rest if each["name"] == "vector"][-1:]]
    (folder / "other.json").write_text(json.dumps(module))


def check_batch(
    profile: str, seeds: range, folder: Path, options: argparse.Namespace
) -> tuple[list[str], float]:
    """What went wrong, and the share of the kernels that have a vector entry."""
    folder.mkdir(parents=True, exist_ok=True)
    batch = make_batch(profile, seeds, folder)
    devices = run([*shlex.split(options.under), options.cleat, "devices", "--json"], folder)
    if "cl_khr_fp64" not in devices:
        batch.source = batch.source.replace("double(", "float(")  # Exact in either.
    (folder / "batch.cpp").write_text(batch.source)
    arguments = [*batch.arguments, "--json"]
    run([options.cleat, "translate", "batch.cpp", "--", "-w"], folder)
    if options.clang:
        run([sys.executable, str(COMPILE_FOR_GPUS), "batch.cl", "--clang", options.clang], folder)
    kernels = json.loads((folder / "batch.json").read_text())["kernels"]
    vectorised = sum("not_vectorized" not in kernel for kernel in kernels) / len(kernels)

    host = [options.cleat, "run", "batch.cpp", *arguments, "--device", "host"]
    wanted = json.loads(run([*host, *options.host_flags.split(), "--", "-w"], folder))
    device = [*shlex.split(options.under), options.cleat, "run"]
    entries = {
        "portable": ["batch.json", *arguments, "--variant", "portable"],
        "checked": ["batch.json", *arguments, "--checked"],
    }
    if vectorised:
        entries["vector"] = ["batch.json", *arguments, "--variant", "vector"]
        widths = {each.get("lanes", 1) for kernel in kernels for each in kernel["variants"]}
        if len(widths) > 2:
            write_other_width(folder)
            entries["other vector"] = ["other.json", *arguments, "--variant", "vector"]
    known_faults = rusticl_faults(devices)
    faults = []
    for entry, flags in entries.items():
        got = json.loads(run([*device, *flags], folder))
        for seed in seeds:
            if f"{profile} {seed}" in known_faults:
                print(f"SKIPPED {profile} {seed}: rusticl 22 gets this program wrong")
            elif batch.results_of(got, seed) != batch.results_of(wanted, seed):
                faults.append(f"{profile} {seed}: the {entry} entry differs from the host")
    return faults, vectorised


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--cleat", type=os.path.abspath, default="build/bin/cleat")
    parser.add_argument("--work", type=Path, default=Path("build/random"))
    parser.add_argument("--profile", choices=NAMES, action="append", help="default: all")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=20, help="programs of each profile")
    parser.add_argument("--batch", type=int, default=10, help="programs in one file")
    parser.add_argument("--under", default="", help="a launcher for the device, such as oclgrind")
    parser.add_argument("--clang", help="also compile for GPUs, with this Clang")
    parser.add_argument(
        "--host-flags", default="", help="'--sanitize --checked' tests the generator"
    )
    options = parser.parse_args()

    faults = total = total_vectorised = 0
    end = options.first + options.count
    for first in range(options.first, end, options.batch):
        for profile in options.profile or NAMES:
            seeds = range(first, min(first + options.batch, end))
            folder = options.work.resolve() / f"{profile}-{first}"
            try:
                found, vectorised = check_batch(profile, seeds, folder, options)
            except Failure as failure:
                found, vectorised = [f"{folder}: {failure}"], 0
            for fault in found:
                print(fault, flush=True)
            if not found:
                shutil.rmtree(folder)
            faults += len(found)
            total += len(seeds)
            total_vectorised += round(vectorised * len(seeds))
    print(f"{total} programs, {total_vectorised} of them vectorised: {faults} faults")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
