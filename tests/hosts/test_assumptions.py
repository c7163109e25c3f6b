"""What a module records of its host, and what the public headers ask of a compiler."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[2]
PROGRAMS = Path(os.environ["CLEAT_BUILD_DIR"]) / "bin"
HEADERS = "".join(
    f"#include <{name}>\n"
    for name in "cleat/kernel.hpp array bit bitset climits cmath complex cstdio cwchar limits numeric random".split()
)
DECLARATIONS = """
struct flags { unsigned low : 3; };
struct gap { char first[1]; int : 0; };
struct counted { long count; };
struct base { virtual int size() const { return 1; } };
struct derived : base { int size() const override { return sizeof(long); } };
using tally = unsigned long;
constexpr int word = sizeof(long);
enum { letter = sizeof(wchar_t) };
template <class T> T twice(T x) { return x + x; }
template <int N> int number() { return N; }
template <class Wide = unsigned long> int high(int x) { return Wide(x) * 100000 >> 16 >> 16; }
struct [[gnu::ms_struct, gnu::packed]] tight { char first; int low : 3; };
long unreached(char c) { return c; }
"""
NEUTRAL = """
    const std::int64_t wide = std::abs(x[i] * INT64_C(3)) + std::int64_t(x.size()) + INT64_MAX % 7;
    std::array<std::size_t, 2> sizes{SIZE_MAX, std::size_t(twice(wide))};
    auto [a, b] = sizes;
    const auto add = [&](auto v) { return v + wide; };
    for (const auto each : sizes) x[i] += int(add(each) + 5000000000L + 2LL + 'a');
    assert(x[i] != std::numeric_limits<std::int64_t>::max());
    using namespace std::complex_literals;
    x[i] += int((1.5if * 2.0f).imag());
    std::printf("%d", std::popcount(std::gcd(a, b)));
    x[i] += int(std::llround(std::sqrt(2.0f * x[i]))) + number<sizeof(std::uint64_t)>();
