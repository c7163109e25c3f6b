"""Builds programs with lambdas as their users would, with each compiler."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "drivers"))
import rusticl  # noqa: E402

BUILD = Path(os.environ["CLEAT_BUILD_DIR"])
CLEAT = BUILD / "bin/cleat"
TRANSLATOR = os.environ["CLEAT_TRANSLATOR"]
FLAGS = ["-std=c++20", f"-I{BUILD}/include", "-Wall", "-Wextra", "-Wpedantic"]
LIBRARY = [f"-L{BUILD}/lib", "-lcleat", f"-Wl,-rpath,{BUILD}/lib"]
CLANG = os.environ["CLEAT_CLANG"]
COMPILERS = ["g++", CLANG]


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    (tmp_path / "a folder").mkdir()
    monkeypatch.chdir(tmp_path / "a folder")


def attempt(*command, **variables):
    done = subprocess.run(
        command, env=os.environ | variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
    )
    return done.returncode, rusticl.without_warnings(done.stdout)


def run(*command, **variables):
    status, output = attempt(*command, **variables)
    assert status == 0, output
    return output


def offload(compiler, *arguments):
    return [TRANSLATOR, "--offload", compiler, *FLAGS, *arguments]


def test_the_suite_with_clang():
    sources = [HERE / f"{part}_test.cpp" for part in ("captures", "places", "algorithms")]
    shared = ["-shared", "-fPIC", "-DDOCTEST_CONFIG_DISABLE"]
    run(*offload(CLANG, "-Werror", *shared, HERE / "library.cpp", "-o", "libpart.so", *LIBRARY))
    run(*offload(CLANG, "-Werror", *sources, os.environ["CLEAT_TEST_MAIN"], "./libpart.so", *LIBRARY))
    assert "Status: SUCCESS" in run("./a.out")
    # The host's buffers go on the default device, which llvmpipe never is.
    if not rusticl.version(CLEAT):
        assert "Status: SUCCESS" in run("./a.out", CLEAT_DEVICE="host")


PROGRAM = """\
#include <cleat/for_each.hpp>
#include <immintrin.h>
#include <iostream>
#include <omp.h>
#include <thread>

#if defined(_OPENMP) && defined(__SSE4_2__)
constexpr int step = 2;
#else
constexpr int step = 1;
#endif

