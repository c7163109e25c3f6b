"""Runs the cleat program that CLEAT names, in a folder of each test's own."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent.parent
sys.path.append(str(HERE.parent / "drivers"))
import rusticl  # noqa: E402

EXAMPLES = PROJECT / "kernels" / "examples"
SAXPY = EXAMPLES / "saxpy.cpp"
LAUNCHES = HERE / "kernels" / "launches.cpp"
ELEMENTS = HERE / "kernels" / "elements.cpp"
PROGRAM = Path(os.environ.get("CLEAT", PROJECT / "build" / "bin" / "cleat")).resolve()
# Oclgrind reports a fault, and lets the program succeed.
SIMULATOR_REPORT = re.compile(rb"Invalid (read|write)|OCLGRIND FATAL")


class Cleat:
    def skip_on_old_rusticl(self, fault):
        if rusticl.is_old(PROGRAM):
            pytest.skip(f"rusticl 22 {fault}")

    def __call__(self, *words, status=0, env=None, **more):
        done = subprocess.run(
            [PROGRAM, *map(str, words)],
            env={**os.environ, **(env or {})},
            timeout=600,
            check=False,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **more},
        )
        assert done.returncode == status, done.stderr.decode(errors="replace")
        assert not SIMULATOR_REPORT.search(done.stderr or b"")
        return done

    def text(self, *words, **more):
        return self(*words, **more).stdout.decode()

    def json(self, *words, **more):
        return json.loads(self(*words, "--json", **more).stdout)

    def run(self, *words, **more):
        return self.json("run", *words, **more)

    def refusal(self, status, *words, **more):
        """The message of a command that must fail and print no result."""
        done = self(*words, status=status, **more)
        assert not done.stdout
        return done.stderr.decode()


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    os.environ["CLEAT_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def cleat(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Cleat()
