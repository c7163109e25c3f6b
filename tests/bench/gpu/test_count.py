"""The counter gives the known counts of tiny kernels, and refuses what it cannot follow."""

import os
import struct
from pathlib import Path

import pytest
from count import BoundKernel, counts
from launches import LARGE
from sass import CannotCount, Compiler
from walk import GLOBAL_LOADS, PASSES, Buffer, Launch, Walk, walk

BUILD = Path(os.environ["CLEAT_BUILD"])
COMPILER = Compiler(BUILD / "drivers", os.environ.get("CLEAT_CLANG", "clang-19"))
if COMPILER.missing():
    print(f"SKIPPED counting instructions: there is no {COMPILER.missing()[0]}")
pytestmark = pytest.mark.skipif(bool(COMPILER.missing()), reason="NVIDIA's tools are missing")

N, BIG = 37, -(5 << 33) - 11
# The middle one of 1,000 work-items in groups of 100.
ITEM = 550


def walked(body: str) -> Walk:
    source = f"""kernel void tiny(volatile global float* x, global float4* y, int n, long big) {{
        const int i = get_global_id(0);
        {body}
    }}"""
    values = struct.pack("<i", N), struct.pack("<q", BIG)
    kernel = COMPILER.assemble(COMPILER.ptx(source, []), "tiny")
    return walk(kernel, Launch([Buffer(4000), Buffer(16000), *values], [1000], [100]))


def test_straight_code_is_counted_whole() -> None:
    found = walked("y[i] *= 2;")
    assert found.executed(GLOBAL_LOADS) == 1
    assert found.executed({"FADD", "FMUL"}) == 4
    end = [each.opcode for each in found.kernel.code].index("EXIT")
    assert sum(found.issued) == end + 1
    assert 0 < found.kernel.registers < 20
    assert found.kernel.spilled_bytes == 0


def test_loops_count_for_each_pass_and_edges_not_at_all() -> None:
    found = walked("""
        if (i == 0) for (int k = 0; k < 900; ++k) x[i] += x[k];
        else for (int j = 0; j < 3; ++j) for (int k = j; k < n; ++k) x[i] = x[k];""")
    assert found.executed(GLOBAL_LOADS) == 3 * N - 3
    assert not found.guessed


def test_integer_arithmetic_is_exact() -> None:
    expressions = {
        "i / n + i % n + i / 7": ITEM // N + ITEM % N + ITEM // 7,
        "-big / n": -BIG // N,
        "big * i >> n": BIG * ITEM >> N,
        "(ulong)big >> 29 ^ (long)i << n": (BIG % 2**64 >> 29) ^ ITEM << N,
        "clamp(i - 600, -n, n) + max((uint)-i, 9u)": 2**32 - N - ITEM,
        "big < -i * 4L ? abs(n - i) : 1": ITEM - N,
        "(char)(i * 3) - (short)big - 8L * i": ITEM * 3 % 256 + 11 - 8 * ITEM,
        "rotate((uint)i, 30u) | n": (ITEM << 30 | ITEM >> 2) % 2**32 | N,
    }
    # Only the right value leads to the load.
    tests = [f"if (({text}) == {value}L) x[0] = x[1];" for text, value in expressions.items()]
    found = walked("\n".join(tests))
    assert found.executed(GLOBAL_LOADS) == len(expressions)
    assert not found.guessed


def test_the_rule_for_unknown_data() -> None:
    assert walked("x[i] = sqrt(x[0]) / x[1];").executed({"CALL"}) == 0
    assert walked("x[i] = sin(x[0]);").executed(GLOBAL_LOADS) == 1
    assert walked("if (x[i] < 0) x[i] = x[0] + x[1];").executed(GLOBAL_LOADS) == 3
    assert walked("for (int k = 0; k < n && x[k] > 0; ++k);").executed(GLOBAL_LOADS) == N
    endless = '_Pragma("unroll 1") while (x[0] > 0);'
    assert walked(endless).executed(GLOBAL_LOADS) == PASSES


@pytest.mark.parametrize(
    ("body", "message"),
    [("x[i * n] = 1;", "is in no array"), ("x[popcount(i)] = 1;", "cannot follow .* POPC")],
)
def test_what_cannot_be_followed_is_refused(body: str, message: str) -> None:
    with pytest.raises(CannotCount, match=message):
        walked(body)


def test_a_translated_kernel_is_counted_beside_its_twin() -> None:
    bound = BoundKernel(LARGE["stencil"], BUILD / "bin/cleat-translate")
    found = {each.name: each.loads for each in counts(bound, COMPILER, "plain|portable", True)}
    assert found == {"plain": 5, "portable": 5}