"""

INSTANCES = """}
template <class T> [[cleat::kernel]] void each(cleat::view<int> x) { x[0] = sizeof(T); }
template void each<%s>(cleat::view<int>);
void unused() {"""


def translate(folder, body):
    source = folder / "k.cpp"
    kernel = "[[cleat::kernel]] void k(cleat::index<1> i, cleat::view<int> x) {\n%s\n}\n"
    source.write_text(HEADERS + DECLARATIONS + kernel % body)
    subprocess.run([PROGRAMS / "cleat-translate", source, "-o", folder, "--", "-w"], check=True)
    return json.loads((folder / "k.json").read_text())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """One for all, so that the headers are precompiled."""
    return tmp_path_factory.mktemp("modules")


@pytest.mark.parametrize(
    ("body", "traits"),
    [
        (NEUTRAL, []),
        ("x[i] = counted{x[i]}.count >> 33;", ["long"]),
        ("x[i] = tally(x[i]) >> 33;", ["long"]),
        ("x[i] = word + letter;", ["long", "wchar_t"]),
        ("x[i] = (x[i] * 4000000000UL) >> 32;", ["long"]),
        ("x[i] = (x[i] & 0xFFFFFFFFL) * 100000 >> 32;", ["long"]),
        ("x[i] = high(x[i]);", ["long"]),
        ("x[i] = INT_FAST32_MAX % x[i];", ["long"]),
        ("#if __LP64__\nx[i] = 1;\n#endif", ["long"]),
        (INSTANCES % "unsigned long", ["long"]),
        (INSTANCES % "tally", ["long"]),
        (INSTANCES % "std::uint64_t", []),
        (INSTANCES % "unsigned char", []),
        ("x[i] = std::ilogb(float(x[i]));", ["processor", "system"]),
        ("x[i] = LONG_MAX % x[i];", ["long"]),
        ("x[i] = std::numeric_limits<long>::digits;", ["long"]),
        ("x[i] = std::lround(x[i] * 1e9f) >> 32;", ["long"]),
        ("x[i] = __builtin_clzl(x[i]);", ["long"]),
        ("x[i] = number<sizeof(long)>();", ["long"]),
        ("x[i] = (std::minstd_rand(x[i])() * 9) >> 32;", ["long"]),
        ("derived d; x[i] = static_cast<base&>(d).size();", ["long"]),
        ("x[i] = reinterpret_cast<const char*>(&x[i])[0];", ["char"]),
        ("x[i] = '\\xE9' + CHAR_MAX;", ["char"]),
        ("x[i] = sizeof(std::bitset<32>);", ["long"]),
        ("x[i] = sizeof(std::wint_t);", ["system"]),
        ("x[i] = BUFSIZ;", ["system"]),
        ("x[i] = sizeof(flags);", ["bit-fields"]),
        ("x[i] = sizeof(gap);", ["bit-fields", "unnamed bit-fields"]),
        ("x[i] = int(1e18L / 3e17L);", ["long double"]),
        ("#ifdef _WIN32\nx[i] = 1;\n#elif defined(__aarch64__)\n#endif", ["processor", "system"]),
    ],
)
def test_a_module_records_what_its_kernels_depend_on(folder, body, traits):
    assert sorted(each["trait"] for each in translate(folder, body)["assumes"]) == traits


def test_a_layout_that_compilers_disagree_on_is_refused(folder, capfd):
    with pytest.raises(subprocess.CalledProcessError):
        translate(folder, "x[i] = sizeof(tight);")
    assert re.search(r"k.cpp:\d+:\d+: error: .* bit-field .* 'packed'", capfd.readouterr().err)


def test_a_module_opens_with_the_line_ends_of_windows(folder):
    translate(folder, "x[i] = 7;")
    for file in (folder / "k.cl", folder / "k.json"):
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    command = [PROGRAMS / "cleat", "run", folder / "k.json", "x=[1]", "--json"]
    assert json.loads(subprocess.check_output(command)) == {"x": [7]}


def test_a_module_of_another_host_runs_unless_it_assumes_too_much(folder):
    module = translate(folder, "x[i] = char(x[i]) + sizeof(long);")

    def run(target, assumed):
        assumes = [{**each, "value": assumed.get(each["trait"], each["value"])} for each in module["assumes"]]
        posing = {**module, "target": target, "assumes": assumes}
        if "nothing" in assumed:
            del posing["assumes"]
        (folder / "k.json").write_text(json.dumps(posing))
        command = [PROGRAMS / "cleat", "run", folder / "k.json", "x=[1]", "--json"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        return done.stderr if done.returncode else json.loads(done.stdout)["x"]

    windows = "x86_64-w64-windows-gnu"
    assert run(windows, {}) == [9]
    assert re.search(r"k.cpp:\d+ depends on 'long', which is 32 bits there and 64", run(windows, {"long": "32 bits"}))
    assert f"translated for {windows}, but" in run(windows, {"nothing": ""})
    assert "translated for arm64-apple" in run("arm64-apple-macosx14.0.0", {})
    # As with a flag such as -funsigned-char, which the program has too.
    assert run(module["target"], {"char": "the other"}) == [9]


def test_the_public_headers_use_nothing_that_msvc_lacks(tmp_path):
    """Preprocesses them as MSVC would, without the standard library."""
    roots = [PROJECT / "kernels/include", PROJECT / "executor/include"]
    source = "".join(f"#include <cleat/{each.name}>\n" for root in roots for each in root.glob("cleat/*.hpp"))
    for root in roots:
        for header in root.rglob("*.hpp"):
            for name in re.findall(r"#include <(\w+|stdio\.h|CL/[\w.]+)>", header.read_text()):
                (tmp_path / name).parent.mkdir(exist_ok=True)
                (tmp_path / name).touch()
    flags = ["-E", "-P", "-undef", "-nostdinc", "-D_MSC_VER=1940", "-D_WIN32", "-U__GNUC__"]
    folders = [f"-I{each}" for each in [*roots, tmp_path]]
    text = subprocess.check_output(["c++", "-xc++", "-std=c++20", *flags, *folders, "-"], input=source, text=True)
    assert "class executor" in " ".join(text.split())
    has = "__builtin_bit_cast __builtin_addressof __builtin_FILE __builtin_LINE __declspec __FUNCSIG__ __readgsqword"
    assert set(re.findall(r"\b(?:__\w+|_[A-Z]\w+|asm|typeof)\b", re.sub(r'".*?"', "", text))) <= set(has.split())
