"""Runs the translator's test cases. Each case is a C++ file that carries its own expectation.

probes FOLDER   Each function `std::int64_t probe...(int x, const int* data)` must give exactly what
                the host compiler's build gives; one that returns double, nearly so. A folder's
                files are translated as one module, each in a namespace of its own.
refused FOLDER  Each line that ends in `// error: REGEX` must get such an error, and no other line
                may. `// note: REGEX` asks for a note. A file of probes is given a kernel.
kernels FOLDER  `// run: ARGUMENTS => JSON` and `// fails: ARGUMENTS => REGEX` are `cleat run`
                commands; `// metadata: KERNEL JSON` is a part of that kernel's description;
                `// opencl: REGEX` and `// not in opencl: REGEX` search the generated code.
"""

import argparse
import hashlib
import json
import math
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import jsonschema

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests" / "drivers"))
import rusticl  # noqa: E402

SCHEMA = ROOT / "executor" / "metadata" / "module.schema.json"
COMPILE_FOR_GPUS = ROOT / "tests" / "drivers" / "compile_for_gpus.py"
# MinGW's complex functions overflow early, and its nan() drops the payload.
MINGW_FAULTS = re.compile(r"complex_extremes.cpp: probe_(atanh?|sqrt|log)|narrowing.cpp: probe_nan")
OPTIONAL_EXTENSIONS = ["cl_khr_fp64", "cl_khr_int64_base_atomics"]
SKIPPED_STATUS = 77
POINTS = 64
DATA = [(k * k * 37 + k * 101 + 13) % 2001 - 1000 for k in range(256)]
PROBE = re.compile(r"^(std::int64_t|double) (probe\w*)\(int", re.MULTILINE)
SIMULATOR_REPORT = re.compile(
    r"^(Invalid|Uninit|Work-group div|OCLGRIND|.*data race)", re.MULTILINE
)

# Its file, result type and name.
Probe = tuple[Path, str, str]

BUNDLE = """\
#include <bit>
#include <cstdint>
{sources}
inline std::int64_t run_probe(int which, int x, const int* data) {{
    switch (which) {{
{cases}
    }}
    return 0;
}}
#ifdef __CLEAT__
#include <cleat/kernel.hpp>
[[cleat::kernel]] void probes(cleat::index<2> at, [[cleat::in]] cleat::view<const int> data,
                              [[cleat::out]] cleat::view<std::int64_t, 2> results) {{
    results[at] = run_probe(int(at[0]), int(at[1]), data.data());
}}
#ifdef EACH_ALONE
{kernels}
#endif
#else
#include <cstdio>
int main() {{
    static const int data[] = {{{data}}};
    for (int k = 0; k < {count} * {points}; ++k)
        std::printf("%lld\\n", static_cast<long long>(run_probe(k / {points}, k % {points}, data)));
}}
#endif
"""

PROBE_KERNEL = """\
#include "{path}"
#include <cleat/kernel.hpp>
[[cleat::kernel]] void run(cleat::index<1> i, cleat::view<const int> data, cleat::view<double> out) {{
    out[i] = double({calls});
}}
"""


class CaseFailure(Exception):
    """A step that the rest of its case depends on went wrong."""


def run(command: Sequence[str | Path]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)


def output_of(command: Sequence[str | Path]) -> str:
    done = run(command)
    if done.returncode != 0 or SIMULATOR_REPORT.search(done.stderr):
        raise CaseFailure(f"{Path(command[0]).name} ended with {done.returncode}:\n{done.stderr}")
    return done.stdout


@dataclass
class Tools:
    translator: Path
    cleat: list[str]
    compiler: str
    clang: str
    includes: list[str]
    work: Path
    # For another host.
    target: str = ""
    emulator: Sequence[str] = ()

    def translation(self, source: Path) -> list[str | Path]:
        flags = [*self.includes, *([f"--target={self.target}"] if self.target else [])]
        return [self.translator, source, "-o", self.work, *flags, "--", "-w"]

    def translate(self, source: Path) -> Path:
        """The module's metadata. Every entry of it must compile for GPUs too."""
        output_of(self.translation(source))
        module = self.work / f"{source.stem}.json"
        jsonschema.validate(json.loads(module.read_text()), json.loads(SCHEMA.read_text()))
        flags: list[str | Path] = ["--clang", self.clang, "--passed", self.work / "compiled"]
        if not self.target:
            output_of([sys.executable, COMPILE_FOR_GPUS, module.with_suffix(".cl"), *flags])
        return module

    def host_results(self, source: Path, files: list[Path]) -> list[int]:
        text = "".join(file.read_text() for file in [source, *files]) + self.compiler
        cached = self.work / f"{hashlib.sha256(text.encode()).hexdigest()}.txt"
        if not cached.exists():
            program = source.with_suffix(".exe" if self.target else "")
            flags = ["-std=c++20", "-w", "-ffp-contract=off", *self.includes]
            flags += ["-static"] if self.target else []
            output_of([self.compiler, *flags, source, "-o", program])
            cached.write_text(output_of([*self.emulator, program]))
        return [int(word) for word in cached.read_text().split()]


