"""Odd text stays text, source past a limit is refused, and no stale translation is run."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from conftest import PROGRAM, SAXPY

TRANSLATOR = os.environ.get("CLEAT_TRANSLATOR", PROGRAM.with_name("cleat-translate"))
ODD_TEXT = 'a */ "b" \\ ??/ %s %n $(c) é\n#error leaked\n)" // '


@pytest.fixture(autouse=True)
def _as_users_run_it(monkeypatch):
    monkeypatch.delenv("CLEAT_VALIDATE_IR", raising=False)


def kernel(body, before=""):
    heading = "[[cleat::kernel]] void k(cleat::index<1> i, cleat::view<int> v)"
    return f"#include <cleat/kernel.hpp>\n{before}\n{heading} {{\n{body}\n}}\n"


def test_odd_names_and_messages_stay_text(cleat):
    source = Path("*", ODD_TEXT.replace("/", "") + ".cpp")
    source.parent.mkdir()
    literal = json.dumps(ODD_TEXT, ensure_ascii=False).replace("??", "?\\?")
    body = f'int größe = v[i]; if (größe < 0) throw {literal};\nassert(größe && "\\xff*/"); ++v[i];'
    source.write_text(
        kernel(body).replace("void k(", "void größe(").replace(" v)", " v, int é)")
    )
    cleat("translate", source, "--", "-w")
    module = Path(source.stem + ".json")
    assert json.loads(module.read_text())["source"] == source.stem + ".cl"

    assert cleat.run(module, "größe", "v=[1]", "é=0") == {"v": [2]}
    message = cleat.refusal(1, "run", module, "v=[-1]", "é=0")
    assert "%s %n $(c) é" in message and source.name in message
    assert "\\xff*/" in cleat.refusal(1, "run", module, "v=[0]", "é=0")

    subprocess.run([PROGRAM.with_name("cleat-embed"), module, "module.hpp"], check=True)
    Path("user.cpp").write_text('#include "module.hpp"\n')
    headers = PROGRAM.parents[1] / "include"
    subprocess.run(
        [
            "c++",
            "-std=c++20",
            "-fsyntax-only",
            "-trigraphs",
            "-Werror",
            "-I",
            headers,
            "user.cpp",
        ],
        check=True,
    )


@pytest.mark.parametrize("folder", ["a b", "#1 $x: é", 'it\'s "*"', "a\\ b", "50%"])
def test_a_depfile_names_odd_paths_as_make_reads_them(cleat, folder):
    header = Path(folder, "amount.hpp")
    header.parent.mkdir()
    header.write_text("constexpr int amount = 1;")
    Path("k.cpp").write_text(kernel("v[i] = amount;", "#include <amount.hpp>"))
    subprocess.run([TRANSLATOR, "k.cpp", "-I", folder, "--depfile", "k.d"], check=True)
    Path("Makefile").write_text("k.json:\n\ttrue\ninclude k.d\n")

    assert subprocess.run(["make", "--question"], check=False).returncode == 0
    os.utime(header, (0, Path("k.json").stat().st_mtime + 1))
    assert subprocess.run(["make", "--question"], check=False).returncode == 1


@pytest.mark.parametrize("folder", ["50%", "%s %%", "a b\n'é"])
def test_a_module_is_written_to_an_odd_folder(cleat, folder):
    Path("k.cpp").write_text(kernel("v[i] = 7;"))
    subprocess.run([TRANSLATOR, "k.cpp", "-o", folder], check=True)
    assert sorted(os.listdir(folder)) == ["k.cl", "k.json"]
    assert cleat.run(Path(folder, "k.json"), "v=[0]") == {"v": [7]}


def test_a_name_that_json_cannot_hold_is_refused(cleat):
    Path(os.fsdecode(b"\xff.cpp")).write_text(kernel("v[i] = 7;"))
    done = subprocess.run([TRANSLATOR, b"\xff.cpp"], capture_output=True, check=False)
    assert done.returncode == 1 and b"not UTF-8" in done.stderr
    assert len(os.listdir()) == 1


@pytest.mark.parametrize("folder", ["plain", "a b", 'it\'s "*"\né'])
def test_opencl_source_finds_its_own_headers_first(cleat, folder):
    own, more = Path(folder), Path(folder + " more")
    own.mkdir()
    more.mkdir()
    for header, text in {
        own / "near.h": "#define NEAR 1",
        more / "near.h": "#define NEAR 2",
        Path("near.h"): "#define NEAR 3",
        more / "far.h": "#include <last.h>\n#define FAR 10",
        Path("far.h"): "#define FAR 20",
        more / "last.h": "#define LAST 100",
    }.items():
        header.write_text(text + "\n")
    (own / "k.cl").write_text(
        '#include "near.h"\n # include "far.h" // A comment.\n'
        "kernel void k(global int* v) { v[0] = NEAR + FAR + LAST; }"
    )
    assert cleat.run(own / "k.cl", "-I", more, "v=[0]") == {"v": [111]}


def test_a_depfile_refuses_a_line_break(cleat):
    Path("a\nb.cpp").write_text(kernel("v[i] = 1;"))
    command = [TRANSLATOR, "a\nb.cpp", "--depfile", "k.d"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 1 and "line break" in done.stderr
    assert os.listdir() == ["a\nb.cpp"]


def template(step, parameter="int x"):
    return f"template <int N, long M = 0> int f({parameter}) {{ if constexpr (N == 0) return x; else {{ {step} }} }}"


LIMITS = {
    "brackets": (
        kernel("v[i] = " + "(" * 5000 + "1" + ")" * 5000 + ";"),
        r"nesting .* \d+",
    ),
    "depth": (
        kernel("v[i] = f<5000>(v[i]);", template("return f<N - 1>(x);")),
        "depth of 1024",
    ),
    "instantiations": (
        kernel(
            "v[i] = t<40, 0>::n;",
            "template <int N, long M> struct t { static const int n = t<N - 1, 2 * M>::n ^ t<N - 1, 2 * M + 1>::n; };"
            "template <long M> struct t<0, M> { static const int n = 1; };",
        ),
        "more than 250000 templates",
    ),
    "calls": (
        kernel(
            "f<40>(v[i]);",
            template("x *= 3; f<N - 1>(x); return f<N - 1>(x);", "int& x"),
        ),
        "too large",
    ),
    "calls by value": (
        kernel("v[i] = f<40>(v[i]);", template("return f<N - 1>(f<N - 1>(x * 3));")),
        "too large",
    ),
    "private": (
        kernel("int a[1L << 32] = {}; a[v[0]] = 1; v[i] = a[i];"),
        "limit is 1048576",
    ),
    "constant": (
        kernel("static const int a[1 << 30] = {1}; v[i] = a[i];"),
        "limit is 67108864",
    ),
}


@pytest.mark.parametrize("limit", LIMITS)
def test_source_past_a_limit_is_refused(cleat, limit):
    source, cause = LIMITS[limit]
    Path("k.cpp").write_text(source)
    message = cleat.refusal(1, "translate", "k.cpp")
    assert re.search(rf"k\.cpp:\d+:\d+: (fatal )?error: .*{cause}", message), message[
        :500
    ]
    assert os.listdir() == ["k.cpp"]


def test_a_long_chain_of_calls_is_translated(cleat):
    step = template("return f<N - 1>(x) % 1000 * 3 + 1;")
    Path("k.cpp").write_text(kernel("v[i] = f<1000>(v[i]);", step))
    cleat("translate", "k.cpp")


def write_database(flags):
    entry = {
        "directory": os.getcwd(),
        "file": "k.cpp",
        "command": f"c++ {flags} -c k.cpp",
    }
    Path("compile_commands.json").write_text(json.dumps([entry]))


def write_response_files(flags):
    write_database("@outer.rsp")
    Path("outer.rsp").write_text("@inner.rsp")
    Path("inner.rsp").write_text(flags)


def write_flags_file(flags):
    Path("compile_flags.txt").write_text(flags.replace(" ", "\n"))


@pytest.mark.parametrize(
    "write", [write_database, write_response_files, write_flags_file]
)
def test_changed_build_flags_reach_the_device_and_the_host(cleat, write):
    Path("k.cpp").write_text(kernel("v[i] = AMOUNT + static_cast<char>(v[i]);"))
    for flags, total in [
        ("-DAMOUNT=1 -fsigned-char", 0),
        ("-DAMOUNT=2 -funsigned-char", 257),
    ]:
        write(flags)
        assert cleat.run("k.cpp", "-p", ".", "v=[255]") == {"v": [total]}
    assert cleat.run("k.cpp", "-p", ".", "v=[255]", "--device", "host") == {"v": [257]}


def test_a_missing_response_file_is_named(cleat):
    Path("k.cpp").write_text(kernel("v[i] = 1;"))
    write_database("@k.cpp.o.modmap @gone.rsp")
    assert "cannot read gone.rsp" in cleat.refusal(1, "translate", "k.cpp", "-p", ".")


def test_a_changed_clang_configuration_misses_the_cache(cleat):
    Path("k.cpp").write_text(kernel("v[i] = AMOUNT;"))
    for amount in [1, 2]:
        Path("my.cfg").write_text(f"-DAMOUNT={amount}")
        output = cleat.text(
            "run", "k.cpp", "v=[0]", "--json", "--", "--config=./my.cfg"
        )
        assert json.loads(output) == {"v": [amount]}


def test_a_home_that_cannot_be_written_is_no_obstacle(cleat):
    Path("file").touch()
    env = {"HOME": os.path.abspath("file"), "TMPDIR": os.getcwd()}
    env |= dict.fromkeys(["XDG_CACHE_HOME", "CLEAT_CACHE_DIR", "POCL_CACHE_DIR"], "")
    assert cleat.run(SAXPY, "a=2", "x=[1]", "y=[1]", env=env) == {"y": [3]}


def test_a_platform_without_devices_is_passed_over(cleat):
    """Rusticl has none unless it is asked to."""
    Path("a.icd").write_text("libRusticlOpenCL.so.1\n")
    env = {"OCL_ICD_VENDORS": os.getcwd(), "RUSTICL_ENABLE": "", "LD_LIBRARY_PATH": ""}
    assert "no OpenCL 1.2 device" in cleat.refusal(1, "devices", env=env)
    Path("b.icd").symlink_to("/etc/OpenCL/vendors/pocl.icd")
    assert cleat.run(SAXPY, "a=2", "x=[1]", "y=[1]", env=env) == {"y": [3]}
