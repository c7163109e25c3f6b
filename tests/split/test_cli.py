"""Split launches from the command line, on two PoCL devices."""

import os
import pty
import resource
import subprocess
from pathlib import Path

import numpy as np
import pytest
from split_support import MODULE, PROGRAM, check_three_kernels, cleat, line_of

pytestmark = pytest.mark.usefixtures("folder")
SMALL = {"CLEAT_MEMORY_LIMIT": "64K"}


@pytest.mark.parametrize(
    ("options", "env"),
    [(["--device", "all"], {}), ([], {"CLEAT_DEVICE": "1,0", **SMALL}), ([], SMALL)],
)
def test_results_are_those_of_one_device(options, env):
    check_three_kernels(options, env)


def test_a_refusal_names_array_and_line_and_comes_before_any_launch():
    Path("bins.npy").write_text("old")
    words = [
        "run",
        MODULE,
        "slow",
        "rounds=2000000000",
        "y=ones:1000",
        "--device",
        "0,1",
    ]
    words += [
        "--then",
        "refused_marks",
        "x=iota:1000",
        "bins=zeros:8",
        "-o",
        "bins=bins.npy",
    ]
    message = cleat(*words, status=1).stderr
    assert f"'bins' ({line_of('bins[x[i] % 8]')})" in message
    assert "across 2 devices" in message
    assert Path("bins.npy").read_text() == "old"


def test_hand_written_opencl_is_refused():
    Path("one.cl").write_text(
        "kernel void one(global int* y) { y[get_global_id(0)] = 1; }"
    )
    done = cleat("run", "one.cl", "y=[0,0]", "--device", "all", status=1)
    assert "only indexed kernels" in done.stderr


def test_inspect_tells_what_is_sliced():
    text = cleat("inspect", MODULE).stdout
    assert "yes; in slices: a, c; whole: b" in text
    assert (
        f"no: {line_of('turned(at[1]')}: every row of the range may write to any of"
        in text
    )


def test_bench_times_the_split_call():
    done = cleat(
        "bench", MODULE, "saxpy", "a=2", "x=ones:5000", "y=ones:5000", "--device", "all"
    )
    assert " + " in done.stdout.splitlines()[0]
    cleat(
        "bench",
        MODULE,
        "saxpy",
        "a=2",
        "x=[1]",
        "y=[1]",
        "--device=all",
        "--tune",
        status=2,
    )


@pytest.mark.skipif("ASAN_OPTIONS" in os.environ, reason="AddressSanitizer maps terabytes")
def test_arrays_larger_than_the_memory_that_the_process_may_have():
    limit, count = 400 << 20, 110 << 20
    x = np.lib.format.open_memmap("x.npy", "w+", np.int32, (count,))
    x[:: 1 << 12] = np.arange(count >> 12)
    x.flush()
    cleat(
        "run", MODULE, "asserts", "x=zeros:100"
    )  # PoCL's compiler needs more than the limit.
    words = ["run", MODULE, "asserts", "x=x.npy", "-o", "y=y.npy"]
    cleat(
        *words,
        env={"CLEAT_MEMORY_LIMIT": "32M", "POCL_MAX_PTHREAD_COUNT": "2"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (limit, limit)),
    )
    assert np.array_equal(np.load("y.npy", mmap_mode="r"), x + 1)
    assert sorted(os.listdir()) == ["x.npy", "y.npy"]
    for name in os.listdir():
        os.remove(name)


def test_a_terminal_is_shown_progress():
    screen, terminal = pty.openpty()
    words = ["run", MODULE, "slow", "rounds=20000", "y=ones:50000000", "-o", "y=y.npy"]
    env = {**os.environ, "TERM": "xterm", "CLEAT_MEMORY_LIMIT": "256K"}
    with subprocess.Popen([PROGRAM, *words], stderr=terminal, env=env) as running:
        os.close(terminal)
        try:
            shown = b""
            while b"%, about" not in shown:
                shown += os.read(screen, 1000)
        finally:
            running.terminate()
    os.close(screen)
    assert b"slow: " in shown
    assert not os.listdir()
