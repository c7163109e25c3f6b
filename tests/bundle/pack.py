"""Packs a build's tests and benchmarks for a machine that has only an OpenCL driver.

The bundle keeps the build folder's layout, by which the programs find their data. Its file `parts`
has a line for each part: the name, a tab, and the shell command that `run` starts.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import record

MOST_BYTES = 60 << 20
# The areas whose test programs use a device, and the settings that tie a test to this machine.
AREAS = ("executor", "kernels", "algorithms", "split")
NEEDS_THIS_MACHINE = ("CLEAT_TRANSLATOR", "OCL_ICD_VENDORS")
DATA = [
    "bin/executor-test-data",
    "tests/bench/cuda/peers",
    "tests/bench/kernels/twins",
    "tests/*/modules",
    "tests/bench/*/modules",
]
# These come with the C library, which a driver needs too.
SYSTEM_LIBRARIES = re.compile(r"lib(c|m|mvec|dl|rt|pthread)\.so")
SPARE_LIBRARIES = re.compile(r"lib(stdc\+\+|gcc_s)\.so")
BENCHMARKS = {
    "kernels": "bench_kernels_anywhere --seconds 0.2 --forms twin,portable,cleat,reference",
    "algorithms": "bench_algorithms",
    "executor": "bench_executor",
    "split": "bench_split chunks",
}


@dataclass
class Part:
    name: str
    command: list[str]
    variables: list[str] = field(default_factory=list)


def test_parts(build: Path) -> Iterator[Part]:
    """The tests of CTest that are just a program of the build."""
    listed = subprocess.check_output(["ctest", "--test-dir", build, "--show-only=json-v1"])
    for test in json.loads(listed)["tests"]:
        properties = {each["name"]: each["value"] for each in test["properties"]}
        variables = properties.get("ENVIRONMENT", [])
        if not test["name"].startswith(AREAS):
            continue
        if "command" not in test:
            sys.exit(f"the program of the test {test['name']} has not been built")
        if Path(test["command"][0]).parent == build / "bin" and not any(
            each.startswith(NEEDS_THIS_MACHINE) for each in variables
        ):
            kept = [each for each in variables if not each.startswith("CLEAT_CACHE_DIR=")]
            yield Part(test["name"], test["command"], kept)


def recorded_parts(build: Path, compiler: str, out: Path) -> Iterator[Part]:
    cleat = str(build / "bin" / "cleat")
    makers: dict[str, Callable[[Path], list[record.Recording]]] = {
        "pictures": partial(record.pictures, cleat)
    }
    for cases in sorted((record.ROOT / "tests" / "cases" / "probes").iterdir()):
        makers[f"probes.{cases.name}"] = partial(record.probes, build, compiler, cases)
    for profile in record.RANDOM_PROFILES:
        makers[f"random.{profile}"] = partial(record.random_programs, cleat, profile)

    def make(name: str) -> Part:
        folder = out / "recorded" / name
        folder.mkdir(parents=True)
        recordings = makers[name](folder)
        (folder / "recordings.json").write_text(json.dumps(recordings, separators=(",", ":")))
        shutil.rmtree(folder / "cache", ignore_errors=True)
        return Part(name, [f"{build}/bin/replay", cleat, f"{build}/recorded/{name}"])

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        yield from pool.map(make, makers)


def copy_program(program: Path, build: Path, out: Path) -> None:
    """Copies a program or a library without its symbols, and the libraries that it needs."""
    subprocess.run(["strip", "-o", out / program.relative_to(build), program], check=True)
    needs = subprocess.check_output(["ldd", program], text=True)
    for name, path in re.findall(r"^\s*(\S+) => (/.*) \(0x", needs, re.MULTILINE):
        copy = out / "lib" / ("spare" if SPARE_LIBRARIES.match(name) else "") / name
        if not SYSTEM_LIBRARIES.match(name) and not copy.exists():
            subprocess.run(["strip", "-o", copy, path], check=True)


def copy_files(parts: list[Part], build: Path, out: Path) -> None:
    words = {word.rpartition("=")[2] for part in parts for word in part.command + part.variables}
    for path in map(Path, words):
        if path.parent in (build / "bin", build / "lib"):
            copy_program(path, build, out)
    for pattern in DATA:
        for folder in build.glob(pattern):
            target = out / folder.relative_to(build)
            shutil.copytree(folder, target, ignore=shutil.ignore_patterns("*.d"))


def compress_data(out: Path) -> None:
    """The modules and recordings are text, and half of the bundle. `run` unpacks them."""
    folders = ["tests", "recorded"]
    subprocess.run(["tar", "--create", "--gzip", "--remove-files", "--file=data.tar.gz", *folders], cwd=out, check=True)


def shell_line(part: Part, build: Path) -> str:
    words = ["exec", "env", *part.variables, *part.command]
    quoted = ('"$bundle"'.join(map(shlex.quote, word.split(str(build)))) for word in words)
    return f"{part.name}\t{' '.join(quoted)}\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=lambda text: Path(text).absolute())
    parser.add_argument("out", type=lambda text: Path(text).absolute(), help="a new folder")
    parser.add_argument("--compiler", default="g++", help="for the host's results")
    options = parser.parse_args()
    build, out = options.build, options.out
    out.mkdir()
    (out / "bin").mkdir()
    (out / "lib" / "spare").mkdir(parents=True)

    parts = [*test_parts(build), *recorded_parts(build, options.compiler, out)]
    # It comes first, since a GPU is what another machine is most often wanted for.
    parts.append(
        Part("bench.gpu", [f"{build}/tests/bench/cuda/peers/run", f"{build}/bin/bench_gpu"])
    )
    for name, command in BENCHMARKS.items():
        program, *arguments = command.split()
        parts.append(Part(f"bench.{name}", [f"{build}/bin/{program}", *arguments]))
    copy_files(parts, build, out)
    compress_data(out)
    (out / "parts").write_text("".join(shell_line(part, build) for part in parts))
    shutil.copy(Path(__file__).with_name("run"), out)
    version = subprocess.check_output([build / "bin" / "cleat", "--version"], text=True)
    describe = ["git", "-C", str(record.ROOT), "describe", "--always", "--dirty"]
    commit = subprocess.run(describe, capture_output=True, text=True, check=False).stdout
    (out / "version").write_text(" ".join([*version.split(), *commit.split()]) + "\n")

    size = sum(file.stat().st_size for file in out.rglob("*") if file.is_file())
    print(f"{out} has {len(parts)} parts in {size / 2**20:.1f} MiB. Copy it, and start its `run`.")
    if size >= MOST_BYTES:
        print(f"That is over the limit of {MOST_BYTES >> 20} MiB.", file=sys.stderr)
    return 1 if size >= MOST_BYTES else 0


if __name__ == "__main__":
    sys.exit(main())
