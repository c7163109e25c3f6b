"""Threads, Ctrl-C and other processes."""

import multiprocessing
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import cleat

needs_real_driver = pytest.mark.usefixtures("real_driver")

PREAMBLE = """
import os, signal, sys, threading, numpy as np, cleat
m = cleat.load("kernels.cpp")
state = np.ones(1, np.uint64)
m.churn(1, state)
"""


def run(script: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-c", PREAMBLE + script]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)


@needs_real_driver
def test_threads_share_a_kernel(m: cleat.Module) -> None:
    def work(size: int) -> bool:
        a = np.full((size, 3), size, np.float32)
        return all(np.array_equal(m.matmul(a, a.T), a @ a.T) for _ in range(50))

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(work, range(1, 9)))


@pytest.mark.parametrize("call", ["m.churn(2**62, state)", "m.churn(2**62, cleat.to_device(state)).numpy()"])
@needs_real_driver
def test_ctrl_c_ends_a_wait_for_an_endless_kernel(m: cleat.Module, call: str) -> None:
    if m.device.platform == "rusticl":
        pytest.skip("rusticl blocks until the kernel ends")
    # The timer's thread gets to run only if the call releases the GIL.
    script = f"""
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {call}
except KeyboardInterrupt:
    print("answered")
    sys.exit(3)
"""
    done = run(script)
    assert (done.returncode, done.stdout, done.stderr) == (3, "answered\n", "")


@needs_real_driver
def test_the_device_works_after_an_interrupted_call(m: cleat.Module) -> None:
    m.churn(1, np.ones(1, np.uint64))
    timer = threading.Timer(0.05, signal.pthread_kill, [threading.get_ident(), signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        while True:
            m.churn(10**8, np.ones(1, np.uint64))
    assert m.churn(1, np.ones(1, np.uint64)).tolist() == [8193 ^ 64]


@needs_real_driver
def test_a_daemon_thread_may_be_in_a_call_at_exit() -> None:
    script = """
def work():
    while True:
        m.churn(1000, state)
threading.Thread(target=work, daemon=True).start()
threading.Event().wait(0.05)
"""
    done = run(script)
    said = [line for line in done.stderr.splitlines() if "may be wrong on rusticl" not in line]
    assert (done.returncode, said) == (0, [])


def test_a_spawned_worker_takes_a_kernel(m: cleat.Module) -> None:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.starmap(m.total, [([1, 2], 0), ([3], 4)]) == [3, 7]
        with pytest.raises(cleat.ArgumentError, match="parameter 'x'"):
            pool.apply(m.total, ([0.5], 0))


def test_a_forked_worker_is_told_the_cure(m: cleat.Module) -> None:
    with multiprocessing.get_context("fork").Pool(1) as pool:
        with pytest.raises(cleat.DeviceError, match=r'get_context\("spawn"\)'):
            pool.apply_async(m.total, ([1], 0)).get(60)
        with pytest.raises(cleat.DeviceError, match=r'get_context\("spawn"\)'):
            pool.apply_async(cleat.reduce, (cleat.zeros(1),)).get(60)
        with pytest.raises(cleat.DeviceError, match=r'get_context\("spawn"\)'):
            pool.apply_async(cleat.zeros, (1,)).get(60)
