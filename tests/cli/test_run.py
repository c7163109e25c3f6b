"""cleat run: arguments, sizing, pipelines, shared memory, and what happens to files."""

import os
import pty
import resource
import signal
import subprocess
import uuid
from pathlib import Path

import numpy as np
import pytest
from conftest import EXAMPLES, LAUNCHES, PROGRAM, SAXPY

SMALL = ["a=2", "x=[1,2,3]", "y=[10,20,30]"]
ENDLESS = ["run", SAXPY, *SMALL, "--steps", "1e12"]
ROTATION = ["--swap", "older,old", "--swap", "old,next"]


@pytest.fixture(params=["in place", "copying", "host"])
def anywhere(request, monkeypatch):
    if request.param == "copying":
        monkeypatch.setenv("CLEAT_ZERO_COPY", "0")
    if request.param == "host":
        monkeypatch.setenv("CLEAT_DEVICE", "host")


@pytest.fixture
def shared():
    """Makes shared-memory objects: gives each one's value for cleat, and its file."""
    paths = []

    def make(values, dtype="f4"):
        paths.append(Path("/dev/shm", f"cleat-test-{uuid.uuid4().hex}"))
        np.array(values, dtype).tofile(paths[-1])
        return f"shm:/{paths[-1].name}", paths[-1]

    yield make
    for path in paths:
        path.unlink()


def test_results_for_people_and_as_json(cleat):
    assert cleat.text("run", SAXPY, *SMALL) == "y: float[3] = [12.0 24.0 36.0]\n"
    result = cleat.run(SAXPY, "a=1", "x=[nan,inf,-inf,0.1]", "y=zeros")
    assert result == {"y": ["nan", "inf", "-inf", 0.1]}
    assert cleat.run(SAXPY, "a=1", "x=[]", "y=[]") == {"y": []}


def test_struct_values(cleat):
    Path("how.csv").write_text("Operand,what\n3,multiply\n")
    for how in ['{"what":"multiply","operand":3}', "how.csv"]:
        assert cleat.run(LAUNCHES, "apply", f"how={how}", "x=[1,2]") == {"y": [3, 6]}


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("square x=[[1,2],[3,4]]", {"y": [[1, 4], [9, 16]]}),
        ("square x=[1,2,3] --range 2", {"y": [1, 4]}),
        ("square x=[1,2,3] --range 2 --shape y=4", {"y": [1, 4, 0, 0]}),
        ("square x=[1,2,3] y=[7,7,7] --range 1 --offset 1", {"y": [7, 4, 7]}),
        ("number --range 2x2", {"cells": [[0, 1], [10, 11]]}),
        ("number --range 1x2 --offset 0x1", {"cells": [[0, 1, 2]]}),
        ("number --shape cells=0x5", {"cells": []}),
        ("windows width=2 x=[5,6,7]", {"y": [[5, 6], [6, 7]]}),
        ("windows width=2 x=[5,6,7] --range 1x2", {"y": [[5, 6], [0, 0]]}),
        ("sum x=iota:5", {"total": 10}),
        ("reverse_groups v=iota:4 --group 2 --shape scratch=2", {"v": [1, 0, 3, 2]}),
    ],
)
def test_out_arrays_get_their_shape(cleat, words, expected):
    assert cleat.run(LAUNCHES, *words.split()) == expected


def test_pipelines(cleat, anywhere):
    first = ["fibonacci", "older=[0]", "old=[1]", "--steps", "90", *ROTATION]
    chain = ["square", "x=[1,2]", "-o", "y=once.json", "--then", "square", "x=@y"]
    chain += ["--then", "sum", "x=@y"]
    result = cleat.run(LAUNCHES, *first, "--then", *chain)
    assert result == {"next": [4660046610375530309], "y": [1, 16], "total": 17}
    assert Path("once.json").read_text() == "[1.0, 4.0]\n"


@pytest.mark.parametrize(("steps", "expected"), [(1, 4), (2, 16), (3, 256)])
def test_the_result_of_a_swap_is_in_the_out_array(cleat, steps, expected):
    words = [
        "square",
        "x=[2]",
        "--steps",
        steps,
        "--swap",
        "x,y",
        "--then",
        "sum",
        "x=@y",
    ]
    assert cleat.run(LAUNCHES, *words) == {"y": [expected], "total": expected}
    assert cleat.text("run", LAUNCHES, *words) == f"total: float = {expected}.0\n"