def bundle(files: list[Path], probes: list[Probe]) -> str:
    sources = []
    for file in files:
        # Headers must be read outside the namespace; their guards keep them out of it.
        sources += re.findall(r"^#(?:include|define) .*", file.read_text(), re.MULTILINE)
        if "// Needs the global namespace." in file.read_text():
            sources.append(f'#include "{file}"\nnamespace {file.stem}_case {{ using ::probe; }}')
        else:
            sources.append(f'namespace {file.stem}_case {{\n#include "{file}"\n}}')
    cases = [
        f"    case {k}: return std::bit_cast<std::int64_t>({file.stem}_case::{name}(x, data));"
        for k, (file, _, name) in enumerate(probes)
    ]
    kernels = [
        f"[[cleat::kernel]] void alone_{k}(int x, const int* data, std::int64_t* out) "
        f"{{ *out = std::bit_cast<std::int64_t>({file.stem}_case::{name}(x, data)); }}"
        for k, (file, _, name) in enumerate(probes)
    ]
    return BUNDLE.format(
        kernels="\n".join(kernels),
        sources="\n".join(sources),
        cases="\n".join(cases),
        data=str(DATA)[1:-1],
        count=len(probes),
        points=POINTS,
    )


def as_double(bits: int) -> float:
    return float(memoryview(bits.to_bytes(8, sys.byteorder, signed=True)).cast("d")[0])


def runnable(tools: Tools, source: Path, probes: list[Probe], lacking: list[str]) -> list[Probe]:
    """Those that need none of these extensions."""
    output_of([*tools.translation(source), "-DEACH_ALONE"])
    kernels = json.loads((tools.work / f"{source.stem}.json").read_text())["kernels"]
    needs = {each["name"]: json.dumps(each["variants"][0].get("features")) for each in kernels}
    kept = [
        probe
        for k, probe in enumerate(probes)
        if not any(extension in needs[f"alone_{k}"] for extension in lacking)
    ]
    if left_out := len(probes) - len(kept):
        print(f"SKIPPED {source.stem}: {left_out} of {len(probes)} probes need {' or '.join(lacking)}")
    return kept


def check_probes(tools: Tools, name: str, files: list[Path]) -> Iterator[str]:
    probes = [(file, *found) for file in files for found in PROBE.findall(file.read_text())]
    source = tools.work / f"{name}.cpp"
    source.write_text(bundle(files, probes))
    devices = output_of([*tools.cleat, "devices", "--json"])
    known_faults = rusticl.known_faults(*tools.cleat)
    if name in known_faults:
        print(f"SKIPPED {name}: rusticl cannot build or run this module")
        sys.exit(SKIPPED_STATUS)
    if lacking := [each for each in OPTIONAL_EXTENSIONS if each not in devices]:
        probes = runnable(tools, source, probes, lacking)
        source.write_text(bundle(files, probes))
    module = tools.translate(source)
    shape = f"{len(probes)}x{POINTS}"
    printed = output_of([*tools.cleat, "run", module, f"data={DATA}", "--range", shape, "--json"])
    expected = tools.host_results(source, files)
    for k, row in enumerate(json.loads(printed)["results"]):
        file, result_type, probe = probes[k]
        if f"{file.name}: {probe}" in known_faults:
            print(f"SKIPPED {file.name}: rusticl 22 gets {probe} wrong")
            continue
        if "mingw" in tools.target and MINGW_FAULTS.fullmatch(f"{file.name}: {probe}"):
            print(f"SKIPPED {file.name}: MinGW's library is no reference for {probe}")
            continue
        is_real = result_type == "double"
        for x, (got, want) in enumerate(
            zip(row, expected[k * POINTS : (k + 1) * POINTS], strict=True)
        ):
            device, host = (as_double(got), as_double(want)) if is_real else (got, want)
            if got != want and not (
                is_real and math.isclose(device, host, rel_tol=1e-4, abs_tol=1e-6)
            ):
                yield f"{file.name}: {probe}({x}) is {device}, but {host} on the host"
                break


