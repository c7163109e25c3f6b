"""Counts what a kernel costs on NVIDIA's sm_90 without a GPU: the global loads and the machine
instructions that one work-item executes for each of its results, and its registers and spills.

    count.py                          every kernel of the benchmark
    count.py sobel blur --dump gpu.0  those two, with the instructions of their first GPU variant
    count.py scale.cpp 2.5 4096x4096  any kernel, with a value or a shape for each parameter
"""

import argparse
import json
import math
import re
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from calls import Argument, Call, Json, gpu_variants, size_of
from launches import LARGE, ROOT, Case
from sass import CannotCount, Compiler, run
from walk import GLOBAL_LOADS, GLOBAL_STORES, Buffer, Launch, Walk, walk

# By rank, for an entry that may run in any group.
GROUPS = {1: [256], 2: [32, 8], 3: [32, 8, 1]}
TWIN_OPTIONS = ["-DINDEX=int", "-DGUARD(in_range)=if (!(in_range)) return"]
HEADING = (
    f"{'':<24}{'results':>8}{'loads':>10}{'stores':>8}{'local':>10}{'instructions':>14}"
    f"{'registers':>11}{'spilled':>9}{'stack':>7}  group"
)


@dataclass
class Count:
    name: str
    walk: Walk
    # Of one work-item. The figures below are for each.
    results: int
    group: list[int]

    @property
    def loads(self) -> float:
        return self.walk.executed(GLOBAL_LOADS) / self.results

    @property
    def instructions(self) -> float:
        return sum(self.walk.issued) / self.results

    def __str__(self) -> str:
        kernel = self.walk.kernel
        stores = self.walk.executed(GLOBAL_STORES) / self.results
        local = self.walk.executed({"LDS", "STS"}) / self.results
        return (
            f"  {self.name:<22}{self.results:>8}{self.loads:>10.2f}{stores:>8.2f}{local:>10.2f}"
            f"{self.instructions:>14.1f}{kernel.registers:>11}{kernel.spilled_bytes:>9}"
            f"{kernel.stack_bytes:>7}  {'x'.join(map(str, self.group))}"
        )


class BoundKernel:
    """A translated kernel with a case's arguments."""

    def __init__(self, case: Case, translator: Path) -> None:
        with tempfile.TemporaryDirectory() as folder:
            run([translator, case.source, "-o", folder, "-I", ROOT / "kernels/include"])
            module = json.loads(Path(folder, f"{case.source.stem}.json").read_text())
            self.source = Path(folder, module["source"]).read_text()
        kernels = [each for each in module["kernels"] if case.kernel in (None, each["name"])]
        if len(kernels) != 1:
            raise CannotCount(f"choose one of {[each['name'] for each in module['kernels']]}")
        self.case, self.kernel, self.tables = case, kernels[0], module["tables"]
        parameters = self.kernel["parameters"]
        if len(parameters) != len(case.arguments):
            raise CannotCount(f"give an argument for each of {[p['name'] for p in parameters]}")

        names = [each["name"] for each in parameters]
        self.call = Call(module["types"], self.kernel, dict(zip(names, case.arguments)), case.range)
        if not self.call.range:
            raise CannotCount("the kernel needs a range")
        self.arguments: dict[str, bytes | Buffer] = {}
        for name, parameter in zip(names, parameters):
            elements = math.prod(self.call.shapes.get(name, ()))
            buffer = Buffer(elements * size_of(module["types"], parameter["type"]))
            self.arguments[name] = self.call.values.get(name, buffer)

    def variants(self) -> Iterator[tuple[str, Json]]:
        yield "portable", self.kernel["variants"][0]
        for k, variant in enumerate(gpu_variants(self.kernel)):
            yield f"gpu.{k}", variant

    def argument(self, argument: Json) -> bytes | Buffer:
        match argument["role"]:
            case "value" | "buffer" | "constant":
                return self.arguments[argument["parameter"]]
            case "integer":
                return (int(self.call.evaluate(argument["value"])) % 2**64).to_bytes(8, "little")
            case "table":
                return Buffer(len(self.tables[argument["table"]]))
            case "failure":
                return Buffer(64)
        raise CannotCount(f"cannot follow an argument with the role {argument['role']}")

    def count(self, compiler: Compiler, name: str, variant: Json, specialize: bool) -> Count:
        geometry = variant["geometry"]
        items = [self.call.evaluate(each) for each in geometry["items"]]
        if not items:
            raise CannotCount("cannot count a kernel in the plain style")
        group = geometry["groups"][0] if geometry.get("groups") else GROUPS[len(items)]
        if self.kernel.get("group"):
            group = [self.kernel["group"][axis] for axis in geometry["axes"]]
        macros = self.call.macros(variant) if specialize else []
        options = [*variant["build_options"].split(), *macros]
        code = compiler.assemble(compiler.ptx(self.source, options), variant["entry"])
        launch = Launch([self.argument(each) for each in variant["arguments"]], items, group)
        return Count(name, walk(code, launch), variant.get("lanes", 1), group)

    def count_twin(self, compiler: Compiler, twin: Path) -> Count:
        source = twin.read_text()
        entry = re.findall(r"kernel void (\w+)", source)[0]
        sizes = [size.to_bytes(4, "little") for size in (*self.call.range, *self.case.more_sizes)]
        group = GROUPS[len(self.call.range)]
        launch = Launch([*self.arguments.values(), *sizes], self.call.range[::-1], group)
        code = compiler.assemble(compiler.ptx(source, TWIN_OPTIONS), entry)
        return Count("plain", walk(code, launch), 1, group)