def test_shared_memory_is_bound_in_place(cleat, shared, anywhere):
    (x, x_file), (y, y_file) = shared([1, 2, 3]), shared([10, 20, 30, 40])
    x_file.chmod(0o400)
    cleat("run", SAXPY, "a=2", f"x={x}", f"y={y}", "--shape", "y=3", "--steps", "2")
    assert np.fromfile(y_file, "f4").tolist() == [14, 28, 42, 40]


def test_shared_memory_that_is_swapped_or_named_twice(cleat, shared):
    (x, x_file), (y, y_file) = shared([2]), shared([0])
    cleat(
        "run", LAUNCHES, "square", f"x={x}", f"y={y}", "--steps", "2", "--swap", "x,y"
    )
    assert (np.fromfile(x_file, "f4")[0], np.fromfile(y_file, "f4")[0]) == (2, 16)
    assert cleat.run(SAXPY, "a=2", f"x={y}", f"y={y}") == {"y": [48]}


def test_a_result_in_shared_memory_gets_its_shape(cleat, shared):
    y, y_file = shared([9] * 5, "i4")
    cleat("run", LAUNCHES, "windows", "width=2", "x=[1,2,3]", f"y={y}")
    assert np.fromfile(y_file, "i4").tolist() == [1, 2, 2, 3, 9]


def test_shared_memory_must_exist_and_be_large_enough(cleat, shared):
    y, y_file = shared([1])
    words = ["run", LAUNCHES, "square", "x=[1,2]"]
    assert "too small" in cleat.refusal(1, *words, f"y={y}", "--shape", "y=2")
    assert y[4:] + "-not" in cleat.refusal(1, *words, f"y={y}-not")
    assert y_file.stat().st_size == 4 and not Path(f"{y_file}-not").exists()


@pytest.mark.parametrize(
    ("status", "words", "cause"),
    [
        (2, "sqare x=[1]", "did you mean 'square'"),
        (2, "disagre", "disagree'?"),
        (2, "x=[1]", "several kernels"),
        (2, "windows widht=2 x=[1]", "did you mean 'width'"),
        (
            2,
            "windows x=[1]",
            "no value for 'width'; give NAME=VALUE for windows(int width",
        ),
        (2, "square x=[1] x=[2]", "given twice"),
        (2, "square x=[1] --rnage 1", "did you mean '--range'"),
        (2, "square x=[1] --range 1x", "not a shape"),
        (2, "square x=[1] --variant portabel", "is none of portable"),
        (2, "square x=[1] --steps 0", "1 or more"),
        (2, "square x=[1] -o x=x.npy", "-o is for out and inout arrays"),
        (2, "square x=[1] -o y=y.xyz", "names no format"),
        (2, "square x=[1] -o y=- --json", "standard output takes one thing"),
        (2, "square x=[1] --then sum x=@z", "no earlier launch has an array 'z'"),
        (2, "square x=[1] --then", "--then needs a kernel"),
        (2, "gather at=[0] table=[1] --swap at,y", "two arrays of one type"),
        (2, "number", "give --shape cells="),
        (2, "reverse_groups v=[1] --group 1", "give --shape scratch="),
        (1, "windows width=1.5 x=[1]", "width: '1.5' is not a whole number"),
        (1, "square x=1,2", "write a list as [1,2,3]"),
        (1, "square x=absent.npy", "cannot read 'absent.npy': No such file"),
        (1, "square x=[1,2] --shape x=3", "has 2 elements, but shape 3 has 3"),
        (1, "square x=[1] y=[1,2] --swap x,y", "arrays of one shape"),
        (1, "square x=[1] --then talk v=@y", "expected elements of type int"),
        (1, "number cells=[1,2]", "expected an array of rank 2"),
        (1, "number --shape cells=1099511627776x1099511627776", "overflows"),
        (1, "number --range 10000000x10000000", "no memory"),
        (1, "windows width=2 x=[1,2] y=[[0]]", "y.extent(0) + width - 1"),
        (1, "gather at=[0,-1] table=[1]", "at[i] >= 0"),
        (1, "gather at=[0,1] table=[1] --checked", "table"),
        (1, "square x=[1] --device no-such-device", "no-such-device"),
    ],
)
def test_mistakes_are_named(cleat, status, words, cause):
    assert cause in cleat.refusal(status, "run", LAUNCHES, *words.split())


