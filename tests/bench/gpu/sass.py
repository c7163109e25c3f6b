"""Compiles OpenCL C to SASS, the machine code of NVIDIA's sm_90, and parses that."""

import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
# Where ./dev unpacks them, under build/drivers.
PTXAS = "ptxas/nvidia/cuda_nvcc/bin/ptxas"
LIBDEVICE = "ptxas/nvidia/cuda_nvcc/nvvm/libdevice/libdevice.10.bc"
NVDISASM = "nvdisasm/nvidia/cu13/bin/nvdisasm"
LIBCLC = "/usr/lib/clc/nvptx64--nvidiacl.bc"

# Like NVIDIA's driver, this fuses products into sums across statements unless a pragma forbids it.
CLANG_FLAGS = [
    "-x", "cl", "-cl-std=CL1.2", "--target=nvptx64-nvidia-nvcl", "-march=sm_90", "-O3", "-w",
    "-cl-fp32-correctly-rounded-divide-sqrt", "-D__NV_CL_C_VERSION=120",
    "-Xclang", "-ffp-contract=fast-honor-pragmas", "-Xclang", "-target-feature", "-Xclang", "+ptx80",
    "-Xclang", "-cl-ext=+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics",
    "-include", str(HERE / "nvidia_builtins.h"),
]  # fmt: skip

PARAMETER = re.compile(r"\.param (?:\.align (\d+) )?\.[a-z]+(\d+)[^,\[]*(?:\[(\d+)\])?")
INSTRUCTION = re.compile(r"\s*/\*([0-9a-f]+)\*/\s+((?:@(\S+) )?([\w.]+)(.*?))\s*;")


class CannotCount(Exception):
    """A tool failed, or the code does something that the counter does not follow."""


@dataclass(frozen=True)
class Instruction:
    address: int
    text: str
    predicate: str | None
    opcode: str
    modifiers: tuple[str, ...]
    operands: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.address:05x}  {self.text}"


@dataclass
class Kernel:
    code: list[Instruction]
    labels: dict[str, int]
    # The size and the alignment of each parameter.
    parameters: list[tuple[int, int]]
    registers: int
    spilled_bytes: int
    # Private arrays that are not in registers, and the spills.
    stack_bytes: int
    local_bytes: int


def run(command: list[str | Path], text: str = "") -> subprocess.CompletedProcess[str]:
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise CannotCount(f"{command[0]} gave status {done.returncode}:\n{done.stderr[-3000:]}")
    return done


def parse(listing: str, entry: str) -> tuple[list[Instruction], dict[str, int]]:
    code: list[Instruction] = []
    labels = {}
    for line in listing.partition(f"\n.text.{entry}:\n")[2].splitlines():
        if line.endswith(":"):
            labels[line[:-1]] = len(code)
        elif found := INSTRUCTION.match(line):
            address, text, predicate, name, rest = found.groups()
            opcode, *modifiers = name.split(".")
            operands = tuple(part.strip() for part in rest.replace(".reuse", "").split(","))
            code.append(
                Instruction(int(address, 16), text, predicate, opcode, tuple(modifiers), operands)
            )
    return code, labels


@dataclass
class Compiler:
    drivers: Path
    clang: str = "clang-19"

    def missing(self) -> list[Path]:
        needed = [self.drivers / name for name in (PTXAS, LIBDEVICE, NVDISASM, LIBCLC)]
        return [path for path in needed if not path.exists()]

    def ptx(self, source: str, options: list[str]) -> str:
        command: list[str | Path] = [self.clang, *CLANG_FLAGS, *options, "-S", "-o", "-", "-"]
        for library in LIBCLC, self.drivers / LIBDEVICE:
            command += ["-Xclang", "-mlink-builtin-bitcode", "-Xclang", library]
        return run(command, source).stdout

    def assemble(self, ptx: str, entry: str) -> Kernel:
        with tempfile.TemporaryDirectory() as folder:
            source, binary = Path(folder, "kernel.ptx"), Path(folder, "kernel.cubin")
            source.write_text(ptx)
            options = ["--verbose", "--gpu-name", "sm_90", "--entry", entry]
            report = run([self.drivers / PTXAS, *options, source, "-o", binary]).stderr
            listing = run([self.drivers / NVDISASM, "--print-code", binary]).stdout

        def reported(what: str) -> int:
            return max(map(int, re.findall(rf"(\d+) {what}", report)), default=0)

        signature = ptx.partition(f".entry {entry}(")[2].partition(")")[0]
        parameters = [
            (int(bits) // 8 * int(count or 1), int(alignment or int(bits) // 8))
            for alignment, bits, count in PARAMETER.findall(signature)
        ]
        return Kernel(
            *parse(listing, entry),
            parameters,
            registers=reported("registers"),
            spilled_bytes=reported("bytes spill stores"),
            stack_bytes=reported("bytes stack frame"),
            local_bytes=reported("bytes smem"),
        )