def counts(bound: BoundKernel, compiler: Compiler, only: str, specialize: bool) -> Iterator[Count]:
    """Of the twin and the variants whose names match `only` and whose guards hold."""
    if bound.case.twin and re.fullmatch(only, "plain"):
        yield bound.count_twin(compiler, bound.case.twin)
    for name, variant in bound.variants():
        if re.fullmatch(only, name) and bound.call.suits(variant):
            yield bound.count(compiler, name, variant, specialize)


def parse_argument(text: str) -> Argument:
    if "x" in text:
        return tuple(map(int, text.split("x")))
    return [json.loads(part) for part in text.split(",")]


def chosen_cases(options: argparse.Namespace) -> dict[str, Case]:
    if not options.what or not options.what[0].endswith(".cpp"):
        if unknown := set(options.what) - LARGE.keys():
            sys.exit(f"count.py: {', '.join(unknown)}: expected a .cpp file or {', '.join(LARGE)}")
        return {name: LARGE[name] for name in options.what or LARGE}
    source = Path(options.what[0])
    arguments = [parse_argument(text) for text in options.what[1:]]
    shape = tuple(map(int, options.range.split("x"))) if options.range else ()
    return {source.stem: Case(source, arguments, kernel=options.kernel, range=shape)}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", nargs="*", help="names, or a .cpp file and its arguments")
    parser.add_argument("--kernel", help="where the file has several")
    parser.add_argument("--range", help="as 512x512, where no array gives it")
    parser.add_argument("--only", default=".*", help="the entries to count: plain|portable|gpu.*")
    parser.add_argument("--dump", default="", help="the entries whose instructions to list")
    parser.add_argument("--unspecialized", action="store_true", help="compile no value in")
    parser.add_argument("--translator", type=Path, default=ROOT / "build/bin/cleat-translate")
    parser.add_argument("--drivers", type=Path, default=ROOT / "build/drivers")
    parser.add_argument("--clang", default="clang-19")
    options = parser.parse_intermixed_args()
    compiler = Compiler(options.drivers, options.clang)
    if missing := compiler.missing():
        sys.exit(f"count.py: there is no {missing[0]}; ./dev bench installs it")

    status = 0
    print(HEADING)
    for name, case in chosen_cases(options).items():
        print(name)
        try:
            bound = BoundKernel(case, options.translator)
            for count in counts(bound, compiler, options.only, not options.unspecialized):
                print(count, flush=True)
                if re.fullmatch(options.dump, count.name):
                    print(count.walk.listing())
            for entry, variant in bound.variants():
                if not bound.call.suits(variant):
                    print(f"  {entry:<22}its guard does not hold")
        except CannotCount as error:
            print(f"count.py: {name}: {error}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
