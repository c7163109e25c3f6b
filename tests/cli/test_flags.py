"""Flags that change what the source means: the device does as the host does, or refuses."""

import json
from pathlib import Path

import pytest
from conftest import Cleat


def write_kernel(body: str, before: str = "", element: str = "int") -> None:
    Path("k.cpp").write_text(
        f"#include <cleat/kernel.hpp>\n{before}\n"
        f"[[cleat::kernel]] void k(cleat::index<1> i, cleat::view<{element}> v) {{ {body} }}\n"
    )


def write_command(flags: str, compiler: str = "g++") -> None:
    entry = {
        "directory": str(Path.cwd()),
        "file": "k.cpp",
        "command": f"{compiler} {flags} k.cpp",
    }
    Path("compile_commands.json").write_text(json.dumps([entry]))


def assert_gives(cleat: Cleat, given: list[int], wanted: list[int], *options: str) -> None:
    for where in ([], ["--device", "host"]):
        assert cleat.run("k.cpp", f"v={given}", *where, *options) == {"v": wanted}


def test_every_spelling_arrives_and_other_flags_are_ignored(cleat: Cleat) -> None:
    for name in ("system", "quoted", "long"):
        Path(name).mkdir()
        Path(name, f"{name}.hpp").write_text(f"#define FROM_{name.upper()} 1\n")
    Path("forced.hpp").write_text("constexpr int forced = 1;\n")
    Path("forced.hpp.gch").write_text("another compiler's")
    Path("macros.hpp").write_text("#define FROM_MACROS 1\nint this is dropped\n")
    values = {
        "FROM_SYSTEM + FROM_QUOTED + FROM_LONG + FROM_MACROS + forced": 5,
        "WRAPPED + HANDED_ON + SPELLED_OUT": 3,
        "GONE": 7,
        "char(v[i] + 200)": 200,
        "sizeof(colour) + 10 * sizeof(wchar_t)": 21,
        "sizeof(mixed)": 10,
        "__cplusplus > 202002L": 1,
        "std::is_same_v<decltype(u8'a'), char>": 1,
        "made().copies": 1,
        "i[0]": 9,
    }
    write_kernel(
        f"const long all[] = {{{', '.join(values)}}}; v[i] = all[i[0]];",
        '#include <system.hpp>\n#include "quoted.hpp"\n#include <long.hpp>\n'
        "constexpr int GONE = 7; enum colour { red }; struct mixed { char a; long b; };\n"
        "struct counted { int copies = 0; counted() {} counted(const counted&) : copies(1) {} };\n"
        "counted made() { counted local; return local; }",
    )
    write_command(
        "-isystem system -iquotequoted --include-directory=long -include forced.hpp "
        "-imacros macros.hpp -Wp,-DWRAPPED=1,-D_FORTIFY_SOURCE=2 -Xpreprocessor -DHANDED_ON=1 "
        "--define-macro SPELLED_OUT=1 -DGONE=1 -U GONE -MT -DGONE=2 "
        "-fsigned-char -fno-signed-char -fshort-enums -fshort-wchar -fpack-struct=2 "
        "--std=gnu++2b -fno-char8_t -fno-elide-constructors -fno-exceptions -fno-rtti "
        "-fconcepts-diagnostics-depth=2 -fno-tree-vrp -Wduplicated-cond -Werror -march=native "
        "--param max-inline-insns-single=9 -fopenmp -O3"
    )
    assert_gives(cleat, [0] * len(values), list(values.values()), "-p", ".")


@pytest.mark.parametrize(
    ("flags", "value"),
    [
        ("-funsigned-char -fno-unsigned-char", -56),
        ("-fno-unsigned-char -funsigned-char", 200),
    ],
)
def test_the_last_sign_of_char_wins(cleat: Cleat, flags: str, value: int) -> None:
    write_kernel("v[i] = char(v[i]);")
    write_command(flags)
    assert cleat.run("k.cpp", "v=[200]", "-p", ".") == {"v": [value]}


@pytest.mark.parametrize(
    ("flags", "pragma"),
    [
        ("-fwrapv", ""),
        ("-fno-strict-overflow", ""),
        ("", '#pragma GCC optimize("wrapv")'),
    ],
)
def test_signed_overflow_wraps(cleat: Cleat, flags: str, pragma: str) -> None:
    cleat.skip_on_old_rusticl("miscompares an int that was widened")
    write_kernel(
        """const int x = int(v[i]), least = x + 1;
        const long wide = long(x) << 32;
        int steps = 0, up = x, down = least;
        for (int k = x - 3; k > 0 && steps < 9; ++k) ++steps;
        up++, down -= 1;
        v[i] = (x + 100 < x) + 2 * (x * 2 / 2 != x) + 4 * (-least < 0) + 8 * (wide + wide < wide) +
               16 * (steps == 4) + 32 * (up < x) + 64 * (down > least) + 128 * (long(x + 1) < 0);""",
        pragma,
    )
    write_command(flags)
    for variant in ([], ["--variant", "portable"]):
        printed = cleat.run("k.cpp", f"v={[2**31 - 1] * 70}", "-p", ".", *variant)
        assert printed == {"v": [255] * 70}


