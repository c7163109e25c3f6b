#!/usr/bin/python3
"""Runs random programs on the host and on the device, and reports those that differ.

Each batch is one file, which runs as host C++, and through its portable, checked and vector
entries of both widths. Each GPU variant must give the portable entry's bits, at those sizes and at
aligned ones. A batch that fails is kept in the work folder, and
`--first SEED --count 1 --profile NAME` repeats one program alone.
"""

import argparse
import json
import os
import random
import re
import shlex
import shutil
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import edges
import tiles
from dynamic import DynamicProgram
from groups import GroupKernel, LaneKernel
from loads import LoadKernel
from loops import LoopKernel
from programs import CELLS, HEIGHT, ITEMS, PROFILES, WIDTH, Program, kernel_file
from totals import TotalKernel
from updates import UpdateKernel
from walks import WalkKernel

TESTS = Path(__file__).resolve().parents[1]
sys.path += [str(TESTS / "bench/gpu"), str(TESTS / "drivers")]
import rusticl  # noqa: E402
from candidates import Checker, Failure, Launch, run  # noqa: E402

Kernel = (
    edges.EdgeKernel
    | WalkKernel
    | TotalKernel
    | LoadKernel
    | LoopKernel
    | GroupKernel
    | tiles.TileKernel
    | UpdateKernel
)
# From a seed, and whether the sizes are to be aligned.
KERNELS: dict[str, Callable[[int, bool], Kernel]] = {
    "edges": edges.EdgeKernel,
    "walks": WalkKernel,
    "totals": TotalKernel,
    "loads": LoadKernel,
    "loops": LoopKernel,
    "groups": lambda seed, _: GroupKernel(seed),
    "group_lanes": lambda seed, _: LaneKernel(seed),
    "tiles": tiles.TileKernel,
    "updates": UpdateKernel,
}
NAMES = [*PROFILES, *KERNELS]
ENTRIES = ["portable", "checked", "vector", "gpu"]

DRIVERS = TESTS / "drivers"
COMPILE_FOR_GPUS = DRIVERS / "compile_for_gpus.py"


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
    """Of the programs in `exact`."""
    results_of: Callable[[Any, int], object]
    """One program's results, given all of them and its seed."""
    exact: list[int]
    """The seeds whose results are the host's. In the others a device may fuse floats."""
    launches: list[Launch]
    """For the GPU variants: each program as it is, and at aligned sizes."""


def make_batch(profile: str, seeds: range, folder: Path) -> Batch:
    if profile in PROFILES:
        inputs = write_inputs(folder, len(seeds))
        ranges = PROFILES[profile].range, PROFILES[profile].aligned_range
        name = f"{profile} {seeds[0]} to {seeds[-1]}"
        make = DynamicProgram if profile == "dynamic" else Program
        return Batch(
            kernel_file(profile, {seed: make(profile, seed).text() for seed in seeds}),
            [*inputs, "--range", ranges[0]],
            lambda results, seed: [rows[seeds.index(seed)] for rows in results.values()],
            list(seeds),
            [Launch(name, ["programs", *inputs, "--range", each]) for each in ranges],
        )

    texts, arguments, exact, launches = [], [], [], []
    for seed in seeds:
        for aligned in False, True:
            kernel = KERNELS[profile](seed, aligned)
            text = kernel.text()
            launches.append(Launch(f"{profile} {seed}", kernel.arguments(), variety=seed))
        texts.append(text)
        if kernel.is_exact:
            exact.append(seed)
            arguments += ["--then", *launches[-2].words]
    return Batch(
        "\n".join([edges.PRELUDE, tiles.PRELUDE if profile == "tiles" else "", *texts]),
        arguments[1:],
        lambda results, seed: [
            values for name, values in results.items() if re.sub(r"\D", "", name) == str(seed)
        ],
        exact,
        launches,
    )


def write_other_width(folder: Path) -> None:
    """other.json is the module with only the last vector entry of each kernel."""
    module = json.loads((folder / "batch.json").read_text())
    for kernel in module["kernels"]:
        portable, *rest = kernel["variants"]
        kernel["variants"] = [portable, *[each for each in rest if each["name"] == "vector"][-1:]]
    (folder / "other.json").write_text(json.dumps(module))