def test_what_a_kernel_prints_stays_out_of_the_data(cleat, anywhere):
    done = cleat("run", LAUNCHES, "talk", "v=[5]", "--json")
    assert (done.stdout, done.stderr[-6:]) == (b'{"v": [6]}\n', b"saw 5\n")


def test_inputs_are_never_modified(cleat):
    np.save("x.npy", np.full(1 << 19, 2, "f4"))  # Large enough to be mapped.
    before = Path("x.npy").read_bytes()
    cleat("run", SAXPY, "a=1", "x=x.npy", "y=x.npy")
    cleat("run", LAUNCHES, "square", "x=x.npy", "--steps", "2", "--swap", "x,y")
    cleat("run", SAXPY, "a=1", "x=x.npy", "y=ones", "--then", "a=1", "x=@y", "y=@x")
    assert "would replace" in cleat.refusal(
        2, "run", LAUNCHES, "square", "x=x.npy", "-oy=./x.npy"
    )
    assert Path("x.npy").read_bytes() == before
    cleat("run", SAXPY, "a=1", "x=x.npy", "y=x.npy", "-o", "y=x.npy")
    assert (np.load("x.npy") == 4).all()


def test_an_output_is_checked_before_the_work(cleat):
    Path("folder.npy").mkdir()
    assert "No such file" in cleat.refusal(1, *ENDLESS, "-o", "y=absent/y.npy")
    assert "Is a directory" in cleat.refusal(1, *ENDLESS, "-o", "y=folder.npy")
    assert "an image is" in cleat.refusal(1, *ENDLESS, "-o", "y=y.png")


def test_an_output_keeps_its_link_and_permissions(cleat):
    Path("real.csv").write_text("old")
    Path("real.csv").chmod(0o640)
    Path("link.csv").symlink_to("real.csv")
    assert cleat.text("run", SAXPY, *SMALL, "-o", "y=link.csv") == ""
    assert Path("real.csv").read_text() == "12.0\n24.0\n36.0\n"
    assert (
        Path("link.csv").is_symlink()
        and Path("real.csv").stat().st_mode & 0o777 == 0o640
    )


def assert_only_old_files(*names):
    assert {path.name: path.read_text() for path in Path().iterdir()} == dict.fromkeys(
        names, "old"
    )


def test_a_failure_leaves_every_old_file_whole(cleat):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (8 << 20, 8 << 20))

    for name in ["y.bin", "y.csv"]:
        Path(name).write_text("old")
    cleat.refusal(1, "run", LAUNCHES, "gather", "at=[-1]", "table=[1]", "-oy=y.bin")
    words = ["run", SAXPY, "a=1", "x=random:1e6", "y=zeros", "-oy=y.bin", "-oy=y.csv"]
    assert "cannot write 'y.csv'" in cleat.refusal(1, *words, preexec_fn=limit_files)
    assert_only_old_files("y.bin", "y.csv")
    with open("/dev/full", "wb") as full:
        assert "No space left" in cleat.refusal(1, "run", SAXPY, *SMALL, stdout=full)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_long_run_shows_progress_and_stops_cleanly(cleat, stop):
    Path("y.npy").write_text("old")
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [PROGRAM, *ENDLESS, "-o", "y=y.npy"],
        stderr=terminal,
        env={**os.environ, "TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        shown = b""
        while b"of 1000000000000" not in shown:
            shown += os.read(screen, 1000)
        process.send_signal(stop)
    os.close(screen)
    assert process.returncode == -stop
    assert_only_old_files("y.npy")


def test_translated_and_hand_written_files(cleat):
    cleat("translate", EXAMPLES / "matmul.cpp", "-o", "new folder")
    assert cleat.run("new folder/matmul.json", "a=[[1,2]]", "b=[[3],[4]]") == {
        "c": [[11]]
    }
    Path("own.cl").write_text(
        "kernel void add(global const int* x, int n, global int* y) {"
        "  y[get_global_id(0)] += x[get_global_id(0)] + n + MORE; }"
    )
    words = ["own.cl", "x=[1,2]", "n=10", "-DMORE=100"]
    assert cleat.run(*words, "y=[1000,0]") == {"y": [1111, 112]}
    assert cleat.run(*words, "--shape", "y=2") == {"y": [111, 112]}