def test_signed_overflow_traps(cleat: Cleat) -> None:
    write_kernel("v[i] = v[i] > 0 ? v[i] * 3 + 2 : v[i] - 1;")
    write_command("-ftrapv")
    assert cleat.run("k.cpp", "v=[715827881,-2147483647]", "-p", ".") == {
        "v": [2147483645, -2147483648]
    }
    for value in (715827882, 715827883, -2147483648):
        assert "signed overflow" in cleat.refusal(1, "run", "k.cpp", f"v=[{value}]", "-p", ".")


@pytest.mark.parametrize(
    ("flags", "before", "store"),
    [
        ("", "struct [[gnu::may_alias]] word { unsigned bits; };", "((word*)to)->bits"),
        (
            "",
            "typedef unsigned __attribute__((may_alias)) any; using word = any;",
            "*(word*)to",
        ),
        ("-fno-strict-aliasing", "", "*reinterpret_cast<unsigned*>(to)"),
        (
            "-fno-strict-aliasing",
            "struct word { unsigned bits[1]; };",
            "((word*)to)->bits[0]",
        ),
    ],
)
def test_a_store_through_another_type_is_seen(
    cleat: Cleat, flags: str, before: str, store: str
) -> None:
    write_kernel(
        f"float* to = &v[i[0] + long(v[i])]; v[i] = 1; {store} = 0x40000000; v[i] += 1;",
        before,
        element="float",
    )
    write_command(flags)
    for variant in ([], ["--variant", "portable"]):
        assert cleat.run("k.cpp", "v=zeros:70", "-p", ".", *variant) == {"v": [3] * 70}


@pytest.mark.parametrize(
    ("flag", "undo"),
    [
        ("-fsingle-precision-constant", "-fno-single-precision-constant"),
        ("-fno-signed-bitfields", "-fsigned-bitfields"),
        ("-fexec-charset=latin1", "-fexec-charset=UTF-8"),
        ("-mfpmath=387", "-mfpmath=sse"),
    ],
)
def test_what_clang_cannot_follow_is_refused(cleat: Cleat, flag: str, undo: str) -> None:
    write_kernel("v[i] = 1;")
    write_command(flag)
    message = cleat.refusal(1, "translate", "k.cpp", "-p", ".")
    assert flag in message
    assert undo in message
    cleat("translate", "k.cpp", "-p", ".", "--", undo)


def test_a_file_of_flags_as_editors_save_it(cleat: Cleat) -> None:
    Path("headers").mkdir()
    Path("headers/b.hpp").write_text("#define SECOND 2\n")
    write_kernel("v[i] = FIRST + SECOND;", "#include <b.hpp>")
    Path("compile_flags.txt").write_bytes(b"\xef\xbb\xbf-D FIRST=3 - 2\r\n\r\n-isystem headers\r\n")
    assert cleat.run("k.cpp", "v=[0]", "-p", ".") == {"v": [3]}
    Path("compile_flags.txt").write_text("-Wall -fwrapv\n")
    assert "one flag on each line" in cleat.refusal(1, "translate", "k.cpp", "-p", ".")


def test_a_cross_compilers_name_gives_the_target(cleat: Cleat) -> None:
    write_command("", compiler="/opt/bin/s390x-linux-gnu-g++")
    Path("k.cpp").write_text("[[cleat::kernel]] void k(int* v) { *v = 1; }")
    assert "cannot translate for s390x" in cleat.refusal(1, "translate", "k.cpp", "-p", ".")


@pytest.mark.parametrize("variable", ["CPATH", "CPLUS_INCLUDE_PATH"])
def test_the_cache_follows_the_environments_folders(cleat: Cleat, variable: str) -> None:
    write_kernel("v[i] = amount;", "#include <amount.hpp>")
    for amount, folders in enumerate(["first", "second", "third:second"]):
        folder = Path(folders.split(":")[0])
        if folder.name == "third":
            assert cleat.run("k.cpp", "v=[0]", env={variable: folders}) == {"v": [1]}
        folder.mkdir()
        (folder / "amount.hpp").write_text(f"constexpr int amount = {amount};")
        assert cleat.run("k.cpp", "v=[0]", env={variable: folders}) == {"v": [amount]}
