"""Structs of arrays, values from earlier launches, and launches from several files."""

from pathlib import Path

import pytest
from conftest import SAXPY, Cleat

STRUCTS = Path(__file__).resolve().parents[1] / "executor" / "kernels" / "structs.hpp"
SWARM = [
    "s.step=2",
    "s.moving.position[0]=[1,2]",
    "s.moving.position[1]=[30,40]",
    "s.moving.speed=[1,2]",
    's.moving.limits={"low":0,"high":50}',
    "s.weights=[1,2]",
    "s.spare=[0]",
]
FIRST = """
#include <cleat/kernel.hpp>
struct bounds { int high, low; };
[[cleat::kernel]] void count(cleat::index<1>, int& n) { cleat::atomic_add(n, 1); }
[[cleat::kernel]] void limit(cleat::index<1>, [[cleat::out]] bounds& b) { b = {9, 0}; }
"""


@pytest.mark.parametrize("memory_limit", ["1G", "8K"])
def test_a_pipeline_of_two_files_agrees_with_the_host(
    cleat: Cleat, memory_limit: str
) -> None:
    Path("first.cpp").write_text(FIRST)
    words: list[str | Path] = ["first.cpp", "count", "n=1", "--range", "1"]
    words += ["--then", STRUCTS, "advance", *SWARM, "push=1"]
    words += ["--then", "gatherer", "from.step=1", "from.moving.speed=@s.moving.speed"]
    words += ["from.weights=[5,6]", "to=zeros:2", "own=ones:2"]
    words += ["--then", "count", "n=@n", "--range", "1"]
    words += ["--then", "repeat", "times=@n", "y=iota:3000"]
    words += ["--then", "scale", "by=@n", "limits=[0,50]", "y=@y"]
    env = {"CLEAT_MEMORY_LIMIT": memory_limit}
    assert cleat.run(*words, env=env) == {
        "s.moving.position[0]": [7, 12],
        "s.moving.position[1]": [36, 50],
        "s.moving.speed": [3, 5],
        "to": [4, 6],
        "own": [6, 7],
        "n": 3,
        "y": [min(24 * k, 50) for k in range(3000)],
    }
    if memory_limit == "1G":
        assert cleat.json("check", *words)["agree"]


def test_a_struct_is_split_across_chunks(cleat: Cleat) -> None:
    arrays = [
        "position[0]=iota:4000",
        "position[1]=zeros",
        "speed=ones",
        "limits=[0,9999]",
    ]
    words = ["advance", *(f"s.moving.{each}" for each in arrays), "s.step=2", "push=1"]
    words += ["s.weights=ones", "s.spare=zeros:9000"]
    result = cleat.run(STRUCTS, *words, env={"CLEAT_MEMORY_LIMIT": "16K"})
    assert result["s.moving.speed"] == [9002] * 4000
    assert result["s.moving.position[1]"] == [9999] * 4000


def test_mistakes(cleat: Cleat) -> None:
    Path("first.cpp").write_text(
        FIRST.replace("struct bounds", "namespace soa { struct bounds").replace(
            "low; };", "low; }; }\nusing soa::bounds;"
        )
    )
    assert "no value for 's.spare'" in cleat.refusal(
        2, "run", STRUCTS, "advance", *SWARM[:-1], "push=1"
    )
    start = ["run", "first.cpp", "limit", "--range", "1", "--then"]
    message = cleat.refusal(1, *start, STRUCTS, "scale", "by=1", "limits=@b", "y=[1]")
    assert "the two files define soa::bounds differently" in message
    assert "const float&" in cleat.refusal(2, *start, SAXPY, "a=@b", "x=[1]", "y=[1]")
    assert "gone.cpp" in cleat.refusal(1, *start, "gone.cpp", "scale")
    Path("second.cpp").write_text(FIRST)
    message = cleat.refusal(
        2, *start, "second.cpp", "limit", "--range", "1", "-o", "b=json:second.cpp"
    )
    assert "the kernel file" in message
