"""run_from_wheel.py BUILD [PYTEST ARGUMENT...]: tests the package as a user would have it.

Makes a wheel from a finished build, installs that in a new virtual environment outside the checkout,
and runs a copy of the suite there. NumPy, pytest and Jupyter are the system's.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
PAGES = ["README.md", "docs/python.md", "executor/examples/fractals.ipynb"]


def make_wheel(build: Path, folder: Path) -> Path:
    settings = [f"cmake.source-dir={HERE / 'prebuilt'}", f"cmake.define.FINISHED_BUILD={build}"]
    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-index", "--no-deps", "--no-build-isolation"]
        + [f"--config-settings={setting}" for setting in settings]
        + ["--wheel-dir", str(folder), str(PROJECT)],
        check=True,
    )
    return next(folder.glob("cleat-*.whl"))


def main() -> int:
    with tempfile.TemporaryDirectory(prefix="cleat wheel ") as name:
        folder = Path(name)
        wheel = make_wheel(Path(sys.argv[1]).resolve(), folder)
        venv.create(folder / "venv", system_site_packages=True)
        python = folder / "venv/bin/python"
        subprocess.run([python, "-m", "pip", "install", "--quiet", "--no-index", wheel], check=True)

        suite = shutil.copytree(HERE / "suite", folder / "suite")
        for page in PAGES:
            shutil.copy(PROJECT / page, suite)
        variables = {key: value for key, value in os.environ.items() if key not in ("CLEAT_TRANSLATOR", "PYTHONPATH")}
        variables["CLEAT_CACHE_DIR"] = str(folder / "cache")
        pytest = [str(python), "-m", "pytest", "-q", "-rfs", *sys.argv[2:]]
        return subprocess.run(pytest, cwd=suite, env=variables, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
