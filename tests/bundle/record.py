"""Translates test programs and writes down the host's results, for replay.cpp to compare with.

Each function fills one folder with modules and inputs, and returns its recordings. A recording has
the `arguments` of `cleat run`, and `checks`: each gives the `host`'s values `at` a JSON pointer into
the output, or the host's `picture` for the array that the recording `draws`.
"""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT / "tests" / "cases"), str(ROOT / "tests" / "random")]

import compare  # noqa: E402
import run_cases  # noqa: E402

Recording = dict[str, Any]
RANDOM_PROFILES = compare.NAMES


def case_tools(build: Path, compiler: str, work: Path) -> run_cases.Tools:
    work.mkdir(parents=True, exist_ok=True)
    includes = [f"-I{ROOT / 'kernels' / 'include'}"]
    return run_cases.Tools(build / "bin" / "cleat-translate", [], compiler, "", includes, work)


def translate(tools: run_cases.Tools, source: Path, folder: Path) -> str:
    run_cases.output_of(tools.translation(source))
    for suffix in (".cl", ".json"):
        shutil.copy(tools.work / f"{source.stem}{suffix}", folder)
    return f"{source.stem}.json"


def probes(build: Path, compiler: str, cases: Path, folder: Path) -> list[Recording]:
    # The tests' own folder, which may have the host's results already.
    tools = case_tools(build, compiler, build / "tests" / "cases" / cases.name / "probes")
    files = sorted(cases.glob("*.cpp"))
    found = [(file, *each) for file in files for each in run_cases.PROBE.findall(file.read_text())]
    source = tools.work / f"{cases.name}.cpp"
    source.write_text(run_cases.bundle(files, found))
    module = translate(tools, source, folder)
    host, points = tools.host_results(source, files), run_cases.POINTS
    checks = [
        {
            "name": f"{file.name}: {probe}",
            "at": f"/results/{k}",
            "host": host[k * points : (k + 1) * points],
            "holds_doubles": result_type == "double",
        }
        for k, (file, result_type, probe) in enumerate(found)
    ]
    arguments = [module, f"data={run_cases.DATA}", "--range", f"{len(found)}x{points}"]
    return [{"name": cases.name, "arguments": arguments, "checks": checks}]


def random_programs(cleat: str, profile: str, folder: Path) -> list[Recording]:
    batch = compare.make_batch(profile, range(10), folder)
    (folder / "batch.cpp").write_text(batch.source)
    compare.run([cleat, "translate", "batch.cpp", "--", "-w"], folder)
    on_host = [cleat, "run", "batch.cpp", *batch.arguments, "--json", "--device", "host"]
    host = json.loads(compare.run([*on_host, "--", "-w"], folder))
    return [
        {
            "name": f"{profile}, {entry} entry",
            "arguments": ["batch.json", *batch.arguments, *flags],
            "checks": [
                {"name": f"{profile}, {entry} entry, {array}", "at": f"/{array}", "host": values}
                for array, values in host.items()
            ],
        }
        for entry, flags in {"portable": ["--variant", "portable"], "default": []}.items()
    ]


def pictures(cleat: str, folder: Path) -> list[Recording]:
    """The README's first command, and a gamma curve on its picture, which has black pixels."""
    commands = [
        # One rounding can change a whole orbit.
        (ROOT / "kernels/examples/mandelbrot.cpp", "--range 800x1200", "image", 0.01),
        (ROOT / "tests/bundle/gamma.cpp", "exponent=0.4545 image=mandelbrot.png", "curved", 0),
    ]
    recordings: list[Recording] = []
    for source, words, array, chaotic_share in commands:
        picture = f"{source.stem}.png"
        compare.run([cleat, "translate", str(source), "-o", "."], folder)
        on_host = [cleat, "run", str(source), *words.split(), "--device", "host"]
        compare.run([*on_host, "-o", f"{array}={picture}"], folder)
        recordings.append(
            {
                "name": source.stem,
                "arguments": [f"{source.stem}.json", *words.split()],
                "draws": array,
                "checks": [{"picture": picture, "chaotic_share": chaotic_share}],
            }
        )
    return recordings
