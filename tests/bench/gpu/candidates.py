"""Runs each GPU variant of a module's kernels alone, and compares its bits with the portable entry's."""

import json
import os
import re
import shlex
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from calls import Argument, Call, Json, gpu_variants

# Oclgrind reports these, and lets the program succeed.
OCLGRIND_REPORTS = re.compile("Invalid |exceeds static array|data race|divergence|OCLGRIND FATAL")


class Failure(Exception):
    pass


def run(command: list[str], folder: Path) -> str:
    environment = {
        **os.environ,
        "CLEAT_CACHE_DIR": str(folder / "cache"),
        # No entry is run twice, and storing it would cost another build.
        "CLEAT_CACHE_SIZE": "0",
        "CLEAT_VALIDATE_IR": "1",
        # Every variant, whether or not it would pay.
        "CLEAT_VECTORIZE": "always",
    }
    try:
        done = subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, text=True, timeout=900
        )
    except subprocess.TimeoutExpired as late:
        raise Failure(str(late)) from None
    if done.returncode != 0 or OCLGRIND_REPORTS.search(done.stderr):
        raise Failure(
            f"{shlex.join(command)} gave status {done.returncode}:\n{done.stderr[-2000:]}"
        )
    return done.stdout


@dataclass
class Launch:
    name: str
    words: list[str]
    """For `cleat run`: the kernel, NAME=VALUE for each parameter, and options."""
    variety: int = 0
    """Picks among a variant's groups, and whether small values are compiled in."""


@dataclass
class Outcome:
    faults: list[str] = field(default_factory=list)
    # By the launch's name: the numbers of the variants that its kernel has, and of those that ran.
    offered: dict[str, set[int]] = field(default_factory=dict)
    ran: dict[str, set[int]] = field(default_factory=dict)


def shape_of(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split("x")))


def call_of(launch: Launch, types: Json, kernel: Json, folder: Path) -> Call:
    def argument(text: str) -> Argument:
        if text.startswith(("random:", "zeros:", "ones:", "iota:")):
            return shape_of(text.split(":")[1])
        if text.endswith(".json"):
            return np.shape(json.loads((folder / text).read_text()))
        value: Argument = json.loads(text)
        return value

    given = dict(word.split("=", 1) for word in launch.words if "=" in word)
    after = dict(zip(launch.words, launch.words[1:]))
    range, offset = (
        shape_of(after[key]) if key in after else () for key in ("--range", "--offset")
    )
    return Call(types, kernel, {key: argument(text) for key, text in given.items()}, range, offset)


def with_only(kernel: Json, variant: Json, variety: int) -> Json:
    """The portable entry must stay, but cannot be built. So a launch that falls back to it fails."""
    geometry = dict(variant["geometry"])
    if groups := geometry.get("groups"):
        geometry["groups"] = [groups[variety % len(groups)]]
    macros = variant.get("specializations", [])
    if variety % 3 == 2:
        macros = [each for each in macros if "at_most" not in each]
    portable = kernel["variants"][0] | {"build_options": "-DCLEAT_ENTRY=fell_back("}
    chosen = variant | {"geometry": geometry, "specializations": macros}
    return kernel | {"variants": [portable, chosen]}


@dataclass
class Checker:
    # What starts cleat, perhaps under a launcher.
    cleat: list[str]
    module_file: Path

    def __post_init__(self) -> None:
        self.folder = self.module_file.parent
        self.module = json.loads(self.module_file.read_text())
        self.kernels = {kernel["name"]: kernel for kernel in self.module["kernels"]}
        self.device = json.loads(run([*self.cleat, "devices", "--json"], self.folder))[0]

    def command(self, module: str, variant: str, launches: list[Launch]) -> list[str]:
        words = [word for launch in launches for word in ("--then", *launch.words)]
        return [*self.cleat, "run", module, *words[1:], "--variant", variant]

    def results(self, module: str, variant: str, launches: list[Launch]) -> list[list[bytes]]:
        saving, files = [], []
        for number, launch in enumerate(launches):
            parameters = self.kernels[launch.words[0]]["parameters"]
            arrays = [each["name"] for each in parameters if each.get("mode", "in") != "in"]
            files.append([self.folder / f"{number}.{name}.bin" for name in arrays])
            options = [f"--output={name}={number}.{name}.bin" for name in arrays]
            saving.append(Launch(launch.name, launch.words + options))
        run(self.command(module, variant, saving), self.folder)
        return [[path.read_bytes() for path in paths] for paths in files]

    def can_run(self, variant: Json, call: Call) -> bool:
        features = {each["name"] for each in variant["features"]}
        return (
            call.suits(variant)
            and features <= set(self.device["extensions"])
            and variant.get("local_bytes", 0) <= self.device["local_memory"]
        )

    def check(self, launches: list[Launch]) -> Outcome:
        """Launches of one kernel should have one variety, since they share a module."""
        outcome = Outcome()
        suited: list[tuple[Launch, set[int]]] = []
        for launch in launches:
            kernel = self.kernels[launch.words[0]]
            call = call_of(launch, self.module["types"], kernel, self.folder)
            variants = gpu_variants(kernel)
            numbers = {k for k, variant in enumerate(variants) if self.can_run(variant, call)}
            outcome.offered[launch.name] = set(range(len(variants)))
            outcome.ran.setdefault(launch.name, set()).update(numbers)
            suited += [(launch, numbers)] if numbers else []
        if not suited:
            return outcome

        portable = self.results(self.module_file.name, "portable", [each for each, _ in suited])
        wanted = list(zip(suited, portable, strict=True))
        for k in sorted(set().union(*outcome.ran.values())):
            due = [(launch, bits) for (launch, numbers), bits in wanted if k in numbers]
            kernels = {}
            for launch, _ in due:
                kernel = self.kernels[launch.words[0]]
                kernels[kernel["name"]] = with_only(kernel, gpu_variants(kernel)[k], launch.variety)
            module = f"gpu.{k}.json"
            text = json.dumps(self.module | {"kernels": list(kernels.values())})
            (self.folder / module).write_text(text)
            outcome.faults += self.faults_of(module, due)
        return outcome

    def faults_of(self, module: str, due: list[tuple[Launch, list[bytes]]]) -> Iterator[str]:
        try:
            got = self.results(module, "gpu", [launch for launch, _ in due])
        except Failure as failure:
            # Each launch alone tells whose fault it is.
            alone = [
                fault for each in due if len(due) > 1 for fault in self.faults_of(module, [each])
            ]
            yield from alone or [f"{due[0][0].name}: in {self.folder}, {failure}"]
            return
        for (launch, wanted), bits in zip(due, got, strict=True):
            if bits != wanted:
                command = shlex.join(self.command(module, "gpu", [launch]))
                yield f"{launch.name}: in {self.folder}, unlike the portable entry: {command}"