def check_refusal(tools: Tools, file: Path) -> Iterator[str]:
    text = file.read_text()
    source = file
    if calls := [f"{name}(int(i), data.data())" for _, name in PROBE.findall(text)]:
        source = tools.work / file.name.replace(".cpp", "_kernel.cpp")
        source.write_text(PROBE_KERNEL.format(path=file, calls=" + ".join(calls)))
    done = run(tools.translation(source))
    if done.returncode != 1 or any(tools.work.glob(f"{source.stem}.[cj][ls]*")):
        yield f"{file.name}: exit status {done.returncode}, or there was output"

    said = re.findall(rf"{file.name}:(\d+):\d+: (error|note): (.*)", done.stderr)
    for number, line in enumerate(text.splitlines(), 1):
        here = [f"{level}: {message}" for at, level, message in said if int(at) == number]
        if wanted := re.search(r"// (error|note): (.*)", line):
            if not any(re.match(f"{wanted[1]}: .*(?:{wanted[2]})", each) for each in here):
                yield f"{file.name}:{number}: no {wanted[0][3:]}, but {here}"
        elif errors := [each for each in here if each.startswith("error")]:
            yield f"{file.name}:{number}: unexpected {errors}"


def includes(whole: object, part: object) -> bool:
    """Whether `whole` is `part`, but for more keys, and more items at the ends of lists."""
    if isinstance(whole, dict) and isinstance(part, dict):
        return all(includes(whole.get(key), value) for key, value in part.items())
    if isinstance(whole, list) and isinstance(part, list):
        return (len(whole) >= len(part) > 0 or whole == part) and all(map(includes, whole, part))
    return whole == part or (whole is None and part in (False, []))


def check_kernels(tools: Tools, file: Path) -> Iterator[str]:
    module = tools.translate(file)
    kernels = {kernel["name"]: kernel for kernel in json.loads(module.read_text())["kernels"]}
    # A directive goes on in lines that are indented after the slashes.
    text = re.sub(r"\n//  +", " ", file.read_text())
    for kind, rest in re.findall(
        r"^// (run|fails|metadata|opencl|not in opencl): (.*)", text, re.MULTILINE
    ):
        if kind == "metadata":
            name, wanted = rest.split(" ", 1)
            seen = json.dumps(kernels[name])
            holds = includes(kernels[name], json.loads(wanted))
        elif kind.endswith("opencl"):
            found = re.search(rest, module.with_suffix(".cl").read_text())
            seen, holds = str(found), bool(found) == (kind == "opencl")
        else:
            arguments, wanted = rest.split(" => ")
            if f"{file.name}: {arguments}" in rusticl.known_faults(*tools.cleat):
                print(f"SKIPPED {file.name}: rusticl 22 gets '{arguments}' wrong")
                continue
            done = run([*tools.cleat, "run", module, *arguments.split(), "--json"])
            seen = done.stdout + done.stderr
            if lack := re.search(r"kernel .* needs cl_\w+", done.stderr):
                print(f"SKIPPED {file.name}: {lack[0]}")
                continue
            if kind == "fails":
                holds = done.returncode == 1 and bool(re.search(wanted, done.stderr, re.DOTALL))
            else:
                holds = done.returncode == 0 and includes(
                    json.loads(done.stdout), json.loads(wanted)
                )
            holds = holds and not SIMULATOR_REPORT.search(done.stderr)
        if not holds:
            yield f"{file.name}: {kind}: {rest}\n    but got {seen}"


def check(tools: Tools, kind: str, path: Path) -> Iterator[str]:
    files = sorted(path.glob("*.cpp")) if path.is_dir() else [path]
    if not files:
        raise CaseFailure(f"{path} has no cases")
    if kind == "probes":
        yield from check_probes(tools, path.stem, files)
        return
    for file in files:
        yield from (check_refusal if kind == "refused" else check_kernels)(tools, file)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("kind", choices=["probes", "refused", "kernels"])
    parser.add_argument("path", type=Path, help="a folder of cases, or one case")
    parser.add_argument("--translator", type=Path, default="build/bin/cleat-translate")
    parser.add_argument("--cleat", default="build/bin/cleat")
    parser.add_argument("--under", default="", help="a launcher for cleat, such as oclgrind")
    parser.add_argument("--target", default="", help="another host, which --under then emulates")
    parser.add_argument("--compiler", default="g++")
    parser.add_argument("--clang", default="clang-19")
    parser.add_argument("--work", type=Path, default="build/tests/cases/work")
    options = parser.parse_args()

    work = (options.work / options.kind).resolve()
    work.mkdir(parents=True, exist_ok=True)
    # Without tuning, even a small launch runs a vector variant.
    os.environ.update(CLEAT_TUNE="0", CLEAT_VALIDATE_IR="1", CLEAT_CACHE_DIR=str(work / "cache"))
    headers = ROOT / "kernels" / "include"
    cleat = [*shlex.split(options.under), options.cleat]
    tools = Tools(
        options.translator, cleat, options.compiler, options.clang, [f"-I{headers}"], work
    )
    if options.target:
        tools.target, tools.emulator = options.target, cleat[:-1]
    try:
        faults = list(check(tools, options.kind, options.path.resolve()))
    except CaseFailure as failure:
        faults = [str(failure)]
    print("\n".join(faults) or "passed")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