def differences_from_host(
    profile: str, batch: Batch, folder: Path, options: argparse.Namespace
) -> Iterator[str]:
    arguments = [*batch.arguments, "--json"]
    kernels = json.loads((folder / "batch.json").read_text())["kernels"]
    variants = [each for kernel in kernels for each in kernel["variants"]]
    widths = {each.get("lanes", 1) for each in variants if each["name"] == "vector"}
    entries = {
        "portable": ["batch.json", *arguments, "--variant", "portable"],
        "checked": ["batch.json", *arguments, "--checked"],
    }
    if widths:
        entries["vector"] = ["batch.json", *arguments, "--variant", "vector"]
    if len(widths) > 1:
        write_other_width(folder)
        entries["other vector"] = ["other.json", *arguments, "--variant", "vector"]
    entries = {name: flags for name, flags in entries.items() if name.split()[-1] in options.entry}
    if not entries or not batch.exact:
        return

    host = [options.cleat, "run", "batch.cpp", *arguments, "--device", "host"]
    wanted = json.loads(run([*host, *options.host_flags.split(), "--", "-w"], folder))
    known_faults = rusticl.known_faults(*shlex.split(options.under), options.cleat)
    for entry, flags in entries.items():
        got = json.loads(run([*shlex.split(options.under), options.cleat, "run", *flags], folder))
        for seed in batch.exact:
            if f"{profile} {seed}" in known_faults:
                print(f"SKIPPED {profile} {seed}: rusticl 22 gets this program wrong")
            elif batch.results_of(got, seed) != batch.results_of(wanted, seed):
                yield f"{profile} {seed}: the {entry} entry differs from the host"


def check_batch(
    profile: str, seeds: range, folder: Path, options: argparse.Namespace, totals: Counter[str]
) -> list[str]:
    """What went wrong. It adds to the totals."""
    folder.mkdir(parents=True, exist_ok=True)
    batch = make_batch(profile, seeds, folder)
    cleat = [*shlex.split(options.under), options.cleat]
    devices = run([*cleat, "devices", "--json"], folder)
    if "cl_khr_fp64" not in devices:
        # The programs that are compared with the host are exact in either.
        batch.source = re.sub(r"\bdouble\b", "float", batch.source)
    (folder / "batch.cpp").write_text(batch.source)
    run([options.cleat, "translate", "batch.cpp", "--", "-w"], folder)
    if options.clang:
        run([sys.executable, str(COMPILE_FOR_GPUS), "batch.cl", "--clang", options.clang], folder)
    kernels = json.loads((folder / "batch.json").read_text())["kernels"]
    per_kernel = len(seeds) // len(kernels)
    totals["vectorised"] += per_kernel * sum("not_vectorized" not in each for each in kernels)

    faults = list(differences_from_host(profile, batch, folder, options))
    if profile == "updates":
        faults += [f"{each['name']}: {each['not_split']}" for each in kernels if "not_split" in each]
    if "gpu" in options.entry:
        outcome = Checker(cleat, folder / "batch.json").check(batch.launches)
        faults += outcome.faults
        totals["programs run"] += per_kernel * sum(map(bool, outcome.ran.values()))
        totals["variants run"] += sum(map(len, outcome.ran.values()))
        totals["variants"] += sum(map(len, outcome.offered.values()))
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--cleat", type=os.path.abspath, default="build/bin/cleat")
    parser.add_argument("--work", type=Path, default=Path("build/random"))
    parser.add_argument("--profile", choices=NAMES, action="append", help="default: all")
    parser.add_argument("--entry", choices=ENTRIES, action="append", help="default: all")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=20, help="programs of each profile")
    parser.add_argument("--batch", type=int, default=10, help="programs in one file")
    parser.add_argument("--under", default="", help="a launcher for the device, such as oclgrind")
    parser.add_argument("--clang", help="also compile for GPUs, with this Clang")
    parser.add_argument(
        "--host-flags", default="", help="'--sanitize --checked' tests the generator"
    )
    options = parser.parse_args()
    options.entry = options.entry or ENTRIES

    totals: Counter[str] = Counter()
    end = options.first + options.count
    for first in range(options.first, end, options.batch):
        for profile in options.profile or NAMES:
            seeds = range(first, min(first + options.batch, end))
            folder = options.work.resolve() / f"{profile}-{first}"
            try:
                found = check_batch(profile, seeds, folder, options, totals)
            except Failure as failure:
                found = [f"{folder}: {failure}"]
            for fault in found:
                print(fault, flush=True)
            if not found:
                shutil.rmtree(folder)
            totals.update(faults=len(found), programs=len(seeds))
    if "gpu" in options.entry:
        print(
            f"{totals['programs run']} programs ran in a GPU variant. Of {totals['variants']} "
            f"such variants {totals['variants run']} ran, and the rest suited no launch."
        )
    print(
        f"{totals['programs']} programs, {totals['vectorised']} of them vectorised: "
        f"{totals['faults']} faults"
    )
    return 1 if totals["faults"] else 0


if __name__ == "__main__":
    sys.exit(main())