int main(int count, char**) try {
    cleat::executor ex;
    std::vector<std::vector<int>> rows(3, std::vector<int>(8));
    const auto fill = [&](int row, int limit) {
        cleat::for_each(ex, 8, [=, y = std::span(rows[row])](cleat::index<1> i) { int idle;
            assert(i < limit);
            y[i + (count > 2)] = __LINE__ + step;
        });
    };
#pragma omp parallel for
    for (int row = 0; row < 2; ++row)
        if (count == 1) fill(row, 8);
    if (count == 1) std::jthread(fill, 2, 8);
    else fill(0, count == 2 ? 7 : 8);
    std::cout << _mm_extract_epi32(_mm_set1_epi32(rows[0][7] + rows[1][7] + rows[2][7]), 1) << "\\n";
} catch (const cleat::error& failure) {
    std::cout << failure.what() << "\\n";
}
"""


def program_for(compiler):
    """Debian's Clang comes without OpenMP's library."""
    if compiler == CLANG:
        Path("main.cpp").write_text(PROGRAM.replace("#include <omp.h>", "#define _OPENMP 1"))
        return ["main.cpp", "-msse4.2"]
    Path("main.cpp").write_text(PROGRAM)
    return ["main.cpp", "-msse4.2", "-fopenmp"]


@pytest.mark.skipif(os.uname().machine != "x86_64", reason="it uses SSE")
@pytest.mark.parametrize("compiler", COMPILERS)
def test_host_code_and_lines(compiler, monkeypatch):
    if "Oclgrind" in run(CLEAT, "devices").splitlines()[1]:
        # It aborts if two threads wait at once.
        monkeypatch.setenv("OMP_NUM_THREADS", "1")
    # Only GCC's sanitizers come with the compiler.
    sanitize = [] if compiler == CLANG else ["-fsanitize=address"]
    said = run(*offload(compiler, "-g", *sanitize, *program_for(compiler), *LIBRARY))
    assert re.findall(r"^(\S+): warning: unused variable", said, re.MULTILINE) == ["main.cpp:17:87"]
    assert said.count("warning:") == 1

    host = {"CLEAT_DEVICE": "host", "OCL_ICD_VENDORS": "/nonexistent", "ASAN_OPTIONS": "detect_leaks=0"}
    assert run("./a.out", ASAN_OPTIONS="detect_leaks=0") == run("./a.out", **host) == "63\n"
    assert run("./a.out", "assert", ASAN_OPTIONS="detect_leaks=0").startswith("main.cpp:18: ")
    assert "main.cpp:18: " in attempt("./a.out", "assert", **host)[1]
    if sanitize:
        report = attempt("./a.out", "write", "outside", **host)[1]
        assert re.search(r"heap-buffer-overflow.*\n.*\n +#0 .*/a folder/main.cpp:19", report)

    commands = ["break main.cpp:19 if i.axes[0] == 3", "run one", "print +count", "list 19,19"]
    shown = run("gdb", "-batch", *(f"-ex={each}" for each in commands), "./a.out", **host)
    assert "/a folder/main.cpp:19" in shown
    assert "$1 = 2\n19\t            y[i + (count > 2)]" in shown


def test_a_file_that_is_not_offloaded_says_so():
    Path("main.cpp").write_text(
        "#include <cleat/for_each.hpp>\n"
        "int main() { int y[4]; cleat::for_each(cleat::executor(), 4, [&](int i) { y[i] = i; }); }"
    )
    run("g++", *FLAGS, "main.cpp", *LIBRARY)
    for device in [os.environ.get("CLEAT_DEVICE", ""), "host"]:
        status, said = attempt("./a.out", CLEAT_DEVICE=device)
        assert status != 0
        assert "cleat_offload" in said


def test_bounds_checks():
    Path("main.cpp").write_text(
        "#include <cleat/for_each.hpp>\n"
        "int main() { int y[4]; cleat::for_each({}, 4, [v = cleat::view(y, 4)](int i) { v[i * i] = i; }); }"
    )
    run(*offload("g++", "-DCLEAT_CHECKED", "main.cpp", *LIBRARY))
    for device in [{}, {"CLEAT_DEVICE": "host"}]:
        assert re.search("index [49] is out.* extent is 4", attempt("./a.out", **device)[1])


def test_a_depfile_names_the_originals_however_a_launcher_spells_the_copies():
    shutil.copytree(HERE / "project", "project")
    Path("launch").write_text('"$@" && if [ -f main.d ]; then sed -i "s|/main.o.cleat|/./&|g" main.d; fi')
    command = offload("g++", "-DFACTOR=1", "-MMD", "-c", "project/main.cpp")
    run(*command[:2], "sh", "launch", *command[2:])
    listed = Path("main.d").read_text()
    assert all(name in listed for name in ["project/main.cpp", "project/parts/scale.hpp", "cleat-translate"])


def test_refusals():
    source = HERE / "refused.cpp"
    status, said = attempt(*offload("g++", "-c", source))
    assert status == 1
    errors = re.findall(r"refused.cpp:(\d+):\d+: error: (.*(?:\n(?!.*error: ).*)*)", said)
    wanted = {
        number: line.partition("// refused: ")[2]
        for number, line in enumerate(source.read_text().splitlines(), 1)
        if "// refused: " in line
    }
    assert {int(line) for line, _ in errors} == set(wanted), said
    for number, pattern in wanted.items():
        assert any(re.search(pattern, text, re.DOTALL) for line, text in errors if int(line) == number), said
    assert not list(Path().iterdir())


def test_instances_that_cannot_be_told_apart_are_refused():
    Path("main.cpp").write_text(
        "#include <cleat/for_each.hpp>\n"
        "template <class E> void f(int& n) { cleat::for_each({}, 4, [&](int) { n += int(E::value); }); }\n"
        "void g(int& n) { enum class a { value = 1 }; enum class b { value = 2 }; f<a>(n); f<b>(n); }"
    )
    status, said = attempt(*offload("g++", "-c", "main.cpp"))
    assert status == 1
    assert re.search(r"main.cpp:2:\d+: error: .*cannot tell their kernels apart", said)


@pytest.mark.parametrize(("generator", "compiler"), [("Ninja", CLANG), ("Unix Makefiles", "g++")])
def test_cmake(generator, compiler):
    run("cmake", "--install", BUILD, "--prefix", "installed")
    shutil.copytree(HERE / "project", "project")
    header = Path("project/parts/scale.hpp")
    # As an editor on Windows saves it.
    header.write_bytes(b"\xef\xbb\xbf" + header.read_bytes().replace(b"\n", b"\r\n"))
    options = [f"-DCMAKE_PREFIX_PATH={Path.cwd()}/installed", f"-DCMAKE_CXX_COMPILER={compiler}"]
    run("cmake", "-S", "project", "-B", "build", "-G", generator, *options)
    run("cmake", "--build", "build")
    assert run("build/app") == "3 7\n"
    assert "Building" not in run("cmake", "--build", "build")

    commands = json.loads(Path("build/compile_commands.json").read_text())
    command = next(each["command"] for each in commands if each["file"].endswith("project/main.cpp"))
    assert command.split()[0] == shutil.which(compiler)

    header.write_bytes(header.read_bytes().replace(b"*= k", b"*= k + 1"))
    run("cmake", "--build", "build")
    # The program needs none of what built it.
    shutil.rmtree("installed/bin")
    shutil.rmtree("project")
    assert run("build/app") == "4 7\n"
