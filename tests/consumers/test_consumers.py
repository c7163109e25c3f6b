"""Builds and runs programs outside the project, as its users would."""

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
BUILD = Path(os.environ["CLEAT_BUILD_DIR"])
# Set only where the build makes no translator of its own.
TRANSLATOR = os.environ.get("CLEAT_TRANSLATOR")


def run(*command, cwd=None, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    if done.returncode != 0:
        raise AssertionError(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def snippets(page, language):
    text = (ROOT / "docs" / page).read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def write_program(folder, parts):
    """A part that starts with a file's name is that file. The others are main(), in order."""
    folder.mkdir()
    includes, statements = [], []
    for part in parts:
        if name := re.match(r"(?://|#) (\S+\.(?:cpp|hpp|txt))\n", part):
            (folder / name[1]).write_text(part)
            continue
        for line in part.splitlines():
            (includes if line.startswith("#include") else statements).append(line)
    (folder / "main.cpp").write_text("\n".join([*includes, "int main() {", *statements, "}"]))


class Consumer(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="cleat test ")))
        self.source = self.folder / "source"
        self.build = self.folder / "build"

    def moved_install(self):
        run("cmake", "--install", BUILD, "--prefix", self.folder / "installed")
        return (self.folder / "installed").rename(self.folder / "moved")

    def configure_and_build(self, *options):
        run("cmake", "-S", self.source, "-B", self.build, *options)
        run("cmake", "--build", self.build, "--parallel", str(os.cpu_count()))

    def build_app(self, *options):
        shutil.copytree(HERE / "app", self.source)
        self.configure_and_build(*options)
        self.check_app(visits=13)

    def check_app(self, visits):
        result, message = run(self.build / "app").splitlines()
        self.assertEqual(result, f"6 {visits}")
        self.assertIn(r'"é */ \\ ?\?/"', message)


