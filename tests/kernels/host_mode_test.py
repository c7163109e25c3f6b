"""`--device host`, through the command line: host_mode_test.py CLEAT."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
EXAMPLES = ROOT / "kernels/examples"
KERNELS = HERE / "host_mode.cpp"
CLEAT = os.path.abspath(sys.argv.pop(1))


def line_of(text):
    return next(n for n, line in enumerate(KERNELS.read_text().splitlines(), 1) if text in line)


class HostMode(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="host mode ")))
        # An empty folder of drivers: there is no OpenCL here.
        (cls.folder / "vendors").mkdir()
        cls.environment = {
            **os.environ,
            "CLEAT_CACHE_DIR": str(cls.folder / "cache"),
            "OCL_ICD_VENDORS": str(cls.folder / "vendors"),
        }

    def run_on_host(self, file, words, status=0):
        command = [CLEAT, "run", file, "--device", "host", "--json", *shlex.split(words)]
        done = subprocess.run(
            command, cwd=self.folder, env=self.environment, capture_output=True, text=True
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def results(self, file, words):
        return json.loads(self.run_on_host(file, words).stdout)

    def assert_fails(self, words, at, *parts):
        errors = self.run_on_host(KERNELS, words, status=1).stderr
        for part in (f"host_mode.cpp:{line_of(at)}:", *parts):
            self.assertIn(part, errors)

    def test_barriers_and_local_memory(self):
        a = [[(y * 3 + x) % 7 for x in range(18)] for y in range(17)]
        b = [[(y + x * 5) % 4 for x in range(3)] for y in range(18)]
        wanted = [[sum(p * q[x] for p, q in zip(row, b)) for x in range(3)] for row in a]
        self.assertEqual(
            self.results(EXAMPLES / "tiled_matmul.cpp", f"'a={a}' 'b={b}'")["c"], wanted
        )

    def test_every_kind_of_kernel_and_parameter_beside_a_main(self):
        found = self.results(
            KERNELS,
            """weigh<double> 'by={"tag":1,"factor":2.5}' v=[1,2,4] total=100
               --then shifter amount=3 values=[1,2] last=0
               --then reverse data=[1,2,3,4] --shape scratch=2 --group 2
               --then pause from=[5,6,7] to=@data --offset 1 --range 2""",
        )
        found = {name.rpartition(".")[2]: value for name, value in found.items()}
        self.assertEqual(found["v"], [2.5, 5, 10])
        self.assertEqual(found["total"], 117.5)
        self.assertEqual((found["values"], found["last"]), ([4, 5], 5))
        self.assertEqual(found["data"], [2, 6, 7, 3])

    def test_overlapping_arguments_share_memory(self):
        found = self.results(KERNELS, "twice a=[1,2] b=[0,0] --then twice a=@a b=@a")
        self.assertIn([6, 8], found.values())

    def test_an_assert_names_its_place(self):
        self.assert_fails("fail how=[0,0,1]", "assert(", "how != 1", "misbehave", "[2]")

    def test_a_library_throw_names_the_users_line(self):
        self.assert_fails("fail how=[0,2]", ".at(", "[1]")

    def test_a_crash_names_its_place(self):
        self.assert_fails("fail how=[3]", "100 /", "[0]")

    def test_checked_names_the_array(self):
        self.assert_fails(
            "fail how=[0,4] --checked", "return all[", "index 2", "'how'", "extent is 2"
        )

    def test_the_sanitizer_sees_where_an_array_ends(self):
        self.assert_fails("fail how=[0,4] --sanitize", "return all[", "heap-buffer-overflow", "[1]")

    def test_flags_and_a_build_database(self):
        (self.folder / "my headers").mkdir()
        (self.folder / "my headers/step.hpp").write_text("constexpr int step = FIRST + SECOND;")
        source = self.folder / "a 'file'.cpp"
        source.write_text(
            "#include <cleat/kernel.hpp>\n#include <step.hpp>\n"
            "[[cleat::kernel]] void add(cleat::index<1> i, cleat::view<int> v) { v[i] += step; }"
        )
        command = f'c++ -std=c++20 "-Imy headers" -D FIRST=20 -c {shlex.quote(source.name)}'
        entry = {"directory": str(self.folder), "file": source.name, "command": command}
        (self.folder / "compile_commands.json").write_text(json.dumps([entry]))
        self.assertEqual(self.results(source, "v=[100] -p . -DSECOND=3"), {"v": [123]})

    @unittest.skipUnless(shutil.which("gdb"), "needs gdb")
    def test_gdb_stops_inside_a_kernel(self):
        done = self.run_on_host(
            EXAMPLES / "dot_product.cpp", "x=[1,2,3] y=[4,5,6] result=0 --debug"
        )
        self.assertEqual(json.loads(done.stdout), {"result": 32})
        gdb, *arguments = shlex.split(re.search(r"gdb --args .*", done.stderr)[0])
        lines = (EXAMPLES / "dot_product.cpp").read_text().splitlines()
        line = next(n for n, text in enumerate(lines, 1) if "group_reduce" in text)
        steps = [f"break dot_product.cpp:{line} if at.global.axes[0] == 2", "run", "print product"]
        script = [word for step in steps for word in ("-ex", step)]
        session = subprocess.run(
            [gdb, "-batch", "-nx", *script, *arguments], capture_output=True, text=True
        )
        self.assertIn("$1 = 18", session.stdout, session.stderr)


class DebuggingGuide(unittest.TestCase):
    """The files and commands of docs/debugging.md. In their output, ... stands for anything."""

    def test_the_guide_is_true(self):
        guide = (ROOT / "docs/debugging.md").read_text()
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        kernel, unit_test = re.findall(r"```cpp\n(.*?)```", guide, re.DOTALL)
        (folder / "smooth.cpp").write_text(kernel)
        (folder / "test.cpp").write_text(unit_test)
        environment = {**os.environ, "CLEAT_CACHE_DIR": str(folder / "cache")}

        sessions = re.findall(r"```console\n\$ (.*?)\n(.*?)```", guide, re.DOTALL)
        self.assertGreater(len(sessions), 4)
        for command, shown in sessions:
            with self.subTest(command):
                words = [CLEAT if word == "cleat" else word for word in shlex.split(command)]
                if not shutil.which(words[0]):
                    self.skipTest(f"needs {words[0]}")
                done = subprocess.run(
                    words, cwd=folder, env=environment, capture_output=True, text=True
                )
                for line in shown.splitlines():
                    self.assertRegex(
                        done.stdout + done.stderr, ".*".join(map(re.escape, line.split("...")))
                    )

        compile = ["c++", "-std=c++20", "-I", ROOT / "kernels/include", "test.cpp", "-o", "test"]
        subprocess.run(compile, cwd=folder, check=True)
        subprocess.run([folder / "test"], check=True)


if __name__ == "__main__":
    unittest.main()
