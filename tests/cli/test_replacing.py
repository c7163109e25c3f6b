"""No output replaces what is the user's, and an update keeps the rest of its file."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import ELEMENTS, PROGRAM, SAXPY, Cleat

TRANSLATOR = os.environ.get("CLEAT_TRANSLATOR", PROGRAM.with_name("cleat-translate"))
SHIFT = """#include <cleat/kernel.hpp>
struct point { float x, y; };
[[cleat::kernel]] void shift(cleat::index<1> i, cleat::view<point> p) { p[i].x += 1; }
"""
SMALL = ["a=1", "x=[1]", "y=[2]"]


def contents() -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_a_result_replaces_no_module_source_or_other_json(cleat: Cleat) -> None:
    cleat("translate", SAXPY)
    others = {
        "hand.cl": "kernel void k() {}",
        "common.hpp": "int a;",
        "data.json": '{"x": [1], "y": [2]}',
        "settings.json": '// Mine.\n{"level": 1}',
        "compile_commands.json": '[{"file": "a.cpp"}]',
    }
    for name, text in others.items():
        Path(name).write_text(text)
    Path("link.csv").symlink_to("saxpy.json")
    before = contents()
    targets = ["saxpy.json", "npy:saxpy.json", "link.csv", "csv:saxpy.cl"]
    for target in targets + [f"json:{name}" for name in others]:
        assert "would replace" in cleat.refusal(2, "run", "saxpy.cl", *SMALL, f"-oy={target}")
    assert "would replace" in cleat.refusal(2, "check", SAXPY, *SMALL, "-oy=saxpy.json")
    assert contents() == before


def test_a_result_replaces_no_included_file(cleat: Cleat) -> None:
    Path("step.txt").write_text("1\n")
    Path("k.cpp").write_text(SHIFT.replace("+= 1", '+=\n#include "step.txt"\n'))
    assert "source code" in cleat.refusal(2, "run", "k.cpp", "p=zeros:1", "-op=step.txt")


def test_a_result_replaces_an_earlier_one(cleat: Cleat) -> None:
    Path("out.json").write_bytes(cleat("run", SAXPY, *SMALL, "--json").stdout)
    cleat("run", SAXPY, "a=1", "x=[nan]", "y=[2]", "-oy=out.json")
    cleat("run", ELEMENTS, "keep<rgb>", "v=ones:2", "--range", "0", "-ov=out.json")
    cleat("run", SAXPY, *SMALL, "-oy=out.json")
    assert Path("out.json").read_text() == "[3.0]\n"


@pytest.mark.parametrize("name", ["/dev/stderr", "/dev/fd/2", "/proc/self/fd/2", "link"])
def test_an_open_stream_is_added_to(cleat: Cleat, name: str) -> None:
    Path("link").symlink_to("/dev/stderr")
    Path("log").write_text("earlier\n")
    with open("log", "ab") as log:
        cleat("run", SAXPY, *SMALL, f"-oy=json:{name}", stderr=log)
    assert Path("log").read_text().startswith("earlier\n")
    assert "[3.0]\n" in Path("log").read_text()


@pytest.mark.parametrize("command", [[PROGRAM, "translate"], [TRANSLATOR]])
@pytest.mark.usefixtures("cleat")
def test_a_module_replaces_only_a_module(command: list[str]) -> None:
    for name, text in [
        ("saxpy.cl", "kernel void k() {}"),
        ("saxpy.json", '{"x": [1]}'),
    ]:
        Path(name).write_text(text)
        done = subprocess.run([*command, SAXPY], capture_output=True, text=True, check=False)
        assert done.returncode == 1 and f"{name}' would be replaced" in done.stderr
        assert contents() == {name: text.encode()}
        Path(name).unlink()
    subprocess.run([*command, SAXPY], check=True)
    whole = contents()
    Path("saxpy.json").write_bytes(whole["saxpy.json"][:200])
    subprocess.run([*command, SAXPY], check=True)
    assert contents() == whole


@pytest.mark.usefixtures("cleat")
def test_the_build_tools_replace_only_their_own_files() -> None:
    Path("k.cpp").write_text(SHIFT)
    translate = [str(TRANSLATOR), "k.cpp"]
    embed = [str(PROGRAM.with_name("cleat-embed")), "k.json"]
    for _ in range(2):
        subprocess.run([*translate, "--depfile", "k.d", "--inputs", "read.json"], check=True)
        subprocess.run([*embed, "k.hpp"], check=True)
    before = contents()
    for command in [[*translate, "--depfile"], [*translate, "--inputs"], embed]:
        for name in ["k.cpp", "k.json"]:
            assert (
                subprocess.run([*command, name], capture_output=True, check=False).returncode == 1
            )
    assert contents() == before


def test_an_update_keeps_the_rest_of_a_table_or_of_json(cleat: Cleat) -> None:
    Path("k.cpp").write_text(SHIFT)
    table = Path("p.csv")
    table.write_text("name,x,y\nAnn,1,2\n")
    cleat("run", "k.cpp", "p=p.csv", "-op=./p.csv")
    with table.open() as file:
        cleat("run", "k.cpp", "p=-", "-op=p.csv", stdin=file)
    assert "cannot be updated as npy" in cleat.refusal(
        1, "run", "k.cpp", "p=p.csv", "-op=npy:p.csv"
    )
    longer = ["--then", "p=zeros:2", "-op=p.csv"]
    assert "has other columns" in cleat.refusal(1, "run", "k.cpp", "p=p.csv", *longer)
    assert table.read_text() == "name,x,y\nAnn,3.0,2\n"

    Path("d.json").write_text('{"x": [1, 2], "y": [10, 20], "by": "Zo"}')
    cleat("run", SAXPY, "a=1", "x=d.json", "y=d.json", "-oy=d.json")
    assert Path("d.json").read_text() == '{"x": [1, 2], "y": [11.0, 22.0], "by": "Zo"}'


@pytest.mark.parametrize("other", [("name", "U3"), ("mass", "i2")])
@pytest.mark.parametrize("order", ["C", "F"])
def test_an_update_keeps_other_fields_and_arrays_of_npy(
    cleat: Cleat, other: tuple[str, str], order: str
) -> None:
    Path("k.cpp").write_text(SHIFT)
    data = np.zeros((2, 3), [other, ("y", "f8"), ("x", ">i4")])
    data["x"] = data[other[0]] = np.arange(6).reshape(2, 3)
    data["y"] = 0.1
    with open("p.npy", "wb") as file:
        np.save(file, data.T.copy().T if order == "F" else data)
        np.save(file, [7])
    cleat("run", "k.cpp", "p=p.npy", "-op=p.npy")
    data["x"] += 1
    with open("p.npy", "rb") as file:
        assert np.load(file).tolist() == data.tolist()
        assert np.load(file).tolist() == [7]

    before = Path("p.npy").read_bytes()
    message = cleat.refusal(1, "run", "k.cpp", "p=p.npy", "--then", "p=random:6", "-op=p.npy")
    assert "field 'x'" in message and Path("p.npy").read_bytes() == before