class Install(Consumer):
    def test_moved_install_with_gcc(self):
        prefix = self.moved_install()
        self.build_app("-GNinja", f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_CXX_COMPILER=g++")
        self.assertIn("no work to do", run("cmake", "--build", self.build))

        self.check_wrong_argument(prefix)

        header = self.source / "include/voxel.hpp"
        header.write_text(header.read_text().replace("visit_count = 1", "visit_count = 2"))
        run("cmake", "--build", self.build)
        self.check_app(visits=26)

        for folder in (self.source, prefix / "bin", self.build / "kernels.cleat"):
            shutil.rmtree(folder)
        self.check_app(visits=26)

    def check_wrong_argument(self, prefix: Path) -> None:
        wrong = self.folder / "wrong.cpp"
        wrong.write_text(
            '#include "3d-blur.cleat.hpp"\n'
            "void call(_3d_blur_module& m, cleat::view<float, 3> v) { m.blur(v, v); }\n"
        )
        for compiler in ("g++", "clang++-19"):
            command = [compiler, "-std=c++20", "-fsyntax-only", str(wrong), f"-I{prefix}/include"]
            command.append(f"-I{self.build}/kernels.cleat")
            said = subprocess.run(command, capture_output=True, text=True, check=False).stderr
            self.assertEqual(said.count("error:"), 1, said)
            self.assertIn("parameter_from_takes_an_array_of_voxel_of_rank_3", said)
            self.assertLess(len(said.splitlines()), 40, said)

    def test_pkg_config_and_loading_cpp(self):
        prefix = self.moved_install()
        package = next(prefix.rglob("cleat.pc")).parent
        flags = run("pkg-config", "--cflags", "--libs", "cleat", PKG_CONFIG_PATH=package)
        program = self.folder / "load"
        run("g++", "-std=c++20", HERE / "load.cpp", "-o", program, *shlex.split(flags))
        example = prefix / "share/cleat/examples/saxpy.cpp"
        # The driver may need the folders that are there already.
        folders = [str(package.parent), *filter(None, [os.environ.get("LD_LIBRARY_PATH")])]
        self.assertEqual(run(program, example, LD_LIBRARY_PATH=":".join(folders)), "12 24\n")

    def test_library_shows_only_its_interface(self):
        prefix = self.moved_install()
        library = next(prefix.rglob("libcleat.so"))
        headers = {file: file.read_text() for file in (prefix / "include").rglob("*.hpp")}
        declared = set(re.findall(r"\w+", "".join(headers.values())))
        for line in run("nm", "-DC", "--defined-only", library).splitlines():
            name = re.match(r"\w+ \w (?:[a-z ]+ for )?cleat::([\w:~]+)", line)
            self.assertTrue(name and set(re.split("::~?", name[1])) <= declared, line)
        for binary in (library, prefix / "bin/cleat", prefix / "bin/cleat-embed"):
            self.assertNotRegex(run("ldd", binary), "LLVM|clang")
        foreign = [file.name for file, text in headers.items() if re.search("<(CL|nlohmann)/", text)]
        self.assertEqual(foreign, ["interop.hpp"])


class Flags(Consumer):
    SHARED = "6 8 255 1 1"

    def configure(self, *options: str) -> None:
        prefix = f"-DCMAKE_PREFIX_PATH={self.moved_install()}"
        shutil.copytree(HERE / "flags", self.source)
        run("cmake", "-S", self.source, "-B", self.build, prefix, *options)

    def test_make_follows_changed_flags_only(self) -> None:
        self.configure("-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_CXX_FLAGS=-DFROM_CACHE=3")
        run("cmake", "--build", self.build)
        self.assertEqual(run(self.build / "app"), f"{self.SHARED} 3 1 0 asserts\n")
        run("cmake", self.build)
        self.assertNotIn("Translating", run("cmake", "--build", self.build))

        run("cmake", self.build, "-DCMAKE_CXX_FLAGS=-DFROM_CACHE=4", "-DNO_ASSERTIONS=ON")
        run("cmake", "--build", self.build)
        self.assertEqual(run(self.build / "app"), f"{self.SHARED} 4 1 0 silent\n")

    def test_each_configuration_has_its_own(self) -> None:
        compiler = "-DCMAKE_CXX_COMPILER=clang++-19"
        self.configure("-GNinja Multi-Config", compiler, "-DCMAKE_CXX_FLAGS=-DFROM_CACHE=3")
        for name, own in {"Release": "1 0", "Debug": "2 1"}.items():
            run("cmake", "--build", self.build, "--config", name)
            self.assertEqual(run(self.build / name / "app"), f"{self.SHARED} 3 {own} asserts\n")
        self.assertIn("no work to do", run("cmake", "--build", self.build, "--config", "Release"))


class Debian(Consumer):
    def test_unpacked_package_with_clang(self):
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder / "package")
        (package,) = (self.folder / "package").glob("*.deb")
        self.assertRegex(run("dpkg-deb", "--field", package, "Depends"), "ocl-icd-libopencl1")
        run("dpkg-deb", "--extract", package, self.folder / "root")
        prefix = self.folder / "root/usr"
        self.build_app(f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_CXX_COMPILER=clang++-19")


class Fetched(Consumer):
    def test_last_commit(self):
        commit = run("git", "-C", ROOT, "rev-parse", "HEAD").strip()
        options = ["-GNinja", f"-DCLEAT_URL={ROOT.as_uri()}", f"-DCLEAT_COMMIT={commit}"]
        if TRANSLATOR:
            options += ["-DCLEAT_BUILD_TRANSLATOR=OFF", f"-DCLEAT_TRANSLATOR={TRANSLATOR}"]
        self.build_app(*options)


class Docs(Consumer):
    def test_snippets(self):
        write_program(self.source, snippets("library.md", "cpp") + snippets("library.md", "cmake"))
        with (self.source / "CMakeLists.txt").open("a") as lists:
            lists.write("target_link_libraries(app PRIVATE OpenCL)\n")
        prefix = self.moved_install()
        self.configure_and_build("-GNinja", f"-DCMAKE_PREFIX_PATH={prefix}")

        shared = Path("/dev/shm") / f"cleat-guide-{os.getpid()}"
        self.addCleanup(shared.unlink)
        shared.write_bytes(bytes(4000))
        run(self.build / "app", cwd=self.source, SAMPLES="/" + shared.name)

        translator = TRANSLATOR or prefix / "bin/cleat-translate"
        run(translator, prefix / "share/cleat/examples/saxpy.cpp", "-o", self.folder)
        (python,) = snippets("metadata.md", "python")
        run(sys.executable, "-c", python, cwd=self.folder, PYTHONPATH=prefix / "share/cleat")
        (shown,) = snippets("metadata.md", "json")
        self.check_excerpt(json.loads(shown), json.loads((self.folder / "saxpy.json").read_text()))

    @unittest.skipIf(TRANSLATOR, "this install has no translator")
    def test_loops(self):
        write_program(self.source, snippets("loops.md", "cpp") + snippets("loops.md", "cmake"))
        self.configure_and_build(f"-DCMAKE_PREFIX_PATH={self.moved_install()}")
        run(self.build / "app")

    def check_excerpt(self, excerpt, whole):
        """An excerpt may leave out keys, and the ends of lists."""
        if isinstance(excerpt, dict):
            for key, value in excerpt.items():
                self.check_excerpt(value, whole[key])
        elif isinstance(excerpt, list):
            for position, value in enumerate(excerpt):
                self.check_excerpt(value, whole[position])
        else:
            self.assertEqual(excerpt, whole)


class Algorithms(Consumer):
    def test_guide_and_example_run_without_the_translator(self):
        prefix = self.moved_install()
        shutil.copytree(prefix / "share/cleat/examples/option_pricing", self.source)
        write_program(self.source / "guide", snippets("algorithms.md", "cpp"))
        with (self.source / "CMakeLists.txt").open("a") as lists:
            lists.write(
                "add_executable(guide_program guide/main.cpp)\n"
                "target_link_libraries(guide_program PRIVATE cleat::executor)\n"
                "cleat_add_kernels(guide_program guide/kernels.cpp)\n"
            )
        # The other tests compile the headers with g++, which spells types differently.
        self.configure_and_build(
            "-GNinja", f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_CXX_COMPILER=clang++-19"
        )
        shutil.rmtree(prefix / "bin")

        run(self.build / "guide_program")
        report = run(self.build / "option_pricing")
        price, error, formula = map(float, re.findall(r"\d+\.\d+", report)[:3])
        self.assertLess(abs(price - formula), 4 * error)
        self.assertLess(error, 0.02)


if __name__ == "__main__":
    unittest.main()
