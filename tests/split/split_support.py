"""What the command-line tests of split launches share."""

import os
import subprocess
from pathlib import Path

import numpy as np

PROGRAM = os.environ["CLEAT"]
MODULE = os.environ["SPLIT_MODULE"]


def cleat(*words, status=0, env=None, **more):
    done = subprocess.run(
        [PROGRAM, *words],
        env={**os.environ, **(env or {})},
        capture_output=True,
        text=True,
        timeout=600,
        check=False,
        **more,
    )
    assert done.returncode == status, f"status {done.returncode}: {done.stderr}"
    return done


def line_of(code):
    source = Path(__file__).with_name("kernels.cpp").read_text()
    return "kernels.cpp:" + str(1 + source[: source.index(code)].count("\n"))


def check_three_kernels(options, env):
    """saxpy, matmul and five steps of a stencil give device 0's bytes, and NumPy's numbers."""
    random = np.random.default_rng(1)
    x, y, b = (random.random(s, np.float32) for s in [(401, 50), (401, 50), (50, 30)])
    for name, array in {"x": x, "y": y, "b": b}.items():
        np.save(name, array)
    u, spare = x.copy(), y.copy()
    for _ in range(5):
        spare[1:-1, 1:-1] = (
            u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:]
        ) / 4
        u, spare = spare, u
    for words, result, expected in [
        ("saxpy a=0.3 x=x.npy y=y.npy", "y", 0.3 * x + y),
        ("matmul a=x.npy b=b.npy --shape c=401x30", "c", x @ b),
        ("stencil u=x.npy next=y.npy --steps 5 --swap u,next", "next", u),
    ]:
        start = ["run", MODULE, *words.split(), "-o"]
        cleat(*start, f"{result}=one.npy", "--device", "0")
        done = cleat(*start, f"{result}=split.npy", *options, env=env)
        assert "note" not in done.stderr
        assert Path("split.npy").read_bytes() == Path("one.npy").read_bytes()
        np.testing.assert_allclose(np.load("split.npy"), expected, rtol=1e-5)
