"""The commands other than run, and the documents that describe them all."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from conftest import EXAMPLES, LAUNCHES, PROGRAM, PROJECT, SAXPY

COMMANDS = ["translate", "inspect", "run", "check", "bench", "devices", "cache"]
MANUAL = PROJECT / "docs" / "cli.md"
CLI = PROJECT / "executor" / "cli"


def test_usage(cleat):
    assert re.fullmatch(r"cleat \d+\.\d+\.\d+\n", cleat.text("--version"))
    assert cleat.text("help", "run") == cleat.text("run", "--help")
    assert "a command is missing" in cleat.refusal(2)
    assert "did you mean 'run'" in cleat.refusal(2, "rnu")
    assert "FILE is missing" in cleat.refusal(2, "inspect")
    assert "--then goes with run" in cleat.refusal(2, "bench", SAXPY, "--then", "saxpy")
    assert "absent.cpp" in cleat.refusal(1, "inspect", "absent.cpp")


def test_compiler_flags_reach_both_compilers(cleat):
    Path("include").mkdir()
    Path("include/base.hpp").write_text("constexpr int base = 100;")
    Path("k.cpp").write_text(
        '#include "base.hpp"\n#include <cleat/kernel.hpp>\n'
        "[[cleat::kernel]] void k([[cleat::out]] int& v) { v = base + TENS + ONES; }"
    )
    command = {
        "directory": os.getcwd(),
        "file": "k.cpp",
        "command": "c++ -Iinclude -c k.cpp",
    }
    Path("compile_commands.json").write_text(json.dumps([command]))
    for where in [["-I", "include"], ["-p", ".", "--device", "host"]]:
        words = ["run", "k.cpp", "--range", "1", *where, "-DTENS=20", "--std=c++20"]
        assert cleat.text(*words, "--", "-DONES=3") == "v: int = 123\n"


def test_a_refused_file_leaves_no_output(cleat):
    Path("k.cpp").write_text(
        "#include <cleat/kernel.hpp>\n"
        "[[cleat::kernel]] void k([[cleat::in]] float* x) {\n  x[0] = 1;\n}"
    )
    message = cleat.refusal(1, "translate", "k.cpp")
    assert "k.cpp:3:" in message and "\x1b" not in message
    assert os.listdir() == ["k.cpp"]


def test_inspect(cleat):
    text = cleat.text("inspect", LAUNCHES)
    assert re.search(r"^square\(in float\[\] x, out float\[\] y\)$", text, re.MULTILINE)
    assert re.search(r"range +rank 2, the shape of cells", text)
    assert re.search(r"requires +y.extent\(0\) \+ width", text)
    assert re.search(r"operand +float +at 4", text)
    cleat("translate", SAXPY)
    assert cleat.json("inspect", SAXPY) == json.loads(Path("saxpy.json").read_text())


def test_devices(cleat):
    first = cleat.json("devices")[0]
    assert first["index"] == 0 and first["name"] in cleat.text("devices")
    nothing = {"OCL_ICD_VENDORS": os.getcwd()}
    assert "pocl" in cleat.refusal(1, "devices", env=nothing)
    words = [SAXPY, "a=2", "x=[1]", "y=[1]"]
    assert "pocl" in cleat.refusal(1, "run", *words, env=nothing)
    assert cleat.run(*words, "--device", "host", env=nothing) == {"y": [3]}


def test_check_agrees(cleat):
    text = cleat.text(
        "check", EXAMPLES / "matmul.cpp", "a=random:9x33", "b=random:33x5"
    )
    assert "c: 45 elements, all" in text and "agrees with the host" in text


def test_check_reports_differences(cleat):
    words, gcc = ["check", LAUNCHES, "disagree", "--range", "4"], {"CXX": "g++"}
    message = cleat.refusal(1, *words, env=gcc)
    assert "y: 1 of 4 elements differ; the largest error is 0.25 at y[2]" in message
    assert "y[2]  device 1.25  host 1.0" in message
    report = cleat.json(*words, "--rtol", "0.125", "--atol", "0.125", env=gcc)
    assert report["agree"] and report["arrays"][0]["largest_error"] == 0.25


HARD_TO_COMPARE = """
#include <cleat/kernel.hpp>
#ifdef __CLEAT__
constexpr int side = 1;
#else
constexpr int side = 2;
#endif
using at1 = cleat::index<1>;
union word { float real; int whole; };
struct nothing {};
[[cleat::kernel]] void bad(at1 i, [[cleat::out]] cleat::view<int> o) { o[i] = side; }
[[cleat::kernel]] void good(at1 i, [[cleat::out]] cleat::view<int> o) { o[i] = 7; }
[[cleat::kernel]] void words(at1 i, [[cleat::out]] cleat::view<word> o) { o[i].whole = side; }
struct fill {
    int n;
    [[no_unique_address]] nothing policy;
    [[cleat::out]] cleat::view<int> o;
    [[cleat::kernel]] void operator()(at1 i) const { o[i] = n; }
};
"""


def test_check_sees_every_launch_and_member(cleat):
    Path("k.cpp").write_text(HARD_TO_COMPARE)
    two = ["--range", "2"]
    message = cleat.refusal(1, "check", "k.cpp", "bad", *two, "--then", "good", *two)
    assert "o (launch 1): 2 of 2 elements differ" in message
    assert "o[0].whole" in cleat.refusal(1, "check", "k.cpp", "words", *two)
    assert cleat.json("check", "k.cpp", "fill", "n=257", "policy={}", *two)["agree"]


def test_bench_and_tune(cleat, tmp_path):
    words = ["bench", SAXPY, "a=2", "x=random:1000", "y=ones"]
    env = {"CLEAT_ZERO_COPY": "0", "CLEAT_CACHE_DIR": str(tmp_path)}
    tuned = cleat.json(*words, "--tune", env=env)
    assert (tuned["upload_bytes"], tuned["download_bytes"]) == (8000, 4000)
    assert tuned["translate_seconds"] > 0 and len(tuned["variants"]) > 2
    (winner,) = (each for each in tuned["variants"] if each["default"])
    after = cleat.json(*words, env=env)["variants"][0]
    assert all(after[key] == winner[key] for key in ["variant", "lanes", "group"])
    assert after["kernel_seconds"] > 0
    assert re.search(
        r"portable .* <- the default", cleat.text(*words, "--variant", "portable")
    )


def test_gpu_variants_run_on_any_device(cleat):
    job = [SAXPY, "a=2", "x=random:1001", "y=ones", "--variant", "gpu"]
    listed = re.findall(
        r"on a GPU +(\w+): .* in groups of \d+", cleat.text("inspect", SAXPY)
    )
    assert len(listed) > 1
    assert [each["entry"] for each in cleat.json("bench", *job)["variants"]] == listed
    second = {"CLEAT_CANDIDATE": "1"}
    assert cleat.json("bench", *job, env=second)["variants"][0]["entry"] == listed[1]
    assert cleat.json("check", *job, env=second)["agree"]


def test_bench_needs_something_to_time(cleat):
    assert "range is empty" in cleat.refusal(1, "bench", SAXPY, "a=2", "x=[]", "y=[]")


def test_cache(cleat, tmp_path):
    env = {"CLEAT_CACHE_DIR": str(tmp_path), "CLEAT_CACHE_SIZE": "5M"}
    Path("mine.txt").write_text("not cleat's")
    cleat("inspect", SAXPY, env=env)
    assert cleat.json("cache", env=env)["bytes"] > 0
    assert "0 B of at most 5 MiB" in cleat.text("cache", "clear", env=env)
    assert Path("mine.txt").exists()


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_is_documented_and_completed(cleat, command):
    listed = re.findall(r"^  (-\S+)", cleat.text(command, "--help"), re.MULTILINE)
    options = {option for names in listed for option in names.split(",")} - {
        "-h",
        "--help",
    }
    man_page = (CLI / "cleat.1").read_text().replace("\\-", "-")
    assert options and all(f"`{option}" in MANUAL.read_text() for option in options)
    assert all(option in man_page for option in options)
    assert options <= set(complete(command, "-"))


def complete(*words):
    script = (
        f'source "{CLI}/cleat.bash"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _cleat'
    )
    script += '; printf "%s\\n" "${COMPREPLY[@]}"'
    command = ["bash", "-c", script, "bash", PROGRAM, *words]
    return subprocess.run(
        command, capture_output=True, text=True, check=True
    ).stdout.split()


def test_completion_knows_kernels_and_parameters(cleat):
    Path("data.npy").touch()
    assert complete("ch") == ["check"]
    assert complete("run", LAUNCHES, "squ") == ["square"]
    assert complete("run", LAUNCHES, "windows", "w") == ["width="]
    assert complete("run", SAXPY, "--separator", "s") == ["semicolon", "space"]
    assert complete("run", SAXPY, "x", "=", "da") == ["data.npy"]
