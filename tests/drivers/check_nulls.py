"""Checks the module of null_pointers.cpp for AMD's GPUs, where null in private and local memory is
not 0. With the work-item's id known, Clang works each kernel out, and must find that it stores 1.

Usage: check_nulls.py MODULE.cl CLANG
"""

import json
import re
import subprocess
import sys
from pathlib import Path

from compile_for_gpus import TARGETS


def main(module: Path, clang: str) -> int:
    flags = ["-cl-std=CL1.2", "-O2", "-S", "-emit-llvm", "-Dget_global_id(d)=0UL", "-o", "-"]
    code = subprocess.check_output([clang, *TARGETS["amdgcn"], *flags, module], text=True)
    bodies = dict(re.findall(r"^define .*? @(\w+)\((?s:(.*?))^}", code, re.MULTILINE))
    kernels = json.loads(module.with_suffix(".json").read_text())["kernels"]
    wrong = [
        kernel["name"]
        for kernel in kernels
        if re.findall(r"store i32 (\S+), ptr addrspace\(1\)", bodies[kernel["entry"]]) != ["1"]
    ]
    for name in wrong:
        print(f"{name} does not simply store 1:\n{bodies[name]}")
    return 1 if wrong or not kernels else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2]))
