"""Checks that the benchmark's kernels give the portable entry's bits in each of their GPU variants,
at sizes that are aligned and at sizes that are awkward."""

import argparse
import os
import shlex
import shutil
import sys
from pathlib import Path

from calls import Argument
from candidates import Checker, Failure, Launch, run
from launches import Case, cases, other_cases, untuned_cases

sys.path.append(str(Path(__file__).resolve().parents[2] / "drivers"))
import rusticl  # noqa: E402

# Aligned and in whole groups, aligned with a part of a group left over, and awkward.
SIZES = [
    dict(length=1 << 15, side=272, matrix_side=256, depth=64, bodies=512, columns=64),
    dict(length=16_896, side=140, matrix_side=140, depth=52, bodies=300, columns=44),
    dict(length=17_549, side=139, matrix_side=131, depth=45, bodies=263, columns=37),
]
SMALL_SIZES = [dict(length=16_896, side=48, matrix_side=132, depth=20, bodies=260, columns=36)]


def word_for(parameter: str, position: int, argument: Argument) -> str:
    if isinstance(argument, tuple):
        return f"{parameter}=random:{'x'.join(map(str, argument))}:seed={position}"
    return f"{parameter}={argument}"


def launch_of(name: str, case: Case, checker: Checker, variety: int) -> Launch:
    kernel = checker.kernels[case.kernel or name]
    parameters = [each["name"] for each in kernel["parameters"]]
    words = map(word_for, parameters, range(len(parameters)), case.arguments)
    options = ["--range", "x".join(map(str, case.range))] if case.range else []
    return Launch(name, [kernel["name"], *words, *options], variety)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="default: the kernels that count.py counts")
    parser.add_argument("--all", action="store_true", help="every indexed kernel of the benchmark")
    parser.add_argument("--cleat", type=os.path.abspath, default="build/bin/cleat")
    parser.add_argument("--work", type=Path, default=Path("build/check_bits"))
    parser.add_argument("--under", default="", help="a launcher, such as 'oclgrind --data-races'")
    parser.add_argument("--variety", type=int, default=0, help="picks the variants' other groups")
    options = parser.parse_args()

    # Oclgrind would take minutes over the usual sizes.
    devices = run([*shlex.split(options.under), options.cleat, "devices"], Path.cwd())
    is_small = "Oclgrind" in devices.splitlines()[1]
    by_size = [
        cases(**sizes)
        | untuned_cases(**sizes)
        | (other_cases(sizes["length"], sizes["side"]) if options.all else {})
        for sizes in (SMALL_SIZES if is_small else SIZES)
    ]
    names = options.names or list(by_size[0])
    if "nbody" in names and rusticl.is_old(*shlex.split(options.under), options.cleat):
        print(f"SKIPPED nbody: {rusticl.STRUCT_CASTS}")
        names.remove("nbody")
    folder = options.work.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    sources = dict.fromkeys(by_size[0][name].source for name in names)
    (folder / "all.cpp").write_text("".join(f'#include "{source}"\n' for source in sources))
    try:
        run([options.cleat, "translate", "all.cpp"], folder)
        checker = Checker([*shlex.split(options.under), options.cleat], folder / "all.json")
        outcome = checker.check(
            [
                launch_of(name, each[name], checker, options.variety)
                for each in by_size
                for name in names
            ]
        )
    except Failure as failure:
        sys.exit(str(failure))
    for name in names:
        print(f"{name}: {len(outcome.ran[name])} of {len(outcome.offered[name])} GPU variants ran")
    for fault in outcome.faults:
        print(fault)
    if outcome.faults or not any(outcome.ran.values()):
        return 1
    shutil.rmtree(folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
